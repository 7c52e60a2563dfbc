//! A failing input, as it is shown and as it is kept.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridjudge_differential::{Finding, Problem, Regression};
use gridjudge_problems::PROBLEMS;

/// The corpus is built into the command, and its cases are shown to people.
const CORPUS_CASE_BYTES: usize = 4096;

/// A failing input.
pub struct Found {
    /// For the screen.
    pub(crate) report: String,
    /// Where the tests look for it. A relative path starts at the workspace.
    folder: PathBuf,
    /// Each file's extension and text.
    files: Vec<(&'static str, String)>,
    /// Where the fuzz run has already saved the same file, under a name of its own.
    saved: Option<PathBuf>,
}

impl Found {
    /// A case that any contest program could be given joins the corpus. Any other is kept in this folder of
    /// `fuzz/regressions`.
    pub(crate) fn disagreement(problem: &Problem, finding: &Finding, folder: &str) -> Self {
        let input = &finding.smallest.input;
        let answer = finding.smallest.expected.output.clone().ok();
        let fits_corpus = answer.is_some()
            && input.len() <= CORPUS_CASE_BYTES
            && PROBLEMS.iter().any(|known| known.name == problem.name)
            && problem.validate(input).is_ok()
            && problem.reprint(input).as_ref() == Ok(input);
        let mut found = Self::text(input, answer, folder);
        found.report = format!("{}: {finding}", problem.name);
        if fits_corpus {
            found.folder = Path::new("corpus").join(problem.name);
        }
        found
    }

    pub(crate) fn text(input: &str, answer: Option<String>, folder: &str) -> Self {
        let mut files = vec![("in", input.to_owned())];
        files.extend(answer.map(|answer| ("out", answer)));
        let report = format!("{}\n", input.trim_end_matches('\n'));
        Self { report, folder: Path::new("fuzz/regressions").join(folder), files, saved: None }
    }

    pub(crate) fn typed(Regression { report, path, text }: Regression) -> Self {
        let folder = path.with_file_name("");
        Self { report, folder, files: vec![("txt", text)], saved: Some(path) }
    }

    /// Writes its files under this name, and returns their paths. It overwrites nothing.
    pub(crate) fn keep(&self, workspace: &Path, name: &str) -> Result<Vec<PathBuf>> {
        let folder = workspace.join(&self.folder);
        // An answer that is left over would be taken for this input's.
        for extension in ["in", "out", "txt"] {
            let path = folder.join(name).with_extension(extension);
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists already, so choose another name",
                path.display()
            );
        }
        fs_err::create_dir_all(&folder)?;
        let mut paths = Vec::new();
        for (extension, text) in &self.files {
            let path = folder.join(name).with_extension(extension);
            fs_err::File::create_new(&path)?.write_all(text.as_bytes())?;
            paths.push(path);
        }
        if let Some(saved) = &self.saved
            && fs_err::read_to_string(saved).is_ok_and(|text| text == self.files[0].1)
        {
            fs_err::remove_file(saved)?;
        }
        Ok(paths)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use gridjudge_differential::{Case, Method, Origin, fuzzing};
    use gridjudge_problems::BOMBERMAN;

    use super::*;
    use crate::replay;

    /// What is found by a solver that is wrong on every board with so many columns.
    fn found<const COLUMNS: usize>() -> Found {
        let solvers = const {
            &[Method::new("wrong", |input| match input.lines().nth(1).map(str::len) {
                Some(columns) if columns >= COLUMNS => Ok("?\n".into()),
                _ => BOMBERMAN.solve(input),
            })]
        };
        let problem =
            Problem::new("bomberman", solvers, BOMBERMAN.references, |_, _| String::new())
                .with_validator(|input| BOMBERMAN.validate(input))
                .with_printer(|input| BOMBERMAN.reprint(input))
                .with_edits(|input, shrinker| {
                    let columns = input.lines().nth(1).map_or(0, str::len);
                    shrinker.offer(format!("1 {} 1\n{}\n", columns - 1, ".".repeat(columns - 1)));
                });
        let row = "O".repeat(COLUMNS + 9);
        let input = format!("2 {} 3\n{row}\n{row}\n", row.len());
        let finding = fuzzing::check(&problem, &Case::new(Origin::Given, input)).unwrap_err();
        Found::disagreement(&problem, &finding, problem.name)
    }

    #[test]
    fn a_legal_case_joins_the_corpus_shrunk_and_replaces_nothing() {
        let workspace = tempfile::tempdir().unwrap();
        let corpus = workspace.path().join("corpus/bomberman");
        let texts =
            || ["wide.in", "wide.out"].map(|name| fs::read_to_string(corpus.join(name)).unwrap());
        found::<3>().keep(workspace.path(), "wide").unwrap();
        assert_eq!(texts(), ["1 3 1\n...\n", "...\n"]);

        let error = found::<4>().keep(workspace.path(), "wide").unwrap_err();
        assert!(error.to_string().contains("wide.in exists already"), "{error}");
        assert_eq!(texts(), ["1 3 1\n...\n", "...\n"]);
    }

    #[test]
    fn a_case_past_the_contests_limits_is_kept_apart_and_its_answer_is_checked() {
        let workspace = tempfile::tempdir().unwrap();
        let paths = found::<201>().keep(workspace.path(), "wide").unwrap();
        assert!(paths[0].ends_with("fuzz/regressions/bomberman/wide.in"), "{paths:?}");
        replay(&paths[0]).unwrap();
        fs::write(&paths[1], "O\n").unwrap();
        assert!(replay(&paths[0]).unwrap_err().to_string().contains("stored disagree"));
    }
}
