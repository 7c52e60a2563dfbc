//! A package as the core sees it.

use std::borrow::Cow;
use std::path::{Path, absolute};

use anyhow::{Context, Result, bail, ensure};
use gridjudge_differential::{
    AnyProblem, Bound, Case, Checker, Coverage, Edits, FailedCase, Family, Legality, Note, Origin,
    Profile, Purpose, Reader, Recipe, Recording, Solver, read_text,
};

use super::generator::Generator;
use super::grow::Growth;
use super::tool::{self, Role, Tool};
use super::validator::with_plain_line_ends;
use super::{Package, notes, proof};

impl AnyProblem for Package {
    fn profile(&self) -> Profile {
        self.profile
    }

    fn prepare(&self, seed: u64) -> Result<()> {
        let first_reference = [self.first_reference()?];
        let tools: Vec<&Tool> =
            self.generator_tools().chain(self.judging_tools()).chain(first_reference).collect();
        self.show("building the problem's programs");
        tool::build(&tools);
        self.show("");
        self.reference()?;
        for tool in self.judging_tools() {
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

    fn examples(&self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        if !self.profile.has_input {
            cases.push(Case::new(Origin::Empty, String::new()));
        }
        for test in &self.fixed {
            let case = Case::new(Origin::Fixed(test.input.clone()), read_text(&test.input)?);
            cases.push(case.with_answer_file(test.answer.as_deref())?);
        }
        Ok(cases)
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
        let origin = self.origin(generator, recipe.seed);
        let place = || origin.to_string();
        let mut input = generator.generate(recipe.seed, purpose).with_context(place)?;
        if purpose != Purpose::Case {
            return Ok(Case::new(origin, input));
        }

        let mut answer_file = None;
        if generator.tool.role == Role::Single {
            // testcase-ac tidies this input as it does a saved one.
            input = self.normalized(&input, Reader::Contestant).with_context(place)?.into_owned();
            answer_file = Some(generator.tool.path().with_added_extension("out"))
                .filter(|path| path.is_file());
        } else if let Some(validator) = &self.validator {
            validator.ensure_legal(&input).with_context(place)?;
        }
        Case::new(origin, input).with_answer_file(answer_file.as_deref())
    }

    fn refusal(&self, input: &str, purpose: Purpose) -> Result<Option<String>> {
        match &self.validator {
            Some(validator) if self.profile.has_input => validator.refusal(input, purpose),
            _ => Ok(None),
        }
    }

    fn normalized<'a>(&self, text: &'a str, _: Reader) -> Result<Cow<'a, str>> {
        Ok(match &self.validator {
            Some(validator) if self.profile.has_input => validator.legal_form(text)?.into(),
            _ => with_plain_line_ends(text).into(),
        })
    }

    fn legality(&self, bytes: &[u8]) -> Result<Legality> {
        self.validator.as_ref().context("this problem has no validator")?.legality(bytes)
    }

    fn bounds(&self) -> Vec<Bound> {
        self.growth.get().map(Growth::bounds).unwrap_or_default()
    }

    fn sizes(&self, input: &str) -> Result<Vec<u64>> {
        self.growth.get().map_or(Ok(Vec::new()), |growth| growth.measure(self, input))
    }

    fn solvers(&self) -> Result<Vec<&dyn Solver>> {
        Ok(vec![self.reference()?])
    }

    fn references(&self) -> Vec<&dyn Solver> {
        self.other_references().map(|tool| tool as &dyn Solver).collect()
    }

    fn checker(&self) -> Option<&dyn Checker> {
        self.checker.as_ref().map(|checker| checker as &dyn Checker)
    }

    fn record(&self, origin: &Origin) -> Option<Recording<'_>> {
        let (generator, seed) = self.generator_of(origin)?;
        generator.record(seed)
    }

    fn edits(&self) -> Edits {
        if self.has_validator() { Edits::Generic } else { Edits::None }
    }

    fn language_of(&self, source: &Path) -> Option<&'static str> {
        let folder = self.folder.as_ref()?;
        if absolute(source).ok()?.parent()?.canonicalize().ok()? != folder.path {
            return None;
        }
        folder.languages.get(source.file_name()?.to_str()?).map(Into::into)
    }

    fn notes_on_acceptance(&self, coverage: &Coverage) -> Result<Vec<Note>> {
        notes::on_acceptance(self, coverage)
    }

    fn notes_on_failure(&self, failure: &FailedCase<'_>) -> Result<Vec<Note>> {
        notes::on_failure(self, failure)
    }
}
