//! Every gridjudge command, for a problem that gridjudge has never heard of.

fn main() -> std::process::ExitCode {
    gridjudge::run([&own_problem::PICTURES])
}
