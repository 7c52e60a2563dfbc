//! What all the builds of one command share.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};

use anyhow::Result;
use gridjudge_runner::Sandbox;

use crate::cache::Cache;
use crate::folders::KeptFolder;
use crate::toolchain::Toolchain;

/// The kept builds, the sandbox, and a bound on how many compilers run at once.
#[derive(Debug)]
pub struct Compilers {
    pub(crate) cache: Option<Cache>,
    pub(crate) sandbox: Option<Sandbox>,
    toolchains: Mutex<HashMap<&'static str, Arc<Toolchain>>>,
    /// What each command that asks for a version printed.
    pub(crate) versions: Mutex<HashMap<String, Vec<u8>>>,
    free: Mutex<usize>,
    freed: Condvar,
}

impl Compilers {
    /// At most `jobs` run at once.
    pub fn new(cache: Option<Cache>, sandbox: Option<Sandbox>, jobs: usize) -> Self {
        Self {
            cache,
            sandbox,
            toolchains: Mutex::default(),
            versions: Mutex::default(),
            free: Mutex::new(jobs),
            freed: Condvar::new(),
        }
    }

    /// Whether what they build is confined.
    pub fn are_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    /// The folder for this key, which `fill` fills unless it has been kept.
    pub fn kept_folder(
        &self,
        key: u128,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<KeptFolder> {
        KeptFolder::open(self.cache.as_ref().map(Cache::folder), key, fill)
    }

    /// Each language's is looked for once.
    pub(crate) fn toolchain(
        &self,
        language: &'static str,
        find: impl FnOnce(&mut Toolchain) -> Result<()>,
    ) -> Result<Arc<Toolchain>> {
        let mut toolchains = self.toolchains.lock().expect("no search panics");
        if let Some(known) = toolchains.get(language) {
            return Ok(Arc::clone(known));
        }
        let mut found = Toolchain::from_environment();
        find(&mut found)?;
        Ok(Arc::clone(toolchains.entry(language).or_insert(Arc::new(found))))
    }

    /// Waits until fewer builds are running than there are jobs.
    pub(crate) fn in_turn<T>(&self, build: impl FnOnce() -> T) -> T {
        const NO_PANIC: &str = "counting does not panic";
        let free = self.free.lock().expect(NO_PANIC);
        *self.freed.wait_while(free, |free| *free == 0).expect(NO_PANIC) -= 1;
        let built = build();
        *self.free.lock().expect(NO_PANIC) += 1;
        self.freed.notify_one();
        built
    }
}
