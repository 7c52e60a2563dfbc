use gridjudge_solvers::ParseError;
use gridjudge_solvers::bomberman::Game;
use gridjudge_solvers::mecho::Forest;
use gridjudge_solvers::tornado::Desert;

use crate::lines;

fn assert_errors<T>(parse: fn(&str) -> Result<T, ParseError>, cases: &[(&str, &str)]) {
    for (text, message) in cases {
        let error = parse(&text.replace('/', "\n")).err().map(|error| error.to_string());
        assert_eq!(error.as_deref(), Some(*message), "{text:?}");
    }
}

fn as_people_save_it(clean: &str) -> Vec<String> {
    vec![
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        clean.trim_end().to_owned(),
        format!("\n \n{}\t\n", clean.replace('\n', "\n\n")),
        clean.replace('\n', " \t\n"),
        clean.replace('\n', "\n  "),
        clean.replace(' ', "\t"),
        clean.replace(' ', "      "),
        clean.replace(' ', "\u{a0}").replace('\n', "\u{a0}\n"),
        clean.to_lowercase(),
        clean.replace('G', " G ").replace('O', "\u{a0}O "),
    ]
}

#[test]
fn files_as_people_save_them_read_the_same() {
    fn assert_same<T: ToString>(parse: fn(&str) -> Result<T, ParseError>, clean: &str) {
        for text in as_people_save_it(clean).iter().map(String::as_str).chain([clean]) {
            assert_eq!(parse(text).map(|input| input.to_string()), Ok(clean.into()), "{text:?}");
        }
    }
    assert_same(Forest::parse, &lines("4 2/GTHG/MGGD/TTTT/GHGT"));
    assert_same(Desert::parse, &lines("3/1 20 300/1000 0 9/99 999 0"));
    assert_same(Game::parse, &lines("2 3 5/O.O/.OO"));
}

#[test]
fn leading_zeros_do_not_change_an_amount() {
    let padded = Desert::parse(&lines("03/007 0012 00000003/0 0 0/00999 1 1"));
    assert_eq!(padded, Desert::parse(&lines("3/7 12 3/0 0 0/999 1 1")));
}

#[rustfmt::skip]
#[test]
fn bad_forests_are_explained() {
    assert_errors(Forest::parse, &[
        ("", "line 1, column 1: expected the header, found the end of the input"),
        ("Mecho/2 1/MD/HH", r#"line 1, column 1: expected the side N from 1 to 10000, found "Mecho""#),
        ("10001 1", r#"line 1, column 1: expected the side N from 1 to 10000, found "10001""#),
        ("2/MD/HH", "line 1, column 2: expected the speed S from 1 to 1000, found the end of the line"),
        ("2 0/MD/HH", r#"line 1, column 3: expected the speed S from 1 to 1000, found "0""#),
        ("2 +1/MD/HH", r#"line 1, column 3: expected the speed S from 1 to 1000, found "+1""#),
        ("2 1 7/MD/HH", r#"line 1, column 5: expected the end of the line after item 2, found "7""#),
        ("2 1/MD/H", "line 3, column 2: expected 'T', 'G', 'H', 'M' or 'D', found the end of the line"),
        ("2 1/MD/HHG", r#"line 3, column 3: expected the end of the line after item 2, found "G""#),
        ("2 1/MD/HX", r#"line 3, column 2: expected 'T', 'G', 'H', 'M' or 'D', found "X""#),
        ("2 1/MD/XX", r#"line 3, column 1: expected 'T', 'G', 'H', 'M' or 'D', found "X""#),
        ("2 1/MD/\u{a0}H곰", r#"line 3, column 3: expected 'T', 'G', 'H', 'M' or 'D', found "곰""#),
        ("2 1/MD/H\x1b", r#"line 3, column 2: expected 'T', 'G', 'H', 'M' or 'D', found "\u{1b}""#),
        ("2 1/MD", "line 2, column 3: expected row 2 of 2, found the end of the input"),
        ("2 1\r/\r/MD\r/", "line 4, column 1: expected row 2 of 2, found the end of the input"),
        ("2 1/MD/HH// GG", r#"line 5, column 2: expected the end of the input after row 2, found "GG""#),
        ("2 1/MD/Hm", r#"line 3, column 2: expected only one 'M', found "m""#),
        ("2 1/MD/DH", r#"line 3, column 1: expected only one 'D', found "D""#),
        ("2 1/GD/HH/", "line 4, column 1: expected a cell 'M' somewhere in the map, found the end of the input"),
        ("2 1/MG/HH/", "line 4, column 1: expected a cell 'D' somewhere in the map, found the end of the input"),
        ("2 1/MD/GT/", "line 4, column 1: expected a cell 'H' somewhere in the map, found the end of the input"),
    ]);
    assert_errors(Forest::parse_contest, &[
        ("801 1", r#"line 1, column 1: expected the side N from 1 to 800, found "801""#),
    ]);
}

#[rustfmt::skip]
#[test]
fn bad_deserts_are_explained() {
    assert_errors(Desert::parse, &[
        ("4", r#"line 1, column 1: expected an odd side N, found "4""#),
        ("1/0", r#"line 1, column 1: expected the side N from 3 to 10000, found "1""#),
        ("3 3", r#"line 1, column 3: expected the end of the line after item 1, found "3""#),
        ("3/0 1001 0", r#"line 2, column 3: expected an amount of sand from 0 to 1000, found "1001""#),
        ("3/0 10000 0", r#"line 2, column 3: expected an amount of sand from 0 to 1000, found "10000""#),
        ("3/0 -1 0", r#"line 2, column 3: expected an amount of sand from 0 to 1000, found "-1""#),
        ("3/0 1: 0", r#"line 2, column 3: expected an amount of sand from 0 to 1000, found "1:""#),
        ("3/0,0,0", r#"line 2, column 1: expected an amount of sand from 0 to 1000, found "0,0,0""#),
        ("3/0 0 123456789012345678901234567890", r#"line 2, column 5: expected an amount of sand from 0 to 1000, found "123456789012345678901234""#),
        ("3/0 0", "line 2, column 4: expected an amount of sand from 0 to 1000, found the end of the line"),
        ("3/0 0 0 0", r#"line 2, column 7: expected the end of the line after item 3, found "0""#),
        ("3/0 0 0/0 5 0", r#"line 3, column 3: expected 0 in the centre, found "5""#),
        ("3/0 0 0/0 0 0/0 0 0/10", r#"line 5, column 1: expected the end of the input after row 3, found "10""#),
    ]);
    assert_errors(Desert::parse_contest, &[
        ("501", r#"line 1, column 1: expected the side N from 3 to 499, found "501""#),
    ]);
}

#[test]
fn a_stray_character_is_noticed_wherever_it_falls_in_a_row() {
    for length in (1..=70).chain([127, 128, 129, 200, 257, 321]) {
        for column in 1..=length {
            let row = |cell: &str| {
                format!("{}#{}", cell.repeat(column - 1), cell.repeat(length - column))
            };
            let place = |error: ParseError| (error.line, error.column);
            let game = Game::parse(&format!("1 {length} 1\n{}", row(".")));
            assert_eq!(game.map(drop).map_err(place), Err((2, column)));
            let forest = Forest::parse(&format!("{length} 1\n{}", row("G")));
            assert_eq!(forest.map(drop).map_err(place), Err((2, column)));
            let desert = Desert::parse(&format!(
                "{}\n{} 1 1",
                (length + 2) | 1,
                row("1 ").replace('#', "# ")
            ));
            assert_eq!(desert.map(drop).map_err(place), Err((2, 2 * column - 1)));
        }
    }
}

/// The vector code tests ranges of bytes, so the neighbours of a legal one are the likeliest to pass.
#[test]
fn every_ascii_character_that_is_no_cell_is_refused() {
    for stray in (0..128).map(char::from).filter(|letter| !letter.is_whitespace()) {
        let is_one_of = |legal: &str| legal.contains(stray.to_ascii_uppercase());
        assert_eq!(
            Game::parse(&format!("1 2 1\n.{stray}\n")).is_ok(),
            is_one_of(".O"),
            "{stray:?}"
        );
        let forest = Forest::parse(&format!("3 1\nMDH\nGGG\nG{stray}G\n"));
        assert_eq!(forest.is_ok(), is_one_of("GTH"), "{stray:?}");
        for (row, legal) in [(format!("1 1{stray} 1"), "0123456789"), (format!("1{stray}1 1"), "")]
        {
            let desert = Desert::parse(&format!("3\n{row}\n0 0 0\n0 0 0\n"));
            assert_eq!(desert.is_ok(), is_one_of(legal), "{row:?}");
        }
    }
}

#[test]
fn a_long_number_is_noticed_wherever_it_falls_in_a_row() {
    for before in 0..70 {
        for indent in ["", " "] {
            let row = format!("{indent}{}10007{}", "1 ".repeat(before), " 1".repeat(70 - before));
            let error = Desert::parse(&format!("71\n{row}\n")).unwrap_err();
            assert_eq!((error.line, error.column), (2, indent.len() + 2 * before + 1));
        }
    }
}

#[rustfmt::skip]
#[test]
fn bad_games_are_explained() {
    assert_errors(Game::parse, &[
        ("1 2 5/0.", r#"line 2, column 1: expected '.' or the letter 'O', found "0""#),
        ("1 2 5/O", "line 2, column 2: expected '.' or the letter 'O', found the end of the line"),
        ("1 2 5/O..", r#"line 2, column 3: expected the end of the line after item 2, found ".""#),
        ("1 2 0/O.", r#"line 1, column 5: expected the seconds N from 1 to 1000000000, found "0""#),
        ("1 2 4294967297/O.", r#"line 1, column 5: expected the seconds N from 1 to 1000000000, found "4294967297""#),
        ("1 2 5 5/O.", r#"line 1, column 7: expected the end of the line after item 3, found "5""#),
        ("1 2 5/O./O.", r#"line 3, column 1: expected the end of the input after row 1, found "O.""#),
    ]);
    assert_errors(Game::parse_contest, &[
        ("201 1 1", r#"line 1, column 1: expected the row count R from 1 to 200, found "201""#),
        ("1 201 1", r#"line 1, column 3: expected the column count C from 1 to 200, found "201""#),
    ]);
}
