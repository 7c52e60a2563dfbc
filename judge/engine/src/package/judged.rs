//! A package as the core and the judge see it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use gridjudge_differential::{
    AnyProblem, Case as TextCase, Edits, Origin, Profile, Recipe, Recording, Way,
};
use gridjudge_formats::{
    Description, Group, Growing, Limits, Objective, Owner, Role, Test, Visibility,
};
use gridjudge_runner::{NamedFiles, interrupt};
use xxhash_rust::xxh3::xxh3_128;

use super::kept::{self, KeptRuns};
use super::subtask::Subtask;
use super::timing::Timing;
use super::{answers, basis, export, inputs, proof};
use crate::case::Case;
use crate::coverage::{Bound, Coverage};
use crate::data::Data;
use crate::exported::Exported;
use crate::growing::{self, Growth, Shape};
use crate::note::{Note, NoteKind};
use crate::options::Options;
use crate::problem::{Judged, Legality, Purpose, Terms};
use crate::programs::parts::Parts;
use crate::programs::tool::{self, Tool};
use crate::score::Slot;

/// A stored test shows how an input is divided into lines if it is no longer than this.
const SAMPLE_BYTES: usize = 64 << 10;

/// A problem that is made of files and programs. Each program is built when it is first needed.
pub struct Package {
    pub(crate) parts: Parts,
    pub(crate) timing: Timing,
    pub(crate) growth: OnceLock<Growth>,
    /// What the checker let pass when it was tried.
    pub(crate) leniency: OnceLock<Note>,
    kept: KeptRuns,
    reuses_cases: bool,
    /// By the hash of an input. Many programs may be graded on it.
    doubts: Mutex<HashMap<u128, Option<String>>>,
}

impl Package {
    /// `name` is how messages call it. `show` is told what is being built or grown, and gets an empty
    /// text when that is over.
    pub fn new(
        name: String,
        description: Description,
        options: &Options,
        show: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self> {
        let parts = Parts::new(name, description, options, Box::new(show))?;
        Ok(Self {
            // The user's own programs may read anything, and are being edited.
            reuses_cases: options.reuses_cases
                && matches!(parts.owner, Owner::Other { .. })
                && parts.interactor.is_none(),
            parts,
            kept: KeptRuns::default(),
            timing: Timing::default(),
            growth: OnceLock::new(),
            leniency: OnceLock::new(),
            doubts: Mutex::default(),
        })
    }

    /// The grown inputs. There are none until the package is prepared.
    fn grown(&self) -> &[Shape] {
        self.growth.get().map_or(&[], |growth| &growth.shapes)
    }

    /// The same for a command that judges nothing, and so works even if the reference does not.
    fn grown_now(&self) -> Result<&[Shape]> {
        if self.has_to_grow() && self.prepare(0).and_then(|()| self.grow()).is_err() {
            interrupt::check()?;
        }
        Ok(self.grown())
    }

    fn build_what_is_needed(&self) -> Result<()> {
        let parts = &self.parts;
        // An interactor may need no reference.
        let needs_reference = parts.needed.contains(&Role::Reference)
            && (parts.interactor.is_none() || !parts.references.is_empty());
        let first_reference = needs_reference.then(|| parts.first_reference()).transpose()?;
        let is_generator = |tool: &&Tool| matches!(tool.role, Role::Generator | Role::Single);
        let needed = || {
            parts
                .tools()
                .filter(|tool| tool.role != Role::Reference && parts.needed.contains(&tool.role))
        };
        (parts.show)("building the problem's programs");
        tool::build(parts.tools().filter(is_generator).chain(needed()).chain(first_reference));
        (parts.show)("");
        if needs_reference {
            parts.reference()?;
        }
        // Someone else's problem can do without a generator that does not build here, and an AC says so.
        let has_cases = !parts.tests.is_empty()
            || parts.tools().filter(is_generator).any(|tool| tool.unbuilt().is_none());
        let can_do_without = has_cases && matches!(parts.owner, Owner::Other { .. });
        needed()
            .chain(parts.tools().filter(|tool| is_generator(tool) && !can_do_without))
            .try_for_each(|tool| tool.program().map(drop))
    }
}

impl Drop for Package {
    fn drop(&mut self) {
        self.kept.store(&self.parts);
    }
}

impl AnyProblem for Package {
    fn profile(&self) -> Profile {
        // Another of several generators may fail on a much simpler input. A slow program should hear so in seconds.
        let short_bytes = if let Owner::User = self.parts.owner { 4 << 10 } else { 0 };
        Profile { random_cases: 2000, sides: None, early_shapes: u64::MAX, short_bytes }
    }

    fn random_recipe(&self, seed: u64, index: u64) -> Option<Recipe> {
        inputs::random_recipe(&self.parts, seed, index)
    }

    fn shapes(&self) -> Vec<String> {
        let built = self.parts.singles.iter().filter(|single| single.tool.unbuilt().is_none());
        let grown = self.grown().iter().filter(|shape| shape.is_large);
        built.map(|single| &single.name).chain(grown.map(|shape| &shape.name)).cloned().collect()
    }

    fn small_shapes(&self, _: u64) -> Vec<Recipe> {
        self.grown()
            .iter()
            .filter(|shape| !shape.is_large)
            .map(|shape| Recipe::named(&shape.name, 0))
            .collect()
    }

    fn candidate(&self, recipe: &Recipe) -> Option<TextCase> {
        let case = self.generate(recipe, Purpose::Candidate).ok()?;
        Some(TextCase::new(case.origin, case.input.text().ok()?))
    }

    fn is_legal(&self, input: &str) -> bool {
        matches!(self.parts.validators.refusal(&input.into(), Purpose::Candidate), Ok(None))
    }

    fn stored_samples(&self) -> Vec<String> {
        let short = self
            .parts
            .tests
            .iter()
            .map(|(case, _)| case)
            .filter(|case| case.is_official() && case.input.size() <= SAMPLE_BYTES);
        short.take(40).flat_map(|case| case.input.text()).collect()
    }

    fn record(&self, origin: &Origin) -> Option<Recording<'_, String>> {
        let (generator, seed) = inputs::generator_of(&self.parts, origin)?;
        generator.record(seed)
    }

    fn edits(&self) -> Edits {
        if basis::obstacle_to_editing(&self.parts).is_none() { Edits::Generic } else { Edits::None }
    }
}

impl Judged for Package {
    fn terms(&self) -> Terms {
        let Parts { limits, allowances, checker, interactor, has_input, .. } = &self.parts;
        Terms {
            memory: limits.memory,
            output: if limits.output == 0 && checker.is_some() {
                Limits::FREE_OUTPUT_BYTES
            } else {
                limits.output
            },
            objective: self.parts.objective,
            allowances: *allowances,
            takes_newest_cpp: true,
            random_time: Duration::from_secs(30),
            has_input: *has_input,
            is_interactive: interactor.is_some(),
        }
    }

    fn time_limit(&self) -> Result<Duration> {
        self.timing.limit(&self.parts)
    }

    fn files(&self) -> Option<NamedFiles> {
        self.parts.files.clone()
    }

    fn language_of(&self, source: &Path) -> Option<&'static str> {
        let real = source.canonicalize().ok()?;
        let mut own = self
            .parts
            .references
            .iter()
            .chain(self.parts.solutions.iter().map(|solution| &solution.tool));
        own.find(|tool| tool.path().canonicalize().is_ok_and(|path| path == real))
            .map(|tool| tool.language().name())
    }

    fn prepare(&self, seed: u64) -> Result<()> {
        self.build_what_is_needed()?;
        if self.reuses_cases {
            self.kept.load(&self.parts);
        }
        if let Some(note) = proof::prove(self, &self.parts, seed)? {
            self.leniency.get_or_init(|| note);
        }
        Ok(())
    }

    fn has_to_grow(&self) -> bool {
        self.parts.growing != Growing::Never && self.growth.get().is_none()
    }

    fn grow(&self) -> Result<()> {
        if self.has_to_grow() {
            let growth = growing::kept_or_grown(&self.parts, self)?;
            if let (Growing::Required, Some(obstacle)) = (self.parts.growing, &growth.obstacle) {
                bail!("--large cannot grow inputs, because {obstacle}");
            }
            self.growth.get_or_init(|| growth);
        }
        Ok(())
    }

    fn tests(&self) -> Vec<Case> {
        self.parts.tests.iter().map(|(case, _)| case.clone()).collect()
    }

    fn groups(&self) -> Option<&Group<Slot>> {
        self.parts.groups.as_ref()
    }

    fn subtask(&self, place: usize) -> Option<Box<dyn AnyProblem + '_>> {
        let (_, flags) =
            self.parts.tests.get(place).filter(|_| self.parts.objective != Objective::Pass)?;
        Some(Box::new(Subtask { package: self, flags }))
    }

    fn added(&self, test: &Test) -> Result<Case> {
        self.parts.added(test)
    }

    fn generate(&self, recipe: &Recipe, purpose: Purpose) -> Result<Case> {
        inputs::generate(&self.parts, &self.kept, recipe, purpose, || self.grown_now())
    }

    fn named_generators(&self) -> Result<Vec<(String, String)>> {
        let seeded = self
            .parts
            .generators
            .iter()
            .map(|one| (one.name.clone(), "an input for each --seed".into()));
        let singles =
            self.parts.singles.iter().map(|one| (one.name.clone(), "one large input".into()));
        let grown = self
            .grown_now()?
            .iter()
            .map(|one| (one.name.clone(), format!("{} ({} bytes)", one.about, one.bytes)));
        Ok(seeded.chain(singles).chain(grown).collect())
    }

    fn normalized(&self, saved: &Data) -> Result<Data> {
        self.parts.validators.legal_form(saved)
    }

    fn legality(&self, saved: &[u8]) -> Result<Legality> {
        if let Some(validator) = self.parts.unusable(Role::Validator) {
            bail!("{} cannot be run: {}", validator.name, validator.reason);
        }
        ensure!(!self.parts.validators.all.is_empty(), "this problem has no validator");
        self.parts.validators.legality(&saved.to_vec().into())
    }

    fn methods(&self) -> Result<Vec<&str>> {
        if self.parts.interactor.is_some() {
            return Ok(vec!["the interactor"]);
        }
        Ok([self.parts.reference()?]
            .into_iter()
            .chain(self.parts.other_references())
            .map(Tool::file_name)
            .collect())
    }

    fn solve(&self, method: &str, saved: Vec<u8>) -> Result<Vec<u8>> {
        let input = self.normalized(&saved.into())?;
        match self.parts.references.iter().find(|tool| tool.file_name() == method) {
            Some(reference) => reference.output_on(&input),
            None => Ok(self
                .answer(&input, Purpose::Report)?
                .context("there is no answer")?
                .bytes()?
                .to_vec()),
        }
    }

    fn answer(&self, input: &Data, purpose: Purpose) -> Result<Option<Data>> {
        if purpose != Purpose::Case || input.size() > kept::LONGEST_BYTES {
            return answers::answer(&self.parts, input, purpose);
        }
        let key = ("answer", input.bytes()?);
        if let Some(answer) = self.kept.get(&key) {
            return Ok(Some(answer.into()));
        }
        let answer = answers::answer(&self.parts, input, purpose)?;
        if let Some(answer) = &answer
            && let Ok(text) = str::from_utf8(&answer.bytes()?)
        {
            self.kept.insert(key, text);
        }
        Ok(answer)
    }

    fn doubt(&self, case: &Case, purpose: Purpose) -> Result<Option<String>> {
        let key = xxh3_128(&case.input.bytes()?);
        let doubts = || self.doubts.lock().expect("no job panics");
        if let Some(known) = doubts().get(&key).filter(|_| purpose != Purpose::Report) {
            return Ok(known.clone());
        }
        let doubt = answers::doubt(&self.parts, case, purpose)?;
        doubts().insert(key, doubt.clone());
        Ok(doubt)
    }

    fn confirm(&self, case: &Case, _: Purpose) -> Result<Option<String>> {
        answers::confirm(&self.parts, case)
    }

    fn bounds(&self) -> Vec<Bound> {
        self.growth.get().map(Growth::bounds).unwrap_or_default()
    }

    fn sizes(&self, input: &Data) -> Result<Vec<u64>> {
        let Some(growth) = self.growth.get() else { return Ok(Vec::new()) };
        let measure = || Ok(serde_json::to_string(&growth.measure(&self.parts, input)?)?);
        let sizes = self.kept.or_run(("sizes", growth.places(), input.bytes()?), measure)?;
        Ok(serde_json::from_str(&sizes)?)
    }

    fn notes_on_acceptance(&self, coverage: &Coverage) -> Result<Vec<Note>> {
        let mut notes = basis::on_acceptance(&self.parts, self.growth.get(), coverage)?;
        let unused =
            self.parts.unused.iter().map(|warning| format!("Not all was tried: {warning}."));
        notes.extend(unused.map(|text| NoteKind::CutShort.note(text).about(Visibility::Secret)));
        notes.extend(self.leniency.get().cloned());
        notes.extend(self.timing.note(&self.parts));
        Ok(notes)
    }

    fn notes_on_failure(&self, case: &Case, ways: &[Way]) -> Result<Vec<Note>> {
        let mut notes = basis::on_failure(&self.parts, self.grown(), case, ways)?;
        notes.extend(self.timing.note(&self.parts));
        Ok(notes)
    }

    fn exported(&self, name: &str) -> Result<Exported> {
        let exported = export::programs(&self.parts, name)?;
        self.prepare(0)?;
        self.grow()?;
        Ok(exported)
    }
}
