use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use super::count_keys::CountKeys;
use super::echo::{shortened, write_echo};
use super::range::{Boards, Puzzles, TermKeys};
use super::sequence::Wanted;
use super::shard::read_shard;
use super::stock::Usage;
use super::{Sequence, Setting, ShardRecord};
use crate::ask::answer::write_object;
use crate::ask::asking::{Asking, in_setting, one_at_most};
use crate::ask::options::options;
use crate::ask::{Answer, Export, ExportFormat, FrontEnd, Picture, Question, Status, TextStyle};
use crate::draw::Scene;
use crate::format::export::tiling_cover;
use crate::format::{printable, read_piece_list};
use crate::run::{Error, InputError, Run};
use crate::text::quoted;
use crate::tiles::count::shard::Shard;
use crate::tiles::lattice::Equivalence;
use crate::tiles::{Counting, Pieces, Puzzle};
use crate::words::counted;

options! {
    /// Counts the tilings exactly: of one board, or of each in a range.
    #[serde(deny_unknown_fields)]
    pub struct Count {
        /// For this board and its pieces.
        fn new(#[serde(flatten)] setting: Setting);
        /// Let cells stay bare.
        gaps: bool => Switch,
        /// The values of N in `rect`, `box` or `shape`, as in `1..20`.
        sizes: Option<String> => Text("FIRST..LAST"),
        /// Give only the remainder on division by this.
        modulus as "mod": Option<NonZeroU64> => Whole("M"),
        /// Count tilings that are turns or mirror images of each other once.
        up_to_symmetry: bool => Switch,
        /// The same for turns alone.
        up_to_rotation: bool => Switch,
        /// Also give the counts with 0, 1, 2 and so on of the piece that has this name.
        by: Option<String> => Text("PIECE"),
        /// Do one share of the work, such as `3/8`, and give a record of it for `tiles combine`.
        shard: Option<String> => Text("I/N"),
    }
}

impl Count {
    /// The keys that every record of this count's shards has, as a JSON object. It reads the files, and counts nothing.
    ///
    /// They are the same however the board and the pieces were given, so they tell whether a kept record is this count's.
    pub fn record_heading(self, run: &Run, front_end: &dyn FrontEnd) -> Result<String, Error> {
        let (counting, _) = self.counting()?;
        let (puzzle, term) = self.load_one(&Asking::new(run, front_end))?;
        Ok(ShardRecord::heading(&puzzle, term, counting))
    }

    /// The values of N, if it is about a sequence. Each term can be split into shards, as a sequence of that one size.
    pub fn range(&self) -> Result<Option<RangeInclusive<usize>>, InputError> {
        Ok(self.boards()?.map(|boards| boards.sizes))
    }

    fn counting(&self) -> Result<(Counting, Option<Shard>), InputError> {
        let equivalence = equivalence(self.up_to_symmetry, self.up_to_rotation, &self.setting)?;
        let shard = self.shard.as_deref().map(read_shard).transpose().map_err(in_setting("shard"))?;
        one_at_most(("by", self.by.is_some()), ("shard", shard.is_some()))?;
        if shard.is_some() && self.range()?.is_some_and(|sizes| sizes.start() < sizes.end()) {
            let remedy = "give the board one size, or take one term, as in `sizes=9..9`";
            return Err(InputError::new("a sequence is split into shards one term at a time", remedy));
        }
        Ok((Counting { modulus: self.modulus, equivalence }, shard))
    }

    fn boards(&self) -> Result<Option<Boards>, InputError> {
        Boards::read(&self.setting, self.sizes.as_deref(), self.shard.is_some())
    }

    fn usage(&self) -> Usage {
        let is_plain = !(self.gaps || self.up_to_symmetry || self.up_to_rotation || self.by.is_some());
        if is_plain { Usage::PlainCount } else { Usage::Other }
    }

    /// The board, or else the first term of the sequence.
    fn load_one(self, asking: &Asking) -> Result<(Puzzle, Option<TermKeys>), Error> {
        let usage = self.usage();
        let Some(boards) = self.boards()? else {
            return Ok((self.setting.load_to_tile_for(usage, self.gaps, asking)?, None));
        };
        let term = boards.keys(*boards.sizes.start());
        Ok((Puzzles::load(boards, self.setting, usage, self.gaps, asking)?.at(term.n, asking.run)?, Some(term)))
    }
}

impl Question for Count {
    type Answer = Counted;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let (counting, shard) = self.counting()?;
        let by = self.by.clone();
        if let (Some(boards), None) = (self.boards()?, shard) {
            let usage = self.usage();
            let puzzles = Puzzles::load(boards, self.setting, usage, self.gaps, &asking)?;
            let by = by.map(|name| kind_named(&name, &puzzles.pieces)).transpose()?;
            let wanted = Wanted::Count { counting, by };
            return Ok(Counted::Sequence(Sequence { puzzles, wanted, run: asking.begin_solving() }));
        }
        let (puzzle, term) = self.load_one(&asking)?;
        let by = by.map(|name| kind_named(&name, puzzle.pieces())).transpose()?;
        let run = &asking.begin_solving();
        if let Some(shard) = shard {
            return Ok(Counted::Shard(ShardRecord::of(&puzzle, term, counting, shard, run)?));
        }
        let keys = CountKeys::of(&puzzle, counting, by, run)?;
        Ok(Counted::One(Tally { puzzle, keys, equivalence: counting.equivalence, by }))
    }

    fn export_formats(&self) -> &'static [ExportFormat] {
        &[ExportFormat::Dlx]
    }

    fn export(self, format: ExportFormat, run: &Run, front_end: &dyn FrontEnd) -> Result<Export, Error> {
        format.require_among(self.export_formats())?;
        let asking = Asking::new(run, front_end);
        if self.boards()?.is_some() {
            return Err(InputError::new("a sequence cannot be exported", "give the board one size").into());
        }
        if self.modulus.is_some()
            || self.up_to_symmetry
            || self.up_to_rotation
            || self.by.is_some()
            || self.shard.is_some()
        {
            let remedy = "leave out `mod`, `by`, `shard`, `up_to_symmetry` and `up_to_rotation`";
            return Err(InputError::new("an exported question stands for every tiling", remedy).into());
        }
        let puzzle = self.setting.load_to_tile(self.gaps, &asking)?;
        let run = asking.begin_solving();
        Ok(Export::new(tiling_cover(&puzzle.residual, &run)?, run))
    }
}

/// The piece that has `name`, or else the one that `name` stands for in a list.
fn kind_named(name: &str, pieces: &Pieces) -> Result<usize, InputError> {
    let by_shape = || match read_piece_list(name, Pieces::on_lattice(pieces.lattice(), pieces.moves())).ok()?.kinds[..]
    {
        [ref only] => pieces.kind_of(&only.shape),
        _ => None,
    };
    pieces.iter().position(|piece| piece.name() == name.trim()).or_else(by_shape).ok_or_else(|| {
        let names = shortened(pieces.iter().map(|piece| printable(piece.name())));
        in_setting("by")(InputError::new(
            format!("{} is not one of the pieces", quoted(name)),
            format!("give one of {names}"),
        ))
    })
}

pub(super) fn equivalence(
    up_to_symmetry: bool,
    up_to_rotation: bool,
    setting: &Setting,
) -> Result<Equivalence, InputError> {
    one_at_most(("up_to_symmetry", up_to_symmetry), ("up_to_rotation", up_to_rotation))?;
    if setting.wrap.is_some() && (up_to_symmetry || up_to_rotation) {
        return Err(InputError::new(
            "the symmetries of a wrapped board are not supported",
            "leave out `up_to_symmetry` and `up_to_rotation`",
        ));
    }
    Ok(match (up_to_symmetry, up_to_rotation) {
        (true, _) => Equivalence::TurnsAndMirrorings,
        (_, true) => Equivalence::Turns,
        _ => Equivalence::None,
    })
}

/// What a [`Count`] gives.
#[derive(Debug)]
pub enum Counted {
    /// The count for one board.
    One(Tally),
    /// A sequence's counts, which are still to be worked out.
    Sequence(Sequence),
    /// One share of the work.
    Shard(ShardRecord),
}

/// A board with the number of its tilings.
#[derive(Clone, Debug)]
pub struct Tally {
    puzzle: Puzzle,
    keys: CountKeys,
    equivalence: Equivalence,
    by: Option<usize>,
}

impl Tally {
    /// The number of tilings, or its remainder.
    pub fn count(&self) -> &crate::Count {
        &self.keys.count.0
    }

    /// The counts with 0, 1, 2 and so on of the piece that [`Count::by`] named. Otherwise there are none.
    pub fn counts(&self) -> impl Iterator<Item = &crate::Count> {
        self.keys.counts.iter().flatten().map(|count| &count.0)
    }

    /// Empty for a plain count.
    fn provisos(&self) -> String {
        let mut provisos = Vec::new();
        if let Some(size) = self.keys.symmetries {
            let motions = if self.equivalence == Equivalence::Turns { "rotation" } else { "symmetry" };
            provisos.push(format!("up to {motions}, in a group of {size}"));
        }
        if let Some(modulus) = &self.keys.modulus {
            provisos.push(format!("modulo {modulus}"));
        }
        provisos.join("; ")
    }
}

impl Answer for Tally {
    fn status(&self) -> Status {
        Status::Solved
    }

    fn headline(&self) -> Option<String> {
        Some(format!("{} {}", counted(&self.keys.count, "tiling"), self.provisos()).trim_end().to_owned())
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_object(out, self.status(), &self.keys)
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        write_echo(&self.puzzle, out, style)?;
        let provisos = self.provisos();
        if !provisos.is_empty() && !style.quiet {
            writeln!(out, "Counted: {provisos}")?;
        }
        if let Some((kind, counts)) = self.by.zip(self.keys.counts.as_ref()) {
            let name = printable(self.puzzle.pieces().kinds[kind].name());
            for (copies, count) in counts.iter().enumerate() {
                writeln!(out, "With {copies} of {name}: {count}")?;
            }
        }
        writeln!(out, "{}", self.keys.count)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(Scene::of_puzzle(&self.puzzle, None), &self.headline()?))
    }
}
