//! `--against REV`: what `gridjudge guard` does, for the stages alone and without building the command.

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use gridjudge_benches::{conclude, whole};
use gridjudge_guard::{Request, compare};

/// Set for the runs that the guard starts, which leave out the `sizes` benches.
pub(crate) const ONLY_STAGES: &str = "GRIDJUDGE_ONLY_STAGES";

/// Fails if a stage of a solver is surely more than 10% slower than it was at a revision
#[derive(Parser)]
pub(crate) struct Arguments {
    /// What to compare the working tree with
    #[arg(long, value_name = "REV")]
    against: String,
    /// Only the benches whose PROBLEM/STAGE/SHAPE matches this regular expression
    filter: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

pub(crate) fn run(Arguments { against, filter, .. }: &Arguments) -> Result<()> {
    let request = Request {
        folder: Path::new(whole::ROOT),
        revision: against,
        filter: filter.as_deref().unwrap_or_default(),
        packages: &[env!("CARGO_PKG_NAME").into()],
        targets: &["time".into()],
        percent: 10.0,
        environment: &[(ONLY_STAGES, "1")],
    };
    eprintln!("Building and timing the benches, here and at {against}.");
    conclude(&compare(&request, &())?)
}
