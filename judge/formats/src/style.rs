//! The conventions that checkers and validators follow.

use strum::{Display, EnumString, VariantNames};

/// How a checker and a validator are called, and how they report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Style {
    /// `checker INPUT OUTPUT ANSWER` ends with 0 to accept, and with 1 or 2 to reject.
    #[default]
    Testlib,
    /// `checker INPUT ANSWER FEEDBACK/ < OUTPUT` ends with 42 to accept, and with 43 to reject.
    Kattis,
    /// `checker INPUT ANSWER OUTPUT` prints a score from 0 to 1.
    Cms,
    /// `checker INPUT OUTPUT ANSWER` prints `OK` to accept, and perhaps a percentage on line 3.
    Sinol,
}
