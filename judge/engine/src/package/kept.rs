//! What a folder's own programs have printed, kept with the builds until one of them changes.
//!
//! A case takes a run of the generator, the validator and the reference, and so three times as long as the run
//! that is judged. A counterexample is still confirmed by new runs.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;
use gridjudge_languages::Memo;
use xxhash_rust::xxh3::Xxh3;

use crate::programs::parts::Parts;
use crate::programs::tool::Tool;

/// Longer texts are few, and quick to make for their length.
pub(super) const LONGEST_BYTES: usize = 64 << 10;
const MOST_BYTES: usize = 8 << 20;

/// It keeps nothing until it is loaded.
#[derive(Default)]
pub(super) struct KeptRuns(Mutex<Option<Texts>>);

#[derive(Default)]
struct Texts {
    by_key: HashMap<u128, String>,
    bytes: usize,
    has_new: bool,
}

impl KeptRuns {
    /// The programs that make cases must have been built.
    pub(super) fn load(&self, parts: &Parts) {
        let mut texts = self.texts();
        if let (None, Some(memo)) = (&*texts, memo(parts)) {
            let kept = memo.load().and_then(|text| serde_json::from_str(&text).ok());
            let by_key: HashMap<u128, String> = kept.unwrap_or_default();
            let bytes = by_key.values().map(|text| size(text)).sum();
            *texts = Some(Texts { by_key, bytes, has_new: false });
        }
    }

    pub(super) fn store(&self, parts: &Parts) -> Option<()> {
        let texts = self.texts().take().filter(|texts| texts.has_new)?;
        memo(parts)?.store(&serde_json::to_string(&texts.by_key).ok()?)
    }

    /// What `run` gave for this key before, or else gives now. An error is not kept.
    pub(super) fn or_run(
        &self,
        key: impl Hash,
        run: impl FnOnce() -> Result<String>,
    ) -> Result<String> {
        if let Some(text) = self.get(&key) {
            return Ok(text);
        }
        let text = run()?;
        self.insert(key, &text);
        Ok(text)
    }

    pub(super) fn get(&self, key: impl Hash) -> Option<String> {
        self.texts().as_ref()?.by_key.get(&digest(key)).cloned()
    }

    pub(super) fn insert(&self, key: impl Hash, text: &str) {
        if let Some(texts) = &mut *self.texts()
            && text.len() <= LONGEST_BYTES
            && texts.bytes < MOST_BYTES
        {
            texts.by_key.insert(digest(key), text.into());
            texts.bytes += size(text);
            texts.has_new = true;
        }
    }

    fn texts(&self) -> MutexGuard<'_, Option<Texts>> {
        self.0.lock().expect("no job panics")
    }
}

fn memo(parts: &Parts) -> Option<Memo<'_>> {
    let reference = parts.reference().ok()?;
    let generators = parts.built_generators().map(|generator| &*generator.tool);
    let validators = parts.validators.all.iter().map(|validator| &*validator.tool);
    let tools: Vec<&Tool> = generators.chain(validators).chain([reference]).collect();
    let languages: Vec<&str> = tools.iter().map(|tool| tool.language().name()).collect();
    let files = tools.iter().flat_map(|tool| tool.files()).collect();
    Some(reference.builder.memo(("kept runs", languages, &parts.files), files))
}

/// With its key, as it is stored.
fn size(text: &str) -> usize {
    text.len() + 48
}

fn digest(key: impl Hash) -> u128 {
    let mut hasher = Xxh3::new();
    key.hash(&mut hasher);
    hasher.digest128()
}
