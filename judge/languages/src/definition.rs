//! What each language must say of itself.

use std::time::Duration;

use anyhow::Result;
use gridjudge_runner::{Job, Limits, Pool};

use crate::build::Build;
use crate::code::Script;
use crate::program::{Built, Program};
use crate::toolchain::Toolchain;

pub(crate) trait Definition: Sync {
    fn facts(&self) -> Facts;

    /// Adds the files of its compiler and its runtime, which a confined job may read.
    fn find_toolchain(&self, toolchain: &mut Toolchain, pool: &Pool) -> Result<()>;

    fn build(&self, build: &Build) -> Result<Built>;

    /// Another build of the same source, if the language has it and the compiler can make it.
    fn variant(&self, _build: &Build, _variant: Variant) -> Result<Option<Job>> {
        Ok(None)
    }

    /// Makes what it can of a command that starts with this language's interpreter.
    fn adopt_command(&self, _build: &Build, _program: &mut Program) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Facts {
    /// As `--language` spells it.
    pub(crate) name: &'static str,
    /// The extensions that mean this language.
    pub(crate) extensions: &'static [&'static str],
    /// The programs that run it, if it needs an interpreter or a virtual machine.
    pub(crate) interpreters: &'static [&'static str],
    pub(crate) start: Start,
    pub(crate) allowance: Allowance,
}

/// How the file that starts a program is known.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    /// It has a function called `main`, which may have to follow this word.
    Main(&'static str),
    /// Any file could be run, so this reads what one does.
    Script(fn(&str) -> Script),
}

/// What BOJ gave a language: a factor and then extra seconds, and a factor and then extra MB.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(crate) time: (u32, u64),
    pub(crate) memory: (u64, u64),
}

impl Allowance {
    pub(crate) const NONE: Self = Self { time: (1, 0), memory: (1, 0) };

    pub(crate) fn added_to(self, limits: Limits) -> Limits {
        Limits {
            time: self.time.0 * limits.time + Duration::from_secs(self.time.1),
            memory: self.memory.0 * limits.memory + (self.memory.1 << 20),
        }
    }
}

/// Another build of a C or C++ source.
#[derive(Clone, Copy)]
pub enum Variant {
    /// It stops at the line of its first bad access.
    Sanitized,
    /// The same, quick enough for a full-size input, and under the other standard where it compiles so.
    Audited,
    /// With our own objects in place of testlib's `inf` or `rnd`.
    Hooked,
    /// A variable that is never set holds zero.
    Zeroed,
    /// It holds a pattern of bits.
    Patterned,
}
