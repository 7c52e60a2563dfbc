//! What the tests of the solvers' whole interface share.

use arbitrary::Unstructured;
use gridjudge_differential::Source;
use gridjudge_solvers::{MAX_SIDE, ParseError, ValueError};

/// The way in which an input reaches the solver.
#[derive(Clone, Copy, Debug)]
pub enum Entry {
    /// It is parsed.
    Text,
    /// It is built from values.
    Values,
    /// It is built from values, printed and parsed.
    Printed,
}

impl Entry {
    pub(crate) fn draw(source: &mut Source) -> Self {
        use Entry::{Printed, Text, Values};
        source.one_of(&[Text, Text, Text, Text, Values, Values, Values, Printed])
    }

    /// Builds a legal input in this way.
    pub(crate) fn build<Input: ToString>(
        self,
        text: impl FnOnce() -> String,
        parse: fn(&str) -> Result<Input, ParseError>,
        from_values: impl FnOnce() -> Result<Input, ValueError>,
    ) -> Input {
        let parse = |text: String| parse(&text).expect("the text is legal");
        let from_values = || from_values().expect("the values are legal");
        match self {
            Self::Text => parse(text()),
            Self::Values => from_values(),
            Self::Printed => parse(from_values().to_string()),
        }
    }
}

/// A side from `least` to the solvers' limit. Each doubling is about as likely as any other, and the
/// last is likelier, since it shows every fault that needs only a long side.
pub(crate) fn huge_side(source: &mut Source, least: usize) -> usize {
    let most = MAX_SIDE as usize >> source.one_of(&[7, 6, 5, 4, 3, 2, 2, 1, 0, 0, 0]);
    least.max(most / 2 + place(source, most / 2) + 1)
}

/// An index below `length`: often an end or the middle.
pub(crate) fn place(source: &mut Source, length: usize) -> usize {
    gridjudge_differential::draw::place(&mut Unstructured::new(&source.bytes(9)), length)
}

/// The input that a problem's own generator makes for a side. It gets three bytes for each cell, so a
/// smaller input is one of fewer choices.
pub(crate) fn generated(
    source: &mut Source,
    generate: fn(&mut Unstructured<'_>, u32) -> String,
    side: u32,
) -> String {
    let count = 64 + 3 * side.min(30).pow(2);
    generate(&mut Unstructured::new(&source.bytes(count as usize)), side)
}
