//! Every `unsafe` loop on small inputs, few enough for Miri:
//! `cargo +nightly miri test -p gridjudge-solvers --test unsafe_loops`

use gridjudge_naive as naive;
use gridjudge_solvers::mecho::{Bees, Forest, Strategy, Switch};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn rngs() -> impl Iterator<Item = Xoshiro256PlusPlus> {
    (0..60).map(Xoshiro256PlusPlus::seed_from_u64)
}

#[test]
fn the_searches_stay_in_bounds_on_tiles_and_on_cells() {
    for mut rng in rngs() {
        let side = rng.random_range(2..=18);
        let ground = ["G", "GGGT", "GGT", "GGGGGGGGGGGTTH"].choose(&mut rng).unwrap().as_bytes();
        let mut cells = b"MDH".to_vec();
        cells.resize_with(side * side, || *ground.choose(&mut rng).unwrap());
        cells.shuffle(&mut rng);
        let rows = cells.chunks(side).map(|row| str::from_utf8(row).unwrap()).collect::<Vec<_>>();
        let input =
            format!("{side} {}\n{}\n", [1, 2, 1000].choose(&mut rng).unwrap(), rows.join("\n"));

        let expected =
            naive::mecho::textbook::solve(&input).ok().map(|text| text.trim().parse().ok());
        let switches =
            [(0, false), (2, true)].map(|(minute, sweep_returns)| Switch { minute, sweep_returns });
        for switch in switches.map(Some).into_iter().chain([None]) {
            let strategy = Strategy::Forced { switch, page_entries: 10 };
            let mut bees = Bees::spread_by(Forest::parse(&input).unwrap(), strategy);
            assert_eq!(
                [bees.sweep().ok(), bees.bisect().ok()],
                [expected; 2],
                "{strategy:?}\n{input}"
            );
        }
    }
}
