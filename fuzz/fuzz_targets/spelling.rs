//! An input of any size and of any problem, respelled or broken at one place.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::FuzzSize;
use gridjudge_fuzz::{Generated, after_hash, target};
use gridjudge_problems::scripts::{SPELLING, SPELLING_CHOICE_BYTES};

target!(|bytes| {
    Generated::boxed(&SPELLING, FuzzSize::Small, &after_hash(SPELLING_CHOICE_BYTES, bytes))
});
