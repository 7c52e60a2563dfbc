//! The order of cases: fixed ones, then seeds, then the large single ones.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridjudge_differential::{Case, Origin, Stage, StageKind};

use super::Programs;
use super::generator::Generator;
use super::tool::{MOST_BYTES, Purpose, Role};
use crate::Options;
use crate::blame::{Blame, blame};
use crate::problem::Problem;
use crate::released::{self, decode};

/// A generator's case.
#[derive(Clone)]
pub(super) struct Seeded {
    /// Its place among the generators.
    pub(super) generator: usize,
    pub(super) seed: u64,
    words: String,
}

impl Origin for Seeded {}

impl fmt::Display for Seeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl Programs {
    /// Nothing is built until a case is asked for.
    pub(crate) fn stages<'a>(&'a self, options: &'a Options) -> Vec<Stage<'a>> {
        let stage = |kind, len: u64, make: Box<dyn Fn(u64) -> Result<Case> + Send + Sync + 'a>| {
            Stage::new(kind, len, move |place| make(place).map(Arc::new))
        };
        let fixed = self.folder.as_ref().map_or(&[][..], |folder| &folder.fixed);
        let endless = if options.seconds.is_some() { u64::MAX } else { Self::DEFAULT_CASES };
        let seeds = if self.generators.is_empty() { 0 } else { options.cases.unwrap_or(endless) };
        let usual = seeds.min(Self::DEFAULT_CASES);
        let seeded =
            |first: u64| Box::new(move |place| self.seeded_case(options.seed, first + place));
        vec![
            stage(
                StageKind::Stored,
                self.is_output_only().into(),
                Box::new(|_| {
                    self.answered(Case::new("the empty input".to_owned(), String::new()), None)
                }),
            ),
            stage(
                StageKind::Stored,
                fixed.len() as u64,
                Box::new(|place| self.fixed_case(&fixed[place as usize])),
            ),
            stage(
                StageKind::Stored,
                options.tests.len() as u64,
                Box::new(|place| self.test_case(&options.tests[place as usize])),
            ),
            stage(StageKind::Random, usual, seeded(0)),
            stage(
                StageKind::Shapes,
                self.singles.len() as u64,
                Box::new(|place| self.single_case(&self.singles[place as usize])),
            ),
            stage(StageKind::Extra, seeds - usual, seeded(usual)),
        ]
    }

    /// The cases that the reference and the checker are first tried on, with their stored answers.
    pub(super) fn first_cases<'a>(
        &'a self,
        options: &'a Options,
    ) -> impl Iterator<Item = Result<Case>> {
        let empty = self
            .is_output_only()
            .then(|| Ok(Case::new("the empty input".to_owned(), String::new())));
        let fixed = self.folder.iter().flat_map(|folder| &folder.fixed).map(|(input, answer)| {
            let origin = input.display().to_string();
            let input = self.legal_form(&read(input)?).with_context(|| origin.clone())?;
            Ok(Case {
                answer: answer.as_deref().map(read).transpose()?,
                ..Case::new(origin, input)
            })
        });
        let seeded = (0..Self::DEFAULT_CASES).map_while(|index| self.nth(options.seed, index)).map(
            |origin| {
                let input = self.generators[origin.generator].generate(origin.seed, Purpose::Case);
                let input = input.and_then(|input| self.ensure_legal(&input).map(|()| input));
                Ok(Case::new(origin.clone(), input.with_context(|| origin.to_string())?))
            },
        );
        empty.into_iter().chain(fixed).chain(seeded)
    }

    /// Their places among the generators.
    pub(super) fn built_generators(&self) -> Vec<usize> {
        (0..self.generators.len())
            .filter(|&one| self.generators[one].tool.program().is_ok())
            .collect()
    }

    /// The generators that build take turns, and each gets every seed from the first.
    pub(super) fn nth(&self, first_seed: u64, index: u64) -> Option<Seeded> {
        let built = self.built_generators();
        let generator = built[index.checked_rem(built.len() as u64)? as usize];
        let seed = first_seed.wrapping_add(index / built.len() as u64);
        Some(Seeded { generator, seed, words: self.words(&self.generators[generator], seed) })
    }

    /// How to make a generator's input again.
    fn words(&self, generator: &Generator, seed: u64) -> String {
        let Some(folder) = &self.folder else {
            return format!("seed {seed} of {generator}");
        };
        let seed = if generator.tool.role == Role::Single {
            String::new()
        } else {
            format!(" --seed {seed}")
        };
        let name = generator.tool.name();
        format!("{} --shape {}{seed}", folder.command, shlex::try_quote(&name).unwrap_or_default())
    }

    fn seeded_case(&self, first_seed: u64, index: u64) -> Result<Case> {
        let Some(origin) = self.nth(first_seed, index) else {
            return Ok(Case::new("a generator that does not build".to_owned(), String::new()));
        };
        let input = self.generators[origin.generator].generate(origin.seed, Purpose::Case);
        let input = input.and_then(|input| self.ensure_legal(&input).map(|()| input));
        let input = input.with_context(|| origin.to_string())?;
        self.made().note_seeded(&origin, &input, index == 0);
        let is_empty = input.trim().is_empty();
        match self.answered(Case::new(origin, input), None) {
            Err(error) if is_empty => Err(error.context("the generator printed nothing")),
            case => case,
        }
    }

    fn single_case(&self, single: &Generator) -> Result<Case> {
        let origin = self.words(single, 0);
        if single.tool.program().is_err() {
            return Ok(Case::new(origin, String::new()));
        }
        let input = single.afresh(0).and_then(|input| self.legal_form(&input));
        let input = input.with_context(|| origin.clone())?;
        let answer = single.tool.path().with_added_extension("out");
        self.answered(
            Case::new(origin, input),
            stored(Some(&answer).filter(|path| path.is_file()))?,
        )
    }

    fn fixed_case(&self, (input, answer): &(PathBuf, Option<PathBuf>)) -> Result<Case> {
        let origin = input.display().to_string();
        let input = self.legal_form(&read(input)?).with_context(|| origin.clone())?;
        self.answered(Case::new(origin, input), stored(answer.as_ref())?)
    }

    fn test_case(&self, test: &released::Case) -> Result<Case> {
        let origin = test.origin.to_string();
        ensure!(test.input.len() <= MOST_BYTES, "{origin} is larger than the limit of 64 MiB");
        let input = self.legal_form(&test.input).with_context(|| origin.clone())?;
        let file = test.answer_file.as_ref().map_or(origin, |path| path.display().to_string());
        let stored = test.stored_output.clone().map(|answer| (file, answer));
        self.answered(Case::new(test.origin.clone(), input), stored)
    }

    /// With the reference's answer, which must agree with any stored one. A case that has neither
    /// is a skip.
    fn answered(&self, mut case: Case, stored: Option<(String, String)>) -> Result<Case> {
        let (reference, Case { input, origin, .. }) = (self.reference()?, &case);
        let stored = stored.map(|(file, text)| (file, text.replace("\r\n", "\n")));
        let answer = || match (reference.output(input, Purpose::Case), stored) {
            (Ok(answer), Some((file, stored))) if !self.accepts(input, &stored, &answer)? => {
                Err(blame(format!("{reference} and {file} disagree"), input))
            }
            (Err(error), stored)
                if self.folder.is_some()
                    && error.downcast_ref().is_some_and(|blame: &Blame| blame.is_time_out) =>
            {
                Ok(stored.map(|stored| stored.1))
            }
            (answer, _) => answer.map(Some),
        };
        let answer = answer().with_context(|| origin.to_string())?;
        self.made().note_size(answer.as_ref().map_or(0, |_| input.len()));
        case.answer = answer;
        Ok(case)
    }
}

fn stored(file: Option<&PathBuf>) -> Result<Option<(String, String)>> {
    file.map(|path| Ok((path.display().to_string(), read(path)?))).transpose()
}

pub(super) fn read(path: &Path) -> Result<String> {
    let read = || {
        ensure!(
            fs::metadata(path)?.len() <= MOST_BYTES as u64,
            "it is larger than the limit of 64 MiB"
        );
        Ok(decode(&fs::read(path)?).into_owned())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
