//! Bomberman 2 (BOJ 16919): the board after up to 10⁹ seconds, in at most two passes.
//!
//! Write `f(G)` for the cells that no bomb of `G` would clear.
//!
//! ```text
//! second   0, 1    2      3      4       5       6      7
//! board     G     full   f(G)   full   f(f(G))  full   f(G)
//! ```
//!
//! # Why the period is four
//!
//! At an odd second all bombs on the board have one age; call them `X`. The next second fills the
//! other cells. The second after that `X` explodes, and the new bombs that survive are exactly
//! `f(X)`. So even seconds from 2 on are full, and second `2k + 1` is `f` applied `k` times.
//!
//! It remains to show `f(f(f(G))) = f(G)`. Being equal or adjacent is symmetric, so
//!
//! 1. `X ⊆ f(f(X))` for every `X`: no cell of `X` touches a cell of `f(X)`.
//! 2. `X ⊆ Y` gives `f(Y) ⊆ f(X)`: more bombs spare fewer cells.
//!
//! (1) with `X = f(G)` gives `f(G) ⊆ f(f(f(G)))`. (2) applied to `G ⊆ f(f(G))` gives the reverse. ∎
//!
//! `f(f(G))` can be larger than `G`, so second 1 is not part of the cycle.
//!
//! The board is one bit a cell, so `f` is a few shifts and ors for 64 cells.

mod board;
mod game;

pub use board::Board;
pub use game::Game;

use crate::Limit;

/// The statement's limit on rows.
pub const ROWS: Limit = Limit::new("the row count R", 1, 200);
/// The statement's limit on columns.
pub const COLUMNS: Limit = Limit::new("the column count C", 1, 200);
/// The statement's limit on time.
pub const SECONDS: Limit = Limit::new("the seconds N", 1, 1_000_000_000);

/// The board when the game's time is up.
///
/// # Complexity
///
/// O(R·C / 64) time, whatever N is.
///
/// # Example
///
/// ```
/// use gridjudge_solvers::bomberman::{Game, play};
///
/// let game = Game::parse("1 2 5\nO.\n")?;
/// assert_eq!(play(game).to_string(), "OO\n");
/// # Ok::<(), gridjudge_solvers::ParseError>(())
/// ```
pub fn play(game: Game) -> Board {
    let Game { board, seconds } = game;
    match seconds % 4 {
        1 if seconds == 1 => board,
        1 => board.spared().spared(),
        3 => board.spared(),
        _ => board.filled(),
    }
}
