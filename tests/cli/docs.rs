//! Runs each `$ ` line of the manual's `console` blocks in a shell, and compares all it prints.

use std::{env, fs, os::unix::fs::symlink, path::Path};

use crate::support::{BINARY, Folder, finish, fixture, has_tool, is_thorough, stdout};

/// Each command, with the lines shown under it.
fn examples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    examples.map(|example| example.split_once('\n').unwrap_or((example, ""))).collect()
}

#[test]
fn the_manuals_examples_print_what_they_show() {
    if !["python3", "gcc"].into_iter().all(has_tool) {
        return;
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    // `python3` may be a version manager's wrapper, slow enough to time out.
    let python = stdout(&finish(
        Folder::new().command("python3", &["-c", "import sys; print(sys.executable)"]),
        "",
    ));
    let first =
        [BINARY, python.trim()].map(|program| Path::new(program).parent().unwrap().to_owned());
    let path =
        env::join_paths(first.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())))
            .unwrap();

    let mut count = 0;
    // That page marks a class with the whole suite.
    let pages = pages.filter(|page| is_thorough() || !page.ends_with("grading.md"));
    for page in pages.chain([root.join("README.md")]) {
        let folder = Folder::new();
        symlink(fixture(""), folder.path("fixtures")).unwrap();
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = folder.command("sh", &["-c", &format!("exec 2>&1; {command}")]);
            shell.env("PATH", &path);
            let printed = stdout(&finish(shell, ""));
            assert!(
                printed.trim_end() == shown.trim_end(),
                "{}: `{command}` printed\n{printed}",
                page.display()
            );
            count += 1;
        }
    }
    assert!(count > 15);
}
