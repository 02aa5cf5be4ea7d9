//! How far one solid can slide before it hits another, for every way that the two can lie.

use gridcover_base::run::{Run, Stop};

use super::{Point, Solid};

/// The distance to what is never hit.
pub(super) const NEVER: u8 = u8::MAX;

/// Any longer distance is given as this one.
pub(super) const FARTHEST: u8 = NEVER - 1;

/// The tables are dropped once they take this much, or a quarter of a thread's share of the memory.
const MOST_BYTES: u64 = 48 << 20;

/// The step at which the first solid hits the second: forwards and then backwards along each axis in turn.
pub(super) type Hits = [u8; 6];

/// Where the table of one pair of solids lies. It has an entry for each offset at which their boxes overlap.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    start: u32,
    /// The entry for the solids' corners on one point.
    origin: Point,
    span: Point,
}

impl Pair {
    #[inline(always)]
    fn place(self, entry: Point) -> usize {
        let [x, y, z] = entry.map(|along| along as usize);
        self.start as usize + x + self.span[0] as usize * (y + self.span[1] as usize * z)
    }
}

pub(super) struct Clearances<'a> {
    solids: &'a [Solid],
    /// A row for each solid that has been met. A pair with no span has no table yet.
    pairs: Vec<Vec<Pair>>,
    tables: Vec<Hits>,
    bytes: usize,
}

impl<'a> Clearances<'a> {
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
        let origin = moving.size.map(|length| length - 1);
        let span = [0, 1, 2].map(|axis| origin[axis] + standing.size[axis]);
        let entries: usize = span.iter().map(|&length| length as usize).product();
        if self.pairs[first].is_empty() {
            self.pairs[first] = vec![Pair::default(); self.solids.len()];
            self.bytes += size_of::<Pair>() * self.solids.len();
        }
        self.bytes += size_of::<Hits>() * entries;
        run.check()?;
        run.afford(0, 2 * self.bytes * run.thread_count())?;
        let pair = Pair { start: u32::try_from(self.tables.len()).or(Err(Stop::MEMORY))?, origin, span };
        self.tables.resize(self.tables.len() + entries, [NEVER; 6]);

        // The place of an entry is linear in its offset, so each cell's part of it is worked out once.
        let unmoved = Pair { start: 0, ..pair };
        let targets = Vec::from_iter(standing.cells.iter().map(|&cell| unmoved.place(cell)));
        for own in &moving.cells {
            let shift = pair.place([0, 1, 2].map(|axis| origin[axis] - own[axis]));
            for target in &targets {
                self.tables[shift + target] = [0; 6];
            }
        }
        let table = &mut self.tables[pair.start as usize..];
        let mut stride = 1;
        for (axis, length) in span.into_iter().enumerate() {
            let block_length = stride * length as usize;
            for block in table.chunks_exact_mut(block_length) {
                for later in stride..block_length {
                    let backwards = block[later - stride][2 * axis + 1].saturating_add(1);
                    block[later][2 * axis + 1] = block[later][2 * axis + 1].min(backwards);
                    let earlier = block_length - 1 - later;
                    let forwards = block[earlier + stride][2 * axis].saturating_add(1);
                    block[earlier][2 * axis] = block[earlier][2 * axis].min(forwards);
                }
            }
            stride = block_length;
        }
        self.pairs[first][second] = pair;
        Ok(pair)
    }

    /// For the first solid's corner at this `offset` from the second's.
    #[inline(always)]
    pub fn hits(&self, pair: Pair, offset: Point) -> Hits {
        let entry = [0, 1, 2].map(|axis| offset[axis] + pair.origin[axis]);
        let is_outside = [0, 1, 2].map(|axis| entry[axis] as u16 >= pair.span[axis] as u16);
        let axis = match is_outside {
            [false, false, false] => return self.tables[pair.place(entry)],
            [true, false, false] => 0,
            [false, true, false] => 1,
            [false, false, true] => 2,
            _ => return [NEVER; 6],
        };
        // The boxes are apart along one axis, so the solids can meet only that way.
        let mut nearest = entry;
        nearest[axis] = entry[axis].clamp(0, pair.span[axis] - 1);
        let way = 2 * axis + usize::from(entry[axis] > 0);
        let mut hits = [NEVER; 6];
        let from_nearest = self.tables[pair.place(nearest)][way];
        if from_nearest != NEVER {
            hits[way] = (u16::from(from_nearest) + entry[axis].abs_diff(nearest[axis])).min(FARTHEST.into()) as u8;
        }
        hits
    }
}
