//! A package's generated and grown inputs.

use anyhow::{Context, Result, bail, ensure};
use gridjudge_differential::{Family, Origin, Recipe};
use gridjudge_formats::{Owner, Role};

use super::kept::KeptRuns;
use crate::case::{Case, Expected};
use crate::data::Data;
use crate::error::ProblemError;
use crate::growing::Shape;
use crate::problem::Purpose;
use crate::programs::generator::Generator;
use crate::programs::parts::Parts;

/// The generators that build take turns, and each gets every seed from the first.
pub(super) fn random_recipe(parts: &Parts, seed: u64, index: u64) -> Option<Recipe> {
    let generators: Vec<&Generator> = parts.built_generators().collect();
    let turns = generators.len() as u64;
    let generator = generators[index.checked_rem(turns)? as usize];
    Some(Recipe::named(&generator.name, seed.wrapping_add(index / turns)))
}

/// `grown` is called only if no generator will do.
pub(super) fn generate<'a>(
    parts: &Parts,
    kept: &KeptRuns,
    recipe: &Recipe,
    purpose: Purpose,
    grown: impl FnOnce() -> Result<&'a [Shape]>,
) -> Result<Case> {
    let generator = match &recipe.family {
        Family::Random => Some(parts.generators.first().context("this problem has no generator")?),
        Family::Large => parts.singles.first(),
        Family::Named(name) => parts.generator(name),
    };
    if let Some(generator) = generator {
        ensure!(recipe.side.is_none(), "this problem's generators take no --side");
        return generated(parts, kept, generator, recipe.seed, purpose);
    }
    let grown = grown()?;
    let Family::Named(name) = &recipe.family else {
        let longest = grown.iter().filter(|shape| shape.is_large).max_by_key(|shape| shape.bytes);
        return grown_case(
            parts,
            longest.context(
                "this problem has no singlegen_* file, and no large input could be grown",
            )?,
            recipe.side,
        );
    };
    let Some(shape) = grown.iter().find(|shape| shape.name == *name) else {
        let generators =
            parts.generators.iter().chain(&parts.singles).map(|generator| &*generator.name);
        let names: Vec<&str> = generators.chain(grown.iter().map(|shape| &*shape.name)).collect();
        bail!("there is no '{name}'; try one of: {}", names.join(", "));
    };
    grown_case(parts, shape, recipe.side)
}

/// The generator and the seed that an input came from.
pub(super) fn generator_of<'a>(parts: &'a Parts, origin: &Origin) -> Option<(&'a Generator, u64)> {
    let Recipe { family: Family::Named(name), seed, .. } = origin.recipe()? else { return None };
    Some((parts.generator(name)?, *seed))
}

fn generated(
    parts: &Parts,
    kept: &KeptRuns,
    generator: &Generator,
    seed: u64,
    purpose: Purpose,
) -> Result<Case> {
    let name = &generator.name;
    let is_single = generator.tool.role == Role::Single;
    let words = match &parts.owner {
        Owner::User => format!("seed {seed} of {name}"),
        Owner::Other { gen_command } => {
            let seed = if is_single { String::new() } else { format!(" --seed {seed}") };
            format!("{gen_command} --shape {}{seed}", shlex::try_quote(name).unwrap_or_default())
        }
    };
    let legal = |input: String| match Data::from(input) {
        input if purpose != Purpose::Case => Ok(input),
        // testcase-ac tidies a single generator's input as it does a saved one.
        input if is_single => parts.validators.legal_form(&input),
        input => {
            let validate = || parts.validators.ensure_legal(&input, None).map(|()| String::new());
            kept.or_run(("legal", &*input.bytes()?), validate).map(|_| input)
        }
    };
    let generate = || generator.generate(seed, purpose);
    let is_kept = purpose != Purpose::Report && !is_single && !generator.tool.reads_clock();
    let input = if is_kept { kept.or_run(("input", name, seed), generate) } else { generate() };
    let input = input.and_then(legal).context(words.clone());
    let case = Case::new(
        Origin::Generated { recipe: Recipe::named(name, seed), words },
        Data::default(),
        &parts.rule,
    );
    let error = match input {
        Ok(input) if is_single => {
            let answer = Some(generator.tool.path().with_added_extension("out"))
                .filter(|path| path.is_file());
            return Ok(Case {
                input,
                expected: Expected::claimed(answer.as_deref().map(Data::file).transpose()?),
                ..case
            });
        }
        Ok(input) => return Ok(Case { input, ..case }),
        Err(error) => error,
    };
    match (error.downcast_ref(), &parts.owner) {
        (Some(ProblemError { input, .. }), Owner::Other { .. })
            if purpose == Purpose::Case && !is_single =>
        {
            Ok(Case {
                expected: Expected::Defective(ProblemError {
                    message: format!("{error:#}"),
                    input: input.clone(),
                }),
                ..case
            })
        }
        _ => Err(error),
    }
}

fn grown_case(parts: &Parts, shape: &Shape, side: Option<u32>) -> Result<Case> {
    let name = &shape.name;
    let side = side.filter(|&side| side < shape.side());
    let words = match (&parts.owner, side) {
        (Owner::User, None) => format!("the grown input {name}"),
        (Owner::User, Some(side)) => format!("the grown input {name}, with no size over {side}"),
        (Owner::Other { gen_command }, None) => format!("{gen_command} --shape {name}"),
        (Owner::Other { gen_command }, Some(side)) => {
            format!("{gen_command} --shape {name} --side {side}")
        }
    };
    let recipe = Recipe::named(name, 0).with_side(side.unwrap_or(shape.side()));
    let case =
        Case::new(Origin::Generated { recipe, words }, shape.input(parts, side)?, &parts.rule);
    let expected = if shape.has_answer || side.is_some() {
        Expected::Computed
    } else {
        Expected::ResourcesOnly
    };
    Ok(Case { expected, ..case })
}
