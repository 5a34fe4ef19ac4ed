//! `decisions.csv`, as triqui writes it and as teachers save it.

use std::fs;

use predicates::str::contains;
use serde_json::json;

use crate::{
    grade::{WAITS, grade, results, with_one_case},
    gradebook::latin_1,
    support::{Folder, has_tool, utf16},
};

const ARGS: [&str; 5] = ["class", "--cases", "own", "--gradebook", "book.csv"];
const HEADER: &str = "student,id,file,mark,max,comment\n";
const BOOK: &str = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,\"Peña, Ana\",,5\n\
    Participant 2,李 明,,5\nParticipant 3,Luis,,5\nParticipant 4,Ζωή,,5\n";
const COMMENT: &str = "Bien, pero en PDF; \"súbelo\" otra vez";

/// Three students who all need review, so that nothing is built, once they have been marked.
fn marked_class() -> Folder {
    let folder =
        ["Peña, Ana_1", "李 明_2", "Luis_3"].iter().fold(with_one_case(), |folder, student| {
            folder.with(format!("class/{student}_assignsubmission_file/a.pdf"), "")
        });
    let folder = folder.with("book.csv", BOOK);
    grade(&folder, &ARGS).code(1);
    folder
}

#[test]
fn a_decision_reaches_every_output_however_the_file_was_saved() {
    let stored = format!(
        "\u{feff}{HEADER}\"Peña, Ana\",1,,4.5,5,\"Bien, pero en PDF; \"\"súbelo\"\" otra vez\"\n李 明,2,,,5,\nLuis,3,,,5,\n"
    );
    let by_spreadsheet = "Nota;ID;Student;Max;Mark;File;Comment\r\n=1+1;3;Luis;5;;;\r\n;2;? ?;5;;;\r\n\
        ;1;Peña, Ana;10;9,0;;\"Bien, pero en PDF; \"\"súbelo\"\" otra vez\"\r\n;;;;;;\r\n";
    let folder = marked_class();
    for file in [stored.clone().into_bytes(), latin_1(by_spreadsheet), utf16(&stored[3..])] {
        fs::write(folder.path("marks/decisions.csv"), &file).unwrap();
        grade(&folder, &ARGS)
            .code(1)
            .stdout(contains("Marked by you\n  Peña, Ana (1)  4.5 of 5\n"));
        assert_eq!(fs::read(folder.path("marks/decisions.csv")).unwrap(), file);
        assert_eq!(folder.read("marks/gradebook.csv"), BOOK.replacen(",,5", ",4.5,5", 1));
        assert_eq!(
            folder.read("marks/feedback/Peña, Ana_1.txt"),
            format!(
                "Mark: 4.5 out of 5, given by your teacher\n\nYour teacher says:\n  {COMMENT}\n"
            )
        );
        let row = &results(&folder)["Peña, Ana"];
        assert_eq!(
            [&row["status"], &row["mark"], &row["decision"]["comment"]],
            [&json!("marked"), &json!(90.0), &json!(COMMENT)]
        );
        assert!(
            folder.read("marks/marks.csv").contains(",90,")
                && folder.read("marks/report.html").contains("4.5 of 5")
        );
    }
}

#[test]
fn rows_are_added_and_what_was_typed_stays() {
    if !has_tool("gcc") {
        return;
    }
    let typed = "student;id;file;mark;max;comment;mía\r\nPeña, Ana;1;;4,5;5;;\"a\r\nb\"\r\n? ?;2;;;5;;\r\nLuis;3;;;5;;";
    let folder = marked_class()
        .with("marks/decisions.csv", latin_1(typed))
        .with("book.csv", BOOK.replace(",5\n", ",10\n"))
        .with("class/Ζωή_4_assignsubmission_file/a.pdf", "")
        .with("class/=Eva_5_assignsubmission_file/a.c", WAITS);
    grade(&folder, &ARGS).code(1);
    let wanted = typed
        .replace("mía\r\n", "mía\r\n'=Eva;5;;;100;;\r\nΖωή;4;;;10;;\r\n")
        .replace(";;;5", ";;;10");
    assert_eq!(folder.read("marks/decisions.csv"), format!("\u{feff}{wanted}"));
    assert!(folder.read("marks/gradebook.csv").contains("Ana\",9,10\n"));
}

#[test]
fn a_picked_file_is_marked_until_the_student_hands_in_again() {
    if !has_tool("gcc") {
        return;
    }
    let folder = with_one_case().with("class/a.c", WAITS).with("class/b/new.c", WAITS);
    let args = ["class", "--cases", "own"];
    grade(&folder, &args).success();
    let folder = folder.with("class/b/old.c", WAITS.replace("Waiting for play ...", "Tie"));
    grade(&folder, &args).code(1);
    assert_eq!(
        folder.read("marks/decisions.csv"),
        format!("\u{feff}{HEADER}b,,,,100,\na,,,,100,\n")
    );

    let folder =
        folder.with("marks/decisions.csv", format!("{HEADER}b,,new.c,,100,\na,,,50,100,Late\n"));
    grade(&folder, &args).success();
    assert_eq!(
        [&results(&folder)["b"]["mark"], &results(&folder)["b"]["file"]],
        [&json!(100.0), &json!("new.c")]
    );
    assert_eq!(results(&folder)["a"]["decision"]["automatic_mark"], 100.0);

    fs::remove_file(folder.path("class/b/new.c")).unwrap();
    grade(&folder, &args).code(1).stdout(contains("b  your decision was about other work"));
}

#[test]
fn someone_who_handed_in_nothing_can_be_given_a_mark() {
    let folder = marked_class().with("marks/decisions.csv", format!("{HEADER},4,,0,,\n"));
    grade(&folder, &ARGS).code(1);
    assert!(folder.read("marks/gradebook.csv").ends_with("Ζωή,0,5\n"));
}

#[test]
fn a_bad_decision_names_its_line_before_anything_is_written() {
    let faults = [
        ("Eva,,,1,5,", "no student is called `Eva`"),
        (",,,1,5,", "it names no student"),
        ("Luis,9,,1,5,", "no student has the id `9`"),
        ("Luis,1,,1,5,", "it names `Luis`, but the id is that of Peña, Ana (1)"),
        ("Luis,3,b.py,,5,", "`b.py` is no program"),
        ("Luis,3,,5.5,5,", "the mark is `5.5`: expected a number from 0 to 5"),
        ("Luis,3,,-1,5,", "the mark is `-1`"),
        ("Luis,3,,1,0,", "the max is `0`"),
        ("Luis,3,,4,5,5,", "it has more cells than the header"),
        ("Luis,3,,4,5,\"Good\nPeña,1,,4,5,", "a quote is opened"),
        ("李 明,2,,2,5,", "李 明 (2) has a decision on an earlier line"),
    ];
    let folder = marked_class();
    let before = folder.read("marks/results.jsonl");
    for (row, error) in faults {
        fs::write(folder.path("marks/decisions.csv"), format!("{HEADER}李 明,2,,1,5,\n{row}\n"))
            .unwrap();
        grade(&folder, &ARGS).code(2).stderr(contains(format!("decisions.csv: line 3: {error}")));
        assert_eq!(folder.read("marks/results.jsonl"), before);
    }
    let folder = folder.with("marks/decisions.csv", HEADER.replace("mark", "nota"));
    grade(&folder, &ARGS).code(2).stderr(contains("line 1: expected one column called `mark`"));
}
