//! Files that a program may use in place of its standard streams, as on USACO.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The names of an input file and an output file. It parses from `NAME` or from `IN,OUT`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NamedFiles {
    /// The file that holds the input.
    pub input: String,
    /// The file that stands for standard output, if the program makes it.
    pub output: String,
}

impl FromStr for NamedFiles {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (input, output) = match text.split_once(',') {
            Some((input, output)) => (input.to_owned(), output.to_owned()),
            None => (format!("{text}.in"), format!("{text}.out")),
        };
        let is_name = |name: &str| !["", ".", ".."].contains(&name) && !name.contains(['/', ',']);
        if text.is_empty() || !is_name(&input) || !is_name(&output) || input == output {
            return Err("expected NAME, or two different names as IN,OUT, with no folder in them");
        }
        Ok(Self { input, output })
    }
}

impl fmt::Display for NamedFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.input.strip_suffix(".in") {
            Some(name) if self.output.strip_suffix(".out") == Some(name) => f.write_str(name),
            _ => write!(f, "{},{}", self.input, self.output),
        }
    }
}
