//! Java and Kotlin.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use cafebabe::attributes::AttributeData;
use cafebabe::{ClassAccessFlags, MethodAccessFlags, ParseOptions};
use gridjudge_runner::{Job, Pool, Workplace};
use walkdir::WalkDir;

use crate::build::Build;
use crate::cache::Compiled;
use crate::definition::{Allowance, Definition, Facts, Start};
use crate::program::{Built, Program};
use crate::settings::Heap;
use crate::sources::Others;
use crate::toolchain::{Toolchain, ask, prefix, search_path};

const WARM: &str = include_str!("../launchers/Warm.java");
const ALLOWANCE: Allowance = Allowance { time: (2, 1), memory: (2, 16) };
/// What a JVM may hold beside a heap that is as large as the limit.
const JVM_BYTES: u64 = 128 << 20;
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

pub(super) struct Java;
pub(super) struct Kotlin;

impl Definition for Java {
    fn facts(&self) -> Facts {
        Facts {
            name: "java",
            extensions: &["java"],
            interpreters: &["java"],
            start: Start::Main("void"),
            allowance: ALLOWANCE,
        }
    }

    fn find_toolchain(&self, toolchain: &mut Toolchain, pool: &Pool) -> Result<()> {
        for (name, flag) in
            [("java", "-XshowSettings:properties"), ("javac", "-J-XshowSettings:properties")]
        {
            let Some(file) = which::which(name).ok().and_then(|file| file.canonicalize().ok())
            else {
                continue;
            };
            // A JVM is slow to ask, and most are found by their links.
            let mut home =
                prefix(&file).filter(|home| home.join("release").is_file()).map(PathBuf::from);
            if home.is_none()
                && let Some(run) = ask(pool, command![name, flag, "-version"], Workplace::Current)?
            {
                let mut lines = run.stderr.start.lines();
                home = lines
                    .find_map(|line| line.trim().strip_prefix("java.home = "))
                    .map(PathBuf::from);
            }
            let Some(home) = home else { continue };
            toolchain.add_real(name, home.join("bin").join(name));
            toolchain.variables.push(("JAVA_HOME".into(), home.into()));
        }
        Ok(())
    }

    fn build(&self, build: &Build) -> Result<Built> {
        // Each root is reached by a link, since `javac` splits a path at colons.
        let mut links = Vec::new();
        for (index, root) in build.sources.roots.iter().enumerate() {
            let link = build.folder.join(format!("root-{index}"));
            symlink(root, &link)?;
            links.push(build.pool.relative(&link));
        }
        let (output, mut compiled) =
            build.kept(command!["javac"], (JAVAC_FLAGS, WARM), |output| {
                let mut compiled = if let Others::Own(_) = build.sources.others {
                    let mut libraries = build.libraries(&["java"], "void");
                    libraries.retain(|path| !path.ends_with("module-info.java"));
                    build.with_libraries(&libraries, |libraries| {
                        javac(build, libraries, &links, output)
                    })?
                } else {
                    build.with_libraries(&links, |links| javac(build, &[], links, output))?
                };
                // A class from the class path may change unseen.
                compiled.is_volatile |= env::var_os("CLASSPATH").is_some()
                    || build.sources.copy.is_none()
                        && classes(output).any(|class| {
                            ![&compiled.way, "Warm.java"].contains(&&*class.source_file)
                        });
                Ok(compiled)
            })?;
        let copy = build.pool.relative(&build.folder.join("source").join(&compiled.way));
        let shown_roots = build.sources.name.ancestors().skip(1);
        let names = links
            .iter()
            .zip(shown_roots)
            .take(1)
            .fold(build.names(&copy), |names, (link, root)| names.with_folder(link, root));

        let (ours, others): (Vec<Class>, Vec<Class>) =
            classes(&output).partition(|class| class.source_file == compiled.way);
        // BOJ wanted `Main`, but people use other names too.
        let rank = |class: &&Class| {
            let is_main = class.name.rsplit('.').next() == Some("Main");
            (!is_main, class.main == Some(false), class.name.contains('$'), !class.is_public)
        };
        let main = match ours.iter().filter(|class| class.main.is_some()).min_by_key(rank) {
            None if compiled.worked() => return Ok(build.refused("no class has a main method")),
            class => class.map_or("", |class| &class.name),
        };
        let files = others.iter().map(|class| {
            Path::new(&class.name.replace('.', "/")).with_file_name(&class.source_file)
        });
        let places =
            files.flat_map(|file| build.sources.roots.iter().map(move |root| root.join(&file)));
        compiled.reads = places.filter(|path| path.is_file()).collect();

        let classes = class_path(&[build.pool.relative(&output)])?;
        let run = [java(build, heap_megabytes(build)), command!["-cp", &classes, main]].concat();
        build.built(compiled, names, run, |program| {
            finish(build, program, Some(warm(build, &classes, main.as_ref())))
        })
    }
}

impl Definition for Kotlin {
    fn facts(&self) -> Facts {
        Facts {
            name: "kotlin",
            extensions: &["kt"],
            interpreters: &["kotlin"],
            start: Start::Main("fun"),
            allowance: ALLOWANCE,
        }
    }

    fn find_toolchain(&self, toolchain: &mut Toolchain, pool: &Pool) -> Result<()> {
        toolchain.add_on_path("kotlinc".as_ref());
        Java.find_toolchain(toolchain, pool)
    }

    fn build(&self, build: &Build) -> Result<Built> {
        let name = if build.sources.others().iter().any(|path| path.ends_with("Main.kt")) {
            "Entry.kt"
        } else {
            "Main.kt"
        };
        let copy = build
            .pool
            .relative(&build.write(format!("source/{name}"), build.sources.text().as_bytes())?);
        let flags = ["-nowarn", "-include-runtime"];
        let jar = |output: &Path| build.pool.relative(&output.join("main.jar"));
        let (output, compiled) = build.kept(command!["kotlinc"], flags, |output| {
            let kotlinc = command!["kotlinc", flags[0], flags[1], "-d", jar(output), &copy];
            let job = in_utf8(build.compiler_job(kotlinc, Workplace::Scratch));
            build.with_libraries(&build.libraries(&["kt"], "fun"), |libraries| {
                Ok(Compiled::of(build.pool.run(&job.clone().with_arguments(libraries), "")?))
            })
        })?;
        let jar = jar(&output);
        let run = [java(build, heap_megabytes(build)), command!["-jar", &jar]].concat();
        let launcher = if compiled.worked() { launcher_for_kotlin(build)? } else { None };
        let classes = launcher.map(|launcher| class_path(&[launcher, jar.clone()])).transpose()?;
        let warm = classes.map(|classes| warm(build, &classes, jar.as_os_str()));
        build.built(compiled, build.names(&copy), run, |program| finish(build, program, warm))
    }
}

/// Compiles the entry and these other files, and looks for further classes in these folders.
fn javac(
    build: &Build,
    libraries: &[PathBuf],
    folders: &[PathBuf],
    output: &Path,
) -> Result<Compiled> {
    let text = build.sources.text();
    let launcher = build.pool.relative(&build.write("launcher/Warm.java", WARM)?);
    let output = build.pool.relative(output);
    // On the source path, an editor's `module-info.java` would make it a module.
    let classes = class_path(&[std::slice::from_ref(&output), folders].concat())?;
    let attempt = |name: &str| {
        let copy = build.pool.relative(&build.write(format!("source/{name}"), text.as_bytes())?);
        let job = javac_job(build, command!["-cp", &classes, "-d", &output, copy, &launcher]);
        let run = build.pool.run(&job.with_arguments(libraries), "")?;
        anyhow::Ok(Compiled { way: name.into(), ..Compiled::of(run) })
    };
    let stem = build.sources.entry.file_stem().unwrap_or_default().to_string_lossy();
    let has_own_class =
        stem.chars().all(char::is_alphanumeric) && text.contains(&format!("class {stem}"));
    let compiled =
        attempt(&if has_own_class { format!("{stem}.java") } else { "Main.java".into() })?;
    // A public class must be in a file of its own name, and the compiler says which.
    let errors = compiled
        .run
        .stderr
        .start
        .lines()
        .filter(|line| line.contains(&format!("source/{}:", compiled.way)));
    let mut wanted =
        errors.filter_map(|line| line.split_once(", should be declared in a file named "));
    match wanted.next().filter(|found| !found.1.contains('/')) {
        Some((_, name)) => attempt(name),
        None => Ok(compiled.clone()),
    }
}

fn javac_job(build: &Build, arguments: Vec<OsString>) -> Job {
    let job = build.compiler_job(command!["javac"], Workplace::Scratch);
    in_utf8(job.with_arguments(JAVAC_FLAGS.split_whitespace()).with_arguments(arguments))
}

/// These, and then the user's own.
fn class_path(folders: &[PathBuf]) -> Result<OsString> {
    Ok(env::join_paths([folders, &search_path("CLASSPATH")].concat())?)
}

/// The folder of the warm launcher's classes. Without a JDK there are no warm runs.
fn launcher_for_kotlin(build: &Build) -> Result<Option<PathBuf>> {
    if which::which("javac").is_err() {
        return Ok(None);
    }
    let source = build.pool.relative(&build.write("launcher/Warm.java", WARM)?);
    let (output, compiled) =
        build.kept_for_all(command!["javac"], (JAVAC_FLAGS, WARM), |output| {
            let job = javac_job(build, command!["-d", build.pool.relative(output), &source]);
            Ok(Compiled::of(build.pool.run(&job, "")?))
        })?;
    Ok(compiled.worked().then(|| build.pool.relative(&output)))
}

fn finish(build: &Build, program: &mut Program, warm: Option<Vec<OsString>>) {
    program.job = in_utf8(program.job.clone());
    program.warm = warm.map(|command| build.launch(command));
    if build.settings.heap == Heap::Limit {
        program.job.limits.memory += JVM_BYTES;
    }
}

/// `main` is a class, or a jar that names one.
fn warm(build: &Build, class_path: &OsStr, main: &OsStr) -> Vec<OsString> {
    // In half the memory, a case that comes near the limit runs out, and gets a fresh process.
    let mut java = java(build, (build.limits.memory >> 21).max(16));
    java.extend(command!["-XX:TieredStopAtLevel=1", "-XX:+IgnoreUnrecognizedVMOptions"]);
    java.extend(command!["--add-opens=java.base/java.lang=ALL-UNNAMED", "-cp", class_path]);
    java.extend(command!["gridjudge.Warm", main]);
    java
}

fn heap_megabytes(build: &Build) -> u64 {
    match build.settings.heap {
        Heap::Large => (build.limits.memory >> 19).max(1920),
        Heap::Limit => (build.limits.memory >> 20).max(16),
    }
}

fn java(build: &Build, heap_megabytes: u64) -> Vec<OsString> {
    // A heap that starts small is collected before its garbage counts against the limit.
    let mut java = command!["java", "-Xss512m", "-Xms8m", format!("-Xmx{heap_megabytes}m")];
    if build.settings.heap == Heap::Limit {
        // Otherwise a third of the heap is kept for new objects, and one array could not fill the rest.
        java.push(format!("-XX:MaxNewSize={}m", (heap_megabytes / 8).max(4)).into());
    }
    java.extend(command!["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"]);
    // It does not read `TMPDIR`, and starts in its scratch folder.
    java.extend(command!["-Djava.io.tmpdir=.", "-DONLINE_JUDGE=1", "-DBOJ=1"]);
    java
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
