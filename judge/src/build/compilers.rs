//! What all the builds of one command share.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex};

use anyhow::Result;

use super::cache::Cache;
use super::toolchain::Toolchain;
use crate::language::Language;
use crate::runner::Pool;
use crate::sandbox::Sandbox;

/// The kept builds, the sandbox, and a bound on how many compilers run at once.
#[derive(Debug)]
pub(crate) struct Compilers {
    pub(crate) cache: Option<Cache>,
    pub(crate) sandbox: Option<Sandbox>,
    toolchains: Mutex<HashMap<Language, Arc<Toolchain>>>,
    free: Mutex<usize>,
    freed: Condvar,
}

impl Compilers {
    pub(crate) fn new(cache: Option<Cache>, sandbox: Option<Sandbox>, jobs: usize) -> Self {
        Self {
            cache,
            sandbox,
            toolchains: Mutex::default(),
            free: Mutex::new(jobs),
            freed: Condvar::new(),
        }
    }

    /// Each is looked for once.
    pub(super) fn toolchain(&self, language: Language, pool: &Pool) -> Result<Arc<Toolchain>> {
        let mut toolchains = self.toolchains.lock().expect("no search panics");
        if let Some(known) = toolchains.get(&language) {
            return Ok(Arc::clone(known));
        }
        let found = Arc::new(Toolchain::find(language, pool)?);
        toolchains.insert(language, Arc::clone(&found));
        Ok(found)
    }

    /// Waits until fewer builds are running than there are jobs.
    pub(super) fn in_turn<T>(&self, build: impl FnOnce() -> T) -> T {
        const NO_PANIC: &str = "counting does not panic";
        let free = self.free.lock().expect(NO_PANIC);
        *self.freed.wait_while(free, |free| *free == 0).expect(NO_PANIC) -= 1;
        let built = build();
        *self.free.lock().expect(NO_PANIC) += 1;
        self.freed.notify_one();
        built
    }
}
