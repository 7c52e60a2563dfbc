//! Keeping builds between runs.
//!
//! A build is one file: a checksum, a line of JSON, then the files that the compiler made. It is
//! written under another name and renamed, and read whole, so two runs never see half of one.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

use super::Compiled;

const MOST_BYTES: u64 = 512 << 20;
/// Only files whose names end so are ever removed.
const ENDING: &str = ".gridjudge-build";

/// A folder in which builds are kept, up to 512 MiB of them.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    most_bytes: u64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    compiled: Compiled,
    /// Of each file that the compiler read.
    hashes: Vec<u128>,
    /// The name and length of each file that it made.
    files: Vec<(PathBuf, usize)>,
}

impl Cache {
    /// Makes a folder for builds in this one, if it has none.
    ///
    /// # Errors
    ///
    /// That cannot be made, or someone else could put a program there.
    pub fn open(parent: &Path) -> Result<Self> {
        let open = || {
            let folder = std::path::absolute(parent.join("builds"))?;
            DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
            let found = fs::metadata(&folder)?;
            let is_ours = found.uid() == rustix::process::geteuid().as_raw();
            ensure!(is_ours && found.mode() & 0o022 == 0, "other users can write there");
            Ok(Self { folder, most_bytes: MOST_BYTES })
        };
        open().with_context(|| format!("cannot keep builds in {}", parent.display()))
    }

    /// Where the builds are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn entry(&self, key: u128) -> PathBuf {
        self.folder.join(format!("{key:032x}{ENDING}"))
    }

    /// Puts a build's files in `output`, unless it is missing, damaged or out of date.
    pub(super) fn load(&self, key: u128, output: &Path) -> Option<Compiled> {
        let bytes = fs::read(self.entry(key)).ok()?;
        let (checksum, body) = bytes.split_first_chunk()?;
        if u128::from_le_bytes(*checksum) != xxh3_128(body) {
            return None;
        }
        let (header, mut contents) =
            body.split_at(body.iter().position(|&byte| byte == b'\n')? + 1);
        let Header { compiled, hashes: old, files } = serde_json::from_slice(header).ok()?;
        if hashes(&compiled.reads)? != old {
            return None;
        }
        for (name, length) in files {
            let path = output.join(name);
            fs::create_dir_all(path.parent()?).ok()?;
            fs::write(&path, contents.split_off(..length)?).ok()?;
            fs::set_permissions(&path, PermissionsExt::from_mode(0o700)).ok()?;
        }
        // What was used last is removed last.
        let _ = File::open(self.entry(key)).and_then(|file| file.set_modified(SystemTime::now()));
        Some(compiled)
    }

    /// `None` if it was not kept, which costs only time.
    pub(super) fn store(
        &self,
        key: u128,
        output: &Path,
        compiled: &Compiled,
        started: SystemTime,
    ) -> Option<()> {
        let hashes = hashes(&compiled.reads)?;
        // The compiler may have read an earlier state of a file that has changed since it started.
        let is_settled = |path: &PathBuf| {
            let changed = fs::metadata(path).and_then(|file| file.modified());
            changed.is_ok_and(|changed| !(started..=SystemTime::now()).contains(&changed))
        };
        if !compiled.reads.iter().all(is_settled) {
            return None;
        }

        let mut files = Vec::new();
        let mut contents = Vec::new();
        for file in WalkDir::new(output) {
            let file = file.ok()?;
            if file.file_type().is_file() {
                let bytes = fs::read(file.path()).ok()?;
                files.push((file.path().strip_prefix(output).ok()?.to_owned(), bytes.len()));
                contents.extend(bytes);
            }
        }
        let header = serde_json::to_vec(&Header { compiled: compiled.clone(), hashes, files });
        let body = [header.ok()?, vec![b'\n'], contents].concat();
        let mut file = tempfile::Builder::new().suffix(ENDING).tempfile_in(&self.folder).ok()?;
        file.write_all(&xxh3_128(&body).to_le_bytes()).and_then(|()| file.write_all(&body)).ok()?;
        file.persist(self.entry(key)).ok()?;
        self.trim()
    }

    fn trim(&self) -> Option<()> {
        let files = fs::read_dir(&self.folder).ok()?.flatten();
        let ours = files.filter(|file| file.file_name().to_string_lossy().ends_with(ENDING));
        let mut builds: Vec<_> =
            ours.filter_map(|file| Some((file.metadata().ok()?, file.path()))).collect();
        builds.sort_by_key(|build| Reverse(build.0.modified().ok()));
        let mut total = 0;
        for (file, path) in builds {
            total += file.len();
            if total > self.most_bytes {
                // Another run may have removed it already.
                let _ = fs::remove_file(path);
            }
        }
        Some(())
    }
}

fn hashes(files: &[PathBuf]) -> Option<Vec<u128>> {
    files.iter().map(|path| Some(xxh3_128(&fs::read(path).ok()?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_comes_back_until_it_is_stale_damaged_or_crowded_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let cache = Cache { most_bytes: 25_000, ..Cache::open(folder.path()).unwrap() };
        fs::create_dir_all(path("made/a")).unwrap();
        for (name, length) in [("made/a/main", 10_000), ("header", 1), ("builds/mine", 90_000)] {
            fs::write(path(name), vec![7; length]).unwrap();
        }
        let compiled = Compiled { reads: vec![path("header")], ..Compiled::default() };
        let store = |key: u128| {
            cache.store(key, &path("made"), &compiled, SystemTime::now()).unwrap();
            let age = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(key as u64);
            File::open(cache.entry(key)).unwrap().set_modified(age).unwrap();
        };
        let has = |key| cache.load(key, &path("loaded")).is_some();

        [1, 2].into_iter().for_each(store);
        assert!(has(1));
        assert_eq!(fs::read(path("loaded/a/main")).unwrap(), [7; 10_000]);
        store(3);
        assert_eq!([1, 2, 3].map(has), [true, false, true]);
        assert!(path("builds/mine").exists());

        File::options().append(true).open(cache.entry(3)).unwrap().write_all(b"x").unwrap();
        assert!(!has(3));
        fs::write(path("header"), "edited").unwrap();
        assert!(!has(1));
        assert!(cache.store(4, &path("made"), &compiled, SystemTime::UNIX_EPOCH).is_none());
    }

    #[test]
    fn a_folder_that_others_can_write_to_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path()).unwrap();
        fs::set_permissions(cache.folder, PermissionsExt::from_mode(0o777)).unwrap();
        assert!(format!("{:#}", Cache::open(folder.path()).unwrap_err()).contains("other users"));
    }
}
