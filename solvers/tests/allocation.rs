//! In a binary of its own, since it limits the whole process's memory.

use std::alloc::System;

use cap::Cap;
use gridjudge_solvers::{bomberman::Game, mecho::Forest, tornado::Desert};

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, 1 << 20);

#[test]
fn a_header_alone_allocates_less_than_a_megabyte() {
    assert_eq!(Forest::parse("10000 1\n").unwrap_err().line, 2);
    assert_eq!(Desert::parse("9999\n").unwrap_err().line, 2);
    assert_eq!(Game::parse("10000 10000 1\n").unwrap_err().line, 2);
}
