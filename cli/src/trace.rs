//! `gridjudge trace`

use anyhow::{Context, Result, ensure};
use gridjudge_formats::decode;
use gridjudge_trace::{SVG_SIGNATURE, Tracer};

use crate::arguments::Trace;
use crate::status::Status;
use crate::{input, output, replace};

/// A viewer would take SVG under one of these names for a damaged file.
const OTHER_FORMATS: [&str; 13] = [
    "png", "jpg", "jpeg", "gif", "bmp", "webp", "avif", "tif", "tiff", "ico", "pdf", "eps", "svgz",
];

pub(crate) fn run(Trace { problem, file, svg, frames }: &Trace) -> Result<Status> {
    let problem = problem.find()?.declared("trace")?;
    if let Some(path) = svg {
        let is_other = path
            .extension()
            .is_some_and(|own| OTHER_FORMATS.iter().any(|other| own.eq_ignore_ascii_case(other)));
        ensure!(
            !is_other,
            "--svg writes only SVG, so name the file {}",
            path.with_extension("svg").display()
        );
    }
    let tracer =
        Tracer::find(problem.name).with_context(|| format!("{} cannot be traced", problem.name))?;
    let name = || input::name(file).into_owned();
    let input = problem.reprint(&decode(&input::read(file)?)).with_context(name)?;
    let trace = tracer
        .trace(&input, &problem.solve(&input).with_context(name)?, frames.as_ref())
        .with_context(name)?;
    match svg {
        None => output::print_styled(&trace.text())?,
        Some(path) if path == "-" => output::print(&trace.svg()?)?,
        Some(path) => replace::write(path, &trace.svg()?, SVG_SIGNATURE, "trace")?,
    }
    Ok(Status::Fine)
}
