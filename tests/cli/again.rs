//! The same `grade` command again, on the folder that it wrote.

use std::{collections::BTreeMap, fs};

use predicates::{prelude::*, str::contains};
use walkdir::WalkDir;

use crate::{
    grade::{RIGHT, WAITS, grade, no_diagonals, results, with_one_case},
    support::{BINARY, Folder, finish, has_tool},
};

/// Every result file, by its path.
fn files(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let walk = WalkDir::new(folder.path("marks")).into_iter();
    let entries = walk
        .filter_entry(|entry| !["cache", ".triqui"].contains(&entry.file_name().to_str().unwrap()));
    let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().display().to_string(), fs::read(file.path()).unwrap())).collect()
}

/// `source`, which also adds a byte to the folder's file `runs` each time that it runs.
fn counting(folder: &Folder, source: &str) -> String {
    let count = format!("int main(void) {{ fputc('.', fopen({:?}, \"a\"));", folder.path("runs"));
    source.replace("int main(void) {", &count)
}

#[test]
fn other_weights_run_nothing_and_give_what_a_fresh_run_would() {
    if !has_tool("gcc") {
        return;
    }
    let folder = Folder::new().with("class/b.c", "int main() { return 0 }");
    let source = counting(&folder, &no_diagonals());
    let folder = folder.with("class/a.c", source);
    grade(&folder, &["class", "--no-confine"]).code(1);
    let (runs, weighed) =
        (folder.read("runs").len(), ["class", "--no-confine", "--weights", "diagonals=5"]);
    grade(&folder, &weighed).code(1);
    assert_eq!((folder.read("runs").len(), &results(&folder)["a"]["mark"]), (runs, &50.0.into()));

    // The report of that run lists what has changed.
    grade(&folder, &weighed).code(1);
    let cached = files(&folder);
    fs::remove_dir_all(folder.path("marks")).unwrap();
    grade(&folder, &weighed).code(1);
    assert!(files(&folder) == cached);
}

#[test]
fn only_what_has_changed_is_run_again() {
    if !has_tool("gcc") {
        return;
    }
    let folder = with_one_case();
    let source = counting(&folder, WAITS);
    let folder = folder.with("class/a/a.c", &source).with("runs", "");
    let has_run = |options: &[&str]| {
        let before = folder.read("runs").len();
        grade(&folder, &[&["class", "--cases", "own", "--no-confine"], options].concat()).success();
        assert_eq!(results(&folder)["a"]["mark"], 100.0);
        folder.read("runs").len() > before
    };
    let write = |name: &str, content: &str| fs::write(folder.path(name), content).unwrap();
    assert!(has_run(&[]) && !has_run(&[]));
    write("class/late.c", WAITS);
    assert!(!has_run(&[]) && results(&folder).len() == 2);
    write("class/a/data.txt", "");
    assert!(has_run(&[]) && has_run(&["--memory", "500M"]) && has_run(&[]));
    for file in fs::read_dir(folder.path("marks/cache")).unwrap().map(|entry| entry.unwrap().path())
    {
        fs::write(&file, fs::read_to_string(&file).unwrap().replace("Waiting", "Walking")).unwrap();
    }
    assert!(has_run(&[]) && fs::read_dir(folder.path("marks/cache")).unwrap().count() == 2);
    fs::remove_dir_all(folder.path("marks/cache")).unwrap();
    assert!(has_run(&[]));
}

#[test]
fn a_proposed_result_is_tried_again() {
    if !has_tool("gcc") {
        return;
    }
    let folder = with_one_case();
    let needs_file =
        format!("if (!fopen({:?}, \"r\")) perror(0), exit(1); puts", folder.path("installed"));
    let folder = folder.with("class/a.c", WAITS.replace("puts", &needs_file));
    let args = ["class", "--cases", "own", "--no-confine"];
    grade(&folder, &args).code(1);
    grade(&folder.with("installed", ""), &args).success();
}

#[test]
fn a_file_that_was_edited_by_hand_is_never_replaced() {
    let mut folder = Folder::new().with("class/a.pdf", "");
    grade(&folder, &["class"]).code(1);
    folder = folder.with("marks/notes.txt", "mine").with("class/late.pdf", "");
    for name in ["marks.csv", "feedback/a.txt", "feedback/late.txt", "report.html"] {
        folder = folder.with(format!("marks/{name}"), "edited");
        let before = files(&folder);
        grade(&folder, &["class"]).code(2).stderr(contains(name).and(contains("decisions.csv")));
        assert!(files(&folder) == before);
        fs::remove_file(folder.path(format!("marks/{name}"))).unwrap();
    }
    fs::remove_file(folder.path("class/a.pdf")).unwrap();
    grade(&folder, &["class"]).code(1);
    assert_eq!(folder.read("marks/notes.txt"), "mine");
    assert!(
        folder.path("marks/feedback/late.txt").exists()
            && !folder.path("marks/feedback/a.txt").exists()
    );
}

#[test]
fn a_second_run_is_refused_and_a_killed_one_leaves_the_earlier_results() {
    if !has_tool("gcc") {
        return;
    }
    let folder = with_one_case().with("class/a.c", RIGHT);
    let args = ["class", "--cases", "own", "--no-confine"];
    grade(&folder, &args).success();
    let before = files(&folder);
    let stalls =
        format!("int main() {{ mkdir({:?}, 0700); for (;;) sleep(1); }}", folder.path("started"));
    let folder = folder.with("class/b.c", stalls);
    for signal in ["TERM", "KILL"] {
        let script =
            "grade='grade class --out marks --cases own --no-confine --timeout 600'; $0 $grade &
            until rmdir started 2>&-; do sleep 0.02; done; $0 $grade; kill -$1 $!; wait $!";
        finish(folder.command("sh", &["-c", script, BINARY, signal]), "")
            .stderr(contains("another `triqui grade`"));
        assert!(files(&folder) == before);
    }
    grade(&folder.with("class/b.c", WAITS), &args).success().stdout(contains("Marked 2 of 2"));
}

#[test]
fn a_write_that_fails_leaves_every_file_as_it_was() {
    let folder = Folder::new().with("class/a.pdf", "");
    grade(&folder, &["class"]).code(1);
    let before = files(&folder);
    // The limit on a file's size stands in for a full disk. Only the page is past it.
    let script = "trap '' XFSZ; ulimit -f 4; $0 grade class --out marks --max 5";
    finish(folder.command("sh", &["-c", script, BINARY]), "")
        .code(2)
        .stderr(contains("report.html"));
    assert!(files(&folder) == before);
    grade(&folder, &["class", "--max", "5"]).code(1);
}

#[test]
fn results_are_as_readable_as_any_new_file() {
    let folder = Folder::new().with("class/a.pdf", "");
    grade(&folder, &["class"]).code(1);
    let permissions = |name| fs::metadata(folder.path(name)).unwrap().permissions();
    assert_eq!(permissions("marks/marks.csv"), permissions("class/a.pdf"));
}
