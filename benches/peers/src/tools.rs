//! One run of each tool, with the generator that its own manual suggests.

use std::panic::AssertUnwindSafe;

use gridjudge_harness::compare;
use proptest::prelude::any;
use proptest::test_runner::{Config, TestRunner};

#[derive(Clone, Copy)]
pub enum Tool {
    Gridjudge,
    Proptest,
    Bolero,
    Arbtest,
}

/// Lists of up to a length, with values in a range.
#[derive(Clone, Copy)]
pub struct Lists {
    pub longest: usize,
    pub least: i32,
    pub most: i32,
}

impl Tool {
    pub const ALL: [Self; 4] = [Self::Gridjudge, Self::Proptest, Self::Bolero, Self::Arbtest];

    /// The peers choose a new seed for each run themselves.
    pub fn run_on_lists(
        self,
        Lists { longest, least, most }: Lists,
        seed: u64,
        look: &(dyn Fn(&[i32]) + Sync),
    ) {
        match self {
            Self::Gridjudge => {
                let inputs = compare("lists", |source| {
                    source.vec(0..=longest, |source| source.int(least..=most))
                });
                inputs
                    .fast(|values| look(values))
                    .reference(|_| ())
                    .with_seed(seed)
                    .check()
                    .unwrap();
            }
            Self::Proptest => {
                let lists = proptest::collection::vec(least..=most, 0..=longest);
                TestRunner::default().run(&lists, |values| Ok(look(&values))).unwrap();
            }
            Self::Bolero => {
                let look = AssertUnwindSafe(look);
                let lists =
                    bolero::produce::<Vec<i32>>().with().len(0..=longest).values(least..=most);
                bolero::check!().with_generator(lists).for_each(move |values| (*look)(values));
            }
            Self::Arbtest => drop(arbtest::arbtest(|source| {
                let values: Result<Vec<i32>, _> = (0..source.int_in_range(0..=longest)?)
                    .map(|_| source.int_in_range(least..=most))
                    .collect();
                Ok(look(&values?))
            })),
        }
    }

    /// Each goes on for up to a second. arbtest is told how few bytes a case needs.
    pub fn run_on_numbers(self, look: &(dyn Fn(u32) + Sync)) {
        match self {
            Self::Gridjudge => {
                let inputs = compare("numbers", |source| source.int(0..=u32::MAX));
                inputs.fast(|&number| look(number)).reference(|_| ()).check().unwrap();
            }
            Self::Proptest => TestRunner::new(Config::with_cases(1_000_000))
                .run(&any::<u32>(), |number| Ok(look(number)))
                .unwrap(),
            Self::Bolero => {
                let look = AssertUnwindSafe(look);
                bolero::check!().with_type::<u32>().for_each(move |&number| (*look)(number));
            }
            Self::Arbtest => {
                drop(arbtest::arbtest(|source| Ok(look(source.arbitrary()?))).size_min(4).size_max(4).budget_ms(1000))
            }
        }
    }
}
