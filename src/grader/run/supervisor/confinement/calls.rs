//! The system calls that a program may make. Each reaches only the program's own processes, or a
//! path that Landlock checks, or only tells about a path.

use libc::*;
use rustix::process::Pid;
use rustix::thread::gettid;

use super::filter::Call;
use super::paths::{guards_signals, guards_truncation};
use crate::grader::run::sandbox::Sandbox;

#[rustfmt::skip]
const PLAIN: &[c_long] = &[
    // Open files.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_fstat, SYS_fstatfs, SYS_getdents64, SYS_sendfile, SYS_copy_file_range,
    // Paths.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_linkat,
    SYS_symlinkat, SYS_mknodat,
    // Pipes and pairs of sockets, and waiting for them.
    SYS_pipe2, SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt, SYS_eventfd2, SYS_ppoll, SYS_pselect6, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait,
    // Memory.
    SYS_brk, SYS_mmap, SYS_mremap, SYS_munmap, SYS_mprotect, SYS_madvise, SYS_msync,
    // Processes and threads.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    // Handling signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime,
    // Facts about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getresuid,
    SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_getpriority,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min,
    SYS_sched_get_priority_max, SYS_getcpu, SYS_uname, SYS_sysinfo, SYS_getrandom,
];

/// The older forms of those calls, which only x86 has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLD_PLAIN: &[c_long] = &[
    SYS_creat, SYS_dup2, SYS_getdents, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_unlink,
    SYS_rmdir, SYS_rename, SYS_link, SYS_symlink, SYS_mknod, SYS_pipe, SYS_poll, SYS_select,
    SYS_epoll_create, SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_pause, SYS_alarm,
    SYS_time, SYS_getpgrp, SYS_getrlimit,
];

/// The owner's right to list, change and enter a folder.
const OWNERS_RIGHTS: i32 = 0o700;

/// Call it in the thread that will start the programs. They stay in `group`.
pub fn allowed(sandbox: &Sandbox, group: Pid) -> Vec<Call> {
    let mut calls = Vec::from_iter(PLAIN.iter().copied().map(Call::any));
    calls.extend(opening(SYS_openat, 2));
    calls.push(making_a_folder(SYS_mkdirat, 2));
    #[cfg(target_arch = "x86_64")]
    {
        calls.extend(OLD_PLAIN.iter().copied().map(Call::any));
        calls.extend(opening(SYS_open, 1));
        calls.push(making_a_folder(SYS_mkdir, 1));
    }
    calls.push(Call::any(SYS_umask).where_argument_has_bits(0, OWNERS_RIGHTS, 0));
    calls.extend(guards_truncation().then(|| Call::any(SYS_truncate)));
    // A linker must make its output executable, and a build runs none of the student's code.
    if sandbox.build_folder.is_some() {
        calls.extend(CHANGING_A_MODE.iter().copied().map(Call::any));
    }
    calls.extend(controlling_a_file());
    // These two kinds of socket can talk only to the other of their pair.
    let pair = |kind| {
        Call::any(SYS_socketpair)
            .where_argument_is(0, AF_UNIX)
            .where_argument_has_bits(1, 0xf, kind)
    };
    calls.extend([SOCK_STREAM, SOCK_SEQPACKET].map(pair));
    calls.extend(cloning());
    calls.extend(signalling());
    calls.push(Call::any(SYS_setpgid).where_argument_is(1, group.as_raw_pid()));
    // Process 0 is the caller.
    calls.push(Call::any(SYS_prlimit64).where_argument_is(0, 0));
    calls.extend(
        [PR_SET_NAME, PR_GET_NAME].map(|option| Call::any(SYS_prctl).where_argument_is(0, option)),
    );
    calls
}

/// Calls that would reach beyond the run, but that ordinary programs make in passing, as when they
/// copy a file or open a database. An error would stop those programs.
pub fn ignored(sandbox: &Sandbox, group: Pid) -> Vec<Call> {
    let owners = [SYS_fchown, SYS_fchownat];
    let attributes = [SYS_listxattr, SYS_llistxattr, SYS_flistxattr];
    let others = [SYS_flock, SYS_setsockopt, SYS_setsid, SYS_setpriority, SYS_sched_setaffinity];
    let mut numbers = [&owners[..], &attributes, &others].concat();
    #[cfg(target_arch = "x86_64")]
    numbers.extend([SYS_chown, SYS_lchown, SYS_utime, SYS_utimes]);
    if sandbox.build_folder.is_none() {
        numbers.extend(CHANGING_A_MODE);
    }
    let mut calls = Vec::from_iter(numbers.into_iter().map(Call::any));
    // `utimensat(folder, path, times)` is ignored if `path` is null or `times` is not. With a path
    // and no times it must fail, or Python's `Path.touch` would never create the file.
    calls.extend([
        Call::any(SYS_utimensat).where_argument_is(1, 0),
        Call::any(SYS_utimensat).where_argument_is_not(2, 0),
    ]);
    let locks = [F_SETLK, F_SETLKW, F_OFD_SETLK, F_OFD_SETLKW];
    calls.extend(locks.map(|command| Call::any(SYS_fcntl).where_argument_is(1, command)));
    calls.push(Call::any(SYS_setpgid).where_argument_is_not(1, group.as_raw_pid()));
    calls
}

const CHANGING_A_MODE: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// A file may be emptied only as it is opened for writing, which every Landlock checks.
fn opening(number: c_long, flags: u8) -> [Call; 3] {
    [
        Call::any(number).where_argument_has_bits(flags, O_RDWR | O_WRONLY | O_TRUNC, O_RDONLY),
        Call::any(number).where_argument_has_bits(flags, O_RDWR | O_WRONLY, O_WRONLY),
        Call::any(number).where_argument_has_bits(flags, O_RDWR | O_WRONLY, O_RDWR),
    ]
}

/// The supervisor must be able to measure and delete every folder.
fn making_a_folder(number: c_long, mode: u8) -> Call {
    Call::any(number).where_argument_has_bits(mode, OWNERS_RIGHTS, OWNERS_RIGHTS)
}

fn controlling_a_file() -> impl Iterator<Item = Call> {
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK];
    let requests = [TCGETS, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    let commands = commands.map(|command| Call::any(SYS_fcntl).where_argument_is(1, command));
    commands
        .into_iter()
        .chain(requests.map(|it| Call::any(SYS_ioctl).where_argument_is(1, it as i32)))
}

/// A fork, a `vfork` and a thread, which are the three things that `sampling` can measure.
fn cloning() -> [Call; 3] {
    let ids = CLONE_PARENT_SETTID | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID;
    let incidental = CSIGNAL | ids | CLONE_SETTLS | CLONE_SYSVSEM | CLONE_DETACHED;
    let thread = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD;
    [0, CLONE_VM | CLONE_VFORK, thread]
        .map(|it| Call::any(SYS_clone).where_argument_has_bits(0, !incidental, it))
}

fn signalling() -> Vec<Call> {
    if !guards_signals() {
        // Only a signal to the caller's whole group is known to stay within the run.
        return vec![Call::any(SYS_kill).where_argument_is(0, 0)];
    }
    // Landlock counts this thread as one of the run's, and a signal to it would end the supervisor.
    let launcher = gettid().as_raw_pid();
    vec![
        Call::any(SYS_kill).where_argument_is_not(0, launcher),
        Call::any(SYS_tkill).where_argument_is_not(0, launcher),
        Call::any(SYS_tgkill).where_argument_is_not(1, launcher),
    ]
}
