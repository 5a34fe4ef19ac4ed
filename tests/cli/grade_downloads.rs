//! Layouts of a download, and archives as bad input.

use std::{fs, os::unix::fs::symlink};

use predicates::{prelude::*, str::contains};

use crate::{
    grade::{WAITS, grade, results, with_one_case},
    support::{Folder, has_tool, zip},
};

/// Each student's status and mark, or the proposed mark and why, or only why there is none.
pub fn outcomes(folder: &Folder) -> Vec<String> {
    let outcome = |(name, row): (String, serde_json::Value)| {
        let [status, reason] =
            ["status", "reason"].map(|key| row[key].as_str().unwrap_or_default());
        match (row["mark"].as_f64(), row["proposed_mark"].as_f64()) {
            (Some(mark), _) => format!("{name}: {status} {mark:.1}"),
            (None, Some(mark)) => format!("{name}: {status}, proposed {mark:.1}: {reason}"),
            (None, None) => format!("{name}: {reason}"),
        }
    };
    results(folder).into_iter().map(outcome).collect()
}

#[test]
fn each_top_level_file_folder_or_zip_is_a_student_and_clutter_is_not() {
    if !has_tool("gcc") {
        return;
    }
    let other = "int main(void) { return 1; }";
    let project = zip(&[
        ("p\\main.c", WAITS),
        ("__MACOSX/p/._main.c", other),
        ("p/env/pyvenv.cfg", ""),
        ("p/env/bin/tool.py", "input()"),
        ("p/cmake-build-debug/probe.c", other),
    ]);
    let files: [(&str, &[u8]); 9] = [
        ("one.c", WAITS.as_bytes()),
        ("one.pdf", b""),
        ("README.md", b""),
        (".DS_Store", b""),
        ("clone/src/a.c", WAITS.as_bytes()),
        ("clone/.git/hooks/b.c", other.as_bytes()),
        ("clone/node_modules/c.js", b"process.stdin"),
        ("twice/main.c", WAITS.as_bytes()),
        ("twice/outer.ZIP", &zip(&[("inner.zip", &project)])),
    ];
    let on_disk = files.iter().fold(with_one_case(), |folder, (name, content)| {
        folder.with(format!("class/{name}"), content)
    });
    let zipped = with_one_case()
        .with("class.zip", zip(&files.map(|(name, content)| (format!("class/{name}"), content))));
    for (folder, download) in [(on_disk, "class"), (zipped, "class.zip")] {
        grade(&folder, &[download, "--cases", "own", "--platform", "plain"])
            .success()
            .stdout(contains("as one file or folder for each student\n"))
            .stdout(contains("Ignored in the download\n  .DS_Store\n  README.md\n\n"));
        assert_eq!(
            outcomes(&folder),
            ["clone", "one", "twice"].map(|name| format!("{name}: marked 100.0"))
        );
    }
}

#[test]
fn a_bad_archive_needs_review_and_the_class_goes_on() {
    if !has_tool("gcc") {
        return;
    }
    let program = zip(&[("a.c", WAITS)]);
    let deep = (0..3).fold(program.clone(), |inner, _| zip(&[("inner.zip", inner)]));
    let many: Vec<_> = (0..1001).map(|n| (format!("{n}.txt"), "")).collect();
    let mebibytes = zip(&[("zeros.txt", vec![0; 4 << 20])]);
    let large: Vec<_> = (0..26).map(|n| (format!("{n}.zip"), &mebibytes)).collect();
    let folder = with_one_case()
        .with("class/absolute.zip", zip(&[("/a.c", WAITS)]))
        .with("class/cut.zip", &program[..40])
        .with("class/deep.zip", deep)
        .with("class/fine.zip", &program)
        .with("class/large.zip", zip(&large))
        .with("class/many.zip", zip(&many))
        .with("class/nested.zip", zip(&[("a/".repeat(20_000) + "a.c", WAITS)]))
        .with("class/packed.rar", "")
        .with("class/slip.zip", zip(&[("a/../../../a.c", WAITS)]))
        .with("answer.c", WAITS);
    fs::create_dir(folder.path("class/link")).unwrap();
    symlink(folder.path("answer.c"), folder.path("class/link/a.c")).unwrap();
    grade(&folder, &["class", "--cases", "own"])
        .code(1)
        .stdout(contains("Marked 1 of 10 students"));
    let wanted = [
        "absolute: an entry of the archive points outside",
        "cut: cannot unpack cut.zip",
        "deep: zips are nested past the limit",
        "fine: marked 100",
        "large: the files are larger than the limit",
        "link: no program in a known language among a.c (a link",
        "many: there are more files than the limit",
        "nested: folders are nested past the limit",
        "packed: no program in a known language among packed.rar (only zip",
        "slip: an entry of the archive points outside its folder, in slip.zip",
    ];
    for (outcome, wanted) in outcomes(&folder).iter().zip(wanted) {
        assert!(outcome.starts_with(wanted), "{outcome}");
    }
}

#[test]
fn names_keep_their_accents_and_stay_text() {
    let mut download = zip(&[
        ("?vila Mu?oz_1_assignsubmission_file_a.pdf", ""),
        ("=A1\x1b_2_assignsubmission_onlinetext/t.html", ""),
    ]);
    // As Windows writes it: code page 850, and no flag for UTF-8.
    while let Some(at) = download.windows(11).position(|name| name == b"?vila Mu?oz") {
        download[at..at + 11].copy_from_slice(b"\xb5vila Mu\xa4oz");
    }
    let folder = Folder::new().with("download.zip", download);
    grade(&folder, &["download.zip"]).code(1).stdout(contains("=A1\\x1b"));
    assert_eq!(outcomes(&folder)[1], "Ávila Muñoz: no program in a known language among a.pdf");
    assert!(folder.read("marks/marks.csv").contains("\n'=A1\\x1b,2,needs-review,"));
    assert!(folder.read("marks/feedback/Ávila Muñoz_1.txt").starts_with("No mark yet"));
}

#[test]
fn blackboards_latest_attempts_are_marked() {
    if !has_tool("gcc") {
        return;
    }
    let name = |user, day, file| format!("Lab 3_{user}_attempt_2026-03-0{day}-10-00-00{file}");
    let files = [
        (name("ana", 1, ".txt"), "Name: Ana"),
        (name("ana", 1, "_a.c"), "int main() {}"),
        (name("ana", 2, ".txt"), "Name: Ana"),
        (name("ana", 2, "_a.c"), WAITS),
        (name("luis", 1, ".txt"), "Name: Luis"),
        (name("luis", 1, "_b.c"), WAITS),
    ];
    let folder = with_one_case().with("download.zip", zip(&files));
    grade(&folder, &["download.zip", "--cases", "own"])
        .success()
        .stdout(contains("as Blackboard's download").and(contains("_a.c (an earlier attempt)")));
    assert_eq!(outcomes(&folder), ["ana: marked 100.0", "luis: marked 100.0"]);
}

#[test]
fn names_that_fit_two_layouts_wait_for_a_person() {
    let folder =
        Folder::new().with("class/lab_3_101_ana.pdf", "").with("class/lab_3_102_eva.pdf", "");
    grade(&folder, &["class"])
        .code(2)
        .stderr(contains("say --platform canvas or --platform plain"));
    grade(&folder, &["class", "--platform", "plain"]).stdout(contains("0 of 2 students"));
}

#[test]
fn a_file_that_canvas_may_have_renamed_answers_to_both_names() {
    if !has_tool("gcc") {
        return;
    }
    let folder = [("ana_7_9", "tablero-2.h"), ("eva_8_8", "tablero.h")].iter().fold(
        with_one_case(),
        |folder, (student, included)| {
            folder
                .with(
                    format!("class/{student}1_b-1.c"),
                    format!("#include \"{included}\"\nint main() {{ f(); }}"),
                )
                .with(
                    format!("class/{student}2_tablero-2.h"),
                    "static void f() { puts(\"Waiting for play ...\"); }",
                )
        },
    );
    grade(&folder, &["class", "--cases", "own"]).success();
    assert_eq!(outcomes(&folder), ["ana: marked 100.0", "eva: marked 100.0"]);
}

#[test]
fn a_whole_class_is_no_student() {
    if !has_tool("gcc") {
        return;
    }
    let moodle =
        zip(&["a_1", "b_2"].map(|who| (format!("{who}_assignsubmission_file/a.c"), WAITS)));
    let folder = with_one_case().with("class/all.zip", moodle);
    grade(&folder, &["class", "--cases", "own"])
        .code(1)
        .stdout(contains("all.zip is a whole class's download"));
}
