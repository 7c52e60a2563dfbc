//! JavaScript. The source's own syntax says which kind of module it is, and no `package.json` does.

use std::path::PathBuf;

use anyhow::Result;
use gridjudge_runner::{Pool, Workplace};

use crate::build::Build;
use crate::cache::Compiled;
use crate::code::{self, Script};
use crate::definition::{Allowance, Definition, Facts, Start};
use crate::program::{Built, Program};
use crate::toolchain::{Toolchain, ask};

const BLOCKING: &str = include_str!("../launchers/blocking.cjs");
const WARM: &str = include_str!("../launchers/warm.cjs");
/// Runs a copy in the name of its source, and the files that this requires, as CommonJS.
const LAUNCHER: &str = "\
const Module = require('module'), fs = require('fs');
const [, copy] = process.argv.splice(1, 2);
const main = process.mainModule = new Module('.');
Module._extensions['.js'] = (module, file) => module._compile(fs.readFileSync(module === main ? copy : file, 'utf8'), file);
main.load(process.argv[1]);
";
/// The sandbox hides the system's list of users.
const USER_INFO: &str = "\
require('os').userInfo = () => ({
    uid: process.getuid(), gid: process.getgid(), username: process.env.USER, homedir: process.env.HOME, shell: null });
";

pub(super) struct Node;

impl Definition for Node {
    fn facts(&self) -> Facts {
        Facts {
            name: "node",
            extensions: &["js", "cjs", "mjs"],
            interpreters: &["node", "nodejs"],
            start: Start::Script(read_script),
            allowance: Allowance { time: (3, 2), memory: (2, 0) },
        }
    }

    fn find_toolchain(&self, toolchain: &mut Toolchain, pool: &Pool) -> Result<()> {
        toolchain.project_files = &["package.json", "node_modules"];
        if let Some(run) =
            ask(pool, command!["node", "-p", "process.execPath"], Workplace::Current)?
        {
            toolchain.add_real("node", run.text().trim_end().into());
        }
        Ok(())
    }

    fn build(&self, build: &Build) -> Result<Built> {
        let (source, bytes, text) =
            (&build.sources.entry, &build.sources.bytes, build.sources.text());
        let imports: Vec<&str> =
            code::quoted_names(&text).filter(|name| is_relative(name)).collect();
        let check = |file| build.compile(command!["node", "--check", file]).map(Compiled::of);
        // In KiB. Node stops far short of the real stack unless it is told.
        let stack = format!("--stack-size={}", (build.limits.memory >> 11).min(60_000));
        let mut run = command!["node", stack, heap(build), "--require", blocking(build)?];
        if build.confined.get().is_some() {
            run.extend(command!["--require", build.write("user.cjs", USER_INFO)?]);
        }
        let mut warm = run.clone();
        let mut kind = "commonjs";

        let is_module = source.extension().is_some_and(|ending| ending == "mjs");
        let mut copy = build.write(if is_module { "main.mjs" } else { "main.cjs" }, bytes)?;
        let mut file = source.clone();
        let mut compiled = check(copy.clone())?;
        if compiled.worked() && !is_module {
            run.extend(command![build.write("launcher.cjs", LAUNCHER)?, &copy, source]);
        } else {
            let module = build.write("main.mjs", bytes)?;
            if check(module.clone())?.worked() {
                // Only the file itself can import its neighbours.
                file = if imports.is_empty() { module.clone() } else { file };
                (copy, compiled, kind) = (module, Compiled::default(), "module");
            }
            run.push(file.clone().into());
        }

        let files = imports.iter().flat_map(|name| {
            ["", ".js", "/index.js"].map(|ending| source.with_file_name(format!("{name}{ending}")))
        });
        compiled.reads = files.filter(|path| path.is_file()).collect();
        warm.extend(command![
            "--experimental-vm-modules",
            "--no-warnings",
            build.write("warm.cjs", WARM)?
        ]);
        warm.extend(command![kind, &copy, file, build.limits.memory.to_string()]);
        build.built(compiled, build.names(&copy), run, |program| {
            program.warm = Some(build.launch(warm))
        })
    }

    fn adopt_command(&self, build: &Build, program: &mut Program) -> Result<()> {
        let own = std::env::var("NODE_OPTIONS").unwrap_or_default();
        // In quotes there, a backslash escapes the next character.
        let path = blocking(build)?.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
        let options = format!("{} --require \"{path}\" {own}", heap(build));
        program.job.environment.push(("NODE_OPTIONS".into(), options));
        Ok(())
    }
}

/// Node collects garbage only when it thinks that memory is short, so it is told the limit, less
/// what it needs outside its heap.
fn heap(build: &Build) -> String {
    format!("--max-old-space-size={}", (build.limits.memory >> 20).saturating_sub(96).max(32))
}

fn blocking(build: &Build) -> Result<PathBuf> {
    build.write("blocking.cjs", BLOCKING)
}

fn is_relative(name: &str) -> bool {
    name.starts_with("./") || name.starts_with("../")
}

fn read_script(text: &str) -> Script {
    let exports = code::words(text).any(|word| ["exports", "export"].contains(&word));
    let has_streams =
        ["console.log", "stdout", "stdin", "readFileSync"].iter().any(|name| text.contains(name));
    let imports = code::quoted_names(text).filter(|name| is_relative(name)).flat_map(code::words);
    Script {
        acts: has_streams || !exports,
        has_guard: text.contains("require.main"),
        imports: imports.map(String::from).collect(),
    }
}
