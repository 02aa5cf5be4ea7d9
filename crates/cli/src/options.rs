//! The flags of a question, made from the options that it declares.

use std::marker::PhantomData;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, value_parser};
use gridcover_core::ask::options::{Declaration, Declared, Form, Given};

use crate::console::Flags;
use crate::failure::Failure;
use crate::session::Session;

/// What the user gave for the options of a question `Q`.
pub struct Options<Q> {
    given: Vec<(&'static str, Typed)>,
    question: PhantomData<Q>,
}

enum Typed {
    Text(String),
    Path(PathBuf),
    PathToUpdate(PathBuf),
}

impl<Q: Declared> Options<Q> {
    pub fn has(&self, key: &str) -> bool {
        self.given.iter().any(|&(given, _)| given == key)
    }

    /// `question` with these options. Their files are read now.
    pub fn applied_to(&self, mut question: Q, session: &Session) -> Result<Q, Failure> {
        for (key, typed) in &self.given {
            let given = match typed {
                Typed::Text(text) => Given::Text(text.clone()),
                Typed::PathToUpdate(path) => Given::File(session.open_to_update(path)?),
                Typed::Path(path) => Given::File(session.open(Some(path))?),
            };
            question.set(key, given).map_err(|remedy| Failure::usage(format!("{key} will not do"), remedy))?;
        }
        Ok(question)
    }
}

fn flagged<Q: Declared>() -> impl Iterator<Item = Declaration> {
    Q::declarations().into_iter().filter(|option| option.form != Form::Input)
}

fn flag(option: Declaration) -> Arg {
    let flag = Arg::new(option.key).long(option.key.replace('_', "-")).help(option.help(&Flags));
    let flag = flag.help_heading(option.heading);
    let checked = move |text: &str| (option.check)(text).map(|()| text.to_owned());
    match option.form {
        Form::Switch => flag.action(ArgAction::SetTrue),
        Form::Input => flag,
        Form::File(name) | Form::Updated(name) | Form::Grid(name) => {
            flag.value_name(name).value_parser(value_parser!(PathBuf))
        }
        Form::Whole(name) | Form::Number(name) | Form::Text(name) | Form::Amount(name) => {
            flag.value_name(name).value_parser(checked)
        }
        Form::Percentage => {
            flag.value_name("PERCENT").value_parser(move |text: &str| checked(text.trim_end_matches('%')))
        }
        Form::Length => flag.value_name("LENGTH").value_parser(checked),
        Form::Cell => flag.value_name("ROW,COL").value_parser(checked),
        Form::Words(name) => flag.value_name(name).action(ArgAction::Append),
        Form::Pieces => flag.value_name("LIST").allow_hyphen_values(true),
        Form::Choice(names) => {
            flag.value_name(option.key.to_uppercase()).value_parser(PossibleValuesParser::new(names))
        }
    }
}

fn typed(option: Declaration, matches: &ArgMatches) -> Option<Typed> {
    match option.form {
        Form::Switch => matches.get_flag(option.key).then(|| Typed::Text(String::new())),
        Form::File(_) | Form::Grid(_) => matches.get_one(option.key).cloned().map(Typed::Path),
        Form::Updated(_) => matches.get_one(option.key).cloned().map(Typed::PathToUpdate),
        _ => {
            let texts: Vec<&str> = matches.get_many::<String>(option.key)?.map(String::as_str).collect();
            Some(Typed::Text(texts.join(",")))
        }
    }
}

impl<Q: Declared> clap::Args for Options<Q> {
    fn augment_args(command: Command) -> Command {
        command.args(flagged::<Q>().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Q: Declared> FromArgMatches for Options<Q> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = flagged::<Q>().filter_map(|option| Some((option.key, typed(option, matches)?)));
        Ok(Self { given: given.collect(), question: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
