//! The record of one shard of a count: an object of JSON.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Parsed;
use super::foreign::read_text;
use super::text::{is_blank, lines};
use crate::run::InputError;
use crate::tiles::count::shard::{Shard, Share};

/// The most shards that a count is split into.
pub(crate) const MOST_SHARDS: usize = 100_000;

const RUN_AGAIN: &str = "run that shard again";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Keys", try_from = "Keys")]
pub(crate) struct Record {
    pub shard: Shard,
    /// Of the gridcover that made it.
    pub version: String,
    /// All that the count depends on. It is only compared, so a later version may say more.
    pub question: Value,
    pub modulus: Option<NonZeroU64>,
    pub share: Share,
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
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "split", rename_all = "lowercase")]
enum ShareKeys {
    Subtrees { subtrees: usize, share: String },
    Moduli { bits: u64, residues: Vec<[u64; 2]> },
}

impl From<Record> for Keys {
    fn from(Record { shard, version, question, modulus, share }: Record) -> Self {
        let share = match share {
            Share::Subtrees { subtrees, sum } => ShareKeys::Subtrees { subtrees, share: sum.to_string() },
            Share::Moduli { bits, residues } => ShareKeys::Moduli { bits, residues },
        };
        Self {
            shard: shard.index + 1,
            shards: shard.shards,
            version,
            question,
            modulus: modulus.map(|modulus| modulus.to_string()),
            share,
        }
    }
}

impl TryFrom<Keys> for Record {
    type Error = &'static str;

    fn try_from(Keys { shard, shards, version, question, modulus, share }: Keys) -> Result<Self, Self::Error> {
        let share = match share {
            ShareKeys::Subtrees { subtrees, share } => {
                Share::Subtrees { subtrees, sum: share.parse().or(Err("its share is not a fraction"))? }
            }
            ShareKeys::Moduli { bits, residues } => Share::Moduli { bits, residues },
        };
        if !(1..=shards).contains(&shard) || shards > MOST_SHARDS {
            return Err("its shard is not one of its shards");
        }
        let modulus = modulus.map(|modulus| modulus.parse()).transpose().or(Err("its mod is not a number"))?;
        Ok(Self { shard: Shard { index: shard - 1, shards }, version, question, modulus, share })
    }
}

/// Reads any number of records, each of which starts a line. A job's log may have other lines between them.
pub(crate) fn read_records(bytes: &[u8]) -> Result<Parsed<Vec<Record>>, InputError> {
    read_text(bytes, |text| {
        let mut parsed = Parsed::new(Vec::new(), Vec::new());
        let mut read_up_to = 0;
        for line in lines(text) {
            let content = line.text.trim_start_matches(is_blank);
            let start = content.as_ptr().addr() - text.as_ptr().addr();
            if content.is_empty() || start < read_up_to {
                continue;
            }
            if !content.starts_with('{') {
                parsed.notes.push(format!("skipped line {}, which is no record", line.number));
                continue;
            }
            let refusal = |cause: String, remedy| line.error(line.offset_of(content), cause, remedy);
            let mut objects = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
            let object = objects
                .next()
                .transpose()
                .map_err(|_| refusal("this record is cut short or damaged".to_owned(), RUN_AGAIN))?;
            read_up_to = start + objects.byte_offset();
            let object = object.unwrap_or_default();
            if object["status"] == "stopped" {
                parsed.warnings.push(format!("line {} is of a shard that was stopped", line.number));
            } else if object.get("shard").is_none() {
                return Err(refusal(
                    "this is not the record of a shard".to_owned(),
                    "give what `tiles count` prints with `shard=I/N`",
                ));
            } else if object["format"] != 1 {
                return Err(refusal(
                    format!("this record has the format {}", object["format"]),
                    "combine it with the gridcover that made it",
                ));
            } else {
                parsed.value.push(
                    Record::deserialize(object)
                        .map_err(|error| refusal(format!("this record is damaged: {error}"), RUN_AGAIN))?,
                );
            }
        }
        Ok(parsed)
    })
}
