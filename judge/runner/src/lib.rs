//! Starts, confines and measures a process. It knows no language and no problem.
//!
//! A [`Pool`] lends a [`Runner`], which sends a [`Job`] to a helper process and gets a [`Run`] back.
//! The helper is this executable run again, so `main` must call [`serve_if_helper`] before anything
//! else. When the judge ends in any way, even by SIGKILL, the helper sees its socket close and kills
//! what is running.
//!
//! It needs Unix, and its [`Sandbox`] needs Linux.

#![cfg(unix)]

pub mod interrupt;

#[cfg_attr(not(target_os = "linux"), path = "no_affinity.rs")]
mod affinity;
mod cpu_time;
mod dialogue;
mod files;
mod helper;
mod job;
mod meter;
mod pipes;
mod pool;
#[cfg_attr(not(target_os = "linux"), path = "no_processes.rs")]
mod processes;
mod protocol;
mod relay;
mod run;
mod runner;
mod sample;
mod sandbox;
mod scratch;
mod temporary;

pub use dialogue::{Dialogue, Speaker, Stall, Turn};
pub use files::NamedFiles;
pub use helper::serve_if_helper;
pub use job::{Job, Limits, Workplace};
pub use pool::Pool;
pub use relay::{Ending, converse};
pub use run::{Breach, Ends, Exit, Run, megabytes};
pub use runner::{Input, Runner};
pub use sandbox::{Access, Needs, Sandbox, matching};
pub use temporary::TemporaryFolder;
