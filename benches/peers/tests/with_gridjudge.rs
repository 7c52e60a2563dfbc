mod plain;

use gridjudge_harness::{Source, compare, compare_calls};
use own_code::{Sums, window_max};
use plain::{apply, apply_plainly, plain_window_max};

#[test]
fn function() {
    compare("window", |s| (s.vec(0..=1000, |s| s.int(-99..=99)), s.int(1..=50)))
        .fast(|(values, width)| window_max(values, *width))
        .reference(|(values, width)| plain_window_max(values, *width))
        .assert();
}

#[test]
fn structure() {
    let call = |s: &mut Source, plain: &Vec<i64>| (s.int(0..=plain.len() - 1), s.int(-99..=99));
    compare_calls("sums", |s| s.int(1..=1000), call)
        .fast(|&length| Sums::new(length), apply)
        .reference(|&length| vec![0; length], apply_plainly)
        .assert();
}
