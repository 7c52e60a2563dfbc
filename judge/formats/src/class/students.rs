//! Who has handed in what. Each entry directly inside a class's folder is one student's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fs_err as fs;
use walkdir::WalkDir;

use super::names::Download;
use crate::copy::{Contents, Room, spelled};
use crate::files::{self, IsSource};

const OTHER_ARCHIVES: &str = "7z rar tar gz tgz bz2 xz zst egg alz";

/// Everything that was handed in.
#[derive(Default)]
pub struct Class {
    /// In the order of their paths.
    pub students: Vec<Student>,
    /// What is no student's work.
    pub skipped: Vec<Skipped>,
}

/// One student's work.
pub struct Student {
    /// No other student in the class has the same.
    pub name: String,
    /// The file, folder or zip that was handed in. If there are several, it is the first.
    pub path: PathBuf,
    parts: Vec<Part>,
}

/// A file or a folder that is no student's work.
pub struct Skipped {
    /// As the user knows it.
    pub path: PathBuf,
    /// Why.
    pub reason: &'static str,
}

/// One thing that a student has handed in.
struct Part {
    /// Where it is now, which may be in a temporary folder.
    real: PathBuf,
    /// As the user knows it.
    path: PathBuf,
    /// What the student called it.
    own_name: PathBuf,
    /// Why it could not be taken out of the class's zip, if so.
    fault: Option<String>,
}

impl Class {
    /// Each path is a class's folder, a zip of one, or one student's file. A zip is unpacked into `scratch`.
    /// `is_source` says whether a file in a class's folder is a program.
    pub fn find(paths: &[PathBuf], scratch: &Path, is_source: IsSource) -> Result<Self> {
        let mut class = Self::default();
        for (index, path) in paths.iter().enumerate() {
            if path.is_dir() {
                class.add_folder(path, path, &BTreeMap::new(), is_source)?;
            } else if is_zip(path) {
                class.add_zip(path, &scratch.join(index.to_string()), is_source)?;
            } else {
                class.students.push(Student::of(path));
            }
        }
        // Two students of one name go by their paths.
        let names: Vec<String> =
            class.students.iter().map(|student| student.name.clone()).collect();
        for student in class
            .students
            .iter_mut()
            .filter(|one| names.iter().filter(|&name| *name == one.name).count() > 1)
        {
            student.name = spelled(&student.path);
        }
        Ok(class)
    }

    /// Takes a folder for no student's, if it was taken for one.
    pub fn skip(&mut self, folder: Option<&Path>, reason: &'static str) {
        let Some(real) = folder.and_then(|folder| folder.canonicalize().ok()) else { return };
        let is_it =
            |student: &mut Student| student.path.canonicalize().is_ok_and(|path| path == real);
        self.skipped.extend(
            self.students
                .extract_if(.., is_it)
                .map(|student| Skipped { path: student.path, reason }),
        );
    }

    fn add_zip(&mut self, zip: &Path, scratch: &Path, is_source: IsSource) -> Result<()> {
        let mut faults = BTreeMap::new();
        let mut room = Room::CLASS;
        fs::create_dir_all(scratch)?;
        let unpacked = room.unpack(zip, scratch, Contents::Work { own_depth: 1 }, |path, error| {
            fs::create_dir_all(scratch.join(path.parent().unwrap_or(path)))?;
            faults.insert(scratch.join(path), format!("{error:#}"));
            Ok(())
        });
        let (folder, inner) = without_wrapper(scratch)?;
        let entries = files::entries(&folder)?;
        // A zip that holds files of one program is one student's. So is one that cannot be read.
        let is_download =
            entries.iter().any(|entry| Download::parse(&files::name(entry)).is_some());
        let is_own_folder = |entry: &&PathBuf| {
            entry.is_dir()
                && !["src", "include", "lib", "test", "tests"].contains(&&*files::name(entry))
        };
        let has_main = entries
            .iter()
            .any(|entry| entry.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main")));
        let works = entries
            .iter()
            .filter(|entry| is_source(entry) || is_zip(entry) || is_own_folder(entry))
            .count();
        if unpacked.is_err() || !is_download && (has_main || works <= 1) {
            self.students.push(Student::of(zip));
            return Ok(());
        }
        self.add_folder(&folder, &zip.join(inner), &faults, is_source)
    }

    /// `shown` is how the user knows the folder.
    fn add_folder(
        &mut self,
        folder: &Path,
        shown: &Path,
        faults: &BTreeMap<PathBuf, String>,
        is_source: IsSource,
    ) -> Result<()> {
        let mut entries =
            fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        entries.extend(
            faults.keys().filter(|path| path.parent() == Some(folder) && !path.exists()).cloned(),
        );
        entries.sort();
        let mut by_id: BTreeMap<(String, String), usize> = BTreeMap::new();
        for real in entries {
            let path = shown.join(real.file_name().unwrap_or_default());
            let download =
                Download::parse(&spelled(Path::new(real.file_name().unwrap_or_default())));
            if let Some(reason) = reason_to_skip(&real, is_source)
                .filter(|_| download.is_none() || files::is_hidden(&real))
            {
                self.skipped.push(Skipped { path, reason });
                continue;
            }
            let fault = faults
                .iter()
                .find(|(file, _)| file.starts_with(&real))
                .map(|(_, fault)| fault.clone());
            let mut student = Student::of(&path);
            student.parts[0] =
                Part { real, fault, path, own_name: student.parts[0].own_name.clone() };
            let Some(Download { student: name, id, file }) = download else {
                self.students.push(student);
                continue;
            };
            student.parts[0].own_name = file.into();
            let place = *by_id.entry((name.clone(), id)).or_insert(self.students.len());
            match self.students.get_mut(place) {
                Some(known) => known.parts.append(&mut student.parts),
                None => self.students.push(Student { name, ..student }),
            }
        }
        Ok(())
    }
}

impl Student {
    /// The student whose work is this file, folder or zip.
    pub fn of(path: &Path) -> Self {
        let own_name = PathBuf::from(path.file_name().unwrap_or(path.as_os_str()));
        let name = if path.is_dir() { own_name.clone() } else { own_name.with_extension("") };
        let part = Part { real: path.into(), path: path.into(), own_name, fault: None };
        Self { name: spelled(&name), path: path.into(), parts: vec![part] }
    }

    /// Copies the work into an empty folder, and returns the path of each of its files there. It is an
    /// error if the work cannot be read, is too large or points outside itself.
    pub fn copy_to(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut room = Room::STUDENT;
        for part in &self.parts {
            part.copy_to(folder, &mut room)
                .with_context(|| format!("cannot read {}", spelled(&part.path)))?;
        }
        // Moodle puts a zip that was handed in into the student's folder.
        let is_handed_in = |entry: &PathBuf| {
            is_zip(entry) && self.parts.iter().any(|part| part.own_name == Path::new(""))
        };
        for zip in files::entries(folder)?.into_iter().filter(is_handed_in) {
            room.unpack(&zip, folder, Contents::Work { own_depth: 0 }, |_, error| Err(error))
                .with_context(|| format!("cannot read {}", files::name(&zip)))?;
            fs::remove_file(zip)?;
        }
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let files = walk.filter(|entry| entry.file_type().is_file());
        files.map(|file| Ok(file.path().strip_prefix(folder)?.to_owned())).collect()
    }

    /// How the user knows the file that has this path in the copy.
    pub fn path_of(&self, file: &Path) -> PathBuf {
        if let Some(part) =
            self.parts.iter().find(|part| part.own_name == file && part.real.is_file())
        {
            return part.path.clone();
        }
        let holders = self.parts.iter().filter(|part| part.real.is_dir() || is_zip(&part.real));
        let holder =
            holders.clone().find(|part| part.real.join(file).exists()).or(holders.clone().next());
        holder.map_or(&self.path, |part| &part.path).join(file)
    }

    /// The one file, folder or zip that holds all of the work, if the user can name it.
    pub fn whole(&self) -> Option<&Path> {
        let [part] = &self.parts[..] else { return None };
        (part.real == part.path).then_some(&part.path)
    }
}

impl Part {
    fn copy_to(&self, folder: &Path, room: &mut Room) -> Result<()> {
        if let Some(fault) = &self.fault {
            bail!("{fault}");
        }
        let kind = self.real.symlink_metadata()?.file_type();
        ensure!(!kind.is_symlink(), "it is a link, which could lead to someone else's work");
        ensure!(!files::has_extension(&self.real, OTHER_ARCHIVES), "only a zip can be unpacked");
        if kind.is_dir() {
            room.copy_folder(&self.real, folder)
        } else if !kind.is_file() {
            bail!("it is not a file")
        } else if is_zip(&self.real) {
            room.unpack(&self.real, folder, Contents::Work { own_depth: 0 }, |_, error| Err(error))
        } else {
            room.copy_file(&self.real, &folder.join(&self.own_name))
        }
    }
}

fn reason_to_skip(path: &Path, is_source: IsSource) -> Option<&'static str> {
    let is_work = path.is_dir()
        || is_source(path)
        || is_zip(path)
        || files::has_extension(path, OTHER_ARCHIVES);
    if files::is_hidden(path) {
        Some("hidden; name it to have it graded")
    } else if path.join("pyvenv.cfg").exists()
        || path.ends_with("node_modules")
        || path.ends_with("__pycache__")
    {
        Some("a tool made it")
    } else {
        (!is_work).then_some("not a source")
    }
}

/// Whether a path is a zip's, by its extension.
pub fn is_zip(path: &Path) -> bool {
    files::has_extension(path, "zip") && !path.is_dir()
}

/// A zip of a folder has that folder at its top. Returns the folder that has the contents, and its path in the zip.
fn without_wrapper(folder: &Path) -> Result<(PathBuf, PathBuf)> {
    match &files::entries(folder)?[..] {
        [only] if only.is_dir() && Download::parse(&files::name(only)).is_none() => {
            let (inner, path) = without_wrapper(only)?;
            Ok((inner, Path::new(&files::name(only)).join(path)))
        }
        _ => Ok((folder.into(), PathBuf::new())),
    }
}
