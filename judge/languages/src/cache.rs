//! Keeping builds between runs.
//!
//! A build is one file: a checksum, a line of JSON, then the files that the compiler made. It is
//! written under another name and renamed, and read whole, so two runs never see half of one.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use gridjudge_runner::Run;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::diagnostics::Warning;

const CAPACITY_BYTES: u64 = 512 << 20;
/// Only files whose names end so are ever removed.
const ENDING: &str = ".gridjudge-build";

/// A folder in which builds are kept, up to 512 MiB of them.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    /// For precompiled headers. Unlike the rest, every compiler may read it.
    headers: PathBuf,
    most_bytes: u64,
    /// A file that has changed since may have been read in an earlier state.
    opened: SystemTime,
}

/// What came of compiling.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Compiled {
    /// The compiler's last run.
    #[serde(skip)]
    pub(crate) run: Run,
    pub(crate) warnings: Vec<Warning>,
    /// The files that it read, other than the entry.
    pub(crate) reads: Vec<PathBuf>,
    /// Which of several ways worked, where there are several.
    pub(crate) way: String,
    /// Whether more than the key and those files decided the result, so that it cannot be kept.
    pub(crate) is_volatile: bool,
}

impl Compiled {
    pub(crate) fn of(run: Run) -> Self {
        Self { run, ..Self::default() }
    }

    /// With the files that a rule for `make` lists as targets of their own, from the compiler's folder.
    pub(crate) fn with_rule(run: Run, rule: &str, folder: &Path) -> Self {
        let targets = rule.lines().filter_map(|line| line.strip_suffix(':'));
        let plain = |name: &str| name.replace(r"\ ", " ").replace(r"\#", "#").replace("$$", "$");
        let reads = targets.map(|name| folder.join(plain(name))).collect();
        Self { reads, is_volatile: rule.is_empty() || rule.contains("# env-dep"), ..Self::of(run) }
    }

    pub(crate) fn worked(&self) -> bool {
        self.run.succeeded()
    }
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
    /// Makes a folder for builds in this one, if it has none. It is an error if someone else could put
    /// a program there.
    pub fn open(parent: &Path) -> Result<Self> {
        let open = || {
            let folder = std::path::absolute(parent.join("builds"))?;
            DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
            let found = fs::metadata(&folder)?;
            let is_ours = found.uid() == rustix::process::geteuid().as_raw();
            ensure!(is_ours && found.mode() & 0o022 == 0, "other users can write there");
            let headers = folder.join("headers");
            fs::create_dir_all(&headers)?;
            Ok(Self { folder, headers, most_bytes: CAPACITY_BYTES, opened: SystemTime::now() })
        };
        open().with_context(|| format!("cannot keep builds in {}", parent.display()))
    }

    /// Where the builds are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn headers(&self) -> &Path {
        &self.headers
    }

    fn entry(&self, key: u128) -> PathBuf {
        self.folder.join(format!("{key:032x}{ENDING}"))
    }

    /// Puts a build's files in `output`, unless it is missing, damaged or out of date.
    pub(crate) fn load(&self, key: u128, output: &Path) -> Option<Compiled> {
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
    pub(crate) fn store(&self, key: u128, output: &Path, compiled: &Compiled) -> Option<()> {
        let hashes = hashes(&compiled.reads)?;
        // Unlike the time of modification, this one cannot be set back by `cp -p` or `mv`.
        let is_settled = |path: &PathBuf| {
            let since_epoch =
                |file: fs::Metadata| Duration::new(file.ctime() as u64, file.ctime_nsec() as u32);
            let changed = fs::metadata(path).map(|file| SystemTime::UNIX_EPOCH + since_epoch(file));
            changed.is_ok_and(|changed| !(self.opened..=SystemTime::now()).contains(&changed))
        };
        // A kept folder never changes.
        if !compiled.reads.iter().all(|path| path.starts_with(&self.folder) || is_settled(path)) {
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
    let hash = |path: &PathBuf| {
        let mut hasher = Xxh3::new();
        io::copy(&mut File::open(path).ok()?, &mut hasher).ok()?;
        Some(hasher.digest128())
    };
    files.iter().map(hash).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_comes_back_until_it_is_stale_damaged_or_crowded_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let early = Cache { opened: SystemTime::UNIX_EPOCH, ..Cache::open(folder.path()).unwrap() };
        fs::create_dir_all(path("made/a")).unwrap();
        for (name, length) in [("made/a/main", 10_000), ("header", 1), ("builds/mine", 90_000)] {
            fs::write(path(name), vec![7; length]).unwrap();
        }
        let cache = Cache { most_bytes: 25_000, ..Cache::open(folder.path()).unwrap() };
        let compiled = Compiled { reads: vec![path("header")], ..Compiled::default() };
        let store = |key: u128| {
            cache.store(key, &path("made"), &compiled).unwrap();
            let age = SystemTime::UNIX_EPOCH + Duration::from_secs(key as u64);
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
        assert!(early.store(4, &path("made"), &compiled).is_none());
    }

    #[test]
    fn a_folder_that_others_can_write_to_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path()).unwrap();
        fs::set_permissions(cache.folder, PermissionsExt::from_mode(0o777)).unwrap();
        assert!(format!("{:#}", Cache::open(folder.path()).unwrap_err()).contains("other users"));
    }
}
