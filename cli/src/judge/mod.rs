//! `gridjudge judge` and `gridjudge stress`

mod excerpt;
mod json;
mod scores;
mod stress;
mod text;
mod verdict;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridjudge_differential::{Origin, fits_screen};
use gridjudge_engine::{Counterexample, Judged, NoteKind, Outcome, Selection, Unit, judge, save};
use gridjudge_formats::class::{Student, is_zip};
use gridjudge_languages::Submission;
use tempfile::TempDir;

use crate::arguments::{Judge, Judging, Stress};
use crate::problem::{Opened, Target};
use crate::progress::Progress;
use crate::sandbox::Authors;
use crate::status::Status;
use crate::work::Work;
use crate::{options, output, replay};
pub(crate) use verdict::Verdict;

pub(crate) fn run(Judge { problem, all, only, judging }: &Judge) -> Result<Status> {
    judge_on(&problem.find()?, judging, Selection { only: only.clone(), measures_all: *all })
}

pub(crate) fn stress(arguments: &Stress) -> Result<Status> {
    judge_on(&stress::target(arguments)?, &arguments.judging, Selection::default())
}

fn judge_on(target: &Target, judging: &Judging, selection: Selection) -> Result<Status> {
    let mut options = options::for_judging(
        target,
        &judging.cases,
        &judging.run,
        Authors::User,
        Vec::from_iter(judging.save.clone()),
    )?;
    options.seconds = judging.seconds;
    options.selection = selection;
    let (verdict, saved) =
        target.with_options(&options, &options::named(&judging.run), |opened| {
            let work;
            let submission = match &judging.source {
                Some(path) if path.is_dir() || is_zip(path) => {
                    work = Work::open(&Student::of(path), &judging.run)
                        .with_context(|| path.display().to_string())?;
                    work.submission.clone()
                }
                Some(source) => Submission::Source(source.clone()),
                None => Submission::Command(judging.command.clone()),
            };
            let progress = Progress::new();
            let report =
                judge(opened.problem, &submission, &options, &|activity| progress.count(activity))?;
            let mut verdict = Verdict::new(opened, &judging.cases, report);
            verdict.lists_tests = options.selection.measures_all;
            let saved = keep(&mut verdict, opened, judging, &options.selection);
            Ok((verdict, saved))
        })?;

    // A counterexample that could not be saved is still printed.
    if judging.cases.json {
        output::print_json(&verdict.json())?;
    } else {
        output::print_styled(&verdict.to_string())?;
    }
    saved?;
    Ok(Status::finding_if(!matches!(verdict.report.outcome, Outcome::Accepted)))
}

/// Gives the reader a way to have a counterexample again: a command, a saved file, or both.
fn keep(
    verdict: &mut Verdict,
    opened: &Opened<'_>,
    judging: &Judging,
    selection: &Selection,
) -> Result<()> {
    let Outcome::Failed(found) = &verdict.report.outcome else { return Ok(()) };
    let smallest = &found.finding.smallest;
    let wording = &opened.wording;

    // An input that no command makes again is saved unasked, unless the screen has it.
    let is_unrepeatable = verdict.report.notes.iter().any(|note| note.kind == NoteKind::Generator);
    let must_save = is_unrepeatable || !wording.has_gen_command && !fits_screen(smallest.input());
    let folder: Option<PathBuf> = match &judging.save {
        None if must_save => Some(TempDir::with_prefix("counterexample-")?.keep()),
        asked => asked.clone(),
    };
    if wording.tells_history {
        let cases = if is_unrepeatable {
            only_tests(folder.as_deref())
        } else if verdict.report.unit == Unit::Tests {
            let only =
                selection.only.as_ref().map(|name| format!(" --only={}", replay::word(name)));
            replay::flag("--tests", judging.cases.tests.as_deref()) + &only.unwrap_or_default()
        } else {
            only_its_case(opened.problem, found, judging)
        };
        verdict.replay = Some(replay_command(&wording.judge_command, &cases, judging));
    }
    if let Some(folder) = folder {
        verdict.saved = Some(save(&folder, &wording.stem, opened.problem, smallest)?);
    }
    Ok(())
}

/// The flags for the shortest run that has a counterexample's case.
fn only_its_case(problem: &dyn Judged, found: &Counterexample, judging: &Judging) -> String {
    let recipe = match &found.finding.origin {
        Origin::Generated { recipe, .. } => recipe,
        Origin::Test(_) => return only_tests(judging.cases.tests.as_deref()),
        _ => return only_tests(None),
    };
    // The generators take turns at each seed.
    let seed = recipe.seed;
    let turns = (0..)
        .map_while(|index| problem.random_recipe(seed, index).filter(|turn| turn.seed == seed));
    let turns: Vec<_> = turns.collect();
    if turns.contains(recipe) {
        format!(" --seed {seed} --cases {}", turns.len())
    } else {
        only_tests(None)
    }
}

fn only_tests(folder: Option<&Path>) -> String {
    format!("{} --cases 0", replay::flag("--tests", folder))
}

fn replay_command(start: &str, cases: &str, judging: &Judging) -> String {
    let flags = options::verdict_flags(&judging.run);
    if let Some(source) = &judging.source {
        return format!("{start} {}{cases}{flags}", replay::path(source));
    }
    let words: Vec<String> =
        judging.command.iter().map(|word| replay::word(&word.to_string_lossy())).collect();
    format!("{start}{cases}{flags} -- {}", words.join(" "))
}
