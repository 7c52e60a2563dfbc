//! The core of differential testing. It knows no problem, and starts no process.
//!
//! | idea | here |
//! | --- | --- |
//! | a generator turns choices into an input | [`seeded`], [`draw`] |
//! | a subject is what gets tested | [`Subject`], of which [`Functions`] is one kind |
//! | an oracle says right, wrong or cannot tell | [`Oracle`], over the references of a [`Problem`] |
//! | a shrinker offers smaller inputs | [`Shrinker`], [`shrink_choices`], [`shrink_text`] |
//! | a finding is a failure, shrunk | [`Finding`] |
//!
//! One loop, the [`Hunt`], joins them. Everything may be made at run time:
//!
//! ```
//! use std::sync::Arc;
//!
//! use gridjudge_differential::*;
//!
//! /// Count the words.
//! struct Words(Function<fn(&str) -> String>);
//!
//! impl Rules for Words {}
//!
//! impl Problem for Words {
//!     fn references(&self) -> Vec<&dyn Method> {
//!         vec![&self.0]
//!     }
//! }
//!
//! let problem = Words(Function::new("plain", |input| input.split(' ').count().to_string()));
//! let stage = Stage::new(StageKind::Random, 100, |seed| {
//!     let input = seeded(&|source| vec!["a"; draw::number(source, 1, 9) as usize].join(" "), seed, 8).1;
//!     Ok(Arc::new(Case::new(format!("seed {seed}"), input)))
//! });
//! let wrong = [Function::new("mine", |input: &str| input.len().min(5).div_ceil(2).to_string())];
//! let subject = Functions::new(Oracle::new(&problem, Budget::Each(0)), &wrong);
//!
//! let hunted = Hunt::new(&problem, &()).run(&[stage], &mut [subject])?;
//! assert_eq!(hunted.finding.unwrap().smallest.actual.text(), "3");
//! # Ok::<(), anyhow::Error>(())
//! ```

#![deny(unsafe_code)]

pub mod draw;

mod case;
mod choices;
mod comparison;
mod edits;
mod finding;
mod functions;
mod generator;
mod guard;
mod hunt;
mod method;
mod oracle;
mod output;
mod parallel;
mod problem;
mod recording;
mod report;
mod shrinker;
mod subject;
mod tally;
mod test_folder;

pub use arbitrary::Unstructured;
pub use case::{Case, Origin, Stage, StageKind};
pub use choices::{Drawn, shrink_choices, shrink_drawn};
pub use comparison::{Comparison, Spacing, first_difference, trimmed};
pub use edits::{on_one_line, shrink_text};
pub use finding::{Finding, Found};
pub use functions::Functions;
pub use generator::{Generator, seeded};
pub use guard::{caught, naming};
pub use hunt::{Hunt, Hunted, Observer};
pub use method::{Answer, Function, Method, Refusal, Source};
pub use oracle::{Budget, Disagreement, Oracle, accepts};
pub use output::{Difference, fits_screen, stored_difference};
pub use parallel::first_found;
pub use problem::{Problem, Shrunk, shrink};
pub use recording::Choice;
pub use report::{Report, keep_input};
pub use shrinker::{Rules, Shrinker, halvings};
pub use subject::{Confirmation, Effort, Subject, Verdict};
pub use tally::{Count, Tally};
pub use test_folder::{Test, TestFolder};
