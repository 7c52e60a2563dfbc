//! Reading what a compiler wrote.

use std::path::Path;

use anyhow::{Result, bail};
use gridjudge_runner::{Exit, Limits, Run};
use serde::{Deserialize, Serialize};

/// The most bytes of errors that are kept.
const KEPT: usize = 16 << 10;

/// The warnings that predict a bug, and whether the compiler is sure of each.
const USEFUL: [(&str, bool); 8] = [
    ("[-Wreturn-type]", true),
    ("[-Wreturn-mismatch]", true),
    ("[-Wuninitialized]", true),
    ("[-Wsometimes-uninitialized]", false),
    ("[-Wformat=]", true),
    ("[-Wformat]", true),
    ("[-Waggressive-loop-optimizations]", true),
    ("[-Wmaybe-uninitialized]", false),
];

/// How a compiler's driver says that the machine, and not the source, stopped it.
const MACHINE_FAULTS: [&str; 5] = [
    "Killed signal terminated program",
    "unable to execute command: Killed",
    "Cannot allocate memory",
    "Resource temporarily unavailable",
    "Too many open files",
];

/// A compiler's warning about the file that starts a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    /// Its line, and what is wrong there.
    pub text: String,
    /// Whether the compiler is sure of it.
    pub is_sure: bool,
}

/// Puts the person's own names back where a tool names the copies that it was given.
#[derive(Default)]
pub(crate) struct Names {
    source: String,
    replacements: Vec<(String, String)>,
}

impl Names {
    pub(crate) fn of_copy(copy: &Path, source: &Path) -> Self {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        // A JVM's stack trace has the bare name.
        let in_trace = (format!("({}:", name(copy)), format!("({}:", name(source)));
        Self { source: source.display().to_string(), replacements: vec![in_trace] }.with_copy(copy)
    }

    /// A tool may call the copy by this path too.
    pub(crate) fn with_copy(mut self, copy: &Path) -> Self {
        self.replacements.push((copy.display().to_string(), self.source.clone()));
        self
    }

    /// The same for a folder.
    pub(crate) fn with_folder(mut self, folder: &Path, name: &Path) -> Self {
        if folder.parent().is_some() {
            let [folder, name] = [folder, name].map(|path| path.join("").display().to_string());
            self.replacements.insert(0, (folder, name));
        }
        self
    }

    pub(crate) fn restored(&self, text: &str) -> String {
        let replacements = self.replacements.iter().rev();
        replacements.fold(text.to_owned(), |text, (copy, name)| text.replace(copy, name))
    }
}

/// Why it did not compile, from the first error on. `None` if it did. It is an error if the machine
/// stopped the compiler.
pub(crate) fn refusal(compiled: &Run, limits: Limits) -> Result<Option<String>> {
    let Some(exit) = compiled.exit.failure() else { return Ok(None) };
    let words = &compiled.stderr.start;
    // A line about the source has a line number, or is indented.
    let is_drivers = |line: &&str| {
        !line.starts_with(' ')
            && line.split(':').nth(1).is_none_or(|part| part.parse::<u32>().is_err())
    };
    let mut lines = words.lines().filter(is_drivers);
    let fault = lines.find(|line| MACHINE_FAULTS.iter().any(|fault| line.contains(fault)));
    Ok(Some(if compiled.time > limits.time {
        format!("the compiler timed out after {} s\n", limits.time.as_secs())
    } else if compiled.memory > limits.memory {
        format!("the compiler used more than {} MB\n", limits.memory >> 20)
    } else if let Some(breach) = compiled.breach {
        format!("the compiler {breach}\n")
    } else if fault.is_some() || compiled.exit == Exit::KILLED && !compiled.overflowed {
        bail!("this machine stopped the compiler: {}", fault.unwrap_or(&exit));
    } else if words.trim().is_empty() {
        format!("the compiler ended with {exit}\n")
    } else {
        let words = from_first_error(words);
        words[..words.floor_char_boundary(KEPT)].to_owned()
    }))
}

/// Drops the warnings before the first error, but not the lines that say where that error is.
fn from_first_error(words: &str) -> &str {
    let mut start = 0;
    let mut offset = 0;
    let mut in_warning = false;
    for line in words.split_inclusive('\n') {
        // Quoted source is indented.
        let has =
            |marks: &[&str]| !line.starts_with(' ') && marks.iter().any(|mark| line.contains(mark));
        offset += line.len();
        if has(&["warning: ", "note: "]) || in_warning && line.starts_with(' ') {
            start = offset;
            in_warning = true;
        } else if has(&["error: ", "undefined reference"]) {
            return &words[start..];
        } else {
            in_warning = false;
        }
    }
    words
}

pub(crate) fn warnings(words: &str, source: &str) -> Vec<Warning> {
    let mut warnings: Vec<Warning> = Vec::new();
    for line in words.lines() {
        let Some((place, message)) =
            line.strip_prefix(source).and_then(|rest| rest.split_once(" warning: "))
        else {
            continue;
        };
        let Some(&(flag, is_sure)) = USEFUL.iter().find(|(flag, _)| message.ends_with(flag)) else {
            continue;
        };
        let number = place.split(':').nth(1).unwrap_or("?");
        let text = format!("line {number}: {}", message.trim_end_matches(flag).trim_end());
        // `main() {…}` with no type is old style, not a missing value.
        if !text.contains("forbids declaration")
            && !text.contains("defaults to")
            && warnings.iter().all(|known| known.text != text)
        {
            warnings.push(Warning { text, is_sure });
        }
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    const WARNING: &str =
        "a.c:3:1: warning: no return [-Wreturn-type]\n    3 | } // error: no\n      | ^\n";

    #[test]
    fn the_first_error_comes_first_with_its_context() {
        let error = "a.c: In function 'f':\na.c:9:1: error: honey\na.c:9:2: warning: late\n";
        assert_eq!(from_first_error(&(WARNING.repeat(500) + error)), error);
        assert_eq!(from_first_error("SyntaxError\n"), "SyntaxError\n");
    }

    #[test]
    fn only_useful_warnings_from_the_persons_file_are_kept_once() {
        let noise = "a.c:1:1: warning: unused [-Wunused-result]\nb.h:1:1: warning: x [-Wformat=]\n";
        let kept = warnings(&[WARNING, noise, WARNING].concat(), "a.c");
        assert_eq!(
            kept.iter().map(|warning| &warning.text).collect::<Vec<_>>(),
            ["line 3: no return"]
        );
    }

    #[test]
    fn a_compiler_that_ran_out_of_time_is_called_that() {
        let limits = Limits { time: std::time::Duration::from_secs(60), memory: 1 };
        let run = Run { time: 2 * limits.time, exit: Exit::KILLED, ..Run::default() };
        assert_eq!(refusal(&run, limits).unwrap().unwrap(), "the compiler timed out after 60 s\n");
    }

    #[test]
    fn a_compiler_that_the_machine_stopped_gives_no_verdict_but_a_source_cannot_claim_that() {
        let limits = Limits { time: std::time::Duration::MAX, memory: u64::MAX };
        let is_verdict = |words: &str| {
            let mut run = Run { exit: Exit::FAILURE, ..Run::default() };
            run.stderr.start = words.into();
            refusal(&run, limits).is_ok()
        };
        assert!(!is_verdict("g++: fatal error: Killed signal terminated program cc1plus"));
        assert!(is_verdict(
            "a.c:1:2: error: #error Cannot allocate memory\n    1 | #error Cannot allocate memory"
        ));
    }
}
