//! Whether programs are confined.

use clap::Args;

#[derive(Args, Clone, Copy)]
pub(crate) struct SandboxOption {
    /// Run programs unconfined, with your files and your network
    #[arg(long = "no-sandbox")]
    pub(crate) is_off: bool,
}

#[cfg(unix)]
impl SandboxOption {
    /// Where the system cannot confine, it is an error if the code is someone else's.
    pub(crate) fn open(
        self,
        runs_others_code: bool,
        private: Vec<std::path::PathBuf>,
    ) -> anyhow::Result<Option<gridjudge_judge::Sandbox>> {
        if self.is_off {
            return Ok(None);
        }
        match gridjudge_judge::Sandbox::new(private) {
            Err(error) if runs_others_code => anyhow::bail!(
                "this system cannot confine programs, because {error:#}; to run them anyway, with your \
                 files and your network, add --no-sandbox"
            ),
            sandbox => Ok(sandbox.ok()),
        }
    }

    /// For a command that gives a verdict again, after a space.
    pub(crate) fn flag(self) -> &'static str {
        if self.is_off { " --no-sandbox" } else { "" }
    }
}
