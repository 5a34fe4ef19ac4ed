//! Each mark reaches its owner, and nothing that the teacher did is undone.

use std::{
    fs,
    io::Read,
    os::unix::fs::{PermissionsExt, symlink},
};

use predicates::{prelude::*, str::contains};

use crate::{
    grade::{WAITS, grade, results, uploads, with_one_case},
    support::{Folder, has_tool, zip},
};

const ARGS: [&str; 5] = ["class", "--cases", "own", "--gradebook", "book.csv"];
const HEADER: &str = "student,id,file,mark,max,comment\n";

fn with(options: &[&'static str]) -> Vec<&'static str> {
    [&ARGS[..], options].concat()
}

/// The cells of marks in the filled worksheet, where they are the last but one.
pub fn cells(folder: &Folder) -> String {
    let book = folder.read("marks/gradebook.csv");
    Vec::from_iter(book.lines().skip(1).map(|row| row.rsplit(',').nth(1).unwrap())).join("|")
}

fn upload(folder: &Folder, name: &str) -> String {
    let mut archive =
        zip::ZipArchive::new(fs::File::open(folder.path("marks/feedback.zip")).unwrap()).unwrap();
    let mut text = String::new();
    archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

#[test]
fn a_cell_is_written_only_on_a_certain_match_or_on_a_decision() {
    if !has_tool("gcc") {
        return;
    }
    let book = "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 1,Ana,,,5\n\
        Participant 2,Copier,,1.00,5\nParticipant 3,Pedro,,,5\nParticipant 4,Dora,Draft (not submitted),,5\n\
        Participant 5,Same,Submitted for grading - 2 hours late,5.00,5\n";
    let students = ["Ana_1", "Copier_2", "Eva_3", "Dora_4", "Same_5", "Stranger_6"];
    let folder = students.iter().fold(with_one_case().with("book.csv", book), |folder, student| {
        folder.with(format!("class/{student}_assignsubmission_file/a.c"), WAITS)
    });
    grade(&folder, &ARGS).code(1).stdout(contains("has 1.00, which may be your own mark"));
    assert_eq!(cells(&folder), "5.00|1.00|||5.00");
    assert!(
        folder
            .read("marks/marks.csv")
            .lines()
            .any(|row| row.starts_with("Same,") && row.ends_with(",100,yes"))
    );
    grade(&folder, &with(&["--confirm"])).code(1).stdout(contains("has Pedro for the id 3"));
    assert_eq!((&*cells(&folder), uploads(&folder).len()), ("5.00|1.00||5.00|5.00", 3));

    let decisions = format!("{HEADER}Copier,2,,2,5,\nEva,3,,4,5,\nStranger,6,,,,Left the course\n");
    let folder = folder.with("marks/decisions.csv", decisions);
    grade(&folder, &ARGS).success();
    assert_eq!(cells(&folder), "5.00|2.00|4.00|5.00|5.00");

    // Once the marks are uploaded, the next worksheet has them, and they may be replaced.
    let uploaded = folder.read("marks/gradebook.csv");
    let folder = folder
        .with("book.csv", uploaded)
        .with("class/Ana_1_assignsubmission_file/a.c", WAITS.replace("...", ""));
    let changed = "Marks that have changed\n  Ana (1)  was 5 of 5, now 4.5 of 5\n";
    grade(&folder, &ARGS).success().stdout(contains(changed));
    assert_eq!(cells(&folder), "4.50|2.00|4.00|5.00|5.00");
    grade(&folder, &with(&["--lenient"])).stdout(contains("--lenient  was not given, now given"));
    grade(&folder, &ARGS)
        .stdout(contains("--lenient  was given, now not given").and(contains(changed)));
}

#[test]
fn a_group_reads_nothing_that_is_for_one_member() {
    if !has_tool("gcc") {
        return;
    }
    let book = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 1,Eva,Default group,,5\n\
        Participant 2,Ana,Team_A,,5\nParticipant 3,Luis,Team_A,,5\n";
    let name = "Team A_1_assignsubmission_file/feedback.txt";
    let folder =
        with_one_case().with(format!("class/{}", name.replace("feedback.txt", "a.c")), WAITS);
    grade(&folder, &ARGS[..3]).success();
    let folder = folder.with("book.csv", book);
    grade(&folder, &ARGS).success().stdout(contains("handed in nothing\n  Eva (1)\n"));
    assert_eq!((&*cells(&folder), uploads(&folder)), ("|5|5", vec![name.to_owned()]));
    assert!(upload(&folder, name).starts_with("Mark: 5 out of 5"));

    let folder = folder.with("marks/decisions.csv", format!("{HEADER}Luis,3,,2,5,Private\n"));
    grade(&folder, &ARGS).success();
    assert_eq!((&*cells(&folder), uploads(&folder).len()), ("|5|2", 1));
    assert_eq!(upload(&folder, name), "Each member's own mark is in the gradebook.\n");
}

#[test]
fn canvass_feedback_fits_the_name_that_it_will_get() {
    let folder = Folder::new()
        .with("class/pazana_7_90_project.zip", zip(&[("a.rb", "")]))
        .with("class/gilluis_8_91_a.pdf", "")
        .with("class/gilluis_8_92_a.rar", "");
    let args = ["class", "--platform", "canvas"];
    grade(&folder, &args).code(1).stdout(contains("send it from feedback/\n  gilluis (8)\n"));
    let folder = folder.with("marks/decisions.csv", format!("{HEADER},7,,5,5,\n,8,,5,5,\n"));
    grade(&folder, &args).success();
    assert_eq!(uploads(&folder), ["pazana_7_90_feedback.zip"]);
    let open = |bytes: Vec<u8>| zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let first_in = |bytes: Vec<u8>| {
        let mut content = Vec::new();
        open(bytes).by_index(0).unwrap().read_to_end(&mut content).unwrap();
        content
    };
    let feedback = first_in(first_in(fs::read(folder.path("marks/feedback.zip")).unwrap()));
    assert_eq!(feedback, b"Mark: 100 out of 100, given by your teacher\n");
}

#[test]
fn canvass_feedback_cites_the_source_and_a_groups_mark_is_proposed() {
    if !has_tool("gcc") {
        return;
    }
    let folder = with_one_case()
        .with(
            "book.csv",
            "Student,ID,Lab (9),Total\nPoints Possible,,5,\n\"Paz, Ana\",7,,\nLuis,8,,\n",
        )
        .with("class/pazana_7_90_a.pdf", "")
        .with("class/pazana_7_91_b.c", WAITS)
        .with("class/team_8_92_a.c", WAITS);
    grade(&folder, &ARGS).code(1);
    assert_eq!(
        (&*cells(&folder), uploads(&folder)),
        ("5|5|", vec!["pazana_7_91_feedback.txt".to_owned()])
    );
    let folder = folder.with("marks/decisions.csv", format!("{HEADER}Luis,8,,,5,Private\n"));
    grade(&folder, &with(&["--confirm"])).success();
    assert!(
        cells(&folder) == "5|5|5" && !upload(&folder, "team_8_92_feedback.txt").contains("Private")
    );
}

/// Two students who wait, so that nothing is built, and the first has a decision.
fn decided_class() -> Folder {
    let folder = Folder::new().with("class/ana.rar", "first").with("class/张三.rar", "");
    grade(&folder, &["class"]).code(1);
    let folder = folder.with("marks/decisions.csv", format!("{HEADER}ana,,,50,100,\n"));
    grade(&folder, &["class"]).code(1);
    folder
}

#[test]
fn a_decision_is_about_one_submission() {
    let folder = decided_class().with("class/ana.rar", "second");
    for _ in 0..2 {
        grade(&folder, &["class", "--confirm"])
            .stdout(contains("your decision was about other work"));
        assert!(results(&folder)["ana"]["mark"].is_null());
    }
    let folder = folder.with("marks/decisions.csv", format!("{HEADER}ana,,,50,100,The same\n"));
    grade(&folder, &["class"]);
    assert_eq!(results(&folder)["ana"]["mark"], 50.0);
}

#[test]
fn the_teachers_later_mark_in_the_gradebook_stands() {
    if !has_tool("gcc") {
        return;
    }
    let book = |ana: &str, luis: &str| {
        let header = "Identifier,Full name,Grade,Maximum grade";
        format!("{header}\nParticipant 1,Ana,{ana},5\nParticipant 2,Luis,{luis},5\n")
    };
    let luis = "class/Luis_2_assignsubmission_file/a.c";
    let folder = with_one_case().with("class/Ana_1_assignsubmission_file/a.c", WAITS);
    let folder = folder.with(luis, "int main(").with("book.csv", book("1", "0"));
    grade(&folder, &ARGS).code(1);
    let folder = folder.with("marks/decisions.csv", format!("{HEADER}Ana,1,,2,5,\n"));
    for _ in 0..2 {
        grade(&folder, &with(&["--confirm"])).code(0);
        assert_eq!(cells(&folder), "2|0");
    }
    let folder = folder.with(luis, WAITS).with("book.csv", book("3", "0"));
    for _ in 0..2 {
        grade(&folder, &ARGS).code(1).stdout(contains("has changed since your decision"));
        assert_eq!(cells(&folder), "3|0");
    }
    let folder =
        folder.with("marks/decisions.csv", format!("{HEADER}Ana,1,,2,5,Yes\nLuis,2,,5,5,\n"));
    grade(&folder, &ARGS).code(0);
    assert_eq!(cells(&folder), "2|5");
}

#[test]
fn a_decision_outlasts_anonymous_marking() {
    let hidden = "Identifier,Grade,Maximum grade\nParticipant 1,,5\n";
    let folder = with_one_case().with("class/Participant_1_assignsubmission_file/a.pdf", "");
    let folder = folder.with("book.csv", hidden);
    grade(&folder, &ARGS).code(1);
    let folder = folder.with("marks/decisions.csv", format!("{HEADER}Participant,1,,2,5,\n"));
    grade(&folder, &ARGS).code(0);
    let [old, new] = ["Participant", "Ana"].map(|it| format!("class/{it}_1_assignsubmission_file"));
    fs::rename(folder.path(old), folder.path(new)).unwrap();
    let folder =
        folder.with("book.csv", "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ana,,5\n");
    grade(&folder, &ARGS).code(0);
    assert_eq!(cells(&folder), "2");
}

#[test]
fn a_row_that_cannot_be_meant_is_an_error() {
    let faults = [
        ("李四,,,0,100,", "no student is called `李四`"),
        ("??,,,0,100,", "no student is called `??`"),
        ("张三,,,72,75,100", "the comment is only the number `100`"),
        ("张三,,,,72,", "the max is `72`, with no mark"),
        ("张三,,,,72,Good", "the max is `72`, with no mark"),
        ("张三,,,\"1,000\",2000,", "`1,000` could be two numbers"),
        ("张三,,,1,\"1,000\",", "`1,000` could be two numbers"),
    ];
    let folder = decided_class();
    for (row, error) in faults {
        fs::write(folder.path("marks/decisions.csv"), format!("{HEADER}{row}\n")).unwrap();
        grade(&folder, &["class"]).code(2).stderr(contains(format!("line 2: {error}")));
    }
    fs::remove_file(folder.path("marks/decisions.csv")).unwrap();
    grade(&folder, &["class"]).code(2).stderr(contains("it is gone, and had your decisions"));
    assert_eq!(results(&folder)["ana"]["mark"], 50.0);
}

#[test]
fn nobody_with_a_mark_is_dropped_unless_the_teacher_says_so() {
    let folder = decided_class().with("other/eva.rar", "").with("twice/eva.rar", "");
    grade(&folder, &["other"])
        .code(2)
        .stderr(contains("not in this run: ana.").and(contains("--forget")));
    grade(&folder, &["class", "other"]).code(1).stdout(contains("Marked 1 of 3 students"));
    grade(&folder, &["class", "other", "twice"])
        .code(2)
        .stderr(contains("eva is in an earlier download"));
    let folder = folder.with("marks/decisions.csv", HEADER);
    grade(&folder, &["other", "--forget"])
        .code(1)
        .stdout(contains("not in this one\n  ana\n  张三\n"));
}

#[test]
fn a_zip_of_no_known_platform_is_refused_with_its_would_be_students() {
    let files = [("/", ""), ("lab/ana.rar", ""), ("lab/index.html", ""), ("lab/eva/a.rar", "")];
    let folder = Folder::new().with("a.zip", zip(&files));
    grade(&folder, &["a.zip"])
        .code(2)
        .stderr(contains("--platform plain its students would be: ana; eva; index."));
    grade(&folder, &["a.zip", "--platform", "plain"]).code(1).stdout(contains("0 of 3 students"));
}

#[test]
fn a_folder_of_several_programs_may_be_a_section() {
    if !has_tool("python3") {
        return;
    }
    let waits = "print('Waiting for play ...')";
    let folder = with_one_case()
        .with("class/A/ana.py", format!("{waits} # Ana"))
        .with("class/A/luis.py", format!("{waits} # Luis"))
        .with("class/eva/main.py", "import triqui.game")
        .with("class/eva/triqui/game.py", waits)
        .with("class/eva/copy/game.py", waits);
    grade(&folder, &["class", "--cases", "own", "--confirm"])
        .code(1)
        .stdout(contains("may be a whole section of the class: ana.py"));
    assert_eq!(results(&folder)["eva"]["mark"], 100.0);
    grade(&folder, &["class/A", "--cases", "own", "--forget"]).code(0);
}

#[test]
fn online_text_beside_a_file_that_loses_marks_was_not_run() {
    if !has_tool("python3") {
        return;
    }
    let folder = with_one_case()
        .with("class/Ana_1_assignsubmission_file/a.py", "print('X wins!')")
        .with("class/Ana_1_assignsubmission_onlinetext/onlinetext.html", "<p>See my gist</p>");
    grade(&folder, &["class", "--cases", "own"]).code(1).stdout(contains("onlinetext.html"));
}

#[test]
fn a_result_keeps_its_mode_and_its_links() {
    let folder = decided_class();
    fs::set_permissions(folder.path("marks/marks.csv"), PermissionsExt::from_mode(0o600)).unwrap();
    fs::rename(folder.path("marks/decisions.csv"), folder.path("mine.csv")).unwrap();
    symlink("../mine.csv", folder.path("marks/decisions.csv")).unwrap();
    fs::hard_link(folder.path("marks/results.jsonl"), folder.path("copy.jsonl")).unwrap();
    let folder = folder.with("class/late.rar", "");
    grade(&folder, &["class"]).code(1);
    assert_eq!(
        fs::metadata(folder.path("marks/marks.csv")).unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert!(["mine.csv", "copy.jsonl"].iter().all(|name| folder.read(name).contains("late")));
}
