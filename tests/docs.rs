//! Runs every command in the manual and in `--help`, and holds it to the output that is shown.
//!
//! A `console` block has commands after `$ `, each followed by what it prints on stdout. A line `...`
//! stands for any lines, and `[exit N]` for an exit code other than 0.

#![cfg(feature = "cli")]

mod common;

use std::fs;
use std::path::Path;

use common::Sandbox;

fn run(sandbox: &Sandbox, command: &str) -> String {
    let words = shlex::split(command).unwrap_or_else(|| panic!("cannot split {command}"));
    let (words, redirect) = match &words[..] {
        [words @ .., arrow, file] if arrow == ">" => (words, Some(file)),
        words => (words, None),
    };
    assert_eq!(words[0], "gridcover", "{command}");
    let arguments =
        words[1..].iter().map(|word| if word == "gridcover" { env!("CARGO_BIN_EXE_gridcover") } else { word });
    // A placement has a time limit by default, which a slow machine must not reach.
    let has_default_limit = command.contains(" place ") && !command.contains("--time-limit");
    let no_limit = has_default_limit.then_some("--time-limit=none");
    let mut ended = sandbox.run_words(arguments.chain(no_limit), "");
    if let Some(file) = redirect {
        sandbox.write(file, std::mem::take(&mut ended.stdout));
    }
    if ended.code == 0 { ended.stdout } else { format!("{}[exit {}]\n", ended.stdout, ended.code) }
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => {
            let hides_exit = |skipped: &usize| printed[..*skipped].iter().any(|line| line.starts_with("[exit"));
            (0..=printed.len())
                .take_while(|skipped| !hides_exit(skipped))
                .any(|skipped| matches(rest, &printed[skipped..]))
        }
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages =
        fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let mut commands = 0;
    let mut mismatches = Vec::new();
    for page in pages.filter(|page| page.extension().is_some_and(|kind| kind == "md")) {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n").replace("\\\n", "");
        let sandbox = Sandbox::new();
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            for example in block.split("\n$ ").skip(1) {
                let lines: Vec<&str> = example.lines().collect();
                let printed = run(&sandbox, lines[0]);
                if !matches(&lines[1..], &printed.lines().collect::<Vec<_>>()) {
                    mismatches.push(format!("{}\n$ {}\n{printed}", page.display(), lines[0]));
                }
                commands += 1;
            }
        }
    }
    assert!(mismatches.is_empty() && commands > 20, "{}", mismatches.join("\n"));
}

#[test]
fn every_command_has_an_example_that_runs() {
    let sandbox = Sandbox::new();
    let mut paths = vec![String::new()];
    while let Some(path) = paths.pop() {
        let help = sandbox.run(&format!("{path} --help"), "").stdout.replace("\\\n", "");
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        paths.extend(names.filter(|&name| name != "help").map(|name| format!("{path} {name}")));

        let examples: Vec<&str> = help.lines().filter(|line| line.starts_with("  gridcover ")).collect();
        assert!(!examples.is_empty(), "{path} has no example");
        for example in examples {
            assert!(!run(&sandbox, example).contains("[exit"), "{example}");
        }
    }
}
