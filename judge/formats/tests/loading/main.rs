//! Every format, read from small folders. No program is built or run.

mod class;
mod kattis;
mod scoring;
mod test_folder;
mod testcase_ac;

use std::fs;
use std::path::{Path, PathBuf};

use gridjudge_formats::{Cases, Description, Named, Test, load};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn of(files: &[(&str, &str)]) -> Self {
        files
            .iter()
            .fold(Self(TempDir::new().unwrap()), |folder, (name, text)| folder.with(name, text))
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn try_load(&self, below: &str) -> anyhow::Result<Description> {
        load(&self.path(below), &Named::default(), String::new(), is_source)
    }

    fn load(&self) -> Description {
        self.try_load("").unwrap()
    }

    #[track_caller]
    fn refused(&self, words: &str) {
        let error = format!("{:#}", self.try_load("").unwrap_err());
        assert!(error.contains(words), "no {words:?} in: {error}");
    }

    /// The paths of a problem's inputs.
    fn inputs(&self) -> Vec<String> {
        let name = |test: Test| test.input.strip_prefix(&self.0).unwrap().display().to_string();
        tests(&self.load()).into_iter().map(name).collect()
    }
}

fn is_source(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| ["c", "cpp", "C", "py", "py3"].iter().any(|known| own == *known))
}

fn tests(description: &Description) -> Vec<Test> {
    let (Cases::Official(root) | Cases::Computed(root, _) | Cases::OutputOnly(root)) =
        &description.cases;
    root.tests().into_iter().cloned().collect()
}

#[test]
fn an_unsupported_format_is_refused_by_its_name() {
    for (mark, name) in
        [("task.yaml", "CMS"), ("gen/GEN", "CMS"), ("init.yml", "DMOJ"), ("problem.conf", "UOJ")]
    {
        Folder::of(&[("1.in", ""), ("1.out", ""), (mark, "")]).refused(name);
    }
}
