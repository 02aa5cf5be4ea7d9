//! The command line's contract: exit codes, JSON, files, limits, signals and child processes.

#![cfg(feature = "cli")]

mod common;

use std::fs;
use std::io::{BufRead, BufReader};

use common::{Ended, Sandbox, answer};
use serde_json::{Value, json};

const OFFICE: &str = "examples/office.png --width 24m --min-wall 3cells";

/// An open hall of one-way and two-way cameras, which takes far longer to prove than any test waits.
fn hard_hall() -> String {
    let mut state = 1u64;
    let mut symbol = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ['1', '2'].get((state >> 33) as usize % 280).copied().unwrap_or('0')
    };
    (0..220).map(|_| (0..220).map(|_| symbol()).collect::<String>() + "\n").collect()
}

#[test]
fn each_status_has_its_exit_code_and_keys() {
    let cases = [
        ("towers aim", "Tn", 0, json!({"status": "solved", "map": ["2n"]})),
        (
            "towers aim",
            "nTn",
            1,
            json!({"status": "infeasible", "conflict": {"clones": [[0, 0], [0, 2]], "towers": [[0, 1]]}}),
        ),
        (
            "towers aim --most",
            "nTnn",
            0,
            json!({"status": "optimal", "objective": "survivors", "survivors": 1, "bound": 1}),
        ),
        ("towers aim --most", "TTT", 1, json!({"status": "infeasible"})),
        ("towers count", "nTn", 0, json!({"status": "solved", "count": "0"})),
        (
            "cameras aim",
            "0100",
            0,
            json!({"status": "optimal", "blind": 1, "cameras": [{"row": 0, "col": 1, "directions": ["right"], "sees": 2}]}),
        ),
        (
            "cameras place --coverage 100",
            "..#..",
            0,
            json!({"status": "optimal", "objective": "cameras", "bound": 2, "blind": 0}),
        ),
        ("tiles count --rect 4x4 --pieces domino --up-to-symmetry", "", 0, json!({"count": "9", "symmetries": 8})),
        (
            "tiles find",
            "..\n.#",
            0,
            json!({"status": "solved", "pieces": [{"name": "L3", "cells": [[0, 0], [0, 1], [1, 0]]}]}),
        ),
        ("tiles sample --rect 2x2", "", 1, json!({"status": "infeasible"})),
        (
            "tiles pack --rect 3x3",
            "",
            0,
            json!({"status": "optimal", "objective": "covered", "covered": 6, "bound": 6}),
        ),
        (
            "tiles count --rect 40x40 --pieces pentominoes --memory-limit 100M",
            "",
            3,
            json!({"status": "stopped", "count": null}),
        ),
        ("tiles count --rect 12x12 --pieces hexominoes --time-limit 0.05", "", 3, json!({"status": "stopped"})),
    ];
    let sandbox = Sandbox::new();
    for (arguments, stdin, code, keys) in cases {
        let (ended, value) = answer(&sandbox, arguments, stdin);
        assert!(
            ended == code && keys.as_object().unwrap().iter().all(|(key, wanted)| value[key] == *wanted),
            "{arguments}: {ended} {value}"
        );
        assert_eq!(value["reason"].is_string(), code != 0, "{arguments}");
        assert_eq!(value["proof"].is_string(), code == 1 || value["bound"].is_u64(), "{arguments}");
    }
}

#[test]
fn an_optimiser_that_is_cut_short_gives_its_best_and_a_bound() {
    let (code, value) = answer(&Sandbox::new(), "cameras aim --time-limit 2", &hard_hall());
    assert!(code == 0 && value["status"] == "feasible" && value["bound"].as_u64() < value["blind"].as_u64());
}

#[test]
fn bad_input_leaves_stdout_empty_and_names_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "2 3\n...\n.\x1b.\n");
    sandbox.write("wall.csv", "name,row,col\ndoor,21,21\n");
    sandbox.write(
        "lost.yaml",
        "image: lost.pgm\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.6\nfree_thresh: 0.1\n",
    );
    let cases = [
        ("tiles count bad.txt --json", "bad.txt, line 3, column 2: unknown character U+001B"),
        ("towers aim missing.txt", "cannot read missing.txt"),
        ("tiles find --rect 99999x99999", "past the limit"),
        ("tiles count --rect NxN", "range of sizes"),
        ("tiles pieces --pieces L3,Q7", "--pieces, line 1, column 4: unknown piece 'Q7'"),
        ("cameras show examples/cameras.txt", "no heading to show"),
        ("cameras place examples/office.png --range 10", "no scale"),
        (
            &format!("cameras aim {OFFICE} --cameras wall.csv"),
            "wall.csv, line 2, column 6: the camera 'door' is in a wall",
        ),
        ("cameras show lost.yaml", "lost.pgm"),
        ("judge stress cctv -- ./no-such-program", "cannot start"),
    ];
    for (arguments, mention) in cases {
        let Ended { code, stdout, stderr } = sandbox.run(arguments, "");
        assert!(
            code == 2
                && stdout.is_empty()
                && stderr.contains(mention)
                && stderr.contains("help:")
                && !stderr.contains('\x1b'),
            "{arguments}: {stderr}"
        );
    }
}

#[test]
fn a_placement_is_the_same_on_any_threads_and_reads_back() {
    let sandbox = Sandbox::new();
    let place = |threads| {
        answer(
            &sandbox,
            &format!("cameras place {OFFICE} --range 10m --spacing 2m --output out.csv --threads {threads}"),
            "",
        )
        .1
    };
    let placed = place(1);
    let again = place(3);
    assert!(placed == again && placed["status"] == "optimal");
    let shown = answer(&sandbox, &format!("cameras show {OFFICE} --cameras out.csv"), "").1;
    let figures = |report: &Value| {
        let camera = |camera: &Value| {
            ["name", "x", "y", "heading", "range_m", "sees", "sees_alone"].map(|key| camera[key].clone())
        };
        (report["blind"].clone(), report["cameras"].as_array().unwrap().iter().map(camera).collect::<Vec<_>>())
    };
    assert_eq!(figures(&shown), figures(&placed));
}

#[test]
fn a_closed_pipe_ends_a_stream_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.start("tiles list --rect 90x90 --json".split(' '));
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
    let ended = Ended::from(child);
    assert_eq!((ended.code, ended.stderr.as_str()), (0, ""));
}

#[test]
fn a_file_is_written_whole_or_left_as_it_was() {
    let sandbox = Sandbox::new();
    let ended = sandbox.run("towers aim --image missing/out.svg", "Tn");
    assert!(ended.code == 4 && ended.stderr.contains("cannot write missing/out.svg"));
    sandbox.write("kept.svg", "old");
    assert_eq!(sandbox.run("towers aim --image kept.svg", "T?").code, 2);
    assert_eq!(fs::read_to_string(sandbox.path("kept.svg")).unwrap(), "old");
    assert_eq!(sandbox.run("towers aim --image kept.svg", "Tn").code, 0);
    assert!(fs::read_to_string(sandbox.path("kept.svg")).unwrap().ends_with("</svg>\n"));
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2, "no draft is left behind");
}

#[test]
fn each_checker_style_has_its_own_arguments_and_verdicts() {
    let sandbox = Sandbox::new();
    for (name, text) in
        &[("in", "1 3\nT.T\n"), ("ans", "1.2\n"), ("right", "4.3 \r\n"), ("wrong", "2.2\n"), ("long", "1.2\n1\n")]
    {
        sandbox.write(name, text);
    }
    let check = |arguments: String, stdin| sandbox.run(&format!("judge check 3153 --style {arguments}"), stdin);
    for (output, testlib, is_wrong) in [("right", 0, 0), ("wrong", 1, 1), ("long", 2, 1)] {
        assert_eq!(check(format!("testlib in {output} ans"), "").code, testlib);
        assert_eq!(check(format!("dmoj in {output} ans"), "").code, is_wrong);
        assert_eq!(check(format!("boj in ans {output} 7"), "").code, is_wrong);
        assert_eq!(check(format!("cms in ans {output}"), "").stdout, ["1.0\n", "0.0\n"][is_wrong as usize]);
    }
    assert_eq!(check("kattis in ans .".to_owned(), "2.2\n").code, 43);
    assert!(
        fs::read_to_string(sandbox.path("judgemessage.txt")).unwrap().contains("hits the tower at row 1, column 3")
    );
    for fault in ["cms in wrong right", "dmoj in right missing", "kattis in ans", "unknown in right ans"] {
        let ended = check(fault.to_owned(), "");
        assert!(ended.code == 3 && ended.stderr.starts_with("FAIL"), "{fault}");
    }
}

#[test]
fn checkers_and_validators_take_what_their_judges_pass() {
    let sandbox = Sandbox::new();
    for (name, text) in [("in", "1 2\n1 0\n"), ("ans", "0\n"), ("odd", "2°<\n")] {
        sandbox.write(name, text);
    }
    let calls = [
        ("check cctv --testset tests --group 1 in ans ans", 0),
        ("check cctv in ans ans --testset tests", 0),
        ("check cctv -- in odd ans report.xml -appes", 2),
        ("check cctv in ans ans report.txt", 0),
        ("check cctv in missing ans", 2),
        ("check cctv in ans missing --style boj", 1),
        ("check cctv --style cms in ans ans ans", 0),
        ("check cctv --stlye in ans", 3),
        ("validate cctv --testset tests --group 1 --testOverviewLogFileName log", 0),
        ("validate cctv --style dmoj 1 1", 0),
        ("validate cctv --style kattis max_n=8 -x", 42),
        ("validate cctv odd --style kattis", 43),
        ("validate cctv missing", 2),
    ];
    for (call, code) in calls {
        assert_eq!(sandbox.run(&format!("judge {call}"), "1 2\n1 0\n").code, code, "{call}");
    }
    let read = |name| fs::read_to_string(sandbox.path(name)).unwrap();
    assert!(
        read("report.xml").contains("<result outcome = \"presentation-error\">") && read("report.xml").contains("&lt;")
    );
    assert_eq!((read("report.txt").as_str(), read("log").as_str()), ("the answer is 0\n", ""));
    let cms = sandbox.run("judge check cctv --style cms in ans odd", "");
    assert!(cms.stdout == "0.0\n" && cms.stderr.is_ascii());
}

#[test]
fn a_generated_test_set_is_valid_and_answered() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("judge gen boardcover --tests 14 --folder set/a", "").code, 0);
    assert_eq!(fs::read_dir(sandbox.path("set/a")).unwrap().count(), 28);
    for test in ["set/a/01", "set/a/11", "set/a/14"] {
        assert_eq!(sandbox.run(&format!("judge validate boardcover {test}.in"), "").code, 0);
        assert_eq!(sandbox.run(&format!("judge check boardcover {test}.in {test}.ans {test}.ans"), "").code, 0);
    }
}

#[test]
fn doubtful_questions_get_a_word_on_stderr() {
    let cases = [
        ("cameras place --quiet", "##", "warning: standard input: the plan has no floor"),
        ("tiles pieces --pieces pentominoes:1,U5:0 --quiet", "", "warning: ':0' does not take U5 out"),
        ("tiles pieces --pieces U5:0,pentominoes:1 --quiet", "", "warning: ':0' does not take U5 out"),
        ("tiles count --rect 8x8 --pieces pentominoes:1", "", "--gaps"),
    ];
    for (arguments, stdin, mention) in cases {
        assert!(Sandbox::new().run(arguments, stdin).stderr.contains(mention), "{arguments}");
    }
}

#[test]
fn a_sequence_may_start_at_zero() {
    let sandbox = Sandbox::new();
    let terms = |options: &str| sandbox.run(&format!("tiles count {options}"), "").stdout;
    assert_eq!(terms("--rect 2x0..3 --pieces domino"), "0 1\n1 1\n2 2\n3 3\n");
    assert_eq!(terms("--rect NxN --sizes 0..2 --pieces domino:2"), "0 0\n1 0\n2 2\n");
    assert_eq!(terms("--rect 0..0x3"), "0 1\n");
}

#[test]
fn a_dash_gives_standard_output_to_the_file_alone() {
    let sandbox = Sandbox::new();
    let ended = sandbox.run("cameras place --budget 1 --output -", "...");
    assert!(
        ended.stdout.starts_with("name,row") && ended.stdout.lines().count() == 2 && ended.stderr.contains("Placed 1")
    );
    assert!(sandbox.run("towers aim --image -", "Tn").stdout.ends_with("</svg>\n"));
    assert_eq!(sandbox.run("cameras place --budget 1 --output - --json", "...").code, 2);
}

#[test]
fn an_export_is_written_in_the_format_of_its_name_and_solves_nothing() {
    let sandbox = Sandbox::new();
    let exported = |arguments: &str, stdin| sandbox.run(&format!("{arguments} --export -"), stdin).stdout;
    assert!(exported("towers aim", "nTn").ends_with("p cnf 2 2\n-1 0\n1 0\n"));
    assert!(exported("tiles count --rect 1x3 --pieces domino:1,X", "").contains("\n0,0 0,1 0,2 p1\np1 0,0 0,1\n0,0\n"));
    assert!(exported("cameras aim", "1060").contains(" look_0_0_r cover_0_1 1\n"));
    assert_eq!(
        answer(&sandbox, "tiles pack --rect 3x3 --export out.MPS", ""),
        (0, json!({"format": 1, "status": "exported"}))
    );
    assert!(fs::read_to_string(sandbox.path("out.MPS")).unwrap().ends_with("ENDATA\n"));
    let refusals = [
        ("tiles pack --rect 3x3 --export x.cnf", "ends in .mps"),
        ("tiles count --rect 6x6 --pieces L3:12 --export x.dlx", "cannot express 12 copies of 'L3'"),
        ("tiles count --rect 6x1..4 --export x.dlx", "sequence"),
    ];
    for (arguments, mention) in refusals {
        let ended = sandbox.run(arguments, "");
        assert!(ended.code == 2 && ended.stderr.contains(mention), "{}", ended.stderr);
    }
}

#[cfg(unix)]
mod unix {
    use std::io::Write;
    use std::process::Command;
    use std::time::Duration;

    use super::*;

    fn signal(name: &str, process: &str) -> bool {
        Command::new("sh").args(["-c", &format!("kill -{name} {process} 2>/dev/null")]).status().unwrap().success()
    }

    #[test]
    fn ctrl_c_still_prints_the_best_answer() {
        let sandbox = Sandbox::new();
        let mut child = sandbox.start("cameras aim --json --time-limit none".split(' '));
        // The note on this title shows that the map has been read.
        write!(child.stdin.take().unwrap(), "a title\n{}", hard_hall()).unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        std::thread::sleep(Duration::from_secs(1));
        assert!(signal("INT", &child.id().to_string()));
        let ended = Ended::from(child);
        assert_eq!(
            (ended.code, &serde_json::from_str::<Value>(&ended.stdout).unwrap()["status"]),
            (130, &json!("feasible"))
        );
    }

    #[test]
    fn a_file_is_written_through_links_and_descriptors() {
        let sandbox = Sandbox::new();
        let script = "echo ... >plan; echo kept | tee out three >first; ln first second; ln -s later dangling
            place() { \"$0\" cameras place plan --budget 1 --quiet --output \"$1\"; }
            place /dev/stdout >>out; place /dev/fd/3 3>>three; place second; place dangling";
        let mut shell = Command::new("sh");
        shell.args(["-ec", script, env!("CARGO_BIN_EXE_gridcover")]).current_dir(sandbox.path(""));
        assert!(shell.output().unwrap().status.success());
        for (name, start) in [("out", "kept\nname,"), ("three", "kept\nname,"), ("first", "name,"), ("later", "name,")]
        {
            assert!(fs::read_to_string(sandbox.path(name)).unwrap().starts_with(start), "{name}");
        }
    }

    #[test]
    fn a_sequence_ends_once_its_reader_has_gone() {
        let sandbox = Sandbox::new();
        // The later terms would take days.
        let mut child = sandbox.start("tiles count --rect NxN --sizes 1..2000 --pieces domino --quiet".split(' '));
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
        assert_eq!(Ended::from(child).code, 0);
    }

    #[test]
    fn sigterm_ends_a_stress_tests_program() {
        let sandbox = Sandbox::new();
        let child = sandbox.start([
            "judge",
            "stress",
            "cctv",
            "--timeout",
            "600",
            "--",
            "sh",
            "-c",
            "echo $$ >pid; exec sleep 600",
        ]);
        let program = loop {
            match fs::read_to_string(sandbox.path("pid")) {
                Ok(pid) if pid.ends_with('\n') => break pid,
                _ => std::thread::sleep(Duration::from_millis(10)),
            }
        };
        assert!(signal("TERM", &child.id().to_string()));
        assert!(Ended::from(child).code == -1 && !signal("0", program.trim()));
    }

    #[test]
    fn stress_tells_failures_apart_and_outlasts_any_program() {
        let sandbox = Sandbox::new();
        let programs = [
            ("echo -1", "wrong"),
            ("yes", "wrong"),
            ("exit 7", "crash"),
            ("kill -SEGV $$", "crash"),
            ("sleep 60", "timeout"),
            ("yes >&2", "timeout"),
        ];
        for (script, verdict) in programs {
            let timeout = if verdict == "timeout" { 0.1 } else { 20.0 };
            let (code, value) = answer(
                &sandbox,
                &format!("judge stress cctv --timeout {timeout} --output found.txt -- sh -c '{script}'"),
                "",
            );
            assert_eq!(
                (code, &value["verdict"], &value["input"]),
                (1, &json!(verdict), &json!("1 1\n0\n")),
                "{script}"
            );
            assert_eq!(fs::read_to_string(sandbox.path("found.txt")).unwrap(), "1 1\n0\n");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn stress_leaves_nothing_running() {
        let sandbox = Sandbox::new();
        let script = "sleep 60 & echo $! >>pids; setsid sleep 60 & echo $! >>pids; sleep 0.05";
        assert_eq!(answer(&sandbox, &format!("judge stress cctv -- sh -c '{script}'"), "").0, 1);
        assert!(fs::read_to_string(sandbox.path("pids")).unwrap().lines().all(|process| !signal("0", process)));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_sequence_ends_once_the_disk_is_full() {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridcover"));
        command.args("tiles count --rect NxN --sizes 1..2000 --pieces domino".split(' '));
        let output = command.stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert!(output.status.code() == Some(4) && String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_an_error_after_the_answer() {
        let ended = Sandbox::new().run("cameras place --budget 1 --output /dev/full", "...");
        assert!(
            ended.code == 4
                && ended.stderr.contains("cannot write /dev/full")
                && ended.stdout.contains("Placed 1 camera")
        );
    }
}

#[test]
fn no_output_is_written_over_an_input() {
    let sandbox = Sandbox::new();
    let inputs = [
        ("plan.svg", fs::read(sandbox.path("examples/shop.svg")).unwrap()),
        ("map.png", fs::read(sandbox.path("examples/office.png")).unwrap()),
        ("map.yaml", b"image: map.png\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n".to_vec()),
        ("room.txt", b"...\n...\n".to_vec()),
        ("list.csv", b"row,col,heading\n0,0,0\n".to_vec()),
        ("board.dlx", b"..\n.#\n".to_vec()),
    ];
    for (name, contents) in &inputs {
        sandbox.write(name, contents);
    }
    fs::hard_link(sandbox.path("room.txt"), sandbox.path("twin.txt")).unwrap();
    let refused = [
        "cameras show plan.svg --paper-scale 1:100 --image ./plan.svg",
        "cameras show map.yaml --image map.png",
        "cameras show room.txt --save-plan twin.txt",
        "cameras show room.txt --cameras list.csv --report list.csv",
        "cameras place room.txt --cameras list.csv --sites list.csv --output list.csv",
        "tiles count board.dlx --export board.dlx",
        "judge stress cctv --output room.txt -- cat room.txt",
    ];
    for arguments in refused {
        let ended = sandbox.run(arguments, "");
        assert!(ended.code == 2 && ended.stderr.contains("would destroy"), "{arguments}: {}", ended.stderr);
    }
    assert_eq!(sandbox.run("judge check cctv examples/cameras.txt room.txt room.txt twin.txt", "").code, 3);
    for (name, contents) in &inputs {
        assert_eq!(&fs::read(sandbox.path(name)).unwrap(), contents, "{name}");
    }
    assert_eq!(sandbox.run("cameras aim room.txt --cameras list.csv --output list.csv", "").code, 0);
    assert!(fs::read_to_string(sandbox.path("list.csv")).unwrap().contains("135"));
}

#[test]
fn find_and_pack_give_a_line_for_each_size_of_a_range() {
    let sandbox = Sandbox::new();
    let terms = |arguments: &str, key: &str| {
        let ended = sandbox.run(&format!("{arguments} --json"), "");
        assert_eq!(ended.code, 0, "{}", ended.stderr);
        let terms = ended.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        Value::from_iter(terms.map(|term| json!([term["n"], term[key]])))
    };
    let found = terms("tiles find --rect 3x1..3 --pieces L3", "status");
    assert_eq!(found, json!([[1, "infeasible"], [2, "solved"], [3, "infeasible"]]));
    let packed = terms("tiles pack --rect NxN --sizes 4..6 --pieces X5", "covered");
    assert_eq!(packed, json!([[4, 5], [5, 10], [6, 20]]));
}
