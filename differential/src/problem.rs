//! What the core asks of a problem.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use crate::case::{Case, Origin};
use crate::method::Method;
use crate::shrinker::{Rules, Shrinker};

/// How a problem is answered, and how its inputs are made simpler.
pub trait Problem: Rules + Sync {
    /// The trusted methods, most literal first. The last should be able to afford any input.
    fn references(&self) -> Vec<&dyn Method>;

    /// For a problem with several right answers: whether `actual` is as good as `expected`.
    fn is_also_right(&self, _input: &str, _expected: &str, _actual: &str) -> bool {
        false
    }

    /// Offers simpler versions of the shrinker's input, which came from `origin`.
    fn simplify(&self, _origin: &dyn Origin, _shrinker: &mut Shrinker<'_>) {}

    /// The work of running an input, in bytes of an ordinary one.
    fn cost(&self, input: &str) -> usize {
        input.len()
    }
}

/// What shrinking arrives at.
pub struct Shrunk {
    /// The smallest failing input that has an origin, and that origin.
    pub named: (Arc<dyn Origin>, String),
    /// The smallest failing input.
    pub smallest: String,
    /// The ways of shrinking that the problem named.
    pub ways: Vec<&'static str>,
}

/// Keeps each legal and smaller input for which `still_fails` says `Continue(true)`. `Break` ends
/// the search, and so does the deadline.
pub fn shrink(
    problem: &dyn Problem,
    case: &Case,
    deadline: Option<Instant>,
    mut still_fails: impl FnMut(&str) -> ControlFlow<(), bool>,
) -> Shrunk {
    let mut shrinker = Shrinker::new(problem, case, deadline, &mut still_fails);
    problem.simplify(&*case.origin, &mut shrinker);
    Shrunk { named: shrinker.named, smallest: shrinker.best, ways: shrinker.ways }
}
