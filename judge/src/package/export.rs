//! The programs of a package, as another judge needs them.

use std::path::Path;

use anyhow::{Result, ensure};
use gridjudge_differential::read_text;

use super::Package;
use super::tool::Tool;

/// The programs that go with a problem's cases.
pub struct Exported {
    /// The reference.
    pub solution: ExportedProgram,
    /// It follows testlib's convention.
    pub validator: Option<ExportedProgram>,
    /// So does this, and it expects outputs without their last blanks.
    pub checker: Option<ExportedProgram>,
}

/// The name and the text of each file of a program. The first is its source.
pub struct ExportedProgram(pub Vec<(String, String)>);

impl Package {
    /// Its programs.
    ///
    /// # Errors
    ///
    /// Another judge could not give the same verdicts, or a program cannot be built or read.
    pub fn exported(&self) -> Result<Exported> {
        ensure!(
            !self.profile.has_official_tests,
            "it has only tests, which another judge can take as they are"
        );
        let has_several_answers =
            self.folder.as_ref().is_some_and(|folder| folder.has_several_answers);
        ensure!(
            !has_several_answers || self.checker.is_some(),
            "it says that several answers are right but has no checker, so a package would reject right programs"
        );
        Ok(Exported {
            solution: self.files_of(self.reference()?)?,
            validator: self
                .validators
                .0
                .first()
                .map(|validator| self.files_of(&validator.tool))
                .transpose()?,
            checker: self
                .checker
                .as_ref()
                .map(|checker| self.files_of(&checker.tool))
                .transpose()?,
        })
    }

    fn files_of(&self, tool: &Tool) -> Result<ExportedProgram> {
        let folder = self.folder.as_ref().map(|folder| &*folder.path);
        let is_own = |path: &&Path| {
            let real = path.canonicalize().unwrap_or_default();
            path.ends_with("testlib.h") || real.parent() == folder
        };
        let used = tool.program()?.uses.iter().map(|path| &**path).filter(is_own);
        let mut files = Vec::new();
        for path in [tool.path()].into_iter().chain(used) {
            let name = path.file_name().unwrap_or_default().display().to_string();
            if files.iter().all(|(known, _)| *known != name) {
                files.push((name, read_text(path)?));
            }
        }
        Ok(ExportedProgram(files))
    }
}
