//! Numbers and cells that may break any limit, offered to `new`, `parse` and `parse_contest`.

#![cfg_attr(fuzzing, no_main)]

use gridjudge_fuzz::{Typed, target};
use gridjudge_problems::scripts::VALUES;

target!(|bytes| Typed::boxed(&VALUES, bytes));
