//! The user's folder of kept builds.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::Context;
use gridjudge_languages::Cache;

use crate::output;

/// If it cannot be used, this warns once and nothing is kept.
pub(crate) fn open() -> Option<Cache> {
    static CACHE: LazyLock<Option<Cache>> = LazyLock::new(find);
    CACHE.clone()
}

fn find() -> Option<Cache> {
    let folder = match env::var_os("GRIDJUDGE_CACHE") {
        Some(chosen) if !chosen.is_empty() => Some(PathBuf::from(chosen)),
        _ => dirs::cache_dir().map(|folder| folder.join("gridjudge")),
    };
    let cache = folder.context("there is no cache folder").and_then(|folder| Cache::open(&folder));
    if let Err(error) = &cache {
        output::warning(&format!("{error:#}; set GRIDJUDGE_CACHE to a folder of your own"));
    }
    cache.ok()
}
