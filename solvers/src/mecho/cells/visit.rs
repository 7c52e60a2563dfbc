//! What a search carries from cell to cell.

use crate::mecho::cell::TICK;

// The largest forest's indices fit in half a word. So do its clocks, since each minute takes a cell.
const _: () = assert!((crate::MAX_SIDE as u64 + 2).pow(2) * TICK as u64 <= u32::MAX as u64);

/// A cell, and the clock of the cell that it was reached from.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub(super) struct Visit {
    at: u32,
    pub(super) clock: Clock,
}

impl Visit {
    #[inline(always)]
    pub(super) fn new(at: usize, clock: Clock) -> Self {
        debug_assert!(u32::try_from(at).is_ok());
        Self { at: at as u32, clock }
    }

    #[inline(always)]
    pub(super) fn at(self) -> usize {
        self.at as usize
    }
}

/// A cell's byte, widened so that its stamp holds the whole minute at which the bees take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Clock(u32);

impl Clock {
    /// For a search that keeps its own time.
    pub(super) const UNUSED: Self = Self(0);

    /// The least clock of a cell that is taken in this minute.
    #[inline(always)]
    pub(super) fn start_of(minute: u32) -> Self {
        Self((minute + 1) * u32::from(TICK))
    }

    /// The clock of a stamped cell that is this one, or is next to it.
    #[inline(always)]
    pub(super) fn of(self, cell: u8) -> Self {
        Self(self.0.wrapping_add_signed((cell.wrapping_sub(self.0 as u8) as i8).into()))
    }

    #[inline(always)]
    pub(super) fn a_minute_earlier(self) -> Self {
        Self(self.0 - u32::from(TICK))
    }

    #[inline(always)]
    pub(super) fn minute(self) -> u32 {
        self.0 / u32::from(TICK) - 1
    }
}
