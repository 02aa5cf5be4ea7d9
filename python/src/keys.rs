//! Python's values as a question and its limits.

use gridcover::ask::{Command, File};
use gridcover_cli::flags::{self, Limits};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBool, PyDict, PyList, PyString, PyTuple};
use serde_json::{Map, Value};

use crate::errors::refusal;

/// Serde's words for what it expected, and a Python user's.
const EXPECTATIONS: [(&str, &str); 6] = [
    ("expected usize", "expected a whole number, 0 or more"),
    ("expected u32", "expected a whole number, 0 or more"),
    ("expected u8", "expected a whole number from 0 to 255"),
    ("expected a nonzero u64", "expected a whole number above 0"),
    ("expected f64", "expected a number"),
    ("unknown variant", "unknown choice"),
];

pub fn question(command: &str, keys: &Bound<PyDict>) -> PyResult<Command> {
    parsed(command, plain_keys(keys)?).or_else(|_| Err(blame(command, keys)?))
}

fn plain_keys(keys: &Bound<PyDict>) -> PyResult<Map<String, Value>> {
    let mut plain_keys = Map::new();
    for (key, value) in keys {
        let key: String = key.extract()?;
        let value = plain(&value).ok_or_else(|| {
            refusal(&key, &format!("{value:?} is not text or a finite number; None gives the default"))
        })?;
        plain_keys.insert(key, value);
    }
    Ok(plain_keys)
}

/// A name with bytes is a file. NumPy's numbers count as Python's.
fn plain(value: &Bound<PyAny>) -> Option<Value> {
    if value.is_none() {
        return Some(Value::Null);
    }
    if let Ok(text) = value.cast::<PyString>() {
        return Some(text.to_cow().ok()?.into());
    }
    if let Ok(flag) = value.cast::<PyBool>() {
        return Some(flag.is_true().into());
    }
    if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        if let Ok((name, bytes)) = value.extract::<(String, PyBackedBytes)>() {
            return serde_json::to_value(File::new(name, &*bytes)).ok();
        }
        let items: Vec<Bound<PyAny>> = value.extract().ok()?;
        let is_flat = items.iter().all(|item| !item.is_instance_of::<PyList>());
        return is_flat.then(|| items.iter().map(plain).collect()).flatten();
    }
    let whole = || value.extract::<u64>().map(Value::from).or_else(|_| value.extract::<i64>().map(Value::from)).ok();
    let fraction = || serde_json::Number::from_f64(value.extract().ok()?).map(Value::Number);
    whole().or_else(|| value.extract::<bool>().ok().map(Value::from)).or_else(fraction)
}

fn parsed(command: &str, keys: Map<String, Value>) -> serde_json::Result<Command> {
    serde_json::from_value(Value::Object(Map::from_iter([(command.to_owned(), Value::Object(keys))])))
}

/// Serde does not say which key it refused, so each is tried alone.
fn blame(command: &str, keys: &Bound<PyDict>) -> PyResult<PyErr> {
    for (key, value) in plain_keys(keys)? {
        let Err(error) = parsed(command, Map::from_iter([(key.clone(), value)])) else { continue };
        let cause = EXPECTATIONS.iter().fold(error.to_string(), |cause, (own, plain)| cause.replace(own, plain));
        if !cause.starts_with("missing field") {
            return Ok(refusal(&key, &cause));
        }
    }
    // Each key will do, so the one that a question cannot do without was None.
    Ok(refusal(if command == "tiles combine" { "records" } else { "map" }, "there is none"))
}

/// The values are read as the command line reads them.
pub fn limits(given: &Bound<PyDict>) -> PyResult<Limits> {
    let mut limits = Limits::default();
    for (key, value) in given {
        let key: String = key.extract()?;
        if key == "quiet" {
            limits.quiet = value.is_truthy()?;
            continue;
        }
        let text = value.str()?.to_string();
        let refused = |remedy: String| refusal(&key, &format!("{value:?} will not do; {remedy}"));
        match key.as_str() {
            "time_limit" if text == "inf" => limits.time_limit = Some(flags::TimeLimit(None)),
            "time_limit" => limits.time_limit = Some(flags::time_limit(&text).map_err(refused)?),
            "memory_limit" => limits.memory_limit = Some(flags::memory_size(&text).map_err(refused)?),
            "threads" => limits.threads = Some(flags::threads(&text).map_err(refused)?),
            "seed" => {
                limits.seed = text.parse().map_err(|_| refused("give a whole number from 0 to 2**64 - 1".to_owned()))?
            }
            _ => return Err(refusal(&key, "it is not a limit")),
        }
    }
    Ok(limits)
}
