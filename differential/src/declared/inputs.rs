//! Making a declared problem's inputs, from a recipe or from a fuzzer's bytes.

use anyhow::{Context, Result};
use arbitrary::Unstructured;

use super::Problem;
use super::filling::{self, FILLS};
use crate::case::{Case, FuzzSize, Origin};
use crate::generator::{random_bytes, seeded};
use crate::problem::{AnyProblem, Edits, Profile};
use crate::recipe::{Family, Recipe};
use crate::shrinker::Recording;
use crate::{draw, sizes};

/// The bytes that a generator gets at first: a header and a slot for each cell of a grid, up to a
/// point. It gets more if it needs them, but one that reads from their end depends on these numbers.
const HEADER_BYTES: usize = 64;
const SLOT_BYTES: usize = 3;
const MOST_SLOTS: usize = 2048 * 2048;
const ITEM_BYTES: usize = 16;
const LARGE_BYTES: usize = 512;
const RANDOM_CASES: u64 = 6000;
/// So many shapes are tried early, so that an array that is too short shows soon.
const EARLY_SHAPES: u64 = 2;
/// Shapes are also tried at this side, which a literal simulation can afford.
const SMALL_SIDE: u32 = 17;

impl AnyProblem for Problem {
    fn profile(&self) -> Profile {
        Profile {
            random_cases: RANDOM_CASES,
            sides: Some(self.sides),
            early_shapes: EARLY_SHAPES,
            short_bytes: usize::MAX,
        }
    }

    fn random_recipe(&self, seed: u64, index: u64) -> Option<Recipe> {
        Some(self.nth_random(seed, index))
    }

    fn shapes(&self) -> Vec<String> {
        self.shapes.iter().map(|shape| shape.name.into()).collect()
    }

    fn small_shapes(&self, seed: u64) -> Vec<Recipe> {
        let side = SMALL_SIDE.min(self.sides.full);
        self.shapes.iter().map(|shape| Recipe::named(shape.name, seed).with_side(side)).collect()
    }

    fn sweep(&self, seed: u64) -> Vec<Recipe> {
        if self.generate_large.is_some() {
            return Vec::new();
        }
        let (least, most) = (self.sides.medium as usize + 1, self.sides.full as usize);
        // The first ways to fill are random.
        let edges = sizes::edges(least, most)
            .into_iter()
            .flat_map(|side| (0..FILLS).map(move |fill| (side, fill)));
        let mut steps: Vec<_> =
            edges.chain(sizes::spread(least, most).map(|side| (side, 0))).collect();
        steps.sort_unstable();
        let first = (seed.rotate_left(32) / FILLS).wrapping_add(1 << 20);
        let recipe = |((side, fill), index): ((usize, u64), u64)| {
            Recipe::large(first.wrapping_add(index).wrapping_mul(FILLS) + fill)
                .with_side(side as u32)
        };
        steps.into_iter().zip(0..).map(recipe).collect()
    }

    fn candidate(&self, recipe: &Recipe) -> Option<Case> {
        self.try_case(recipe).ok()
    }

    fn is_legal(&self, input: &str) -> bool {
        self.validate(input).is_ok()
    }

    fn is_answerable(&self, input: &str) -> bool {
        self.solvers[0].answer(input, u64::MAX).output.is_ok()
    }

    /// The choices behind an input, by the generator that made it. A shape makes none.
    fn record(&self, origin: &Origin) -> Option<Recording<'_, String>> {
        match origin {
            &Origin::Fuzzer { ref bytes, size } => {
                Some(Recording::of_function(move |source| self.fuzzed(size, source), bytes))
            }
            Origin::Generated { recipe, .. } if !matches!(recipe.family, Family::Named(_)) => {
                let recipe = recipe.clone();
                let (bytes, _) = self.seeded(&recipe);
                Some(Recording::of_function(move |source| self.drawn(&recipe, source), &bytes))
            }
            _ => None,
        }
    }

    fn edits(&self) -> Edits {
        match self.edit {
            Some(edit) => Edits::Own(edit),
            None if self.validate.is_some() => Edits::Generic,
            None => Edits::None,
        }
    }

    fn cost(&self, input: &str) -> usize {
        (self.cost)(input)
    }
}

impl Problem {
    /// The case that a recipe makes. The same recipe always gives the same bytes.
    ///
    /// # Panics
    ///
    /// If the recipe names no shape of this problem.
    pub fn case(&self, recipe: &Recipe) -> Case {
        self.try_case(recipe).unwrap_or_else(|error| panic!("{error}"))
    }

    /// One of a run's random cases. They start tiny, then keep cycling from small to medium, so a
    /// run of any length has some of each size.
    pub fn nth_random(&self, seed: u64, index: u64) -> Recipe {
        let medium = self.sides.medium;
        let cycle = [3, 4, 3, 5, 4, 6, 5, 7, 9, 12, 17, 24, medium / 2, medium];
        let place = if index < 64 { index / 16 } else { index % cycle.len() as u64 };
        let side = cycle[place as usize].clamp(self.sides.least, medium);
        Recipe::random(seed.rotate_left(32) ^ index).with_side(side)
    }

    /// The same, with an error for a shape that it lacks.
    pub fn try_case(&self, recipe: &Recipe) -> Result<Case> {
        let side = self.side_of(recipe);
        let seed = recipe.seed;
        let command = format!("{} gen {}", self.program(), self.name);
        let (input, flag) = match &recipe.family {
            Family::Random => (self.seeded(recipe).1, String::new()),
            Family::Large => (self.seeded(recipe).1, " --large".into()),
            Family::Named(name) => {
                let shape = self.shapes.iter().find(|shape| shape.name == name);
                let shape = shape.with_context(|| {
                    format!("{} has no shape '{name}'; see `{command} --list`", self.name)
                })?;
                ((shape.build)(side as usize, seed), format!(" --shape {name}"))
            }
        };
        let words = format!("{command}{flag} --seed {seed} --side {side}");
        Ok(Case::new(Origin::Generated { recipe: recipe.with_side(side), words }, input))
    }

    pub(crate) fn fuzzed(&self, size: FuzzSize, source: &mut Unstructured<'_>) -> String {
        let side = match size {
            FuzzSize::Small => return (self.generate)(source, self.sides.medium),
            FuzzSize::Full => self.sides.full,
            FuzzSize::Contest => self.large_side(source, self.sides.full),
            FuzzSize::PastContest => self.large_side(source, self.sides.past_contest),
        };
        self.generate_large.unwrap_or(self.generate)(source, side)
    }

    fn side_of(&self, recipe: &Recipe) -> u32 {
        let usual =
            if recipe.family == Family::Random { self.sides.medium } else { self.sides.full };
        recipe.side.unwrap_or(usual).clamp(self.sides.least, self.sides.most)
    }

    fn drawn(&self, recipe: &Recipe, source: &mut Unstructured<'_>) -> String {
        let large = self.generate_large.filter(|_| recipe.family == Family::Large);
        large.unwrap_or(self.generate)(source, self.side_of(recipe))
    }

    /// The bytes of a recipe's seed, and what its generator makes of them.
    fn seeded(&self, recipe: &Recipe) -> (Vec<u8>, String) {
        let side = self.side_of(recipe) as usize;
        let (make, length): (fn(u64, usize) -> Vec<u8>, _) =
            match (&recipe.family, self.generate_large) {
                (Family::Large, Some(_)) => (random_bytes, LARGE_BYTES),
                (Family::Large, None) => (filling::of_seed, HEADER_BYTES + ITEM_BYTES * side),
                _ => (
                    random_bytes,
                    HEADER_BYTES + SLOT_BYTES * side.saturating_pow(2).min(MOST_SLOTS),
                ),
            };
        seeded(&|source| self.drawn(recipe, source), |length| make(recipe.seed, length), length)
    }

    /// A generator of small cases reads more bytes for a large one than a fuzzer has. Zeros would follow
    /// those, so this adds others, which a hash of them chooses.
    pub(crate) fn fuzzed_bytes(&self, size: FuzzSize, bytes: &[u8]) -> Vec<u8> {
        if size == FuzzSize::Small || self.generate_large.is_some() {
            return bytes.into();
        }
        let seed = bytes.iter().fold(0_u64, |seed, &byte| seed.wrapping_mul(131) ^ u64::from(byte));
        let make = |length| filling::continued(bytes, seed ^ seed >> 29, length);
        seeded(&|source| self.fuzzed(size, source), make, 4 * bytes.len() + HEADER_BYTES).0
    }

    /// The work grows with the square of the side, so each doubling of it is two fifths as likely.
    fn large_side(&self, source: &mut Unstructured<'_>, most: u32) -> u32 {
        let [octave, low, high] = draw::bytes(source);
        let shares = [102, 41, 16, 7, 3, 2, 1, 1];
        let doublings = shares.iter().filter(|&&share| draw::among(octave, share)).count();
        let least = (self.sides.medium / 2).max(self.sides.least);
        let bottom = (least << doublings).min(most / 2).max(least);
        let is_last = least << doublings >= most / 2 || doublings == shares.len();
        let count = u64::from(if is_last { most } else { 2 * bottom } - bottom) + 1;
        let raw = u64::from(u16::from_le_bytes([low, high]));
        bottom + if count <= 1 << 16 { raw % count } else { ((raw + 1) * (count - 1)) >> 16 } as u32
    }
}
