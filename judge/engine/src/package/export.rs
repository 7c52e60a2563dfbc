//! The programs of a package, as another judge needs them.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use gridjudge_formats::{TimeLimit, read_text};

use crate::exported::{Convention, Exported, ExportedProgram};
use crate::programs::parts::Parts;
use crate::programs::tool::Tool;
use crate::rule::Rule;

/// It is an error if another judge could not give the same verdicts.
pub(super) fn programs(parts: &Parts, name: &str) -> Result<Exported> {
    let (TimeLimit::Stated(time_limit), false) =
        (&parts.limits.time, parts.tests.iter().any(|(case, _)| case.is_official()))
    else {
        bail!("it has only tests, which another judge can take as they are");
    };
    ensure!(
        !matches!(*parts.rule, Rule::Unknown(_)),
        "it says that several answers are right but has no checker, so a package would reject right programs"
    );
    let solution = files_of(parts.reference()?)?;
    let validator =
        parts.validators.all.first().map(|validator| files_of(&validator.tool)).transpose()?;
    Ok(Exported {
        identity: format!("{name}/{}", solution[0].1),
        time_limit: *time_limit,
        memory_limit: parts.limits.memory,
        statement: None,
        sample: None,
        solution: Some(solution),
        warnings: Vec::from_iter(
            validator
                .is_none()
                .then(|| format!("{name} has no validator, so add one in input_validators")),
        ),
        validator: validator.map(|files| (files, Convention::Testlib)),
        checker: parts.checker.as_ref().map(|checker| files_of(&checker.tool)).transpose()?,
    })
}

fn files_of(tool: &Tool) -> Result<ExportedProgram> {
    let folder_of = |path: &Path| std::path::absolute(path).ok()?.parent()?.canonicalize().ok();
    let is_own =
        |path: &&Path| path.ends_with("testlib.h") || folder_of(path) == folder_of(tool.path());
    let used = tool.program()?.uses.iter().map(|path| &**path).filter(is_own);
    let mut files = Vec::new();
    for path in [tool.path()].into_iter().chain(used) {
        let name = path.file_name().unwrap_or_default().display().to_string();
        if files.iter().all(|(known, _)| *known != name) {
            files.push((name, read_text(path)?));
        }
    }
    Ok(files)
}
