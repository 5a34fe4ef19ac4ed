use predicates::{prelude::*, str::contains};

use crate::support::{Folder, finish, has_tool, stdout, triqui};

fn subcommands() -> Vec<String> {
    let help = stdout(&triqui(&["--help"], "").success().stdout(contains("Examples:")));
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    names.take_while(|&name| name != "help").map(String::from).collect()
}

#[test]
fn every_subcommand_has_examples_and_a_place_in_the_manual() {
    assert_eq!(
        subcommands(),
        ["grid", "cases", "check", "grade", "play", "scores", "completions", "man"]
    );
    for name in subcommands() {
        let example = contains("Examples:\n").and(contains(format!("  triqui {name}")));
        triqui(&[&name, "--help"], "").success().stdout(example);
        triqui(&["man"], "")
            .success()
            .stdout(contains(format!(".SH \"TRIQUI {}\"", name.to_uppercase())));
    }
}

#[test]
fn a_subcommands_help_starts_as_its_entry_in_the_list() {
    let list = stdout(&triqui(&["--help"], ""));
    for name in subcommands() {
        let help = stdout(&triqui(&[&name, "--help"], ""));
        let entry = list.lines().find(|line| line.starts_with(&format!("  {name} "))).unwrap();
        assert!(entry.contains(&help[..20]), "{entry}\n{help}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        triqui(&["completions", shell], "")
            .success()
            .stdout(contains("keep-going").and(contains("lenient")));
    }
}

#[cfg(unix)]
#[test]
fn the_shells_load_their_completions() {
    let scripts = [
        ("bash", "source ./script; complete -p triqui", "_triqui"),
        ("fish", "source ./script; complete -C 'triqui --wor'", "--wording"),
    ];
    for (shell, commands, wanted) in scripts.into_iter().filter(|(shell, ..)| has_tool(shell)) {
        let folder = Folder::new().with("script", stdout(&triqui(&["completions", shell], "")));
        finish(folder.command(shell, &["-c", commands]), "")
            .success()
            .stderr("")
            .stdout(contains(wanted));
    }
}

#[test]
fn the_manual_page_is_valid_and_whole() {
    let page = stdout(&triqui(&["man"], ""));
    let parts = [
        r"\-\- <COMMAND>",
        r"\-\-timeout\fR \fI<SECONDS>",
        "Failed movement of X, Failed movement of O",
        ".SH FILES",
        ".SH ENVIRONMENT",
        "Restart the game",
    ];
    for part in parts {
        assert!(page.contains(part), "{part}");
    }
    if has_tool("mandoc") {
        finish(Folder::new().command("mandoc", &["-Tlint", "-Werror"]), page)
            .success()
            .stdout("")
            .stderr("");
    }
}

#[test]
fn version() {
    triqui(&["--version"], "").success().stdout(concat!(
        "triqui ",
        env!("CARGO_PKG_VERSION"),
        "\n"
    ));
}
