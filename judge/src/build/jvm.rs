//! Java and Kotlin.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cafebabe::attributes::AttributeData;
use cafebabe::{ClassAccessFlags, MethodAccessFlags, ParseOptions};
use walkdir::WalkDir;

use super::{Builder, Built, Compiled, Names};
use crate::language::Language;
use crate::runner::Job;
use crate::warm;
use gridjudge_differential::decode;

const JAVAC_FLAGS: &str = "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Duser.language=en \
    -encoding UTF-8 -nowarn -proc:none -Xprefer:source";

/// What the compiler made of one class.
struct Class {
    name: String,
    source_file: String,
    is_public: bool,
    /// Whether it has a `main` method, and if so whether that is the usual kind.
    main: Option<bool>,
}

impl Builder {
    pub(super) fn java(&self) -> Result<Built> {
        let roots = self.source_roots(Language::Java)?;
        let link = |index| self.folder.join(format!("root-{index}"));
        let roots: Vec<(PathBuf, &Path)> =
            roots.iter().enumerate().map(|(index, root)| (link(index), &**root)).collect();
        let recipe = (JAVAC_FLAGS, warm::JAVA_LAUNCHER);
        let (output, compiled) =
            self.kept(command!["javac"], recipe, |output| self.javac(&roots, output))?;
        let copy = self.pool.relative(&self.folder.join("source").join(&compiled.way));
        let names =
            roots.iter().fold(Names::of_copy(&copy, &self.source), |names, (link, root)| {
                names.with_link(&self.pool.relative(link), root)
            });

        let (ours, others): (Vec<Class>, Vec<Class>) =
            classes(&output).partition(|class| class.source_file == compiled.way);
        // BOJ wanted `Main`, but people use other names too.
        let rank = |class: &&Class| {
            let is_main = class.name.rsplit('.').next() == Some("Main");
            (!is_main, class.main == Some(false), class.name.contains('$'), !class.is_public)
        };
        let main = match ours.iter().filter(|class| class.main.is_some()).min_by_key(rank) {
            None if compiled.worked() => return Ok(self.refused("no class has a main method")),
            class => class.map_or("", |class| &class.name),
        };

        let classes = self.pool.relative(&output);
        let run = [self.java_command(self.heap_megabytes()), command!["-cp", &classes, main]];
        let warm = self.warm_command(classes.as_os_str(), main.as_ref());
        Ok(self.built(&compiled, names, run.concat(), |program| {
            program.job = in_utf8(program.job.clone());
            program.set_warm(Some(warm));
            let places = others.iter().flat_map(|class| {
                let file =
                    Path::new(&class.name.replace('.', "/")).with_file_name(&class.source_file);
                roots.iter().map(move |root| root.1.join(&file))
            });
            program.uses = places.filter(|path| path.is_file()).collect();
        }))
    }

    /// Every path is relative, and each root is reached by a link, since `javac` splits at colons.
    fn javac(&self, roots: &[(PathBuf, &Path)], output: &Path) -> Result<Compiled> {
        let launcher = self.write("launcher/Warm.java", warm::JAVA_LAUNCHER)?;
        let attempt = |name: &str| {
            let copy = self.write(&format!("source/{name}"), decode(&self.bytes).as_bytes())?;
            let [output, copy, launcher] =
                [output, &copy, &launcher].map(|path| self.pool.relative(path));
            let mut javac = command!["javac"];
            javac.extend(JAVAC_FLAGS.split_whitespace().map(OsString::from));
            javac.extend(command!["-cp", &output, "-d", &output, copy, launcher]);
            let job = in_utf8(self.compiler_job(javac, true));
            self.pool.run(&job, "").map(|run| (job, run))
        };
        let mut way = "Main.java".to_owned();
        let (mut job, mut run) = attempt(&way)?;
        // A public class must be in a file of its own name, and the compiler says which.
        let errors = run.stderr.start.lines().filter(|line| !line.starts_with(' '));
        let mut wanted =
            errors.filter_map(|line| line.split_once(", should be declared in a file named "));
        if let Some((_, name)) = wanted.next().filter(|found| !found.1.contains('/')) {
            way = name.to_owned();
            (job, run) = attempt(&way)?;
        }
        let compiled = self.compile_with_siblings(run, job, || {
            roots.iter().try_for_each(|(link, root)| symlink(root, link))?;
            // On the source path, an editor's `module-info.java` would make it a module.
            let links = roots.iter().map(|root| self.pool.relative(&root.0));
            Ok(command!["-cp", std::env::join_paths(links)?])
        })?;
        Ok(Compiled { way, ..compiled })
    }

    pub(super) fn kotlin(&self) -> Result<Built> {
        let copy =
            self.pool.relative(&self.write("source/Main.kt", decode(&self.bytes).as_bytes())?);
        let flags = ["-nowarn", "-include-runtime"];
        let jar = |output: &Path| self.pool.relative(&output.join("main.jar"));
        let (output, compiled) = self.kept(command!["kotlinc"], flags, |output| {
            let kotlinc = command!["kotlinc", flags[0], flags[1], "-d", jar(output), &copy];
            let job = in_utf8(self.compiler_job(kotlinc, true));
            let mut reads = Vec::new();
            let compiled = self.compile_with_siblings(self.pool.run(&job, "")?, job, || {
                reads = self.siblings_without("fun main")?;
                Ok(reads.iter().map(OsString::from).collect())
            })?;
            Ok(Compiled { reads, ..compiled })
        })?;
        let run = [self.java_command(self.heap_megabytes()), command!["-jar", jar(&output)]];
        let launcher = if compiled.worked() { self.launcher_for_kotlin()? } else { None };
        let jar = jar(&output);
        let class_path =
            launcher.map(|launcher| std::env::join_paths([&launcher, &jar])).transpose()?;
        Ok(self.built(&compiled, Names::of_copy(&copy, &self.source), run.concat(), |program| {
            program.job = in_utf8(program.job.clone());
            program.set_warm(class_path.map(|path| self.warm_command(&path, jar.as_os_str())));
        }))
    }

    /// The folder of the warm launcher's classes. Without a JDK there are no warm runs.
    fn launcher_for_kotlin(&self) -> Result<Option<PathBuf>> {
        if which::which("javac").is_err() {
            return Ok(None);
        }
        let source = self.pool.relative(&self.write("launcher/Warm.java", warm::JAVA_LAUNCHER)?);
        let (output, compiled) =
            self.kept(command!["javac"], (JAVAC_FLAGS, warm::JAVA_LAUNCHER), |output| {
                let mut javac = command!["javac"];
                javac.extend(JAVAC_FLAGS.split_whitespace().map(OsString::from));
                javac.extend(command!["-d", self.pool.relative(output), &source]);
                Ok(Compiled::of(self.pool.run(&in_utf8(self.compiler_job(javac, true)), "")?))
            })?;
        Ok(compiled.worked().then(|| self.pool.relative(&output)))
    }

    /// `main` is a class, or a jar that names one.
    fn warm_command(&self, class_path: &OsStr, main: &OsStr) -> Vec<OsString> {
        // In half the memory, a case that comes near the limit runs out, and gets a fresh process.
        let mut java = self.java_command((self.limits.memory >> 21).max(16));
        java.extend(command!["-XX:TieredStopAtLevel=1", "-XX:+IgnoreUnrecognizedVMOptions"]);
        java.extend(command!["--add-opens=java.base/java.lang=ALL-UNNAMED", "-cp", class_path]);
        java.extend(command!["gridjudge.Warm", main]);
        java
    }

    /// As on BOJ, the heap may be far larger than the limit, and the resident size decides.
    fn heap_megabytes(&self) -> u64 {
        (self.limits.memory >> 19).max(1920)
    }

    fn java_command(&self, heap_megabytes: u64) -> Vec<OsString> {
        // A heap that starts small is collected before its garbage counts against the limit.
        let mut java = command!["java", "-Xss512m", "-Xms8m", format!("-Xmx{heap_megabytes}m")];
        java.extend(command!["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"]);
        java.extend(command!["-DONLINE_JUDGE=1", "-DBOJ=1"]);
        java
    }
}

/// A JVM spells file names in its locale's encoding, and formats numbers by its locale.
fn in_utf8(job: Job) -> Job {
    job.with("LC_ALL", "C.UTF-8")
}

fn classes(output: &Path) -> impl Iterator<Item = Class> {
    WalkDir::new(output).sort_by_file_name().into_iter().flatten().filter_map(|file| {
        let bytes = fs::read(file.path()).ok()?;
        let mut options = ParseOptions::default();
        let class =
            cafebabe::parse_class_with_options(&bytes, options.parse_bytecode(false)).ok()?;
        let source_file = class.attributes.iter().find_map(|attribute| match &attribute.data {
            AttributeData::SourceFile(name) => Some(name.to_string()),
            _ => None,
        });
        // Newer JVMs also start a `main` that is not static, or has no arguments.
        let mains = class.methods.iter().filter(|method| method.name == "main");
        let kinds = mains.filter_map(|method| match method.descriptor.to_string().as_str() {
            "([Ljava/lang/String;)V" => {
                Some(method.access_flags.contains(MethodAccessFlags::STATIC))
            }
            "()V" => Some(false),
            _ => None,
        });
        Some(Class {
            name: class.this_class.replace('/', "."),
            source_file: source_file?,
            is_public: class.access_flags.contains(ClassAccessFlags::PUBLIC),
            main: kinds.max(),
        })
    })
}
