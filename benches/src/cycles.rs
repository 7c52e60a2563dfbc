//! An estimate of cycles from what callgrind counts, and the rule for accepting a new one.

use crate::Counts;

/// One kind of event that costs time.
pub struct Part {
    /// What ends the name of its count.
    pub name: &'static str,
    /// Callgrind's events that add up to it.
    pub events: &'static [&'static str],
    /// What each costs, in quarters of a cycle.
    pub weight: u64,
}

/// The parts of the estimate. A processor overlaps its misses, so each costs less than its latency.
pub const PARTS: [Part; 4] = [
    Part { name: "instructions", events: &["Ir"], weight: 1 },
    Part { name: "mispredictions", events: &["Bcm", "Bim"], weight: 48 },
    Part { name: "l1-misses", events: &["I1mr", "D1mr", "D1mw"], weight: 8 },
    Part { name: "l2-misses", events: &["ILmr", "DLmr", "DLmw"], weight: 32 },
];

/// The job that a part's count belongs to.
fn job(count: &str) -> &str {
    count.rsplit_once('/').map_or(count, |(job, _)| job)
}

/// The cycles of each job, from counts that are named `JOB/PART`.
pub fn cycles(parts: &Counts) -> Counts {
    let mut quarters = Counts::new();
    for (name, count) in parts {
        let part = PARTS.iter().find(|part| name.ends_with(part.name));
        *quarters.entry(job(name).to_owned()).or_default() +=
            count * part.map_or(0, |part| part.weight);
    }
    quarters.into_iter().map(|(job, quarters)| (job, quarters / 4)).collect()
}

/// The next baseline. It takes every gain and every new job, but a rise of any size only for a job
/// that is named in `rises`, alone or by a group such as `mecho/bees`.
///
/// # Errors
///
/// A name that is neither a job nor a group.
pub fn accept(before: &Counts, now: &Counts, rises: &[String]) -> Result<Counts, String> {
    let (old, new) = (cycles(before), cycles(now));
    let names = |name: &String, job: &str| format!("{job}/").starts_with(&format!("{name}/"));
    if let Some(name) = rises.iter().find(|name| !new.keys().any(|job| names(name, job))) {
        return Err(format!("nothing that the gate measures is called {name}"));
    }
    let is_taken = |job: &str| {
        old.get(job).is_none_or(|&old| new[job] <= old) || rises.iter().any(|name| names(name, job))
    };
    let kept = |name: &String| before.get(name).filter(|_| !is_taken(job(name)));
    Ok(now.iter().map(|(name, count)| (name.clone(), *kept(name).unwrap_or(count))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(jobs: &[(&str, u64, u64)]) -> Counts {
        let parts = jobs.iter().flat_map(|&(job, instructions, mispredictions)| {
            [
                (format!("{job}/instructions"), instructions),
                (format!("{job}/mispredictions"), mispredictions),
            ]
        });
        parts.collect()
    }

    #[test]
    fn fewer_instructions_do_not_hide_more_mispredictions() {
        let cycles =
            cycles(&counts(&[("before", 51_000_000, 59_000), ("after", 37_000_000, 676_000)]));
        assert!(cycles["after"] * 100 > cycles["before"] * 125);
    }

    #[test]
    fn a_gain_is_accepted_freely_and_a_rise_only_by_name() {
        let before = counts(&[("p/up", 400, 0), ("p/down", 400, 0), ("p/gone", 4, 0)]);
        let now = counts(&[("p/up", 404, 0), ("p/down", 200, 1), ("p/new", 8, 0)]);
        let kept = counts(&[("p/up", 400, 0), ("p/down", 200, 1), ("p/new", 8, 0)]);
        assert_eq!(accept(&before, &now, &[]), Ok(kept));
        for name in ["p/up", "p"] {
            assert_eq!(accept(&before, &now, &[name.into()]).as_ref(), Ok(&now));
        }
        assert!(accept(&before, &now, &["p/u".into()]).is_err());
    }
}
