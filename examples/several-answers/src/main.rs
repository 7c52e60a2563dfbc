//! Every gridjudge command, for a problem that is no grid and has several right answers.

fn main() -> std::process::ExitCode {
    gridjudge::run([&several_answers::LINE_UP])
}
