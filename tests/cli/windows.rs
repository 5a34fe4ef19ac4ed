//! What only Windows needs.

use std::{
    fs::{self, File},
    os::windows::fs::OpenOptionsExt,
};

use predicates::str::contains;

use crate::{
    check::{STUDENT, report},
    support::{BINARY, Folder, finish, has_tool, stdout, utf16},
};

const ANSWER: &str = "print('Failed movement of O\\nWaiting for play ...')";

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
    let lock = File::open(folder.path("child.lock")).unwrap();
    let is_free = (0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        lock.try_lock().is_ok()
    });
    assert!(is_free);
}

#[test]
fn a_python_program_has_a_home_and_a_shell() {
    if !has_tool("python") {
        return;
    }
    let program = format!(
        "import os, pathlib, tempfile\n\
        assert pathlib.Path.home() in pathlib.Path.cwd().parents and os.system('exit 3') == 3\n\
        tempfile.TemporaryFile().close()\n{ANSWER}"
    );
    let folder = with_one_case().with("Programación 1/José Muñoz.py", program);
    let args = ["check", "Programación 1\\José Muñoz.py", "--cases", "own", "--timeout", "60"];
    folder.run(&args, "").success();
    let mut confined = folder.command(BINARY, &[]);
    confined.args(args);
    finish(confined, "").code(2).stderr(contains("--no-confine"));
}

#[test]
fn a_week_of_marking_with_a_result_open_in_a_spreadsheet() {
    if !has_tool("python") {
        return;
    }
    let book = "Identifier,Full name,Grade,Maximum grade\r\n\
        Participant 1,José Muñoz,,5\r\nParticipant 2,李 明,,5\r\n";
    let folder = with_one_case()
        .with("hoja de calificación.csv", utf16(book))
        .with("mi clase/José Muñoz_1_assignsubmission_file/a.py", ANSWER)
        .with("mi clase/李 明_2_assignsubmission_file/a.py", "print(");
    let grade = || {
        let class = ["grade", "mi clase\\", "--gradebook", "hoja de calificación.csv"];
        let options = ["--out", "notas", "--cases", "own", "--timeout", "60", "--no-confine"];
        folder.run(&[&class[..], &options].concat(), "")
    };
    grade().code(1).stdout(contains("Marked 1 of 2 students"));
    let decisions = folder.read("notas/decisions.csv").replace(",2,,,", ",2,,2.5,");
    fs::write(folder.path("notas/decisions.csv"), decisions).unwrap();

    // A spreadsheet lets others only read what it has open.
    let open = |name| {
        let file = File::options().read(true).write(true).share_mode(1).open(folder.path(name));
        file.unwrap()
    };
    let (_decisions, gradebook) = (open("notas/decisions.csv"), open("notas/gradebook.csv"));
    let marks = folder.read("notas/marks.csv");
    grade().code(2).stderr(contains("gradebook.csv: it is open in another program"));
    assert_eq!(folder.read("notas/marks.csv"), marks);
    drop(gradebook);
    grade().success();
    let filled = book.replacen(",,", ",5,", 1).replacen(",,", ",2.5,", 1);
    assert_eq!(fs::read(folder.path("notas/gradebook.csv")).unwrap(), utf16(&filled));
}

#[test]
fn what_powershell_pipes_and_redirects_is_read() {
    let playlist = "1.1\r\n1.1\r\n*\r\n";
    let answer = "Failed movement of O\nWaiting for play ...\n";
    // Version 5 redirects as UTF-16, and pipes with a byte-order mark once it is set to UTF-8.
    let folder = Folder::new().with("juego número 1.txt", utf16(playlist));
    folder.run(&[".\\juego número 1.txt"], "").success().stdout(answer);
    folder.run(&[], format!("\u{feff}{playlist}")).success().stdout(answer);
}
