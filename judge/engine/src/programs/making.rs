//! Making the tests that a package lacks, with its own generators and its main solution.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result, bail, ensure};
use gridjudge_differential::first_found;
use gridjudge_formats::{Command, Group, Output, Role, Test};
use gridjudge_languages::KeptFolder;
use gridjudge_runner::interrupt;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::interactor::InteractorProgram;
use super::tool::{self, MOST_OUTPUT_BYTES, Tool};
use super::toolbox::Toolbox;
use super::validator::Validators;
use crate::data::Data;
use crate::options::Options;
use crate::problem::Purpose;

/// The programs that every test needs.
pub(super) struct Maker<'a> {
    pub(super) options: &'a Options,
    pub(super) validators: &'a Validators,
    pub(super) interactor: Option<&'a InteractorProgram>,
    pub(super) show: &'a (dyn Fn(&str) + Sync),
}

/// One test, and the tools that make it.
struct Task<'a> {
    /// Its place among the tests, which names its files.
    place: usize,
    test: &'a Test,
    generator: Option<(Arc<Tool>, &'a Command)>,
    solution: Arc<Tool>,
}

impl Maker<'_> {
    /// Points each such test at its new files, which are kept until one of those programs changes.
    pub(super) fn complete(
        &self,
        root: &mut Group,
        toolbox: &mut Toolbox<'_>,
    ) -> Result<Option<KeptFolder>> {
        let mut tasks = Vec::new();
        for (place, test) in root.tests().into_iter().enumerate() {
            let Some(unmade) = &test.unmade else { continue };
            let generator = match &unmade.input {
                Some(command) => Some((toolbox.tool(Role::Single, &command.program)?, command)),
                None => None,
            };
            tasks.push(Task {
                place,
                test,
                generator,
                solution: toolbox.tool(Role::Reference, &unmade.solution)?,
            });
        }
        if tasks.is_empty() {
            return Ok(None);
        }
        (self.show)("making the tests that the package lacks");
        let folder = self
            .key(&tasks)
            .and_then(|key| self.options.kept_folder(key, |folder| self.make_all(&tasks, folder)));
        (self.show)("");
        let folder = folder.context("cannot make the tests that the package lacks")?;

        for (place, test) in root.tests_mut().into_iter().enumerate() {
            let Some(unmade) = test.unmade.take() else { continue };
            let [input, answer] = files(folder.path(), place, test);
            test.answer = Some(answer);
            if unmade.input.is_some() {
                test.input = input;
            }
        }
        Ok(Some(folder))
    }

    /// Builds the programs, and hashes all that the files depend on.
    fn key(&self, tasks: &[Task<'_>]) -> Result<u128> {
        let makers = tasks
            .iter()
            .flat_map(|task| task.generator.iter().map(|(tool, _)| tool).chain([&task.solution]));
        let judges = self
            .validators
            .all
            .iter()
            .map(|one| &one.tool)
            .chain(self.interactor.map(|one| &one.tool));
        let tools: BTreeMap<&Path, &Tool> =
            makers.chain(judges).map(|tool| (tool.path(), &**tool)).collect();
        tool::build(tools.values().copied());

        let mut hasher = Xxh3::new();
        let mut files: Vec<PathBuf> = tools.values().flat_map(|tool| tool.files()).collect();
        for Task { place, test, generator, .. } in tasks {
            (place, &test.name, &test.flags.validators).hash(&mut hasher);
            match generator {
                Some((tool, Command { program, arguments, output, is_tidied })) => {
                    (tool.file_name(), arguments, format!("{output:?}"), is_tidied)
                        .hash(&mut hasher);
                    files.extend_from_slice(&program.data);
                }
                None => files.push(test.input.clone()),
            }
        }
        files.dedup();
        for file in files {
            xxh3_128(&fs_err::read(file)?).hash(&mut hasher);
        }
        (
            Vec::from_iter(tools.values().map(|tool| tool.language().name())),
            tasks[0].solution.file_name(),
        )
            .hash(&mut hasher);
        Ok(hasher.digest128())
    }

    fn make_all(&self, tasks: &[Task<'_>], folder: &Path) -> Result<()> {
        // One run of a generator may write several tests.
        let runs: Vec<&[Task<'_>]> =
            tasks.chunk_by(|one, next| one.shares_run_with(next)).collect();
        let jobs = &mut vec![(); self.options.jobs];
        let error: Option<Error> =
            first_found(0..runs.len() as u64, jobs, interrupt::is_pending, |(), run| {
                self.make(runs[run as usize], folder).err()
            });
        interrupt::check()?;
        error.map_or(Ok(()), Err)
    }

    fn make(&self, tasks: &[Task<'_>], folder: &Path) -> Result<()> {
        let inputs = generated(tasks).with_context(|| tasks[0].test.name.clone())?;
        for (Task { place, test, generator, solution }, input) in tasks.iter().zip(inputs) {
            let [input_file, answer_file] = files(folder, *place, test);
            let make = || {
                if generator.is_some() {
                    // A generator may behave in another way here than where it was written.
                    self.validators.ensure_legal(&input, Some(&test.flags))?;
                    fs_err::write(input_file, &*input.bytes()?)?;
                }
                let answer = match self.interactor {
                    Some(interactor) => interactor.answer_from(solution, &input)?,
                    None => solution.output_on(&input)?,
                };
                anyhow::Ok(fs_err::write(answer_file, answer)?)
            };
            make().with_context(|| test.name.clone())?;
        }
        Ok(())
    }
}

impl Task<'_> {
    fn shares_run_with(&self, other: &Self) -> bool {
        let (Some((tool, command)), Some((other_tool, other))) =
            (&self.generator, &other.generator)
        else {
            return false;
        };
        Arc::ptr_eq(tool, other_tool) && command.arguments == other.arguments
    }
}

/// The input of each of the tests that share a run.
fn generated(tasks: &[Task<'_>]) -> Result<Vec<Data>> {
    let Some((tool, first)) = &tasks[0].generator else {
        let stored = Data::file(&tasks[0].test.input)?;
        return Ok(vec![stored.with_unix_line_ends()?.unwrap_or(stored)]);
    };
    let job = tool.job(Purpose::Report)?.with_arguments(&first.arguments);
    let program = tool.program()?;
    program.pool.with_runner(&job, |runner| {
        let printed =
            tool.printed(&job, &Data::default(), program.with_own_names(runner.run(&job, "")?))?;
        let mut inputs = Vec::new();
        for (_, command) in tasks.iter().flat_map(|task| &task.generator) {
            let input = match &command.output {
                Output::Printed => printed.clone(),
                Output::File(name) => {
                    // A number may be written with zeros before it.
                    let mut names =
                        ["", "0", "00"].into_iter().map(|zeros| format!("{zeros}{name}"));
                    let found = names
                        .find_map(|name| runner.read(&name, MOST_OUTPUT_BYTES + 1).transpose());
                    let Some(input) = found.transpose()? else {
                        bail!("{tool} wrote no file {name}")
                    };
                    ensure!(
                        input.len() <= MOST_OUTPUT_BYTES,
                        "{tool} wrote over {} MiB",
                        MOST_OUTPUT_BYTES >> 20
                    );
                    input
                }
            };
            inputs.push(if command.is_tidied { tidied(&input) } else { input }.into());
        }
        Ok(inputs)
    })
}

/// With single spaces between words, no empty line at either end, and an end to every line.
fn tidied(text: &[u8]) -> Vec<u8> {
    let mut tidy = Vec::with_capacity(text.len() + 1);
    for line in text.trim_ascii().split(|&byte| byte == b'\n') {
        let words = line.split(|byte| b" \r".contains(byte)).filter(|word| !word.is_empty());
        for (index, word) in words.enumerate() {
            tidy.extend((index > 0).then_some(b' '));
            tidy.extend_from_slice(word);
        }
        tidy.push(b'\n');
    }
    tidy
}

fn files(folder: &Path, place: usize, test: &Test) -> [PathBuf; 2] {
    let name = Path::new(&test.name).file_name().unwrap_or_default().display().to_string();
    // The tests' own names are the same if each has a folder of its own.
    let name = if name.contains(|letter: char| letter.is_ascii_digit()) {
        name
    } else {
        place.to_string()
    };
    [folder.join(&name), folder.join(format!("{name}.a"))]
}
