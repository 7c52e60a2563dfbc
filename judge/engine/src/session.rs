//! Judging from start to end: build, search, shrink, explain.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use anyhow::{Result, bail};
use gridjudge_differential::joined;
use gridjudge_formats::{Allowances, Fault, Objective};
use gridjudge_languages::{
    Builder, Built, Heap, Language, Program, Settings, Standard, Submission,
};
use gridjudge_runner::{Limits, Pool, Workplace, interrupt};

use crate::case::Case;
use crate::counterexample::Counterexample;
use crate::error::{ProblemError, keeping_input};
use crate::failure::FailedRun;
use crate::groups::Groups;
use crate::note::{Note, NoteKind, counted};
use crate::notes::{self, Experiments, Sanitized};
use crate::options::{Options, Progress};
use crate::problem::{Judged, Purpose};
use crate::report::{Outcome, Report};
use crate::score::Mark;
use crate::suite::{Suite, Unit};
use crate::testing::{self, Extent, Record, Tester, TimeBound, TimeOuts};
use crate::worker::Worker;

/// Why a program is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Judge,
    Grade,
    /// It is one of the problem's own. There are no notes, and no other reference is asked.
    Verify(Extent, TimeOuts),
}

/// Judges one program, up to its first failure.
pub fn judge(
    problem: &dyn Judged,
    submission: &Submission,
    options: &Options,
    progress: Progress<'_>,
) -> Result<Report> {
    Session { problem, options, mode: Mode::Judge, progress }.run(submission, None)
}

#[derive(Clone, Copy)]
pub(crate) struct Session<'a> {
    pub(crate) problem: &'a dyn Judged,
    pub(crate) options: &'a Options,
    pub(crate) mode: Mode,
    pub(crate) progress: Progress<'a>,
}

/// A program that has been built, and what runs it.
struct Running<'a> {
    builder: &'a Builder,
    tester: Tester<'a>,
    workers: Vec<Worker<'a>>,
    suite: &'a Suite<'a>,
}

impl Session<'_> {
    /// Without cases that are held already, it prepares the problem once the program is known to compile.
    pub(crate) fn run(&self, submission: &Submission, held: Option<&Suite<'_>>) -> Result<Report> {
        let builder = &self.builder(submission)?;
        let report = thread::scope(|scope| {
            let wants_sanitizers =
                self.explaining().is_some() && !self.problem.terms().is_interactive;
            let sanitizing = scope
                .spawn(move || if wants_sanitizers { Sanitized::build(builder) } else { Ok(None) });
            (self.progress)("compiling");
            let mut report = match builder.build()? {
                Built::Refused { words, hint } => self.refused(builder, words, hint)?,
                Built::Program(program) => {
                    self.test(builder, &program, held, || joined(sanitizing))?
                }
            };
            if let Some(name) = &self.options.selection.only {
                report.notes.push(
                    NoteKind::CutShort.note(format!("Only {name} was tried, as --only asks.")),
                );
            }
            report.notes.sort_by_key(|note| note.kind);
            Ok(report)
        });
        report.map_err(keeping_input)
    }

    fn refused(&self, builder: &Builder, words: String, hint: Option<String>) -> Result<Report> {
        let tests = self.problem.tests();
        let mut report =
            Report::new(builder, Unit::of(&tests), &Groups::new(self.problem, &tests))?;
        report.notes.extend(notes::of_compiler(&words).filter(|_| builder.is_confined()));
        report.notes.extend(hint.map(|hint| NoteKind::Hint.note(hint)));
        report.outcome = Outcome::CompileError(words);
        Ok(report)
    }

    fn builder(&self, submission: &Submission) -> Result<Builder> {
        let Self { problem, options, .. } = *self;
        let terms = problem.terms();
        let own = problem.language_of(&submission.name()).and_then(Language::named);
        let language = options.language.or(own).or(submission.language());

        let time = options.time_limit.map_or_else(|| problem.time_limit(), Ok)?;
        let mut limits = Limits { time, memory: terms.memory };
        if let (Some(language), Allowances::Boj) = (language, terms.allowances) {
            limits = language.with_allowance(limits);
        }
        limits.time = options.time_limit.unwrap_or(limits.time);
        limits.memory = options.memory_limit.map_or(limits.memory, |megabytes| megabytes << 20);
        let settings = Settings {
            standard: if terms.takes_newest_cpp && options.language.is_none() {
                Standard::OrNewest
            } else {
                Standard::Exact
            },
            heap: if terms.allowances == Allowances::Boj { Heap::Large } else { Heap::Limit },
            files: options.files.clone().or(problem.files()),
            output_limit: terms.output,
            ..Settings::default()
        };
        Builder::new(
            submission,
            language,
            limits,
            settings,
            options.compilers.clone(),
            Pool::new()?,
        )
    }

    /// How long to gather evidence for the notes, if there are to be any.
    fn explaining(&self) -> Option<Duration> {
        let usual = match self.mode {
            Mode::Judge => Duration::from_millis(2500),
            Mode::Grade => Duration::from_millis(1200),
            Mode::Verify(..) => return None,
        };
        Some(self.options.explaining.unwrap_or(usual))
    }

    fn test(
        &self,
        builder: &Builder,
        program: &Program,
        held: Option<&Suite<'_>>,
        sanitized: impl FnOnce() -> Result<Option<Sanitized>>,
    ) -> Result<Report> {
        let Self { problem, options, .. } = *self;
        if held.is_none()
            && let Some(early) = Suite::early(problem, options)?
        {
            let (mut running, mut report, failure) = self.search(builder, program, &early)?;
            if let Some(failure) = failure {
                return self.reject(&mut running, failure, sanitized, &mut report).map(|()| report);
            }
        }
        let prepared = held.is_none().then(|| Suite::new(problem, options)).transpose()?;
        let suite = held.or(prepared.as_ref()).expect("cases are held or prepared");
        let (mut running, mut report, failure) = self.search(builder, program, suite)?;
        match failure {
            None => self.accept(&mut running, sanitized, &mut report)?,
            Some(failure) => self.reject(&mut running, failure, sanitized, &mut report)?,
        }
        Ok(report)
    }

    /// Runs the cases. Returns a report that has no notes yet, and the failure that gives the verdict.
    fn search<'a>(
        &'a self,
        builder: &'a Builder,
        program: &'a Program,
        suite: &'a Suite<'a>,
    ) -> Result<(Running<'a>, Report, Option<FailedRun>)> {
        let mut report = Report::new(builder, suite.unit(), &suite.groups)?;
        report.language = program.newer_language.and_then(Language::named).or(report.language);
        let Self { problem, options, mode, progress } = *self;
        let start = Instant::now();
        let started_at = SystemTime::now();
        let tester = Tester {
            problem,
            limits: program.job.limits,
            bound: match (options.seconds, options.cases) {
                (Some(seconds), _) => TimeBound::Total(seconds),
                (None, Some(_)) => TimeBound::None,
                (None, None) => TimeBound::EachSize(problem.terms().random_time),
            },
            extent: match mode {
                Mode::Judge if options.selection.measures_all => Extent::StoredTests,
                // Without a score, the grade is the number of tests that pass.
                Mode::Grade if report.objective == Objective::Pass => Extent::OfficialTests,
                Mode::Judge | Mode::Grade => Extent::FirstFailure,
                Mode::Verify(extent, _) => extent,
            },
            time_outs: if let Mode::Verify(_, time_outs) = mode {
                time_outs
            } else {
                TimeOuts::Repeated
            },
            elapsed: Box::new(move || start.elapsed()),
            may_collide: Box::new(move || {
                program.job.workplace == Workplace::Current
                    && current_folder_changed_since(started_at)
            }),
            progress,
            record: Mutex::new(Record::new(options.seed)),
        };
        tester.record().coverage.bounds = problem.bounds();
        let mut workers: Vec<Worker<'_>> =
            (0..options.jobs.min(suite.most_jobs())).map(|_| Worker::new(program)).collect();
        let (tally, failure) = testing::search(&tester, &suite.stages, &mut workers)?;
        interrupt::check()?;
        report.tally = tally;
        if report.objective != Objective::Pass {
            testing::finish_groups(&tester, suite, &mut workers)?;
        }
        report.result = suite.groups.result(Some(&tester.record().runs))?;
        report.usage = tester.record().usage.clone();
        let failure = if report.objective == Objective::Pass {
            failure
        } else {
            scored(&mut report, failure)
        };
        Ok((Running { builder, tester, workers, suite }, report, failure))
    }

    fn accept(
        &self,
        running: &mut Running<'_>,
        sanitized: impl FnOnce() -> Result<Option<Sanitized>>,
        report: &mut Report,
    ) -> Result<()> {
        let Running { builder, tester, workers, suite } = running;
        if let Some((case, count)) = &tester.record().undecided {
            let message = format!(
                "no verdict: its output differs from the answer on {}, and may be right. On {}, {}",
                counted(*count, "case"),
                case.origin,
                self.why_undecided(case)?
            );
            bail!(ProblemError::on(&case.input, message));
        }
        report.bounds = tester.record().coverage.bounds.clone();
        let Some(time) = self.explaining() else { return Ok(()) };
        let notes = notes::on_acceptance(report, &tester.record(), self.options, self.problem);
        report.notes.extend(notes);
        report.notes.extend(self.problem.notes_on_acceptance(&tester.record().coverage)?);
        if let Some(sanitized) = sanitized()? {
            let mut experiments =
                Experiments::new(self.problem, builder, workers, time, self.progress);
            report.notes.extend(sanitized.on_sample(
                &mut experiments,
                &suite.stored,
                self.options.seed,
            )?);
        }
        Ok(())
    }

    fn reject(
        &self,
        running: &mut Running<'_>,
        failure: FailedRun,
        sanitized: impl FnOnce() -> Result<Option<Sanitized>>,
        report: &mut Report,
    ) -> Result<()> {
        let Running { builder, tester, workers, suite } = running;
        let beside = failure.case.slot.as_ref().map(|slot| suite.groups.runs_beside(slot.run));
        let beside: HashSet<usize> = beside.into_iter().flatten().collect();
        let mut tests = suite.stored.clone();
        tests.retain(|test| test.slot.as_ref().is_some_and(|slot| beside.contains(&slot.run)));
        // A student's page must be able to show whatever stands in for a sample.
        tests.retain(|test| self.mode != Mode::Grade || test.visibility <= failure.case.visibility);
        let usual = if self.mode == Mode::Judge {
            Duration::from_secs(10)
        } else {
            Duration::from_millis(500)
        };
        let mut found = match self.mode {
            // For the authors' own submissions, the failing test says enough.
            Mode::Verify(..) if failure.case.is_official() => Counterexample::unshrunk(failure),
            _ => Counterexample::shrunk(
                tester,
                &mut workers[0],
                failure,
                &tests,
                self.options.shrinking.unwrap_or(usual),
            )?,
        };
        if let Some(time) = self.explaining() {
            found.confirm(self.problem)?;
            let language = report.language.map_or("", Language::name);
            if !found.repeats {
                report.notes.push(found.flaky_note(tester, &mut workers[0], language)?);
            }
            let jobs = if (tester.may_collide)() { 1 } else { workers.len() };
            let mut experiments =
                Experiments::new(self.problem, builder, &mut workers[..jobs], time, self.progress);
            if tester.record().trusts_warm {
                experiments.use_warm_runs();
            }
            report.notes.extend(notes::on_failure(&mut experiments, &found, sanitized)?);
            report.notes.extend(self.problem_notes(&found, &tester.record(), language)?);
        }
        report.outcome = Outcome::Failed(Box::new(found));
        Ok(())
    }

    /// What the checker and the problem say of a counterexample.
    fn problem_notes(
        &self,
        found: &Counterexample,
        record: &Record,
        language: &str,
    ) -> Result<Vec<Note>> {
        let (original, smallest) = (&found.finding.original, &found.finding.smallest);
        let origin = found.finding.origin.clone();
        let mut notes = self
            .problem
            .notes_on_failure(&Case { origin, ..original.case.clone() }, &found.finding.ways)?;
        if !smallest.reason.is_empty() {
            notes.insert(0, NoteKind::Checker.note(&smallest.reason));
        }
        if smallest.fault == Fault::Time
            && language == "python"
            && self.problem.terms().allowances == Allowances::None
        {
            notes.push(NoteKind::Hint.note("It was run with CPython, and contests run Python with PyPy. Add --language pypy for that."));
        }
        if let Some((case, count)) = &record.undecided {
            let text = format!(
                "Its output could not be judged on {}. On {}, {}",
                counted(*count, "other case"),
                case.origin,
                self.why_undecided(case)?
            );
            notes.push(NoteKind::Coverage.note(text).about(case.visibility));
        }
        Ok(notes)
    }

    fn why_undecided(&self, case: &Case) -> Result<String> {
        let unknown = "nothing can tell: the problem says that several answers are right, but has no checker. Add --checker or --tolerance.";
        Ok(self.problem.doubt(case, Purpose::Report)?.unwrap_or_else(|| unknown.into()))
    }
}

/// Brings a report in line with its score. Returns the first failure, unless the score is the best all the same.
fn scored(report: &mut Report, failure: Option<FailedRun>) -> Option<FailedRun> {
    let counted = report.result.tests.iter().filter(|test| test.counts);
    let runs = |is_wanted: fn(Mark) -> bool| {
        counted
            .clone()
            .filter(|test| is_wanted(test.mark))
            .map(|test| test.run)
            .collect::<HashSet<_>>()
            .len() as u64
    };
    report.tally.small.run = runs(|_| true);
    report.tally.small.passed = runs(|mark| !matches!(mark, Mark::Failed(_)));
    match (report.result.mark, failure) {
        (Mark::Accepted, Some(FailedRun { fault, case, .. })) => {
            report.tally.cases = report.tally.small.passed;
            let text =
                format!("It gets {fault} on {}, which the problem's rules forgive.", case.origin);
            report.notes.push(NoteKind::Coverage.note(text).about(case.visibility));
            None
        }
        (Mark::Partial, None) => {
            report.outcome = Outcome::Partial;
            None
        }
        (_, failure) => failure,
    }
}

fn current_folder_changed_since(time: SystemTime) -> bool {
    // File times come from a coarser clock.
    let time = time - Duration::from_millis(10);
    let entries = fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.metadata());
    let mut files = entries.chain([fs::metadata(".")]).flatten();
    files.any(|file| file.modified().is_ok_and(|changed| changed >= time))
}
