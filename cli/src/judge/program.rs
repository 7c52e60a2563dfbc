//! From a source file or a command to something that can be run.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use gridjudge_harness::decode;

use super::language::{Build, Language};
use super::runner::{Job, Limits, Runner};
use crate::arguments::Judge;
use crate::input;

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 4 << 30 };

/// Checks the syntax under the user's own file name. It also names the real interpreter, since
/// `python3` is often a version manager's script that is slower to start than Python itself.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

pub(super) struct Program {
    pub(super) job: Job,
    pub(super) language: &'static Language,
}

macro_rules! command {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

impl Program {
    /// The program, and the compiler's words if it did not compile.
    pub(super) fn prepare(
        arguments: &Judge,
        folder: &Path,
        runner: &mut Runner,
    ) -> Result<(Self, Option<String>)> {
        let limits = |language: &Language| {
            let usual = language.limits(arguments.problem);
            Limits {
                time: arguments.time_limit.unwrap_or(usual.time),
                memory: arguments.memory_limit.map_or(usual.memory, |megabytes| megabytes << 20),
            }
        };
        let Some(source) = &arguments.source else {
            let language = Language::of_command(&arguments.command[0]);
            let job =
                Job { command: arguments.command.clone(), folder: None, limits: limits(language) };
            return Ok((Self { job, language }, None));
        };

        let (language, build) = Language::of_source(source).with_context(|| {
            format!(
                "cannot tell the language of {}; use .c, .cpp, .rs, .py or .java, \
                 or give a command after --",
                source.display()
            )
        })?;
        let limits = limits(language);
        let (compile, mut command) = commands(&build, source, folder, limits)?;
        let compiler = Job { command: compile, folder: None, limits: COMPILER_LIMITS };
        let compiled = runner.run(&compiler, "")?;
        let complaint = compiled.exit.failure().map(|exit| match compiled.stderr.start.as_str() {
            "" => format!("the compiler ended with {exit}\n"),
            words => words.to_owned(),
        });
        if let (Build::Python, Some(interpreter)) = (build, compiled.stdout.lines().next_back()) {
            command[0] = interpreter.into();
        }
        let job = Job { command, folder: Some(folder.into()), limits };
        Ok((Self { job, language }, complaint))
    }
}

/// The commands that compile and run a source file.
fn commands(
    build: &Build,
    source: &Path,
    folder: &Path,
    limits: Limits,
) -> Result<(Vec<OsString>, Vec<OsString>)> {
    let bytes = input::read(source)?;
    // With this prefix no file's name can pass for a flag.
    let source = Path::new(".").join(source);
    let copy = |name: &str, bytes: &[u8]| -> Result<PathBuf> {
        fs::write(folder.join(name), bytes).context("cannot copy the source")?;
        Ok(folder.join(name))
    };
    Ok(match build {
        Build::Native { compiler, libraries } => {
            let executable = folder.join("main");
            let files = [source.as_os_str(), OsStr::new("-o"), executable.as_os_str()];
            let words = compiler
                .iter()
                .map(OsStr::new)
                .chain(files)
                .chain(libraries.iter().map(OsStr::new));
            (words.map(OsString::from).collect(), command![executable])
        }
        // A copy, so that a file called `random.py` shadows nothing.
        Build::Python => (
            command!["python3", "-I", "-c", PYTHON_CHECK, source],
            command!["python3", "-B", copy("Main.py", &bytes)?],
        ),
        Build::Java => {
            let text = decode(&bytes);
            let (package, class) = java_names(&text);
            let copy = copy(&format!("{class}.java"), text.as_bytes())?;
            let compile =
                command!["javac", "-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d", folder, copy];
            let mut run = command!["java", "-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
            // A heap that starts small is collected before its garbage counts against the limit.
            run.extend(command!["-Xms8m", format!("-Xmx{}m", (limits.memory >> 20).max(8))]);
            run.extend(command![
                "-Dfile.encoding=UTF-8",
                "-DONLINE_JUDGE=1",
                "-DBOJ=1",
                "-cp",
                "."
            ]);
            run.push(
                package.map_or(class.to_owned(), |package| format!("{package}.{class}")).into(),
            );
            (compile, run)
        }
    })
}

/// The package and the class to run. BOJ wanted `Main`, but people use other names too.
fn java_names(source: &str) -> (Option<&str>, &str) {
    let declared = |keywords: &'static str, may_indent: bool| {
        let lines =
            source.lines().map(move |line| if may_indent { line.trim_start() } else { line });
        lines.filter_map(move |line| {
            let mut words = line
                .strip_prefix(keywords)?
                .split(|letter: char| !letter.is_alphanumeric() && !"_$.".contains(letter));
            words.find(|word| !word.is_empty())
        })
    };
    let classes = |may_indent| {
        let kinds = ["public class ", "public final class ", "class ", "final class "];
        kinds.into_iter().flat_map(move |keywords| declared(keywords, may_indent))
    };
    let class = classes(true).find(|&class| class == "Main").or_else(|| classes(false).next());
    (declared("package ", true).next(), class.unwrap_or("Main"))
}

#[cfg(test)]
mod tests {
    use super::java_names;

    #[test]
    fn the_java_class_is_main_or_else_the_public_one() {
        assert_eq!(
            java_names("class Node {}\n class Main {\n public class Cell {} }"),
            (None, "Main")
        );
        assert_eq!(
            java_names("package a.b;\nclass Node {}\npublic class 곰_1{"),
            (Some("a.b"), "곰_1")
        );
        assert_eq!(java_names("import java.util.*; public class Main {}"), (None, "Main"));
    }
}
