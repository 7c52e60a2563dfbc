use gridjudge_solvers::mecho::{self, Bees, BrokenGuarantee, Forest, Unbounded};
use gridjudge_solvers::tornado::{Desert, sand_lost};

use crate::lines;

fn forest(text: &str) -> Forest {
    Forest::parse(&lines(text)).unwrap()
}

#[test]
fn forests_outside_the_guarantees_are_answered_and_named() {
    use BrokenGuarantee::{NoWayHome, NoWayToHive};
    for (text, answer, broken) in [
        ("3 1/MTD/GTG/HTG", Ok(None), NoWayHome),
        ("3 1/MTD/TTG/HGG", Ok(None), NoWayHome),
        ("3 1/MTD/TTG/HTG", Ok(None), NoWayHome),
        ("3 1/MHD/GGT/GGG", Ok(None), NoWayHome),
        ("3 1/MGD/TTT/HGG", Err(Unbounded), NoWayToHive),
        ("3 1/MDG/TTG/HGG", Err(Unbounded), NoWayToHive),
        ("3 1/MDH/TTT/TTT", Err(Unbounded), NoWayToHive),
    ] {
        assert_eq!(mecho::sweep(forest(text)), answer, "{text}");
        assert_eq!(mecho::bisect(forest(text)), answer, "{text}");
        assert_eq!(forest(text).check_guarantees(), Err(broken), "{text}");
    }
    assert_eq!(forest("2 1/MD/HT").check_guarantees(), Ok(()));
}

#[test]
fn searches_can_be_repeated_in_any_order() {
    let mut bees = Bees::spread(forest("5 2/HGGGG/TTGTG/GGMGG/GTTTG/GGGDG"));
    for _ in 0..2 {
        let escapes = [0, 3, 4, 5, u32::MAX].map(|wait| bees.bear_escapes(wait));
        assert_eq!(escapes, [true, true, false, false, false]);
        assert_eq!((bees.sweep(), bees.bisect()), (Ok(Some(3)), Ok(Some(3))));
    }
}

#[test]
fn the_fullest_desert_loses_the_published_amount() {
    let mut sand = vec![1000; 499 * 499];
    sand[499 * 499 / 2] = 0;
    assert_eq!(sand_lost(Desert::new(499, &sand).unwrap()), 2_203_346);
}
