//! What the schedule and the shrinker need to know of a problem whose inputs are text.

use crate::case::{Case, Origin};
use crate::recipe::Recipe;
use crate::shrinker::{Recording, Shrinker};

/// A source of legal inputs. [`Problem`](crate::Problem) is one, and other crates may add theirs.
pub trait AnyProblem: Sync {
    /// The sizes of its inputs, and of a default run.
    fn profile(&self) -> Profile;

    /// One of the endless list of small random cases that a seed stands for, if it has any.
    fn random_recipe(&self, seed: u64, index: u64) -> Option<Recipe>;

    /// The names of the full-size inputs that every run tries.
    fn shapes(&self) -> Vec<String>;

    /// The small inputs with a purpose that every run tries.
    fn small_shapes(&self, seed: u64) -> Vec<Recipe>;

    /// Large inputs of each size that matters, if it has no large cases of its own that see to those.
    fn sweep(&self, _seed: u64) -> Vec<Recipe> {
        Vec::new()
    }

    /// The input that a recipe makes, if that can be had quickly. It may be illegal.
    fn candidate(&self, recipe: &Recipe) -> Option<Case>;

    /// Whether an input is known to keep the statement's limits and guarantees.
    fn is_legal(&self, input: &str) -> bool;

    /// Whether an illegal input still has an answer, as one that is only too large does.
    fn is_answerable(&self, _input: &str) -> bool {
        false
    }

    /// Short legal inputs that no generator makes. They show how an input is divided into lines.
    fn stored_samples(&self) -> Vec<String> {
        Vec::new()
    }

    /// The choices that a generator made for the input from this origin, if they can be changed.
    fn record(&self, origin: &Origin) -> Option<Recording<'_, String>>;

    /// How the text of an input can be made simpler.
    fn edits(&self) -> Edits;

    /// The work of running an input, in bytes of an ordinary one.
    fn cost(&self, input: &str) -> usize {
        input.len()
    }
}

/// The sizes of a problem's inputs, and of a default run.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// How many small random cases a run has by default.
    pub random_cases: u64,
    /// The sizes of input that it can be asked for, if it takes a size.
    pub sides: Option<Sides>,
    /// How many full-size shapes are tried before most of the random cases.
    pub early_shapes: u64,
    /// If it takes no size, shrinking first looks among further seeds for a shorter failing input.
    /// It skips that step for an input of up to so many bytes.
    pub short_bytes: usize,
}

/// The sizes of a problem's inputs, in rising order. A side is any measure of size.
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    /// The least at which every shape fits.
    pub least: u32,
    /// The longest of a small random case.
    pub medium: u32,
    /// The statement's greatest.
    pub full: u32,
    /// The longest of a large case in `check` and the fuzzers.
    pub past_contest: u32,
    /// The longest that the solvers take.
    pub most: u32,
    /// How many large random cases a run has by default.
    pub large_cases: u64,
}

/// How the text of an input can be made simpler.
#[derive(Clone, Copy, Debug)]
pub enum Edits {
    /// It cannot, since nothing could tell whether the result is legal.
    None,
    /// By the core's guesses, which the problem's validator checks.
    Generic,
    /// By this function, which offers simpler versions of an input.
    Own(fn(&str, &mut Shrinker<'_>)),
}
