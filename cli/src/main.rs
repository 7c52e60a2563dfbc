//! The `gridjudge` command.

#[cfg(all(target_os = "linux", feature = "huge-pages"))]
mod huge_page;

fn main() -> std::process::ExitCode {
    gridjudge::run(gridjudge_problems::PROBLEMS)
}
