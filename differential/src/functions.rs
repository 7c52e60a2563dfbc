//! Functions in this process, as a subject.

use anyhow::Result;

use crate::case::Case;
use crate::guard::naming;
use crate::method::{Answer, Method, Source};
use crate::oracle::{Disagreement, Oracle};
use crate::subject::{Confirmation, Effort, Subject, Verdict};

/// A few seconds of work at any size.
const SHRINK_BYTES: usize = 40_000_000;

/// One or more methods, each of which must agree with the oracle and with a case's stored answer.
pub struct Functions<'a, M> {
    oracle: Oracle<'a>,
    methods: &'a [M],
}

impl<'a, M: Method> Functions<'a, M> {
    /// Joins them to their oracle.
    ///
    /// # Panics
    ///
    /// If there is no method.
    pub fn new(oracle: Oracle<'a>, methods: &'a [M]) -> Self {
        assert!(!methods.is_empty(), "there is no function to test");
        Self { oracle, methods }
    }

    /// Names the most trusted source that the methods agree with, if any could judge the input.
    ///
    /// # Errors
    ///
    /// Two answers differ, or a method panicked.
    pub fn compare(
        &self,
        input: &str,
        stored: Option<&str>,
    ) -> Result<Option<Source>, Box<Disagreement>> {
        let solved = self.methods.iter().map(|method| Answer::of(method, input, u64::MAX));
        let stored = stored.map(|text| Answer { source: Source::Stored, output: Ok(text.into()) });
        self.oracle.judge(input, solved.chain(stored).collect())
    }
}

impl<M: Method> Subject for Functions<'_, M> {
    type Fault = Disagreement;

    fn test(&mut self, Case { origin, input, answer }: &Case) -> Result<Verdict<Disagreement>> {
        Ok(match naming(origin, input, || self.compare(input, answer.as_deref())) {
            Ok(Some(_)) => Verdict::Right,
            Ok(None) => Verdict::Unknown,
            Err(found) => Verdict::Wrong(*found),
        })
    }

    /// A stored answer is about one input only.
    fn effort(&self, fault: &Disagreement) -> Effort {
        if fault.actual.source == Source::Stored {
            Effort::Nothing
        } else {
            Effort::Bytes(SHRINK_BYTES)
        }
    }

    /// A stored answer is blamed only if the methods agree without it.
    fn confirm(
        &mut self,
        case: &Case,
        fault: Disagreement,
        _: bool,
    ) -> Result<Confirmation<Disagreement>> {
        let is_stored = fault.actual.source == Source::Stored;
        let without = is_stored.then(|| self.compare(&case.input, None).err()).flatten();
        Ok(Confirmation::Stands(without.map_or(fault, |found| *found)))
    }

    fn is_like(&self, first: &Disagreement, other: &Disagreement) -> bool {
        first.actual.source == other.actual.source
    }
}
