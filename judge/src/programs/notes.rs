//! What a verdict rests on, and how far its counterexample can be relied on.

use std::any::Any;
use std::collections::HashSet;
use std::sync::MutexGuard;

use anyhow::{Result, bail, ensure};
use gridjudge_differential::{Rules, on_one_line};
use xxhash_rust::xxh3::xxh3_64;

use super::Programs;
use super::generator::Dependence;
use super::schedule::Seeded;
use crate::NoteKind::{Checker, Coverage, CutShort, Generator, Shrinking};
use crate::{Counterexample, Fault, Note, Tally};

pub(super) const NO_CASE: &str =
    "there is no case to try; the problem needs a generator or a fixed input";
/// A generator's input of this size is not called small.
const LARGE_BYTES: usize = 64 << 10;

/// Of the cases so far.
#[derive(Default)]
pub(super) struct Made {
    first: Option<(Seeded, String)>,
    seeds: u64,
    hashes: HashSet<u64>,
    /// In bytes, among those that have an answer.
    largest: usize,
}

impl Made {
    pub(super) fn note_seeded(&mut self, origin: &Seeded, input: &str, is_first: bool) {
        self.seeds += 1;
        self.hashes.insert(xxh3_64(input.as_bytes()));
        if is_first {
            self.first = Some((origin.clone(), input.into()));
        }
    }

    pub(super) fn note_size(&mut self, bytes: usize) {
        self.largest = self.largest.max(bytes);
    }

    /// What a folder's AC rests on.
    fn basis(&self, fixed: usize, generators: usize, singles: u64) -> String {
        let (different, generators) =
            (self.hashes.len() as u64, counted(generators as u64, "generator"));
        let parts = [
            (fixed > 0).then(|| counted(fixed as u64, "fixed case")),
            (different > 0)
                .then(|| format!("{} from {generators}", counted(different, "different input"))),
            (singles > 0).then(|| counted(singles, "large single case")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        let basis = match &parts[..] {
            [] => "the cases of --tests".into(),
            [first, second, third] => format!("{first}, {second}, and {third}"),
            _ => parts.join(" and "),
        };
        let doubt = match singles {
            0 if self.largest < LARGE_BYTES => {
                " No large case was tried, so this is weak evidence about speed."
            }
            0 => " No large single case was tried, so the slowest inputs may be missing.",
            _ => "",
        };
        format!(
            "This rests on {basis}. The largest input had {}.{doubt}",
            counted(self.largest as u64, "byte")
        )
    }
}

impl Programs {
    pub(super) fn made(&self) -> MutexGuard<'_, Made> {
        self.made.lock().expect("no job panics")
    }

    pub(super) fn notes_on_acceptance(&self, tally: &Tally) -> Result<Vec<Note>> {
        ensure!(tally.cases > 0, NO_CASE);
        ensure!(
            tally.cases > tally.skipped,
            "no verdict: {} answered no case in time",
            self.reference()?
        );
        let (made, mut notes) = (self.made(), Vec::new());
        let (seeds, different) = (made.seeds, made.hashes.len() as u64);
        if let (None, Some((origin, input))) = (&self.folder, &made.first) {
            let generator = &self.generators[origin.generator];
            match generator.dependence(origin.seed, input)? {
                Dependence::Nothing if different == 1 => bail!(
                    "the generator {generator} prints the same input for every seed; it should take its first argument as the seed"
                ),
                Dependence::Chance => notes.push(Generator.note(format!(
                    "{} gave two inputs for seed {}, so these cases cannot be made again. It should take \
                     its first argument as the seed.",
                    generator.tool.name(), origin.seed
                ))),
                _ => {}
            }
            if 2 * different <= seeds {
                notes.push(Coverage.note(format!(
                    "Only {different} of the {seeds} generated inputs were different."
                )));
            }
        }
        if tally.skipped > 0 {
            notes.push(CutShort.note(format!(
                "Cases skipped, because their generator did not build or {} took over {} s: {}.",
                self.reference()?.name(),
                self.reference()?.limits().time.as_secs_f64(),
                tally.skipped,
            )));
        }
        let Some(folder) = &self.folder else { return Ok(notes) };
        let unbuilt = self.generator_tools().filter_map(|tool| tool.program().err());
        let unbuilt = unbuilt.map(|error| {
            error.to_string().lines().next().unwrap_or("").trim_end_matches(':').to_owned()
        });
        let unsupported = folder
            .unsupported
            .iter()
            .filter(|name| name.starts_with("generator") || name.starts_with("singlegen"));
        let unused = unbuilt.chain(unsupported.map(|name| format!("{name} is C#")));
        notes.extend(
            unused.map(|reason| CutShort.note(format!("A generator was not used: {reason}."))),
        );

        notes.push(Coverage.note(match folder.is_output_only {
            true => "The problem has no input, so this rests on one run.".into(),
            false => {
                made.basis(folder.fixed.len(), self.built_generators().len(), tally.large.passed)
            }
        }));
        Ok(notes)
    }

    pub(super) fn notes_on_failure(&self, found: &mut Counterexample) -> Result<Vec<Note>> {
        let (mut notes, smallest) = (Vec::new(), &found.smallest);
        if smallest.fault == Fault::WrongAnswer {
            let reason =
                self.objection(&smallest.input, &smallest.expected, &smallest.run.stdout)?;
            notes.extend(
                reason.filter(|reason| !reason.is_empty()).map(|reason| Checker.note(reason)),
            );
            if self.checker.is_none()
                && self.folder.as_ref().is_some_and(|folder| folder.has_several_answers)
            {
                notes.push(Checker.note(
                    "The folder says that several answers are right, but has no checker. So this output may be right too.",
                ));
            }
        }
        if let Some(&Seeded { generator, seed, .. }) = (&*found.source as &dyn Any).downcast_ref() {
            let generator = &self.generators[generator];
            if generator.dependence(seed, &found.original.input)? == Dependence::Chance {
                notes.push(Generator.note(format!(
                    "{} gave another input when it was run again with seed {seed}, so this case cannot be \
                     made again. It should take its first argument as the seed.",
                    generator.tool.name()
                )));
            } else {
                found.seed = Some(seed);
            }
        }
        notes.extend(self.shrinking_advice(found).map(|advice| Shrinking.note(advice)));
        Ok(notes)
    }

    fn shrinking_advice(&self, found: &Counterexample) -> Option<String> {
        if let Some(validator) = &self.validator {
            let is_edited = found.smallest.input != found.original.input;
            let joined = on_one_line(&found.original.input).filter(|_| is_edited)?;
            return self.is_legal(&joined).then(|| format!(
                "{} also takes an input with all its words on one line, so it cannot vouch for the \
                 line breaks of this one.",
                validator.name()
            ));
        }
        let remedy = match self.folder {
            Some(_) => "put a validator.cpp in the folder",
            None if self.generators[0].tool.is_python() => "add --validator",
            None => "add --validator, or write the generator in Python with `random`",
        };
        (found.shrunk_by == ["seeds"]).then(|| format!(
            "This is the shortest failing input among further seeds. For a smaller one, {remedy}."
        ))
    }
}

pub(super) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::Made;

    #[test]
    fn the_basis_of_an_ac_lists_only_what_was_tried() {
        let made = |largest| Made { hashes: [1, 2].into(), largest, ..Made::default() };
        assert_eq!(
            made(90).basis(0, 1, 0),
            "This rests on 2 different inputs from 1 generator. The largest input had 90 bytes. \
             No large case was tried, so this is weak evidence about speed."
        );
        assert_eq!(
            made(90_000).basis(1, 2, 0),
            "This rests on 1 fixed case and 2 different inputs from 2 generators. The largest input \
             had 90000 bytes. No large single case was tried, so the slowest inputs may be missing."
        );
    }
}
