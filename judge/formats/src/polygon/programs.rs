//! A package's programs, and what the tag of each solution claims.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::xml::{self, Problem, Source};
use crate::claim::{Claim, Demand};
use crate::description::{
    Checker, Decider, Dialect, Fault, Interactor, Program, Proof, Role, Solution, Unusable,
    Validator,
};
use crate::files::{self, IsSource};
use crate::scoring::Scores;
use crate::style::Style;
use crate::test::{Command, Group, Output};

pub(super) struct Programs<'a> {
    package: &'a Path,
    problem: &'a Problem,
    is_source: IsSource,
    /// The headers and the data that the package's tools may use.
    resources: Vec<PathBuf>,
    pub(super) unusable: Vec<Unusable>,
}

impl<'a> Programs<'a> {
    pub(super) fn new(
        package: &'a Path,
        problem: &'a Problem,
        is_source: IsSource,
    ) -> Result<Self> {
        let real = fs_err::canonicalize(package)?;
        let mut resources = Vec::new();
        for resource in &problem.files.resources.items {
            ensure!(
                resource.assets.items.iter().all(|asset| asset.name != "solution"),
                "{} is code that is added to each submission, which is not supported",
                resource.path
            );
            let path = xml::file(package, &resource.path)?;
            // A link could lead to any file of the user's.
            let is_own = path
                .canonicalize()
                .is_ok_and(|target| target.starts_with(&real) || files::is_header(&target));
            resources.extend(is_own.then(|| std::path::absolute(path)).transpose()?);
        }
        Ok(Self { package, problem, is_source, resources, unusable: Vec::new() })
    }

    pub(super) fn decider(&self, scores: Scores) -> Result<Decider> {
        let assets = &self.problem.assets;
        let (style, proof) = (Style::Testlib, Proof::Waived);
        let checker = assets.checker.as_ref().context("it names no checker")?;
        let program = self.required(&checker.source, Role::Checker)?;
        let checker = Checker { program, style, wants_trimmed: false, proof, scores };
        let Some(interactor) = &assets.interactor else { return Ok(Decider::Checker(checker)) };
        let program = self.required(&interactor.source, Role::Interactor)?;
        Ok(Decider::Interactor(Interactor { program, style, proof, scores }, Some(checker)))
    }

    /// Whether the source of the checker or the interactor has one of testlib's ways to give points.
    pub(super) fn may_give_points(&self) -> bool {
        let assets = &self.problem.assets;
        let paths = assets
            .checker
            .iter()
            .chain(&assets.interactor)
            .flat_map(|asset| xml::file(self.package, &asset.source.path));
        paths
            .flat_map(|path| files::read_text(&path))
            .any(|text| text.contains("quitp") || text.contains("_points"))
    }

    pub(super) fn validators(&mut self) -> Result<Vec<Validator>> {
        let assets = &self.problem.assets;
        let mut validators = Vec::new();
        for asset in assets.validator.iter().chain(&assets.validators.items) {
            let program = self.optional(&asset.source, Role::Validator)?;
            validators.extend(program.map(|program| Validator { program, style: Style::Testlib }));
        }
        Ok(validators)
    }

    /// The main one comes first.
    pub(super) fn solutions(&mut self, root: &Group) -> Result<Vec<Solution>> {
        let mut listed = Vec::from_iter(&self.problem.assets.solutions.items);
        listed.sort_by_key(|solution| solution.tag != "main");
        let mut solutions = Vec::new();
        for xml::Solution { tag, source, extra_tags } in listed {
            let name = source.path.clone();
            let Some(demand) = demand(tag) else {
                let reason = format!("a solution with the tag {tag} is not run");
                self.unusable.push(Unusable { name, role: Role::Submission, reason });
                continue;
            };
            let mut claims = vec![Claim::from(demand)];
            for extra in &extra_tags.items {
                let group = root.groups().find(|group| Some(&group.name) == extra.group.as_ref());
                let on_group = group.zip(self::demand(&extra.tag));
                claims.extend(
                    on_group
                        .map(|(group, demand)| Claim { about: vec![group.name.clone()], demand }),
                );
            }
            let program = self.optional(source, Role::Submission)?;
            solutions.extend(program.map(|program| Solution { name, program, claims }));
        }
        Ok(solutions)
    }

    /// The program that answers the tests that the package lacks.
    pub(super) fn main_solution(&self) -> Result<Program> {
        let main =
            self.problem.assets.solutions.items.iter().find(|solution| solution.tag == "main");
        self.required(&main.context("there is no main solution")?.source, Role::Reference)
    }

    /// A line of Polygon's script starts with a generator's name, without its extension.
    pub(super) fn command(&self, line: &str, from_file: Option<&str>) -> Result<Command> {
        let mut words =
            shlex::split(&line.replace('\\', "\\\\").replace('#', "\\#").replace('\'', "\\'"))
                .with_context(|| format!("the command '{line}' has an unclosed quote"))?
                .into_iter();
        let name = words.next().unwrap_or_default();
        let is_named = |source: &&Source| {
            let path = Path::new(&source.path);
            [path.file_stem(), path.file_name()].contains(&Some(name.as_ref()))
        };
        let sources = self.problem.files.executables.items.iter().map(|asset| &asset.source);
        let source = sources
            .into_iter()
            .find(is_named)
            .with_context(|| format!("there is no generator {name}"))?;
        let properties = &self.problem.properties.items;
        let is_tidied =
            properties.iter().any(|one| one.name == "tests-wellformed" && one.value == "true");
        if let Some(file) = from_file {
            xml::file(self.package, file)?;
        }
        Ok(Command {
            program: self.required(source, Role::Generator)?,
            arguments: words.collect(),
            output: from_file.map_or(Output::Printed, |file| Output::File(file.into())),
            is_tidied,
        })
    }

    fn required(&self, source: &Source, role: Role) -> Result<Program> {
        self.program(source, role)?
            .map_err(|reason| anyhow!("the {role} {} cannot be run: {reason}", source.path))
    }

    fn optional(&mut self, source: &Source, role: Role) -> Result<Option<Program>> {
        let program = self.program(source, role)?;
        let name = source.path.clone();
        Ok(program
            .map_err(|reason| self.unusable.push(Unusable { name, role, reason: reason.into() }))
            .ok())
    }

    /// The inner error is why it cannot be built.
    fn program(&self, source: &Source, role: Role) -> Result<Result<Program, &'static str>> {
        let path = xml::file(self.package, &source.path)?;
        let kind = source.kind.as_str();
        if !path.is_file() {
            return Ok(Err("the package lacks its file"));
        }
        if kind == "python.2" || kind == "python.pypy2" {
            return Ok(Err("Python 2 is not supported"));
        }
        if !(self.is_source)(&path) {
            return Ok(Err("its language is not supported"));
        }
        let mut program = Program { dialect: dialect(kind), ..Program::new(&path) };
        program.shared.extend_from_slice(&self.resources);
        if role == Role::Generator {
            let is_data = |file: &&PathBuf| {
                !files::is_header(file) && !files::has_extension(file, "sty tex ftl")
            };
            program.data = self.resources.iter().filter(is_data).cloned().collect();
        }
        Ok(Ok(program))
    }
}

fn dialect(kind: &str) -> Dialect {
    match kind {
        _ if kind.contains("pypy") => Dialect::Contest,
        _ if kind.ends_with("++23") => Dialect::Named("c++23"),
        _ if kind.ends_with("++20") => Dialect::Named("c++20"),
        "cpp.g++" | "cpp.g++11" | "cpp.g++14" => Dialect::Named("c++14"),
        _ => Dialect::Usual,
    }
}

fn demand(tag: &str) -> Option<Demand> {
    let fails_with = |faults: &[Fault]| Demand::FailsWith(faults.into());
    Some(match tag {
        "main" | "accepted" => Demand::Accepted,
        "rejected" => fails_with(Fault::ALL),
        "wrong-answer" | "presentation-error" => fails_with(&[Fault::WrongAnswer, Fault::Output]),
        "time-limit-exceeded" => fails_with(&[Fault::Time]),
        "memory-limit-exceeded" => fails_with(&[Fault::Memory]),
        "runtime-error" => fails_with(&[Fault::Crash]),
        "time-limit-exceeded-or-memory-limit-exceeded" => fails_with(&[Fault::Time, Fault::Memory]),
        "time-limit-exceeded-or-accepted" => Demand::FailsOnlyWith(vec![Fault::Time]),
        _ => return None,
    })
}
