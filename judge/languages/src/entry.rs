//! Which of a folder's files starts its program.

use std::path::{Path, PathBuf};

use crate::code::{self, Script};
use crate::definition::Start;
use crate::language::Language;
use crate::neighbours;

/// Why no file can be said to start a program.
#[derive(Debug, PartialEq, Eq)]
pub enum NoEntry {
    /// There is no source.
    NoSource,
    /// Any of these could.
    Unclear(Vec<PathBuf>),
}

/// The one source among these files that can start a program. If none can, a lone source is taken, so
/// that its compiler says what is wrong. The files are given by their paths in `folder`.
pub fn find_entry(folder: &Path, files: &[PathBuf]) -> Result<PathBuf, NoEntry> {
    let mut sources: Vec<Source<'_>> =
        files.iter().filter_map(|path| Source::read(folder, path)).collect();
    if !sources.iter().all(|source| neighbours::is_test_or_build_script(source.path)) {
        sources.retain(|source| !neighbours::is_test_or_build_script(source.path));
    }
    let mut candidates: Vec<&Source<'_>> =
        sources.iter().filter(|source| source.can_start(&sources)).collect();
    if candidates.is_empty() {
        candidates = sources.iter().collect();
    }
    match candidates[..] {
        [] => Err(NoEntry::NoSource),
        [only] => Ok(only.path.into()),
        _ => Err(NoEntry::Unclear(candidates.iter().map(|source| source.path.into()).collect())),
    }
}

struct Source<'a> {
    path: &'a Path,
    script: Script,
}

impl<'a> Source<'a> {
    fn read(folder: &Path, path: &'a Path) -> Option<Self> {
        let start = Language::of_source(path)?.0.facts().start;
        let text = neighbours::start_of(&folder.join(path));
        let script = match start {
            Start::Script(read) => read(&text),
            Start::Main(keyword) => Script {
                acts: code::has_main(&text, keyword),
                has_guard: false,
                imports: Vec::new(),
            },
        };
        Some(Self { path, script })
    }

    /// A file that another imports is a module, unless it looks more like a program than that one does.
    fn can_start(&self, all: &[Self]) -> bool {
        let is_module_of = |other: &Self| {
            let may_be_program =
                self.is_called_main() || self.script.has_guard && !other.is_called_main();
            other.path != self.path && other.imports(self) && !may_be_program
        };
        self.script.acts && !all.iter().any(is_module_of)
    }

    fn is_called_main(&self) -> bool {
        self.path
            .file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
    }

    fn imports(&self, other: &Self) -> bool {
        let stem = other.path.file_stem().unwrap_or_default();
        // Such a file goes by its folder's name.
        let folder = other
            .path
            .parent()
            .and_then(Path::file_name)
            .filter(|_| stem == "__init__" || stem == "index");
        let name = folder.unwrap_or(stem).to_string_lossy();
        code::words(&name).all(|word| self.script.imports.iter().any(|own| own == word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The entry, or the candidates.
    fn entry(files: &[(&str, &str)]) -> String {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let paths: Vec<PathBuf> = files.iter().map(|(name, _)| name.into()).collect();
        match find_entry(folder.path(), &paths) {
            Ok(path) => path.display().to_string(),
            Err(reason) => format!("{reason:?}"),
        }
    }

    #[test]
    fn the_one_file_that_can_start_is_the_entry() {
        let guarded = "def f():\n    pass\nif __name__ == '__main__':\n    f()";
        for files in [
            &[("b.c", "int main() {}"), ("a.c", "// int main() {}"), ("a.h", "")][..],
            &[("a.py", "import b\nb.f()"), ("b.py", "print('loaded')")],
            &[
                ("main.py", "from lib.b import f\nf()"),
                ("lib/b.py", guarded),
                ("lib/__init__.py", ""),
            ],
            &[
                ("a.py", "print(1)"),
                ("b.py", "'''Notes\nin prose'''\nimport os\nN = [\n  1,\n]\ndef f(): pass"),
            ],
            &[("a.py", guarded), ("test_a.py", "import a\na.f()"), ("tests/b.py", "print(1)")],
            &[
                ("a.js", "const b = require('./my-lib');\nb.f()"),
                ("my-lib.js", "exports.f = () => 1"),
            ],
            &[("test.py", "print(1)"), ("notes.txt", "")],
            &[("A.java", "class A { int")],
        ] {
            assert_eq!(entry(files), files[0].0);
        }
    }

    #[test]
    fn where_two_could_start_none_is_chosen() {
        for files in [
            [("main.c", "int main() {}"), ("old.c", "int main() {}")],
            [("main.py", "print(1)"), ("main.cpp", "int main() {}")],
            [("main.py", "print(1)"), ("bench.py", "import main\nprint(2)")],
            [("a.py", "if __name__ == '__main__':\n  print(1)"), ("b.py", "import a\nprint(2)")],
        ] {
            assert_eq!(entry(&files), format!("Unclear({:?})", files.map(|file| file.0)));
        }
        assert_eq!(entry(&[("a.txt", ""), ("a.h", "")]), "NoSource");
    }
}
