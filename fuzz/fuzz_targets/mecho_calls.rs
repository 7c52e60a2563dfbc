//! Calls on `Bees` in any order, on tiles and on cells, on maps that may break the guarantees.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_fuzz::{Typed, target};
use gridjudge_problems::scripts::MECHO_CALLS;

target!(|bytes| Typed::boxed(&MECHO_CALLS, bytes));
