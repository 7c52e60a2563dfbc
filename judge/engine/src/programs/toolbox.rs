//! How a problem's own programs are set up: their sources, limits, headers and runners.

use std::collections::HashMap;
use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gridjudge_formats::{Dialect, Program, Role, TimeLimit};
use gridjudge_languages::{
    Builder, Language, NoEntry, Settings, Standard, Submission, Use, find_entry,
};
use gridjudge_runner::{Limits, NamedFiles, Pool};
use walkdir::WalkDir;

use super::tool::{TESTLIB, Tool};
use crate::options::Options;

/// A brute force is slow, so a tool gets this long, or so many times the problem's limit.
const LEAST_TIME: Duration = Duration::from_secs(10);
const SLOWNESS: u32 = 5;
const LEAST_MEMORY_BYTES: u64 = 2 << 30;
/// It gets this long where tests may be of any size, as Kattis's format prescribes.
pub(crate) const AMPLE_TIME: Duration = Duration::from_secs(60);

/// What the tools of one problem share.
pub(super) struct Toolbox<'a> {
    pub(super) limits: Limits,
    options: &'a Options,
    /// What a solution may use in place of its standard streams.
    files: Option<NamedFiles>,
    pool: Arc<Pool>,
    /// One program may serve in several ways, and is built once.
    made: HashMap<(PathBuf, Use), Arc<Tool>>,
}

impl<'a> Toolbox<'a> {
    /// `judged` is what a judged program gets.
    pub(super) fn new(
        judged: &gridjudge_formats::Limits,
        files: Option<NamedFiles>,
        options: &'a Options,
    ) -> Result<Self> {
        let stated = if let TimeLimit::Stated(time) = judged.time { time } else { Duration::ZERO };
        let time = LEAST_TIME.max(SLOWNESS * stated.max(options.time_limit.unwrap_or_default()));
        let memory = options.memory_limit.map_or(judged.memory, |megabytes| megabytes << 20);
        let limits = Limits { time, memory: LEAST_MEMORY_BYTES.max(2 * memory) };
        Ok(Self { limits, options, files, pool: Pool::new()?, made: HashMap::new() })
    }

    pub(super) fn tool(&mut self, role: Role, program: &Program) -> Result<Arc<Tool>> {
        let usage = match role {
            Role::Reference | Role::Submission => Use::Solution,
            Role::Generator => Use::Generator,
            _ => Use::Tool,
        };
        let key = (program.path.clone(), usage);
        if let Some(tool) =
            self.made.get(&key).filter(|tool| tool.role == role || usage == Use::Solution)
        {
            return Ok(Arc::clone(tool));
        }
        let submission = submission(&program.path)?;
        let language = language(&submission, program.dialect).with_context(|| {
            format!(
                "the {role} {} is not a source file in a language that can be built",
                program.path.display()
            )
        })?;
        let settings = Settings {
            usage,
            standard: Standard::OrNewest,
            headers: testlib_folder(&submission.name()),
            shared: program.shared.clone(),
            data: program.data.clone(),
            files: self.files.clone().filter(|_| usage == Use::Solution),
            ..Settings::default()
        };
        let compilers = Arc::clone(&self.options.compilers);
        let builder = Builder::new(
            &submission,
            Some(language),
            self.limits,
            settings,
            compilers,
            Arc::clone(&self.pool),
        )?;
        let tool = Arc::new(Tool::new(role, submission, builder));
        self.made.insert(key, Arc::clone(&tool));
        Ok(tool)
    }
}

fn submission(path: &Path) -> Result<Submission> {
    if !path.is_dir() {
        return Ok(Submission::Source(path.into()));
    }
    let walk = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    let files: Vec<PathBuf> =
        walk.filter_map(|file| Some(file.path().strip_prefix(path).ok()?.into())).collect();
    // Kattis's format gives the file that starts a program one of these names.
    let is_main = |file: &PathBuf| {
        file.file_stem().is_some_and(|stem| stem == "__main__" || stem.eq_ignore_ascii_case("main"))
    };
    let entry = match find_entry(path, &files) {
        Ok(entry) => entry,
        Err(NoEntry::NoSource) => bail!("its language is not supported"),
        Err(NoEntry::Unclear(files)) => files
            .into_iter()
            .find(is_main)
            .context("it is not clear which of its files starts it")?,
    };
    Ok(Submission::Folder(path.into(), entry))
}

fn language(submission: &Submission, dialect: Dialect) -> Option<Language> {
    match (dialect, submission.language()) {
        (Dialect::Checktestdata, _) => Language::checktestdata(),
        (Dialect::Named(name), _) => Language::named(name),
        (Dialect::Contest, Some(own)) if own.is_python() && which::which("pypy3").is_ok() => {
            Language::named("pypy")
        }
        (_, own) => own,
    }
}

/// The source's own folder, or testcase-ac's in a folder above it.
fn testlib_folder(source: &Path) -> Option<PathBuf> {
    let places = [absolute(source).ok()?, source.canonicalize().ok()?];
    let above = places.iter().flat_map(|path| path.ancestors()).map(|folder| folder.join(TESTLIB));
    let mut folders = [places[0].with_file_name("")].into_iter().chain(above);
    folders.find(|folder| folder.join("testlib.h").is_file())
}
