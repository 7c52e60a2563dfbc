//! Running a sanitized build, and reading its report.

use gridjudge_runner::{Job, Run};

/// Leaks are no fault in a program that is about to end. A failed assertion gets a stack trace.
const ASAN_OPTIONS: &str = "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:alloc_dealloc_mismatch=0:color=never";
const UBSAN_OPTIONS: &str = "print_stacktrace=1:color=never";

/// Where the sanitizers stopped a program.
pub enum Stop {
    /// It ran out of stack, which a real build might not have.
    StackOverflow,
    /// A sentence with the file, the line if that is known, and the cause.
    At(String),
}

pub(crate) fn with_options(job: Job) -> Job {
    job.with("ASAN_OPTIONS", ASAN_OPTIONS).with("UBSAN_OPTIONS", UBSAN_OPTIONS)
}

/// The same job with reports that take a tenth of the time, and may lack a line number.
pub fn without_symbols(job: Job) -> Job {
    job.with("ASAN_OPTIONS", format!("{ASAN_OPTIONS}:symbolize=0"))
        .with("UBSAN_OPTIONS", "color=never")
}

/// Where the sanitizers stopped a run of the program that has this source, if they did.
pub fn stop(run: &Run, source: &str) -> Option<Stop> {
    run.exit.failure()?;
    let report = &run.stderr.start;
    let after = |mark: &str| report.lines().find_map(|line| Some(line.split_once(mark)?.1));
    let cause = if let Some(cause) = after("runtime error: ") {
        // Addresses change from run to run.
        cause.split(' ').filter(|word| !word.starts_with("0x")).collect::<Vec<_>>().join(" ")
    } else {
        let access = if report.contains("WRITE ") { "a write" } else { "a read" };
        match after("SUMMARY: AddressSanitizer: ")?.split([' ', ':']).next()? {
            "stack-overflow" => return Some(Stop::StackOverflow),
            // The program's own assertions and exceptions are on its standard error already.
            "ABRT" => format!(
                "a check in the standard library failed: {}",
                (after(": Assertion '").map(|check| check.trim_end_matches("' failed.")))
                    // libc++ words it so.
                    .or_else(|| Some(after(" assertion ")?.split_once(" failed: ")?.1))?
            ),
            "SEGV" => format!("{access} at an address that the program does not own"),
            "FPE" => "a division by zero".to_owned(),
            kind if kind.contains("buffer-") => format!("{access} outside an array ({kind})"),
            "out-of-memory" | "allocation-size-too-big" => {
                "an allocation that is far too large".to_owned()
            }
            kind => kind.replace('-', " "),
        }
    };
    // The first mention of the person's file is the innermost frame in it.
    let file = format!("{}:", source.rsplit('/').next()?);
    let lines = report
        .lines()
        .filter(|line| line.contains("runtime error: ") || line.trim_start().starts_with('#'));
    let mut mentions =
        lines.flat_map(|line| line.match_indices(&file).map(move |(at, _)| line.split_at(at)));
    let place = mentions.find(|(before, _)| before.is_empty() || before.ends_with(['/', ' ']));
    let line: Option<u32> =
        place.and_then(|(_, rest)| rest[file.len()..].split([':', ' ', ')']).next()?.parse().ok());
    Some(Stop::At(
        line.map_or(format!("{source}: {cause}."), |line| {
            format!("{source}, line {line}: {cause}.")
        }),
    ))
}
