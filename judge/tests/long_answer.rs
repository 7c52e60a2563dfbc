//! The limit on output follows the length of the right answer.

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    use std::time::Duration;

    use gridjudge_harness::{Failure, Method, Problem};
    use gridjudge_judge::{Options, Submission, judge, serve_if_helper};

    fn count(input: &str) -> Result<String, Failure> {
        let last: u32 = input.trim().parse().map_err(|_| "not a number")?;
        Ok((1..=last).map(|number| format!("{number}\n")).collect())
    }

    /// Its answer is 2.7 MB.
    static COUNT: Problem = Problem::new(
        "count",
        &[Method::new("fast", count)],
        &[Method::new("naive", count)],
        |_, _| "400000\n".into(),
    );

    if let Some(served) = serve_if_helper() {
        return served;
    }
    // A test runner that lists the tests first finds none.
    if std::env::args().any(|argument| argument == "--list") {
        return Ok(());
    }
    let mut options = Options::default();
    (options.cases, options.time_limit) = (Some(1), Some(Duration::from_secs(600)));
    options.explaining = Some(Duration::from_millis(1));
    for (script, verdict) in [("read n; seq $n", "AC"), ("yes", "OLE")] {
        let program = Submission::Command(["sh", "-c", script].map(Into::into).into());
        assert_eq!(judge(&COUNT, &program, &options, &|_| {})?.outcome.code(), verdict);
    }
    Ok(())
}

#[cfg(not(unix))]
fn main() {}
