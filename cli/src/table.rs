//! The problems that this process knows, as the arguments and the help need them.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::OnceLock;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};
use gridjudge_harness::Problem;

/// A global, because clap's derived parser takes no context.
static TABLE: OnceLock<Vec<&'static Problem>> = OnceLock::new();

pub(crate) fn set(problems: Vec<&'static Problem>) {
    assert!(!problems.is_empty(), "the command line needs a problem");
    for (index, problem) in problems.iter().enumerate() {
        let is_taken =
            |name: &&str| problems[..index].iter().any(|earlier| earlier.is_called(name));
        assert!(
            !problem.aliases.iter().chain([&problem.name]).any(is_taken),
            "two problems are called {}",
            problem.name
        );
    }
    // `gridjudge` itself would not know a problem of one's own.
    if problems.iter().any(|problem| Problem::find(problem.name).is_none())
        && let Some(program) = std::env::args_os().next()
        && let Some(name) = Path::new(&program).file_stem().and_then(OsStr::to_str)
        && let Ok(name) = shlex::try_quote(name)
    {
        gridjudge_harness::name_program(name.into_owned());
    }
    TABLE.get_or_init(|| problems);
}

pub(crate) fn problems() -> &'static [&'static Problem] {
    TABLE.get().expect("the table is set first")
}

pub(crate) fn command() -> &'static str {
    problems()[0].program()
}

pub(crate) fn about() -> String {
    let named = |problem: &&Problem| match problem.aliases {
        [] => problem.name.to_owned(),
        aliases => format!("{} ({})", problem.name, aliases.join(", ")),
    };
    format!(
        "Solve, cross-check and judge {}",
        problems().iter().map(named).collect::<Vec<_>>().join(", ")
    )
}

/// Help in which `$` stands for the command and `@` for a problem.
pub(crate) fn examples(text: &str) -> String {
    text.replace('$', command()).replace('@', problems()[0].name)
}

pub(crate) fn methods_help() -> String {
    let methods = |problem: &&Problem| {
        let names: Vec<&str> =
            problem.solvers.iter().chain(problem.references).map(|method| method.name).collect();
        format!("{} for {}", names.join(", "), problem.name)
    };
    format!(
        "{} [default: the first]",
        problems().iter().map(methods).collect::<Vec<_>>().join("; ")
    )
}

/// Takes a problem's name or alias, and explains a lookalike.
#[derive(Clone)]
pub(crate) struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = &'static Problem;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        for problem in problems() {
            if let Some((name, difference)) =
                problem.lookalikes.iter().find(|lookalike| value == lookalike.0)
            {
                let ours = problem.aliases.first().unwrap_or(&problem.name);
                let message = format!("{name} is not here, but {ours} is close. {difference}.\n");
                return Err(clap::Error::raw(ErrorKind::InvalidValue, message).with_cmd(command));
            }
        }
        let name = PossibleValuesParser::new(names()).parse_ref(command, argument, value)?;
        Ok(problems().iter().find(|problem| problem.is_called(&name)).expect("a listed name"))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names()))
    }
}

fn names() -> impl Iterator<Item = PossibleValue> {
    problems().iter().map(|problem| PossibleValue::new(problem.name).aliases(problem.aliases))
}
