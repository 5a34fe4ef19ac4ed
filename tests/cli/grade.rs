//! The class in fixtures/, from each platform's download to its gradebook.

use std::{collections::BTreeMap, fs, io::Cursor, path::Path};

use predicates::{prelude::*, str::contains};
use serde_json::Value;
use walkdir::WalkDir;

use crate::{
    check::lost,
    support::{BINARY, Folder, finish, fixture, has_tool, is_thorough, stdout, zip},
};

/// A C program that is right about an unfinished game. It builds and starts quickly.
pub const WAITS: &str = "#include <stdio.h>\nint main(void) { puts(\"Waiting for play ...\"); }\n";

/// A folder with a suite of one case, in `own`, for tests that are not about marks.
pub fn with_one_case() -> Folder {
    Folder::new().with("own/a.in", "1.1\n*\n").with("own/a.out", "Waiting for play ...\n")
}

/// A right program in C, which is quick to build and to run. `FIRST` is the player who starts.
pub const RIGHT: &str = r#"#include <stdio.h>
#ifndef FIRST
#define FIRST 'X'
#endif
int main(void) {
    char move[9], board[9] = {0}, turn = FIRST, winner = 0;
    const char *lines = "012345678036147258048246";
    int marks = 0, extra = 0;
    while (scanf("%8s", move) == 1 && *move != '*') {
        char *cell = &board[(move[0] - '1') * 3 + move[2] - '1'];
        if (winner || marks == 9) extra = 1;
        else if (*cell) printf("Failed movement of %c\n", turn);
        else {
            *cell = turn, marks++;
            for (const char *l = lines; *l; l += 3)
                if (board[l[0] - '0'] == turn && board[l[1] - '0'] == turn && board[l[2] - '0'] == turn)
                    winner = turn;
            turn ^= 'X' ^ 'O';
        }
    }
    if (winner) printf("The winner is: %c\n", winner);
    else puts(marks == 9 ? "Tie" : "Waiting for play ...");
    if (extra) puts("Restart the game");
    return 0;
}
"#;

/// [`RIGHT`] without the diagonals.
pub fn no_diagonals() -> String {
    RIGHT.replace("048246", "")
}

/// Runs `triqui grade` into `marks`, with a generous timeout.
pub fn grade(folder: &Folder, args: &[&str]) -> assert_cmd::assert::Assert {
    folder.run(&[&["grade", "--out", "marks", "--timeout", "60"], args].concat(), "")
}

/// The rows of `marks/results.jsonl`, by student.
pub fn results(folder: &Folder) -> BTreeMap<String, Value> {
    let text = folder.read("marks/results.jsonl");
    let rows = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    rows.map(|row| (row["student"].as_str().unwrap().to_owned(), row)).collect()
}

struct Student {
    name: String,
    id: usize,
    files: Vec<(String, Vec<u8>)>,
    /// The rules that it should lose, in alphabetical order, or `build`.
    loses: String,
    has_flaws: bool,
}

impl Student {
    fn share(&self) -> f64 {
        let lost = if self.loses == "build" { 6 } else { self.loses.split_whitespace().count() };
        (6 - lost) as f64 / 6.0 - if self.has_flaws { 0.1 } else { 0.0 }
    }
}

/// Those of `wanted` whose language is installed.
fn class(wanted: impl Fn(usize) -> bool) -> Vec<Student> {
    let tools =
        [("py", "python3"), ("java", "javac"), ("c", "gcc"), ("cpp", "g++"), ("js", "node")];
    let missing: Vec<_> = tools.into_iter().filter(|(_, tool)| !has_tool(tool)).collect();
    let labels = csv::Reader::from_path(fixture("class.csv")).unwrap().into_records();
    let students =
        (1..).zip(labels.map(Result::unwrap)).filter(|&(n, _)| wanted(n)).map(|(n, label)| {
            let folder = fixture("class").join(&label[0]);
            let walk = WalkDir::new(&folder).into_iter().map(Result::unwrap);
            let files = walk.filter(|entry| entry.file_type().is_file()).map(|entry| {
                let name = entry.path().strip_prefix(&folder).unwrap().to_str().unwrap().to_owned();
                (name, fs::read(entry.path()).unwrap())
            });
            let mut loses: Vec<&str> = label[1].split_whitespace().collect();
            loses.sort();
            let (loses, has_flaws) = (loses.join(" "), &label[2] == "yes");
            Student {
                name: label[0].to_owned(),
                id: 100 + n,
                files: files.collect(),
                loses,
                has_flaws,
            }
        });
    let needs = |student: &Student, extension| {
        student.files.iter().any(|file| file.0.ends_with(&format!(".{extension}")))
    };
    students
        .filter(|student| !missing.iter().any(|(extension, _)| needs(student, extension)))
        .collect()
}

pub fn uploads(folder: &Folder) -> Vec<String> {
    let archive =
        zip::ZipArchive::new(Cursor::new(fs::read(folder.path("marks/feedback.zip")).unwrap()));
    archive.unwrap().file_names().map(|name| name.unwrap().into_owned()).collect()
}

#[test]
fn moodles_download_gets_fair_marks_named_mistakes_and_a_filled_worksheet() {
    // C is the quickest to build and start, so a quick run takes only those programs.
    let class = class(|number| is_thorough() || [2, 7, 12, 16].contains(&number));
    if class.is_empty() {
        return;
    }
    let home =
        |student: &Student| format!("Año {}_{}_assignsubmission_file", student.name, student.id);
    let files = class.iter().flat_map(|student| {
        student.files.iter().map(|(name, content)| (format!("{}/{name}", home(student)), content))
    });
    let worksheet = |mark: &dyn Fn(&Student) -> String| {
        let row = |student: &Student| {
            format!(
                "\"Participant {}\",Año {},{},5.00,-\r\n",
                student.id,
                student.name,
                mark(student)
            )
        };
        "\u{feff}Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Last modified (grade)\"\r\n"
            .to_owned()
            + &class.iter().map(row).collect::<String>()
    };
    let folder = Folder::new()
        .with("download.zip", zip(&files.collect::<Vec<_>>()))
        .with("worksheet.csv", worksheet(&|_| String::new()));
    let summary = |options: &[&str]| {
        let mut command = folder.command(BINARY, &["grade", "download.zip", "--out", "marks"]);
        command.args(["--gradebook", "worksheet.csv", "--timeout", "60"]).args(options);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    summary(&[]);
    let waiting = results(&folder).into_iter().filter(|(_, row)| row["mark"].is_null());
    assert_eq!(Vec::from_iter(waiting.map(|(name, _)| name)), ["Año s12"]);
    let summary = summary(&["--confirm"]);
    assert!(summary.contains(&format!("Marked {0} of {0} students", class.len())), "{summary}");

    assert_eq!(
        folder.read("marks/gradebook.csv"),
        worksheet(&|student| format!("{:.2}", 5.0 * student.share()))
    );
    assert_eq!(
        uploads(&folder),
        class.iter().map(|student| home(student) + "/feedback.txt").collect::<Vec<_>>()
    );
    assert_eq!(folder.read("marks/marks.csv").lines().count(), 1 + class.len());
    let results = results(&folder);
    for student in &class {
        let row = &results[&format!("Año {}", student.name)];
        let feedback =
            folder.read(format!("marks/feedback/Año {}_{}.txt", student.name, student.id));
        assert!(!feedback.contains("triqui-") && !feedback.contains("/usr"), "{feedback}");
        assert_eq!(row["id"], student.id.to_string());
        if student.loses == "build" {
            assert!(row["status"] == "build-failed" && feedback.contains("error"), "{row}");
            continue;
        }
        assert_eq!(lost(row), student.loses, "{}", student.name);
        for mistake in row["mistakes"].as_array().unwrap() {
            assert!(
                mistake["id"].is_string() && feedback.contains(mistake["text"].as_str().unwrap())
            );
        }
    }
}

#[test]
fn canvass_download_in_five_languages_fills_its_gradebook() {
    // One in each language, and one that does not build.
    let class = class(|number| [1, 7, 10, 12, 13, 15].contains(&number));
    if class.is_empty() {
        return;
    }
    let files = class.iter().flat_map(|student| {
        (900..).zip(&student.files).map(|(attachment, (name, content))| {
            let name = Path::new(name).file_name().unwrap().to_str().unwrap().replace('.', "-1.");
            (format!("{}_LATE_{}_{attachment}_{name}", student.name, student.id), content)
        })
    });
    let gradebook = |mark: &dyn Fn(&Student) -> &'static str| {
        let row =
            |student: &Student| format!("{},{},A,{}\n", student.name, student.id, mark(student));
        "Student,ID,Section,Triqui (55)\n    Points Possible,,,20.00\n".to_owned()
            + &class.iter().map(row).collect::<String>()
    };
    let folder = with_one_case()
        .with("submissions.zip", zip(&files.collect::<Vec<_>>()))
        .with("export.csv", gradebook(&|_| ""));
    grade(
        &folder,
        &["submissions.zip", "--gradebook", "export.csv", "--cases", "own", "--confirm"],
    )
    .success();
    let filled = gradebook(&|student| if student.loses == "build" { "0.00" } else { "20.00" });
    assert_eq!(folder.read("marks/gradebook.csv"), filled);
    let upload =
        |student: &Student| format!("{}_LATE_{}_900_feedback.txt", student.name, student.id);
    assert_eq!(uploads(&folder), class.iter().map(upload).collect::<Vec<_>>());
}

#[test]
fn check_gives_a_submission_the_feedback_that_grade_does() {
    if !has_tool("gcc") {
        return;
    }
    let source = fs::read(fixture("class/s02/main.c")).unwrap();
    let folder =
        Folder::new().with("class/a/mine.c", &source).with("a.zip", zip(&[("p/mine.c", &source)]));
    grade(&folder, &["class"]).success().stdout(contains("80 to <100  1  #"));
    for path in ["class/a", "class/a/mine.c", "a.zip"] {
        assert_eq!(
            stdout(&folder.run(&["check", path], "").code(1)),
            folder.read("marks/feedback/a.txt")
        );
    }
}

#[test]
fn an_interruption_keeps_the_students_who_finished() {
    if !has_tool("gcc") {
        return;
    }
    let folder = with_one_case()
        .with("class/a_1_assignsubmission_file/a.c", WAITS)
        .with("class/b_2_assignsubmission_file/b.c", "int main(void) { for (;;) sleep(1); }")
        .with(
            "sheet.csv",
            "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,a,,10\nParticipant 2,b,3,10\n",
        );
    let script =
        "$0 grade class --out marks --gradebook sheet.csv --cases own --timeout 600 --jobs 2 &
                  until [ -s marks/results.jsonl ]; do sleep 0.02; done; kill -TERM $!; wait $!";
    finish(folder.command("sh", &["-c", script, BINARY]), "")
        .code(2)
        .stderr(contains("interrupted").and(contains("1 of 2 students")));
    assert_eq!([results(&folder).len(), uploads(&folder).len()], [1, 1]);
    assert!(
        folder
            .read("marks/gradebook.csv")
            .ends_with("Participant 1,a,10,10\nParticipant 2,b,3,10\n")
    );
}

#[test]
fn a_class_that_cannot_be_marked_exits_2_and_writes_nothing() {
    let folder = Folder::new()
        .with("class/a.c", WAITS)
        .with("used/x", "")
        .with("empty/.git", "")
        .with("text.zip", "a");
    let faults: [(&[&str], &str); 5] = [
        (&["class", "--out", "used"], "not empty"),
        (&["class", "--out", "class/marks"], "inside the download"),
        (&["empty", "--out", "marks"], "no submissions"),
        (&["text.zip", "--out", "marks"], "expected a zip or a folder"),
        (&["class", "--out", "marks", "--memory", "lots"], "like 256M"),
    ];
    for (args, error) in faults {
        folder.run(&[&["grade"], args].concat(), "").code(2).stdout("").stderr(contains(error));
    }
    assert!(!folder.path("marks").exists() && !folder.path("class/marks").exists());
}
