//! Line up (BOJ 2252): N students, and M pairs `A B` that say that A must stand before B. Print any
//! order that keeps all the pairs. The pairs make no cycle.

use gridjudge_harness::{Failure, Method, Problem, Unstructured, draw};

const MOST_STUDENTS: u32 = 32_000;
const MOST_PAIRS: u32 = 100_000;

/// The "side" is the number of students. The solver and the reference print different orders, and
/// the checker takes both. There is no validator, so counterexamples shrink through the generator.
pub static LINE_UP: Problem = Problem::new(
    "order",
    &[Method::new("fast", by_counting)],
    &[Method::new("naive", by_recursion)],
    generate,
)
.with_aliases(&["2252"])
.with_sides(1, MOST_STUDENTS)
.with_checker(is_right);

/// For each student, counted from 0, those who must stand before.
fn parse(input: &str) -> Result<Vec<Vec<usize>>, Failure> {
    let numbers: Result<Vec<usize>, _> = input.split_whitespace().map(str::parse).collect();
    let Ok([students, count, pairs @ ..]) = numbers.as_deref() else {
        return Err("expected N, M and then numbers".into());
    };
    let is_known = |student: &usize| (1..=*students).contains(student);
    let fits = (1..=MOST_STUDENTS as usize).contains(students) && *count <= MOST_PAIRS as usize;
    if !fits || pairs.len() != 2 * count || !pairs.iter().all(is_known) {
        return Err("expected up to 32000 students, and M pairs of them".into());
    }
    let mut before = vec![Vec::new(); *students];
    pairs.chunks(2).for_each(|pair| before[pair[1] - 1].push(pair[0] - 1));
    Ok(before)
}

fn print(order: impl Iterator<Item = usize>) -> String {
    order.map(|student| (student + 1).to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

/// Fills the line from its end, with the students whom nobody is still waiting for.
fn by_counting(input: &str) -> Result<String, Failure> {
    let before = parse(input)?;
    let mut waiting = vec![0; before.len()];
    before.iter().flatten().for_each(|&earlier| waiting[earlier] += 1);
    let mut order: Vec<usize> = (0..before.len()).filter(|&at| waiting[at] == 0).collect();
    for next in 0..before.len() {
        for &earlier in &before[*order.get(next).ok_or("the pairs make a cycle")?] {
            waiting[earlier] -= 1;
            order.extend((waiting[earlier] == 0).then_some(earlier));
        }
    }
    Ok(print(order.into_iter().rev()))
}

fn by_recursion(input: &str) -> Result<String, Failure> {
    fn place(student: usize, before: &mut [Option<Vec<usize>>], order: &mut Vec<usize>) {
        if let Some(earlier) = before[student].take() {
            earlier.into_iter().for_each(|earlier| place(earlier, before, order));
            order.push(student);
        }
    }
    let (mut before, mut order) = (Vec::from_iter(parse(input)?.into_iter().map(Some)), Vec::new());
    (0..before.len()).for_each(|student| place(student, &mut before, &mut order));
    Ok(print(order.into_iter()))
}

/// This needs no right answer to compare with. A checker for a best value would use it.
fn is_right(input: &str, _expected: &str, actual: &str) -> bool {
    let before = parse(input).expect("a legal input");
    let mut stands = vec![false; before.len()];
    let mut is_next = |word: &str| match word.parse::<usize>().map(|number| number.wrapping_sub(1))
    {
        Ok(student) if stands.get(student) == Some(&false) => {
            stands[student] = true;
            before[student].iter().all(|&earlier| stands[earlier])
        }
        _ => false,
    };
    actual.split_whitespace().all(&mut is_next) && !stands.contains(&false)
}

/// Each pair goes one way round a circle from a chosen student, so there is never a cycle.
fn generate(source: &mut Unstructured<'_>, most_students: u32) -> String {
    let students = draw::number(source, 1, most_students);
    let count = draw::number(source, 0, MOST_PAIRS.min(4 * (students - 1)));
    let (first, is_reversed) =
        (draw::number(source, 0, students - 1), draw::one_of(source, &[false, true]));
    let place = |student: u32| (student + students - first) % students;
    let mut input = format!("{students} {count}\n");
    for _ in 0..count {
        let (one, other) =
            (draw::number(source, 0, students - 1), draw::number(source, 0, students - 1));
        let other = if other == one { (one + 1) % students } else { other };
        let is_in_order = (place(one) < place(other)) != is_reversed;
        let (earlier, later) = if is_in_order { (one, other) } else { (other, one) };
        input += &format!("{} {}\n", earlier + 1, later + 1);
    }
    input
}
