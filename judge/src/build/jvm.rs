//! Java and Kotlin.

use std::ffi::OsString;

use anyhow::Result;

use super::{Builder, Built, Names, compile_with_siblings};
use crate::released::decode;
use crate::runner::Runner;
use crate::warm;

impl Builder<'_> {
    pub(super) fn java(&self, runner: &mut Runner) -> Result<Built> {
        let text = decode(&self.bytes);
        let (package, class) = java_names(&text);
        // A public class must be in a file of its own name.
        let copy = self.write(&format!("source/{class}.java"), text.as_bytes())?;
        let launcher = self.write("launcher/Warm.java", warm::JAVA_LAUNCHER)?;
        let classes = self.folder.join("classes");
        std::fs::create_dir(&classes)?;
        let mut javac = command![
            "javac",
            "-J-XX:-UsePerfData",
            "-J-XX:TieredStopAtLevel=1",
            "-J-Duser.language=en"
        ];
        javac.extend(command![
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-cp",
            &classes,
            "-d",
            &classes,
            &copy,
            launcher
        ]);
        let compiled = compile_with_siblings(runner, javac, || {
            let source = std::path::absolute(self.source)?;
            // The root is as many folders up as the package has parts.
            let depth = package.map_or(0, |package| package.split('.').count());
            let roots = [1, depth + 1].map(|up| source.ancestors().nth(up).unwrap_or(&source));
            Ok(command!["-sourcepath", std::env::join_paths(roots)?])
        })?;

        let main = package.map_or(class.to_owned(), |package| format!("{package}.{class}"));
        let run =
            [self.java_command(self.heap_megabytes()), command!["-cp", &classes, &main]].concat();
        // In half the memory, a case that comes near the limit runs out, and is tried afresh.
        let mut screen = self.java_command((self.limits.memory >> 21).max(16));
        screen.extend(command![
            "-XX:TieredStopAtLevel=1",
            "-cp",
            &classes,
            "gridjudge.Warm",
            &classes,
            main
        ]);
        screen.push(self.limits.time.as_secs_f64().to_string().into());
        Ok(self.built(&compiled, Names::of_copy(&copy, self.source), run, |program| {
            program.warm = Some(screen)
        }))
    }

    pub(super) fn kotlin(&self, runner: &mut Runner) -> Result<Built> {
        let (copy, jar) = (
            self.write("source/Main.kt", decode(&self.bytes).as_bytes())?,
            self.folder.join("main.jar"),
        );
        let kotlinc = command!["kotlinc", "-nowarn", "-include-runtime", "-d", &jar, &copy];
        let siblings =
            || Ok(self.siblings_without("fun main")?.into_iter().map(OsString::from).collect());
        let compiled = compile_with_siblings(runner, kotlinc, siblings)?;
        let run = [self.java_command(self.heap_megabytes()), command!["-jar", jar]].concat();
        Ok(self.built(&compiled, Names::of_copy(&copy, self.source), run, |_| {}))
    }

    /// As on BOJ, the heap may be far larger than the limit, and the resident size decides.
    fn heap_megabytes(&self) -> u64 {
        (self.limits.memory >> 19).max(1920)
    }

    fn java_command(&self, heap_megabytes: u64) -> Vec<OsString> {
        // A heap that starts small is collected before its garbage counts against the limit.
        let mut java = command![
            "java",
            "-Xss512m",
            "-Xms8m",
            format!("-Xmx{heap_megabytes}m"),
            "-XX:+UseSerialGC"
        ];
        java.extend(command![
            "-XX:-UsePerfData",
            "-Dfile.encoding=UTF-8",
            "-DONLINE_JUDGE=1",
            "-DBOJ=1"
        ]);
        java
    }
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
