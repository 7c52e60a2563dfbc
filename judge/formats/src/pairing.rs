//! Finding the tests in a folder, however people name them.
//!
//! One word of a path says whether the file is an input or an answer. Two files are a pair if they
//! are alike without that word.
//!
//! ```text
//! 1.in       task.in.1     input1.txt     in/1.txt     01       1.dat     I.1
//! 1.ans      task.out.1    output1.txt    out/1.txt    01.a     1.ans     O.1
//! ```

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use crate::files::{self, file_list, is_hidden};
use crate::test::{Test, Visibility};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// Where a test has two answer files, the earlier word here wins. An `.out` file beside an `.ans`
/// file is what some program printed.
const ANSWER_WORDS: [&str; 10] =
    ["ans", "answer", "answers", "a", "ok", "sol", "expected", "out", "output", "outputs"];
/// These say nothing about a file's part in a test.
const PLAIN_EXTENSIONS: [&str; 2] = ["txt", "dat"];

/// The files of one test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The input.
    pub input: PathBuf,
    /// The answer, if there is one.
    pub answer: Option<PathBuf>,
}

/// What a folder of tests holds.
#[derive(Debug, Default)]
pub struct TestFolder {
    /// Where it is.
    pub path: PathBuf,
    /// In natural order, so that 2 comes before 10.
    pub pairs: Vec<Pair>,
    /// Files that look like a part of a test, but belong to none.
    pub unused: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    /// With the place of its word in [`ANSWER_WORDS`].
    Answer(usize),
}

struct File<'a> {
    path: &'a Path,
    role: Role,
    /// The path without its role, from the most exact form to the loosest.
    keys: [String; 3],
}

impl TestFolder {
    /// Pairs the files in a folder and below it. Names that start with a dot are skipped. It is an error
    /// if the folder has no test, or has an answer that fits two inputs.
    pub fn find(folder: &Path) -> Result<Self> {
        let paths = files(folder)?;
        let found = Self::pair(folder, &paths)?;
        ensure!(
            !found.pairs.is_empty(),
            "{} has no tests, such as NAME.in with NAME.out; {}",
            folder.display(),
            if paths.is_empty() {
                "it is empty".into()
            } else {
                format!("it holds {}", file_list(folder, &paths))
            }
        );
        Ok(found)
    }

    /// The same for only some of its files, among which there need be no test.
    pub(crate) fn among(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Self> {
        let mut paths = files(folder)?;
        paths.retain(|path| is_wanted(path));
        Self::pair(folder, &paths)
    }

    /// Its tests, with no flags.
    pub fn tests(&self) -> impl Iterator<Item = Test> {
        let name = files::name(&self.path.canonicalize().unwrap_or_default());
        self.pairs.iter().map(move |Pair { input, answer }| {
            let below = input.strip_prefix(&self.path).unwrap_or(input);
            let visibility = Visibility::of(&name, below);
            Test { visibility, ..Test::new(below, input.clone(), answer.clone()) }
        })
    }

    /// What to tell the user about the files that are not used, if there are any.
    pub fn warning(&self) -> Option<String> {
        files::unused_warning(&self.path, &self.unused)
    }

    fn pair(folder: &Path, paths: &[PathBuf]) -> Result<Self> {
        let all: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let files: Vec<File<'_>> =
            paths.iter().filter_map(|path| File::of(folder, path, &all)).collect();
        let mut answers: BTreeMap<&Path, &Path> = BTreeMap::new();
        let mut used: HashSet<&Path> = HashSet::new();
        for form in 0..3 {
            let mut groups: BTreeMap<&str, Vec<&File<'_>>> = BTreeMap::new();
            for file in files.iter().filter(|file| !used.contains(file.path)) {
                groups.entry(&file.keys[form]).or_default().push(file);
            }
            for mut group in groups.into_values() {
                group.sort_by_key(|file| file.role);
                let inputs = group.partition_point(|file| file.role == Role::Input);
                let Some(answer) = group.get(inputs).filter(|_| inputs > 0) else { continue };
                let has_rival = group.get(inputs + 1).is_some_and(|next| next.role == answer.role);
                if inputs > 1 || has_rival {
                    let paths: Vec<PathBuf> = group.iter().map(|file| file.path.into()).collect();
                    bail!(
                        "cannot tell which of these files in {} belong together: {}",
                        folder.display(),
                        file_list(folder, &paths)
                    );
                }
                answers.insert(group[0].path, answer.path);
                used.extend([group[0].path, answer.path]);
            }
        }

        let mut pairs = Vec::new();
        for file in files.iter().filter(|file| file.role == Role::Input) {
            used.insert(file.path);
            let answer = answers.get(file.path).map(PathBuf::from);
            pairs.push(Pair { input: file.path.into(), answer });
        }
        let unused = paths.iter().filter(|path| {
            !used.contains(path.as_path()) && may_be_test(path) && !files::is_document(path)
        });
        Ok(Self { path: folder.into(), pairs, unused: unused.cloned().collect() })
    }
}

impl<'a> File<'a> {
    fn of(folder: &Path, path: &'a Path, all: &HashSet<&Path>) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        let parent = path.strip_prefix(folder).ok()?.parent()?;
        let folders: Vec<String> = parent.iter().map(|part| part.display().to_string()).collect();
        let by_folder = folders.iter().rev().find_map(|word| role(word));

        let (role, stem) = match split_role(&name) {
            Some(found) => found,
            None if all.contains(path.with_added_extension("a").as_path()) => {
                (Role::Input, name.to_string())
            }
            None if is_bare_input(path, all) => {
                (Role::Input, path.file_stem()?.display().to_string())
            }
            None if has_plain_extension(path) => (by_folder?, name.to_string()),
            None => return None,
        };
        let exact = format!("{}/{stem}", folders.join("/"));
        let other_folders: Vec<&str> =
            folders.iter().map(String::as_str).filter(|word| self::role(word).is_none()).collect();
        let bare_stem = PLAIN_EXTENSIONS.iter().fold(stem.to_lowercase(), |stem, extension| {
            stem.trim_end_matches(&format!(".{extension}")).to_owned()
        });
        let loose = format!("{}/{bare_stem}", other_folders.join("/").to_lowercase());
        Some(Self { path, role, keys: [exact.clone(), exact.to_lowercase(), loose] })
    }
}

/// The role that a name gives its file, and the name without that word.
fn split_role(name: &str) -> Option<(Role, String)> {
    if let Some((stem, extension)) = name.rsplit_once('.') {
        if let Some(role) = extension_role(extension) {
            return Some((role, stem.to_owned()));
        }
        if extension.starts_with(|first: char| first.is_ascii_digit())
            && ["i", "o"].contains(&&*stem.to_lowercase())
        {
            return Some((
                role(if stem.eq_ignore_ascii_case("i") { "in" } else { "out" })?,
                extension.to_owned(),
            ));
        }
        // A number follows the role in `task.in.1a` and `task.in1`, but not in `input.py`.
        let is_numbered = extension.contains(|letter: char| letter.is_ascii_digit());
        if !is_numbered && !has_plain_extension(Path::new(name)) {
            return None;
        }
    }
    let mut words = name.rsplit(|letter: char| !letter.is_alphabetic());
    let (word, role) = words.find_map(|word| Some((word, role(word)?)))?;
    let start = word.as_ptr().addr() - name.as_ptr().addr();
    Some((role, format!("{}{}", &name[..start], &name[start + word.len()..])))
}

fn extension_role(extension: &str) -> Option<Role> {
    let is_it = |known: &&str| extension.eq_ignore_ascii_case(known);
    if INPUT_WORDS.iter().any(is_it) {
        return Some(Role::Input);
    }
    ANSWER_WORDS.iter().position(is_it).map(Role::Answer)
}

/// Whether it is `NAME.dat` or `NAME.txt`, beside an answer of that name that has no other input.
fn is_bare_input(path: &Path, all: &HashSet<&Path>) -> bool {
    let has = |words: &[&str]| {
        let spellings = words.iter().flat_map(|word| [word.to_string(), word.to_uppercase()]);
        spellings.map(|word| path.with_extension(word)).any(|other| all.contains(other.as_path()))
    };
    files::has_extension(path, "dat txt") && has(&ANSWER_WORDS) && !has(&INPUT_WORDS)
}

/// `a` and `ok` are too common to mean an answer anywhere but in an extension.
fn role(word: &str) -> Option<Role> {
    extension_role(word)
        .filter(|_| !word.eq_ignore_ascii_case("a") && !word.eq_ignore_ascii_case("ok"))
}

fn has_plain_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return true };
    let is_number = extension.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    is_number || PLAIN_EXTENSIONS.iter().any(|plain| extension.eq_ignore_ascii_case(plain))
}

/// Sources, statements and pictures are not worth a warning.
fn may_be_test(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut extensions = name.split('.').skip(1);
    has_plain_extension(path)
        || files::has_extension(path, "zip")
        || split_role(&name).is_some()
        || extensions.any(|word| role(word).is_some())
}

/// Every file that is not hidden, in natural order.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            // A link to a folder above has nothing new, and an editor's lock is a broken link.
            Err(error)
                if error.loop_ancestor().is_some() || error.path().is_some_and(is_hidden) => {}
            Err(error) => return Err(error).context(format!("cannot read {}", folder.display())),
        }
    }
    alphanumeric_sort::sort_path_slice(&mut files);
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(names: &str) -> Result<(String, String)> {
        let paths: Vec<PathBuf> = names.split(' ').map(PathBuf::from).collect();
        let found = TestFolder::pair(Path::new(""), &paths)?;
        let show = |test: &Pair| {
            let answer = test.answer.as_deref().unwrap_or(Path::new("-"));
            format!("{}>{}", test.input.display(), answer.display())
        };
        let tests: Vec<String> = found.pairs.iter().map(show).collect();
        Ok((tests.join(" "), file_list(Path::new(""), &found.unused)))
    }

    #[test]
    fn every_usual_naming_is_paired() {
        for test in [
            "1.in>1.out",
            "1.in>1.sol",
            "B.IN>b.Ans",
            "sample-1.in>sample-1.out",
            "in-range.in>in-range.out",
            "input1.txt>output1.txt",
            "a_input_2.txt>a_output_2.txt",
            "input/input00.txt>output/output00.txt",
            "in/1.txt>out/1.txt",
            "in/x.in>out/x.out",
            "01>01.a",
            "I.1>O.1",
            "1.in>1.ok",
            "1.dat>1.ans",
            "task.in.1>task.out.1",
            "task.in.1a>task.out.1a",
            "task.in3>task.out3",
            "1.in.txt>1.out.txt",
            "a/1.in>a/1.out",
        ] {
            assert_eq!(pair(&test.replace('>', " ")).unwrap(), (test.into(), String::new()));
        }
    }

    #[test]
    fn the_nearest_answer_wins_and_what_is_left_is_listed() {
        for (names, tests, unused) in [
            ("0.ans 0.in 0.out", "0.in>0.ans", "0.out"),
            ("A.in A.out a.in a.out", "A.in>A.out a.in>a.out", ""),
            ("1.in 1.out in/1.in out/1.out", "1.in>1.out in/1.in>out/1.out", ""),
            ("1.in 2.out 3.in.gz 4.txt", "1.in>-", "2.out, 3.in.gz, 4.txt"),
            ("1.in README.md in/notes.md input.py sol.cpp", "1.in>-", ""),
        ] {
            assert_eq!(pair(names).unwrap(), (tests.into(), unused.into()));
        }
        let error = pair("in/1.txt input/1.txt out/1.txt").unwrap_err().to_string();
        assert!(error.ends_with("together: in/1.txt, input/1.txt, out/1.txt"), "{error}");
    }
}
