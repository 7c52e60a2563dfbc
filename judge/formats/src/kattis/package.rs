//! Putting a package's parts together.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::config::Config;
use super::data::Data;
use super::generated;
use super::programs::Programs;
use super::submissions::Rules;
use crate::description::{
    Allowances, Cases, Checker, Decider, Description, Dialect, Interactor, Limits, Program, Proof,
    Role, Validator,
};
use crate::files::{self, IsSource, entries};
use crate::style::Style;

const INPUT_VALIDATORS: [&str; 2] = ["input_validators", "input_format_validators"];
/// What else the format and its tools keep at the top of a package.
const KNOWN: &str = "problem.yaml problem.txt domjudge-problem.ini data submissions output_validator output_validators
    problem_statement statement solution solutions problem_slide attachments generators answer_validators
    input_visualizer output_visualizer visualizers include static_validator graders";

/// The oldest packages may have no `problem.yaml`.
pub(crate) fn is_package(path: &Path) -> bool {
    let has = |name: &str| path.join(name).symlink_metadata().is_ok();
    let marks =
        ["submissions", "output_validators", "output_validator", "input_validators", ".timelimit"];
    has("problem.yaml") || has("domjudge-problem.ini") || has("data") && marks.into_iter().any(has)
}

pub(crate) fn load(path: &Path, is_source: IsSource) -> Result<Description> {
    let config = Config::read(path)?;
    let mut unused = entries(path)?;
    unused.retain(|part| {
        let is_known =
            KNOWN.split_whitespace().chain(INPUT_VALIDATORS).any(|name| part.ends_with(name));
        !is_known && !files::is_document(part) && !files::is_header(part)
    });
    for (name, feature) in [
        ("include", "code that is added to each submission"),
        ("static_validator", "a static validator"),
    ] {
        ensure!(
            entries(&path.join(name))?.is_empty(),
            "{} has {feature}, which is not supported",
            path.display()
        );
    }

    let mut programs = Programs::new(path, &config, is_source);
    let decider = match output_validator(path, &config, &mut unused)? {
        Some(found) => {
            let program = programs.tool(&found).map_err(|reason| {
                anyhow!("the output validator {} cannot be run: {reason}", found.display())
            })?;
            decider(program, &config)
        }
        None => Decider::Compare,
    };
    let mut validators = Vec::new();
    for folder in INPUT_VALIDATORS {
        for found in programs.among(&path.join(folder))? {
            if files::has_extension(&found, "ctd") {
                let program = Program { dialect: Dialect::Checktestdata, ..Program::new(&found) };
                validators.push(Validator { program, style: Style::Testlib });
                continue;
            }
            let program = programs.tool(&found);
            validators.extend(
                programs
                    .usable(&found, Role::Validator, program)
                    .map(|program| Validator { program, style: Style::Kattis }),
            );
        }
    }

    let names: Vec<String> =
        validators.iter().map(|validator| files::name(&validator.program.path)).collect();
    let data = Data::read(path, &config, &names, &decider)?;
    generated::ensure_all_are_made(path, &data.root)?;
    unused.extend(data.unused);
    let rules = Rules::read(path)?;
    let solutions = rules.solutions(&data.root, &mut programs)?;
    let accepted = solutions.iter().filter(|solution| solution.is_accepted());
    Ok(Description {
        decider,
        objective: config.objective(),
        limits: Limits {
            time: config.time_limit(|| rules.that_set_the_time_limit(&config, &solutions)),
            memory: config.memory_limit(),
            output: config.output_limit(),
        },
        allowances: Allowances::None,
        flags: data.usual_flags,
        validators,
        references: accepted.map(|solution| solution.program.clone()).collect(),
        solutions,
        unusable: programs.unusable,
        unused: files::unused_warning(path, &unused),
        ..Description::new(Cases::Official(data.root))
    })
}

fn decider(program: Program, config: &Config) -> Decider {
    let (style, proof, scores) = (Style::Kattis, Proof::Waived, config.scores());
    if config.is_interactive() {
        return Decider::Interactor(Interactor { program, style, proof, scores }, None);
    }
    Decider::Checker(Checker { program, style, wants_trimmed: false, proof, scores })
}

/// One that the settings do not ask for is added to `unused`.
fn output_validator(
    path: &Path,
    config: &Config,
    unused: &mut Vec<PathBuf>,
) -> Result<Option<PathBuf>> {
    let mut found = entries(&path.join("output_validators"))?;
    let is_program = |part: &PathBuf| {
        part.is_dir()
            || !files::is_header(part)
                && !files::is_document(part)
                && !files::has_extension(part, "txt")
    };
    found.retain(is_program);
    let newer = path.join("output_validator");
    match &entries(&newer)?[..] {
        [] => {}
        [only] if only.is_dir() => found = vec![only.clone()],
        _ => found = vec![newer],
    }
    if config.uses_default_validator() {
        unused.append(&mut found);
    }
    match (&found[..], config.demand_for_validator()) {
        ([], Some(demand)) => {
            bail!("{} needs an output validator, and has none; {demand}", path.display())
        }
        ([] | [_], _) => Ok(found.pop()),
        _ => bail!("{} has several output validators, which is not supported", path.display()),
    }
}
