//! Shards' records, as the command line writes and combines them.

#![cfg(feature = "cli")]

mod common;

use common::Sandbox;

/// Of 2 x 3 with L-trominoes and of the Soma cube, as format 1 has them.
const MODULI: &str = r#"{"format":1,"status":"solved","shard":1,"shards":1,"version":"0.1.0","question":{"board":".../..."},"split":"moduli","bits":6,"residues":[[2147483647,2],[2147483629,2]]}"#;
const SUBTREES: &str = r#"{"format":1,"status":"solved","shard":2,"shards":2,"version":"0.1.0","question":{},"split":"subtrees","subtrees":512,"share":"241/2"}
{"format":1,"status":"solved","shard":1,"shards":2,"version":"0.1.0","question":{},"split":"subtrees","subtrees":512,"share":"239/2"}"#;

#[test]
fn records_of_format_1_are_combined() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("tiles combine --quiet", MODULI).stdout, "2\n");
    assert_eq!(sandbox.run("tiles combine --quiet", SUBTREES).stdout, "240\n");
}

#[test]
fn a_shard_counts_once_however_often_it_was_run_and_whatever_its_log_holds() {
    let sandbox = Sandbox::new();
    let record = |shard| sandbox.run(&format!("tiles count --rect 9x9 --mod 1000 --shard {shard}/2"), "").stdout;
    let stopped = r#"{"format":1,"status":"stopped","reason":"the time limit was reached"}"#;
    let log = format!(
        "{{job 12}} started\r\n{}{stopped}\n{}0: {}{}",
        record(2),
        &record(1)[..90],
        record(1).trim(),
        record(2)
    );
    sandbox.write("job.log", log);
    assert_eq!(sandbox.run("tiles combine job.log --quiet", "").stdout, "600\n");
}

#[test]
fn records_that_are_missing_mixed_or_damaged_are_refused() {
    let sandbox = Sandbox::new();
    let record = |options: &str| sandbox.run(&format!("tiles count {options}"), "").stdout;
    let first = record("--rect 6x6 --shard 1/2");
    let refusals = [
        (first.clone(), "one has no record: 2"),
        (first.clone() + &record("--rect 6x9 --shard 2/2"), "differs in its board"),
        (first.clone() + &record("--rect 6x6 --shard 2/3"), "differs in its number of shards"),
        (MODULI.to_owned() + &MODULI.replace("29,2]", "29,3]"), "disagrees with its other record"),
        (first[..60].to_owned(), "cut short"),
        (MODULI.replace("29,2]", "29,3]"), "do not fit together"),
        (record("--rect 6x6 --json"), "not the record of a shard"),
    ];
    for (records, cause) in refusals {
        let ended = sandbox.run("tiles combine", &records);
        assert!(ended.code == 2 && ended.stderr.contains(cause), "{cause}: {}", ended.stderr);
    }
}

#[test]
fn a_record_with_any_digit_altered_is_refused_and_one_that_is_laid_out_anew_is_not() {
    let sandbox = Sandbox::new();
    let record = sandbox.run("tiles count --box 3x3x3 --pieces soma:1 --mod 1000 --shard 1/1", "").stdout;
    assert!(record.contains("subtrees"));
    let keys: serde_json::Value = serde_json::from_str(&record).unwrap();
    assert_eq!(sandbox.run("tiles combine --quiet", &format!("{keys:#}")).stdout, "520\n");
    for (place, digit) in record.match_indices(char::is_numeric) {
        let mut altered = record.clone();
        altered.replace_range(place..=place, if digit == "7" { "8" } else { "7" });
        assert_eq!(sandbox.run("tiles combine", &altered).code, 2, "{altered}");
    }
}
