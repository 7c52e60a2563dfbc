//! Stored tests, in a tree of groups.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::comparison::Comparison;
use crate::description::Program;
use crate::scoring::{Policy, Worth};

/// A stored test. Its files are read only when it is run.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its path among the tests, as `--only` spells it.
    pub name: String,
    /// The input.
    pub input: PathBuf,
    /// The answer, if it has one.
    pub answer: Option<PathBuf>,
    /// What the problem's programs are told of it.
    pub flags: Arc<Flags>,
    /// Whether a student may see it.
    pub visibility: Visibility,
    /// What it adds to a score.
    pub worth: Worth,
    /// The place among all the tests of an earlier one that is the same, so that one run serves both.
    pub repeats: Option<usize>,
    /// How to make its files, if they are not there yet.
    pub unmade: Option<Arc<Unmade>>,
}

impl Test {
    /// A public test with no flags, which is worth nothing.
    pub(crate) fn new(name: &Path, input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self {
            name: name.display().to_string(),
            input,
            answer,
            flags: Arc::default(),
            visibility: Visibility::Public,
            worth: Worth::of(0.0),
            repeats: None,
            unmade: None,
        }
    }
}

/// How to make the files of a test that a package lacks.
#[derive(Debug)]
pub struct Unmade {
    /// What makes the input, unless only the answer is missing.
    pub input: Option<Command>,
    /// What makes the answer.
    pub solution: Program,
}

/// A run of a generator.
#[derive(Debug)]
pub struct Command {
    /// The generator.
    pub program: Program,
    /// All of its arguments.
    pub arguments: Vec<String>,
    /// Where it puts the input.
    pub output: Output,
    /// Whether needless blanks are then removed.
    pub is_tidied: bool,
}

/// Where a generator puts an input.
#[derive(Debug)]
pub enum Output {
    /// On standard output.
    Printed,
    /// In a file with this name. One run may write several.
    File(String),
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
#[derive(Clone, Debug)]
pub struct Group<T = Test> {
    /// Its path among the groups.
    pub name: String,
    /// In the order in which they run.
    pub members: Vec<Member<T>>,
    /// How its result follows from theirs.
    pub policy: Policy,
}

/// What a group holds.
#[derive(Clone, Debug)]
pub enum Member<T = Test> {
    /// A test.
    Test(T),
    /// A further group.
    Group(Group<T>),
}

impl<T> Group<T> {
    /// Every test in it and below it, in order.
    pub fn tests(&self) -> Vec<&T> {
        let below = self.members.iter().flat_map(|member| match member {
            Member::Test(test) => vec![test],
            Member::Group(group) => group.tests(),
        });
        below.collect()
    }

    /// The same, to change them.
    pub fn tests_mut(&mut self) -> Vec<&mut T> {
        let below = self.members.iter_mut().flat_map(|member| match member {
            Member::Test(test) => vec![test],
            Member::Group(group) => group.tests_mut(),
        });
        below.collect()
    }

    /// The groups that are its own members.
    pub fn groups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Test(_) => None,
            Member::Group(group) => Some(group),
        })
    }

    /// The same tree with other tests. `change` gets them in order.
    pub fn map<U>(&self, change: &mut impl FnMut(&T) -> U) -> Group<U> {
        let members = self.members.iter().map(|member| match member {
            Member::Test(test) => Member::Test(change(test)),
            Member::Group(group) => Member::Group(group.map(change)),
        });
        Group { name: self.name.clone(), members: members.collect(), policy: self.policy.clone() }
    }
}

impl Group {
    /// The name of every group and test below it.
    pub(crate) fn names(&self) -> Vec<String> {
        let below = self.members.iter().flat_map(|member| match member {
            Member::Test(test) => vec![test.name.clone()],
            Member::Group(group) => [vec![group.name.clone()], group.names()].concat(),
        });
        below.collect()
    }
}

impl<T> Default for Group<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T> FromIterator<T> for Group<T> {
    fn from_iter<I: IntoIterator<Item = T>>(tests: I) -> Self {
        let members = tests.into_iter().map(Member::Test).collect();
        Self { name: String::new(), members, policy: Policy::default() }
    }
}
