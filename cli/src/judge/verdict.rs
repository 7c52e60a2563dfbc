//! A report, and what the command line adds to it.

use gridjudge_engine::{Counterexample, Outcome, Report, Saved};
use gridjudge_formats::Visibility;

use crate::arguments::CaseOptions;
use crate::problem::Opened;
use crate::wording::Wording;

pub(crate) struct Verdict {
    pub(super) report: Report,
    pub(super) wording: Wording,
    pub(super) seed: u64,
    /// Where the cases came from, in words.
    pub(super) sources: String,
    /// The most secret kind of test that its reader may see.
    pub(crate) shown: Visibility,
    /// Whether it has a row for each stored test.
    pub(super) lists_tests: bool,
    pub(super) saved: Option<Saved>,
    /// A command that gives this verdict again.
    pub(crate) replay: Option<String>,
}

impl Verdict {
    pub(crate) fn new(opened: &Opened<'_>, cases: &CaseOptions, report: Report) -> Self {
        let mut sources = seeds(opened, cases.seed, &report);
        if cases.tests.is_some() {
            sources += &format!(", {} from --tests", report.tally.tests);
        }
        Self {
            report,
            wording: opened.wording.clone(),
            seed: cases.seed,
            sources,
            shown: Visibility::Secret,
            lists_tests: false,
            saved: None,
            replay: None,
        }
    }

    /// The ways of shrinking that are worth naming.
    pub(super) fn ways(&self, found: &Counterexample) -> Vec<&'static str> {
        found
            .finding
            .ways
            .iter()
            .filter(|_| self.wording.tells_history)
            .map(|way| way.name())
            .collect()
    }
}

/// The run's seed. Where inputs are known only by their own seeds, it is those that matter.
fn seeds(opened: &Opened<'_>, seed: u64, report: &Report) -> String {
    if opened.wording.has_gen_command {
        return format!("seed {seed}");
    }
    if let Outcome::Failed(found) = &report.outcome {
        let (origin, _) = &found.finding.first;
        // A grown input has a side, and no seed.
        let seeded = origin.recipe().filter(|recipe| recipe.side.is_none());
        return seeded.map_or("no seed".into(), |recipe| format!("seed {}", recipe.seed));
    }
    let random_cases = (report.tally.small.run - report.tally.tests)
        .saturating_sub(opened.problem.small_shapes(seed).len() as u64);
    match random_cases.checked_sub(1).and_then(|last| opened.problem.random_recipe(seed, last)) {
        None => "no seed".into(),
        Some(last) if last.seed == seed => format!("seed {seed}"),
        Some(last) => format!("seeds {seed} to {}", last.seed),
    }
}
