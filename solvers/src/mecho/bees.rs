//! The bees' multi-source BFS, on tiles and then, if the map suits them better, on cells.

use super::cells::CellBees;
use super::strategy::Strategy;
use super::tiles::TileBees;
use super::{Forest, Unbounded};

/// A forest over which the bees have spread: the half of the work that both methods share.
///
/// Its searches take `&mut self` only to mark cells. They can be called in any order, any number
/// of times.
///
/// # Example
///
/// ```
/// use gridjudge_solvers::mecho::{Bees, Forest};
///
/// let mut bees = Bees::spread(Forest::parse("3 2\nGMG\nGGD\nGGH\n")?);
/// assert!(bees.bear_escapes(2) && !bees.bear_escapes(3));
/// assert_eq!(bees.sweep(), bees.bisect());
/// # Ok::<(), gridjudge_solvers::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bees(Form);

#[derive(Clone, Debug)]
enum Form {
    Tiles(TileBees),
    /// With the tiles of the first minutes, if the sweep is to return to them.
    Cells(CellBees, Option<TileBees>),
}

impl Bees {
    /// Lets the bees spread for as long as it can matter: until they hold every cell next to the home,
    /// can go no further, or have had the bear's cell for longer than any walk of his takes.
    ///
    /// # Complexity
    ///
    /// O(N²) time.
    pub fn spread(forest: Forest) -> Self {
        Self::spread_by(forest, Strategy::Cheapest)
    }

    /// For the harness. It is not part of the stable interface.
    #[doc(hidden)]
    pub fn spread_by(forest: Forest, strategy: Strategy) -> Self {
        Self(match TileBees::spread(forest, strategy) {
            (tiles, None) => Form::Tiles(tiles),
            (tiles, Some((switch, forest))) => {
                Form::Cells(CellBees::spread(forest, &tiles), switch.sweep_returns.then_some(tiles))
            }
        })
    }

    /// Whether the bear gets home if he eats for `wait` minutes first.
    ///
    /// # Complexity
    ///
    /// O(N²) time.
    pub fn bear_escapes(&mut self, wait: u32) -> bool {
        match &mut self.0 {
            Form::Tiles(tiles) => tiles.bear_escapes(wait),
            Form::Cells(cells, _) => cells.bear_escapes(wait),
        }
    }

    /// The answer of [`sweep`](super::sweep()).
    ///
    /// # Errors
    ///
    /// [`Unbounded`], which the statement's guarantees rule out.
    pub fn sweep(&mut self) -> Result<Option<u32>, Unbounded> {
        if self.hopeless_wait()? == 0 {
            return Ok(None);
        }
        Ok(match &mut self.0 {
            Form::Tiles(tiles) => tiles.sweep(),
            Form::Cells(cells, tiles) => cells.sweep(tiles.as_ref()),
        })
    }

    /// A wait that is sure to fail, because the bees have the bear or all his doors by then.
    pub(super) fn hopeless_wait(&mut self) -> Result<u32, Unbounded> {
        let wait = match &self.0 {
            Form::Tiles(tiles) => tiles.hopeless_wait(),
            Form::Cells(cells, _) => cells.hopeless_wait(),
        };
        match wait {
            None if self.bear_escapes(0) => Err(Unbounded),
            _ => Ok(wait.unwrap_or(0)),
        }
    }
}

/// No answer shows which form was taken.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::mecho::Switch;

    /// A field of so many rows, and below it one winding corridor, with the home at its end.
    fn forest(side: usize, field: usize) -> Forest {
        let cell = |row: usize, column: usize| match (row, column) {
            (0, 0) => 'H',
            (0, 1) => 'M',
            _ if (row, column) == (side - 1, side / 2) => 'D',
            _ if row < field || row.is_multiple_of(2) || column == (row % 4 / 2) * (side - 1) => {
                'G'
            }
            _ => 'T',
        };
        let row = |row| (0..side).map(move |column| cell(row, column)).chain(['\n']);
        Forest::parse(&format!("{side} 1\n{}", (0..side).flat_map(row).collect::<String>()))
            .unwrap()
    }

    #[test]
    fn a_field_stays_on_tiles_a_corridor_moves_to_cells_and_a_mix_takes_both() {
        assert!(matches!(Bees::spread(forest(201, 201)).0, Form::Tiles(_)));
        assert!(matches!(Bees::spread(forest(201, 0)).0, Form::Cells(_, None)));
        assert!(matches!(Bees::spread(forest(201, 100)).0, Form::Cells(_, Some(_))));
    }

    #[test]
    fn the_bees_stop_once_a_fast_bear_must_be_home() {
        let fast = |field| Forest { speed: 1000, ..forest(201, field) };
        let Form::Tiles(tiles) = Bees::spread(fast(201)).0 else { panic!("a field on cells") };
        // They take his cell in minute 1, and he crosses 201² cells in just over 40 minutes.
        assert_eq!(tiles.last_minute(), 42);
        assert!(matches!(Bees::spread(fast(0)).0, Form::Cells(_, None)));
    }

    #[test]
    fn a_forced_switch_comes_at_its_minute_and_a_short_page_is_folded() {
        for (minute, page_entries, pages) in [(0, 1000, 1), (9, 1000, 1), (9, 0, 10), (7, 3, 2)] {
            let switch = Some(Switch { minute, sweep_returns: true });
            let bees = Bees::spread_by(forest(9, 9), Strategy::Forced { switch, page_entries });
            let Form::Cells(_, Some(tiles)) = bees.0 else { panic!("no switch at {minute}") };
            assert_eq!((tiles.last_minute(), tiles.pages()), (minute, pages));
        }
    }
}
