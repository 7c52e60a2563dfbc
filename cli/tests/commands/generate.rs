use std::process::Stdio;

use crate::{Folder, Run, pipe, problems, run};

#[test]
fn the_same_seed_gives_the_same_legal_input() {
    for (problem, flag) in problems().flat_map(|problem| [(problem, ""), (problem, "--large")]) {
        let input = |seed| run(&format!("gen {problem} {flag} --seed {seed}")).printed(0);
        assert_eq!(input(1), input(1));
        assert_ne!(input(1), input(2));
        pipe(input(1), &format!("validate {problem}")).printed(0);
    }
}

#[test]
fn every_listed_shape_can_be_made() {
    let list = run("gen tornado --list").printed(0);
    assert!(list.lines().count() >= 4);
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        assert!(run(&format!("gen tornado --shape {name}")).printed(0).starts_with("499\n"));
    }
}

#[test]
fn a_bad_shape_or_side_names_the_next_thing_to_try() {
    run("gen mecho --shape spiral").refused("gridjudge gen mecho --list");
    run("gen mecho --side 10001").refused("from 3 to 10000");
    run("gen chess").refused(&problems().collect::<Vec<_>>().join(", "));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("gen mecho --shape open");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    Run::from(child.wait_with_output().unwrap()).printed(0);
}
