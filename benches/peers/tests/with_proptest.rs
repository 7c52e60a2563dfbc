mod plain;

use own_code::{Sums, window_max};
use plain::{apply, apply_plainly, plain_window_max};
use proptest::collection::vec;
use proptest::prelude::*;

#[test]
fn function() {
    proptest!(|(values in vec(-99..=99_i64, 0..=1000), width in 1..=50_usize)| {
        prop_assert_eq!(window_max(&values, width), plain_window_max(&values, width));
    });
}

#[test]
fn structure() {
    let calls = |length| (Just(length), vec((0..length, -99..=99_i64), 0..=2100));
    proptest!(|((length, calls) in (1..=1000_usize).prop_flat_map(calls))| {
        let (mut sums, mut plain) = (Sums::new(length), vec![0; length]);
        for call in &calls {
            prop_assert_eq!(apply(&mut sums, call), apply_plainly(&mut plain, call));
        }
    });
}
