//! Reading a file of settings.

use std::path::Path;

use anyhow::{Result, anyhow};
use gridjudge_differential::read_text;
use serde::de::DeserializeOwned;

/// A file that is missing or empty has no settings.
pub(super) fn read<T: DeserializeOwned + Default>(file: &Path) -> Result<T> {
    if !file.exists() {
        return Ok(T::default());
    }
    let settings = serde_saphyr::from_str::<Option<T>>(&read_text(file)?);
    Ok(settings
        .map_err(|error| anyhow!("{}: {}", file.display(), error.without_snippet()))?
        .unwrap_or_default())
}
