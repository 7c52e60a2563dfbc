//! Confining programs, with no privilege and no set-up.
//!
//! ```text
//! policy  what a program may do; start here
//! access  the paths and variables that one program gets
//! files   Landlock, which each program takes on just before it starts
//! calls   seccomp, which a helper takes on once and its programs inherit
//! ```

#![cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux can confine"))]

mod access;
#[cfg(target_os = "linux")]
pub(crate) mod calls;
#[cfg(target_os = "linux")]
pub(crate) mod files;
pub(crate) mod policy;

pub use access::{Access, Needs, Sandbox, matching};
