//! The record of one shard of a count or a disassembly: an object of JSON.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Parsed;
use super::foreign::read_text;
use super::text::lines;
use crate::WarningKind;
use crate::run::InputError;
use crate::tiles::count::shard::{Shard, Share};

/// The most shards that a count is split into.
pub(crate) const MOST_SHARDS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Keys", try_from = "Keys")]
pub(crate) struct Record {
    pub shard: Shard,
    /// Of the gridcover that made it.
    pub version: String,
    /// All that the count depends on. It is only compared, so a later version may say more.
    pub question: Value,
    pub modulus: Option<NonZeroU64>,
    pub share: Work,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Work {
    Count(Share),
    Disassembly(DisassemblyShare),
}

impl Work {
    /// Whether the two come of the same split of the work.
    pub fn is_alike(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Count(share), Self::Count(other)) => share.is_alike(other),
            (Self::Disassembly(share), Self::Disassembly(other)) => share.subtrees == other.subtrees,
            _ => false,
        }
    }
}

/// What some of a search's `subtrees` hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DisassemblyShare {
    pub subtrees: usize,
    pub assemblies: u128,
    pub solutions: u128,
    pub hardest: Option<Hardest>,
}

/// The solution of the highest level, as it is printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hardest {
    pub level: Vec<usize>,
    pub keys: Value,
    pub text: Vec<String>,
}

/// Large numbers are decimal strings.
#[derive(Serialize, Deserialize)]
struct Keys {
    shard: usize,
    shards: usize,
    version: String,
    question: Value,
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    modulus: Option<String>,
    #[serde(flatten)]
    share: ShareKeys,
    /// Older records have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

impl Keys {
    /// The CRC-32 of the other keys, as gridcover writes them. So a record may be laid out anew, but not altered.
    fn checksum(&self) -> String {
        debug_assert!(self.checksum.is_none());
        let mut crc = flate2::Crc::new();
        crc.update(&serde_json::to_vec(self).expect("the keys are plain data"));
        format!("{:08x}", crc.sum())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "split", rename_all = "lowercase")]
enum ShareKeys {
    Subtrees { subtrees: usize, share: String },
    Classes { subtrees: usize, share: String },
    Moduli { bits: u64, residues: Vec<[u64; 2]> },
    Disassembly { subtrees: usize, assemblies: String, solutions: String, hardest: Option<Hardest> },
}

impl From<Record> for Keys {
    fn from(Record { shard, version, question, modulus, share }: Record) -> Self {
        let share = match share {
            Work::Count(Share::Subtrees { subtrees, sum }) => ShareKeys::Subtrees { subtrees, share: sum.to_string() },
            Work::Count(Share::Classes { subtrees, classes }) => {
                ShareKeys::Classes { subtrees, share: classes.to_string() }
            }
            Work::Count(Share::Moduli { bits, residues }) => ShareKeys::Moduli { bits, residues },
            Work::Disassembly(DisassemblyShare { subtrees, assemblies, solutions, hardest }) => {
                let [assemblies, solutions] = [assemblies, solutions].map(|count| count.to_string());
                ShareKeys::Disassembly { subtrees, assemblies, solutions, hardest }
            }
        };
        let modulus = modulus.map(|modulus| modulus.to_string());
        let keys =
            Self { shard: shard.index + 1, shards: shard.shards, version, question, modulus, share, checksum: None };
        Self { checksum: Some(keys.checksum()), ..keys }
    }
}

impl TryFrom<Keys> for Record {
    type Error = &'static str;

    fn try_from(mut keys: Keys) -> Result<Self, Self::Error> {
        if keys.checksum.take().is_some_and(|stated| stated != keys.checksum()) {
            return Err("its checksum does not match");
        }
        let Keys { shard, shards, version, question, modulus, share, .. } = keys;
        // No search visits 2^64 classes, so the sum of any records fits.
        let number = |text: String| text.parse::<u64>().map(u128::from).or(Err("its share is not a number"));
        let share = match share {
            ShareKeys::Subtrees { subtrees, share } => {
                Work::Count(Share::Subtrees { subtrees, sum: share.parse().or(Err("its share is not a fraction"))? })
            }
            ShareKeys::Classes { subtrees, share } => Work::Count(Share::Classes { subtrees, classes: number(share)? }),
            ShareKeys::Moduli { bits, residues } => Work::Count(Share::Moduli { bits, residues }),
            ShareKeys::Disassembly { subtrees, assemblies, solutions, hardest } => {
                let [assemblies, solutions] = [number(assemblies)?, number(solutions)?];
                if hardest.as_ref().is_some_and(|hardest| hardest.keys.is_object()) != (solutions > 0) {
                    return Err("it has solutions but no hardest one, or the other way round");
                }
                Work::Disassembly(DisassemblyShare { subtrees, assemblies, solutions, hardest })
            }
        };
        if !(1..=shards).contains(&shard) || shards > MOST_SHARDS {
            return Err("its shard is not one of its shards");
        }
        let modulus = modulus.map(|modulus| modulus.parse()).transpose().or(Err("its mod is not a number"))?;
        Ok(Self { shard: Shard { index: shard - 1, shards }, version, question, modulus, share })
    }
}

/// Reads any number of records. A job's log may have anything between them, such as one that was cut short.
pub(crate) fn read_records(bytes: &[u8]) -> Result<Parsed<Vec<Record>>, InputError> {
    read_text(bytes, |text| {
        let mut parsed = Parsed::new(Vec::new(), Vec::new());
        let mut read_up_to = 0;
        for line in lines(text) {
            let line_start = line.text.as_ptr().addr() - text.as_ptr().addr();
            for (offset, _) in line.text.match_indices('{') {
                let start = line_start + offset;
                let is_gridcovers = text[start + 1..].trim_start().starts_with("\"format\"") || offset == 0;
                if start < read_up_to || !is_gridcovers {
                    continue;
                }
                let mut objects = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
                let Some(Ok(object)) = objects.next() else {
                    parsed.warnings.push(
                        WarningKind::Unused,
                        format!("skipped what is cut short or is no record, on line {}", line.number),
                    );
                    continue;
                };
                read_up_to = start + objects.byte_offset();
                if object["status"] == "stopped" {
                    parsed
                        .warnings
                        .push(WarningKind::Unused, format!("line {} is of a shard that was stopped", line.number));
                } else if object.get("format").is_some() {
                    parsed.value.push(record(object).map_err(|(cause, remedy)| line.error(offset, cause, remedy))?);
                }
            }
        }
        Ok(parsed)
    })
}

/// Or else why `object` is none, and what to do about that.
fn record(object: Value) -> Result<Record, (String, &'static str)> {
    if object.get("shard").is_none() {
        return Err((
            "this is not the record of a shard".to_owned(),
            "give what `tiles count` prints with `shard=I/N`",
        ));
    }
    if object["format"] != 1 {
        return Err((
            format!("this record has the format {}", object["format"]),
            "combine it with the gridcover that made it",
        ));
    }
    Record::deserialize(object)
        .map_err(|error| (format!("this record is damaged: {error}"), "take it out, and run that shard again"))
}
