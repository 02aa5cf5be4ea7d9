//! A DXF's tags as records, sorted into the header, the layers, the blocks, the entities and the objects.

use kurbo::{Affine, Point};
use rustc_hash::FxHashMap;

use super::tags::{START, Tag};

/// The tags from one that has the code 0 up to the next, or some of those.
#[derive(Clone, Copy)]
pub(super) struct Record<'a>(pub &'a [Tag<'a>]);

impl<'a> Record<'a> {
    pub fn kind(self) -> &'a str {
        self.text(START)
    }

    fn get(self, code: u16) -> Option<&'a Tag<'a>> {
        self.0.iter().find(|tag| tag.code == code)
    }

    pub fn has(self, code: u16) -> bool {
        self.get(code).is_some()
    }

    pub fn text(self, code: u16) -> &'a str {
        self.get(code).map_or("", Tag::text)
    }

    pub fn number_or(self, code: u16, default: f64) -> f64 {
        self.get(code).map_or(default, Tag::number)
    }

    pub fn number(self, code: u16) -> f64 {
        self.number_or(code, 0.0)
    }

    pub fn numbers(self, code: u16) -> impl Iterator<Item = f64> {
        self.0.iter().filter(move |tag| tag.code == code).map(Tag::number)
    }

    /// Whether any of `bits` is set in the integer that has this code.
    pub fn has_flag(self, code: u16, bits: i64) -> bool {
        self.number(code) as i64 & bits != 0
    }

    /// The point whose x has this code.
    pub fn point(self, code: u16) -> Point {
        Point::new(self.number(code), self.number(code + 10))
    }

    pub fn points(self, code: u16) -> impl Iterator<Item = Point> {
        self.numbers(code).zip(self.numbers(code + 10)).map(Point::from)
    }

    /// The runs of tags that each start with this code, such as a polyline's vertices.
    pub fn groups(self, code: u16) -> impl Iterator<Item = Self> {
        self.0.chunk_by(move |_, next| next.code != code).filter(move |tags| tags[0].code == code).map(Self)
    }

    /// The tags before the first that has this code.
    pub fn before(self, code: u16) -> Self {
        Self(&self.0[..self.0.iter().position(|tag| tag.code == code).unwrap_or(self.0.len())])
    }

    /// Takes a flat entity's own coordinates to the world's, seen from above, by the reference's arbitrary axis
    /// algorithm. Mirroring leaves an entity facing down, with its x the other way.
    pub fn to_world(self) -> Affine {
        let unit = |[x, y, z]: [f64; 3]| [x, y, z].map(|part| part / (x * x + y * y + z * z).sqrt());
        let [x, y, z] = unit([self.number(210), self.number(220), self.number_or(230, 1.0)]);
        let is_upright = x.abs() < 1.0 / 64.0 && y.abs() < 1.0 / 64.0;
        let across = unit(if is_upright { [z, 0.0, -x] } else { [-y, x, 0.0] });
        let up = [y * across[2] - z * across[1], z * across[0] - x * across[2]];
        let elevation = self.number_or(38, self.number(30));
        let to_world = Affine::new([across[0], across[1], up[0], up[1], x * elevation, y * elevation]);
        if to_world.is_finite() { to_world } else { Affine::IDENTITY }
    }
}

/// An entity with the vertices or the attributes that follow it.
pub(super) struct Entity<'a> {
    pub record: Record<'a>,
    pub followers: Vec<Record<'a>>,
}

pub(super) struct Block<'a> {
    pub record: Record<'a>,
    pub entities: Vec<Entity<'a>>,
}

/// Names are kept in lower case, since a DXF does not tell the cases apart.
#[derive(Default)]
pub(super) struct Document<'a> {
    /// The value of `$INSUNITS`.
    pub unit: u8,
    pub layers: FxHashMap<String, Record<'a>>,
    pub blocks: FxHashMap<String, Block<'a>>,
    pub entities: Vec<Entity<'a>>,
    /// By their handles.
    objects: FxHashMap<&'a str, Record<'a>>,
}

impl<'a> Document<'a> {
    pub fn new(tags: &'a [Tag<'a>]) -> Self {
        let mut document = Self::default();
        let mut section = "";
        let mut block: Option<Block> = None;
        for record in Record(tags).groups(START) {
            match (section, record.kind()) {
                (_, "SECTION") => {
                    section = record.text(2);
                    let unit = record.groups(9).find(|variable| variable.text(9) == "$INSUNITS");
                    document.unit = unit.map_or(document.unit, |unit| unit.number(70) as u8);
                }
                (_, "ENDSEC") => section = "",
                ("TABLES", "LAYER") => _ = document.layers.insert(record.text(2).to_lowercase(), record),
                ("BLOCKS", "BLOCK") => block = Some(Block { record, entities: Vec::new() }),
                ("BLOCKS", "ENDBLK") => {
                    document.blocks.extend(block.take().map(|block| (block.record.text(2).to_lowercase(), block)));
                }
                ("BLOCKS", _) => {
                    if let Some(block) = &mut block {
                        add(&mut block.entities, record);
                    }
                }
                ("ENTITIES", _) => add(&mut document.entities, record),
                ("OBJECTS", "DICTIONARY" | "SPATIAL_FILTER") => _ = document.objects.insert(record.text(5), record),
                _ => {}
            }
        }
        document
    }

    /// What clips a block's reference, if anything does. It hangs two dictionaries below the reference.
    pub fn spatial_filter(&self, insert: Record) -> Option<Record<'a>> {
        let entry = |dictionary: &Record, name: &str| {
            let entry = dictionary.groups(3).find(|entry| entry.text(3) == name)?;
            self.objects.get(entry.text(if entry.has(360) { 360 } else { 350 }))
        };
        let extensions = self.objects.get(insert.get(360)?.text())?;
        entry(entry(extensions, "ACAD_FILTER")?, "SPATIAL").copied()
    }
}

fn add<'a>(entities: &mut Vec<Entity<'a>>, record: Record<'a>) {
    match (record.kind(), entities.last_mut()) {
        ("VERTEX" | "ATTRIB", Some(last)) => last.followers.push(record),
        ("SEQEND", _) => {}
        _ => entities.push(Entity { record, followers: Vec::new() }),
    }
}
