//! A fast data structure against a plain one. The input is how they start, and a list of calls.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::comparison::Comparison;
use super::definition::{Definition, Generate, Label, Sides, naming_input};
use super::report::{Fault, Side};
use super::source::Source;

/// The greatest is past 2,048, where a structure may grow or rebuild itself.
const USUAL_CALLS: RangeInclusive<usize> = 0..=2100;

type DrawCall<'a, Plain, Call> = Box<dyn Fn(&mut Source, &Plain) -> Call + Send + Sync + 'a>;

/// Starts a test of a data structure. `start` draws what both sides are built from, and `call` draws
/// each call. That one sees the reference as it is before the call, so every call can be legal.
#[track_caller]
pub fn compare_calls<'a, Start: Debug, Plain, Call: Debug>(
    name: &str,
    start: impl Fn(&mut Source) -> Start + Send + Sync + 'a,
    call: impl Fn(&mut Source, &Plain) -> Call + Send + Sync + 'a,
) -> Calls<'a, Start, Plain, Call> {
    Calls {
        label: Label::new(name),
        start: Arc::new(start),
        call: Box::new(call),
        counts: USUAL_CALLS,
    }
}

/// A test that has its calls, and needs [`fast`](Self::fast) next.
#[must_use]
pub struct Calls<'a, Start, Plain, Call> {
    label: Label,
    start: Generate<'a, Start>,
    call: DrawCall<'a, Plain, Call>,
    counts: RangeInclusive<usize>,
}

/// A test that needs [`reference`](Self::reference) next.
#[must_use]
pub struct FastCalls<'a, Start, Plain, Call, New, Apply> {
    calls: Calls<'a, Start, Plain, Call>,
    new: New,
    apply: Apply,
}

impl<'a, Start, Plain, Call> Calls<'a, Start, Plain, Call> {
    /// Sets how many calls an input may have. The default is up to 2,100.
    pub fn with_calls(self, counts: RangeInclusive<usize>) -> Self {
        Self { counts, ..self }
    }

    /// Sets how the structure under test is built, and how it takes a call.
    pub fn fast<State, Output, New, Apply>(
        self,
        new: New,
        apply: Apply,
    ) -> FastCalls<'a, Start, Plain, Call, New, Apply>
    where
        New: Fn(&Start) -> State + Send + Sync + 'a,
        Apply: Fn(&mut State, &Call) -> Output + Send + Sync + 'a,
    {
        FastCalls { calls: self, new, apply }
    }
}

impl<'a, Start: Debug + 'a, Plain: 'a, Call: Debug + 'a, New, Apply>
    FastCalls<'a, Start, Plain, Call, New, Apply>
{
    /// Sets the same for the plain structure that says what is right.
    pub fn reference<State, Output: PartialEq + Debug>(
        self,
        new_plain: impl Fn(&Start) -> Plain + Send + Sync + 'a,
        apply_plain: impl Fn(&mut Plain, &Call) -> Output + Send + Sync + 'a,
    ) -> Comparison<'a, (Start, Vec<Call>)>
    where
        New: Fn(&Start) -> State + Send + Sync + 'a,
        Apply: Fn(&mut State, &Call) -> Output + Send + Sync + 'a,
    {
        let Self { calls: Calls { label, start, call, counts }, new, apply } = self;
        let reference = Arc::new((new_plain, apply_plain));

        let model = Arc::clone(&reference);
        // If the reference panics here, the list ends there. It then panics again in the test itself.
        let generate = move |source: &mut Source| {
            let start = start(source);
            let mut plain = naming_input(&start, || Side::Reference.run(|| model.0(&start))).ok();
            let mut calls = Vec::new();
            source.vec(counts.clone(), |source| {
                let Some(state) = &mut plain else { return };
                calls.push(call(source, state));
                let apply = || Side::Reference.run(|| model.1(state, &calls[calls.len() - 1]));
                if naming_input(&(&start, &calls), apply).is_err() {
                    plain = None;
                }
            });
            (start, calls)
        };

        let run = move |(start, calls): &(Start, Vec<Call>), sides| {
            let mut state = Side::Fast.run(|| new(start))?;
            let mut plain = (sides == Sides::Both)
                .then(|| Side::Reference.run(|| reference.0(start)))
                .transpose()?;
            for (index, call) in calls.iter().enumerate() {
                let mut step = || {
                    let actual = Side::Fast.run(|| apply(&mut state, call))?;
                    let Some(plain) = &mut plain else { return Ok(()) };
                    Fault::unless_equal(&Side::Reference.run(|| reference.1(plain, call))?, &actual)
                };
                step().map_err(|fault| fault.at_call(index + 1, call))?;
            }
            Ok(())
        };
        Comparison::new(Definition {
            label,
            generate: Arc::new(generate),
            run: Arc::new(run),
            affordable: None,
        })
    }
}
