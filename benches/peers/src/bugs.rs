//! The planted bugs.

use std::collections::HashSet;

use crate::tools::Lists;

pub struct Bug {
    pub name: &'static str,
    /// Whether it shows on an input.
    pub shows: fn(&[i32]) -> bool,
}

const fn bug(name: &'static str, shows: fn(&[i32]) -> bool) -> Bug {
    Bug { name, shows }
}

pub const ALL: [(Lists, &[Bug]); 3] = [
    (
        Lists { longest: 100, least: i32::MIN, most: i32::MAX },
        &[
            bug("a value that is there twice", |values| {
                values.iter().collect::<HashSet<_>>().len() < values.len()
            }),
            bug("`i32::MIN`", |values| values.contains(&i32::MIN)),
            bug("neighbours that differ by 1", |values| {
                values.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1)
            }),
            bug("a sorted list of 30 or more", |values| {
                values.len() >= 30 && values.is_sorted_by(|one, next| one < next)
            }),
            bug("a value of 12,345 modulo 65,536", |values| {
                values.iter().any(|value| value & 0xffff == 12_345)
            }),
            bug("a first value of exactly 1,234,567", |values| values.first() == Some(&1_234_567)),
        ],
    ),
    (
        Lists { longest: 5000, least: 0, most: 1_000_000 },
        &[
            bug("an `i32` overflow in a sum", |values| {
                values.iter().try_fold(0_i32, |sum, &value| sum.checked_add(value)).is_none()
            }),
            bug("a run of 256 equal values", |values| {
                values.chunk_by(i32::eq).any(|run| run.len() >= 256)
            }),
            bug("over 4,000 different values", |values| {
                values.len() > 4000 && values.iter().collect::<HashSet<_>>().len() > 4000
            }),
        ],
    ),
    (
        Lists { longest: 10_000, least: -1000, most: 1000 },
        &[
            bug("a length from 100 to 120", |values| (100..=120).contains(&values.len())),
            bug("a length of exactly 4,097", |values| values.len() == 4097),
            bug("a length of exactly 7,321", |values| values.len() == 7321),
            bug("the greatest length", |values| values.len() == 10_000),
            bug("over 1,000 values, all negative", |values| {
                values.len() > 1000 && values.iter().all(|&value| value < 0)
            }),
        ],
    ),
];
