//! How reports speak of a problem.

#[cfg(unix)]
use std::path::Path;

use gridjudge_differential::Problem;

#[cfg(unix)]
use crate::{replay, table};

#[derive(Clone)]
#[cfg_attr(not(unix), allow(dead_code, reason = "judging needs Unix"))]
pub(crate) struct Wording {
    /// As the JSON has it.
    pub(crate) name: String,
    /// What the name of a saved counterexample starts with.
    pub(crate) stem: String,
    /// The command that judges a program on it, up to the program.
    pub(crate) judge_command: String,
    /// The command that draws one of its inputs, if there may be one.
    pub(crate) trace_command: Option<String>,
    /// Whether a `gen` command makes its inputs. If not, they are known only by their seeds.
    pub(crate) has_gen_command: bool,
    /// Whether a counterexample says how it was shrunk, and how to replay it.
    pub(crate) tells_history: bool,
    /// What a sentence calls the reference with this name.
    pub(crate) reference: fn(&str) -> String,
}

impl Wording {
    pub(crate) fn of_declared(problem: &Problem) -> Self {
        let (name, program) = (problem.name, problem.program());
        Self {
            name: name.into(),
            stem: name.into(),
            judge_command: format!("{program} judge {name}"),
            trace_command: Some(format!("{program} trace {name}")),
            has_gen_command: true,
            tells_history: false,
            reference: |name| format!("the {name} reference"),
        }
    }

    #[cfg(unix)]
    pub(crate) fn of_folder(path: &Path) -> Self {
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        Self {
            name: path.display().to_string(),
            stem: real.file_name().unwrap_or_default().display().to_string(),
            judge_command: format!("{} judge {}", table::command(), replay::folder(path)),
            trace_command: None,
            has_gen_command: true,
            tells_history: true,
            reference: str::to_owned,
        }
    }

    #[cfg(unix)]
    pub(crate) fn of_stress(flags: &str) -> Self {
        Self {
            name: "stress".into(),
            stem: "stress".into(),
            judge_command: format!("{} stress{flags}", table::command()),
            trace_command: None,
            has_gen_command: false,
            tells_history: true,
            reference: str::to_owned,
        }
    }
}
