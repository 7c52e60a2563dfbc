//! Each usual layout, with a strict validator and a fault whose smallest input is known.

use std::collections::BTreeSet;

use super::shrink_text;
use crate::case::{Case, Origin};
use crate::generator::seeded;
use crate::shrinker::Shrinker;

type Rows = Vec<Vec<i64>>;

fn shrunk(input: &str, is_legal: fn(&str) -> bool, fails: fn(&str) -> bool) -> String {
    assert!(is_legal(input) && fails(input));
    edited(input, &[], is_legal, fails)
}

fn edited(
    input: &str,
    samples: &[&str],
    is_legal: fn(&str) -> bool,
    fails: fn(&str) -> bool,
) -> String {
    let case = Case::new(Origin::Given, input.into());
    let mut test = |input: &str, _: Option<&Origin>| fails(input);
    let mut shrinker = Shrinker::new(&case, &is_legal, &|_| false, &mut test, &|| false);
    shrink_text(&mut shrinker, || samples.iter().map(|&sample| sample.into()).collect());
    shrinker.best
}

/// A panic here or in a validator means that the input is illegal.
fn rows(input: &str) -> Rows {
    input.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect()
}

fn is_list(rows: &[Vec<i64>]) -> bool {
    matches!(rows, [count, list] if *count == [list.len() as i64] && list.iter().all(|&item| item > 0))
}

#[test]
fn a_list_and_a_permutation_keep_their_count() {
    let has_fall = |input: &str| !rows(input)[1].is_sorted();
    assert_eq!(
        shrunk("5\n10 300 4000 2999 5000\n", |input| is_list(&rows(input)), has_fall),
        "2\n2 1\n"
    );
    let is_permutation = |input: &str| {
        let rows = rows(input);
        is_list(&rows) && BTreeSet::from_iter(rows[1].clone()).into_iter().eq(1..=rows[0][0])
    };
    assert_eq!(shrunk("6\n1 2 5 4 6 3\n", is_permutation, has_fall), "2\n2 1\n");
}

#[test]
fn grids_lose_rows_and_columns() {
    fn is_grid(input: &str) -> bool {
        let (header, body) = input.split_once('\n').unwrap();
        let sides = &rows(header)[0];
        let is_row = |row: &str| row.len() as i64 == sides[sides.len() - 1];
        body.lines().count() as i64 == sides[0] && body.lines().all(is_row)
    }
    let fails = |input: &str| input.contains("ab");
    assert_eq!(
        shrunk("3 4\n....\n.ab.\n..b.\n", |input| input.contains(' ') && is_grid(input), fails),
        "1 2\nab\n"
    );
    assert_eq!(shrunk("4\n....\n.ab.\n..b.\nb...\n", is_grid, fails), "2\nab\n..\n");
}

#[test]
fn whole_cases_go_even_if_two_are_needed() {
    let is_counted = |input: &str| {
        let rows = rows(input);
        rows[0] == [rows.len() as i64 / 2] && rows[1..].chunks(2).all(is_list)
    };
    let shrinks = |input: &str| !rows(input)[1..].chunks(2).map(|case| case[0][0]).is_sorted();
    assert_eq!(
        shrunk("4\n1\n7\n3\n5 6 7\n4\n9 9 9 9\n2\n8 8\n", is_counted, shrinks),
        "2\n2\n1 1\n1\n1\n"
    );
    let is_ended = |input: &str| rows(input.strip_suffix("\n0\n").unwrap()).chunks(2).all(is_list);
    assert_eq!(
        shrunk("1\n7\n2\n5 66\n1\n8\n0\n", is_ended, |input| input.contains("66")),
        "1\n66\n0\n"
    );
}

#[test]
fn a_tree_and_a_graph_are_numbered_again() {
    fn is_connected(rows: &Rows) -> bool {
        let mut reached = BTreeSet::from([1]);
        for edge in rows.iter().flat_map(|_| &rows[1..]) {
            assert!(edge.len() == 2 && edge[0] != edge[1]);
            if edge.iter().any(|end| reached.contains(end)) {
                reached.extend(edge);
            }
        }
        reached.into_iter().eq(1..=rows[0][0])
            && rows[1..].concat().iter().all(|end| (1..=rows[0][0]).contains(end))
    }
    let has_fork = |input: &str| {
        let ends = rows(input)[1..].concat();
        ends.iter().any(|end| ends.iter().filter(|other| *other == end).count() > 2)
    };
    let edges = "1 7\n7 3\n3 6\n6 2\n6 5\n5 4\n";
    let is_tree = |input: &str| {
        rows(input)[0] == [input.lines().count() as i64] && is_connected(&rows(input))
    };
    assert_eq!(shrunk(&format!("7\n{edges}"), is_tree, has_fork).len(), "4\n1 2\n1 3\n1 4\n".len());
    let is_graph = |input: &str| {
        rows(input)[0][1..] == [input.lines().count() as i64 - 1] && is_connected(&rows(input))
    };
    assert!(
        shrunk(&format!("7 6\n{edges}"), is_graph, has_fork).len() <= "4 3\n1 2\n1 3\n1 4\n".len()
    );
}

#[test]
fn lines_stay_as_they_are_under_a_validator_that_reads_words() {
    /// Whether the words are so many counted lists of this many items a count.
    fn are_lists(words: &[i64], lists: i64, items: usize) -> bool {
        match words {
            [count @ 1..99, rest @ ..] => {
                are_lists(&rest[items * *count as usize..], lists - 1, items)
            }
            _ => words.is_empty() && lists == 0,
        }
    }
    // Each program reads lines, and so fails on anything that is laid out wrongly too.
    let one_list = |input: &str| are_lists(&rows(input).concat(), 1, 1);
    let fails =
        |input: &str| !matches!(&rows(input)[..], [n, list] if n.len() == 1 && list.is_sorted());
    assert_eq!(edited("5\n1 300 4000 2999 5000\n", &["2\n4 9\n"], one_list, fails), "2\n1 0\n");

    let two_rows = |input: &str| are_lists(&rows(input).concat(), 1, 2);
    let fails =
        |input: &str| !matches!(&rows(input)[..], [_, a, b] if a.len() == b.len() && a <= b);
    assert_eq!(edited("4\n7 8 9 5\n3 4 5 6\n", &["2\n4 9\n8 8\n"], two_rows, fails), "1\n1\n0\n");

    let cases = |input: &str| are_lists(&rows(input).concat()[1..], rows(input)[0][0], 1);
    let fails = |input: &str| {
        let rows = rows(input);
        rows[1..].chunks(2).any(|case| case.len() != 2 || case[0] != [case[1].len() as i64])
            || rows[0].len() > 1
            || rows[1..].chunks(2).any(|case| case[0][0] > 2)
    };
    assert_eq!(
        edited("3\n2\n5 6\n1\n7\n4\n1 1 2 9\n", &["1\n3\n9 8 7\n"], cases, fails),
        "1\n3\n0 0 0\n"
    );
}

#[test]
fn commands_keep_their_lines_and_an_unknown_layout_keeps_its_counts() {
    let any_words = |input: &str| input.contains("700");
    let samples = ["4\n1 5\n2 6 7\n1 8\n2 3 4\n", "5\n2 1 1\n1 1\n1 2\n2 9 9\n1 4\n"];
    assert_eq!(edited("3\n1 9\n2 700 8\n1 4\n", &samples, any_words, any_words), "1\n1 700\n");

    let ragged = ["1\n2 3 4\n", "5 6\n7\n8 9 1 2\n"];
    assert_eq!(edited("2 900\n3\n700 1 4\n", &ragged, any_words, any_words), "2 0\n3\n700 1 4\n");
}

#[test]
fn no_text_makes_an_edit_panic() {
    const PARTS: [&str; 12] = [
        "0",
        "1",
        "2",
        "3",
        " ",
        " ",
        "\n",
        "\n",
        "곰",
        "-",
        ".",
        "170141183460469231731687303715884105727",
    ];
    for seed in 0..150 {
        let generate = |source: &mut arbitrary::Unstructured<'_>| {
            (0..14).map(|_| crate::draw::one_of(source, &PARTS)).collect()
        };
        let input =
            seeded::<String>(&generate, |length| crate::generator::random_bytes(seed, length), 64)
                .1;
        println!("seed {seed}: {input:?}");
        assert_eq!(edited(&input, &[], |_| true, |_| false), input);
    }
}
