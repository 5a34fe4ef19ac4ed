//! Marks that wait for the teacher, and `--confirm`.

use std::fs;

use predicates::{prelude::*, str::contains};
use serde_json::{Value, json};

use crate::{
    grade::{RIGHT, WAITS, grade, results, uploads, with_one_case},
    grade_downloads::outcomes,
    support::{BINARY, Folder, finish, has_tool, json_lines},
};

#[test]
fn a_student_sees_the_proposed_mark_and_all_the_feedback() {
    if !has_tool("gcc") {
        return;
    }
    let aborts_on_a_tie = RIGHT.replace(
        "    if (winner) printf",
        "if (!winner && marks == 9) abort();\nif (winner) printf",
    );
    let folder = Folder::new().with("a.c", aborts_on_a_tie);
    let report =
        |format| json_lines(&folder.run(&["check", "a.c", "--format", format], "").code(1));
    let row = &report("json")[0];
    assert_eq!(
        [&row["status"], &row["mark"], &row["proposed_mark"], &row["rules"]["tie"]],
        [&json!("needs-review"), &Value::Null, &json!(83.3), &json!("fail")]
    );
    assert_eq!(report("gradescope")[0]["score"], 83.3);
    let feedback = contains("Proposed mark: 83.3 out of 100").and(contains("Mistake 1"));
    folder.run(&["check", "a.c"], "").code(1).stdout(feedback).stderr("");
}

#[test]
fn new_work_has_to_be_confirmed_again() {
    if !has_tool("gcc") {
        return;
    }
    let book = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,A,,5\nParticipant 2,B,,5\n\
        Participant 3,C,,5\nParticipant 4,D,,5\n";
    let folder = with_one_case()
        .with("book.csv", book)
        .with("class/A_1_assignsubmission_file/a.c", "int main() {")
        .with("class/B_2_assignsubmission_file/b.c", "int main() {}")
        .with("class/C_3_assignsubmission_file/c.c", WAITS)
        .with("class/D_4_assignsubmission_file/d.rb", "");
    let run = |options: &[&str]| {
        grade(&folder, &[&["class", "--cases", "own", "--gradebook", "book.csv"], options].concat())
    };
    let marks = || {
        let rows = folder.read("marks/gradebook.csv");
        Vec::from_iter(rows.lines().skip(1).map(|row| row.split(',').nth(2).unwrap())).join(",")
    };
    run(&[]).code(1).stdout(contains("Proposed marks\n  A (1)  0 of 5").and(contains("--confirm")));
    assert_eq!((&*marks(), uploads(&folder).len()), (",,5,", 1));
    assert!(folder.read("marks/marks.csv").contains("A,1,build-failed,"));

    let decisions = "student,id,file,mark,max,comment\nB,2,,3,5,\n";
    fs::write(folder.path("marks/decisions.csv"), decisions).unwrap();
    for options in [&["--confirm"][..], &[]] {
        run(options).code(1);
        assert_eq!((&*marks(), uploads(&folder).len()), ("0,3,5,", 3));
        assert_eq!(results(&folder)["A"]["status"], "build-failed");
    }
    fs::write(folder.path("class/A_1_assignsubmission_file/a.c"), "int main(void) {").unwrap();
    run(&[]).code(1);
    assert_eq!(marks(), ",3,5,");

    fs::write(folder.path("class/A_1_assignsubmission_file/a.c"), "int main(int late) {").unwrap();
    run(&["--confirm"]).stdout(contains("still proposed are new in this report"));
    assert_eq!(marks(), ",3,5,");
    run(&["--confirm"]).stdout(contains("proposed").not());
    assert_eq!(marks(), "0,3,5,");
}

#[test]
fn chance_from_the_clock_shows_within_one_second() {
    if has_tool("gcc") {
        let source = RIGHT.replace("turn = FIRST", "turn = time(0) % 2 ? 'X' : 'O'");
        let ran = Folder::new().with("a.c", source).run(&["check", "a.c"], "");
        ran.code(2).stdout("").stderr(contains("it gave two answers"));
    }
}

#[test]
fn a_missing_compiler_is_nobodys_zero() {
    let folder = with_one_case().with("class/a.c", WAITS);
    let mut without_tools =
        folder.command(BINARY, &["grade", "class", "--out", "marks", "--confirm"]);
    without_tools.env("PATH", folder.path("none"));
    finish(without_tools, "").code(1);
    assert_eq!(outcomes(&folder)[0], "a: C needs `gcc`, which is not installed or does not work");
}
