//! What a program and an interactor said to each other.

use std::collections::VecDeque;

use serde::Serialize;
use strum::Display;

/// So much of its end is kept. Each turn counts as a few bytes more than it has.
const KEPT_BYTES: usize = 1 << 20;
const TURN_BYTES: usize = 16;

/// One run of an interactive program.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    turns: VecDeque<(Speaker, Vec<u8>)>,
    bytes: usize,
    /// Whether its start was left out, because it is too long.
    pub is_cut: bool,
    /// Why it had to be stopped, if the program did not use up its time on a processor.
    pub stall: Option<Stall>,
}

/// Why a dialogue had to be stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    /// The program ran out of time while each side waited for the other.
    Deadlock,
    /// The two were still talking at the wall-clock limit.
    Endless,
}

/// A side of a dialogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Speaker {
    /// The interactor.
    Judge,
    /// The program that is judged.
    Program,
}

/// All that one side said before the other spoke.
#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    /// Who said it.
    pub from: Speaker,
    /// Bytes that are not UTF-8 appear as U+FFFD.
    pub text: String,
}

impl Dialogue {
    /// In the order in which they reached the judge.
    pub fn turns(&self) -> Vec<Turn> {
        let turn = |(from, bytes): &(Speaker, Vec<u8>)| Turn {
            from: *from,
            text: String::from_utf8_lossy(bytes).into(),
        };
        self.turns.iter().map(turn).collect()
    }

    pub(crate) fn add(&mut self, from: Speaker, bytes: &[u8]) {
        match self.turns.back_mut() {
            Some((last, text)) if *last == from && text.len() < KEPT_BYTES / 2 => {
                text.extend(bytes)
            }
            _ => {
                self.turns.push_back((from, bytes.into()));
                self.bytes += TURN_BYTES;
            }
        }
        self.bytes += bytes.len();
        while self.bytes > KEPT_BYTES
            && let Some((_, text)) = self.turns.pop_front()
        {
            self.bytes -= text.len() + TURN_BYTES;
            self.is_cut = true;
        }
    }
}
