//! Putting a package together from the files that `stress` names.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::generator::Generator;
use super::tool::Role;
use super::toolbox::Toolbox;
use super::validator::{Validator, Validators};
use super::{Package, USUAL};
use crate::options::Options;

/// The source files of a stress test.
#[derive(Clone, Debug)]
pub struct Stress {
    /// It prints a right answer. An interactive problem needs none.
    pub reference: Option<PathBuf>,
    /// Each prints an input for a seed. Its arguments may have `{seed}`, or else the seed goes last.
    pub generators: Vec<(PathBuf, Vec<String>)>,
    /// It says whether an input is legal.
    pub validator: Option<PathBuf>,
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
        let optional = |role, path: &Option<PathBuf>| {
            path.as_ref().map(|path| toolbox.tool(role, path, None)).transpose()
        };
        let reference = optional(Role::Reference, &stress.reference)?;

        let mut generators: Vec<Generator> = Vec::new();
        for (path, arguments) in &stress.generators {
            let tool = match generators.iter().find(|earlier| earlier.tool.path() == path) {
                Some(earlier) => Arc::clone(&earlier.tool),
                None => Arc::new(toolbox.tool(Role::Generator, path, None)?),
            };
            let name = [vec![path.display().to_string()], arguments.clone()].concat().join(" ");
            generators.push(Generator { name, tool, arguments: arguments.clone() });
        }

        let validator = optional(Role::Validator, &stress.validator)?;
        let package = Self {
            references: Vec::from_iter(reference),
            generators,
            validators: Validators(Vec::from_iter(
                validator.map(|tool| Validator::new(tool, options.style)),
            )),
            grows: stress.is_large,
            ..Self::empty(options)
        };
        package.with_named_programs(options)
    }
}
