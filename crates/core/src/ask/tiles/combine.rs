use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::count_keys::CountKeys;
use super::disassemble::Findings;
use super::echo::shortened;
use super::range::TermKeys;
use super::sequence::{Term, Value};
use crate::ask::answer::write_object;
use crate::ask::asking::Asking;
use crate::ask::options::Declared;
use crate::ask::{Answer, File, FrontEnd, Question, Status, TextStyle};
use crate::format::shards::{DisassemblyShare, Hardest, Record, Work, read_records};
use crate::run::{Error, InputError, Run};
use crate::text::printable;
use crate::tiles::Counting;
use crate::tiles::count::shard::combined;
use crate::words::counted;

/// Gives a count from the records of all its shards, in any order. A record that comes twice counts once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combine {
    records: Vec<File>,
}

impl Combine {
    /// Each file has any number of records.
    pub fn new(records: Vec<File>) -> Self {
        Self { records }
    }
}

impl Declared for Combine {}

/// Each shard's record, with the name of its file.
#[derive(Default)]
struct Collection(BTreeMap<usize, (Record, String)>);

impl Collection {
    fn first(&self) -> Option<&(Record, String)> {
        self.0.values().next()
    }

    fn add(&mut self, record: Record, file: &str) -> Result<(), InputError> {
        let number = record.shard.index + 1;
        if let Some((first, first_file)) = self.first()
            && let Some(difference) = difference(&record, first)
        {
            let cause = format!(
                "shard {number} differs in its {difference} from shard {} in {}",
                first.shard.index + 1,
                printable(first_file)
            );
            return Err(InputError::new(cause, "give only the records of one count"));
        }
        let (known, known_file) = self.0.entry(record.shard.index).or_insert_with(|| (record.clone(), file.to_owned()));
        if *known != record {
            let cause = format!("shard {number} disagrees with its other record, in {}", printable(known_file));
            return Err(InputError::new(cause, "run that shard again, and leave out both of these"));
        }
        Ok(())
    }

    fn count(&self) -> Result<Combined, InputError> {
        let Some((first, _)) = self.first() else {
            return Err(InputError::new("there is no record", "give what `tiles count` prints with `shard=I/N`"));
        };
        let shards = first.shard.shards;
        let missing: Vec<String> =
            (0..shards).filter(|index| !self.0.contains_key(index)).map(|index| (index + 1).to_string()).collect();
        if !missing.is_empty() {
            let cause = format!(
                "of the {shards} shards, {} no record: {}",
                if missing.len() == 1 { "one has" } else { "these have" },
                shortened(missing.into_iter())
            );
            return Err(InputError::new(cause, "run what is missing, and give every record"));
        }
        let mut counts = Vec::new();
        let mut disassemblies = Vec::new();
        for (record, _) in self.0.values() {
            match &record.share {
                Work::Count(share) => counts.push(share),
                Work::Disassembly(share) => disassemblies.push(share),
            }
        }
        if !disassemblies.is_empty() {
            return Ok(Combined::of_disassemblies(&disassemblies));
        }
        let count = combined(&counts);
        let count = count.ok_or_else(|| {
            InputError::new("the records do not fit together, so one of them is wrong", "run the shards again")
        })?;
        let counting = Counting { modulus: first.modulus, ..Counting::new() };
        let term = serde_json::from_value(first.question["term"].clone()).ok();
        Ok(Combined { keys: CountKeys::new(&counting.reduced(count), counting), term, shards, taken_apart: None })
    }
}

/// What shows that two records are not of one count.
fn difference(record: &Record, other: &Record) -> Option<String> {
    let keys = record.question.as_object().into_iter().flat_map(|keys| keys.keys());
    let setting = keys.into_iter().find(|&key| record.question[key] != other.question[key]);
    let differences = [
        (record.question != other.question, setting.map_or("question", String::as_str)),
        (record.modulus != other.modulus, "modulus"),
        (record.shard.shards != other.shard.shards, "number of shards"),
        (record.version != other.version, "version of gridcover"),
        (!record.share.is_alike(&other.share), "split of the work"),
    ];
    differences.into_iter().find(|&(differs, _)| differs).map(|(_, what)| printable(what))
}

impl Question for Combine {
    type Answer = Combined;

    fn ask(self, run: &Run, front_end: &dyn FrontEnd) -> Result<Self::Answer, Error> {
        let asking = Asking::new(run, front_end);
        let mut collection = Collection::default();
        for file in self.records {
            let origin = File::new(file.name(), []);
            for record in asking.read(file, read_records)? {
                collection.add(record, origin.name()).map_err(|error| origin.blamed(error.into()))?;
            }
        }
        Ok(collection.count()?)
    }
}

/// A count or a disassembly that was put together from its shards.
#[derive(Clone, Debug)]
pub struct Combined {
    keys: CountKeys,
    /// Which term of a sequence it is, if it is one.
    term: Option<TermKeys>,
    shards: usize,
    /// All the shares together, if they are of taking a puzzle apart.
    taken_apart: Option<DisassemblyShare>,
}

impl Combined {
    fn of_disassemblies(shares: &[&DisassemblyShare]) -> Self {
        let hardest =
            shares.iter().rev().filter_map(|share| share.hardest.as_ref()).max_by_key(|hardest| &hardest.level);
        let all = DisassemblyShare {
            subtrees: shares[0].subtrees,
            assemblies: shares.iter().map(|share| share.assemblies).sum(),
            solutions: shares.iter().map(|share| share.solutions).sum(),
            hardest: hardest.cloned(),
        };
        let keys = CountKeys::new(&Counting::new().reduced(all.solutions.into()), Counting::new());
        Self { keys, term: None, shards: shares.len(), taken_apart: Some(all) }
    }

    fn findings(&self) -> Option<Findings<'_>> {
        let DisassemblyShare { assemblies, solutions, .. } = *self.taken_apart.as_ref()?;
        Some(Findings {
            assemblies,
            solutions,
            level: self.hardest().map(|hardest| &hardest.level[..]),
            obstacle: None,
        })
    }

    fn hardest(&self) -> Option<&Hardest> {
        self.taken_apart.as_ref()?.hardest.as_ref()
    }

    /// The number of tilings, or its remainder. For a puzzle that was taken apart, it is that of the solutions.
    pub fn count(&self) -> &crate::Count {
        &self.keys.count.0
    }

    fn as_term(&self) -> Option<Term> {
        self.term.map(|keys| Term { keys, value: Value::Count(self.keys.clone()) })
    }

    fn proviso(&self) -> String {
        self.keys.modulus.as_ref().map(|modulus| format!(", modulo {modulus}")).unwrap_or_default()
    }
}

impl Answer for Combined {
    fn status(&self) -> Status {
        self.findings().map_or(Status::Solved, |findings| findings.status())
    }

    fn headline(&self) -> Option<String> {
        let of_a_count = || format!("The count is {}{}.", self.keys.count, self.proviso());
        Some(self.findings().map_or_else(of_a_count, |findings| findings.summary()))
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(term) = self.as_term() {
            return term.write_json(out);
        }
        match self.findings() {
            Some(findings) => findings.write_json(self.hardest().map(|hardest| &hardest.keys), out),
            None => write_object(out, self.status(), &self.keys),
        }
    }

    fn write_text(&self, out: &mut dyn Write, style: TextStyle) -> io::Result<()> {
        if let Some(term) = self.as_term() {
            return term.write_text(out, style);
        }
        if !style.quiet {
            writeln!(out, "Combined: {}{}", counted(self.shards, "shard"), self.proviso())?;
        }
        for line in self.hardest().iter().flat_map(|hardest| &hardest.text) {
            writeln!(out, "{}", printable(line))?;
        }
        match self.findings() {
            Some(findings) => writeln!(out, "{}", findings.summary()),
            None => writeln!(out, "{}", self.keys.count),
        }
    }
}
