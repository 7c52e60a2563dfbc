//! A few cells that matter, anywhere on a grid with sides up to 10,000. It tests all three problems.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_fuzz::{Typed, after_hash, target};
use gridjudge_problems::scripts::{HUGE_BOMBERMAN, HUGE_MECHO, HUGE_TORNADO};

target!(|bytes| {
    // One byte chooses the problem, four say how long lists are, and the next four choose the side.
    let bytes = after_hash(9, bytes);
    match bytes[0] % 3 {
        0 => Typed::boxed(&HUGE_MECHO, &bytes[1..]),
        1 => Typed::boxed(&HUGE_TORNADO, &bytes[1..]),
        _ => Typed::boxed(&HUGE_BOMBERMAN, &bytes[1..]),
    }
});
