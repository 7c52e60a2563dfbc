//! How a run ends when a method aborts, faults, hangs or is wrong.
//! Each test runs itself again, as a process that may die.

#![cfg(unix)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use gridjudge_differential::{Method, Problem, Schedule, assert_solver, check};
use gridjudge_problems::BOMBERMAN;
use wait_timeout::ChildExt;

/// Far longer than any of these takes. It only keeps a deadlock from stopping the tests.
const PATIENCE: Duration = Duration::from_secs(120);

/// Returns the exit code, which a signal leaves empty, and standard error.
fn in_a_process(work: impl FnOnce()) -> (Option<i32>, String) {
    if env::var_os("IN_A_PROCESS").is_some() {
        work();
        std::process::exit(0);
    }
    let mut again = Command::new(env::current_exe().unwrap());
    again.args(["--nocapture", "--exact", thread::current().name().unwrap()]);
    again.env("GRIDJUDGE_SEED", "7");
    again.envs(is_to_hang().then_some(("GRIDJUDGE_HANG_SECONDS", "1")));
    // With one arena, every thread needs the same lock to allocate.
    again.envs([("IN_A_PROCESS", "1"), ("MALLOC_ARENA_MAX", "1")]);
    let mut child = again.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let status = child.wait_timeout(PATIENCE).unwrap();
    child.kill().unwrap();
    let mut stderr = String::new();
    child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
    child.wait().unwrap();
    (status.unwrap_or_else(|| panic!("it never ended\n{stderr}")).code(), stderr)
}

fn assert_ends(code: Option<i32>, parts: &[&str], work: impl FnOnce()) {
    let (status, stderr) = in_a_process(work);
    assert_eq!(status, code, "{stderr}");
    parts.iter().for_each(|part| assert!(stderr.contains(part), "no {part:?} in\n{stderr}"));
}

/// A solver that is right, and first does this on a board with two rows.
fn solver_that(misbehaves: fn()) -> impl FnOnce() {
    move || {
        assert_solver(&BOMBERMAN, |input| {
            if input.starts_with("2 ") {
                misbehaves();
            }
            BOMBERMAN.solve(input).unwrap()
        });
    }
}

/// The watchdog has one second here, which a busy machine could take from a method that is right.
/// So only a run that is to hang gets that little.
fn is_to_hang() -> bool {
    thread::current().name().unwrap().contains("hangs")
}

fn spin() {
    loop {
        thread::yield_now();
    }
}

#[test]
fn an_abort_shows_its_message_and_its_case() {
    extern "C" fn cannot_unwind() {
        panic!("a broken precondition");
    }
    let parts = ["A method crashed on corpus case", "--- input\n2 ", "a broken precondition"];
    assert_ends(None, &parts, solver_that(|| cannot_unwind()));
}

#[test]
fn a_stack_overflow_shows_its_case() {
    fn recurse(depth: u64) -> u64 {
        let frame = std::hint::black_box([depth; 1000]);
        if frame[0] == u64::MAX { 0 } else { recurse(depth + 1) ^ std::hint::black_box(&frame)[1] }
    }
    let parts = ["A method crashed on corpus case", "overflowed its stack"];
    assert_ends(None, &parts, solver_that(|| _ = recurse(0)));
}

/// glibc finds a double free of a large block with its lock held. The thread is a new one, which
/// has never read a thread-local of the harness.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn an_abort_from_inside_the_allocator_ends_the_run_on_any_thread() {
    fn free_twice() {
        let layout = Layout::new::<[u8; 5000]>();
        // SAFETY: none. This process exists to be aborted by it.
        unsafe {
            let [block, _keeps_it_from_the_top] =
                [(); 2].map(|()| std::hint::black_box(System.alloc(layout)));
            System.dealloc(std::hint::black_box(block), layout);
            System.dealloc(std::hint::black_box(block), layout);
        }
    }
    assert_ends(None, &["double free"], || {
        assert_solver(&COUNT, |_| "0\n".into());
        thread::spawn(free_twice).join().unwrap();
    });
}

const ZERO: &[Method] = &[Method::new("fast", |_| Ok("0\n".into()))];
const STUCK: &[Method] = &[Method::new("naive", |input| {
    if input == "3\n" {
        spin();
    }
    Ok("0\n".into())
})];
static COUNT: Problem = Problem::new("count", ZERO, STUCK, |_, _| "1\n".into());

#[test]
fn a_solver_that_hangs_is_named_with_its_case() {
    let parts = ["your solver has run for 1 s", "on corpus case", "--- input\n2 "];
    assert_ends(Some(1), &parts, solver_that(spin));
}

/// A mistake runs under the same guard as a solver, and its end must not stop the solver's clock.
#[test]
fn a_solver_that_hangs_after_a_guarded_call_of_its_own_is_named() {
    assert_ends(
        Some(1),
        &["your solver has run for 1 s"],
        solver_that(|| {
            BOMBERMAN.mistakes[0].output("1 1 1\n.\n").unwrap();
            spin();
        }),
    );
}

#[test]
fn a_method_that_hangs_in_a_check_is_named_with_its_case() {
    static HANGS: Problem = Problem::new("count", ZERO, STUCK, |_, side| format!("{side}\n"));
    let parts = ["naive has run for 1 s", "--seed", "--- input\n3\n"];
    assert_ends(Some(1), &parts, || drop(check(&HANGS, &Schedule::new(&HANGS, 0), &())));
}

#[test]
fn a_variable_chooses_the_seed_and_a_failure_says_how_to_run_the_test_again() {
    let parts = [
        "--seed 30064771072 ",
        "To run this test again: GRIDJUDGE_SEED=7 cargo test a_variable_chooses_the_seed_and",
    ];
    assert_ends(Some(101), &parts, || assert_solver(&COUNT, |_| "1\n".into()));
}
