//! A typed test, and its three ways to run.

use std::fmt::Debug;
use std::sync::Arc;

use super::definition::Definition;
use super::regressions::{self, Regression, regression};
use super::report::{Abridged, Covered, Fault, Mismatch};
use super::run::{Found, run};
use super::shrink::{Shrunk, shrink};
use super::source::{Seed, Source};
use crate::guard::watch_for_hangs;
use crate::parallel::on_deep_stack;
use crate::seed::{self, SEED};

/// A fast side and its reference, with their inputs. [`compare`](crate::compare) and
/// [`compare_calls`](crate::compare_calls) make one.
#[must_use = "a test does nothing until `assert`, `check` or `fuzz` is called"]
pub struct Comparison<'a, Input> {
    test: Definition<'a, Input>,
    seed: Option<u64>,
}

impl<'a, Input: Debug> Comparison<'a, Input> {
    pub(super) fn new(test: Definition<'a, Input>) -> Self {
        Self { test, seed: None }
    }

    /// Says which inputs the reference can afford. On any other, the fast side runs alone, and fails
    /// only by a panic, such as an overflow.
    pub fn affordable(mut self, affordable: impl Fn(&Input) -> bool + Send + Sync + 'a) -> Self {
        self.test.affordable = Some(Arc::new(affordable));
        self
    }

    /// The same test on other inputs. The default seed is 0, unless `GRIDJUDGE_SEED` gives another.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { test: self.test.clone(), seed: Some(seed) }
    }

    /// For a `#[test]`. It tries the saved failures, and then inputs from tiny to the greatest, on every
    /// core. It prints what it covered.
    ///
    /// # Panics
    ///
    /// With the shrunk input, which it saves in `regressions`. It also panics if a saved failure no
    /// longer makes its input, or if nothing was compared.
    #[track_caller]
    pub fn assert(&self) {
        let name = &self.test.label.name;
        let saved = match regressions::load(&self.test) {
            Ok(saved) => saved,
            Err(error) => panic!("{name}: {error:#}"),
        };
        match run(&self.test, saved, self.seed()) {
            Ok(covered) => println!("{name}: {covered}"),
            Err(found) => {
                let again = if self.seed.is_some() {
                    seed::test_command()
                } else {
                    seed::test_command().map(|command| format!("{SEED}={} {command}", self.seed()))
                };
                let again = again.map(|command| format!("To run this test again: {command}\n"));
                panic!("{}{}", self.saved_report(&self.shrunk(found)), again.unwrap_or_default());
            }
        }
    }

    /// As [`assert`](Self::assert), but it returns its result, and reads and writes no file.
    ///
    /// # Errors
    ///
    /// The outputs differ, a side panics, or nothing was compared.
    ///
    /// # Panics
    ///
    /// If the generator does.
    pub fn check(&self) -> Result<Covered, Box<Mismatch<Input>>> {
        run(&self.test, Vec::new(), self.seed()).map_err(|found| {
            let mut mismatch = self.mismatch(&self.shrunk(found));
            mismatch.report += &format!("To find it again: .with_seed({}).check()\n", self.seed());
            Box::new(mismatch)
        })
    }

    /// For a fuzz target. It tries the one input that these bytes make, which may have any size.
    ///
    /// # Panics
    ///
    /// With the shrunk input, which it saves in `regressions`.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        let seed = Seed::Fuzzer(bytes.into());
        if let Err(fault) = self.test.test(&self.test.input(&seed)) {
            panic!("{}", self.saved_report(&self.shrunk(Found { seed, fault })));
        }
    }

    /// Tries one input of your own, as it is.
    ///
    /// # Panics
    ///
    /// If it fails.
    #[track_caller]
    pub fn assert_on(&self, input: &Input) {
        if let Err(fault) = self.test.test(input) {
            panic!("{}", self.report(input, &fault));
        }
    }

    /// The input that [`fuzz`](Self::fuzz) makes of these bytes.
    pub fn fuzzed_input(&self, bytes: &[u8]) -> Input {
        self.test.input(&Seed::Fuzzer(bytes.into()))
    }

    /// That input as a file, without running it.
    #[doc(hidden)]
    pub fn regression(&self, bytes: &[u8]) -> Regression {
        let (input, choices) = Source::record(&Seed::Fuzzer(bytes.into()), &*self.test.generate);
        let report = format!("{}\n", Abridged(&input));
        regression(&self.test.label, Mismatch { input, report }, &choices)
    }

    /// What [`fuzz`](Self::fuzz) would save for these bytes.
    #[doc(hidden)]
    pub fn shrunk_regression(&self, bytes: &[u8]) -> Option<Regression> {
        let seed = Seed::Fuzzer(bytes.into());
        let fault = self.test.test(&self.test.input(&seed)).err()?;
        let shrunk = self.shrunk(Found { seed, fault });
        Some(regression(&self.test.label, self.mismatch(&shrunk), &shrunk.choices))
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(seed::from_environment)
    }

    fn shrunk(&self, found: Found) -> Shrunk {
        on_deep_stack(|| {
            watch_for_hangs();
            shrink(&self.test, found)
        })
    }

    fn report(&self, input: &Input, Fault { summary, details }: &Fault) -> String {
        format!("{}: {summary}\n--- input\n{}\n{details}", self.test.label.name, Abridged(input))
    }

    fn mismatch(&self, Shrunk { choices, fault, remark }: &Shrunk) -> Mismatch<Input> {
        let input = self.test.input(&Seed::Choices(choices[..].into()));
        let report = self.report(&input, fault) + remark;
        Mismatch { input, report }
    }

    fn saved_report(&self, shrunk: &Shrunk) -> String {
        let regression = regression(&self.test.label, self.mismatch(shrunk), &shrunk.choices);
        let Regression { report, path, .. } = &regression;
        // That nothing was compared is no fault of this input's.
        if shrunk.fault.details.is_empty() {
            return report.clone();
        }
        match regressions::save(&regression) {
            Ok(()) => format!(
                "{report}It is saved in {}, and `assert` tries it first from now on.\n",
                path.display()
            ),
            Err(error) => format!("{report}It could not be saved: {error:#}\n"),
        }
    }
}
