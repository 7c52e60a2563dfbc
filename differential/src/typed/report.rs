//! What a pass or a failure says.

use std::error::Error;
use std::fmt::{self, Debug, Display, Write};

use crate::guard::caught;

/// So many bytes of a value are shown.
const SHOWN_BYTES: usize = 1000;
/// So many bytes before and after the first difference are shown.
const CONTEXT_BYTES: usize = 120;

/// What a test that passed has covered.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Covered {
    /// On so many inputs, both sides ran and agreed.
    pub agreed: u64,
    /// So many more were too costly for the reference. The fast side ran alone, and did not panic.
    pub unaffordable: u64,
    /// The length of the longest list in any input.
    pub longest: usize,
    /// The same among the inputs on which both sides ran.
    pub longest_compared: usize,
    /// The greatest length that the generator's ranges allow.
    pub longest_allowed: usize,
    /// How many steps of the sweep were left out for lack of time.
    pub left_out: u64,
}

/// Why a test failed. It displays as the whole report.
#[non_exhaustive]
pub struct Mismatch<Input> {
    /// The smallest input that was found to fail.
    pub input: Input,
    pub(super) report: String,
}

/// How one input failed.
pub(super) struct Fault {
    /// The words that follow the test's name.
    pub(super) summary: String,
    /// The lines that follow the input.
    pub(super) details: String,
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Fast,
    Reference,
}

/// The start of a value's `Debug` form. It does not allocate, so a signal handler may print it.
pub(super) struct Abridged<'a, T>(pub(super) &'a T);

impl Side {
    #[inline]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> Result<T, Box<Fault>> {
        let name = match self {
            Self::Fast => "the fast side",
            Self::Reference => "the reference",
        };
        let fault = |message| Fault {
            summary: format!("{name} panicked"),
            details: format!("--- panic\n{message}\n"),
        };
        caught(name, work).map_err(|message| Box::new(fault(message)))
    }
}

impl Fault {
    #[inline]
    pub(super) fn unless_equal<T: PartialEq + Debug>(
        expected: &T,
        actual: &T,
    ) -> Result<(), Box<Self>> {
        if expected == actual {
            Ok(())
        } else {
            Err(Self::difference(&format!("{expected:?}"), &format!("{actual:?}")))
        }
    }

    fn difference(expected: &str, actual: &str) -> Box<Self> {
        let alike =
            expected.bytes().zip(actual.bytes()).take_while(|(one, other)| one == other).count();
        let alike = expected.floor_char_boundary(alike);
        let place = match index_path(&expected[..alike]) {
            _ if expected == actual => {
                "They look alike, but are not equal. NaN is not equal to itself.\n".into()
            }
            path if path.is_empty() => String::new(),
            path => format!("They first differ at {path}.\n"),
        };
        let [expected, actual] = [expected, actual].map(|text| around(text, alike));
        Box::new(Self {
            summary: "the outputs differ".into(),
            details: format!("--- reference\n{expected}\n--- fast\n{actual}\n{place}"),
        })
    }

    pub(super) fn at_call(mut self: Box<Self>, number: usize, call: &impl Debug) -> Box<Self> {
        self.details = format!("--- call {number}\n{}\n{}", Abridged(call), self.details);
        self
    }
}

fn around(text: &str, at: usize) -> String {
    let start = text.floor_char_boundary(at.saturating_sub(CONTEXT_BYTES));
    let end = text.ceil_char_boundary(at + CONTEXT_BYTES);
    let mark = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), &text[start..end], mark(end < text.len()))
}

/// The index in each list, and the place in each tuple or structure, at which a start of a `Debug` form ends.
fn index_path(start: &str) -> String {
    let mut open: Vec<(char, usize)> = Vec::new();
    let mut quote = None;
    let mut letters = start.chars();
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (Some(_), '\\') => drop(letters.next()),
            (Some(mark), _) => quote = quote.filter(|_| letter != mark),
            (None, '"' | '\'') => quote = Some(letter),
            (None, '[' | '(' | '{') => open.push((letter, 0)),
            (None, ']' | ')' | '}') => drop(open.pop()),
            (None, ',') => open.last_mut().into_iter().for_each(|last| last.1 += 1),
            _ => {}
        }
    }
    let steps = open.iter().filter(|(mark, index)| *mark == '[' || *index > 0);
    let step = |(mark, index): &(char, usize)| {
        if *mark == '[' { format!("index {index}") } else { format!("field {index}") }
    };
    steps.map(step).collect::<Vec<_>>().join(", ")
}

impl<T: Debug> Display for Abridged<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Start<'a, 'b> {
            output: &'a mut fmt::Formatter<'b>,
            bytes: usize,
        }

        impl Write for Start<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                let shown = text.floor_char_boundary(SHOWN_BYTES.saturating_sub(self.bytes));
                self.bytes += text.len();
                self.output.write_str(&text[..shown])
            }
        }

        let mut start = Start { output: f, bytes: 0 };
        write!(start, "{:?}", self.0)?;
        match start.bytes {
            ..=SHOWN_BYTES => Ok(()),
            bytes => write!(f, "… ({bytes} bytes in all)"),
        }
    }
}

impl Display for Covered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { agreed, unaffordable, longest, longest_compared, longest_allowed, left_out } =
            *self;
        write!(f, "{agreed} inputs agreed")?;
        if longest_allowed > 0 {
            write!(
                f,
                ", with lists of up to {longest_compared} of the {longest_allowed} items allowed"
            )?;
        }
        if unaffordable > 0 {
            write!(f, "; on {unaffordable} more, only the fast side ran")?;
        }
        if longest > longest_compared {
            write!(f, ", with up to {longest} items")?;
        }
        if left_out > 0 {
            write!(f, "; there was no time for {left_out} steps of the sweep")?;
        }
        Ok(())
    }
}

impl<Input> Display for Mismatch<Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

/// So that `unwrap` shows the report.
impl<Input> Debug for Mismatch<Input> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<Input> Error for Mismatch<Input> {}
