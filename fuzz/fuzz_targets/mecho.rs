//! Legal inputs of up to medium size: every fast method against the references.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::FuzzSize;
use gridjudge_fuzz::{Generated, target};
use gridjudge_problems::MECHO;

target!(|bytes| Generated::boxed(&MECHO, FuzzSize::Small, bytes));
