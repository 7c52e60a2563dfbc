//! Fast solvers for three grid problems from the Baekjoon Online Judge.
//!
//! | module | input type | solver |
//! | --- | --- | --- |
//! | [`mecho`] | [`mecho::Forest`] | [`mecho::sweep()`] or [`mecho::bisect()`] |
//! | [`tornado`] | [`tornado::Desert`] | [`tornado::sand_lost`] |
//! | [`bomberman`] | [`bomberman::Game`] | [`bomberman::play`] |
//!
//! Every input type has the same entry points: `new` builds it from values, `parse` reads text
//! with sides up to [`MAX_SIDE`], `parse_contest` holds text to the statement's own sides, and
//! `Display` prints contest text. A value of the type is always valid.
//!
//! Solvers take their input by value and work in its memory, because at contest size touching a
//! fresh copy is a large share of the cost. Clone the input to keep it.
//!
//! # Text
//!
//! The parsers accept any line ending, a byte-order mark, blank lines, any Unicode blanks around
//! numbers and letters, and lower-case letters. Anything else is a [`ParseError`].
//!
//! ```
//! use gridjudge_solvers::bomberman::Game;
//!
//! let error = Game::parse("1 2 5\n0.\n").unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     r#"line 2, column 1: expected '.' or the letter 'O', found "0""#
//! );
//! ```

pub mod bomberman;
pub mod mecho;
pub mod tornado;

mod block;
mod error;
mod limit;
mod text;

pub use error::{Expected, Found, ParseError, ValueError};
pub use limit::Limit;

/// The longest side that any solver takes.
pub const MAX_SIDE: u32 = 10_000;
