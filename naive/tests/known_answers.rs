//! The references against answers worked out from the rules, since nothing else checks them.

use gridjudge_naive::{Refusal, bomberman, mecho, tornado};

type Solve = fn(&str, u64) -> Result<String, Refusal>;

fn assert_answers(solve: Solve, cases: &[(&str, &str)]) {
    for (input, output) in cases {
        let expected = output.replace('/', "\n") + "\n";
        assert_eq!(solve(&input.replace('/', "\n"), 10_000), Ok(expected), "{input}");
    }
}

const FORESTS: [(&str, &str); 5] = [
    ("2 5/MD/HH", "0"),
    ("3 1/HHG/HGM/DGG", "-1"),
    ("3 2/GMG/GGD/GGH", "2"),
    ("3 1/MTD/GTG/HTG", "-1"),
    ("3 1/MTD/TTG/HGG", "-1"),
];

#[test]
fn both_mecho_references_follow_the_rules() {
    for solve in [mecho::solve, |text: &str, _| mecho::textbook::solve(text)] {
        assert_answers(solve, &FORESTS);
        assert_eq!(solve("3 1 MDH TTT TTT", 10_000), Err(Refusal::Unbounded));
    }
}

#[test]
fn two_probes_confirm_the_answer_and_no_other_number() {
    for (input, answer) in FORESTS {
        for claim in -3..12 {
            let confirmed = mecho::textbook::confirms(&input.replace('/', " "), claim);
            assert_eq!(confirmed, Ok(claim.to_string() == answer), "{input}: {claim}");
        }
    }
    assert_eq!(mecho::textbook::confirms("3 1 MDH TTT TTT", 9), Ok(false));
}

#[test]
fn the_tornado_follows_the_rules() {
    // 100 in the last cell: α and 5 go ahead, 10 to each diagonal, and 7, 2 and 1 over the top.
    assert_answers(
        tornado::solve,
        &[("3/100 0 0/0 0 0/0 0 0", "90"), ("3/0 0 5/0 0 0/0 0 0", "5")],
    );
}

#[test]
fn both_bomberman_references_follow_the_rules() {
    let cases =
        [("1 2 1/.O", ".O"), ("1 2 2/.O", "OO"), ("1 4 3/OO..", "...O"), ("1 2 5/O.", "OO")];
    assert_answers(bomberman::solve, &cases);
    assert_answers(bomberman::solve_by_recurrence, &cases);
}

#[test]
fn references_refuse_what_they_cannot_afford_or_read() {
    let references: [(Solve, &str); 4] = [
        (mecho::solve, "2 5 MD HH"),
        (tornado::solve, "3 0 0 0 0 0 0 0 0 0"),
        (bomberman::solve, "1 2 5 O."),
        (bomberman::solve_by_recurrence, "1 2 5 O."),
    ];
    for (solve, input) in references {
        assert_eq!(solve(input, 3), Err(Refusal::OverBudget), "{input}");
        assert_eq!(solve(&input[..input.len() - 1], 10_000), Err(Refusal::Malformed), "{input}");
        assert_eq!(solve("0 0 0", 10_000), Err(Refusal::Malformed));
    }
}
