//! `check --each` is confined as a submission is.

use std::os::unix::fs::symlink;

use predicates::{prelude::*, str::contains};

use crate::{
    grade::with_one_case,
    support::{Folder, has_tool},
};

fn check(folder: &Folder, args: &str) -> assert_cmd::assert::Assert {
    let args = format!("check --cases own --timeout 60 {args}");
    folder.run(&Vec::from_iter(args.split(' ')), "")
}

#[test]
fn a_program_reads_only_its_path_and_what_is_allowed() {
    let folder = with_one_case().with("key", "Waiting for play ...\n");
    let script = format!("rm -f {0:?}; cat {0:?} > copy && cat copy", folder.path("key"));
    let folder = folder.with("a/main.sh", script);
    check(&folder, "--each a -- sh {}/main.sh").code(1);
    check(&folder, "--allow-read key --each a -- sh {}/main.sh").success();
    assert!(folder.path("key").exists() && !folder.path("copy").exists());
}

#[test]
fn an_allowed_file_is_found_from_the_scratch_folder() {
    let folder = with_one_case().with("run.sh", "cat $1").with("a", "Waiting for play ...\n");
    check(&folder, "--allow-read run.sh --each a -- sh run.sh {}").success();
}

#[test]
fn a_link_does_not_open_its_target() {
    let folder = with_one_case().with("key", "secret");
    symlink("key", folder.path("a")).unwrap();
    check(&folder, "--format json --each a -- cat {}")
        .code(2)
        .stdout(contains("secret").not())
        .stderr(contains("it is a link"));
}

#[test]
fn an_interpreter_has_its_toolchain_and_the_memory_limit() {
    let folder = with_one_case().with("a.py", "b'a' * (50 << 20)\nprint('Waiting for play ...')");
    if has_tool("python3") {
        check(&folder, "--each a.py -- python3 {}").success();
        check(&folder, "--memory 40M --format json --each a.py -- python3 {}")
            .code(1)
            .stdout(contains("of memory"));
    }
}
