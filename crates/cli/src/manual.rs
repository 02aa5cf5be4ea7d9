//! Shell completions and the man page, from the same definitions as `--help`.

use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_mangen::roff::{Roff, bold, roman};

use crate::Arguments;
use crate::failure::{Ended, Exit};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:\n  gridcover completions bash")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Ended {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "gridcover", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Exit::ANSWERED)
    }
}

/// Print the man page, with every command, as roff
#[derive(Args)]
#[command(after_help = "Example:\n  gridcover man")]
pub struct Man {}

impl Man {
    pub fn run(self) -> Ended {
        let mut root = Arguments::command().disable_help_subcommand(true);
        root.build();
        let page = clap_mangen::Man::new(root.clone());
        let mut out = io::stdout().lock();
        page.render_title(&mut out)?;
        page.render_name_section(&mut out)?;
        page.render_synopsis_section(&mut out)?;
        page.render_description_section(&mut out)?;
        let mut roff = Roff::new();
        describe(&mut root, &mut roff);
        roff.to_writer(&mut out)?;
        Ok(Exit::ANSWERED)
    }
}

/// A section for each command that does something, and then the closing words of the whole.
fn describe(command: &mut clap::Command, roff: &mut Roff) {
    let verbatim = |roff: &mut Roff, text: &str| {
        roff.control("nf", []);
        for line in text.lines() {
            roff.text([roman(line)]);
        }
        roff.control("fi", []);
    };
    if command.has_subcommands() {
        for child in command.get_subcommands_mut() {
            describe(child, roff);
        }
        if command.get_name() == "gridcover" {
            verbatim(
                roff.control("SH", ["NOTES"]),
                &command.get_after_help().map(ToString::to_string).unwrap_or_default(),
            );
        }
        return;
    }
    roff.control("SH", [command.get_bin_name().unwrap_or_default().to_uppercase().as_str()]);
    roff.text([roman(command.get_long_about().or(command.get_about()).map(ToString::to_string).unwrap_or_default())]);
    roff.control("PP", []).text([bold(command.render_usage().to_string())]);
    for argument in command.get_arguments().filter(|argument| argument.get_id() != "help") {
        let values: Vec<String> =
            argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        let choices = if values.is_empty() || !argument.get_action().takes_values() {
            String::new()
        } else {
            format!(" ({})", values.join(", "))
        };
        roff.control("TP", []).text([bold(argument.to_string())]);
        roff.text([roman(argument.get_help().map(ToString::to_string).unwrap_or_default() + &choices)]);
    }
    verbatim(roff.control("PP", []), &command.get_after_help().map(ToString::to_string).unwrap_or_default());
}
