//! Loading a package in Kattis's problem package format: `legacy`, `2023-07` or `2025-09`.
//!
//! ```text
//! config    problem.yaml, and the limits
//! data      the tests, and the settings that each inherits
//! programs  the validators and the submissions
//! ```

mod config;
mod data;
mod programs;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use gridjudge_differential::{Limits, Profile, file_list};

use super::by_test::ByTest;
use super::checker::CheckerProgram;
use super::interactor::InteractorProgram;
use super::tool::Role;
use super::toolbox::Toolbox;
use super::validator::Validator;
use super::{Contest, Folder, Package, Solution, USUAL};
use crate::fault::Fault;
use crate::language::Language;
use crate::options::Options;
use crate::style::Style;
use config::Config;
use data::Data;
use programs::{entries, main_file};

pub(super) const USUAL_OUTPUT_LIMIT: usize = 8 << 20;
const INPUT_VALIDATORS: [&str; 2] = ["input_validators", "input_format_validators"];
/// The problem's own programs get five times this, which is the format's usual minute.
const TOOL_TIME: Duration = Duration::from_secs(12);

/// Each folder of submissions, and the ways in which one of them should fail.
const VERDICTS: [(&str, &[Fault]); 6] = [
    ("accepted", &[]),
    ("wrong_answer", &[Fault::WrongAnswer, Fault::Output]),
    ("time_limit_exceeded", &[Fault::Time]),
    ("run_time_error", &[Fault::Crash, Fault::Memory, Fault::Output]),
    ("brute_force", &[Fault::Time, Fault::Crash, Fault::Memory]),
    ("rejected", &Fault::ALL),
];

/// The oldest packages may have no `problem.yaml`.
pub(super) fn is_package(path: &Path) -> bool {
    let has_programs = ["submissions", "output_validators", "output_validator"]
        .iter()
        .any(|name| path.join(name).is_dir());
    path.join("problem.yaml").exists() || path.join("data").is_dir() && has_programs
}

pub(super) fn is_input_validator(name: &str) -> bool {
    INPUT_VALIDATORS.iter().any(|folder| Path::new(name).starts_with(folder))
}

pub(super) fn load(path: &Path, folder: Folder, options: &Options) -> Result<Package> {
    let config = Config::read(path)?;
    for (name, feature) in [
        ("include", "code that is added to each submission"),
        ("static_validator", "a static validator"),
    ] {
        if !entries(&path.join(name)).is_empty() {
            bail!("{} has {feature}, which is not supported", path.display());
        }
    }
    let data = Data::read(path, &config)?;
    let limits = Limits { time: TOOL_TIME, memory: config.memory_limit() };
    let mut loader = Loader {
        path,
        toolbox: Toolbox::new(limits, options)?,
        package: Package {
            profile: Profile { limits, has_official_tests: true, takes_newest_cpp: true, ..USUAL },
            ..Package::empty(options)
        },
        folder,
        config: &config,
        data: &data,
    };
    let has_output_validator = loader.add_output_validator()?;
    loader.add_input_validators()?;
    loader.add_submissions()?;

    let contest = Contest {
        timing: config.timing(path)?,
        output_limit: config.output_limit(),
        comparisons: (!has_output_validator).then(|| data.comparisons()).transpose()?,
        obstacle: loader.obstacle(),
    };
    let unused = (!data.unused.is_empty()).then(|| {
        format!(
            "these answers in {} have no input, and were not used: {}",
            path.display(),
            file_list(path, &data.unused)
        )
    });
    let Loader { package, folder, .. } = loader;
    Ok(Package {
        fixed: data.into_tests(),
        unused,
        contest: Some(contest),
        folder: Some(folder),
        ..package
    })
}

struct Loader<'a> {
    path: &'a Path,
    config: &'a Config,
    data: &'a Data,
    toolbox: Toolbox<'a>,
    package: Package,
    folder: Folder,
}

impl Loader<'_> {
    /// Returns whether there is one.
    fn add_output_validator(&mut self) -> Result<bool> {
        let mut found = entries(&self.path.join("output_validators"));
        let newer = self.path.join("output_validator");
        match &entries(&newer)[..] {
            [] => {}
            [only] if only.is_dir() => found = vec![only.clone()],
            _ => found = vec![newer],
        }
        let place = self.path.display();
        let program = match &found[..] {
            _ if self.config.uses_default_validator() => return Ok(false),
            [] if self.config.needs_output_validator() => {
                bail!("{place} needs an output validator, and has none")
            }
            [] => return Ok(false),
            [program] => program,
            _ => bail!("{place} has several output validators, which is not supported"),
        };
        let source = main_file(program, self.config).map_err(|reason| {
            anyhow!("the output validator {} cannot be run: {reason}", program.display())
        })?;
        let arguments = self.data.output_arguments()?;
        if self.config.is_interactive() {
            let tool = self.toolbox.tool(Role::Interactor, &source, None)?;
            self.package.interactor = Some(InteractorProgram { tool, is_kattis: true, arguments });
        } else {
            let tool = self.toolbox.tool(Role::Checker, &source, None)?;
            self.package.checker =
                Some(CheckerProgram { arguments, ..CheckerProgram::new(tool, Style::Kattis) });
        }
        Ok(true)
    }

    fn add_input_validators(&mut self) -> Result<()> {
        let programs = INPUT_VALIDATORS.iter().flat_map(|name| entries(&self.path.join(name)));
        for program in
            programs.filter(|program| programs::may_be_program(program)).collect::<Vec<_>>()
        {
            let Some(source) = self.source_of(&program) else { continue };
            let name = program.file_name().unwrap_or_default().to_string_lossy();
            let arguments: ByTest<_> = self.data.input_arguments(&name)?;
            let tool = self.toolbox.tool(Role::Validator, &source, None)?;
            self.package
                .validators
                .0
                .push(Validator { arguments, ..Validator::new(tool, Style::Kattis) });
        }
        Ok(())
    }

    fn add_submissions(&mut self) -> Result<()> {
        for group in entries(&self.path.join("submissions")) {
            let Some((_, faults)) = VERDICTS.iter().find(|(name, _)| group.ends_with(name)) else {
                if group.is_dir() || group.ends_with("submissions.yaml") {
                    let reason =
                        "only the format's own folders of submissions are understood".into();
                    self.package.unsupported.push((self.name_of(&group), reason));
                }
                continue;
            };
            for program in entries(&group) {
                let Some(source) = self.source_of(&program) else { continue };
                let language =
                    programs::language(&source).context("a submission has a language")?;
                self.folder.languages.insert(self.name_of(&source).into(), language);
                if faults.is_empty() {
                    self.package.references.push(self.toolbox.tool(
                        Role::Reference,
                        &source,
                        Some(language),
                    )?);
                }
                self.package.solutions.push(Solution {
                    name: self.name_of(&program),
                    source,
                    faults,
                });
            }
        }
        self.package.references.sort_by_key(|tool| Language::is_slow_to_start(tool.language()));
        Ok(())
    }

    /// A program that cannot be run is listed with the reason.
    fn source_of(&mut self, program: &Path) -> Option<PathBuf> {
        match main_file(program, self.config) {
            Ok(source) => Some(source),
            Err(reason) => {
                self.package.unsupported.push((self.name_of(program), reason.into()));
                None
            }
        }
    }

    fn name_of(&self, part: &Path) -> String {
        part.strip_prefix(self.path).unwrap_or(part).display().to_string()
    }

    /// Why an input that is no test could not be judged, or not known to be legal.
    fn obstacle(&self) -> Option<String> {
        let package = &self.package;
        let missing = package.unsupported.iter().find(|(name, _)| is_input_validator(name));
        Some(if package.interactor.is_some() {
            "the interactor needs an answer file for each input".into()
        } else if let Some((name, _)) = missing {
            format!("{name} cannot be run")
        } else if !package.has_validator() {
            "the package has no input validator".into()
        } else if package.references.is_empty() {
            "the package has no accepted solution that can be run".into()
        } else if !self.data.has_uniform_output_arguments() {
            "its tests are not all compared by one rule".into()
        } else {
            return None;
        })
    }
}
