//! Only what a report has shown can be confirmed, and a folder of marks forgets nothing.

use std::fs;

use predicates::{prelude::*, str::contains};
use walkdir::WalkDir;

use crate::{
    grade::{grade, results},
    owners::cells,
    support::{Folder, fixture, has_tool},
};

const ARGS: [&str; 5] = ["class", "--cases", "cases", "--gradebook", "worksheet.csv"];
const CONFIRM: [&str; 6] =
    ["class", "--cases", "cases", "--gradebook", "worksheet.csv", "--confirm"];

fn copy_of(name: &str) -> Folder {
    let root = fixture(name);
    let files = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.is_file()).fold(Folder::new(), |folder, path| {
        folder.with(path.strip_prefix(&root).unwrap(), fs::read(&path).unwrap())
    })
}

fn changed(folder: Folder, file: &str, old: &str, new: &str) -> Folder {
    let text = folder.read(file);
    assert!(text.contains(old), "{text}");
    folder.with(file, text.replace(old, new))
}

#[test]
fn a_folder_of_format_1_opens_with_its_decisions_in_force() {
    let (folder, args) = (copy_of("marks-format-1"), ["class", "--gradebook", "worksheet.csv"]);
    for _ in 0..2 {
        grade(&folder, &args).code(1).stdout(contains("Marks that have changed").not());
        assert_eq!(cells(&folder), "4.5|3|");
        assert_eq!(
            results(&folder)["Ana Peña"]["decision"]["comment"],
            "Bien, pero súbelo otra vez"
        );
    }
    let resubmitted =
        copy_of("marks-format-1").with("class/Luis_2_assignsubmission_file/triqui.rb", "");
    grade(&resubmitted, &args).code(1).stdout(contains("Luis (2)  was 3 of 5, now waiting"));
}

/// In it, Ana has a decision of 7 over a 1 in the gradebook, Beto's 4 is confirmed, Cris's 8 is
/// final, and Dora's 2 is proposed.
fn format_2() -> Option<Folder> {
    has_tool("python3").then(|| copy_of("marks-format-2"))
}

/// That class with only Ana and Cris, whose runs are cached.
fn two_students() -> Option<Folder> {
    let folder = format_2()?;
    for student in ["Beto_2", "Dora_4"] {
        fs::remove_dir_all(folder.path(format!("class/{student}_assignsubmission_file"))).unwrap();
    }
    grade(&folder, &[&ARGS[..], &["--forget"]].concat()).success();
    Some(folder)
}

#[test]
fn a_folder_of_format_2_opens_with_its_decisions_and_confirmations_in_force() {
    let (Some(folder), Some(other)) = (format_2(), format_2()) else { return };
    for _ in 0..2 {
        grade(&folder, &ARGS).code(1).stdout(contains("Marks that have changed").not());
        assert_eq!(cells(&folder), "7|4|8|");
    }
    grade(&other, &CONFIRM).success();
    assert_eq!(cells(&other), "7|4|8|2");
}

#[test]
fn a_mark_that_no_report_has_shown_waits_for_the_next_confirm() {
    let Some(folder) = format_2() else { return };
    let folder = (5..9).fold(folder, |folder, n| {
        folder
            .with(format!("cases/{n}.in"), n.to_string())
            .with(format!("cases/{n}.out"), (2 * n).to_string())
    });
    grade(&folder, &CONFIRM).code(1);
    assert_eq!(cells(&folder), "7|||");
    grade(&folder, &CONFIRM).success();
    assert_eq!(cells(&folder), "7|2|4|1");
}

#[test]
fn a_later_mark_in_the_gradebook_outlasts_an_absence_and_an_older_export() {
    let Some(folder) = two_students() else { return };
    let folder = changed(folder, "worksheet.csv", "Ana,1,", "Ana,3,");
    grade(&folder, &ARGS).code(1);
    let anas = ["class/Ana_1_assignsubmission_file", "away"].map(|name| folder.path(name));
    fs::rename(&anas[0], &anas[1]).unwrap();
    for args in [&ARGS[..], &[&ARGS[..], &["--forget"]].concat()] {
        grade(&folder, args).code(1);
        assert_eq!(cells(&folder), "3||8|");
    }
    fs::rename(&anas[1], &anas[0]).unwrap();
    let folder = changed(folder, "worksheet.csv", "Ana,3,", "Ana,1,");
    grade(&folder, &ARGS).code(1).stdout(contains("has changed since your decision"));

    // Any change to the row is a new decision.
    let folder = changed(folder, "marks/decisions.csv", "7,8,Хорошо", "7,14,Хорошо");
    grade(&folder, &ARGS).success();
    assert_eq!(cells(&folder), "4||8|");
}

#[test]
fn a_state_that_is_missing_damaged_or_newer_is_named_and_nothing_changes() {
    let state = "marks/.triqui/state.json";
    let faults = [
        (Some(r#"{"format":2,"files":{"#), "it is damaged"),
        (Some("{}"), "it is damaged"),
        (Some(r#"{"format":99}"#), "a newer triqui"),
        (None, "it is missing"),
    ];
    for (content, problem) in faults {
        let folder = copy_of("marks-format-2").with(state, content.unwrap_or_default());
        if content.is_none() {
            fs::remove_dir_all(folder.path("marks/.triqui")).unwrap();
        }
        grade(&folder, &ARGS).code(2).stderr(contains(format!("state.json: {problem}")));
        assert_eq!(cells(&folder), "7|4|8|");
    }
}

#[test]
fn a_hard_linked_file_of_decisions_is_only_added_to() {
    let folder = Folder::new().with("class/zoe.rar", "");
    grade(&folder, &["class"]).code(1);
    fs::hard_link(folder.path("marks/decisions.csv"), folder.path("mine.csv")).unwrap();
    let (before, folder) = (folder.read("mine.csv"), folder.with("class/ana.rar", ""));
    grade(&folder, &["class", "--max", "5"]).code(1);
    assert_eq!(folder.read("mine.csv"), before + "ana,,,,5,\n");
    grade(&folder, &["class", "--max", "8"]).code(1);
}

#[test]
fn feedback_does_not_contradict_the_teacher() {
    let Some(folder) = two_students() else { return };
    let expected = "Mark: 7 out of 8, given by your teacher\n\nYour teacher says:\n  Хорошо\n";
    assert_eq!(folder.read("marks/feedback/Ana_1.txt"), expected);
    assert!(folder.read("marks/report.html").contains("The automatic check alone gave 75"));
}

#[test]
fn a_mark_that_comes_back_to_the_gradebook_is_the_teachers() {
    let Some(folder) = two_students() else { return };
    let folder = changed(folder, "worksheet.csv", "Ana,1,", "Ana,7,");
    grade(&folder, &ARGS).success();
    let folder = changed(folder, "worksheet.csv", "Ana,7,", "Ana,1,");
    grade(&folder, &ARGS).code(1).stdout(contains("has changed since your decision"));
    assert_eq!(cells(&folder), "1||8|");
    assert!(!folder.read("marks/feedback/Ana_1.txt").contains("decision"));

    let without_gradebook = &ARGS[..3];
    grade(&folder, without_gradebook).code(2).stderr(contains("in the gradebook: Ana (1)"));
}

#[test]
fn a_decision_that_was_typed_with_no_gradebook_replaces_no_mark_there() {
    let Some(folder) = two_students() else { return };
    grade(&folder, &ARGS[..3]).success();
    let folder = changed(folder, "marks/decisions.csv", "7,8,Хорошо", "6,8,Хорошо");
    grade(&folder, &ARGS).code(1);
    assert_eq!(cells(&folder), "1||8|");
}

#[test]
fn a_state_from_an_earlier_run_is_named_as_the_cause() {
    let Some(folder) = format_2() else { return };
    let state = folder.read("marks/.triqui/state.json");
    grade(&folder, &CONFIRM).success();
    let folder = folder.with("marks/.triqui/state.json", state);
    grade(&folder, &ARGS).code(2).stderr(contains("state.json: it is from another run"));
}

#[test]
fn what_was_settled_without_a_gradebook_waits_if_the_gradebook_casts_a_new_doubt() {
    let Some(folder) = format_2() else { return };
    fs::remove_dir_all(folder.path("marks")).unwrap();
    grade(&folder, &[&ARGS[..3], &["--confirm"]].concat()).success();
    let worksheet = "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 1,Eva,,,8\n\
        Participant 2,Beto,Draft (not submitted),,8\nParticipant 3,Cris,,,8\nParticipant 4,Dora,,,8\n";
    let decisions = "student,id,file,mark,max,comment\nAna,1,,7,8,\n";
    let folder = folder.with("worksheet.csv", worksheet).with("marks/decisions.csv", decisions);
    let marks = || {
        let gradebook = folder.read("marks/gradebook.csv");
        Vec::from_iter(gradebook.lines().skip(1).map(|row| row.split(',').nth(3).unwrap()))
            .join("|")
    };
    grade(&folder, &CONFIRM).code(1).stdout(contains("has Eva").and(contains("it is a draft")));
    assert_eq!(marks(), "||8|2");
    fs::write(folder.path("marks/decisions.csv"), decisions.replace("8,", "8,Seen")).unwrap();
    grade(&folder, &CONFIRM).success();
    assert_eq!(marks(), "7|4|8|2");
}

#[test]
fn a_decision_on_a_compiled_file_keeps_its_scale_and_does_not_outlast_that_file() {
    let folder = Folder::new().with("class/ana/game.jar", "first");
    grade(&folder, &["class", "--max", "5"]).code(1);
    let folder =
        folder.with("marks/decisions.csv", "student,id,file,mark,max,comment\nana,,,4,,\n");
    grade(&folder, &["class", "--max", "5"]).success();
    let folder = changed(folder, "marks/decisions.csv", "4,,", "4,,Good");
    grade(&folder, &["class", "--max", "10"]).success();
    assert_eq!(results(&folder)["ana"]["mark"], 8.0);
    grade(&folder.with("class/ana/game.jar", "second"), &["class", "--max", "10"]).code(1);
}
