//! Reading a generator's bytes back as the choices that it made.
//!
//! Many runs of bytes spell one number, and lowering a byte may raise it. So the functions in
//! [`draw`](crate::draw) note what they chose, and each choice is then spelled in one plain way.

use std::cell::RefCell;

use arbitrary::Unstructured;

use crate::generator::Generator;

/// One choice of a generator's. Zero is the simplest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    /// How far it is from the simplest that it could have chosen.
    pub value: u64,
    /// Whether it is below that one.
    pub(crate) is_negative: bool,
    pub(crate) spelling: Spelling,
    /// Only a typed generator gives these three: the greatest value, how many lists it is inside, and
    /// whether it is the first of an item.
    pub(crate) most: u64,
    pub(crate) depth: u8,
    pub(crate) starts_item: bool,
}

/// Which function reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spelling {
    Byte,
    Index,
    WideIndex,
    Number,
    /// These two are made by a generator outside this crate, and have no bytes.
    Integer,
    Fraction,
    /// These two are a typed generator's: a number, and the length of a list.
    Signed,
    Length,
}

impl Choice {
    /// Another generator's choice of a whole number.
    pub fn integer(value: u64) -> Self {
        Self::new(value, Spelling::Integer)
    }

    /// Another generator's choice of a fraction, by its numerator. Its last digits seldom matter.
    pub fn fraction(value: u64) -> Self {
        Self::new(value, Spelling::Fraction)
    }

    pub(crate) fn new(value: u64, spelling: Spelling) -> Self {
        Self { value, is_negative: false, spelling, most: u64::MAX, depth: 0, starts_item: false }
    }

    /// What was chosen, in order from the simplest: 0, 1, -1, 2 and so on.
    pub(crate) fn key(&self) -> (u64, bool) {
        (self.value, self.is_negative)
    }

    pub(crate) fn byte(value: u8) -> Self {
        Self::new(value.into(), Spelling::Byte)
    }

    /// The first byte of an index or a number picks the kind of draw that takes the rest as it is.
    fn bytes(self) -> impl Iterator<Item = u8> {
        let (kind, width) = match self.spelling {
            Spelling::Byte => (None, 1),
            Spelling::Index => (Some(2), 2),
            Spelling::WideIndex => (Some(2), 8),
            Spelling::Number => (Some(13), 4),
            Spelling::Integer | Spelling::Fraction | Spelling::Signed | Spelling::Length => {
                (None, 0)
            }
        };
        kind.into_iter().chain(self.value.to_le_bytes().into_iter().take(width))
    }
}

thread_local! {
    /// While recording: each choice, and the address of its first byte.
    static NOTED: RefCell<Option<Vec<(usize, Choice)>>> = const { RefCell::new(None) };
}

pub(crate) fn address(source: &Unstructured<'_>) -> usize {
    source.peek_bytes(0).map_or(0, |next| next.as_ptr().addr())
}

pub(crate) fn note(address: usize, choice: Choice) {
    NOTED.with_borrow_mut(|noted| noted.iter_mut().for_each(|noted| noted.push((address, choice))));
}

/// The input, and the bytes that were read as choices. A byte that no function noted is one itself.
pub(crate) fn recording<Input>(
    generate: Generator<'_, Input>,
    bytes: &[u8],
) -> (Input, Vec<Choice>) {
    let mut source = Unstructured::new(bytes);
    NOTED.set(Some(Vec::new()));
    let input = generate(&mut source);
    let read = &bytes[..bytes.len() - source.len()];

    let mut choices = Vec::new();
    let mut at = 0;
    for (address, choice) in NOTED.take().into_iter().flatten() {
        // A draw from past the end, or from a source of the generator's own, is not in these bytes.
        let start = address.wrapping_sub(read.as_ptr().addr());
        if (at..read.len()).contains(&start) {
            choices.extend(read[at..start].iter().copied().map(Choice::byte).chain([choice]));
            at = read.len().min(start + choice.bytes().count());
        }
    }
    choices.extend(read[at..].iter().copied().map(Choice::byte));
    (input, choices)
}

pub(crate) fn encode(choices: &[Choice]) -> Vec<u8> {
    choices.iter().flat_map(|choice| choice.bytes()).collect()
}
