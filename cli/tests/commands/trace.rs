use crate::{Folder, assert_contains, pipe, problems, run};

const FOREST: &str = "3 2\nGMG\nGGD\nGGH\n";

#[test]
fn mecho_shows_the_best_wait_a_route_and_why_one_more_minute_fails() {
    let text = pipe(FOREST, "trace mecho").printed(0);
    for part in [
        "He eats for 2 minutes and gets home",
        ". → ↓\n",
        "If he eats for 3 minutes, he fails",
        "At minute 3 the bees reach him while he eats.\nThe answer is 2.\n",
    ] {
        assert_contains(&text, part);
    }
    assert_contains(&pipe("3 1\nMTD\nGTG\nHTG\n", "trace mecho").printed(0), "The answer is -1.");
}

#[test]
fn the_tornado_shows_each_share_and_where_lost_sand_lands() {
    let text = pipe("3\n0 0 0\n100 0 0\n0 0 0\n", "trace tornado --frames 1").printed(0);
    let rows: Vec<String> =
        text.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let frame = "lost 84 (+84)/1 2 3/(2)/1 (10) +7 +1 ./2 (5) (55α) ← . ./3 (10) +7 +1 ./(2)/";
    assert_contains(&rows.join("/"), frame);
}

#[test]
fn a_long_game_shows_its_cycle_and_where_it_ends() {
    let text = pipe("1 2 999999997\nO.\n", "trace bomberman").printed(0);
    assert_contains(&text, "999999997 = 5 + 4 × 249999998, so it repeats second 5.");
    assert_contains(
        &pipe("1 2 3\nO.\n", "trace bomberman --frames 3").printed(0),
        "the answer\n   1 2\n1  * *\n",
    );
}

#[test]
fn every_kind_of_generated_input_can_be_traced() {
    for problem in problems() {
        for seed in 0..40 {
            let input = run(&format!("gen {problem} --seed {seed} --side 9")).printed(0);
            let text = pipe(input, &format!("trace {problem}")).printed(0);
            assert!(
                text.contains("The answer is") && !text.contains('\x1b'),
                "{problem}, seed {seed}"
            );
        }
    }
}

#[test]
fn a_long_trace_is_abridged_unless_frames_are_chosen() {
    let input = run("gen tornado --shape random --side 7").printed(0);
    let frames = |flags| pipe(input.clone(), &format!("trace tornado {flags}"));
    let count = |flags| frames(flags).printed(0).matches('#').count();
    assert_eq!([count(""), count("--frames all"), count("--frames 0,5-7,47-")], [9, 49, 6]);
    assert_contains(&frames("").printed(0), "Choose from 0-48 with --frames");
    frames("--frames 49").refused("the last is 48");
    frames("--frames 7-5").refused("a list such as");
}

#[test]
fn an_input_too_large_to_draw_is_refused() {
    for shape in ["mecho --shape open", "tornado --shape empty", "bomberman --shape row-1"] {
        let (input, problem) =
            (run(&format!("gen {shape}")).printed(0), shape.split(' ').next().unwrap());
        pipe(input, &format!("trace {problem}")).refused("too large to draw");
    }
}

#[test]
fn an_svg_stands_alone_and_replaces_only_an_earlier_trace() {
    let folder = Folder::new().with("forest.txt", FOREST);
    for _ in 0..2 {
        folder.run("trace mecho forest.txt --svg out.svg").printed(0);
    }
    let svg = folder.read("out.svg");
    assert!(svg.contains("he could be here") && svg.ends_with("</svg>\n") && !svg.contains("href"));
    folder.run("trace mecho forest.txt --svg forest.txt").refused("not an earlier trace");
    assert_eq!(folder.read("forest.txt"), FOREST);
    folder.run("trace mecho forest.txt --svg x.PNG").refused("name the file x.svg");
    assert!(!folder.path("x.PNG").exists());
}

#[test]
fn the_bear_gets_home_before_the_bees_move() {
    let text = pipe(FOREST, "trace mecho --frames 3").printed(0);
    assert_contains(&text, "gets home\n   1 2 3\n1  . → ↓\n2  . * M\n3  * * H\n");
}
