//! Stored tests, in a tree of groups.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::comparison::Comparison;

/// A stored test. Its files are read only when it is run.
#[derive(Clone, Debug)]
pub struct Test {
    /// The input.
    pub input: PathBuf,
    /// The answer, if it has one.
    pub answer: Option<PathBuf>,
    /// What the problem's programs are told of it.
    pub flags: Arc<Flags>,
    /// Whether a student may see it.
    pub visibility: Visibility,
}

/// The settings that may differ from one test to another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flags {
    /// How outputs are compared, if the problem lays that down.
    pub comparison: Option<Comparison>,
    /// The arguments for the checker or the interactor.
    pub checker: Vec<String>,
    /// The arguments for each validator, in the order of the validators. Any that are missing are none.
    pub validators: Vec<Vec<String>>,
}

/// Whether a student may see a test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    /// It is a sample, or was generated.
    #[default]
    Public,
    /// It is any other stored test.
    Secret,
}

impl Visibility {
    /// By the words of a test's path in its folder, and by that folder's name if the test is right in it.
    pub(crate) fn of(folder_name: &str, below: &Path) -> Self {
        let has_say = below.iter().count() == 1 && folder_name.chars().all(char::is_alphabetic);
        let above = if has_say { folder_name } else { "" };
        let text = format!("{above} {}", below.display()).to_lowercase();
        let has = |marks: &[&str]| {
            text.split(|letter: char| !letter.is_alphabetic()).any(|word| marks.contains(&word))
        };
        let is_public = has(&["sample", "samples", "example", "examples"])
            && !has(&["secret", "hidden", "private"]);
        if is_public { Self::Public } else { Self::Secret }
    }
}

/// A group of tests. A folder with no groups of its own is one.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Its path among the groups.
    pub name: String,
    /// In the order in which they run.
    pub members: Vec<Member>,
}

/// What a group holds.
#[derive(Clone, Debug)]
pub enum Member {
    /// A test.
    Test(Test),
    /// A further group.
    Group(Group),
}

impl Group {
    /// Every test in it and below it, in order.
    pub fn tests(&self) -> Vec<&Test> {
        let below = self.members.iter().flat_map(|member| match member {
            Member::Test(test) => vec![test],
            Member::Group(group) => group.tests(),
        });
        below.collect()
    }
}

impl FromIterator<Test> for Group {
    fn from_iter<T: IntoIterator<Item = Test>>(tests: T) -> Self {
        Self { name: String::new(), members: tests.into_iter().map(Member::Test).collect() }
    }
}
