//! A fast function against a plain one.

use std::fmt::Debug;
use std::sync::Arc;

use super::comparison::Comparison;
use super::definition::{Definition, Generate, Label, Sides};
use super::report::{Fault, Side};
use super::source::Source;

/// Starts a test of a function, on the inputs that `generate` makes. `name` is what reports call the
/// test, and the name of its folder in `regressions`.
#[track_caller]
pub fn compare<'a, Input: Debug>(
    name: &str,
    generate: impl Fn(&mut Source) -> Input + Send + Sync + 'a,
) -> Inputs<'a, Input> {
    Inputs { label: Label::new(name), generate: Arc::new(generate) }
}

/// A test that has its inputs, and needs [`fast`](Self::fast) next.
#[must_use]
pub struct Inputs<'a, Input> {
    label: Label,
    generate: Generate<'a, Input>,
}

/// A test that needs [`reference`](Self::reference) next.
#[must_use]
pub struct Fast<'a, Input, F> {
    inputs: Inputs<'a, Input>,
    fast: F,
}

impl<'a, Input: Debug> Inputs<'a, Input> {
    /// Sets the function under test.
    pub fn fast<Output, F: Fn(&Input) -> Output + Send + Sync + 'a>(
        self,
        fast: F,
    ) -> Fast<'a, Input, F> {
        Fast { inputs: self, fast }
    }
}

impl<'a, Input: Debug, Output: PartialEq + Debug, F: Fn(&Input) -> Output + Send + Sync + 'a>
    Fast<'a, Input, F>
{
    /// Sets the plain function that says what is right.
    pub fn reference(
        self,
        reference: impl Fn(&Input) -> Output + Send + Sync + 'a,
    ) -> Comparison<'a, Input> {
        let Self { inputs: Inputs { label, generate }, fast } = self;
        let run = move |input: &Input, sides| {
            let actual = Side::Fast.run(|| fast(input))?;
            if sides == Sides::FastAlone {
                return Ok(());
            }
            Fault::unless_equal(&Side::Reference.run(|| reference(input))?, &actual)
        };
        Comparison::new(Definition { label, generate, run: Arc::new(run), affordable: None })
    }
}
