mod plain;

use bolero::{check, produce};
use own_code::{Sums, window_max};
use plain::{apply, apply_plainly, plain_window_max};

#[test]
fn function() {
    let values = produce::<Vec<i64>>().with().len(0..=1000_usize).values(-99..=99);
    check!().with_generator((values, 1..=50_usize)).for_each(|(values, width)| {
        assert_eq!(window_max(values, *width), plain_window_max(values, *width));
    });
}

#[test]
fn structure() {
    let calls = produce::<Vec<_>>().with().len(0..=2100_usize).values((0..1000_usize, -99..=99));
    check!().with_generator((1..=1000_usize, calls)).for_each(|(length, calls)| {
        let (mut sums, mut plain) = (Sums::new(*length), vec![0; *length]);
        for call in calls.iter().map(|&(at, amount)| (at % length, amount)) {
            assert_eq!(apply(&mut sums, &call), apply_plainly(&mut plain, &call));
        }
    });
}
