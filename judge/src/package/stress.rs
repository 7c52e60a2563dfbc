//! Putting a package together from the files that `stress` names.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::checker::{CheckerProgram, Style};
use super::generator::Generator;
use super::tool::Role;
use super::toolbox::Toolbox;
use super::validator::Validator;
use super::{Package, USUAL};
use crate::options::Options;

/// The source files of a stress test.
#[derive(Clone, Debug)]
pub struct Stress {
    /// It prints a right answer.
    pub reference: PathBuf,
    /// Each prints an input for a seed. Its arguments may have `{seed}`, or else the seed goes last.
    pub generators: Vec<(PathBuf, Vec<String>)>,
    /// It says whether an input is legal.
    pub validator: Option<PathBuf>,
    /// It says whether an output is right.
    pub checker: Option<PathBuf>,
    /// The convention of those two.
    pub style: Style,
    /// Whether inputs are grown to the validator's limits.
    pub is_large: bool,
}

impl Package {
    /// The problem of a stress test.
    ///
    /// # Errors
    ///
    /// A file cannot be read, or its language cannot be told.
    pub fn of_stress(stress: &Stress, options: &Options) -> Result<Self> {
        let toolbox = Toolbox::new(USUAL.limits, options)?;
        let reference = toolbox.tool(Role::Reference, &stress.reference, None)?;

        let mut generators: Vec<Generator> = Vec::new();
        for (path, arguments) in &stress.generators {
            let tool = match generators.iter().find(|earlier| earlier.tool.path() == path) {
                Some(earlier) => Arc::clone(&earlier.tool),
                None => Arc::new(toolbox.tool(Role::Generator, path, None)?),
            };
            let name = [vec![path.display().to_string()], arguments.clone()].concat().join(" ");
            generators.push(Generator { name, tool, arguments: arguments.clone() });
        }

        let optional = |role, path: &Option<PathBuf>| {
            path.as_ref().map(|path| toolbox.tool(role, path, None)).transpose()
        };
        let style = stress.style;
        let validator = optional(Role::Validator, &stress.validator)?;
        let checker = optional(Role::Checker, &stress.checker)?;
        Ok(Self {
            profile: USUAL,
            references: vec![reference],
            generators,
            singles: Vec::new(),
            validator: validator.map(|tool| Validator { tool, style }),
            checker: checker.map(|tool| CheckerProgram { tool, style, wants_trimmed: false }),
            fixed: Vec::new(),
            rejected: Vec::new(),
            grows: stress.is_large,
            growth: OnceLock::new(),
            jobs: options.jobs,
            show: Box::new(|_| {}),
            unsupported: Vec::new(),
            folder: None,
        })
    }
}
