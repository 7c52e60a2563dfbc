use super::{HEADINGS, offset};

pub(super) fn solve(
    fault: &str,
    rows: usize,
    columns: usize,
    seconds: usize,
    body: &str,
) -> String {
    assert!(fault != "array-one-short" || columns < 200, "index out of bounds");
    let seconds = match fault {
        "16-bit-seconds" => seconds % (1 << 16),
        "float-seconds" => seconds as f32 as usize,
        _ => seconds,
    };
    let blasts = match (seconds % 4, fault) {
        (1, "plain-mod-4") => 0,
        (1, "first-second-as-fifth") => 2,
        (1, _) if seconds == 1 => 0,
        (1, _) => 2,
        (3, _) => 1,
        _ => return format!("{}\n", "O".repeat(columns)).repeat(rows),
    };
    let mut bombs: Vec<bool> = body.lines().flat_map(str::chars).map(|cell| cell == 'O').collect();
    for _ in 0..blasts {
        bombs = blast(fault, &bombs, (rows, columns));
    }
    let letter = |&bomb| if bomb { 'O' } else { '.' };
    bombs.chunks(columns).flat_map(|row| row.iter().map(letter).chain(['\n'])).collect()
}

fn blast(fault: &str, bombs: &[bool], size: (usize, usize)) -> Vec<bool> {
    let diagonals =
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter(|_| fault == "diagonal-blast");
    let reach: Vec<_> = HEADINGS.into_iter().chain(diagonals).chain([(0, 0)]).collect();
    let word = |at: usize| if fault == "no-carry-between-words" { at % size.1 / 64 } else { 0 };
    let mut spared = vec![true; bombs.len()];
    for at in 0..bombs.len() {
        if bombs[at] && (spared[at] || fault != "one-by-one") {
            let cells = reach.iter().filter_map(|&by| offset(at, by, size, fault == "rows-wrap"));
            cells.filter(|&to| word(to) == word(at)).for_each(|to| spared[to] = false);
        }
    }
    spared
}
