//! A Bomberman solver that knows nothing of gridjudge. See `tests/` and `fuzz/` for how it is checked.

/// The board after N seconds, from contest text to contest text.
pub fn solve(input: &str) -> String {
    let (header, rows) = input.split_once('\n').expect("a header");
    let seconds: u32 = header.rsplit(' ').next().and_then(|word| word.parse().ok()).expect("N");
    let board: Vec<Vec<bool>> =
        rows.lines().map(|row| row.chars().map(|cell| cell == 'O').collect()).collect();
    let board = match seconds % 4 {
        1 if seconds == 1 => board,
        1 => spared(&spared(&board)),
        3 => spared(&board),
        _ => vec![vec![true; board[0].len()]; board.len()],
    };
    board
        .iter()
        .flat_map(|row| row.iter().map(|&bomb| if bomb { 'O' } else { '.' }).chain(['\n']))
        .collect()
}

/// The cells that no bomb of this board would clear.
fn spared(board: &[Vec<bool>]) -> Vec<Vec<bool>> {
    let has_bomb = |(row, column): (usize, usize)| {
        board.get(row).and_then(|row| row.get(column)) == Some(&true)
    };
    let is_spared = |row: usize, column: usize| {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        ![(row, column), (up, column), (row + 1, column), (row, left), (row, column + 1)]
            .into_iter()
            .any(has_bomb)
    };
    (0..board.len())
        .map(|row| (0..board[0].len()).map(|column| is_spared(row, column)).collect())
        .collect()
}
