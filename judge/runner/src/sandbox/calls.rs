//! The policy on system calls, as seccomp's filters.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use anyhow::{Context, Result};
use landlock::ABI;
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter,
};
use syscalls::Sysno;

use super::files;
use super::policy::{ALLOWED, FORBIDDEN, LIMITED, SUPERVISED, UNSUPPORTED};

/// For each call's number, the arguments that match. With none listed, any do.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Leaves root only its right to pass over the modes of files, which `sudo` needs to read a source.
pub(crate) fn drop_privileges() -> Result<()> {
    let mut sets = capabilities(None)?;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.effective &= CapabilitySet::DAC_OVERRIDE;
    sets.inheritable = CapabilitySet::empty();
    set_capabilities(None, sets)?;
    Ok(set_no_new_privs(true)?)
}

/// Binds this thread and its later children. Their supervised calls wait for a reply on the result.
pub(crate) fn restrict() -> Result<OwnedFd> {
    use SeccompAction::{Allow, Errno};
    let mut supervised = rules(SUPERVISED);
    supervised.extend(opening(libc::O_TMPFILE, libc::O_TMPFILE)?);
    let listener = supervise(supervised)?;
    if files::version()? == ABI::V2 {
        refuse_truncation()?;
    }
    apply_filter(&filter(rules(FORBIDDEN), Errno(libc::EPERM as u32), Allow)?)?;
    apply_filter(&filter(rules(UNSUPPORTED), Errno(libc::EOPNOTSUPP as u32), Allow)?)?;

    // The strictest filter wins, so this one lets through what the others decide. It comes last,
    // since it refuses further filters.
    let mut known = rules(&[ALLOWED, SUPERVISED, FORBIDDEN, UNSUPPORTED].join(" "));
    for limited in LIMITED {
        let rule = |&value: &i32| rule(limited.argument, limited.mask, value);
        let call = number(limited.call).with_context(|| format!("it has no {}", limited.call))?;
        known.insert(call, limited.values.iter().map(rule).collect::<Result<_>>()?);
    }
    apply_filter(&filter(known, Allow, Errno(libc::ENOSYS as u32))?)?;
    Ok(listener)
}

/// Refuses the ways to empty a file without opening it for writing, which an old Landlock allows.
fn refuse_truncation() -> Result<()> {
    let mut refused = rules("truncate");
    for mode in [libc::O_RDONLY, libc::O_ACCMODE] {
        for (call, rules) in opening(libc::O_TRUNC | libc::O_ACCMODE, libc::O_TRUNC | mode)? {
            refused.entry(call).or_default().extend(rules);
        }
    }
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    Ok(apply_filter(&filter(refused, refusal, SeccompAction::Allow)?)?)
}

/// A filter binds only the thread that installs it, so one can try it and then end.
pub(super) fn ensure_supported() -> Result<()> {
    files::version()?;
    std::fs::metadata("/proc/thread-self/children").context("its /proc does not list children")?;
    let attempt = std::thread::spawn(|| {
        set_no_new_privs(true)?;
        supervise(Rules::new()).map(drop)
    });
    attempt.join().expect("trying a filter does not panic")
}

/// The calls that open a file, where these bits of their flags have this value.
fn opening(mask: i32, value: i32) -> Result<Rules> {
    let mut rules = Rules::new();
    for (name, argument) in [("open", 1), ("openat", 2)] {
        if let Some(call) = number(name) {
            rules.insert(call, vec![rule(argument, mask.cast_unsigned(), value)?]);
        }
    }
    Ok(rules)
}

fn rule(argument: u8, mask: u32, value: i32) -> Result<SeccompRule> {
    let comparison = SeccompCmpOp::MaskedEq(mask.into());
    let value = value.cast_unsigned().into();
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
    Ok(SeccompRule::new(vec![condition])?)
}

fn supervise(rules: Rules) -> Result<OwnedFd> {
    // The crate has no action that asks a supervisor, so another stands in for it.
    let mut program = filter(rules, SeccompAction::Trace(0), SeccompAction::Allow)?;
    for instruction in program.iter_mut().filter(|one| one.k == libc::SECCOMP_RET_TRACE) {
        instruction.k = libc::SECCOMP_RET_USER_NOTIF;
    }
    let program =
        libc::sock_fprog { len: program.len().try_into()?, filter: program.as_mut_ptr().cast() };
    let flags =
        libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    // SAFETY: the instructions have the kernel's layout and outlive the call, which copies them.
    let listener = unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    };
    if listener < 0 {
        return Err(io::Error::last_os_error()).context("its kernel refuses a seccomp filter");
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) })
}

/// A call through another processor's interface ends the program.
fn filter(rules: Rules, on_match: SeccompAction, otherwise: SeccompAction) -> Result<BpfProgram> {
    let processor =
        std::env::consts::ARCH.try_into().ok().context("its processor is not supported")?;
    Ok(SeccompFilter::new(rules, otherwise, on_match, processor)?.try_into()?)
}

/// Newer processors lack the older calls, which are passed over.
fn rules(names: &str) -> Rules {
    names.split_whitespace().filter_map(number).map(|call| (call, Vec::new())).collect()
}

fn number(name: &str) -> Option<i64> {
    name.parse::<Sysno>().ok().map(|call| call.id().into())
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_policy_is_a_system_call_and_has_one_rule() {
        let lists = [ALLOWED, SUPERVISED, FORBIDDEN, UNSUPPORTED].join(" ");
        let mut names: Vec<&str> = lists.split_whitespace().collect();
        names.extend(LIMITED.map(|limited| limited.call));
        let unknown: Vec<&&str> = names.iter().filter(|name| number(name).is_none()).collect();
        assert_eq!(unknown, [&"fstatat"], "only Arm's name for newfstatat is unknown here");
        assert_eq!(rules(&names.join(" ")).len(), names.len() - 1);
    }

    #[test]
    fn for_an_old_landlock_only_a_file_that_is_open_for_writing_can_be_emptied() {
        use rustix::fs::{Mode, OFlags, open};

        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "kept").unwrap();
        let path = std::ffi::CString::new(file.path().to_str().unwrap()).unwrap();
        let attempts = std::thread::spawn(move || {
            refuse_truncation().unwrap();
            // SAFETY: the path is a live C string.
            assert_eq!(unsafe { libc::truncate(path.as_ptr(), 0) }, -1);
            assert!(open(&path, OFlags::RDONLY | OFlags::TRUNC, Mode::empty()).is_err());
            assert_eq!(std::fs::read(&file).unwrap(), b"kept");
            assert!(open(&path, OFlags::WRONLY | OFlags::TRUNC, Mode::empty()).is_ok());
        });
        attempts.join().unwrap();
    }
}
