//! Copying a file, a folder or a zip, within limits. Of a student's, only the work is copied.

use std::collections::HashSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err::{self as fs, File};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::files;

/// The folders that tools make.
const TOOL_FOLDERS: [&str; 10] = [
    "node_modules",
    "__pycache__",
    "site-packages",
    "venv",
    "target",
    "build",
    "dist",
    "out",
    "obj",
    "CMakeFiles",
];
/// A folder that has one of these is a virtual environment, or a build folder.
const TOOL_MARKS: [&str; 4] = ["pyvenv.cfg", "conda-meta", "CMakeCache.txt", "CACHEDIR.TAG"];

/// What a zip holds.
#[derive(Clone, Copy)]
pub(crate) enum Contents {
    /// Students' work, below so many folders that are theirs whatever those are called. Hidden files, tools'
    /// folders and links are left out.
    Work { own_depth: usize },
    /// A problem, of which every file and link may matter.
    Problem,
}

/// What may still be copied.
pub(crate) struct Room {
    bytes: u64,
    files: u64,
    /// The whole of it, in words.
    limit: &'static str,
}

impl Room {
    pub(crate) const STUDENT: Self =
        Self { bytes: 256 << 20, files: 10_000, limit: "256 MiB or 10,000 files" };
    pub(crate) const CLASS: Self =
        Self { bytes: 4 << 30, files: 200_000, limit: "4 GiB or 200,000 files" };

    /// Takes room for a file. A zip may understate its length, so no more than that is read.
    fn take(&mut self, length: u64) -> Result<()> {
        self.ensure_has(length, 1)?;
        self.bytes -= length;
        self.files -= 1;
        Ok(())
    }

    fn ensure_has(&self, bytes: u64, files: u64) -> Result<()> {
        ensure!(
            bytes <= self.bytes && files <= self.files,
            "it holds more than the limit of {}",
            self.limit
        );
        Ok(())
    }

    pub(crate) fn copy_file(&mut self, from: &Path, to: &Path) -> Result<()> {
        let file = File::open(from)?;
        let length = file.metadata()?.len();
        self.take(length)?;
        write(file, length, to)
    }

    /// A link is copied only if it leads to a file in the same folder.
    pub(crate) fn copy_folder(&mut self, from: &Path, to: &Path) -> Result<()> {
        let real = fs::canonicalize(from)?;
        let is_tools = |folder: &Path| is_tool_folder(folder, |mark| mark.exists());
        let walk = WalkDir::new(from).min_depth(1).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| {
            !(files::is_hidden(entry.path())
                || entry.file_type().is_dir() && is_tools(entry.path()))
        }) {
            let path = entry?.into_path();
            if path.is_file() && fs::canonicalize(&path)?.starts_with(&real) {
                self.copy_file(&path, &to.join(path.strip_prefix(from)?))?;
            }
        }
        Ok(())
    }

    /// Each entry that cannot be unpacked is given to `on_fault`, with its path if it has a harmless one.
    pub(crate) fn unpack(
        &mut self,
        zip: &Path,
        to: &Path,
        contents: Contents,
        mut on_fault: impl FnMut(&Path, anyhow::Error) -> Result<()>,
    ) -> Result<()> {
        let mut archive =
            ZipArchive::new(io::BufReader::new(File::open(zip)?)).context("the zip is damaged")?;
        let names = archive.file_names().map(|name| PathBuf::from(name.replace('\\', "/")));
        let names: HashSet<PathBuf> = names
            .flat_map(|name| name.ancestors().map(PathBuf::from).collect::<Vec<_>>())
            .collect();
        let (own_depth, keeps_all) = match contents {
            Contents::Work { own_depth } => (own_depth, false),
            Contents::Problem => (0, true),
        };
        if keeps_all {
            let total = archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(u64::MAX);
            self.ensure_has(total, archive.len() as u64)?;
        }
        let mut links = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).context("the zip is damaged")?;
            // Many tools write UTF-8 without saying so.
            let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
            let points_outside = name.starts_with('/')
                || name.contains('\0')
                || name.split('/').any(|part| part == ".." || part.ends_with(':'));
            ensure!(!points_outside, "the zip has the entry {name}, which points outside it");
            let path: PathBuf = name.split('/').filter(|&part| part != ".").collect();
            let is_tools = |folder: &Path| {
                folder.iter().count() > own_depth
                    && is_tool_folder(folder, |mark| names.contains(mark))
            };
            let is_left_out =
                |part: &&Path| files::is_hidden(part) || *part != path && is_tools(part);
            if let Some(left_out) =
                path.ancestors().filter(is_left_out).last().filter(|_| !keeps_all)
            {
                // The folder of a student who has handed in nothing else is still made.
                fs::create_dir_all(to.join(left_out.parent().unwrap_or(left_out)))?;
                continue;
            }
            let (is_folder, is_link, length) = (entry.is_dir(), entry.is_symlink(), entry.size());
            drop(entry);
            let unpacked = self.take(length).and_then(|()| {
                if is_folder {
                    return Ok(fs::create_dir_all(to.join(&path))?);
                }
                let mut entry =
                    archive.by_index(index).with_context(|| format!("cannot unpack {name}"))?;
                if is_link {
                    let target = io::read_to_string(entry.by_ref().take(4096))?;
                    ensure_link_stays_inside(&path, &target, own_depth)?;
                    links.extend(keeps_all.then(|| (path.clone(), target)));
                    return Ok(());
                }
                write(entry, length, &to.join(&path))
                    .with_context(|| format!("cannot unpack {name}"))
            });
            unpacked.or_else(|error| on_fault(&path, error))?;
        }
        make_links(to, &links)
    }
}

fn is_tool_folder(folder: &Path, exists: impl Fn(&Path) -> bool) -> bool {
    let name = files::name(folder);
    TOOL_FOLDERS.contains(&&*name)
        || name.starts_with("cmake-build-")
        || TOOL_MARKS.iter().any(|mark| exists(&folder.join(mark)))
}

/// They are made last, and never inside each other, so that nothing is written through one.
fn make_links(root: &Path, links: &[(PathBuf, String)]) -> Result<()> {
    for (link, target) in links {
        let is_in_link = link.ancestors().skip(1).any(|above| root.join(above).is_symlink());
        ensure!(!is_in_link, "the zip has {} inside a link", link.display());
        let path = root.join(link);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        #[cfg(unix)]
        fs::os::unix::fs::symlink(target, path)?;
        #[cfg(not(unix))]
        anyhow::bail!("the zip has a link to {target}, which needs Unix");
    }
    // A chain of links may leave the folder, though each alone stays in it.
    for (link, _) in links {
        let real = fs::canonicalize(root)?;
        let stays = root
            .join(link)
            .canonicalize()
            .map_or(files::is_document(link), |target| target.starts_with(real));
        ensure!(stays, "the zip has the link {}, which leads to nothing in it", link.display());
    }
    Ok(())
}

/// One that leaves a student's folder is not passed over in silence, though it would not be made.
fn ensure_link_stays_inside(link: &Path, target: &str, own_depth: usize) -> Result<()> {
    let ups = target.split('/').filter(|&part| part == "..").count();
    let stays = !target.starts_with('/') && ups + own_depth < link.iter().count();
    ensure!(stays, "the zip has the link {}, which points outside it", link.display());
    Ok(())
}

/// It replaces nothing, so two entries of one name are an error.
fn write(from: impl Read, length: u64, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    let mut file = std::fs::File::create_new(to)
        .with_context(|| format!("cannot make a copy of {}", files::name(to)))?;
    ensure!(
        io::copy(&mut from.take(length + 1), &mut file)? == length,
        "it is not as long as it says"
    );
    Ok(())
}

/// A path as text. A byte that is not UTF-8 is spelled out, so that two such names stay distinct.
pub fn spelled(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}
