//! The helper process, which starts programs and watches them.
//!
//! ```text
//! serve        takes a job, starts it, and replies
//! watch        enforces one run's limits, and measures it
//! capture      passes a program's output on to the judge
//! confinement  the helper's side of the sandbox, with `start` and `supervisor`
//! ```

mod capture;
#[cfg_attr(not(target_os = "linux"), path = "no_confinement.rs")]
mod confinement;
mod serve;
#[cfg(target_os = "linux")]
mod start;
#[cfg(target_os = "linux")]
mod supervisor;
mod watch;

pub use serve::serve_if_helper;
