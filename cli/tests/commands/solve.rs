use std::fs::File;
use std::io::Write;
use std::process::Stdio;

use crate::{Folder, Run, pipe, run};

const FOREST: &str = "3 2\nGMG\nGGD\nGGH\n";

#[test]
fn every_method_prints_exactly_the_judges_output() {
    for (problem, methods, input, output) in [
        ("mecho", "fast bisect naive textbook", FOREST, "2\n"),
        ("5465", "fast bisect naive", "3 1\nHHG\nHGM\nDGG\n", "-1\n"),
        ("20057", "fast naive", "3\n0 0 5\n0 0 0\n0 0 0\n", "5\n"),
        ("16919", "fast naive recurrence", "1 2 5\nO.\n", "OO\n"),
    ] {
        for method in methods.split(' ') {
            assert_eq!(pipe(input, &format!("solve {problem} --with {method}")).printed(0), output);
        }
    }
}

#[test]
fn input_comes_from_a_file_or_a_dash() {
    assert_eq!(
        Folder::new().with("곰 1.txt", FOREST).run("solve mecho '곰 1.txt'").printed(0),
        "2\n"
    );
    assert_eq!(pipe(FOREST, "solve mecho -").printed(0), "2\n");
    run("solve mecho missing.txt").refused("cannot read missing.txt");
}

#[test]
fn powershell_and_notepad_files_give_the_same_answer() {
    let text = format!("\u{feff}{}", FOREST.replace('\n', "\r\n").to_lowercase());
    let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [little, big, text.into_bytes()] {
        assert_eq!(pipe(bytes.clone(), "solve mecho").printed(0), "2\n");
        assert_eq!(pipe(bytes, "solve mecho --with naive").printed(0), "2\n");
    }
}

#[test]
fn bad_input_is_refused_with_its_place_whatever_the_method() {
    for method in ["fast", "naive"] {
        pipe(*b"1 2 5\n.\xff\n", &format!("solve bomberman --with {method}"))
            .refused("standard input: line 2, column 2: expected '.' or the letter 'O'");
        pipe("3 1\nMGD\nTTT\nHGG\n", &format!("solve mecho --with {method}"))
            .refused("no finite answer: the bees never reach M");
    }
}

#[test]
fn a_method_that_cannot_answer_names_those_that_can() {
    pipe("", "solve tornado --with bisect").refused("try one of: fast, naive");
    pipe("3 3 1000000000\n...\n...\n...\n", "solve bomberman --with naive")
        .refused("too costly to simulate with naive; try one of: fast, recurrence");
}

#[test]
fn a_file_over_the_size_limit_is_refused() {
    let folder = Folder::new();
    File::create(folder.path("huge")).unwrap().set_len((512 << 20) + 1).unwrap();
    folder.run("solve mecho huge").refused("512 MiB");
}

#[test]
fn endless_input_is_refused() {
    let folder = Folder::new();
    let mut command = folder.command("solve mecho");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, chunk) = (child.stdin.take().unwrap(), vec![b'G'; 1 << 20]);
    let accepted = (0..1024).take_while(|_| stdin.write_all(&chunk).is_ok()).count();
    assert!(accepted <= 513);
    Run::from(child.wait_with_output().unwrap()).refused("512 MiB");
}
