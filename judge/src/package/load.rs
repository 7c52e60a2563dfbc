//! Telling what kind of problem a folder holds, and adding the programs that flags name.

use std::path::Path;

use anyhow::{Result, bail};
use fs_err as fs;

use super::by_test::ByTest;
use super::checker::CheckerProgram;
use super::interactor::InteractorProgram;
use super::tool::Role;
use super::toolbox::Toolbox;
use super::{Folder, Package, kattis, test_folder, testcase_ac};
use crate::options::Options;

impl Package {
    /// The problem in a folder. `gen_command` should be the command that prints this folder's inputs,
    /// since a case's origin starts with it.
    ///
    /// # Errors
    ///
    /// The folder cannot be read, is broken, or needs something that is not supported.
    pub fn of_folder(path: &Path, gen_command: String, options: &Options) -> Result<Self> {
        let folder = Folder {
            path: fs::canonicalize(path)?,
            gen_command,
            has_several_answers: false,
            unused_judge: None,
            languages: Default::default(),
        };
        if kattis::is_package(path) {
            if options.checker.is_some() || options.interactor.is_some() {
                bail!(
                    "{} is a contest package, so it takes no other checker or interactor",
                    path.display()
                );
            }
            return kattis::load(path, folder, options);
        }
        let load =
            if testcase_ac::is_problem(path)? { testcase_ac::load } else { test_folder::load };
        load(path, folder, options)?.with_named_programs(options)
    }

    /// Adds the checker and the interactor that the user names. The checker replaces a folder's own.
    pub(super) fn with_named_programs(mut self, options: &Options) -> Result<Self> {
        let toolbox = Toolbox::new(self.profile.limits, options)?;
        if let Some(path) = &options.checker {
            self.checker =
                Some(CheckerProgram::new(toolbox.tool(Role::Checker, path, None)?, options.style));
        }
        if let Some(path) = &options.interactor {
            let tool = toolbox.tool(Role::Interactor, path, None)?;
            self.interactor =
                Some(InteractorProgram { tool, is_kattis: false, arguments: ByTest::default() });
        }
        Ok(self)
    }
}
