//! Whether one solid is in another's way along each axis, for every way that the two can lie.

use gridcover_base::run::{Run, Stop};

use super::{Point, Solid};

/// What a piece runs into if it moves forwards: a bit for each axis on which it [`touches`] the other, and one for each
/// on which it [`faces`] it.
pub(super) type Contact = u8;

/// One step would hit the other.
pub(super) const fn touches(axis: usize) -> Contact {
    1 << axis
}

/// Some number of steps would.
pub(super) const fn faces(axis: usize) -> Contact {
    8 << axis
}

/// It marks the offsets at which two solids overlap, while their table is made.
const OVERLAPS: Contact = 1 << 7;

/// The tables are dropped once they take this much, or a quarter of a thread's share of the memory.
const MOST_BYTES: u64 = 48 << 20;

/// A table goes this far beyond the offsets at which the solids' boxes overlap. Further off, nothing changes.
const MARGIN: i16 = 2;

/// Where the table of one pair of solids lies. It has an entry for each offset of the first from the second.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    start: u32,
    /// The entry for the solids' corners on one point.
    origin: Point,
    span: Point,
}

impl Pair {
    #[inline(always)]
    fn place(self, [x, y, z]: Point) -> usize {
        self.start as usize + x as usize + self.span[0] as usize * (y as usize + self.span[1] as usize * z as usize)
    }
}

pub(super) struct Contacts<'a> {
    solids: &'a [Solid],
    /// A row for each solid that has been met. A pair with no span has no table yet.
    pairs: Vec<Vec<Pair>>,
    /// The first solid's contact with the second, and the second's with the first.
    tables: Vec<[Contact; 2]>,
    bytes: usize,
}

impl<'a> Contacts<'a> {
    pub fn new(solids: &'a [Solid]) -> Self {
        Self { solids, pairs: vec![Vec::new(); solids.len()], tables: Vec::new(), bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Any [`Pair`] that was given before is void after this.
    pub fn make_room(&mut self, run: &Run) {
        if self.bytes as u64 > MOST_BYTES.min(run.memory_left() / (4 * run.thread_count() as u64)) {
            *self = Self::new(self.solids);
        }
    }

    #[inline(always)]
    pub fn pair(&mut self, first: u32, second: u32, run: &Run) -> Result<Pair, Stop> {
        match self.pairs[first as usize].get(second as usize) {
            Some(&pair) if pair.span[0] > 0 => Ok(pair),
            _ => self.add_pair(first as usize, second as usize, run),
        }
    }

    #[inline(never)]
    fn add_pair(&mut self, first: usize, second: usize, run: &Run) -> Result<Pair, Stop> {
        let [moving, standing] = [&self.solids[first], &self.solids[second]];
        let origin = moving.size.map(|length| length - 1 + MARGIN);
        let span = [0, 1, 2].map(|axis| origin[axis] + standing.size[axis] + MARGIN);
        let entries: usize = span.iter().map(|&length| length as usize).product();
        if self.pairs[first].is_empty() {
            self.pairs[first] = vec![Pair::default(); self.solids.len()];
            self.bytes += size_of::<Pair>() * self.solids.len();
        }
        self.bytes += 2 * entries;
        run.check()?;
        run.afford(0, 2 * self.bytes * run.thread_count())?;
        let within_table = Pair { start: 0, origin, span };

        // The place of an entry is linear in its offset, so each cell's part of it is worked out once.
        let mut forwards = vec![0; entries];
        let targets = Vec::from_iter(standing.cells.iter().map(|&cell| within_table.place(cell)));
        for [x, y, z] in &moving.cells {
            let shift = within_table.place([origin[0] - x, origin[1] - y, origin[2] - z]);
            for target in &targets {
                forwards[shift + target] = OVERLAPS;
            }
        }
        // Seen from the other solid, every offset is reversed, and so is the table.
        let mut backwards = Vec::from_iter(forwards.iter().rev().copied());
        add_contacts(&mut forwards, span);
        add_contacts(&mut backwards, span);

        let pair = Pair { start: u32::try_from(self.tables.len()).or(Err(Stop::MEMORY))?, ..within_table };
        self.tables.extend(forwards.into_iter().zip(backwards.into_iter().rev()).map(<[Contact; 2]>::from));
        self.pairs[first][second] = pair;
        Ok(pair)
    }

    /// For the first solid's corner at this `offset` from the second's: its contact with that, and that one's with it.
    #[inline(always)]
    pub fn at(&self, pair: Pair, offset: Point) -> [Contact; 2] {
        let entry = |axis: usize| (offset[axis] + pair.origin[axis]).min(pair.span[axis] - 1).max(0);
        self.tables[pair.place([entry(0), entry(1), entry(2)])]
    }
}

/// Fills in a `table` that has only the overlaps, from the far end of each line.
fn add_contacts(table: &mut [Contact], span: Point) {
    let mut stride = 1;
    for (axis, length) in span.into_iter().enumerate() {
        let from_next = |next: Contact| if next >= OVERLAPS { touches(axis) | faces(axis) } else { next & faces(axis) };
        for block in table.chunks_exact_mut(stride * length as usize) {
            let mut slices = block.chunks_exact_mut(stride).rev();
            let Some(mut further) = slices.next() else { continue };
            for slice in slices {
                for (entry, &next) in slice.iter_mut().zip(further.iter()) {
                    *entry |= from_next(next);
                }
                further = slice;
            }
        }
        stride *= length as usize;
    }
}
