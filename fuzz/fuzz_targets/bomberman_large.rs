//! Large inputs with a structure, past the contest's sides too: every fast method against the references.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_differential::FuzzSize;
use gridjudge_fuzz::{Generated, target};
use gridjudge_problems::BOMBERMAN;

target!(|bytes| Generated::boxed(&BOMBERMAN, FuzzSize::PastContest, bytes));
