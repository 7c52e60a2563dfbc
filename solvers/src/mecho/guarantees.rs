//! What the statement promises of a map.

use super::BrokenGuarantee;
use super::cell::{HIVE, WALKABLE};
use super::cells::flood_from_bear;
use super::forest::Forest;

impl Forest {
    /// Checks that grass joins the bear to his home and to a hive. The solvers need neither.
    ///
    /// # Errors
    ///
    /// The first of the two that fails.
    pub fn check_guarantees(&self) -> Result<(), BrokenGuarantee> {
        let mut forest = self.clone();
        if !flood_from_bear(&mut forest) {
            return Err(BrokenGuarantee::NoWayHome);
        }
        let flooded = |at: usize| forest.cells[at] == WALKABLE;
        memchr::memchr_iter(HIVE, &forest.cells)
            .any(|hive| forest.neighbours(hive).into_iter().any(flooded))
            .then_some(())
            .ok_or(BrokenGuarantee::NoWayToHive)
    }
}
