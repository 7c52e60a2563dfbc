//! `cargo test -p own-code -- --nocapture` shows what each test covered.

use own_code::comparisons;

#[test]
fn window_max_is_right() {
    comparisons::window().assert();
}

#[test]
fn sums_are_right() {
    comparisons::sums().assert();
}
