//! Data structures.

use gridjudge_harness::{Comparison, Source, compare_calls};

use crate::assert_least;

#[derive(Debug, PartialEq)]
enum Call {
    Push(u8),
    Remove(usize),
    Sum,
}

/// The reference would panic on a call that is not legal.
#[allow(clippy::ptr_arg, reason = "the reference's state is a `Vec`")]
fn call(source: &mut Source, plain: &Vec<u8>) -> Call {
    match source.int(0..=2) {
        1 if !plain.is_empty() => Call::Remove(source.int(0..=plain.len() - 1)),
        2 => Call::Sum,
        _ => Call::Push(source.int(0..=255)),
    }
}

fn apply(plain: &mut Vec<u8>, call: &Call) -> u32 {
    match *call {
        Call::Push(value) => plain.push(value),
        Call::Remove(at) => return plain.remove(at).into(),
        Call::Sum => {}
    }
    plain.iter().map(|&value| u32::from(value)).sum::<u32>() * u32::from(*call == Call::Sum)
}

fn against(fast: fn(&mut Vec<u8>, &Call) -> u32) -> Comparison<'static, (usize, Vec<Call>)> {
    compare_calls("list", |source| source.int(0..=3), call)
        .fast(|&length| vec![0; length], fast)
        .reference(|&length| vec![0; length], apply)
}

#[test]
fn every_call_is_legal_also_while_shrinking() {
    assert_eq!(against(apply).check().unwrap().longest_compared, 2100);
    let loses_order = against(|list, call| {
        if let Call::Remove(at) = *call { list.swap_remove(at).into() } else { apply(list, call) }
    });
    assert_least(&loses_order, (2, vec![Call::Push(1), Call::Remove(0), Call::Remove(0)]));
    let report = loses_order.check().unwrap_err().to_string();
    assert!(report.contains("--- call 3\nRemove(0)\n--- reference\n0\n--- fast\n1\n"), "{report}");
}

#[test]
fn a_fault_that_needs_a_large_structure_is_found() {
    let found =
        against(|list, call| apply(list, call) + u32::from(list.len() > 1024)).check().unwrap_err();
    assert_eq!((found.input.0 + found.input.1.len(), &found.input.1[0]), (1025, &Call::Push(0)));
}
