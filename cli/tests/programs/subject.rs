//! A program to be judged: `subject PROBLEM MODE [FILE]`.
//!
//! MODE is `none`, one of the problem's known mistakes, or one of the misdeeds below.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, fs, thread};

/// The misdeeds that come after reading the input, and the mode that has none.
const LATER_MODES: [&str; 15] = [
    "none",
    "untidy",
    "one-line",
    "exit-3-on-a-bomb",
    "crash-at-full-size",
    "every-second",
    "exit-1",
    "prompt",
    "zero-for-o",
    "from-65-columns",
    "from-second-301",
    "unlisted",
    "scratch-file",
    "fail-once",
    "crash-when-small",
];

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let (problem, mode) = (arguments[1].as_str(), arguments[2].as_str());
    let known = gridjudge_problems::find(problem).expect("a problem");
    let mistake = known.mistakes.iter().find(|mistake| mistake.name == mode);
    match mode {
        "ignore-input" => return,
        "sleep" => thread::sleep(Duration::MAX),
        "spin" => loop {
            std::hint::spin_loop();
        },
        "flood-stdout" => flood(io::stdout()),
        "flood-stderr" => flood(io::stderr()),
        "chatter" => io::stderr().write_all(&[b'.'; 300_000]).unwrap(),
        "not-utf8" => io::stdout().write_all(b"\xff\xfe").unwrap(),
        "escapes" => {
            print!("\x1b]0;title\x07\u{9b}2J\r");
            eprint!("\x1b[2J");
        }
        "hoard" => hoard(),
        "use-50-mb" => drop(black_box(vec![1_u8; 50 << 20])),
        "ask-too-much" => drop(black_box(Vec::<u8>::with_capacity(1 << 60))),
        "output-path" => return fs::write(env::var("OUTPUT_PATH").unwrap(), "0").unwrap(),
        "abort" => process::abort(),
        "recurse" => assert_eq!(descend(1_000_000), 1_000_000),
        "hoard-in-child" => drop(copy(problem, "hoard").status()),
        "leave-children" => leave_children(problem, &arguments[3]),
        "leave-children-and-hoard" => {
            leave_children(problem, &arguments[3]);
            hoard();
        }
        "leave-children-and-wait" => {
            leave_children(problem, &arguments[3]);
            while !fs::exists("go").unwrap() {
                thread::sleep(Duration::from_millis(5));
            }
        }
        "leave-children-and-sleep" => {
            leave_children(problem, &arguments[3]);
            thread::sleep(Duration::MAX);
        }
        "dawdle" => thread::sleep(Duration::from_millis(20)),
        _ => assert!(mistake.is_some() || LATER_MODES.contains(&mode), "there is no mode {mode}"),
    }

    let mut input = io::read_to_string(io::stdin()).unwrap();
    if mode == "scratch-file" {
        fs::write("scratch", &input).unwrap();
        thread::sleep(Duration::from_millis(2));
        input = fs::read_to_string("scratch").unwrap();
    }
    let (header, body) = input.split_once('\n').unwrap();
    match mode {
        "exit-3-on-a-bomb" if body.contains('O') => {
            eprintln!("a bomb!");
            process::exit(3);
        }
        "crash-at-full-size" if body.len() > 100_000 => process::exit(3),
        "every-second" => {
            for _ in 0..header.rsplit(' ').next().unwrap().parse().unwrap() {
                black_box(black_box(body).replace('.', "O"));
            }
        }
        _ => {}
    }
    let output =
        mistake.map_or_else(|| known.solve(&input).unwrap(), |mistake| mistake.solution()(&input));
    let columns = body.find('\n').unwrap();
    let output = match mode {
        "untidy" => output.replace('\n', " \r\n") + "\n\n",
        "one-line" => output.replace('\n', " "),
        "prompt" => format!("Enter N: {output}"),
        "zero-for-o" => output.replace('O', "0"),
        "from-65-columns" if columns >= 65 => output.replacen(['O', '.'], "x", 1),
        "from-second-301" if header.rsplit(' ').next().unwrap().parse::<u32>().unwrap() > 300 => {
            output.replacen(['O', '.'], "x", 1)
        }
        "unlisted" if body.contains("OO") => output.replacen('O', ".", 1),
        "fail-once" if fs::create_dir(&arguments[3]).is_ok() => "once".to_owned(),
        "crash-when-small" if columns > 99 => "wrong".to_owned(),
        "crash-when-small" if columns > 80 => process::abort(),
        _ => output,
    };
    print!("{output}");
    io::stdout().flush().unwrap();
    process::exit((mode == "exit-1").into());
}

fn hoard() {
    (0..4096).for_each(|_| std::mem::forget(black_box(vec![1_u8; 1 << 20])));
}

fn flood(mut stream: impl Write) {
    loop {
        let _ = stream.write_all(&[b'x'; 1 << 16]);
    }
}

#[inline(never)]
fn descend(depth: u32) -> u32 {
    let frame = black_box([1; 12]);
    if depth == 0 { 0 } else { black_box(descend(depth - 1)) + black_box(frame)[0] }
}

fn copy(problem: &str, mode: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([problem, mode]);
    command
}

/// Starts two sleepers that hold our output open, one outside our process group, and lists them and
/// ourselves in a file.
#[allow(clippy::zombie_processes, reason = "leaving them behind is the misdeed")]
fn leave_children(problem: &str, list: &str) {
    let inside = copy(problem, "sleep").spawn().unwrap().id();
    let mut outside = copy(problem, "sleep");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut outside, 0);
    let outside = outside.spawn().unwrap().id();
    fs::write(env::temp_dir().join("litter"), "").unwrap();
    let mut list = fs::OpenOptions::new().create(true).append(true).open(list).unwrap();
    list.write_all(format!("{} {inside} {outside}\n", process::id()).as_bytes()).unwrap();
}
