//! Trying a reference's answer on a second build of it, with the sanitizers and under the other standard.

use anyhow::Result;
use gridjudge_formats::Fault;
use gridjudge_languages::sanitizer::{self, Stop};
use gridjudge_runner::{Job, Limits};

use super::tool::{MOST_OUTPUT_BYTES, Tool};
use crate::data::Data;
use crate::failure::fault_of;
use crate::problem::Purpose;
use crate::rule::Rule;

/// The sanitizers make a program several times larger.
const LEAST_MEMORY_BYTES: u64 = 3 << 30;

#[derive(Clone)]
pub(crate) enum Audit {
    /// It gave as good an answer, or the language has no such build.
    Clean,
    /// It could not be run to its end.
    Unfinished,
    /// The reference is at fault, as this says.
    Doubt(String),
}

/// Only for [`Purpose::Report`] is the line of a bad access looked up, since that is slow.
pub(crate) fn audit(
    reference: &Tool,
    input: &Data,
    answer: &Data,
    rule: &Rule,
    purpose: Purpose,
) -> Result<Audit> {
    let Some(job) = reference.audited()? else {
        return Ok(if reference.builder.has_variants() { Audit::Unfinished } else { Audit::Clean });
    };
    let limits = Limits { memory: job.limits.memory.max(LEAST_MEMORY_BYTES), ..job.limits };
    let mut job = Job { limits, output: MOST_OUTPUT_BYTES, stderr_kept: 1 << 20, ..job.clone() };
    if purpose != Purpose::Report {
        job = sanitizer::without_symbols(job);
    }
    let run = reference.program()?.run(&job, input)?;
    let name = reference.file_name();
    Ok(match (sanitizer::stop(&run, name), fault_of(&run, limits)) {
        (Some(Stop::At(place)), _) => Audit::Doubt(format!("the sanitizers stopped {place}")),
        (None, None) if rule.allows(input, answer, &run.stdout) => Audit::Clean,
        (None, None | Some(Fault::Crash)) => Audit::Doubt(format!(
            "{name} does not give the same answer when it is built with the sanitizers and under another standard."
        )),
        _ => Audit::Unfinished,
    })
}
