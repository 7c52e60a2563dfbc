//! The accepted counts, and what breaks them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// The rise that fails the gate.
pub const TOLERANCE_PERCENT: u64 = 5;

/// Counts by name.
pub type Counts = BTreeMap<String, u64>;

/// Counts, and the compiler that gave them. As text: the compiler, then a count and a name a line.
#[derive(Debug, PartialEq, Eq)]
pub struct Baseline {
    /// Its version and the processor family.
    pub compiler: String,
    /// The accepted counts.
    pub counts: Counts,
}

impl Baseline {
    /// One line for each count that rose too far, has no baseline, or was not measured.
    pub fn breaches(&self, measured: &Counts) -> Vec<String> {
        let risen = measured.iter().filter_map(|(name, &now)| match self.counts.get(name) {
            None => Some(format!("{name} has no baseline")),
            Some(&before) => (now * 100 > before * (100 + TOLERANCE_PERCENT))
                .then(|| format!("{name} rose from {before} to {now}")),
        });
        let gone = self.counts.keys().filter(|name| !measured.contains_key(*name));
        risen.chain(gone.map(|name| format!("{name} is no longer measured"))).collect()
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.compiler)?;
        self.counts.iter().try_for_each(|(name, count)| writeln!(f, "{count:>10} {name}"))
    }
}

impl FromStr for Baseline {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut lines = text.lines();
        let compiler = lines.next().ok_or("it is empty")?.to_owned();
        let counts = lines.zip(2..).map(|(line, number)| {
            let entry = line.trim().split_once(' ');
            let entry =
                entry.and_then(|(count, name)| Some((name.to_owned(), count.parse().ok()?)));
            entry.ok_or_else(|| format!("line {number} is not a count and a name"))
        });
        Ok(Self { compiler, counts: counts.collect::<Result<_, _>>()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn baseline(counts: &str) -> Baseline {
        format!("rustc\n{counts}").parse().unwrap()
    }

    fn breaches(before: &str, now: &str) -> Vec<String> {
        baseline(before).breaches(&baseline(now).counts)
    }

    #[test]
    fn a_rise_of_five_percent_passes_and_one_more_fails() {
        assert!(breaches("1000 a\n1000 b", "1050 a\n500 b").is_empty());
        assert_eq!(breaches("1000 a", "1051 a"), ["a rose from 1000 to 1051"]);
    }

    #[test]
    fn a_count_on_only_one_side_fails() {
        assert_eq!(breaches("1 a", "1 b"), ["b has no baseline", "a is no longer measured"]);
    }

    #[test]
    fn a_baseline_survives_printing_and_a_damaged_one_is_refused() {
        assert_eq!(baseline("1 a\n2 b").to_string().parse(), Ok(baseline("1 a\n2 b")));
        assert!("".parse::<Baseline>().is_err() && "rustc\nmany a".parse::<Baseline>().is_err());
    }
}
