//! From what someone typed to a built-in problem or a problem folder.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command};
use gridjudge_differential::Problem;
use gridjudge_formats::class::is_zip;

use crate::problem::{Place, Target};
use crate::sandbox::SandboxOption;
use crate::table::problems;

// The problem that a command needs.
#[derive(Args)]
pub(crate) struct ProblemName {
    /// Its name or number, or a problem folder, which may be zipped
    #[arg(value_parser = ProblemParser)]
    problem: PathBuf,
    #[command(flatten)]
    lookup: Lookup,
}

// Where a number is looked for, and how the programs in a folder are run.
#[derive(Args)]
pub(crate) struct Lookup {
    /// A clone of testcase-ac, in which a number names a BOJ problem
    #[arg(long, value_name = "DIR", env = "GRIDJUDGE_PROBLEMS", hide_env_values = true)]
    problems: Option<OsString>,
    #[command(flatten)]
    sandbox: SandboxOption,
}

impl ProblemName {
    pub(crate) fn find(&self) -> Result<Target> {
        self.lookup.find(&self.problem)
    }
}

impl Lookup {
    pub(crate) fn find(&self, typed: &Path) -> Result<Target> {
        Ok(Target { place: self.place(typed)?, sandbox: self.sandbox })
    }

    fn place(&self, typed: &Path) -> Result<Place> {
        let is_typed = |name: &&str| typed.as_os_str() == *name;
        let is_named =
            |problem: &&&Problem| is_typed(&problem.name) || problem.aliases.iter().any(is_typed);
        if let Some(problem) = problems().iter().find(is_named) {
            return Ok(Place::Declared(problem));
        }

        let is_number = is_number(typed.as_os_str());
        let below = if is_number { "testcase/boj" } else { "testcase" };
        let clone = self.problems.as_ref().filter(|clone| !clone.is_empty());
        let in_clone = clone.map(|clone| Path::new(clone).join(below).join(typed));
        let mut places = [Some(typed), in_clone.as_deref()];
        // A number means the clone's problem even if a folder here has that name.
        if is_number {
            places.reverse();
        }
        if let Some(folder) = places.into_iter().flatten().find(|place| place.is_dir()) {
            return Ok(Place::Folder(folder.into()));
        }

        if is_zip(typed) && typed.is_file() {
            return Ok(Place::Folder(typed.into()));
        }

        let name = typed.display();
        for problem in problems() {
            if let Some((_, difference)) =
                problem.lookalikes.iter().find(|(other, _)| is_typed(other))
            {
                let ours = problem.aliases.first().unwrap_or(&problem.name);
                bail!("{name} is not here, but {ours} is close. {difference}.");
            }
        }
        match in_clone {
            Some(folder) if folder != typed => {
                bail!("{name} is not built in, and there is no folder {}", folder.display())
            }
            _ if is_zip(typed) => bail!("there is no file {name}"),
            _ if is_number => bail!(
                "{name} is not built in; give its folder, or add --problems with a clone of testcase-ac"
            ),
            _ => bail!("there is no problem folder {name}"),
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
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        let is_lookalike =
            |problem: &&Problem| problem.lookalikes.iter().any(|other| value == other.0);
        let may_be_folder = || {
            is_number(value)
                || value.as_encoded_bytes().contains(&b'/')
                || Path::new(value).is_dir()
                || is_zip(value.as_ref())
        };
        match PossibleValuesParser::new(names()).parse_ref(command, argument, value) {
            Err(error) if !may_be_folder() && !problems().iter().any(is_lookalike) => Err(error),
            _ => Ok(value.into()),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names()))
    }
}

fn names() -> impl Iterator<Item = PossibleValue> {
    problems().iter().map(|problem| PossibleValue::new(problem.name).aliases(problem.aliases))
}
