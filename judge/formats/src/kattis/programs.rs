//! A package's programs. Each is one file, or a folder of them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::config::Config;
use crate::description::{Program, Role, Unusable};
use crate::files::{self, IsSource, entries};

pub(super) struct Programs<'a> {
    package: &'a Path,
    config: &'a Config,
    is_source: IsSource,
    pub(super) unusable: Vec<Unusable>,
}

impl<'a> Programs<'a> {
    pub(super) fn new(package: &'a Path, config: &'a Config, is_source: IsSource) -> Self {
        Self { package, config, is_source, unusable: Vec::new() }
    }

    /// The programs in a folder. Headers, notes, data and files that were put aside under a longer name are not.
    pub(super) fn among(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut found = entries(folder)?;
        found.retain(|path| {
            let stem = path.with_extension("");
            let is_put_aside = (self.is_source)(&stem) || files::has_extension(&stem, "ctd viva");
            let is_program = !is_put_aside
                && !files::is_header(path)
                && !is_data(path)
                && !files::is_document(path);
            if path.is_dir() { !path.ends_with("__pycache__") } else { is_program }
        });
        Ok(found)
    }

    /// A submission, or why it cannot be built.
    pub(super) fn submission(&self, path: &Path) -> Result<Program, &'static str> {
        let files = if path.is_dir() {
            entries(path).map_err(|_| "it cannot be read")?
        } else {
            vec![path.to_owned()]
        };
        if ["build", "run"].iter().any(|script| path.join(script).is_file()) {
            return Err("a build or run script is not supported");
        }
        for file in files.iter().filter(|file| file.is_file()) {
            let text = files::read_text(file).map_err(|_| "it cannot be read")?;
            if self.config.has_constant_in(&text) {
                return Err("constants in a program are not supported");
            }
            if is_python_2(file, &text) {
                return Err("Python 2 is not supported");
            }
        }
        if !files.iter().any(|file| (self.is_source)(file) || file.is_dir()) {
            return Err("its language is not supported");
        }
        Ok(Program::new(path))
    }

    /// A validator may also read the package's headers, and the data that lies beside it.
    pub(super) fn tool(&self, path: &Path) -> Result<Program, &'static str> {
        let mut program = self.submission(path)?;
        let walk = WalkDir::new(self.package)
            .into_iter()
            .filter_entry(|entry| entry.depth() != 1 || entry.file_name() != "data");
        let headers = walk.flatten().flat_map(|entry| entry.path().canonicalize());
        program.shared.extend(headers.filter(|file| files::is_header(file) && file.is_file()));
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let beside = entries(folder)
            .unwrap_or_default()
            .into_iter()
            .filter(|file| !(self.is_source)(file) && !files::is_header(file));
        // A link could lead to any file of the user's.
        let package = self.package.canonicalize().unwrap_or_default();
        let is_own = |file: &PathBuf| {
            file.is_file() && file.canonicalize().is_ok_and(|real| real.starts_with(&package))
        };
        program.data = beside
            .filter(|file| is_own(file) && (path.is_dir() || is_data(file)))
            .flat_map(std::path::absolute)
            .collect();
        Ok(program)
    }

    /// A program that cannot be run is listed with the reason.
    pub(super) fn usable(
        &mut self,
        path: &Path,
        role: Role,
        program: Result<Program, &str>,
    ) -> Option<Program> {
        let name = self.name_of(path);
        program
            .map_err(|reason| self.unusable.push(Unusable { name, role, reason: reason.into() }))
            .ok()
    }

    pub(super) fn name_of(&self, part: &Path) -> String {
        part.strip_prefix(self.package).unwrap_or(part).display().to_string()
    }
}

fn is_data(path: &Path) -> bool {
    files::has_extension(path, "txt dat csv json in ans yaml")
}

/// Old packages seldom say so, but Python 3 has neither a `print` statement nor these functions.
fn is_python_2(file: &Path, text: &str) -> bool {
    let first_line = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    if !files::has_extension(file, "py")
        || first_line.contains("python3")
        || first_line.contains("pypy3")
    {
        return files::has_extension(file, "py2");
    }
    let pieces = text.split("\"\"\"").flat_map(|piece| piece.split("'''")).step_by(2);
    let code: Vec<&str> = pieces
        .flat_map(str::lines)
        .map(|line| line.split('#').next().unwrap_or_default().trim())
        .collect();
    let prints = |statement: &str| {
        let rest = statement.trim_start().strip_prefix("print ").unwrap_or_default().trim_start();
        rest.starts_with(|first: char| first.is_alphanumeric() || "\"'>-[_".contains(first))
    };
    let has_statement = |line: &&str| {
        prints(line)
            || line
                .split_once(": ")
                .is_some_and(|(head, rest)| !head.contains(['"', '\'']) && prints(rest))
    };
    let calls = |name: &str| {
        let is_defined = code.iter().any(|line| {
            [format!("{name} ="), format!("{name}="), format!("def {name}")]
                .iter()
                .any(|own| line.contains(own))
        });
        !is_defined
            && code.iter().any(|line| {
                line.contains(&format!("{name}(")) || line.ends_with(&format!("= {name}"))
            })
    };
    first_line.contains("python2")
        || code.iter().any(has_statement)
        || calls("raw_input")
        || calls("xrange")
}
