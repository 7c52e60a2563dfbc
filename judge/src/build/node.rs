//! JavaScript. The source's own syntax says which kind of module it is, and no `package.json` does.

use std::path::absolute;

use anyhow::Result;

use super::{Builder, Built, Compiled, Names};
use crate::warm;

/// Runs its argument, and the files that this requires, as CommonJS.
const LAUNCHER: &str = "\
const Module = require('module'), fs = require('fs');
Module._extensions['.js'] = (module, file) => module._compile(fs.readFileSync(file, 'utf8'), file);
process.argv.splice(1, 1);
const main = process.mainModule = new Module('.');
main.load(process.argv[1]);
";

impl Builder {
    pub(super) fn node(&self) -> Result<Built> {
        let source = absolute(&self.source)?;
        let check = |file| self.compile(command!["node", "--check", file]).map(Compiled::of);
        // In KiB. Node stops far short of the real stack unless it is told.
        let stack = format!("--stack-size={}", (self.limits.memory >> 11).min(60_000));
        let mut run = command!["node", stack, self.node_heap()];
        let mut warm = run.clone();
        let mut kind = "commonjs";

        let is_module = source.extension().is_some_and(|ending| ending == "mjs");
        let mut file = self.write(if is_module { "main.mjs" } else { "main.cjs" }, &self.bytes)?;
        let mut compiled = check(file.clone())?;
        if compiled.worked() && !is_module {
            run.extend(command![self.write("launcher.cjs", LAUNCHER)?, &source]);
            file = source.clone();
        } else {
            let module = self.write("main.mjs", &self.bytes)?;
            if check(module.clone())?.worked() {
                // Only the file itself can import its neighbours.
                let has_neighbours = self.quoted_names().iter().any(|name| is_relative(name));
                file = if has_neighbours { source.clone() } else { module };
                compiled = Compiled::default();
                kind = "module";
            }
            run.push(file.clone().into());
        }

        let imports = self.quoted_names().into_iter().filter(|name| is_relative(name));
        let files = imports.flat_map(|name| {
            ["", ".js", "/index.js"].map(|ending| source.with_file_name(format!("{name}{ending}")))
        });
        compiled.reads = files.filter(|path| path.is_file()).collect();
        let launcher = self.write("warm.cjs", warm::NODE_LAUNCHER)?;
        warm.extend(command!["--experimental-vm-modules", "--no-warnings", launcher, kind, &file]);
        warm.push(self.limits.memory.to_string().into());
        let names = Names::of_copy(&file, &self.source);
        Ok(self.built(&compiled, names, run, |program| program.set_warm(Some(warm))))
    }

    /// Node collects garbage only when it thinks that memory is short, so it is told the limit, less
    /// what it needs outside its heap.
    pub(super) fn node_heap(&self) -> String {
        format!("--max-old-space-size={}", (self.limits.memory >> 20).saturating_sub(96).max(32))
    }
}

fn is_relative(name: &str) -> bool {
    name.starts_with("./") || name.starts_with("../")
}
