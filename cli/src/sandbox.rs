//! Whether programs are confined.

use clap::Args;
#[cfg(unix)]
use gridjudge_runner::Sandbox;

#[derive(Args, Clone, Copy)]
pub(crate) struct SandboxOption {
    /// Run programs unconfined, with your files and your network
    #[arg(long = "no-sandbox")]
    pub(crate) is_off: bool,
}

/// Who wrote the programs that a command runs.
#[cfg(unix)]
#[derive(Clone, Copy)]
pub(crate) enum Authors {
    User,
    Others,
}

#[cfg(unix)]
impl SandboxOption {
    /// Where the system cannot confine, the user's own programs run after a warning, and others do not run.
    pub(crate) fn open(
        self,
        authors: Authors,
        private: Vec<std::path::PathBuf>,
    ) -> anyhow::Result<Option<Sandbox>> {
        if self.is_off {
            return Ok(None);
        }
        match (Sandbox::new(private), authors) {
            (Ok(sandbox), _) => Ok(Some(sandbox)),
            (Err(cause), Authors::Others) => anyhow::bail!(
                "this system cannot confine programs, because {cause:#}; to run them anyway, with your \
                 files and your network, add --no-sandbox"
            ),
            (Err(cause), Authors::User) => {
                crate::output::warning(&format!(
                    "programs run without the sandbox, with your files and your network, because {cause:#}"
                ));
                Ok(None)
            }
        }
    }

    /// For a command that gives a verdict again, after a space.
    pub(crate) fn flag(self) -> &'static str {
        if self.is_off { " --no-sandbox" } else { "" }
    }
}
