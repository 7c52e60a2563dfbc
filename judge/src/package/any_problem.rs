//! A package as the core sees it.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gridjudge_differential::{
    AnyProblem, Bound, Case, Checker, Comparison, Coverage, Edits, FailedCase, Failure, Family,
    Legality, Note, Origin, Profile, Purpose, Reader, Recipe, Recording, Solver, Stage, StageKind,
    read_text,
};

use super::generator::Generator;
use super::grow::Growth;
use super::tool::{self, Role, Tool};
use super::validator::with_plain_line_ends;
use super::{Package, kattis, notes, proof};

impl AnyProblem for Package {
    fn profile(&self) -> Profile {
        self.profile
    }

    fn prepare(&self, seed: u64) -> Result<()> {
        // Official tests have their answers, and are not validated again.
        let is_official = self.profile.has_official_tests;
        let needed: Vec<&Tool> = if is_official {
            self.deciding_tools().collect()
        } else {
            self.judging_tools().collect()
        };
        let needs_reference =
            !is_official && (self.interactor.is_none() || !self.references.is_empty());
        let mut tools: Vec<&Tool> = self.generator_tools().chain(needed.iter().copied()).collect();
        if needs_reference {
            tools.push(self.first_reference()?);
        }
        self.show("building the problem's programs");
        tool::build(&tools);
        self.show("");
        if needs_reference {
            self.reference()?;
        }
        for tool in needed {
            tool.program()?;
        }
        // A folder can do without a generator that does not build here, and an AC says so.
        let has_cases =
            !self.fixed.is_empty() || self.generator_tools().any(|tool| tool.unbuilt().is_none());
        if self.folder.is_none() || !has_cases {
            for tool in self.generator_tools() {
                tool.program()?;
            }
        }
        proof::prove(self, seed)?;
        if self.grows && self.growth.get().is_none() {
            let growth = Growth::of(self)?;
            // A folder can do without, and an AC says so. In a stress test, growing was asked for.
            if let (None, Some(obstacle)) = (&self.folder, &growth.obstacle) {
                bail!("--large cannot grow inputs, because {obstacle}");
            }
            self.growth.get_or_init(|| growth);
        }
        Ok(())
    }

    fn examples(&self) -> Stage<'_> {
        let empty = u64::from(!self.profile.has_input);
        Stage::new(StageKind::Stored, empty + self.fixed.len() as u64, move |place| {
            let Some(place) = place.checked_sub(empty) else {
                return Ok(Case::new(Origin::Empty, String::new()));
            };
            let test = &self.fixed[place as usize];
            let case = Case::new(Origin::Fixed(test.input.clone()), read_text(&test.input)?);
            let mut case = case.with_answer_file(test.answer.as_deref())?;
            if self.profile.has_official_tests {
                // Only an interactive test may have none.
                let answer = case.answer.get_or_insert_default();
                ensure_utf8(answer, test.answer.as_ref().unwrap_or(&test.input))?;
                ensure_utf8(&case.input, &test.input)?;
            }
            Ok(case)
        })
    }

    /// The generators that build take turns, and each gets every seed from the first.
    fn random_recipe(&self, seed: u64, index: u64) -> Option<Recipe> {
        let generators: Vec<&Generator> = self.built_generators().collect();
        let turns = generators.len() as u64;
        let generator = generators[index.checked_rem(turns)? as usize];
        Some(Recipe::named(&generator.name, seed.wrapping_add(index / turns)))
    }

    fn shapes(&self) -> Result<Vec<String>> {
        let built = self.singles.iter().filter(|single| single.tool.unbuilt().is_none());
        let grown = self.grown().iter().filter(|shape| shape.is_large);
        Ok(built
            .map(|single| &single.name)
            .chain(grown.map(|shape| &shape.name))
            .cloned()
            .collect())
    }

    fn small_shapes(&self, _: u64) -> Vec<Recipe> {
        let small = self.grown().iter().filter(|shape| !shape.is_large);
        small.map(|shape| Recipe::named(&shape.name, 0)).collect()
    }

    fn named_generators(&self) -> Result<Vec<(String, String)>> {
        let seeded =
            self.generators.iter().map(|one| (one.name.clone(), "an input for each --seed".into()));
        let singles = self.singles.iter().map(|one| (one.name.clone(), "one large input".into()));
        let grown = self
            .grown_now()?
            .iter()
            .map(|one| (one.name.clone(), format!("{} ({} bytes)", one.about, one.bytes)));
        Ok(seeded.chain(singles).chain(grown).collect())
    }

    fn generate(&self, recipe: &Recipe, purpose: Purpose) -> Result<Case> {
        let grown = match &recipe.family {
            Family::Large if self.singles.is_empty() => self
                .grown_now()?
                .iter()
                .filter(|shape| shape.is_large)
                .max_by_key(|shape| shape.bytes),
            Family::Named(name) if self.generator(name).is_err() => {
                self.grown_now()?.iter().find(|shape| shape.name == *name)
            }
            _ => None,
        };
        ensure!(
            !self.profile.has_official_tests,
            "this problem has only its tests, and no generator"
        );
        if let Some(shape) = grown {
            return self.grown_case(shape, recipe.side);
        }
        let generator = match &recipe.family {
            Family::Random => {
                self.generators.first().context("the folder has no generator_* file")?
            }
            Family::Large => self
                .singles
                .first()
                .context("the folder has no singlegen_* file, and no large input could be grown")?,
            Family::Named(name) => self.generator(name)?,
        };
        ensure!(recipe.side.is_none(), "this problem's generators take no --side");
        if purpose == Purpose::Case && generator.tool.role == Role::Generator {
            return self.seeded_case(generator, recipe.seed);
        }
        let origin = self.origin(generator, recipe.seed);
        let place = || origin.to_string();
        let input = generator.generate(recipe.seed, purpose).with_context(place)?;
        if purpose != Purpose::Case {
            return Ok(Case::new(origin, input));
        }

        // testcase-ac tidies a single generator's input as it does a saved one.
        let input = self.normalized(&input, Reader::Contestant).with_context(place)?.into_owned();
        let answer_file =
            Some(generator.tool.path().with_added_extension("out")).filter(|path| path.is_file());
        Case::new(origin, input).with_answer_file(answer_file.as_deref())
    }

    fn refusal(&self, input: &str, purpose: Purpose) -> Result<Option<String>> {
        if !self.profile.has_input {
            return Ok(None);
        }
        Ok(self.validators.refusal(input, purpose)?.map(|(_, reason)| reason))
    }

    fn normalized<'a>(&self, text: &'a str, _: Reader) -> Result<Cow<'a, str>> {
        if !self.profile.has_input || self.profile.has_official_tests {
            return Ok(with_plain_line_ends(text).into());
        }
        Ok(self.validators.legal_form(text)?.into())
    }

    fn legality(&self, bytes: &[u8]) -> Result<Legality> {
        if let Some((name, reason)) =
            self.unsupported.iter().find(|(name, _)| kattis::is_input_validator(name))
        {
            bail!("{name} cannot be run: {reason}");
        }
        ensure!(self.has_validator(), "this problem has no validator");
        self.validators.legality(bytes)
    }

    fn bounds(&self) -> Vec<Bound> {
        self.growth.get().map(Growth::bounds).unwrap_or_default()
    }

    fn sizes(&self, input: &str) -> Result<Vec<u64>> {
        self.growth.get().map_or(Ok(Vec::new()), |growth| growth.measure(self, input))
    }

    fn solvers(&self) -> Result<Vec<&dyn Solver>> {
        Ok(vec![if self.interactor.is_some() { self } else { self.reference()? }])
    }

    fn references(&self) -> Vec<&dyn Solver> {
        if self.interactor.is_some() {
            return Vec::new();
        }
        // A contest may have a dozen, and each would have to be built.
        let most = if self.is_contest() { 1 } else { usize::MAX };
        self.other_references().take(most).map(|tool| tool as &dyn Solver).collect()
    }

    fn checker(&self) -> Option<&dyn Checker> {
        self.checker.as_ref().map(|checker| checker as &dyn Checker)
    }

    fn comparisons(&self, input: &str) -> Vec<Comparison> {
        let rules = self.contest.as_ref().and_then(|contest| contest.comparisons.as_ref());
        rules.map_or(Vec::new(), |rules| rules.of(input).into_iter().copied().collect())
    }

    fn record(&self, origin: &Origin) -> Option<Recording<'_>> {
        let (generator, seed) = self.generator_of(origin)?;
        generator.record(seed)
    }

    fn edits(&self) -> Edits {
        let has_obstacle = self.contest.as_ref().is_some_and(|contest| contest.obstacle.is_some());
        if self.has_validator() && !has_obstacle { Edits::Generic } else { Edits::None }
    }

    fn notes_on_acceptance(&self, coverage: &Coverage) -> Result<Vec<Note>> {
        notes::on_acceptance(self, coverage)
    }

    fn notes_on_failure(&self, failure: &FailedCase<'_>) -> Result<Vec<Note>> {
        notes::on_failure(self, failure)
    }
}

/// The answer to an interactive case is only what the interactor is given as one.
impl Solver for Package {
    fn name(&self) -> &str {
        "the interactor"
    }

    fn solve(&self, input: &str, _: u64, _: Purpose) -> Result<String, Failure> {
        let (Some(interactor), false) = (&self.interactor, self.references.is_empty()) else {
            return Ok(String::new());
        };
        let answer =
            self.reference().and_then(|reference| interactor.answer_from(reference, input));
        answer.map_err(|error| Failure::Program(format!("{error:#}")))
    }
}

/// A program would be given other bytes than the file has, or be compared with them.
fn ensure_utf8(text: &str, file: &Path) -> Result<()> {
    let Some(at) = text.find(char::REPLACEMENT_CHARACTER) else { return Ok(()) };
    bail!(
        "{}: line {}: it is not UTF-8; save it as UTF-8",
        file.display(),
        text[..at].matches('\n').count() + 1
    )
}
