//! The policy on files, as Landlock's rules.

use std::io;
use std::path::Path;

use anyhow::{Result, anyhow};
use landlock::{
    ABI, Access as _, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetStatus, make_bitflags,
};

use super::Access;

/// The first that covers truncation. It came with Linux 6.2.
const LEAST_ABI: ABI = ABI::V3;
const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute});
/// With no links, pipes or devices among its files, the judge can safely open what a program leaves.
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});

/// It allows nothing. Unlike the crate's default, it is an error if the kernel lacks any part.
pub(super) fn empty_ruleset() -> Result<RulesetCreated> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let created = ruleset.handle_access(AccessFs::from_all(LEAST_ABI)).and_then(Ruleset::create);
    created.map_err(|_| anyhow!("its kernel is older than Linux 6.2, or has Landlock turned off"))
}

pub(crate) fn ruleset(access: &Access, input: &Path, scratch: &Path) -> Result<RulesetCreated> {
    let mut ruleset = empty_ruleset()?;
    let mut allow = |path: &Path, rights: BitFlags<AccessFs>| {
        // The policy names the files of many systems, and each has only some.
        let Ok(file) = PathFd::new(path) else { return Ok(()) };
        let rights = if path.is_dir() { rights } else { rights & AccessFs::from_file(LEAST_ABI) };
        (&mut ruleset).add_rule(PathBeneath::new(file, rights)).map(drop)
    };
    allow(input, READ)?;
    allow(scratch, READ | WRITE)?;
    allow("/dev/null".as_ref(), READ | WRITE)?;
    for path in &access.reads {
        allow(path.as_ref(), READ)?;
    }
    for folder in &access.lists {
        allow(folder.as_ref(), AccessFs::ReadDir.into())?;
    }
    for folder in &access.writes {
        allow(folder.as_ref(), READ | WRITE)?;
    }
    Ok(ruleset)
}

/// Binds this process, and adds its own folder in `/proc` to the rules. It allocates nothing, so it
/// may be called in a new process.
pub(crate) fn restrict(ruleset: &RulesetCreated) -> io::Result<()> {
    let mut ruleset = ruleset.try_clone()?;
    let own = std::fs::File::open("/proc/self")?;
    let status = (&mut ruleset)
        .add_rule(PathBeneath::new(own, READ))
        .map(drop)
        .and_then(|()| ruleset.restrict_self());
    match status {
        Ok(status) if status.ruleset == RulesetStatus::FullyEnforced => Ok(()),
        _ => Err(io::Error::from_raw_os_error(libc::ENOSYS)),
    }
}
