//! A folder in the format of testcase-ac.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::claim::Demand;
use crate::description::{
    Allowances, Cases, Checker, Decider, Description, Dialect, Fault, Generation, Generator,
    Growing, Limits, Owner, Program, Proof, Role, Solution, TimeLimit, Unusable, Validator,
};
use crate::files::{self, IsSource};
use crate::pairing::{Pair, TestFolder};
use crate::scoring::Scores;
use crate::style::Style;

/// The format's names for languages, and ours.
const LANGUAGES: [(&str, &str); 13] = [
    ("cpp23", "c++23"),
    ("cpp20", "c++20"),
    ("cpp17", "c++17"),
    ("cpp14", "c++14"),
    ("c11", "c11"),
    ("c99", "c11"),
    ("python3", "python"),
    ("pypy3", "pypy"),
    ("java", "java"),
    ("nodejs", "node"),
    ("golang", "go"),
    ("kotlin", "kotlin"),
    ("rust2021", "rust"),
];
const C_SHARP: &str = "csharp";
/// How the name of each kind of program starts.
const ROLES: [(&str, Role); 7] = [
    ("correct", Role::Reference),
    ("generator", Role::Generator),
    ("singlegen", Role::Single),
    ("validator.cpp", Role::Validator),
    ("checker.cpp", Role::Checker),
    ("rejected_", Role::Submission),
    ("rejected.", Role::Submission),
];

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    time_limit_ms: Option<u32>,
    memory_limit_mb: Option<u32>,
    is_special_judge: Option<bool>,
    output_only: Option<bool>,
    /// The tag of a source's language, by its name.
    codes: Option<BTreeMap<String, String>>,
}

/// A folder of tests may have a generator among its files too, but no reference by that name.
pub(crate) fn is_problem(path: &Path, is_source: IsSource) -> Result<bool> {
    let files = files::entries(path)?;
    let has_program = |start: &str| {
        let is_program = |file: &PathBuf| is_source(file) || files::has_extension(file, "cs");
        files.iter().any(|file| files::name(file).starts_with(start) && is_program(file))
    };
    if path.join("metadata.yaml").exists() || has_program("correct") {
        return Ok(true);
    }
    let has_answers = || {
        TestFolder::find(path)
            .is_ok_and(|found| found.pairs.iter().any(|pair| pair.answer.is_some()))
    };
    Ok(["generator", "singlegen", "validator"].into_iter().any(has_program) && !has_answers())
}

pub(crate) fn load(path: &Path, gen_command: String, is_source: IsSource) -> Result<Description> {
    let settings = path.join("metadata.yaml");
    let metadata: Metadata = files::read_yaml(&settings)?;
    let mut programs: Vec<(Role, Program)> = Vec::new();
    let mut unusable = Vec::new();
    let mut others = Vec::new();
    let mut unused = Vec::new();
    for file in files::entries(path)?.into_iter().filter(|file| file.is_file()) {
        let name = files::name(&file);
        let tag = metadata.codes.as_ref().and_then(|codes| codes.get(&name)).map(String::as_str);
        let is_c_sharp = tag.map_or(files::has_extension(&file, "cs"), |tag| tag == C_SHARP);
        let role = ROLES.iter().find(|(start, _)| name.starts_with(start)).map(|&(_, role)| role);
        match role {
            _ if tag.is_none() && !is_c_sharp && !is_source(&file) => others.push(file),
            Some(role) if is_c_sharp => {
                unusable.push(Unusable { name, role, reason: "C# is not supported".into() })
            }
            Some(role) => {
                let dialect =
                    dialect(&file, tag).with_context(|| settings.display().to_string())?;
                programs.push((role, Program { dialect, ..Program::new(&file) }));
            }
            // The format would not run it either, but its author may think so.
            None if ["check", "valid", "interact"].iter().any(|start| name.starts_with(start)) => {
                unused.push(file)
            }
            None => {}
        }
    }
    let all = |wanted: Role| {
        programs.iter().filter(move |(role, _)| *role == wanted).map(|(_, program)| program.clone())
    };
    let generators = |role| {
        all(role)
            .map(|program| Generator {
                name: files::name(&program.path),
                program,
                arguments: Vec::new(),
            })
            .collect()
    };

    let mut found = stored_tests(path, &others)?;
    found.unused.extend(unused);
    let tests = found.tests().collect();
    let cases = if metadata.output_only == Some(true) {
        Cases::OutputOnly(tests)
    } else {
        let owner = Owner::Other { gen_command };
        let (generators, singles) = (generators(Role::Generator), generators(Role::Single));
        Cases::Computed(
            tests,
            Generation { generators, singles, growing: Growing::IfPossible, owner },
        )
    };
    let style = Style::Testlib;
    let decider = match all(Role::Checker).next() {
        Some(program) => Decider::Checker(Checker {
            program,
            style,
            wants_trimmed: true,
            proof: Proof::Needed,
            scores: Scores::None,
        }),
        None if metadata.is_special_judge == Some(true) => Decider::Unknown,
        None => Decider::Compare,
    };
    let rejected = |program: Program| Solution {
        name: files::name(&program.path),
        program,
        claims: vec![Demand::FailsWith(Fault::ALL.into()).into()],
    };
    Ok(Description {
        decider,
        limits: metadata.limits(),
        allowances: allowances(path),
        validators: all(Role::Validator).map(|program| Validator { program, style }).collect(),
        references: all(Role::Reference).collect(),
        solutions: all(Role::Submission).map(rejected).collect(),
        unusable,
        unused: found.warning(),
        ..Description::new(cases)
    })
}

impl Metadata {
    /// testcase-ac reads a limit of 0 as its default.
    fn limits(&self) -> Limits {
        let mut limits = Limits::USUAL;
        if let Some(milliseconds @ 1..) = self.time_limit_ms {
            limits.time = TimeLimit::Stated(Duration::from_millis(milliseconds.into()));
        }
        if let Some(megabytes @ 1..) = self.memory_limit_mb {
            limits.memory = u64::from(megabytes) << 20;
        }
        limits
    }
}

fn dialect(file: &Path, tag: Option<&str>) -> Result<Dialect> {
    let Some(tag) = tag else {
        return Ok(if files::has_extension(file, "cpp cc cxx c++") {
            Dialect::Named("c++23")
        } else {
            Dialect::Usual
        });
    };
    let known = LANGUAGES.iter().find(|(known, _)| *known == tag).with_context(|| {
        let tags = LANGUAGES.map(|(tag, _)| tag).join(", ");
        format!("the language '{tag}' of {} is none of {tags}, {C_SHARP}", files::name(file))
    })?;
    Ok(Dialect::Named(known.1))
}

/// In a clone, the folder below `testcase` names the judge that a problem comes from.
fn allowances(path: &Path) -> Allowances {
    let real = path.canonicalize().unwrap_or_default();
    let mut above = real.ancestors().skip(1);
    let judge =
        above.find(|folder| folder.parent().is_some_and(|parent| parent.ends_with("testcase")));
    if judge.is_some_and(|judge| !judge.ends_with("boj")) {
        Allowances::None
    } else {
        Allowances::Boj
    }
}

/// The format has its own rule for the tests among its programs. Any further ones go by the usual names.
fn stored_tests(folder: &Path, files: &[PathBuf]) -> Result<TestFolder> {
    let mut pairs = Vec::new();
    for input in files {
        let name = files::name(input);
        if (name.starts_with("testcase") || name.contains(".in")) && !name.contains(".out") {
            let answer = folder.join(name.replacen(".in", ".out", 1));
            pairs.push(Pair {
                input: input.clone(),
                answer: Some(answer).filter(|answer| answer != input && files.contains(answer)),
            });
        }
    }
    let is_taken = |file: &Path| {
        let is_singles_answer = files::name(file).starts_with("singlegen");
        is_singles_answer
            || pairs.iter().any(|pair| {
                pair.answer.as_deref().is_some_and(|answer| answer == file || pair.input == file)
            })
    };
    let mut found = TestFolder::among(folder, |file| !is_taken(file))?;
    for further in found.pairs {
        pairs.retain(|own| further.answer.as_ref() != Some(&own.input));
        match pairs.iter_mut().find(|own| own.input == further.input) {
            Some(own) => own.answer = further.answer,
            None if further.answer.is_some() || files::has_extension(&further.input, "in") => {
                pairs.push(further)
            }
            None => found.unused.push(further.input),
        }
    }
    found.unused.retain(|file| pairs.iter().all(|pair| pair.input != *file));
    Ok(TestFolder { pairs, ..found })
}
