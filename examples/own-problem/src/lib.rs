//! Pictures (BOJ 1926): count the groups of 1s that share sides, and measure the largest.

use gridjudge_harness::{Failure, Method, Problem, Unstructured, draw};

/// A solver, a reference and a generator are enough. The validator also lets text be shrunk.
pub static PICTURES: Problem = Problem::new(
    "pictures",
    &[Method::new("fast", union_find)],
    &[Method::new("naive", flood_fill)],
    generate,
)
.with_aliases(&["1926"])
.with_sides(1, 500)
.with_validator(|input| parse(input).map(drop));

/// The number of columns, and the cells row by row.
fn parse(input: &str) -> Result<(usize, Vec<bool>), Failure> {
    let numbers: Result<Vec<usize>, _> = input.split_whitespace().map(str::parse).collect();
    let Ok([rows @ 1..=500, columns @ 1..=500, cells @ ..]) = numbers.as_deref() else {
        return Err("expected two sides from 1 to 500, and then numbers".into());
    };
    if cells.len() != rows * columns || cells.iter().any(|&cell| cell > 1) {
        return Err(format!("expected {} cells, each 0 or 1", rows * columns).into());
    }
    Ok((*columns, cells.iter().map(|&cell| cell == 1).collect()))
}

fn print(sizes: &[usize]) -> String {
    let count = sizes.iter().filter(|&&size| size > 0).count();
    format!("{count}\n{}\n", sizes.iter().max().unwrap_or(&0))
}

fn union_find(input: &str) -> Result<String, Failure> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let (columns, cells) = parse(input)?;
    let (mut parents, mut sizes): (Vec<usize>, _) =
        ((0..cells.len()).collect(), vec![0; cells.len()]);
    for at in (0..cells.len()).filter(|&at| cells[at]) {
        sizes[at] = 1;
        let earlier = [at.checked_sub(columns), (at % columns > 0).then(|| at - 1)];
        for other in earlier.into_iter().flatten().filter(|&other| cells[other]) {
            let (ours, theirs) = (root(&mut parents, at), root(&mut parents, other));
            let size = std::mem::take(&mut sizes[ours]);
            (parents[ours], sizes[theirs]) = (theirs, sizes[theirs] + size);
        }
    }
    Ok(print(&sizes))
}

fn flood_fill(input: &str) -> Result<String, Failure> {
    let (columns, mut cells) = parse(input)?;
    let mut sizes = vec![0; cells.len()];
    for (start, size) in sizes.iter_mut().enumerate() {
        let mut stack = vec![(start / columns, start % columns)];
        while let Some((row, column)) = stack.pop() {
            let is_inside = row < cells.len() / columns && column < columns;
            if is_inside && std::mem::take(&mut cells[row * columns + column]) {
                *size += 1;
                stack.extend([(row.wrapping_sub(1), column), (row + 1, column)]);
                stack.extend([(row, column.wrapping_sub(1)), (row, column + 1)]);
            }
        }
    }
    Ok(print(&sizes))
}

/// Any bytes make a legal input, and zeros make the simplest.
fn generate(source: &mut Unstructured<'_>, max_side: u32) -> String {
    let (rows, columns) = (draw::number(source, 1, max_side), draw::number(source, 1, max_side));
    let share = draw::one_of(source, &[128, 150, 60, 256]);
    let mut cell = |_| if draw::among(draw::bytes::<1>(source)[0], share) { "1" } else { "0" };
    let row = |_| (0..columns).map(&mut cell).collect::<Vec<_>>().join(" ") + "\n";
    format!("{rows} {columns}\n{}", (0..rows).map(row).collect::<String>())
}
