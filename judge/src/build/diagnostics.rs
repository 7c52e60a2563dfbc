//! Reading what a compiler wrote.

use std::path::Path;

use crate::runner::Run;
use gridjudge_differential::Limits;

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

pub(crate) struct Warning {
    pub(crate) text: String,
    pub(crate) is_sure: bool,
}

/// Puts the person's own file name back where a tool names the copy that it was given.
#[derive(Default)]
pub(crate) struct Names(Vec<(String, String)>);

impl Names {
    pub(super) fn of_copy(copy: &Path, source: &Path) -> Self {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        // A JVM's stack trace has the bare name.
        let in_trace = (format!("({}:", name(copy)), format!("({}:", name(source)));
        Self(vec![(copy.display().to_string(), source.display().to_string()), in_trace])
    }

    /// A tool reaches the person's folder by this link.
    pub(super) fn with_link(mut self, link: &Path, folder: &Path) -> Self {
        self.0.push((link.display().to_string(), folder.display().to_string()));
        self
    }

    pub(crate) fn restored(&self, text: &str) -> String {
        let mut text = text.to_owned();
        // Some tools shorten the copy's path, by making it relative to the current folder.
        if let Some((copy, source)) = self.0.first()
            && let Some(start) = copy.rfind("gridjudge-")
        {
            let restore = |line: &str| match line.split_once(&copy[start..]) {
                Some((before, after)) => format!(
                    "{}{source}{after}",
                    before.trim_end_matches(|letter: char| !letter.is_whitespace())
                ),
                None => line.to_owned(),
            };
            text = text.replace(copy, source).split_inclusive('\n').map(restore).collect();
        }
        self.0.iter().fold(text, |text, (copy, source)| text.replace(copy, source))
    }
}

/// Why it did not compile, from the first error on. `None` if it did.
pub(super) fn refusal(compiled: &Run, limits: Limits) -> Option<String> {
    let exit = compiled.exit.failure()?;
    let words = &compiled.stderr.start;
    Some(if compiled.time > limits.time {
        format!("the compiler timed out after {} s\n", limits.time.as_secs())
    } else if compiled.memory > limits.memory {
        format!("the compiler used more than {} MB\n", limits.memory >> 20)
    } else if let Some(breach) = compiled.breach {
        format!("the compiler {breach}\n")
    } else if words.trim().is_empty() {
        format!("the compiler ended with {exit}\n")
    } else {
        let words = from_first_error(words);
        words[..words.floor_char_boundary(KEPT)].to_owned()
    })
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

pub(super) fn warnings(words: &str, source: &str) -> Vec<Warning> {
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
        let text =
            format!("{source}, line {number}: {}", message.trim_end_matches(flag).trim_end());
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
            ["a.c, line 3: no return"]
        );
    }

    #[test]
    fn a_compiler_that_ran_out_of_time_is_called_that() {
        let limits = Limits { time: std::time::Duration::from_secs(60), memory: 1 };
        let run = Run { time: 2 * limits.time, exit: crate::runner::Exit(9), ..Run::default() };
        assert_eq!(refusal(&run, limits).unwrap(), "the compiler timed out after 60 s\n");
    }
}
