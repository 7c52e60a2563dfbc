//! The command line as a black box.

mod check;
#[cfg(target_os = "linux")]
mod class;
#[cfg(unix)]
mod conventions;
#[cfg(unix)]
mod explain;
mod export;
#[cfg(unix)]
mod folders;
mod generate;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod grow;
#[cfg(unix)]
mod guard;
mod help;
#[cfg(unix)]
mod interactive;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod languages;
#[cfg(target_os = "linux")]
mod measuring;
#[cfg(unix)]
mod packages;
#[cfg(unix)]
mod references;
#[cfg(target_os = "linux")]
mod runner;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(unix)]
mod scores;
mod solve;
#[cfg(unix)]
mod stress;
#[cfg(unix)]
mod test_folders;
mod trace;
mod validate;
#[cfg(unix)]
mod warm;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Output;
use std::sync::LazyLock;

use assert_cmd::Command;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_gridjudge");

/// How one command ended.
#[derive(Debug)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().expect("an exit status, not a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    /// Standard output, given the status and nothing on standard error.
    #[track_caller]
    fn printed(self, status: i32) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (status, ""), "{}", self.stdout);
        self.stdout
    }

    #[track_caller]
    fn json(self, status: i32) -> serde_json::Value {
        serde_json::from_str(&self.printed(status)).unwrap()
    }

    #[track_caller]
    fn refused(self, reason: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""), "{}", self.stderr);
        assert_contains(&self.stderr, reason);
    }
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(!part.is_empty(), "every text contains that");
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// An empty folder to run commands in, and one for their builds and temporary files.
struct Folder(TempDir, TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap(), TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A judging command gets as much time as any machine could need, unless it sets its own.
    fn command(&self, arguments: &str) -> std::process::Command {
        let mut words = shlex::split(arguments).unwrap();
        if ["judge", "stress", "grade"].contains(&words[0].as_str()) {
            for flag in ["--time-limit", "--shrink-seconds", "--explain-seconds"] {
                if !arguments.contains(flag) {
                    words.insert(1, format!("{flag}=600"));
                }
            }
        }
        self.plain_command(with_sandbox_flag(words))
    }

    /// With the default limits on time.
    fn plain_command(&self, words: Vec<String>) -> std::process::Command {
        let mut command = std::process::Command::new(BINARY);
        command.args(words).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("GRIDJUDGE_PROBLEMS");
        command.env("GRIDJUDGE_CACHE", self.1.path()).env("TMPDIR", self.1.path());
        command
    }

    fn pipe(&self, input: impl Into<Vec<u8>>, arguments: &str) -> Run {
        Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap().into()
    }

    /// For a test of the default limits, whose result must not depend on whether they are kept.
    #[cfg(unix)]
    fn run_plain(&self, arguments: &str) -> Run {
        self.plain_command(with_sandbox_flag(shlex::split(arguments).unwrap()))
            .output()
            .unwrap()
            .into()
    }

    /// The time and the memory that a source gets. It does not compile, so nothing is timed.
    #[cfg(unix)]
    fn limits(&self, problem: &str, source: &str) -> (f64, f64) {
        let report = self.run_plain(&format!("judge {problem} '{source}' --json")).json(1);
        assert_eq!(report["verdict"], "CE");
        let limit = |name: &str| report[name].as_f64().unwrap();
        (limit("time_limit_seconds"), limit("memory_limit_mb"))
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }
}

/// Whether this system can confine programs. If not, the tests say so once.
static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
    let refusal =
        Folder::new().plain_command(vec!["gen".into(), "./".into()]).output().unwrap().stderr;
    let can_confine = cfg!(unix) && !String::from_utf8_lossy(&refusal).contains("cannot confine");
    if !can_confine {
        tell("This system cannot confine programs, so the tests run them with --no-sandbox.");
    }
    can_confine
});

/// Unlike `eprintln!`, it is shown for a test that passes.
fn tell(text: &str) {
    std::io::stderr().write_all(format!("{text}\n").as_bytes()).unwrap();
}

/// For a test of the sandbox itself.
#[cfg(target_os = "linux")]
fn is_left_out() -> bool {
    if !*CAN_CONFINE {
        tell(&format!("Left out: {}", std::thread::current().name().unwrap_or_default()));
    }
    !*CAN_CONFINE
}

fn with_sandbox_flag(mut words: Vec<String>) -> Vec<String> {
    let runs_programs = ["judge", "stress", "grade", "check", "gen", "solve", "validate", "export"];
    let has_flag = words.iter().any(|word| word == "--no-sandbox");
    if !*CAN_CONFINE
        && !has_flag
        && words.first().is_some_and(|word| runs_programs.contains(&word.as_str()))
    {
        words.insert(1, "--no-sandbox".into());
    }
    words
}

fn pipe(input: impl Into<Vec<u8>>, arguments: &str) -> Run {
    Folder::new().pipe(input, arguments)
}

fn run(arguments: &str) -> Run {
    pipe("", arguments)
}

fn problems() -> impl Iterator<Item = &'static str> {
    gridjudge_problems::PROBLEMS.iter().map(|problem| problem.name)
}
