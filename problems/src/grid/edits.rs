//! Edits for a grid problem that brings none of its own.

use super::Grid;
use super::reduce::{self, Cut};
use crate::Shrinker;

/// Reads the text as a header over a grid of letters or words. It cuts rows and columns, lowering
/// any header number that counted them, lowers the header's numbers, and makes cells plainer.
pub(crate) fn of_text(input: &str, shrinker: &mut Shrinker<'_>) {
    let Some((header, body)) = input.split_once('\n') else { return };
    let separator = if body.contains(' ') { " " } else { "" };
    let cells = body.lines().flat_map(|row| row.split(separator)).filter(|cell| !cell.is_empty());
    let (cells, rows): (Vec<&str>, _) = (cells.collect(), body.lines().count().max(1));
    let numbers: Result<Vec<u32>, _> = header.split(' ').map(str::parse).collect();
    let (Ok(mut header), Some(mut grid)) =
        (numbers, Grid::from_cells(rows, cells.len() / rows, cells))
    else {
        return;
    };
    let text = |header: &[u32], grid: &Grid<&str>| {
        let header: Vec<String> = header.iter().map(u32::to_string).collect();
        let rows = grid.cells.chunks(grid.columns).map(|row| row.join(separator) + "\n");
        header.join(" ") + "\n" + &rows.collect::<String>()
    };

    let places = |count: usize| {
        (0..header.len()).filter(|&at| header[at] as usize == count).collect::<Vec<_>>()
    };
    let (row_places, column_places) = (places(grid.rows), places(grid.columns));
    for (row_place, column_place) in
        row_places.iter().flat_map(|&row| column_places.iter().map(move |&column| (row, column)))
    {
        let before = (grid.rows, grid.columns);
        let resized = |grid: &Grid<&str>| {
            let mut header = header.clone();
            (header[row_place], header[column_place]) = (grid.rows as u32, grid.columns as u32);
            text(&header, grid)
        };
        let cuts: &[Cut] =
            if row_place == column_place { &[Cut::Both] } else { &[Cut::Rows, Cut::Columns] };
        cuts.iter().for_each(|&cut| reduce::cut(&mut grid, cut, shrinker, Grid::without, resized));
        if (grid.rows, grid.columns) != before {
            return;
        }
    }
    for place in 0..header.len() {
        let mut number = header[place];
        reduce::lower(&mut number, 0, shrinker, |number| {
            text(&[&header[..place], &[number], &header[place + 1..]].concat(), &grid)
        });
        header[place] = number;
    }
    let least = grid.cells.iter().copied().min_by_key(|cell| (cell.len(), *cell));
    for plain in least.into_iter().chain(["0", "1"]) {
        reduce::blank(&mut grid, shrinker, |_| plain, |grid| text(&header, grid));
    }
}
