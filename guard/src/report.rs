//! The result of a comparison.

use std::fmt;

use serde::Serialize;

use crate::ratio::Ratio;
use crate::targets::Target;

/// What a bench's ratio shows, against the percentage that is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is surely slower by more than that.
    Slower,
    /// It surely is not.
    Fine,
    /// It is surely faster by more than that.
    Faster,
    /// The times do not tell.
    Undecided,
}

/// A bench that was compared.
#[derive(Serialize)]
pub struct Row {
    /// Its package.
    pub package: String,
    /// Its bench target.
    pub target: String,
    /// Its own name.
    pub name: String,
    /// Its time now, over its time at the revision.
    pub ratio: Ratio,
    /// What that shows.
    pub verdict: Verdict,
}

/// A bench or a whole target that was not compared.
#[derive(Serialize)]
pub struct Skipped {
    package: String,
    target: String,
    name: Option<String>,
    reason: String,
}

impl Skipped {
    pub(crate) fn new(target: &Target, name: Option<&str>, reason: String) -> Self {
        Self {
            package: target.package.clone(),
            target: target.name.clone(),
            name: name.map(String::from),
            reason,
        }
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { package, target, name, reason } = self;
        let part = name.as_ref().map(|name| format!("{name} in ")).unwrap_or_default();
        write!(f, "Skipped {part}the target {target} of {package}: {reason}.")
    }
}

/// A whole comparison. It displays as a table with a summary.
#[derive(Serialize)]
pub struct Report {
    /// What the working tree was compared with.
    pub revision: String,
    /// That revision's hash.
    pub commit: String,
    /// The slowdown that is allowed.
    pub percent: f64,
    /// What was compared.
    pub benches: Vec<Row>,
    /// What was not.
    pub skipped: Vec<Skipped>,
}

impl Report {
    /// Whether any bench is surely slower.
    pub fn is_slower(&self) -> bool {
        self.with(Verdict::Slower).next().is_some()
    }

    /// Whether no bench could be decided at all.
    pub fn is_undecided(&self) -> bool {
        self.with(Verdict::Undecided).count() == self.benches.len()
    }

    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Row> {
        self.benches.iter().filter(move |row| row.verdict == verdict)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { revision, percent, benches, skipped, .. } = self;
        let width = benches.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
        for rows in benches
            .chunk_by(|one, next| (&one.package, &one.target) == (&next.package, &next.target))
        {
            writeln!(f, "{}, target {}", rows[0].package, rows[0].target)?;
            for Row { name, ratio: Ratio { low, median, high, .. }, verdict, .. } in rows {
                let word = match verdict {
                    Verdict::Slower => "  slower",
                    Verdict::Fine => "",
                    Verdict::Faster => "  faster",
                    Verdict::Undecided => "  undecided",
                };
                writeln!(f, "  {name:width$}  {median:.2}×  ({low:.2} to {high:.2}){word}")?;
            }
        }
        writeln!(f)?;
        for skipped in skipped {
            writeln!(f, "{skipped}")?;
        }
        for Row { name, ratio, .. } in self.with(Verdict::Undecided) {
            let pairs = ratio.pairs;
            writeln!(
                f,
                "After {pairs} pairs of runs, it is not clear whether {name} is more than {percent}% slower."
            )?;
        }
        for Row { name, ratio, .. } in self.with(Verdict::Slower) {
            writeln!(f, "{name} takes {:.2} times as long as at {revision}.", ratio.median)?;
        }
        if !self.is_slower() {
            writeln!(
                f,
                "No bench is surely more than {percent}% slower than at {revision} ({} compared).",
                benches.len()
            )?;
        }
        Ok(())
    }
}
