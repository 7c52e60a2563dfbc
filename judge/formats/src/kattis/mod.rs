//! A package in Kattis's problem package format: `legacy`, `2023-07` or `2025-09`.
//!
//! ```text
//! package      the whole, and what is refused
//! config       problem.yaml, and DOMjudge's own files
//! data         the tests, and the settings that each inherits
//! grading      the settings that say how a group is scored
//! sharing      tests that several groups share
//! generated    tests that a tool has yet to make
//! programs     the validators and the submissions
//! submissions  what each submission should get, and which set the time limit
//! ```

mod config;
mod data;
mod generated;
mod grading;
mod package;
mod programs;
mod sharing;
mod submissions;

pub(crate) use package::{is_package, load};
