//! Writing a result to a file without losing anything else.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Fails unless the file is missing, is empty, or starts with the `signature` of an earlier `kind`.
pub(crate) fn check(path: &Path, signature: &str, kind: &str) -> Result<()> {
    let check = || {
        let folder = path.parent().filter(|folder| *folder != "");
        ensure!(folder.is_none_or(Path::is_dir), "its folder does not exist");
        ensure!(!path.is_dir(), "it is a folder");
        if path.is_file() {
            let mut start = Vec::new();
            File::open(path)?.take(signature.len() as u64).read_to_end(&mut start)?;
            let is_ours = start.is_empty() || start == signature.as_bytes();
            ensure!(is_ours, "it exists and is not an earlier {kind}; choose another name");
        }
        Ok(())
    };
    check().with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn write(path: &Path, contents: &str, signature: &str, kind: &str) -> Result<()> {
    check(path, signature, kind)?;
    write_whole(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes beside the file and renames, so that a full disk leaves the earlier one as it was.
fn write_whole(path: &Path, contents: &str) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, contents);
    }
    // A link stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(earlier) = path.metadata() {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.as_file_mut().write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
