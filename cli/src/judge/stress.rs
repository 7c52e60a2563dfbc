//! The problem that the flags of `stress` name.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridjudge_formats::{Growing, Stress};

use crate::arguments;
use crate::problem::{Place, Target};
use crate::replay::flag;

pub(super) fn target(arguments: &arguments::Stress) -> Result<Target> {
    let run = &arguments.judging.run;
    ensure!(
        run.checker.is_none() || arguments.against.is_some(),
        "a checker needs an answer to compare with; add --against with a program that the interactor accepts"
    );
    let stress = Stress {
        reference: arguments.against.clone(),
        generators: arguments
            .generators
            .iter()
            .map(|typed| with_arguments(typed))
            .collect::<Result<_>>()?,
        validator: arguments.validator.clone(),
        growing: if arguments.large { Growing::Required } else { Growing::Never },
    };

    let mut flags = flag("--against", arguments.against.as_deref());
    for generator in &arguments.generators {
        flags += &flag("--gen", Some(generator));
    }
    flags += &flag("--validator", arguments.validator.as_deref());
    if arguments.large {
        flags += " --large";
    }
    Ok(Target { place: Place::Stress(stress, flags), sandbox: arguments.sandbox })
}

/// Splits what `--gen` was given as a shell would, unless the whole of it is a file's name.
fn with_arguments(typed: &Path) -> Result<(PathBuf, Vec<String>)> {
    let Some(text) = typed.to_str().filter(|_| !typed.is_file()) else {
        return Ok((typed.into(), Vec::new()));
    };
    let words =
        shlex::split(text).with_context(|| format!("--gen {text} has an unclosed quote"))?;
    let (file, arguments) = words.split_first().context("--gen names no file")?;
    Ok((file.into(), arguments.into()))
}
