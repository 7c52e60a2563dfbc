//! The program that printed commands start with.

use std::sync::OnceLock;

use super::Problem;

/// The command that has the built-in problems.
pub const COMMAND: &str = "gridjudge";

static PROGRAM: OnceLock<String> = OnceLock::new();

/// Makes printed commands start with this word, for a program of one's own that has them all.
pub fn name_program(name: String) {
    PROGRAM.get_or_init(|| name);
}

impl Problem {
    /// Its [`command`](Self::command) if that was chosen, or else the program that is running it.
    pub fn program(&self) -> &'static str {
        let is_chosen = ![self.name, COMMAND].contains(&self.command);
        PROGRAM.get().filter(|_| !is_chosen).map_or(self.command, String::as_str)
    }
}
