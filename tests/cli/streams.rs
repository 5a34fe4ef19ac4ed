//! Pipes, terminals and full disks.

use std::process::Stdio;

use crate::support::{BINARY, Folder, utf16};

#[test]
fn the_judge_answers_before_it_waits() {
    let folder = Folder::new();
    let mut judge = folder.talk(&[]);
    let exchanges = [
        ("*\n", "Waiting for play ..."),
        ("1.1\n1.1\n2.", "Failed movement of O"),
        ("2\r*\r", "Waiting for play ..."),
    ];
    for (said, answer) in exchanges {
        judge.say(said);
        assert_eq!(judge.hear().unwrap(), answer);
    }
    assert_eq!(judge.end(), (Some(0), String::new()));
}

#[test]
fn grid_answers_before_it_waits() {
    let folder = Folder::new();
    let mut grid = folder.talk(&["grid"]);
    grid.say(utf16("XXX\nOO.\n...\n\n"));
    assert_eq!(grid.hear().unwrap(), "1");
    grid.say(utf16("112221211\n"));
    assert_eq!(grid.hear().unwrap(), "2");
    assert_eq!(grid.end().0, Some(0));
}

#[test]
fn first_waits_for_no_more_input() {
    let folder = Folder::new();
    let mut judge = folder.talk(&["--first"]);
    judge.say("*\n");
    assert_eq!([judge.hear(), judge.hear()], [Some("Waiting for play ...".into()), None]);
    assert_eq!(judge.end().0, Some(0));
}

/// Runs each command that prints, with `stdout` as its output.
fn printing_to(stdout: impl Fn() -> Stdio) -> Vec<(Option<i32>, String)> {
    let folder = Folder::new().with("game", "*\n");
    let commands: &[&[&str]] = &[
        &["game"],
        &["game", "--format", "json"],
        &["grid", "112221211"],
        &["--help"],
        &["man"],
        &["completions", "bash"],
        &["game", "--explain"],
        &["play"],
        &["scores"],
    ];
    let ran = commands.iter().map(|args| {
        folder.command(BINARY, args).stdin(Stdio::null()).stdout(stdout()).output().unwrap()
    });
    ran.map(|ran| (ran.status.code(), String::from_utf8(ran.stderr).unwrap())).collect()
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for ending in printing_to(|| std::io::pipe().unwrap().1.into()) {
        assert_eq!(ending, (Some(0), String::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for (code, stderr) in printing_to(|| std::fs::File::create("/dev/full").unwrap().into()) {
        assert_eq!(code, Some(2));
        assert!(stderr.starts_with("triqui: cannot write to standard output: "), "{stderr}");
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_a_hint() {
    let folder = Folder::new();
    let mut terminal = folder.on_terminal(&[]);
    terminal.exp_regex(r"row\.column.*\*.*Ctrl-D").unwrap();
    terminal.send_line("*").unwrap();
    terminal.exp_string("Waiting for play ...").unwrap();
    terminal.send_control('d').unwrap();
    assert_eq!(terminal.exp_eof().unwrap().trim(), "");
}

#[cfg(unix)]
#[test]
fn at_a_terminal_a_bad_line_is_an_error_at_once() {
    let folder = Folder::new();
    for args in [&[][..], &["grid"]] {
        let mut terminal = folder.on_terminal(args);
        terminal.send_line("hello").unwrap();
        terminal.exp_string("-:1:1: unexpected `h").unwrap();
    }
}
