//! A time limit that is not stated, and follows from how long the authors' submissions take.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gridjudge_differential::first_found;
use gridjudge_formats::{Fault, Measurement, Role, TimeLimit};
use gridjudge_runner::interrupt;
use serde::{Deserialize, Serialize};

use crate::failure::fault_of;
use crate::note::{Note, NoteKind};
use crate::problem::Purpose;
use crate::programs::parts::{Parts, Solution};
use crate::programs::tool::{self, Tool};
use crate::score::{GroupResult, Mark};
use crate::worker::run_case;

/// At most so many of the slowest runs are made again alone, since other work can only slow a run.
const MOST_REPEATS: usize = 5;
/// A kept time is dropped if its run now takes less than this share of it, and that lowers the limit.
const STALE_SHARE: f64 = 0.8;

#[derive(Default)]
pub(crate) struct Timing {
    slowest: OnceLock<Timed>,
    /// By name, the runs of each submission that has already been judged on every test.
    known: Mutex<HashMap<String, Vec<Timed>>>,
}

/// One submission's run on one test.
#[derive(Serialize, Deserialize)]
struct Timed {
    solution: String,
    test: usize,
    seconds: f64,
}

impl Timing {
    pub(super) fn limit(&self, parts: &Parts) -> Result<Duration> {
        let rule = match &parts.limits.time {
            TimeLimit::Stated(limit) => return Ok(*limit),
            TimeLimit::Unknown(reason) => bail!("{reason}; add --time-limit"),
            TimeLimit::Measured(rule) => rule,
        };
        if self.slowest.get().is_none() {
            let slowest =
                kept_or_measured(parts, rule, &mut self.known.lock().expect("no job panics"));
            (parts.show)("");
            interrupt::check()?;
            let slowest = slowest?;
            self.slowest.get_or_init(|| slowest);
        }
        Ok(Duration::try_from_secs_f64(limit_for(rule, self.slowest.wait().seconds))?)
    }

    pub(crate) fn is_measured(&self) -> bool {
        self.slowest.get().is_some()
    }

    /// Whether the limit follows from this submission's runs.
    pub(crate) fn rests_on(&self, parts: &Parts, solution: &Solution) -> bool {
        matches!(&parts.limits.time, TimeLimit::Measured(rule) if rule.solutions.contains(&solution.name))
    }

    /// Takes a submission's times from its verdict, if it has passed every test.
    pub(crate) fn learn(&self, solution: &Solution, result: &GroupResult, tests: usize) {
        let runs = result.tests.iter().filter(|test| test.run < tests).map(|test| {
            let (time, _) =
                test.cost.filter(|_| matches!(test.mark, Mark::Accepted | Mark::Partial))?;
            Some(Timed {
                solution: solution.name.clone(),
                test: test.run,
                seconds: time.as_secs_f64(),
            })
        });
        if let Some(mut runs) = runs.collect::<Option<Vec<Timed>>>() {
            runs.sort_by_key(|run| run.test);
            runs.dedup_by_key(|run| run.test);
            self.known.lock().expect("no job panics").insert(solution.name.clone(), runs);
        }
    }

    /// Where the limit came from, if it was measured.
    pub(super) fn note(&self, parts: &Parts) -> Option<Note> {
        let (
            TimeLimit::Measured(Measurement { multiplier, .. }),
            Some(Timed { solution, seconds, .. }),
        ) = (&parts.limits.time, self.slowest.get())
        else {
            return None;
        };
        Some(NoteKind::Coverage.note(format!(
            "The package states no time limit. It was set to {multiplier} times the {seconds:.2} s that {solution} \
             takes here, and rounded up."
        )))
    }
}

fn limit_for(rule: &Measurement, seconds: f64) -> f64 {
    (seconds * rule.multiplier / rule.resolution).ceil().max(1.0) * rule.resolution
}

/// Which run is the slowest is kept with the builds. Its time is trusted only while that run repeats it.
fn kept_or_measured(
    parts: &Parts,
    rule: &Measurement,
    known: &mut HashMap<String, Vec<Timed>>,
) -> Result<Timed> {
    const NO_LIMIT: &str = "the package states no time limit, and has no accepted solution that runs here; add --time-limit";
    (parts.show)("building the authors' submissions, to set the time limit");
    let mut solutions: Vec<&Solution> =
        parts.solutions.iter().filter(|one| rule.solutions.contains(&one.name)).collect();
    let interactor = parts.tools().find(|tool| tool.role == Role::Interactor);
    tool::build(solutions.iter().map(|one| &*one.tool).chain(interactor));
    solutions.retain(|one| one.tool.unbuilt().is_none());
    let accepted = solutions.iter().find(|one| one.is_accepted).context(NO_LIMIT)?;

    let tools = solutions.iter().map(|one| &*one.tool).chain(interactor);
    let files = tools.flat_map(Tool::files).chain(parts.test_files()).collect();
    let recipe: Vec<_> =
        solutions.iter().map(|one| (&one.name, one.tool.language().name())).collect();
    let memo = accepted.tool.builder.memo(("slowest run", recipe), files);
    let again = |timed: &Timed| {
        let solution = solutions.iter().find(|one| one.name == timed.solution).context(NO_LIMIT)?;
        anyhow::Ok(
            time(parts, solution, timed.test)?
                .map_or(timed.seconds, |seconds| seconds.min(timed.seconds)),
        )
    };
    let is_least = |timed: &Timed| limit_for(rule, timed.seconds) == limit_for(rule, 0.0);
    if let Some(kept) = memo.load().and_then(|text| serde_json::from_str::<Timed>(&text).ok()) {
        let now = if is_least(&kept) { kept.seconds } else { again(&kept)? };
        if now > STALE_SHARE * kept.seconds || limit_for(rule, now) == limit_for(rule, kept.seconds)
        {
            return Ok(kept);
        }
    }

    let mut runs = Vec::new();
    for solution in &solutions {
        (parts.show)(&format!("timing {}, to set the time limit", solution.name));
        runs.extend(known.remove(&solution.name).map_or_else(|| time_all(parts, solution), Ok)?);
    }
    runs.sort_by(|one, other| other.seconds.total_cmp(&one.seconds));
    let mut slowest: Option<Timed> = None;
    for mut run in runs.into_iter().take(MOST_REPEATS) {
        if slowest
            .as_ref()
            .is_some_and(|slowest| limit_for(rule, slowest.seconds) >= limit_for(rule, run.seconds))
        {
            break;
        }
        run.seconds = if is_least(&run) { run.seconds } else { again(&run)? };
        slowest = slowest.filter(|slowest| slowest.seconds > run.seconds).or(Some(run));
    }
    let slowest = slowest.context(NO_LIMIT)?;
    interrupt::check()?;
    memo.store(&serde_json::to_string(&slowest)?);
    Ok(slowest)
}

/// There are no runs if it cannot be timed on some test.
fn time_all(parts: &Parts, solution: &Solution) -> Result<Vec<Timed>> {
    let runs = Mutex::new(Vec::new());
    let slots = parts.groups.iter().flat_map(|root| root.tests());
    let tests: Vec<usize> =
        slots.filter(|slot| slot.run == slot.place).map(|slot| slot.run).collect();
    let failure = first_found(
        0..tests.len() as u64,
        &mut vec![(); parts.jobs],
        || false,
        |(), test| {
            let test = tests[test as usize];
            match time(parts, solution, test) {
                Ok(Some(seconds)) => runs.lock().expect("no job panics").push(Timed {
                    solution: solution.name.clone(),
                    test,
                    seconds,
                }),
                ending => return Some(ending),
            }
            None
        },
    );
    Ok(if failure.transpose()?.is_some() {
        Vec::new()
    } else {
        runs.into_inner().expect("no job panics")
    })
}

/// `None` if it does not end in time, or if it should be accepted and crashes here.
fn time(parts: &Parts, solution: &Solution, test: usize) -> Result<Option<f64>> {
    let (case, _) = &parts.tests[test];
    let job = solution.tool.job(Purpose::Case)?;
    let run =
        run_case(solution.tool.program()?, &job, case.as_on_unix()?.as_ref().unwrap_or(case))?.run;
    let counts = fault_of(&run, job.limits)
        .is_none_or(|fault| fault != Fault::Time && !solution.is_accepted);
    Ok(counts.then_some(run.time.as_secs_f64()))
}
