//! What a typed test is made of, and running it on one input.

use std::fmt::{self, Debug};
use std::panic::Location;
use std::sync::Arc;

use super::report::{Abridged, Fault};
use super::source::{Seed, Source};
use crate::guard::{naming_lazily, note_progress};

pub(super) type Generate<'a, Input> = Arc<dyn Fn(&mut Source) -> Input + Send + Sync + 'a>;
pub(super) type Run<'a, Input> =
    Arc<dyn Fn(&Input, Sides) -> Result<(), Box<Fault>> + Send + Sync + 'a>;
pub(super) type Affordable<'a, Input> = Arc<dyn Fn(&Input) -> bool + Send + Sync + 'a>;

/// Which sides get an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sides {
    Both,
    /// The reference cannot afford it, so only a panic can fail it.
    FastAlone,
}

/// What a test is called, and where it is defined.
#[derive(Clone)]
pub(super) struct Label {
    pub(super) name: String,
    pub(super) place: &'static Location<'static>,
}

pub(super) struct Definition<'a, Input> {
    pub(super) label: Label,
    pub(super) generate: Generate<'a, Input>,
    pub(super) run: Run<'a, Input>,
    pub(super) affordable: Option<Affordable<'a, Input>>,
}

impl Label {
    #[track_caller]
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), place: Location::caller() }
    }
}

impl<Input: Debug> Definition<'_, Input> {
    /// If the process dies or hangs meanwhile, standard error has the input.
    #[inline]
    pub(super) fn test(&self, input: &Input) -> Result<Sides, Box<Fault>> {
        note_progress();
        naming_input(input, || {
            let can_afford = self.affordable.as_ref().is_none_or(|affordable| affordable(input));
            let sides = if can_afford { Sides::Both } else { Sides::FastAlone };
            (self.run)(input, sides).map(|()| sides)
        })
    }

    pub(super) fn input(&self, seed: &Seed) -> Input {
        (self.generate)(&mut Source::new(seed))
    }
}

#[inline]
pub(super) fn naming_input<T>(input: &impl Debug, work: impl FnOnce() -> T) -> T {
    naming_lazily(
        &fmt::from_fn(|f| writeln!(f, "this input\n--- input\n{}", Abridged(input))),
        work,
    )
}

impl<Input> Clone for Definition<'_, Input> {
    fn clone(&self) -> Self {
        let Self { label, generate, run, affordable } = self;
        Self {
            label: label.clone(),
            generate: Arc::clone(generate),
            run: Arc::clone(run),
            affordable: affordable.clone(),
        }
    }
}
