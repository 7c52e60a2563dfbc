//! The stages of each solver, and the shapes that each is measured on.

use std::hint::black_box;

use gridjudge_differential::{Problem, Recipe};
use gridjudge_solvers::bomberman::{self, Game};
use gridjudge_solvers::mecho::{Bees, Forest};
use gridjudge_solvers::tornado::{self, Desert};

/// The work to measure, with its preparation already done.
pub type Job<'a> = Box<dyn FnOnce() + 'a>;

/// One part of one solver.
pub struct Stage {
    /// The problem's name.
    pub problem: &'static str,
    /// The part's name.
    pub name: &'static str,
    /// The shapes that it is measured on.
    pub shapes: &'static [&'static str],
    /// Does everything that comes before this stage.
    pub prepare: fn(&str) -> Job<'_>,
}

impl Stage {
    /// The problem that it is a stage of.
    ///
    /// # Panics
    ///
    /// If there is no such problem.
    pub fn declared(&self) -> &'static Problem {
        gridjudge_problems::find(self.problem).expect("a known problem")
    }

    /// One of its shapes, at full size.
    pub fn input(&self, shape: &str) -> String {
        self.declared().case(&Recipe::named(shape, 0)).input
    }
}

const FORESTS: &[&str] = &[
    "open",
    "forest",
    "maze",
    "loops",
    "snake",
    "sparse-hives",
    "detour",
    "scattered",
    "lanes",
    "wide-maze",
    "field-and-stairs",
];

/// Every stage.
pub const STAGES: &[Stage] = &[
    Stage {
        problem: "mecho",
        name: "parse",
        shapes: &["forest", "maze"],
        prepare: |text| job(text, Forest::parse),
    },
    Stage {
        problem: "mecho",
        name: "bees",
        shapes: FORESTS,
        prepare: |text| job(forest(text), Bees::spread),
    },
    Stage {
        problem: "mecho",
        name: "escape",
        shapes: FORESTS,
        prepare: |text| job(bees(text), |mut bees| bees.bear_escapes(0)),
    },
    Stage {
        problem: "mecho",
        name: "bisect",
        shapes: FORESTS,
        prepare: |text| job(bees(text), |mut bees| bees.bisect()),
    },
    Stage {
        problem: "mecho",
        name: "sweep",
        shapes: FORESTS,
        prepare: |text| job(bees(text), |mut bees| bees.sweep()),
    },
    Stage {
        problem: "tornado",
        name: "parse",
        shapes: &["random", "mixed-lengths"],
        prepare: |text| job(text, Desert::parse),
    },
    Stage {
        problem: "tornado",
        name: "spiral",
        shapes: &["random"],
        prepare: |text| job(Desert::parse(text).expect("a legal shape"), tornado::sand_lost),
    },
    Stage {
        problem: "bomberman",
        name: "parse",
        shapes: &["random-1mod4"],
        prepare: |text| job(text, Game::parse),
    },
    Stage {
        problem: "bomberman",
        name: "play",
        shapes: &["random-1mod4"],
        prepare: |text| job(game(text), bomberman::play),
    },
    Stage {
        problem: "bomberman",
        name: "print",
        shapes: &["random-1mod4"],
        prepare: |text| job(bomberman::play(game(text)), |board| board.to_string()),
    },
];

fn job<'a, Input: 'a, Output>(input: Input, work: impl FnOnce(Input) -> Output + 'a) -> Job<'a> {
    Box::new(move || drop(black_box(work(black_box(input)))))
}

fn forest(text: &str) -> Forest {
    Forest::parse(text).expect("a legal shape")
}

fn bees(text: &str) -> Bees {
    Bees::spread(forest(text))
}

fn game(text: &str) -> Game {
    Game::parse(text).expect("a legal shape")
}

#[test]
fn every_problem_has_a_stage_and_every_stage_runs_on_its_shapes() {
    for problem in gridjudge_problems::PROBLEMS {
        assert!(STAGES.iter().any(|stage| stage.problem == problem.name), "{}", problem.name);
    }
    for stage in STAGES {
        assert!(!stage.shapes.is_empty(), "{}/{} measures nothing", stage.problem, stage.name);
        // A misspelt shape, or a stage that cannot read its problem's input, panics here.
        for shape in stage.shapes {
            (stage.prepare)(&stage.declared().case(&Recipe::named(shape, 0).with_side(9)).input)();
        }
    }
}
