//! All that a language is given to build with: the sources, a folder, and jobs in the sandbox.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use fs_err as fs;
use gridjudge_runner::{Access, Job, Limits, Needs, Pool, Run, Sandbox, Workplace};

use crate::cache::Compiled;
use crate::compilers::Compilers;
use crate::diagnostics::{self, Names};
use crate::neighbours;
use crate::program::{Built, Program};
use crate::settings::Settings;
use crate::sources::Sources;
use crate::toolchain::{COMPILER_LIMITS, Toolchain};
use crate::warm::Launch;

pub(crate) struct Build {
    pub(crate) sources: Sources,
    pub(crate) limits: Limits,
    pub(crate) settings: Settings,
    pub(crate) compilers: Arc<Compilers>,
    pub(crate) pool: Arc<Pool>,
    /// For copies, launchers and builds.
    pub(crate) folder: PathBuf,
    /// It is set before any job is made, unless the jobs are unconfined.
    pub(crate) confined: OnceLock<Confined>,
}

pub(crate) struct Confined {
    toolchain: Arc<Toolchain>,
    compiler: Arc<Access>,
    program: Arc<Access>,
}

impl Build {
    pub(crate) fn confine(&self, sandbox: &Sandbox, toolchain: Arc<Toolchain>) -> Confined {
        let Settings { headers, shared, data, .. } = &self.settings;
        let mut reads = [&self.sources.readable[..], shared, data].concat();
        reads.push(self.folder.clone());
        reads.extend(headers.iter().map(|folder| folder.join("testlib.h")));
        if self.sources.copy.is_none() {
            let above = self.sources.folder().ancestors();
            reads.extend(
                above.flat_map(|folder| neighbours::named(folder, toolchain.project_files)),
            );
        }
        let needs = Needs {
            toolchain: toolchain.reads.clone(),
            reads,
            // Python and Java list a folder to find a module in it.
            lists: self.sources.roots.clone(),
            writes: Vec::new(),
            variables: toolchain.variables.clone(),
        };
        let mut of_compiler = Needs { writes: vec![self.folder.clone()], ..needs.clone() };
        of_compiler.reads.extend(self.compilers.cache.as_ref().map(|cache| cache.headers().into()));
        let compiler = sandbox.access(of_compiler);
        Confined {
            toolchain,
            compiler: Arc::new(compiler),
            program: Arc::new(sandbox.access(needs)),
        }
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        fs::write(&path, bytes)?;
        Ok(path)
    }

    pub(crate) fn new_folder(&self) -> Result<PathBuf> {
        Ok(tempfile::TempDir::with_prefix_in("part-", &self.folder)?.keep())
    }

    /// A compiler that is given no path of the person's should run in its scratch folder, where nothing
    /// can pass for a project's settings.
    pub(crate) fn compiler_job(&self, command: Vec<OsString>, workplace: Workplace) -> Job {
        // The first error may follow any number of warnings, and is looked for by its English name.
        let mut job =
            Job::new(self.resolved(command), COMPILER_LIMITS, workplace).with("LANGUAGE", "en");
        job.stderr_kept = 16 << 20;
        job.access = self.confined.get().map(|confined| Arc::clone(&confined.compiler));
        job
    }

    /// Runs a compiler in the current folder.
    pub(crate) fn compile(&self, command: Vec<OsString>) -> Result<Run> {
        self.pool.run(&self.compiler_job(command, Workplace::Current), "")
    }

    pub(crate) fn job(&self, command: Vec<OsString>) -> Job {
        let mut job = Job::new(self.resolved(command), self.limits, Workplace::Scratch);
        job.files = self.settings.files.clone();
        job.data = self.settings.data.clone().into();
        job.output = job.output.max(self.settings.output_limit);
        job.access = self.confined.get().map(|confined| Arc::clone(&confined.program));
        job
    }

    pub(crate) fn launch(&self, command: Vec<OsString>) -> Launch {
        Launch { command: self.resolved(command), takes_hash_seed: false }
    }

    /// With the real file in the place of a toolchain's name, which may be a version manager's.
    fn resolved(&self, mut command: Vec<OsString>) -> Vec<OsString> {
        if let Some(file) =
            self.confined.get().and_then(|own| own.toolchain.programs.get(&command[0]))
        {
            command[0] = file.into();
        }
        command
    }

    /// For a tool that is given this copy of the entry, and finds the other files where they are.
    pub(crate) fn names(&self, copy: &Path) -> Names {
        let Sources { name, copy: private, .. } = &self.sources;
        let names = Names::of_copy(copy, name);
        match private {
            Some(private) => names.with_folder(&private.folder, &private.name),
            None => names.with_folder(self.sources.folder(), name.parent().unwrap_or(name)),
        }
    }

    pub(crate) fn refused(&self, reason: &str) -> Built {
        Built::Refused {
            words: format!("{}: error: {reason}\n", self.sources.name.display()),
            hint: None,
        }
    }

    /// `finish` adds whatever the language has beyond a job.
    pub(crate) fn built(
        &self,
        compiled: Compiled,
        names: Names,
        command: Vec<OsString>,
        finish: impl FnOnce(&mut Program),
    ) -> Result<Built> {
        if let Some(words) = diagnostics::refusal(&compiled.run, COMPILER_LIMITS)? {
            return Ok(Built::Refused { words: names.restored(&words), hint: None });
        }
        let mut program = Program {
            job: self.job(command),
            newer_language: None,
            warnings: compiled.warnings,
            uses: compiled.reads,
            pool: Arc::clone(&self.pool),
            warm: None,
            names,
        };
        finish(&mut program);
        Ok(Built::Program(Box::new(program)))
    }
}
