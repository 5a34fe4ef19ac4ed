//! What only Windows needs.

use crate::{
    check::{STUDENT, report},
    support::{Folder, stdout},
};

fn with_one_case() -> Folder {
    Folder::new()
        .with("own/a.in", "1.1\n1.1\n*\n")
        .with("own/a.out", "Failed movement of O\nWaiting for play ...\n")
}

#[test]
fn wildcards_are_expanded() {
    let folder = Folder::new().with("a.in", "*").with("b.in", "*");
    folder.run(&["*.in"], "").success().stdout("Waiting for play ...\n".repeat(2));
}

#[test]
fn a_file_that_is_no_executable_costs_only_its_own_mark() {
    let args = [
        "check",
        "--cases",
        "own",
        "--timeout",
        "60",
        "--format",
        "csv",
        "--no-confine",
        "--each",
        "bad.exe",
        &STUDENT,
        "--",
        "{}",
    ];
    let marks = stdout(&with_one_case().with("bad.exe", "text").run(&args, "").code(1));
    assert!(marks.contains("bad.exe,0,") && marks.contains("student.exe,100,"), "{marks}");
}

#[test]
fn a_programs_children_end_with_it() {
    let folder = with_one_case();
    assert_eq!(report(&folder, &["--cases", "own"], &[&STUDENT, "leaves-a-child"])["mark"], 100.0);
    // A child that lived on would still hold its lock.
    let lock = std::fs::File::open(folder.path("child.lock")).unwrap();
    let is_free = (0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        lock.try_lock().is_ok()
    });
    assert!(is_free);
}
