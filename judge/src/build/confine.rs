//! What one source's compiler and program may use.

use std::ffi::OsString;
use std::path::{PathBuf, absolute};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::toolchain::Toolchain;
use super::{Builder, neighbours};
use crate::language::Language;
use crate::runner::Job;
use crate::sandbox::{Access, Needs, Sandbox};

pub(super) struct Confined {
    toolchain: Arc<Toolchain>,
    compiler: Arc<Access>,
    program: Arc<Access>,
}

impl Builder {
    /// A command is the user's own, and stays unconfined.
    pub(crate) fn is_confined(&self) -> bool {
        self.compilers.sandbox.is_some() && self.command.is_empty()
    }

    /// It comes before any job of a source's is made.
    pub(super) fn confine(&self, language: Language) -> Result<()> {
        if let Some(sandbox) =
            self.compilers.sandbox.as_ref().filter(|_| self.confined.get().is_none())
        {
            let confined = self.find_needs(sandbox, language)?;
            self.confined.get_or_init(|| confined);
        }
        Ok(())
    }

    pub(super) fn as_compiler(&self, job: Job) -> Job {
        self.with_access(job, |confined| &confined.compiler)
    }

    pub(super) fn as_program(&self, job: Job) -> Job {
        self.with_access(job, |confined| &confined.program)
    }

    /// Puts the real file in the place of a toolchain's name, which may be a version manager's.
    pub(super) fn resolve(&self, command: &mut [OsString]) {
        if let Some(file) =
            self.confined.get().and_then(|confined| confined.toolchain.programs.get(&command[0]))
        {
            command[0] = file.into();
        }
    }

    fn with_access(&self, mut job: Job, access: fn(&Confined) -> &Arc<Access>) -> Job {
        if self.is_confined() {
            job.access =
                Some(Arc::clone(access(self.confined.get().expect("`confine` has been called"))));
            self.resolve(&mut job.command);
        }
        job
    }

    fn find_needs(&self, sandbox: &Sandbox, language: Language) -> Result<Confined> {
        let source = absolute(&self.source)?;
        let real = source.canonicalize()?;
        // A compiler's errors would quote that file.
        ensure!(
            real.extension() == source.extension() || neighbours::has_source_extension(&real),
            "{} is a link to a file that is not a source",
            self.source.display()
        );
        let mut folders: Vec<PathBuf> = self.source_roots(language)?;
        folders.extend(self.settings.headers.clone());

        let text = self.text();
        let mut reads = vec![source, self.folder.clone()];
        for folder in &folders {
            reads.extend(neighbours::sources(folder, &text));
        }
        if self.settings.follows_header_links {
            reads.extend(neighbours::linked_headers(&folders[0]));
        }
        if language == Language::Node {
            reads.extend(neighbours::packages(&folders[0]));
        }
        let toolchain = self.compilers.toolchain(language, &self.pool)?;
        let needs = Needs {
            toolchain: toolchain.reads.clone(),
            reads,
            // Python and Java list a folder to find a module in it.
            lists: folders,
            writes: Vec::new(),
            variables: toolchain.variables.clone(),
        };
        let compiler = sandbox.access(Needs { writes: vec![self.folder.clone()], ..needs.clone() });
        Ok(Confined {
            toolchain,
            compiler: Arc::new(compiler),
            program: Arc::new(sandbox.access(needs)),
        })
    }

    /// The source's folder. For Java, the root of its package too.
    pub(super) fn source_roots(&self, language: Language) -> Result<Vec<PathBuf>> {
        let folder = absolute(&self.source)?.with_file_name("");
        let text = gridjudge_differential::decode(&self.bytes);
        let package =
            text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
        let mut roots = vec![folder.clone()];
        if let Some(package) = package.filter(|_| language == Language::Java) {
            let below: PathBuf = package.split('.').map(str::trim).collect();
            if folder.ends_with(&below) {
                roots.extend(folder.ancestors().nth(below.iter().count()).map(PathBuf::from));
            }
        }
        Ok(roots)
    }
}
