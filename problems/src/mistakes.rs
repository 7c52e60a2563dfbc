//! What the problems' faulty solutions share.

/// Declares a problem's `Slip` and its `MISTAKES`, for a `solve(Option<Slip>, &str) -> String`.
macro_rules! mistakes {
    ($($slip:ident $name:literal $about:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        enum Slip {
            $($slip),*
        }

        pub(super) const MISTAKES: &[gridjudge_differential::Mistake] =
            &[$(gridjudge_differential::Mistake::new($name, $about, |input| solve(Some(Slip::$slip), input))),*];

        #[test]
        #[ignore = "runs a plain solution through the whole schedule"]
        fn without_a_slip_the_solution_is_right() {
            let problem = &super::PROBLEM;
            for case in gridjudge_differential::Schedule::new(problem, 0).cases(|_| true) {
                let case = case.unwrap();
                let right = problem.solve(&case.input);
                assert!(right == Ok(solve(None, &case.input)), "{}", case.origin);
            }
        }
    };
}

pub(super) use mistakes;

/// Left, down, right, up.
pub(super) const HEADINGS: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
pub(super) const DIAGONALS: [(isize, isize); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The numbers in the first line, and the rest of the input.
pub(super) fn split<const N: usize>(input: &str) -> ([usize; N], &str) {
    let (header, body) = input.split_once('\n').expect("a legal input");
    let mut numbers = header.split(' ').flat_map(str::parse);
    ([(); N].map(|()| numbers.next().expect("a legal input")), body)
}

/// The index of the cell at an offset, if it is inside. With `wrap`, only the index is checked.
pub(super) fn offset(
    at: usize,
    by: (isize, isize),
    size: (usize, usize),
    wrap: bool,
) -> Option<usize> {
    let (rows, columns) = (size.0 as isize, size.1 as isize);
    let index = at as isize + by.0 * columns + by.1;
    let in_row =
        by.1 == 0 || wrap || (0..columns).contains(&((at as u32 % size.1 as u32) as isize + by.1));
    (in_row && (0..rows * columns).contains(&index)).then_some(index as usize)
}
