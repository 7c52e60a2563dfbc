//! A problem that is given as a zip.

use std::path::Path;

use anyhow::Result;
use gridjudge_engine::Options;
use gridjudge_formats::unpack_problem;
use gridjudge_languages::KeptFolder;
use xxhash_rust::xxh3::Xxh3;

/// It is kept with the builds, so that its programs are built once, and a report can name its files.
pub(crate) fn unpack(zip: &Path, options: &Options) -> Result<KeptFolder> {
    let mut hasher = Xxh3::new();
    std::io::copy(&mut fs_err::File::open(zip)?, &mut hasher)?;
    options.kept_folder(hasher.digest128(), |folder| unpack_problem(zip, folder))
}
