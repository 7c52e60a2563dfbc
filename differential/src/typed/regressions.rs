//! Failures that are kept in `regressions/NAME/`, in the crate that defines the test.
//!
//! ```text
//! gridjudge regression 1
//! input: ([0, 0, 0, -5], 2)
//! checksum: 5be1a3f0c2d49e77
//! choices: 3 0*3 -5 1
//! ```

use std::fmt::Debug;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use super::definition::{Definition, Label};
use super::picker::hash;
use super::report::{Abridged, Mismatch};
use super::source::{LONGEST_LIST, Seed};
use crate::guard::caught;
use crate::recording::Choice;

const SIGNATURE: &str = "gridjudge regression ";
const VERSION: &str = "1";
const MOST_CHOICES: usize = 16 * LONGEST_LIST;
/// A hash set shows its items in another order each time. It is drawn so often to see whether it does.
const DRAWS_TO_TELL: usize = 32;

/// The seed of each saved failure. It is an error if one no longer makes the input that its file shows.
pub(super) fn load<Input: Debug>(test: &Definition<'_, Input>) -> Result<Vec<Seed>> {
    let folder = folder(&test.label);
    let entries = match fs::read_dir(&folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", folder.display()))?,
    };
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.extension().is_some_and(|own| own == "txt")
            && !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
    });
    paths.sort();
    paths
        .iter()
        .map(|path| {
            read(test, path).with_context(|| format!("the saved failure {}", path.display()))
        })
        .collect()
}

/// An input as a file that `assert` would try.
pub struct Regression {
    /// What is known of it, for the screen.
    pub report: String,
    /// Where it is saved. The same input always gets the same path, so it is saved only once.
    pub path: PathBuf,
    /// The file's text.
    pub text: String,
}

pub(super) fn regression(
    label: &Label,
    mismatch: Mismatch<impl Debug>,
    choices: &[Choice],
) -> Regression {
    let Mismatch { input, report } = mismatch;
    let runs = choices.chunk_by(|one, next| one.key() == next.key()).map(|run| {
        let sign = if run[0].is_negative { "-" } else { "" };
        let times = if run.len() > 1 { format!("*{}", run.len()) } else { String::new() };
        format!(" {sign}{}{times}", run[0].value)
    });
    let choices: String = runs.collect();
    let text = format!(
        "{SIGNATURE}{VERSION}\ninput: {}\nchecksum: {}\nchoices:{choices}\n",
        shown(&input),
        checksum(&input)
    );
    let path = folder(label).join(format!("{:08x}.txt", hash(&choices) as u32));
    Regression { report, path, text }
}

pub(super) fn save(Regression { path, text, .. }: &Regression) -> Result<()> {
    let folder = path.with_file_name("");
    let write = || {
        fs::create_dir_all(&folder)?;
        let mut file =
            tempfile::Builder::new().make_in(&folder, |path| fs::File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        file.persist_noclobber(path).map_err(|error| error.error)
    };
    match write() {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            Err(error).context(format!("cannot write {}", path.display()))
        }
        _ => Ok(()),
    }
}

fn read<Input: Debug>(test: &Definition<'_, Input>, path: &Path) -> Result<Seed> {
    let text = fs::read_to_string(path)?;
    let field = |name: &str| {
        let value = text
            .split(['\n', '\r'])
            .find_map(|line| line.trim_start_matches(['\u{feff}', ' ']).strip_prefix(name));
        value.map(str::trim).with_context(|| format!("it has no line that starts with {name:?}"))
    };
    let version = field(SIGNATURE)?;
    ensure!(
        version == VERSION,
        "it has version {version} of the format, and this gridjudge reads only {VERSION}"
    );
    let seed = Seed::Choices(parse_choices(field("choices:")?)?.into());
    let (saved, saved_checksum) = (field("input:")?, field("checksum:")?);

    const ADVICE: &str =
        "The generator has changed. Turn that input into an ordinary test, and delete the file";
    let Ok(input) = caught(&test.label.name, || test.input(&seed)) else {
        bail!("it no longer makes any input, in place of {saved}. {ADVICE}");
    };
    let now = shown(&input);
    let has_no_order = || (0..DRAWS_TO_TELL).any(|_| shown(&test.input(&seed)) != now);
    ensure!(
        checksum(&input) == saved_checksum && (now == saved || has_no_order()),
        "it now makes the input {now}, in place of {saved}. {ADVICE}"
    );
    Ok(seed)
}

fn parse_choices(line: &str) -> Result<Vec<Choice>> {
    let mut choices = Vec::new();
    for word in line.split_whitespace() {
        let (number, times) = word.split_once('*').unwrap_or((word, "1"));
        let parsed = number.trim_start_matches('-').parse().ok().zip(times.parse::<usize>().ok());
        let (value, times) = parsed
            .filter(|&(_, times)| times <= MOST_CHOICES - choices.len())
            .with_context(|| format!("{word:?} is not a choice"))?;
        choices.extend(std::iter::repeat_n(
            Choice { is_negative: number.starts_with('-'), ..Choice::integer(value) },
            times,
        ));
    }
    Ok(choices)
}

fn shown(input: &impl Debug) -> String {
    Abridged(input).to_string().replace(['\n', '\r'], " ").trim().to_owned()
}

/// Of the whole input, however long. The order of its words does not count.
fn checksum(input: &impl Debug) -> String {
    let text = format!("{input:?}");
    let words = text.split(|letter: char| " ,{}".contains(letter));
    format!("{:016x}", words.map(hash).fold(0, u64::wrapping_add))
}

/// The compiler gives a source's path from the root of the workspace, which is at or above where Cargo
/// runs a test or a fuzz target.
fn folder(label: &Label) -> PathBuf {
    let here = env::var_os("CARGO_MANIFEST_DIR")
        .map(PathBuf::from)
        .or_else(|| env::current_dir().ok())
        .unwrap_or_default();
    let source =
        here.ancestors().map(|root| root.join(label.place.file())).find(|source| source.is_file());
    let package = source
        .iter()
        .flat_map(|source| source.ancestors())
        .find(|folder| folder.join("Cargo.toml").is_file());
    let name = label.name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
    package.unwrap_or(&here).join("regressions").join(name)
}
