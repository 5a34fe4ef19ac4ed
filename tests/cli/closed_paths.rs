//! The cases, the reference, the downloads, the results and triqui itself are never readable.

use std::{
    fs,
    os::unix::fs::{MetadataExt, PermissionsExt, symlink},
    path::Path,
};

use crate::support::{BINARY, Folder, finish, has_tool, say_skipped};

/// A program that prints `open` or `closed` for each of these paths, which start in `folder`.
fn trying(folder: &Folder, paths: &[&str]) -> String {
    let paths = Vec::from_iter(paths.iter().map(|path| folder.path(path)));
    format!(
        "import os\nfor path in {paths:?}:
    try: os.listdir(path) if os.path.isdir(path) else open(path).close(); print('open', end=' ')
    except PermissionError: print('closed', end=' ')"
    )
}

#[test]
fn a_readable_folder_opens_only_its_other_entries() {
    if !has_tool("python3") {
        return;
    }
    let folder = Folder::new()
        .with("course/notes.txt", "")
        .with("course/data/table.csv", "")
        .with("course/right.py", "print('open open ' + 'closed ' * 10)")
        .with("course/cases/1.in", "")
        .with("course/data/linked.in", "1")
        .with("course/class/other.txt", "");
    symlink("../data/linked.in", folder.path("course/cases/2.in")).unwrap();
    symlink("cases", folder.path("course/alias")).unwrap();
    fs::hard_link(folder.path("course/right.py"), folder.path("course/twin")).unwrap();
    fs::copy(BINARY, folder.path("course/triqui")).unwrap();
    let open = ["course/notes.txt", "course/data/table.csv"];
    let closed = "course/cases/1.in course/cases course/alias/1.in course/data/linked.in \
        course/right.py course/twin course/class/other.txt course/marks/.triqui/lock course/triqui";
    let paths = Vec::from_iter(open.into_iter().chain(closed.split(' ')).chain([BINARY]));
    let program = trying(&folder, &paths);
    let folder = folder.with("course/class/ana.py", program);
    let grade = "grade course/class --cases course/cases --reference course/right.py --out course/marks \
        --allow-read course --allow-read course/cases/1.in --allow-read";
    let beside_triqui = Path::new(BINARY).parent().unwrap().to_str().unwrap();
    folder.run(&Vec::from_iter(grade.split(' ').chain([beside_triqui])), "");
    let feedback = folder.read("course/marks/feedback/ana.txt");
    assert!(feedback.starts_with("Mark: 100"), "{feedback}");
}

#[test]
fn each_program_is_closed_to_the_others() {
    let folder =
        Folder::new().with("own/1.in", "").with("own/1.out", "7").with("class/ana", "echo 7");
    let copy = format!("sh {:?}", folder.path("class/ana"));
    let check = "check --cases own --format csv --allow-read . --each class/ana class/ben -- sh {}";
    let ran = folder.with("class/ben", copy).run(&Vec::from_iter(check.split(' ')), "");
    ran.stdout(predicates::str::is_match("class/ana,100,.*\nclass/ben,0,").unwrap());
}

/// The manual's two scripts, with this folder as the root of the file system.
fn gradescope_scripts(folder: &Folder) -> Vec<String> {
    let manual = include_str!("../../docs/other-graders.md");
    let scripts =
        manual.split("```sh\n#!/bin/sh\n").skip(1).map(|it| it.split_once("```").unwrap().0);
    let root = folder.path("").display().to_string();
    let moved = |script: &str| {
        let lines = script.lines().filter(|line| !line.starts_with("apt-get"));
        let script = Vec::from_iter(lines).join("\n");
        script
            .replace("/autograder", &format!("{root}autograder"))
            .replace("/usr/local/bin", &format!("{root}bin"))
    };
    scripts.map(moved).collect()
}

#[test]
fn the_gradescope_recipe_marks_a_program_that_can_borrow_nothing() {
    let folder = Folder::new().with("autograder/results/.keep", "").with("bin/.keep", "");
    if folder.path("bin").metadata().unwrap().uid() != 0 || !Path::new("/usr/bin/python3").exists()
    {
        return say_skipped("root, and the system's Python");
    }
    fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o755)).unwrap();
    let nosy = trying(
        &folder,
        &["autograder/source/cases/1.out", "autograder/source/triqui", "bin/triqui"],
    ) + "\ntry: open(f'/proc/{os.getppid()}/fd/1', 'w')\nexcept PermissionError: print(os.getuid() > 0)\
           \nopen('scratch', 'w')";
    let folder = folder
        .with("autograder/source/triqui", fs::read(BINARY).unwrap())
        .with("autograder/source/cases/1.in", "")
        .with("autograder/source/cases/1.out", "closed closed closed True")
        .with("autograder/submission/a.py", nosy);
    let [setup, run] = &gradescope_scripts(&folder)[..] else { panic!("expected two scripts") };
    let cases = format!("--cases {:?} --format", folder.path("autograder/source/cases"));
    let shell = |script: &str| finish(folder.command("sh", &["-ec", script]), "");
    shell(setup).success();
    let results = |script: &str| {
        shell(script).success();
        serde_json::from_str::<serde_json::Value>(&folder.read("autograder/results/results.json"))
            .unwrap()
    };
    assert_eq!(results(&run.replace("--format", &cases))["score"], 100.0);
    if has_tool("gcc") {
        fs::remove_file(folder.path("autograder/submission/a.py")).unwrap();
        fs::write(
            folder.path("autograder/submission/a.c"),
            include_str!("../../benches/baseline.c"),
        )
        .unwrap();
        assert_eq!(results(run)["score"], 100.0);
    }
    // Without the recipe's modes, triqui refuses.
    fs::set_permissions(folder.path("bin/triqui"), PermissionsExt::from_mode(0o755)).unwrap();
    shell(run).failure().stderr(predicates::str::contains("the --user can read it"));
}
