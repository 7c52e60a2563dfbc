//! Integers and floats as choices. Each shrinks toward zero, or the end of its range that is nearest.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use super::picker::Picker;
use super::source::Source;
use crate::recording::Spelling;

/// The binary digits after the point that a float may be cut to. After the last, it is not cut.
const FRACTION_DIGITS: [i32; 4] = [0, 1, 4, 10];

/// A primitive integer type.
pub trait Integer: Copy + Debug {
    /// The rank of zero.
    #[doc(hidden)]
    const ZERO: u128;
    /// How many values of its type are less.
    #[doc(hidden)]
    fn rank(self) -> u128;
    #[doc(hidden)]
    fn with_rank(rank: u128) -> Self;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Integer for $type {
            const ZERO: u128 = 0_u128.wrapping_sub(Self::MIN as u128);

            #[inline]
            fn rank(self) -> u128 {
                (self as u128).wrapping_add(Self::ZERO)
            }

            #[inline]
            fn with_rank(rank: u128) -> Self {
                rank.wrapping_sub(Self::ZERO) as Self
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// `f32` or `f64`.
pub trait Float: Copy + Debug + Into<f64> {
    #[doc(hidden)]
    fn nearest(value: f64) -> Self;
}

impl Float for f32 {
    fn nearest(value: f64) -> Self {
        value as Self
    }
}

impl Float for f64 {
    fn nearest(value: f64) -> Self {
        value
    }
}

impl Source {
    /// Any integer in the range. Its ends, small numbers, powers of two and numbers near the one before
    /// are likelier than others.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    #[inline]
    pub fn int<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        let (least, most) = (range.start().rank(), range.end().rank());
        assert!(least <= most, "no number is in the range {range:?}");
        let (span, zero) = (most - least, T::ZERO.clamp(least, most) - least);
        let position = match u64::try_from(span) {
            Ok(span) => self.position(span, zero as u64).into(),
            Err(_) => self.wide_position(span, zero),
        };
        T::with_rank(least + position)
    }

    /// Any float in the range, and never NaN. It shrinks to a whole number if one fails too.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    pub fn float<T: Float>(&mut self, range: RangeInclusive<T>) -> T {
        let (least, most): (f64, f64) = ((*range.start()).into(), (*range.end()).into());
        assert!(least <= most, "no number is in the range {range:?}");
        let (first, last) = (rank(least).min(rank(most)), rank(most));
        let (span, zero) = (last - first, rank(0.0).clamp(first, last) - first);

        let uncut = FRACTION_DIGITS.len() as u64;
        let digits =
            self.choose(uncut, 0, Spelling::Signed, |picker| (picker.word(255) % 16).min(uncut));
        let position = self.choose(span, zero, Spelling::Signed, |picker| {
            let value = evenly(picker, least, most).filter(|_| picker.word(255) % 8 > 0);
            value.map_or_else(
                || picker.position(span, zero),
                |value| rank(value).saturating_sub(first).min(span),
            )
        });
        let value = with_rank(first + position);
        let scale = FRACTION_DIGITS.get(digits as usize).map(|&digits| 2_f64.powi(digits));
        let cut = scale.map(|scale| (value * scale).trunc() / scale + 0.0);
        T::nearest(
            cut.filter(|cut| cut.is_finite() && (least..=most).contains(cut)).unwrap_or(value),
        )
    }

    /// A distance from zero in two halves, and its sign.
    fn wide_position(&mut self, span: u128, zero: u128) -> u128 {
        let high = self.position((zero.max(span - zero) >> 64) as u64, 0);
        let low = self.position(u64::MAX, 0);
        let distance = u128::from(high) << 64 | u128::from(low);
        let is_below = zero == span || zero > 0 && self.position(1, 0) == 1;
        if is_below {
            zero.saturating_sub(distance)
        } else {
            zero.saturating_add(distance).min(span)
        }
    }
}

/// Spread evenly over the range, as most inputs are. By their ranks, nearly all floats are tiny or huge.
fn evenly(picker: &mut Picker, least: f64, most: f64) -> Option<f64> {
    const STEPS: u64 = 1 << 52;
    let zero = (-least / (most - least)).clamp(0.0, 1.0) * STEPS as f64;
    let share = picker.position(STEPS, zero as u64) as f64 / STEPS as f64;
    Some(least * (1.0 - share) + most * share).filter(|value| value.is_finite())
}

/// How many floats are less.
fn rank(value: f64) -> u64 {
    if value.is_sign_negative() { !value.to_bits() } else { value.to_bits() | 1 << 63 }
}

fn with_rank(rank: u64) -> f64 {
    f64::from_bits(if rank >> 63 == 0 { !rank } else { rank & !(1 << 63) })
}
