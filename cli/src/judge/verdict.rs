//! A report, and what the command line adds to it.

use gridjudge_differential::Way;
use gridjudge_judge::{Counterexample, Outcome, Report, Saved};

use crate::arguments::CaseOptions;
use crate::problem::{Opened, Wording};

pub(crate) struct Verdict {
    pub(super) report: Report,
    pub(super) wording: Wording,
    pub(super) seed: u64,
    /// Where the cases came from, in words.
    pub(super) sources: String,
    /// Whether the cases are the problem's official tests, which are known by their files.
    pub(super) is_official: bool,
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
            is_official: opened.problem.profile().has_official_tests,
            saved: None,
            replay: None,
        }
    }

    /// The ways of shrinking that are worth naming.
    pub(super) fn ways<'a>(&self, found: &'a Counterexample) -> &'a [Way] {
        if self.wording.tells_history { &found.finding.ways } else { &[] }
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
