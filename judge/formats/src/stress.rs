//! The problem of a stress test, whose files the user names one by one.

use std::path::PathBuf;

use crate::description::{
    Cases, Decider, Description, Generation, Generator, Growing, Named, Owner, Program, Validator,
};
use crate::test::Group;

/// The source files of a stress test.
#[derive(Clone, Debug)]
pub struct Stress {
    /// It prints a right answer. An interactive problem needs none.
    pub reference: Option<PathBuf>,
    /// Each prints an input for a seed, and comes with its arguments.
    pub generators: Vec<(PathBuf, Vec<String>)>,
    /// It says whether an input is legal.
    pub validator: Option<PathBuf>,
    /// Whether inputs are grown to the validator's limits.
    pub growing: Growing,
}

impl Stress {
    /// The problem that these files make.
    pub fn describe(&self, named: &Named) -> Description {
        let generator = |(path, arguments): &(PathBuf, Vec<String>)| Generator {
            name: [vec![path.display().to_string()], arguments.clone()].concat().join(" "),
            program: Program::new(path),
            arguments: arguments.clone(),
        };
        let generators = self.generators.iter().map(generator).collect();
        let generation = Generation {
            generators,
            singles: Vec::new(),
            growing: self.growing,
            owner: Owner::User,
        };
        let validator =
            |path: &PathBuf| Validator { program: Program::new(path), style: named.style };
        Description {
            decider: named.or(Decider::Compare),
            validators: self.validator.iter().map(validator).collect(),
            references: self.reference.iter().map(|path| Program::new(path)).collect(),
            ..Description::new(Cases::Computed(Group::default(), generation))
        }
    }
}
