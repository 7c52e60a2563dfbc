//! Finding the tests that several groups share. They are links, or copies if the package was zipped.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xxhash_rust::xxh3::Xxh3;

use crate::test::{Group, Test};

/// Marks each test that repeats an earlier one of another folder.
pub(super) fn mark_repeats(root: &mut Group) -> Result<()> {
    let mut contents = Contents::default();
    // Only files of the same lengths are read.
    let mut by_lengths: HashMap<_, Vec<(usize, Test)>> = HashMap::new();
    for (place, test) in root.tests_mut().into_iter().enumerate() {
        let length = |path: &PathBuf| path.metadata().map(|file| file.len()).ok();
        let lengths = (length(&test.input), test.answer.as_ref().map(length));
        let earlier = by_lengths.entry(lengths).or_default();
        for (other_place, other) in earlier.iter() {
            let is_alike = other.input.parent() != test.input.parent()
                && other.flags.checker == test.flags.checker
                && contents.are_equal(&other.input, &test.input)?
                && other
                    .answer
                    .iter()
                    .zip(&test.answer)
                    .try_fold(true, |_, (one, other)| contents.are_equal(one, other))?;
            if is_alike {
                test.repeats = Some(*other_place);
                break;
            }
        }
        if test.repeats.is_none() {
            earlier.push((place, test.clone()));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Contents {
    /// By a file's path in the package, and by its real path.
    hashes: HashMap<PathBuf, u128>,
}

impl Contents {
    fn are_equal(&mut self, one: &Path, other: &Path) -> Result<bool> {
        Ok(self.hash(one)? == self.hash(other)?)
    }

    fn hash(&mut self, path: &Path) -> Result<u128> {
        if let Some(&known) = self.hashes.get(path) {
            return Ok(known);
        }
        let hash = match self.hashes.entry(fs_err::canonicalize(path)?) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                let mut hasher = Xxh3::new();
                std::io::copy(&mut fs_err::File::open(path)?, &mut hasher)?;
                *place.insert(hasher.digest128())
            }
        };
        self.hashes.insert(path.into(), hash);
        Ok(hash)
    }
}
