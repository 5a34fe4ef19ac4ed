//! The limits on a whole run. Every program here stops by itself, a little past its limit.

use std::fs;

use crate::{
    grade::with_one_case,
    support::{BINARY, finish, has_tool, json_lines, stdout},
};

const START: &str = r#"#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#define TIMES(count) for (int n = 0; n < count; n++)
void *idle(void *unused) { sleep(20); return 0; }
void take(int mib) { memset(malloc(mib << 20), 1, mib << 20); }
char *name(int n) { static char text[20]; sprintf(text, "%d", n); return text; }
int file(int n, int mib) { int made = creat(name(n), 0600); ftruncate(made, mib << 20); return made; }
int main() {"#;

/// The feedback on a program that does this and then answers. Nothing may be left on the disk.
fn feedback(statements: &str) -> String {
    let source = format!("{START} {statements} puts(\"Waiting for play ...\"); }}");
    let folder = with_one_case().with("a.c", source);
    fs::create_dir(folder.path("tmp")).unwrap();
    let args = ["check", "a.c", "--cases", "own", "--memory", "40MiB", "--timeout", "60"];
    let with_few_files = ["-c", r#"ulimit -n 200; exec "$0" "$@""#, BINARY];
    let mut triqui = folder.command("sh", &[&with_few_files[..], &args].concat());
    triqui.env("TMPDIR", folder.path("tmp"));
    let feedback = stdout(&finish(triqui, ""));
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0, "{statements}");
    feedback
}

fn assert_each_passes(limit: &str, programs: &[&str]) {
    for statements in programs.iter().filter(|_| has_tool("gcc")) {
        let feedback = feedback(statements);
        assert!(feedback.contains(&format!("the limit of {limit}")), "{statements}\n{feedback}");
    }
}

#[test]
fn processes_and_threads_are_limited() {
    assert_each_passes("64 processes", &["TIMES(70) if (!fork()) idle(0), _exit(0);"]);
    assert_each_passes(
        "256 threads",
        &["pthread_t t; TIMES(270) pthread_create(&t, 0, idle, 0); idle(0);"],
    );
}

#[test]
fn memory_of_any_kind_counts() {
    assert_each_passes(
        "40.0 MiB of memory",
        &[
            "take(42); _exit(0);",
            "TIMES(3) if (!fork()) take(15), idle(0), _exit(0); idle(0);",
            "mmap(0, 42 << 20, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0); idle(0);",
        ],
    );
}

#[test]
fn the_scratch_folder_is_limited() {
    assert_each_passes(
        "64.0 MiB of files",
        &["TIMES(3) file(n, 30);", "TIMES(3) file(n, 30), unlink(name(n)); idle(0);"],
    );
    assert_each_passes("1000 files", &["TIMES(1010) close(file(n, 0));"]);
    assert_each_passes("40 nested folders", &[r#"TIMES(300) mkdir("d", 0700), chdir("d");"#]);
}

#[test]
fn a_run_within_the_limits_keeps_its_mark() {
    let forks_share_memory =
        "take(25); file(0, 60); TIMES(8) if (!fork()) usleep(100000), _exit(0); TIMES(8) wait(0);";
    let temporary_file = "if (!tmpfile()) return 1;";
    let no_lasting_memory = "if (shmget(IPC_PRIVATE, 0, 0600) != -1 || errno != ENOSYS) return 1;";
    if has_tool("gcc") {
        let feedback = feedback(&[forks_share_memory, temporary_file, no_lasting_memory].concat());
        assert!(feedback.starts_with("Mark: 100"), "{feedback}");
    }
}

#[test]
fn a_child_ends_with_its_run() {
    let folder = with_one_case().with("a.sh", "setsid sleep 600 & echo $! >&2; exit 1");
    let args =
        ["check", "--cases", "own", "--format", "gradescope", "--each", "a.sh", "--", "sh", "{}"];
    let report = json_lines(&folder.run(&args, "")).remove(0).to_string();
    let errors = report.split_once("error output:\\n").unwrap().1;
    let child: u32 = errors.split('\\').next().unwrap().trim().parse().unwrap();
    assert!(!fs::exists(format!("/proc/{child}")).unwrap());
}
