//! Comparing a project's Criterion benches with those of a revision.

use std::path::Path;
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use crate::criterion::{Criterion, Length, check_filter};
use crate::project::{Project, Side, Sides};
use crate::report::{Report, Row, Skipped};
use crate::sampling::Guard;
use crate::targets::Target;

/// What to compare.
pub struct Request<'a> {
    /// Any folder of the project.
    pub folder: &'a Path,
    /// What the working tree is compared with.
    pub revision: &'a str,
    /// A regular expression for the names of the benches. An empty one takes all.
    pub filter: &'a str,
    /// Only these packages, unless there are none.
    pub packages: &'a [String],
    /// Only these bench targets, unless there are none.
    pub targets: &'a [String],
    /// A bench fails if it is surely slower by more than this.
    pub percent: f64,
    /// More variables for the benches.
    pub environment: &'a [(&'a str, &'a str)],
}

/// Hears what happens on the way.
pub trait Observer {
    /// What is being done now.
    fn progress(&self, _activity: &str) {}

    /// Something that the user should know, whatever the result.
    fn warn(&self, message: &str) {
        eprintln!("warning: {message}");
    }
}

impl Observer for () {}

/// A bench that both sides have.
struct Bench {
    /// An index into the comparison's programs.
    program: usize,
    name: String,
    length: Length,
}

struct Comparison<'a> {
    request: &'a Request<'a>,
    observer: &'a dyn Observer,
    programs: Vec<Sides<Criterion<'a>>>,
    benches: Vec<Bench>,
    skipped: Vec<Skipped>,
}

/// Builds both sides, and times every Criterion bench that both have.
///
/// # Errors
///
/// A build or a bench fails, or there is nothing to compare.
pub fn compare(request: &Request<'_>, observer: &dyn Observer) -> Result<Report> {
    check_filter(request.filter)?;
    observer.progress("copying the project");
    let project = Project::copy(request.folder, request.revision, observer)?;
    let old_targets = Target::all(&project.checkouts.old)
        .with_context(|| format!("cannot read the project at {}", request.revision))?;
    let new_targets = chosen(Target::all(&project.checkouts.new)?, request)?;

    let mut comparison = Comparison {
        request,
        observer,
        programs: Vec::new(),
        benches: Vec::new(),
        skipped: Vec::new(),
    };
    for target in new_targets {
        let old = old_targets
            .iter()
            .find(|old| (&old.package, &old.name) == (&target.package, &target.name));
        if let Some(reason) = comparison.add(&project, &target, old)? {
            comparison.skipped.push(Skipped::new(&target, None, reason));
        }
    }
    if comparison.benches.is_empty() {
        let matching = if request.filter.is_empty() {
            String::new()
        } else {
            format!(" that matches '{}'", request.filter)
        };
        let reasons: String =
            comparison.skipped.iter().map(|skipped| format!("\n{skipped}")).collect();
        bail!("there is no Criterion bench{matching} to compare{reasons}");
    }
    let rows = comparison.rows()?;
    Ok(Report {
        revision: request.revision.into(),
        commit: project.commit,
        percent: request.percent,
        benches: rows,
        skipped: comparison.skipped,
    })
}

fn chosen(mut targets: Vec<Target>, request: &Request<'_>) -> Result<Vec<Target>> {
    for package in request.packages {
        let is_known = targets.iter().any(|target| target.package == *package);
        ensure!(is_known, "the workspace has no package '{package}' with a bench target");
    }
    targets
        .retain(|target| request.packages.is_empty() || request.packages.contains(&target.package));
    for name in request.targets {
        ensure!(
            targets.iter().any(|target| target.name == *name),
            "there is no bench target '{name}'"
        );
    }
    targets.retain(|target| request.targets.is_empty() || request.targets.contains(&target.name));
    Ok(targets)
}

impl<'a> Comparison<'a> {
    /// Builds a target on both sides and adds its benches, or else returns the reason to skip it.
    fn add(
        &mut self,
        project: &Project,
        new: &Target,
        old: Option<&Target>,
    ) -> Result<Option<String>> {
        let Request { revision, filter, environment, .. } = *self.request;
        let is_named = self.request.targets.contains(&new.name);
        if !new.has_own_main {
            return Ok(Some("it does not use Criterion".into()));
        }
        if !new.is_default && !is_named {
            return Ok(Some("it has `bench = false`, so it runs only if --bench names it".into()));
        }
        let Some(old) = old else { return Ok(Some(format!("{revision} lacks it"))) };

        self.observer.progress(&format!("building {new} on both sides"));
        let (built_new, built_old) = thread::scope(|scope| {
            let old = scope.spawn(|| old.clone().build(&project.checkouts.old));
            (
                new.clone().build(&project.checkouts.new),
                old.join().expect("building does not panic"),
            )
        });
        // A plain `cargo bench` would not have tried these, and a feature may need another compiler.
        if built_new.is_err()
            && built_old.is_err()
            && !new.required_features.is_empty()
            && !is_named
        {
            let features = new.required_features.join(", ");
            return Ok(Some(format!(
                "neither side builds with its required features ({features})"
            )));
        }
        let built_new = built_new.with_context(|| format!("cannot build {new}"))?;
        let built_old = built_old.with_context(|| format!("cannot build {new} at {revision}"))?;
        let Some(built_new) = Criterion::of(built_new, environment)? else {
            return Ok(Some("it does not use Criterion".into()));
        };
        let Some(built_old) = Criterion::of(built_old, environment)? else {
            return Ok(Some(format!("it does not use Criterion at {revision}")));
        };

        let ours = built_new.list(filter).with_context(|| format!("cannot list {new}"))?;
        let theirs =
            built_old.list(filter).with_context(|| format!("cannot list {new} at {revision}"))?;
        if ours.is_empty() && filter.is_empty() {
            return Ok(Some("it lists no benches".into()));
        }
        for name in theirs.iter().filter(|name| !ours.contains(name)) {
            self.skipped.push(Skipped::new(new, Some(name), format!("only {revision} has it")));
        }
        let (shared, added): (Vec<&str>, Vec<&str>) = ours
            .iter()
            .map(String::as_str)
            .partition(|name| theirs.iter().any(|known| known == name));
        for name in added {
            self.skipped.push(Skipped::new(new, Some(name), format!("{revision} lacks it")));
        }

        self.observer.progress(&format!("trying the benches of {new}"));
        let lengths = lengths(&built_new, &shared).with_context(|| format!("cannot time {new}"))?;
        let program = self.programs.len();
        let benches = shared.into_iter().zip(lengths);
        self.benches.extend(benches.map(|(name, length)| Bench {
            program,
            name: name.into(),
            length,
        }));
        self.programs.push(Sides { new: built_new, old: built_old });
        Ok(None)
    }

    fn rows(&self) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        // One program at a time keeps the two halves of a pair close together.
        for benches in self.benches.chunk_by(|one, next| one.program == next.program) {
            let programs = &self.programs[benches[0].program];
            let target = &programs.new.program.target;
            let guard = Guard { percent: self.request.percent, pairs: 11..=400 };
            let mut runs = 0;
            let ratios = guard.ratios(benches.len(), &mut |side, open| {
                runs += 1;
                self.observer
                    .progress(&format!("timing {} benches of {target} (run {runs})", open.len()));
                let open: Vec<&Bench> = open.iter().map(|&index| &benches[index]).collect();
                measure(&programs[side], &open).with_context(|| match side {
                    Side::New => format!("cannot time {target}"),
                    Side::Old => format!("cannot time {target} at {}", self.request.revision),
                })
            })?;
            for (bench, ratio) in benches.iter().zip(ratios) {
                rows.push(guard.row(&target.package, &target.name, &bench.name, ratio));
            }
        }
        Ok(rows)
    }
}

/// The shortest run that is enough for each bench.
fn lengths(program: &Criterion<'_>, names: &[&str]) -> Result<Vec<Length>> {
    let mut lengths = vec![Length::Usual; names.len()];
    let mut open: Vec<usize> = (0..names.len()).collect();
    for length in [Length::Brief, Length::Longer] {
        let samples =
            program.time(&Vec::from_iter(open.iter().map(|&index| names[index])), length)?;
        for (&index, samples) in open.iter().zip(samples) {
            if samples.are_enough() {
                lengths[index] = length;
            }
        }
        open.retain(|&index| lengths[index] == Length::Usual);
    }
    Ok(lengths)
}

fn measure(program: &Criterion<'_>, benches: &[&Bench]) -> Result<Vec<f64>> {
    let mut times = vec![0.0; benches.len()];
    for length in [Length::Brief, Length::Longer, Length::Usual] {
        let alike: Vec<usize> =
            (0..benches.len()).filter(|&index| benches[index].length == length).collect();
        let names: Vec<&str> = alike.iter().map(|&index| benches[index].name.as_str()).collect();
        for (index, samples) in alike.into_iter().zip(program.time(&names, length)?) {
            times[index] = samples.least();
        }
    }
    Ok(times)
}
