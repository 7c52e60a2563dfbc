//! A faulty reference condemns nobody.

use crate::judge::QUICK;
use crate::{Folder, assert_contains};

/// The problem is to square a number. The reference overflows from seed 4 on.
fn squares() -> Folder {
    Folder::new()
        .with("p/correct.cpp", "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n);\nprintf(\"%d\\n\", n * n); }")
        .with("p/generator.py", "import sys\nprint(10 ** (int(sys.argv[1]) % 6 + 1))")
}

#[test]
#[ignore = "needs g++ and python3"]
fn an_overflow_in_the_reference_is_blamed_on_its_line() {
    let folder = squares().with("a.py", "print(int(input()) ** 2)");
    folder.run(&format!("judge ./p a.py --cases 6 {QUICK}")).refused("correct.cpp, line 3");
    assert_contains(&folder.run("check ./p --cases 6").printed(1), "overflow");
}

#[test]
#[ignore = "needs g++ and python3"]
fn a_slip_of_the_references_hides_no_fault_on_another_input() {
    let folder = squares().with("a.py", "n = int(input())\nprint(n * n + (n == 100))");
    let report = folder.run("judge ./p a.py --seed 4 --cases 6 --json").json(1);
    assert_eq!(report["counterexample"]["input"], "100\n");
}

#[test]
#[ignore = "needs g++ and python3"]
fn a_reference_whose_answer_depends_on_the_standard_gives_no_verdict() {
    let reference = "#include <iostream>\nstruct { char row[4], end; } s;\nint main() { std::cin >> s.row; std::cout << std::string(s.row, 4).find('b'); }";
    let folder =
        Folder::new().with("p/correct.cpp", reference).with("p/generator.py", "print('aaab')");
    folder
        .with("a.py", "print(input().find('b'))")
        .run(&format!("judge ./p a.py --cases 2 {QUICK}"))
        .refused("correct.cpp");
}

#[test]
#[ignore = "needs python3"]
fn without_a_checker_another_answer_is_not_wrong_where_several_are_right() {
    let folder = Folder::new()
        .with("p/metadata.yaml", "isSpecialJudge: true")
        .with("p/correct.py", "print(1)")
        .with("p/generator.py", "print(1)");
    folder.run("judge ./p --cases 2 -- echo 2").refused("several answers are right");
    folder.run("judge ./p --cases 2 -- echo 1").printed(0);
}
