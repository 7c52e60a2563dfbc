//! Textbook solutions, each with a switch for the mistakes that people make in it.
//!
//! This uses only `std`, because the command line's tests also build it as a program to be judged.

mod bomberman;
mod mecho;
mod tornado;

/// One deliberate mistake.
pub(crate) struct Fault {
    pub(crate) problem: &'static str,
    pub(crate) name: &'static str,
    /// The bytes within which its counterexample must end up.
    pub(crate) shrinks_to: usize,
}

macro_rules! faults {
    ($($problem:literal $name:literal $bytes:expr;)*) => {
        &[$(Fault { problem: $problem, name: $name, shrinks_to: $bytes }),*]
    };
}

pub(crate) const FAULTS: &[Fault] = faults! {
    "mecho" "start-unchecked" 10;
    "mecho" "misses-last-spread" 16;
    "mecho" "bees-cross-home" 16;
    "mecho" "row-0-off-limits" 10;
    "mecho" "search-bound-2000" 4000;
    "mecho" "search-bound-half-the-map" 1000;
    "mecho" "zero-for-no-escape" 16;
    "mecho" "first-hive-only" 10;
    "mecho" "bear-crosses-hives" 16;
    "mecho" "bear-never-turns-back" 24;
    "mecho" "rows-wrap" 16;
    "mecho" "8-bit-speed" 18;
    "mecho" "16-bit-minutes" 110_000;
    "mecho" "queue-of-100000" 110_000;
    "mecho" "array-one-short" 641_000;
    "tornado" "flat-alpha" 20;
    "tornado" "rounded-shares" 21;
    "tornado" "skips-last-move" 20;
    "tornado" "turns-clockwise" 21;
    "tornado" "rows-wrap" 20;
    "tornado" "16-bit-product" 400;
    "tornado" "16-bit-total" 1500;
    "tornado" "array-one-short" 1_000_000;
    "bomberman" "plain-mod-4" 9;
    "bomberman" "first-second-as-fifth" 9;
    "bomberman" "one-by-one" 10;
    "bomberman" "diagonal-blast" 12;
    "bomberman" "rows-wrap" 12;
    "bomberman" "16-bit-seconds" 13;
    "bomberman" "float-seconds" 15;
    "bomberman" "no-carry-between-words" 73;
    "bomberman" "array-one-short" 209;
};

/// The output of a solution with this fault. With any other name it is a correct solution.
pub(crate) fn solve(problem: &str, fault: &str, input: &str) -> String {
    let (header, body) = input.split_once('\n').unwrap();
    let header: Vec<usize> = header.split(' ').map(|word| word.parse().unwrap()).collect();
    match problem {
        "mecho" => mecho::solve(fault, header[0], header[1], body),
        "tornado" => tornado::solve(fault, header[0], body),
        _ => bomberman::solve(fault, header[0], header[1], header[2], body),
    }
}

/// The index of the cell at an offset, if it is inside. With `wrap`, only the index is checked.
fn offset(at: usize, by: (isize, isize), size: (usize, usize), wrap: bool) -> Option<usize> {
    let (rows, columns) = (size.0 as isize, size.1 as isize);
    let (row, column) = (at as isize / columns + by.0, at as isize % columns + by.1);
    let index = row * columns + column;
    let inside = (0..rows * columns).contains(&index) && (wrap || (0..columns).contains(&column));
    inside.then_some(index as usize)
}

/// Left, down, right, up.
const HEADINGS: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
