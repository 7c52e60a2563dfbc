//! All that a confined program may do. Whatever is not listed here is refused.
//!
//! Beyond these lists, it may read its input, its own part of `/proc`, its sources and its
//! toolchain. It may write in its scratch folder, and a compiler also in the folder of its build.

/// The most processes and threads that a program may have at once.
pub(crate) const MOST_TASKS: u64 = 512;
/// The most bytes in its scratch folder, and in any one file.
pub(crate) const MOST_SCRATCH_BYTES: u64 = 256 << 20;

/// What it may read and run of the system. A name that ends in `*` stands for all that start so.
pub(super) const SYSTEM: &str = "
    /bin /sbin /lib* /usr/bin /usr/sbin /usr/lib* /usr/include /usr/share
    /usr/local/bin /usr/local/lib* /usr/local/include /nix/store /gnu/store /snap
    /etc/ld.so.* /etc/ld-musl* /etc/localtime /etc/locale.alias /etc/mime.types /etc/ssl/openssl.cnf
    /etc/pki/tls/openssl.cnf /etc/crypto-policies /etc/java* /etc/python* /etc/pypy* /etc/clang
    /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /proc/stat /proc/sys/vm
    /sys/devices/system/cpu /sys/kernel/mm/transparent_hugepage";

/// The variables that it inherits, beside its toolchain's. `HOME` and `TMPDIR` name its scratch folder.
pub(super) const VARIABLES: &str = "PATH LANG LC_ALL LC_CTYPE TZ";
/// The name that it is told for its user, since it cannot read the system's list of users.
pub(super) const USER: &str = "judge";

/// The system calls that it may make. Landlock decides which files they reach. A call that is in none
/// of these lists fails with `ENOSYS`, so that a library tries an older one.
pub(super) const ALLOWED: &str = "
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile splice
    copy_file_range open openat creat close close_range dup dup2 dup3 pipe pipe2 flock fsync fdatasync
    truncate ftruncate fadvise64 stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat
    faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir
    unlink unlinkat rename renameat renameat2 link linkat

    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime signalfd signalfd4
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt setsockopt

    brk mmap munmap mremap mprotect madvise msync mincore mlock munlock membarrier get_mempolicy mbind
    pkey_alloc pkey_free pkey_mprotect

    execve execveat wait4 waitid futex set_tid_address set_robust_list rseq arch_prctl
    personality sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min
    sched_get_priority_max getcpu setpgid setsid getrlimit setrlimit

    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack
    restart_syscall pause alarm getitimer setitimer timer_create timer_settime timer_gettime timer_delete
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage

    getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getresuid getresgid
    getgroups getpriority capget uname sysinfo getrandom
    landlock_create_ruleset landlock_add_rule landlock_restrict_self";

/// A call that it may make only with some values of one argument.
#[cfg(target_os = "linux")]
pub(super) struct Limited {
    pub(super) call: &'static str,
    pub(super) argument: u8,
    /// The bits of that argument which are compared.
    pub(super) mask: u32,
    pub(super) values: &'static [i32],
}

#[cfg(target_os = "linux")]
pub(super) const LIMITED: [Limited; 6] = {
    use libc::*;
    const ALL: u32 = u32::MAX;
    [
        // A pair of datagram sockets could send to any named socket.
        Limited {
            call: "socketpair",
            argument: 1,
            mask: 0xf,
            values: &[SOCK_STREAM, SOCK_SEQPACKET],
        },
        // 0 is the caller itself.
        Limited { call: "prlimit64", argument: 0, mask: ALL, values: &[0] },
        Limited { call: "sched_setaffinity", argument: 0, mask: ALL, values: &[0] },
        // `F_SETOWN` would signal another process.
        Limited {
            call: "fcntl",
            argument: 1,
            mask: ALL,
            values: &[
                F_DUPFD,
                F_DUPFD_CLOEXEC,
                F_GETFD,
                F_SETFD,
                F_GETFL,
                F_SETFL,
                F_GETLK,
                F_SETLK,
                F_SETLKW,
                F_GETPIPE_SZ,
            ],
        },
        // Others can change the attributes of a file that is open only for reading.
        Limited {
            call: "ioctl",
            argument: 1,
            mask: ALL,
            values: &[
                TCGETS as _,
                TIOCGWINSZ as _,
                FIONREAD as _,
                FIONBIO as _,
                FIOCLEX as _,
                FIONCLEX as _,
            ],
        },
        // `PR_SET_DUMPABLE` would hide its open files from the helper.
        Limited {
            call: "prctl",
            argument: 0,
            mask: ALL,
            values: &[PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS],
        },
    ]
};

/// The calls that wait for the helper's decision, in `helper/supervisor.rs`. It counts new tasks,
/// measures each that ends, keeps signals among the program's own processes, and changes modes only
/// where it may write. It also takes each `open` of a nameless file, and makes that in the scratch folder.
pub(crate) const SUPERVISED: &str = "
    clone fork vfork exit exit_group kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo
    chmod fchmod fchmodat";

/// These fail with `EPERM`, which says more to a person than `ENOSYS`.
pub(super) const FORBIDDEN: &str = "
    socket connect bind io_uring_setup ptrace process_vm_readv process_vm_writev symlink symlinkat
    mknod mknodat chown fchown lchown fchownat utime utimes futimesat utimensat setpriority mount unshare";

/// These fail with `EOPNOTSUPP`, as on a file system that lacks them, so libraries do without.
/// `fallocate` could fill a disk between two looks at the scratch folder.
pub(super) const UNSUPPORTED: &str = "
    fallocate getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr
    removexattr lremovexattr fremovexattr";
