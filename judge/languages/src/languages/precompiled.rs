//! Precompiled headers for GCC. Parsing `bits/stdc++.h` or `testlib.h` is most of the work of a small build.
//!
//! One takes as long to make as three builds save, and has about 100 MB. So it is made only when the same
//! header is wanted with the same flags for the third time. Any build that fails with one is made again without.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err as fs;
use gridjudge_runner::interrupt;

use crate::build::Build;
use crate::folders::KeptFolder;
use crate::settings::Use;
use crate::toolchain::search_path;

const HEADER: &str = "precompiled.h";
const COMPILED: &str = "precompiled.h.gch";
const USES_BEFORE_MAKING: u64 = 3;
const INCLUDES: [&str; 2] = ["<bits/stdc++.h>", "\"testlib.h\""];

/// A header that stands for the start of a source.
pub(super) struct Precompiled(KeptFolder);

impl Precompiled {
    /// `command` is the compiler with all of its flags, and `own_headers` are those that the flags include.
    /// `None` costs only time.
    pub(super) fn find(
        build: &Build,
        version: &[u8],
        command: &[OsString],
        own_headers: &[(&str, &str)],
    ) -> Option<Self> {
        let parent = build.compilers.cache.as_ref()?.headers();
        let is_gcc = String::from_utf8_lossy(version).contains("Free Software Foundation");
        // A header on a search path could be edited unseen.
        let has_search_path =
            ["CPATH", "CPLUS_INCLUDE_PATH"].iter().any(|name| !search_path(name).is_empty());
        if !is_gcc || has_search_path {
            return None;
        }
        let include = first_slow_include(&build.sources.text())?;
        let testlib =
            build.settings.headers.as_ref().filter(|_| build.settings.usage != Use::Solution);
        let testlib = testlib.and_then(|folder| fs::read_to_string(folder.join("testlib.h")).ok());
        if include.contains("testlib") && testlib.is_none() {
            return None;
        }
        let text = format!("#include {include}\n");
        let mut files = [own_headers, &[(HEADER, &text)]].concat();
        files.extend(testlib.as_deref().map(|testlib| ("testlib.h", testlib)));

        let key = build.key(command, (version, &files));
        let kept = KeptFolder::find(parent, key).or_else(|| {
            let is_due = count_use(parent, key).ok()? == USES_BEFORE_MAKING;
            is_due.then(|| {
                KeptFolder::open(Some(parent), key, |folder| make(build, command, &files, folder))
                    .ok()
            })?
        })?;
        kept.path().join(COMPILED).exists().then_some(Self(kept))
    }

    /// It must be the first that is included.
    pub(super) fn header(&self) -> PathBuf {
        self.0.path().join(HEADER)
    }
}

/// How often this key has been counted since its header was last made.
fn count_use(parent: &Path, key: u128) -> Result<u64> {
    let path = parent.join(format!("{key:032x}.uses"));
    let mut file = fs::File::options().create(true).append(true).open(&path)?;
    file.write_all(b".")?;
    let uses = file.metadata()?.len();
    if uses >= USES_BEFORE_MAKING {
        fs::remove_file(path)?;
    }
    Ok(uses.min(USES_BEFORE_MAKING))
}

/// A folder with no compiled header says that the compiler cannot make one.
fn make(build: &Build, command: &[OsString], files: &[(&str, &str)], kept: &Path) -> Result<()> {
    let folder = build.new_folder()?;
    for (name, text) in files {
        fs::write(folder.join(name), text)?;
        fs::write(kept.join(name), text)?;
    }
    let compiled = folder.join(COMPILED);
    let rest =
        command!["-iquote", &folder, "-x", "c++-header", folder.join(HEADER), "-o", &compiled];
    let run = build.compile([command, &rest].concat())?;
    interrupt::check()?;
    if run.succeeded() {
        fs::copy(&compiled, kept.join(COMPILED))?;
        fs::remove_file(compiled)?;
    }
    Ok(())
}

/// It counts only if nothing comes before it but comments and standard headers, since a macro or a pragma
/// could change what it means.
fn first_slow_include(source: &str) -> Option<&'static str> {
    let mut rest = source.trim_start_matches('\u{feff}');
    loop {
        rest = rest.trim_start();
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/")?.1;
            continue;
        }
        let (line, after) = rest.split_once('\n')?;
        rest = after;
        if line.trim_end().ends_with('\\') || line.contains("/*") || line.trim_end().contains('\r')
        {
            return None;
        }
        if line.starts_with("//") {
            continue;
        }
        let name = line.strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
        if let Some(slow) = INCLUDES.into_iter().find(|slow| name.starts_with(slow)) {
            return Some(slow);
        }
        let is_standard = name.starts_with('<') && !name.split('>').next()?.contains(['/', '.']);
        if !is_standard {
            return None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_counts_only_if_nothing_before_it_could_change_it() {
        for source in [
            "#include<bits/stdc++.h>\n",
            "/* a\n */ // b\r\n#include <map>\n# include <bits/stdc++.h> // c\n",
        ] {
            assert_eq!(first_slow_include(source), Some(INCLUDES[0]), "{source}");
        }
        for before in [
            "#define _GLIBCXX_DEBUG\n",
            "#pragma GCC optimize(3)\n",
            "#include \"a.h\"\n",
            "// a \\\n",
            "#if 0\n",
        ] {
            assert_eq!(
                first_slow_include(&format!("{before}#include <bits/stdc++.h>\n")),
                None,
                "{before}"
            );
        }
    }
}
