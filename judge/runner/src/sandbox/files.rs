//! The policy on files, as Landlock's rules.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access as _, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetStatus, make_bitflags,
};

/// The newest version of Landlock that is of use and that the kernel has. Version 2 came with Linux
/// 5.19. Version 3 came with 6.2, and also covers truncation.
static VERSION: LazyLock<Option<ABI>> =
    LazyLock::new(|| [ABI::V3, ABI::V2].into_iter().find(|&abi| empty_ruleset(abi).is_ok()));
const READ: BitFlags<AccessFs> = make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute});
/// With no links, pipes or devices among its files, the judge can safely open what a program leaves.
const WRITE: BitFlags<AccessFs> = make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});

pub(super) fn version() -> Result<ABI> {
    VERSION.context("its kernel is older than Linux 5.19, or has Landlock turned off")
}

/// It allows nothing. Unlike the crate's default, it is an error if the kernel lacks any part.
fn empty_ruleset(abi: ABI) -> Result<RulesetCreated> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    Ok(ruleset.handle_access(AccessFs::from_all(abi))?.create()?)
}

/// It allows a program to read some paths, to list some folders and to write in others.
pub(crate) fn ruleset(
    reads: &[OsString],
    lists: &[OsString],
    writes: &[OsString],
) -> Result<RulesetCreated> {
    let abi = version()?;
    let mut ruleset = empty_ruleset(abi)?;
    for (paths, rights) in
        [(reads, READ), (lists, AccessFs::ReadDir.into()), (writes, READ | WRITE)]
    {
        for path in paths {
            // The policy names the files of many systems, and each has only some.
            let Ok(file) = PathFd::new(path) else { continue };
            let is_folder = Path::new(path).is_dir();
            let known = if is_folder { AccessFs::from_all(abi) } else { AccessFs::from_file(abi) };
            (&mut ruleset).add_rule(PathBeneath::new(file, rights & known))?;
        }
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
