//! The one place that tells the kinds of problem apart. Every command gets an [`Opened`] from here.

use std::path::PathBuf;

use anyhow::{Result, bail};
use gridjudge_differential::Problem;
use gridjudge_engine::{BuiltIn, Judged};
use gridjudge_formats::Comparison;
#[cfg(unix)]
use {
    crate::progress::Progress,
    crate::sandbox::Authors,
    crate::{output, replay, table, zipped},
    gridjudge_engine::{Options, Package, keeping_input},
    gridjudge_formats::{Description, Named, Stress, class::is_zip, problem_in},
    gridjudge_languages::{KeptFolder, Language},
    gridjudge_runner::interrupt::defer_interrupts,
};

use crate::sandbox::SandboxOption;
use crate::wording::Wording;

/// The problem that a command line names.
pub(crate) struct Target {
    pub(crate) place: Place,
    #[cfg_attr(not(unix), allow(dead_code, reason = "judging needs Unix"))]
    pub(crate) sandbox: SandboxOption,
}

/// Where a problem comes from.
pub(crate) enum Place {
    Declared(&'static Problem),
    /// Or a zip of one.
    Folder(PathBuf),
    /// With the flags that name those files.
    #[cfg(unix)]
    Stress(Stress, String),
}

/// A problem that is ready to use.
pub(crate) struct Opened<'a> {
    pub(crate) problem: &'a dyn Judged,
    pub(crate) wording: Wording,
}

/// A command that works on a problem's own parts, which are functions or programs.
pub(crate) trait Inspector<T> {
    /// How many of its programs may run at once.
    fn jobs(&self) -> Option<u16>;
    fn functions(&self, problem: &Problem) -> Result<T>;
    #[cfg(unix)]
    fn programs(&self, package: &Package, options: &Options, wording: &Wording) -> Result<T>;
    /// Sets the options that its flags give.
    #[cfg(unix)]
    fn configure(&self, options: &mut Options) -> Result<()>;
}

impl Target {
    /// For a command that takes no other kind.
    pub(crate) fn declared(&self, command: &str) -> Result<&'static Problem> {
        match &self.place {
            Place::Declared(problem) => Ok(problem),
            _ => bail!("{command} takes only a built-in problem, and not a problem folder"),
        }
    }

    /// For a command that judges no program. On a declared problem it touches no file, and Ctrl-C
    /// ends it at once.
    pub(crate) fn with<T>(&self, work: impl FnOnce(&Opened<'_>) -> Result<T>) -> Result<T> {
        match self.place {
            Place::Declared(problem) => {
                let built_in = BuiltIn::new(problem, Comparison::default())?;
                work(&Opened { problem: &built_in, wording: Wording::of_declared(problem) })
            }
            #[cfg(unix)]
            _ => self.with_options(
                &self.options(None, Authors::User, Vec::new())?,
                &Named::default(),
                work,
            ),
            #[cfg(not(unix))]
            _ => bail!(crate::status::NEEDS_UNIX),
        }
    }

    pub(crate) fn inspect<T>(&self, inspector: &impl Inspector<T>) -> Result<T> {
        match self.place {
            Place::Declared(problem) => inspector.functions(problem),
            #[cfg(unix)]
            _ => {
                let mut options = self.options(inspector.jobs(), Authors::User, Vec::new())?;
                inspector.configure(&mut options)?;
                defer_interrupts(|| {
                    let unpacked = self.unpacked(&options)?;
                    let (package, wording) =
                        self.package(&options, &Named::default(), unpacked.as_ref())?;
                    inspector.programs(&package, &options, &wording).map_err(keeping_input)
                })
            }
            #[cfg(not(unix))]
            _ => bail!(crate::status::NEEDS_UNIX),
        }
    }
}

#[cfg(unix)]
impl Target {
    /// `authors` are those of the programs that are judged. `private` has what programs must never
    /// read, apart from the problem itself.
    pub(crate) fn options(
        &self,
        jobs: Option<u16>,
        mut authors: Authors,
        mut private: Vec<PathBuf>,
    ) -> Result<Options> {
        if let Place::Folder(path) = &self.place {
            authors = Authors::Others;
            private.push(path.clone());
        }
        let cache = crate::cache::open();
        private.extend(cache.as_ref().map(|cache| cache.folder().into()));
        let sandbox = self.sandbox.open(authors, private)?;
        Ok(Options::new(cache, sandbox, jobs.map(usize::from)))
    }

    /// Every program has ended, and its temporary folder is gone, before Ctrl-C takes effect.
    pub(crate) fn with_options<T>(
        &self,
        options: &Options,
        named: &Named,
        work: impl FnOnce(&Opened<'_>) -> Result<T>,
    ) -> Result<T> {
        defer_interrupts(|| {
            let unpacked = self.unpacked(options)?;
            let (problem, mut wording): (Box<dyn Judged>, _) =
                if let Place::Declared(problem) = self.place {
                    anyhow::ensure!(
                        named.is_empty(),
                        "{} is built in, so it takes no other checker or interactor",
                        problem.name
                    );
                    (
                        Box::new(BuiltIn::new(problem, options.comparison)?),
                        Wording::of_declared(problem),
                    )
                } else {
                    let (package, wording) = self.package(options, named, unpacked.as_ref())?;
                    (Box::new(package), wording)
                };
            wording.judge_command += self.sandbox.flag();
            work(&Opened { problem: &*problem, wording }).map_err(keeping_input)
        })
    }

    fn unpacked(&self, options: &Options) -> Result<Option<KeptFolder>> {
        match &self.place {
            Place::Folder(path) if is_zip(path) => zipped::unpack(path, options).map(Some),
            _ => Ok(None),
        }
    }

    fn package(
        &self,
        options: &Options,
        named: &Named,
        unpacked: Option<&KeptFolder>,
    ) -> Result<(Package, Wording)> {
        let (description, wording) = self.description(named, unpacked)?;
        if let Some(warning) = &description.unused {
            output::warning(warning);
        }
        let progress = Progress::new();
        let package = Package::new(wording.name.clone(), description, options, move |activity| {
            progress.draw(activity)
        })?;
        Ok((package, wording))
    }

    fn description(
        &self,
        named: &Named,
        unpacked: Option<&KeptFolder>,
    ) -> Result<(Description, Wording)> {
        match &self.place {
            Place::Declared(_) => unreachable!("a declared problem has no files"),
            Place::Stress(stress, flags) => Ok((stress.describe(named), Wording::of_stress(flags))),
            Place::Folder(path) => {
                let gen_command = format!(
                    "{} gen {}{}",
                    table::command(),
                    replay::folder(path),
                    self.sandbox.flag()
                );
                let folder = unpacked.map_or(Ok(path.clone()), |kept| problem_in(kept.path()))?;
                Ok((
                    gridjudge_formats::load(&folder, named, gen_command, Language::is_source)?,
                    Wording::of_folder(path),
                ))
            }
        }
    }
}
