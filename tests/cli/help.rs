use predicates::{prelude::*, str::contains};

use crate::support::{stdout, triqui};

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
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        triqui(&["completions", shell], "")
            .success()
            .stdout(contains("keep-going").and(contains("lenient")));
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
