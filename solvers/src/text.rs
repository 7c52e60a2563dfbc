//! The careful reader: a character at a time, tolerant of blanks, exact about errors.
//!
//! Each parser first offers a row to its vector code, which takes only the usual spelling. A row
//! that it declines is read again here, so every error comes from this file.

use crate::{Expected, Found, Limit, ParseError};

/// The most characters of a bad word that an error quotes.
const QUOTED: usize = 24;

/// The lines of a text that are not blank.
pub(crate) struct Lines<'a> {
    rest: &'a str,
    /// The number of the line that `rest` starts.
    number: usize,
    /// The characters on an unterminated last line, once it has been passed.
    last_line: &'a str,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let rest = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self { rest, number: 1, last_line: "" }
    }

    pub(crate) fn header(&mut self) -> Result<Line<'a>, ParseError> {
        self.next().ok_or_else(|| self.ended(Expected::Header))
    }

    pub(crate) fn row(&mut self, index: usize, rows: usize) -> Result<Line<'a>, ParseError> {
        let number = index + 1;
        self.next().ok_or_else(|| self.ended(Expected::Row { number, rows }))
    }

    pub(crate) fn finish(&mut self, rows: usize) -> Result<(), ParseError> {
        let Some(mut line) = self.next() else {
            return Ok(());
        };
        line.word();
        Err(line.reject(Expected::EndOfInput(rows)))
    }

    /// An error at the end of the text, which must have been reached.
    pub(crate) fn ended(&self, expected: Expected) -> ParseError {
        ParseError {
            line: self.number,
            column: self.last_line.chars().count() + 1,
            expected,
            found: Found::EndOfInput,
        }
    }

    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let number = self.number;
            let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes());
            let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest;
            if rest.is_empty() {
                self.last_line = text;
            } else {
                self.rest = rest.strip_prefix("\r\n").unwrap_or(&rest[1..]);
                self.number += 1;
            }
            let text = text.trim_end();
            if !text.is_empty() {
                return Some(Line { number, text, item: "", rest: text, items: 0 });
            }
        }
        None
    }
}

/// A cursor over the items of one line: its numbers, or its letters.
pub(crate) struct Line<'a> {
    number: usize,
    text: &'a str,
    /// The item read last, which is what an error points at. Empty at the end of the line.
    item: &'a str,
    rest: &'a str,
    items: usize,
}

impl<'a> Line<'a> {
    /// The whole line, less trailing blanks.
    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.text.as_bytes()
    }

    pub(crate) fn number(&mut self, limit: Limit) -> Result<u32, ParseError> {
        let word = self.word();
        (word.parse().ok())
            .filter(|&value| !word.starts_with('+') && limit.check(value).is_ok())
            .ok_or_else(|| self.reject(Expected::Number(limit)))
    }

    /// The next letter, in upper case.
    pub(crate) fn letter(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        let letter = self.rest.chars().next();
        self.take(letter.map_or(0, char::len_utf8));
        letter.map(|letter| letter.to_ascii_uppercase())
    }

    pub(crate) fn finish(mut self) -> Result<(), ParseError> {
        let items = self.items;
        match self.word() {
            "" => Ok(()),
            _ => Err(self.reject(Expected::EndOfLine(items))),
        }
    }

    /// An error at the item read last.
    pub(crate) fn reject(&self, expected: Expected) -> ParseError {
        let before = &self.text[..self.text.len() - self.rest.len() - self.item.len()];
        ParseError {
            line: self.number,
            column: before.chars().count() + 1,
            expected,
            found: match self.item {
                "" => Found::EndOfLine,
                item => Found::Text(item.chars().take(QUOTED).collect()),
            },
        }
    }

    fn word(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        self.take(self.rest.find(char::is_whitespace).unwrap_or(self.rest.len()));
        self.item
    }

    fn take(&mut self, bytes: usize) {
        (self.item, self.rest) = self.rest.split_at(bytes);
        self.items += 1;
    }
}
