//! Scripts of numbers and cells that may break any limit. The three ways to make an input must
//! refuse just those that the statements, and the solvers' own limit, rule out.
//!
//! ```text
//! of 9 mecho      how many cells, and the problem
//! 3 1000          its header
//! 0 2 4 3 8 4     the index and the value of each cell that is not 0
//! ```

use arbitrary::Unstructured;
use gridjudge_solvers::bomberman::Game;
use gridjudge_solvers::mecho::Forest;
use gridjudge_solvers::tornado::Desert;
use gridjudge_solvers::{ParseError, ValueError};

use crate::mecho::terrain;
use crate::script::{head, numbers, script};
use gridjudge_differential::{Failure, Method, Problem, draw};

const SOLVERS: &[Method] = &[Method::new("fast", fast)];
const REFERENCES: &[Method] = &[Method::new("statement", statement)];

pub(super) const PROBLEM: Problem = script("values", SOLVERS, REFERENCES, generate);

/// Mecho's cells, by value.
const LETTERS: &[u8] = b"GTHMD";

fn generate(source: &mut Unstructured<'_>, _: u32) -> String {
    let kind = draw::one_of(source, &["mecho", "tornado", "bomberman", "sideways"]);
    // Most numbers are small. The others are next to a limit.
    let mut number = |limits: &[u32]| {
        let small = draw::one_of(source, &[3, 3, 5, 2, 4, 1, 0, 7]);
        let near = draw::one_of(source, limits) + draw::one_of(source, &[0, 1, 2, 3]) - 1;
        if draw::among(draw::bytes::<1>(source)[0], 12) { near } else { small }
    };
    let (name, header, values): (_, _, &[usize]) = match kind {
        "mecho" => (kind, vec![number(&[800]), number(&[1000])], &[2, 3, 4, 2, 1, 3, 4, 0]),
        "tornado" => (kind, vec![number(&[499])], &[1, 1000, 999, 5, 0, 7, 1001, 65_535]),
        _ => {
            let mut header = vec![number(&[200, 10_000]), number(&[200]), number(&[1_000_000_000])];
            header.swap(0, usize::from(kind == "sideways"));
            ("bomberman", header, &[1])
        }
    };
    let area = (header[0] * header[usize::from(name == "bomberman")]) as usize;
    let count = (area + draw::one_of(source, &[1, 1, 1, 1, 1, 1, 1, 1, 0, 2])).saturating_sub(1);
    let mut script = format!("of {count} {name}\n");
    header.iter().for_each(|number| script += &format!("{number} "));
    script.push('\n');
    for (place, &usual) in
        values.iter().cycle().take(draw::one_of(source, &[3, 3, 4, 5, 8, 2, 0])).enumerate()
    {
        let (at, any) = (place + draw::place(source, count.max(1)), draw::one_of(source, values));
        let value = draw::one_of(source, &[usual, usual, usual, any]);
        script.extend((count > 0).then(|| format!("{} {value} ", at % count)));
    }
    script + "\n"
}

fn read(script: &str) -> (&str, Vec<u32>, Vec<u16>) {
    let ([count], name, rest) = head(script);
    let (header, changes) = rest.split_once('\n').expect("a generated script");
    let mut cells = vec![0; count];
    numbers(changes.trim_end()).chunks(2).for_each(|change| cells[change[0]] = change[1] as u16);
    (name, numbers(header).into_iter().map(|number| number as u32).collect(), cells)
}

fn fast(script: &str) -> Result<String, Failure> {
    let (name, header, cells) = read(script);
    let text = |width: u32, spell: fn(u16, &mut String)| {
        let mut text: String = header.iter().map(|number| format!("{number} ")).collect();
        for row in cells.chunks(width.max(1) as usize) {
            text.push('\n');
            row.iter().for_each(|&cell| spell(cell, &mut text));
        }
        text
    };
    Ok(match (name, &header[..]) {
        ("mecho", &[side, speed]) => {
            let terrain =
                Vec::from_iter(cells.iter().map(|&cell| terrain(LETTERS[usize::from(cell)])));
            let text = text(side, |cell, text| text.push(LETTERS[usize::from(cell)].into()));
            let parsed = [Forest::parse(&text), Forest::parse_contest(&text)];
            outcome(Forest::new(side, speed, &terrain), parsed)
        }
        ("tornado", &[side]) => {
            let text = text(side, |cell, text| text.extend([&cell.to_string(), " "]));
            outcome(Desert::new(side, &cells), [Desert::parse(&text), Desert::parse_contest(&text)])
        }
        _ => {
            let bombs = Vec::from_iter(cells.iter().map(|&cell| cell == 1));
            let text = text(header[1], |cell, text| text.push(if cell == 1 { 'O' } else { '.' }));
            let parsed = [Game::parse(&text), Game::parse_contest(&text)];
            outcome(Game::new(header[0], header[1], header[2], &bombs), parsed)
        }
    })
}

fn outcome<Input: PartialEq>(
    new: Result<Input, ValueError>,
    parsed: [Result<Input, ParseError>; 2],
) -> String {
    let [parse, contest] = parsed.map(|parsed| parsed.map_err(|error| error.to_string()));
    let inputs = [new.map_err(|error| error.to_string()), parse, contest];
    let made: Vec<&Input> = inputs.iter().flatten().collect();
    assert!(made.iter().all(|input| *input == made[0]), "the inputs that were made differ");
    assert!(inputs.iter().all(|input| input.as_ref().err().is_none_or(|why| !why.is_empty())));
    accepted(inputs.map(|input| input.is_ok()))
}

fn accepted([new, parse, contest]: [bool; 3]) -> String {
    format!("new {new}\nparse {parse}\nparse_contest {contest}\n")
}

/// The limits are written out, so that a wrong constant in the solvers shows.
fn statement(script: &str) -> Result<String, Failure> {
    let (name, header, cells) = read(script);
    let count = |letter| cells.iter().filter(|&&cell| LETTERS[usize::from(cell)] == letter).count();
    let (rows, columns) = (header[0], header[usize::from(name == "bomberman")]);
    let is_full = cells.len() == (rows * columns) as usize && !cells.is_empty();
    let (is_legal, contest_side) = match name {
        "mecho" => {
            let is_peopled = count(b'M') == 1 && count(b'D') == 1 && count(b'H') > 0;
            (is_peopled && (1..=1000).contains(&header[1]), 800)
        }
        "tornado" => {
            let is_centred = rows % 2 == 1 && rows >= 3 && cells.get(cells.len() / 2) == Some(&0);
            (is_centred && cells.iter().all(|&amount| amount <= 1000), 499)
        }
        _ => ((1..=1_000_000_000).contains(&header[2]), 200),
    };
    let within = |side| is_full && is_legal && rows.max(columns) <= side;
    Ok(accepted([within(10_000), within(10_000), within(contest_side)]))
}
