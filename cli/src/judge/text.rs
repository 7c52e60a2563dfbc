//! A verdict for people.

use std::fmt;

use gridjudge_differential::{NoteKind, Way, fits_screen};
use gridjudge_judge::{Counterexample, FailedRun, Fault, Outcome, Report, Saved, megabytes};
use gridjudge_trace::Tracer;
use thousands::Separable;

use super::{Verdict, excerpt};
use crate::replay;
use crate::style::{BAD, GOOD, HEADING, NOTICE, printable};

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.report.outcome {
            Outcome::Accepted => self.accepted(f)?,
            Outcome::CompileError(words) => {
                write!(f, "{BAD}CE{BAD:#}  compile error\n\n{}", excerpt::start(words))?
            }
            Outcome::Failed(found) => self.failed(f, found)?,
        }
        if !self.report.notes.is_empty() {
            writeln!(f)?;
        }
        for note in &self.report.notes {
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
    if fits_screen(&found.finding.smallest.input) {
        &found.finding.smallest
    } else {
        &found.finding.original
    }
}

impl Verdict {
    fn accepted(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { limits, tally, usage, .. } = &self.report;
        let cases = tally.cases - tally.skipped;
        let plural = if cases == 1 { "" } else { "s" };
        let doubt = if self.report.rests_on_small_cases() { ", on small cases only" } else { "" };
        if self.is_official {
            writeln!(f, "{GOOD}AC{GOOD:#}  accepted on {cases} test{plural}")?;
        } else {
            writeln!(
                f,
                "{GOOD}AC{GOOD:#}  accepted on {cases} case{plural} ({}){doubt}",
                self.sources
            )?;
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
        if let Some((time, origin)) = &usage.slowest {
            let time = time.as_secs_f64();
            let limit = limits.time.as_secs_f64();
            writeln!(
                f,
                "slowest  {time:.3} s of {limit} s, on {}",
                printable(&origin.to_string())
            )?;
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

    fn failed(&self, f: &mut fmt::Formatter<'_>, found: &Counterexample) -> fmt::Result {
        let code = found.finding.smallest.fault;
        let cause = self.cause(&found.finding.smallest);
        let tally = self.report.tally;
        let case = if self.is_official {
            let file = printable(&found.finding.first.0.to_string());
            format!("test {} of {}, {file}", tally.cases, tally.small.planned)
        } else {
            format!("case {} ({})", tally.cases, self.sources)
        };
        writeln!(f, "{BAD}{code}{BAD:#}  {cause} on {case}")?;

        self.input(f, found)?;
        let run = &shown(found).run;
        match &run.dialogue {
            Some(dialogue) => {
                write!(f, "\n{HEADING}dialogue{HEADING:#}\n{}", excerpt::dialogue(dialogue))?
            }
            None => self.outputs(f, found)?,
        }
        match run.stderr.report() {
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
        let input = &shown(found).input;
        let origin = printable(&found.finding.origin.to_string());
        if self.is_official && found.finding.original.input != found.finding.first.1.input {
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
        let ways: Vec<String> = self.ways(found).iter().map(Way::to_string).collect();
        let ways = if ways.is_empty() {
            String::new()
        } else {
            format!(", shrunk by {}", ways.join(" and "))
        };
        let ending = if input.is_empty() || input.ends_with('\n') { "" } else { "\n" };
        write!(f, "\n{HEADING}input{HEADING:#} ({bytes} bytes{ways})\n{}{ending}", printable(input))
    }

    fn outputs(&self, f: &mut fmt::Formatter<'_>, found: &Counterexample) -> fmt::Result {
        let FailedRun { fault, expected, has_answer, run, .. } = shown(found);
        let is_wrong = *fault == Fault::WrongAnswer;
        let rule = self.report.comparison.filter(|_| is_wrong);
        let [shown_expected, shown_actual] = excerpt::pair(expected, &run.stdout, rule);
        if *has_answer {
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
                .filter(|_| self.is_official)
                .and_then(|rule| rule.first_difference(expected, &run.stdout));
            let line =
                difference.map(|place| format!(" (it first differs on line {})", place.line));
            write!(f, "\n{HEADING}actual{HEADING:#}{}\n{shown_actual}", line.unwrap_or_default())?;
        } else if is_wrong {
            writeln!(f, "\n{HEADING}actual{HEADING:#} (nothing)")?;
        }
        Ok(())
    }

    fn next_steps(&self, f: &mut fmt::Formatter<'_>, found: &Counterexample) -> fmt::Result {
        let shown = shown(found);
        let smallest = &found.finding.smallest;
        let bytes = smallest.input.len();
        if shown.fault != smallest.fault {
            writeln!(
                f,
                "\nThe case above gets {}; the verdict is that of the smaller one below.",
                shown.fault
            )?;
        }
        match &self.saved {
            Some(Saved { path, is_new: true, .. }) => {
                let answer = if smallest.has_answer { " and its .out file" } else { "" };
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
            None if bytes < shown.input.len() => {
                let header = excerpt::first_line(&smallest.input);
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
        let has_answer = shown.fault == Fault::WrongAnswer && !shown.run.stdout.trim().is_empty();
        if has_answer
            && !is_slip
            && let Some(trace) = &self.wording.trace_command
            && Tracer::find(&self.wording.name).is_some_and(|tracer| tracer.can_draw(&shown.input))
        {
            writeln!(f, "\nSee why: {}", replay::feed(&shown.input, &found.finding.origin, trace))?;
        }
        Ok(())
    }
}
