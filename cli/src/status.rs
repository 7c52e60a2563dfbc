//! How a command that did its job ended.

#[cfg(not(unix))]
pub(crate) const NEEDS_UNIX: &str = "running programs needs Unix; on Windows, use WSL";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine,
    Finding,
}

impl Status {
    pub(crate) fn finding_if(is_finding: bool) -> Self {
        if is_finding { Self::Finding } else { Self::Fine }
    }
}
