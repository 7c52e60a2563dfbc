//! The problems that this process knows, as the arguments and the help need them.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::OnceLock;

use gridjudge_differential::{COMMAND, Problem, name_program};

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
    if problems.iter().any(|problem| problem.command != COMMAND)
        && let Some(program) = std::env::args_os().next()
        && let Some(name) = Path::new(&program).file_stem().and_then(OsStr::to_str)
        && let Ok(name) = shlex::try_quote(name)
    {
        name_program(name.into_owned());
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
