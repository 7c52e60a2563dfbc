//! From what someone typed to a built-in problem or a problem folder.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command};
use gridjudge_harness::Problem;

use crate::table::problems;

#[derive(Clone)]
pub(crate) enum Named {
    BuiltIn(&'static Problem),
    /// As typed, until it has been looked up.
    Folder(PathBuf),
}

// Where a number is looked for.
#[derive(Args)]
pub(crate) struct Lookup {
    /// A clone of testcase-ac, in which a number names a BOJ problem
    #[arg(long, value_name = "DIR", env = "GRIDJUDGE_PROBLEMS", hide_env_values = true)]
    problems: Option<OsString>,
}

impl Lookup {
    pub(crate) fn find(&self, named: &Named) -> Result<Named> {
        let Named::Folder(typed) = named else { return Ok(named.clone()) };
        let (name, clone) =
            (typed.display(), self.problems.as_ref().filter(|clone| !clone.is_empty()));
        let below = if is_number(typed.as_os_str()) { "testcase/boj" } else { "testcase" };
        let in_clone = clone.map(|clone| Path::new(clone).join(below).join(typed));
        // A number means the clone's problem even if a folder here has that name.
        let mut places = [Some(typed), in_clone.as_ref()];
        places.rotate_left(is_number(typed.as_os_str()).into());
        if let Some(folder) = places.into_iter().flatten().find(|place| place.is_dir()) {
            return Ok(Named::Folder(folder.clone()));
        }
        for problem in problems() {
            if let Some((_, difference)) =
                problem.lookalikes.iter().find(|lookalike| typed == lookalike.0)
            {
                let ours = problem.aliases.first().unwrap_or(&problem.name);
                bail!("{name} is not here, but {ours} is close. {difference}.");
            }
        }
        match in_clone {
            Some(folder) if folder != *typed => {
                bail!("{name} is not built in, and there is no folder {}", folder.display())
            }
            _ if is_number(typed.as_os_str()) => bail!(
                "{name} is not built in; give its folder, or add --problems with a clone of testcase-ac"
            ),
            _ => bail!("there is no problem folder {name}"),
        }
    }

    /// For a command that takes no folder.
    pub(crate) fn built_in(&self, named: &Named, command: &str) -> Result<&'static Problem> {
        match self.find(named)? {
            Named::BuiltIn(problem) => Ok(problem),
            Named::Folder(_) => {
                bail!("{command} takes only a built-in problem, and not a problem folder")
            }
        }
    }
}

fn is_number(word: &OsStr) -> bool {
    !word.is_empty() && word.as_encoded_bytes().iter().all(u8::is_ascii_digit)
}

/// Takes a problem's name or alias, or whatever may be a folder. A misspelt name gets clap's advice.
#[derive(Clone)]
pub(crate) struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = Named;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Named, clap::Error> {
        let is_lookalike =
            |problem: &&Problem| problem.lookalikes.iter().any(|other| value == other.0);
        let may_be_folder = || {
            is_number(value)
                || value.as_encoded_bytes().contains(&b'/')
                || Path::new(value).is_dir()
        };
        match PossibleValuesParser::new(names()).parse_ref(command, argument, value) {
            Ok(name) => {
                let problem = problems().iter().find(|problem| problem.is_called(&name));
                Ok(Named::BuiltIn(problem.expect("a listed name")))
            }
            Err(_) if may_be_folder() || problems().iter().any(is_lookalike) => {
                Ok(Named::Folder(value.into()))
            }
            Err(error) => Err(error),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names()))
    }
}

fn names() -> impl Iterator<Item = PossibleValue> {
    problems().iter().map(|problem| PossibleValue::new(problem.name).aliases(problem.aliases))
}
