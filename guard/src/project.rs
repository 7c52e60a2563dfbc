//! Two copies of a Cargo project: its working tree, and a revision.
//!
//! Both sides are built from copies, so that neither Cargo nor a bench writes in the working tree. The two
//! paths have the same length, so unchanged code gives programs with the same layout.

use std::fs::File;
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::checkout::Checkout;
use crate::compare::Observer;
use crate::git::Repository;
use crate::mirror::{Entries, Entry, mirror};

/// Cargo's search for a workspace stops at a folder with this name. Otherwise it would take a copy for a
/// stray member of the project around it.
const COPIES: &str = "target/package";

/// One of the two that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The working tree.
    New,
    /// The revision.
    Old,
}

/// A value for each side.
#[derive(Clone, Default)]
pub struct Sides<T> {
    /// The working tree's.
    pub new: T,
    /// The revision's.
    pub old: T,
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::New => &self.new,
            Side::Old => &self.old,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::New => &mut self.new,
            Side::Old => &mut self.old,
        }
    }
}

/// The copies. They and their builds are kept in the target folder for the next time.
pub struct Project {
    /// The hash of the revision.
    pub commit: String,
    /// The two, ready to build.
    pub checkouts: Sides<Checkout>,
    _lock: File,
}

impl Project {
    /// Copies the workspace around a folder.
    ///
    /// # Errors
    ///
    /// There is no such workspace, repository or revision.
    pub fn copy(folder: &Path, revision: &str, observer: &dyn Observer) -> Result<Self> {
        let workspace = Checkout::in_place(folder)?;
        let root = fs_err::canonicalize(&workspace.root)?;
        let repository = Repository::around(&root)?;
        let commit = repository
            .commit(revision)
            .with_context(|| format!("there is no revision '{revision}' in this clone"))?;
        let scratch = workspace.target.join("gridjudge-guard");
        let lock = lock(&scratch, observer)?;

        let exported = tempfile::tempdir_in(&scratch)?;
        repository.export(&commit, exported.path(), observer)?;
        let mut entries = Sides { new: Entries::new(), old: everything_in(exported.path())? };
        let target = fs_err::canonicalize(&workspace.target)?;
        add_working_tree(&repository, Path::new(""), &target, &mut entries)?;

        let top = common_ancestor(&repository.root, &workspace.path_dependencies()?, observer);
        let around = links_around(&repository.root, &top)?;
        let (to_repository, to_root) =
            (repository.root.strip_prefix(&top)?, root.strip_prefix(&top)?);
        let checkout = |entries: Entries, name: &str| {
            let inside = entries.into_iter().map(|(path, entry)| (to_repository.join(path), entry));
            let copy = scratch.join(COPIES).join(name);
            mirror(inside.chain(around.clone()).collect(), &copy)?;
            anyhow::Ok(workspace.moved(copy.join(to_root), scratch.join(name)))
        };
        let checkouts =
            Sides { new: checkout(entries.new, "new")?, old: checkout(entries.old, "old")? };
        Ok(Self { commit, checkouts, _lock: lock })
    }
}

fn lock(scratch: &Path, observer: &dyn Observer) -> Result<File> {
    fs_err::create_dir_all(scratch)?;
    // The project may not ignore its target folder.
    fs_err::write(scratch.join(".gitignore"), "*\n")?;
    let lock = fs_err::File::create(scratch.join("lock"))?.into_file();
    if lock.try_lock().is_err() {
        observer.warn("another comparison is running in this project, so this one waits");
        lock.lock()?;
    }
    Ok(lock)
}

fn everything_in(folder: &Path) -> Result<Entries> {
    let mut entries = Entries::new();
    for found in WalkDir::new(folder) {
        let found = found?;
        if !found.file_type().is_dir() {
            entries
                .insert(found.path().strip_prefix(folder)?.into(), Entry::like(found.into_path()));
        }
    }
    Ok(entries)
}

/// Adds a repository that lies at `place` in the copies. A bench may need what git ignores, such as a lock
/// file or downloaded data, so the revision gets that too.
fn add_working_tree(
    repository: &Repository,
    place: &Path,
    target: &Path,
    entries: &mut Sides<Entries>,
) -> Result<()> {
    for name in repository.visible()? {
        let path = repository.root.join(&name);
        if path.starts_with(target) {
            continue;
        }
        if path.is_symlink() || path.is_file() {
            entries.new.insert(place.join(name), Entry::like(path));
        } else if let Some(submodule) = Repository::at(path) {
            add_working_tree(&submodule, &place.join(name), target, entries)?;
        }
    }
    for name in repository.ignored()? {
        let (path, name) = (repository.root.join(&name), place.join(name));
        if path.starts_with(target) || target.starts_with(&path) {
            continue;
        }
        let entry = if path.is_file() { Entry::Copy(path) } else { Entry::Link(path) };
        for side in [&mut entries.new, &mut entries.old] {
            let has_it =
                side.range(name.clone()..).next().is_some_and(|(next, _)| next.starts_with(&name));
            if !has_it && !name.ancestors().any(|above| side.contains_key(above)) {
                side.insert(name.clone(), entry.clone());
            }
        }
    }
    Ok(())
}

/// The nearest folder that holds the repository and the packages that it names by their paths.
fn common_ancestor(
    repository: &Path,
    dependencies: &[PathBuf],
    observer: &dyn Observer,
) -> PathBuf {
    for outside in dependencies.iter().filter(|path| !path.starts_with(repository)) {
        observer.warn(&format!(
            "{} is outside the repository, so both sides use it as it is now",
            outside.display()
        ));
    }
    let holds_all = |folder: &&Path| dependencies.iter().all(|path| path.starts_with(folder));
    repository.ancestors().find(holds_all).unwrap_or(repository).into()
}

/// Links to all that lies beside the way from `top` down to the repository, so that `../other` still leads there.
fn links_around(repository: &Path, top: &Path) -> Result<Entries> {
    let mut links = Entries::new();
    for folder in repository.ancestors().skip(1).take_while(|folder| folder.starts_with(top)) {
        for found in fs_err::read_dir(folder)? {
            let path = found?.path();
            if !repository.starts_with(&path) {
                links.insert(path.strip_prefix(top)?.into(), Entry::Link(path));
            }
        }
    }
    Ok(links)
}
