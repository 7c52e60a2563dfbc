mod plain;

use arbtest::arbtest;
use own_code::{Sums, window_max};
use plain::{apply, apply_plainly, plain_window_max};

#[test]
fn function() {
    arbtest(|u| {
        let values = (0..u.int_in_range(0..=1000)?).map(|_| u.int_in_range(-99..=99));
        let values: Vec<i64> = values.collect::<Result<_, _>>()?;
        let width = u.int_in_range(1..=50)?;
        assert_eq!(window_max(&values, width), plain_window_max(&values, width));
        Ok(())
    });
}

#[test]
fn structure() {
    arbtest(|u| {
        let length = u.int_in_range(1..=1000)?;
        let (mut sums, mut plain) = (Sums::new(length), vec![0; length]);
        for _ in 0..u.int_in_range(0..=2100)? {
            let call = (u.choose_index(length)?, u.int_in_range(-99..=99)?);
            assert_eq!(apply(&mut sums, &call), apply_plainly(&mut plain, &call));
        }
        Ok(())
    });
}
