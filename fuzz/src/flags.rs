//! The flags that suit each target, so that a plain `cargo fuzz run` gets them too.

use std::env;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// It is set once the flags have been added.
const HAS_FLAGS: &str = "GRIDJUDGE_FUZZ_HAS_FLAGS";
const KEPT_BYTES: &str = "33554432";

/// Starts this program again with the target's flags before the user's, which therefore win. libFuzzer has no
/// other way to set them. A run on given files, or one that merges corpora, is left as it is, since `-max_len`
/// would cut its inputs short.
pub fn add_flags(target: &str) {
    let given: Vec<String> =
        env::args_os().skip(1).map(|word| word.display().to_string()).collect();
    let has = |start: &str| given.iter().any(|word| word.starts_with(start));
    if env::var_os(HAS_FLAGS).is_some()
        || has("-merge")
        || given.iter().any(|word| Path::new(word).is_file())
    {
        return;
    }
    // Choices past the end of the input are the simplest, so long inputs are wanted from the start.
    let mut flags = match target {
        "parse" => vec!["-max_len=2048"],
        "mecho" | "tornado" | "bomberman" => vec!["-max_len=8192", "-len_control=0"],
        "mecho_calls" => vec!["-max_len=1024", "-len_control=0"],
        _ => vec!["-max_len=256", "-len_control=0"],
    };
    flags.push("-timeout=60");
    // This favours quick inputs, but no seed can repeat it. Two targets exist for faults that only large inputs show.
    if !has("-seed=") && !["huge", "spelling"].contains(&target) {
        flags.push("-entropic_scale_per_exec_time=1");
    }
    let mut again = Command::new(env::current_exe().expect("a running program has a path"));
    // glibc would give each large grid back to the system, and fault its pages in again for the next.
    again.env("MALLOC_MMAP_THRESHOLD_", KEPT_BYTES).env("MALLOC_TRIM_THRESHOLD_", KEPT_BYTES);
    let error = again.args(flags).args(env::args_os().skip(1)).env(HAS_FLAGS, "1").exec();
    panic!("cannot start again: {error}");
}
