//! Numbers and cells that may break any limit. The three ways to make an input must refuse just those
//! that the statements, and the solvers' own limit, rule out.

use gridjudge_differential::{Comparison, Source, compare};
use gridjudge_solvers::bomberman::Game;
use gridjudge_solvers::mecho::Forest;
use gridjudge_solvers::tornado::Desert;
use gridjudge_solvers::{ParseError, ValueError};

use crate::mecho::terrain;
use crate::script::place;

/// Mecho's cells, by value.
const LETTERS: &[u8] = b"GTHMD";

/// What may be an input of one problem.
#[derive(Debug)]
pub struct Values {
    /// That problem's name.
    pub problem: &'static str,
    header: Vec<u32>,
    cell_count: usize,
    /// The index and the value of each cell that is not 0.
    changes: Vec<(usize, u16)>,
}

/// Which of the three ways accept it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Accepted {
    new: bool,
    parse: bool,
    parse_contest: bool,
}

pub(crate) fn test() -> Comparison<'static, Values> {
    compare("values", generate).fast(fast).reference(Values::by_the_statement)
}

fn generate(source: &mut Source) -> Values {
    let kind = source.one_of(&["mecho", "tornado", "bomberman", "sideways"]);
    // Most numbers are small. The others are next to a limit.
    let mut number = |limits: &[u32]| {
        let small = source.one_of(&[3, 3, 5, 2, 4, 1, 0, 7]);
        let near = source.one_of(limits) + source.int(0..=3) - 1;
        if source.bytes(1)[0] > 243 { near } else { small }
    };
    let (problem, header, values): (_, _, &[u16]) = match kind {
        "mecho" => (kind, vec![number(&[800]), number(&[1000])], &[2, 3, 4, 2, 1, 3, 4, 0]),
        "tornado" => (kind, vec![number(&[499])], &[1, 1000, 999, 5, 0, 7, 1001, 65_535]),
        _ => {
            let mut header = vec![number(&[200, 10_000]), number(&[200]), number(&[1_000_000_000])];
            header.swap(0, usize::from(kind == "sideways"));
            ("bomberman", header, &[1])
        }
    };
    let area = (header[0] * header[usize::from(problem == "bomberman")]) as usize;
    let cell_count = (area + source.one_of(&[1, 1, 1, 1, 1, 1, 1, 1, 0, 2])).saturating_sub(1);
    let count = source.one_of(&[3, 3, 4, 5, 8, 2, 0]).min(cell_count);
    let change = |(offset, &usual): (usize, &u16)| {
        let (at, any) = (offset + place(source, cell_count), source.one_of(values));
        (at % cell_count, source.one_of(&[usual, usual, usual, any]))
    };
    let changes = values.iter().cycle().take(count).enumerate().map(change).collect();
    Values { problem, header, cell_count, changes }
}

fn fast(input: &Values) -> Accepted {
    let (header, cells) = (&input.header, input.cells());
    let text = |width: u32, spell: fn(u16, &mut String)| {
        let mut text: String = header.iter().map(|number| format!("{number} ")).collect();
        for row in cells.chunks(width.max(1) as usize) {
            text.push('\n');
            row.iter().for_each(|&cell| spell(cell, &mut text));
        }
        text
    };
    match (input.problem, &header[..]) {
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
    }
}

fn outcome<Input: PartialEq>(
    new: Result<Input, ValueError>,
    parsed: [Result<Input, ParseError>; 2],
) -> Accepted {
    let [parse, contest] = parsed.map(|parsed| parsed.map_err(|error| error.to_string()));
    let inputs = [new.map_err(|error| error.to_string()), parse, contest];
    let made: Vec<&Input> = inputs.iter().flatten().collect();
    assert!(made.iter().all(|input| *input == made[0]), "the inputs that were made differ");
    assert!(inputs.iter().all(|input| input.as_ref().err().is_none_or(|why| !why.is_empty())));
    let [new, parse, parse_contest] = inputs.map(|input| input.is_ok());
    Accepted { new, parse, parse_contest }
}

impl Values {
    fn cells(&self) -> Vec<u16> {
        let mut cells = vec![0; self.cell_count];
        self.changes.iter().for_each(|&(at, value)| cells[at] = value);
        cells
    }

    /// What should accept it. The limits are written out, so that a wrong constant in the solvers shows.
    pub fn by_the_statement(&self) -> Accepted {
        let (name, header, cells) = (self.problem, &self.header, self.cells());
        let count =
            |letter| cells.iter().filter(|&&cell| LETTERS[usize::from(cell)] == letter).count();
        let (rows, columns) = (header[0], header[usize::from(name == "bomberman")]);
        let is_full = cells.len() == (rows * columns) as usize && !cells.is_empty();
        let (is_legal, contest_side) = match name {
            "mecho" => {
                let is_peopled = count(b'M') == 1 && count(b'D') == 1 && count(b'H') > 0;
                (is_peopled && (1..=1000).contains(&header[1]), 800)
            }
            "tornado" => {
                let is_centred =
                    rows % 2 == 1 && rows >= 3 && cells.get(cells.len() / 2) == Some(&0);
                (is_centred && cells.iter().all(|&amount| amount <= 1000), 499)
            }
            _ => ((1..=1_000_000_000).contains(&header[2]), 200),
        };
        let within = |side| is_full && is_legal && rows.max(columns) <= side;
        Accepted { new: within(10_000), parse: within(10_000), parse_contest: within(contest_side) }
    }
}
