//! What runtimes print on standard error when a program fails.

use gridjudge_runner::Ends;

/// Of an uncaught error, in Python, the JVM, Rust, Go and Node. One in a thread leaves the status at 0.
pub const UNCAUGHT: &[&str] = &[
    "Traceback (most recent call last)",
    "Exception in thread",
    " panicked at ",
    "\ngoroutine ",
    "\nNode.js v",
    "\n    at ",
];
/// Of an allocation that is refused, which can happen before any limit is seen.
pub const OUT_OF_MEMORY: &[&str] = &[
    "std::bad_alloc",
    "java.lang.OutOfMemoryError",
    "\nMemoryError",
    "memory allocation of ",
    "JavaScript heap out of memory",
    "runtime: out of memory",
];
/// Of a stack that has run out.
pub const STACK_OVERFLOW: &[&str] = &[
    "RecursionError",
    "java.lang.StackOverflowError",
    "has overflowed its stack",
    "Maximum call stack size exceeded",
    "goroutine stack exceeds",
];
/// Of a file that is not there.
pub const MISSING_FILE: &[&str] = &["No such file", "no such file"];
/// Of a call that the sandbox refuses.
const REFUSAL: &[&str] =
    &["ermission denied", "peration not permitted", "AccessDeniedException", "EACCES", "EPERM"];
/// At the start of a report whose cause comes first.
const REPORT: &[&str] = &[
    "Sanitizer:",
    "runtime error:",
    "Exception in thread",
    "fatal error: ",
    "panic: ",
    "RangeError: ",
];

/// Whether a stream has any of these words.
pub fn says(stderr: &Ends, marks: &[&str]) -> bool {
    marks.iter().any(|words| stderr.contains(words))
}

/// Whether an error speaks of a call that was refused.
pub fn tells_of_refusal(error: &str) -> bool {
    // An old C library says so of a static program that lacks its threads.
    let mut lines = error.lines().filter(|line| !line.contains("Enable multithreading"));
    lines.any(|line| REFUSAL.iter().any(|words| line.contains(words)))
}

/// The stream from where a sanitizer or a runtime begins a report whose cause comes first.
pub fn report(stderr: &Ends) -> Option<&str> {
    let mark = REPORT.iter().filter_map(|mark| stderr.start.find(mark)).min()?;
    Some(&stderr.start[stderr.start[..mark].rfind('\n').map_or(0, |end| end + 1)..])
}

/// At most 4 KiB: the start of such a report, or else the end of the stream.
pub fn useful_part(stderr: &Ends) -> &str {
    report(stderr).map_or(&stderr.end, |report| &report[..report.floor_char_boundary(4 << 10)])
}

/// A few lines of that part.
pub fn summary(stderr: &Ends) -> String {
    const LINES: usize = 12;
    let lines: Vec<&str> = useful_part(stderr).trim().lines().collect();
    // Python puts the cause last, and other runtimes put it first.
    let is_cause_first = report(stderr).is_some() && !stderr.contains("Traceback");
    let first = if is_cause_first { 0 } else { lines.len().saturating_sub(LINES) };
    let shown =
        lines[first..].iter().take(LINES).map(|line| &line[..line.floor_char_boundary(300)]);
    shown.collect::<Vec<_>>().join("\n")
}
