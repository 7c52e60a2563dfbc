//! How a file departs from the contest's exact bytes.

use std::borrow::Cow;

use thiserror::Error;

use super::method::Failure;
use super::problem::Problem;

/// A file's bytes as text: UTF-8, or UTF-16 after a byte-order mark. Bytes that are neither become
/// U+FFFD, which the parsers reject with its place.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The first place where a file is not spelled as the contest would.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct Departure {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl Problem {
    /// Where a file that the solvers take first differs from the contest's exact bytes.
    ///
    /// # Errors
    ///
    /// [`Failure::Rejected`], if the solvers do not take it.
    pub fn first_departure(&self, bytes: &[u8]) -> Result<Option<Departure>, Failure> {
        let exact = self.reprint(&decode(bytes))?.into_bytes();
        let alike = bytes.iter().zip(&exact).take_while(|(ours, theirs)| ours == theirs).count();
        if alike == bytes.len() && alike == exact.len() {
            return Ok(None);
        }
        let before = String::from_utf8_lossy(&bytes[..alike]);
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        let cause = cause(&bytes[..alike], &bytes[alike..], exact.get(alike).copied());
        Ok(Some(Departure { line: before.matches('\n').count() + 1, column, cause }))
    }
}

fn cause(before: &[u8], rest: &[u8], expected: Option<u8>) -> String {
    let cause = match (before.last(), rest) {
        (None, [0xef, 0xbb, 0xbf, ..]) => "a byte-order mark",
        (None, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => "UTF-16 instead of ASCII",
        (_, []) => "no final newline",
        (_, [b'\r', ..]) => "a carriage return; a line ends with LF alone",
        (None | Some(b'\n'), [b'\n', ..]) => "a blank line",
        (_, [b'\t', ..]) => "a tab",
        (_, [b' ', ..]) if expected == Some(b'\n') => "a space at the end of the line",
        (_, [b' ', ..]) => "an extra space",
        (_, [b'0', ..]) | (Some(b'0'), [b'0'..=b'9', ..]) => "a leading zero",
        (_, [b'a'..=b'z', ..]) => "a lower-case letter",
        _ => {
            let start = String::from_utf8_lossy(&rest[..rest.len().min(4)]);
            return format!("the character {:?}", start.chars().next().unwrap_or_default());
        }
    };
    cause.to_owned()
}
