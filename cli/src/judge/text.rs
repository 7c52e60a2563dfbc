//! A verdict for people.

use std::fmt;

use gridjudge_differential::{Finding, fits_screen};
use gridjudge_engine::{
    Counterexample, FailedRun, NoteKind, Outcome, Report, Saved, Unit, counted,
};
use gridjudge_formats::{Fault, Visibility};
use gridjudge_languages::errors;
use gridjudge_runner::megabytes;
use gridjudge_trace::Tracer;
use thousands::Separable;

use super::verdict::Verdict;
use super::{excerpt, scores};
use crate::style::{BAD, GOOD, HEADING, NOTICE, printable};
use crate::{columns, replay};

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !matches!(self.report.outcome, Outcome::CompileError(_)) {
            self.tables(f)?;
        }
        match &self.report.outcome {
            Outcome::Accepted | Outcome::Partial => self.accepted(f)?,
            Outcome::CompileError(words) => {
                write!(f, "{BAD}CE{BAD:#}  compile error\n\n{}", excerpt::start(words))?
            }
            Outcome::Failed(found) if self.hides(found) => return self.failed_in_secret(f, found),
            Outcome::Failed(found) => self.failed(f, found)?,
        }
        let notes: Vec<_> =
            self.report.notes.iter().filter(|note| note.visibility <= self.shown).collect();
        if !notes.is_empty() {
            writeln!(f)?;
        }
        for note in notes {
            writeln!(f, "{NOTICE}{}:{NOTICE:#} {}", note.kind, printable(&note.text))?;
        }
        if let Outcome::Failed(found) = &self.report.outcome {
            self.next_steps(f, found)?;
        }
        self.replay.as_ref().map_or(Ok(()), |replay| writeln!(f, "\nReplay: {replay}"))
    }
}

/// What is shown is always something that the reader can have: on screen, or by a command.
fn shown(found: &Counterexample) -> &FailedRun {
    if fits_screen(found.finding.smallest.input()) {
        &found.finding.smallest
    } else {
        &found.finding.original
    }
}

impl Verdict {
    /// The rows of the tests and of the groups, and the score.
    fn tables(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.lists_tests {
            writeln!(f, "{}", scores::tests(&self.report.result.tests))?;
        }
        let scorecard = self.report.scorecard();
        if !scorecard.groups.is_empty() {
            writeln!(f, "{}", scores::groups(&scorecard, self.shown == Visibility::Secret))?;
        }
        if scorecard.score.is_some() {
            writeln!(
                f,
                "{HEADING}score{HEADING:#}  {}\n",
                columns::score(scorecard.score, scorecard.max_score)
            )?;
        }
        Ok(())
    }

    fn accepted(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { limits, tally, usage, .. } = &self.report;
        let cases = tally.cases - tally.skipped;
        let doubt = if self.report.rests_on_small_cases() { ", on small cases only" } else { "" };
        let cases = match self.report.unit {
            Unit::Tests => counted(cases, "test"),
            Unit::Cases => format!("{} ({}){doubt}", counted(cases, "case"), self.sources),
        };
        if let Outcome::Partial = self.report.outcome {
            writeln!(
                f,
                "{NOTICE}PA{NOTICE:#}  partially accepted: it passes {cases}, but loses points"
            )?;
        } else {
            writeln!(f, "{GOOD}AC{GOOD:#}  accepted on {cases}")?;
        }
        for (index, bound) in self.report.bounds.iter().enumerate() {
            let heading = if index == 0 { "sizes" } else { "" };
            let name = printable(&bound.name);
            writeln!(
                f,
                "{heading:8} {name} {} of {}",
                bound.reached.separate_with_commas(),
                bound.limit.separate_with_commas()
            )?;
        }
        if let Some((time, origin, visibility)) = &usage.slowest {
            let time = time.as_secs_f64();
            let limit = limits.time.as_secs_f64();
            let case = if *visibility > self.shown {
                "a secret test".into()
            } else {
                printable(&origin.to_string())
            };
            writeln!(f, "slowest  {time:.3} s of {limit} s, on {case}")?;
        }
        let peak = match usage.peak_memory {
            0 => "too little to measure,".into(),
            bytes => format!("{:.1} MB", megabytes(bytes)),
        };
        writeln!(f, "memory   {peak} of {} MB", megabytes(limits.memory))
    }

    fn cause(&self, failure: &FailedRun) -> String {
        let limits = self.report.limits;
        match failure.fault {
            Fault::WrongAnswer => "wrong answer".into(),
            Fault::Time => format!("over the time limit of {} s", limits.time.as_secs_f64()),
            Fault::Memory => format!("over the memory limit of {} MB", megabytes(limits.memory)),
            Fault::Crash => match failure.run.breach {
                Some(breach) => breach.to_string(),
                None => format!("ended with {}", failure.run.exit.failure().unwrap_or_default()),
            },
            Fault::Output => "too much output".into(),
        }
    }

    /// Whether a counterexample has something of a test that its reader may not see.
    fn hides(&self, found: &Counterexample) -> bool {
        let Finding { first: (_, first), original, smallest, .. } = &found.finding;
        [first, original, smallest].iter().any(|failure| failure.case.visibility > self.shown)
    }

    /// The number of the first case that failed.
    fn number(&self) -> String {
        let tally = self.report.tally;
        match self.report.unit {
            Unit::Tests => format!("test {} of {}", tally.cases, tally.small.planned),
            Unit::Cases => format!("case {} ({})", tally.cases, self.sources),
        }
    }

    /// A program could spell out a test even in its exit status, so that is left out too.
    fn failed_in_secret(&self, f: &mut fmt::Formatter<'_>, found: &Counterexample) -> fmt::Result {
        let failure = &found.finding.smallest;
        let cause = if failure.fault == Fault::Crash {
            "run-time error".into()
        } else {
            self.cause(failure)
        };
        writeln!(f, "{BAD}{}{BAD:#}  {cause} on {}, which is secret", failure.fault, self.number())
    }

    fn failed(&self, f: &mut fmt::Formatter<'_>, found: &Counterexample) -> fmt::Result {
        let code = found.finding.smallest.fault;
        write!(
            f,
            "{BAD}{code}{BAD:#}  {} on {}",
            self.cause(&found.finding.smallest),
            self.number()
        )?;
        match self.report.unit {
            Unit::Tests => writeln!(f, ", {}", printable(&found.finding.first.0.to_string()))?,
            Unit::Cases => writeln!(f)?,
        }

        self.input(f, found)?;
        let run = &shown(found).run;
        match &run.dialogue {
            Some(dialogue) => {
                write!(f, "\n{HEADING}dialogue{HEADING:#}\n{}", excerpt::dialogue(dialogue))?
            }
            None => self.outputs(f, found)?,
        }
        match errors::report(&run.stderr) {
            Some(report) => {
                write!(f, "\n{HEADING}standard error{HEADING:#}\n{}", excerpt::start(report))
            }
            None if run.stderr.end.trim().is_empty() => Ok(()),
            None => write!(
                f,
                "\n{HEADING}end of standard error{HEADING:#}\n{}",
                excerpt::end(&run.stderr.end)
            ),
        }
    }

    fn input(&self, f: &mut fmt::Formatter<'_>, found: &Counterexample) -> fmt::Result {
        let input = shown(found).input();
        let origin = printable(&found.finding.origin.to_string());
        if found.finding.original.case.is_official()
            && found.finding.original.input() != found.finding.first.1.input()
        {
            writeln!(f, "\nThe shortest test that it fails in this way is {origin}.")?;
        }
        let bytes = input.len();
        if !fits_screen(input) {
            let header = excerpt::first_line(input);
            return writeln!(
                f,
                "\n{HEADING}input{HEADING:#} ({bytes} bytes, too large to show; its first line is {header})\n{origin}"
            );
        }
        let ways = self.ways(found);
        let ways = if ways.is_empty() {
            String::new()
        } else {
            format!(", shrunk by {}", ways.join(" and "))
        };
        let ending = if input.is_empty() || input.ends_with(b"\n") { "" } else { "\n" };
        write!(
            f,
            "\n{HEADING}input{HEADING:#} ({bytes} bytes{ways})\n{}{ending}",
            printable(&shown(found).input_text())
        )
    }

    fn outputs(&self, f: &mut fmt::Formatter<'_>, found: &Counterexample) -> fmt::Result {
        let failure = shown(found);
        let (run, expected) = (&failure.run, failure.answer().unwrap_or_default());
        let rule = failure.broken_comparison();
        let [shown_expected, shown_actual] = excerpt::pair(expected, &run.stdout, rule);
        if failure.answer().is_some() {
            let witness = found.confirmed_by.as_deref().map(self.wording.reference);
            let confirmation = witness.map(|name| format!(" (confirmed by {})", printable(&name)));
            write!(
                f,
                "\n{HEADING}expected{HEADING:#}{}\n{shown_expected}",
                confirmation.unwrap_or_default()
            )?;
        }
        if !run.stdout.is_empty() {
            let difference = rule
                .filter(|_| self.report.unit == Unit::Tests)
                .and_then(|rule| rule.first_difference(expected, &run.stdout));
            let line =
                difference.map(|place| format!(" (it first differs on line {})", place.line));
            write!(f, "\n{HEADING}actual{HEADING:#}{}\n{shown_actual}", line.unwrap_or_default())?;
        } else if failure.fault == Fault::WrongAnswer {
            writeln!(f, "\n{HEADING}actual{HEADING:#} (nothing)")?;
        }
        Ok(())
    }

    fn next_steps(&self, f: &mut fmt::Formatter<'_>, found: &Counterexample) -> fmt::Result {
        let shown = shown(found);
        let smallest = &found.finding.smallest;
        let bytes = smallest.input().len();
        if shown.fault != smallest.fault {
            writeln!(
                f,
                "\nThe case above gets {}; the verdict is that of the smaller one below.",
                shown.fault
            )?;
        }
        match &self.saved {
            Some(Saved { path, is_new: true, .. }) => {
                let answer = if smallest.answer().is_some() { " and its .out file" } else { "" };
                writeln!(
                    f,
                    "\nSaved {} ({bytes} bytes){answer}.",
                    printable(&path.to_string_lossy())
                )?;
            }
            Some(Saved { path, .. }) => writeln!(
                f,
                "\nNot saved again: {} is this case.",
                printable(&path.to_string_lossy())
            )?,
            None if bytes < shown.input().len() => {
                let header = excerpt::first_line(smallest.input());
                writeln!(
                    f,
                    "\nIt shrinks to {bytes} bytes, with the first line {header}; --save DIR writes that case."
                )?;
            }
            None => {}
        }
        if found.finding.cut_short {
            writeln!(
                f,
                "\nShrinking ran out of time, so a smaller input may fail too; --shrink-seconds gives it longer."
            )?;
        }

        // A picture of the right answer helps only a program that has worked out another.
        let is_slip = self
            .report
            .notes
            .iter()
            .any(|note| matches!(note.kind, NoteKind::Hint | NoteKind::Flaky));
        let has_answer =
            shown.fault == Fault::WrongAnswer && !shown.run.stdout.trim_ascii().is_empty();
        if has_answer
            && !is_slip
            && let Some(trace) = &self.wording.trace_command
            && Tracer::find(&self.wording.name)
                .is_some_and(|tracer| tracer.can_draw(&shown.input_text()))
        {
            writeln!(
                f,
                "\nSee why: {}",
                replay::feed(&shown.input_text(), &found.finding.origin, trace)
            )?;
        }
        Ok(())
    }
}
