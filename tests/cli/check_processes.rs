//! Programs that hang, flood, crash or leave children behind.

use std::{fs, thread, time::Duration};

use serde_json::Value;

use crate::{
    check::{failing, report},
    support::{BINARY, Folder, PATIENCE, finish, json_lines},
};

const ANSWER: &str = "echo 'Waiting for play ...'";

/// A folder with this many cases of one move, in `own`.
fn with_cases(count: usize) -> Folder {
    (0..count).fold(Folder::new(), |folder, n| {
        folder
            .with(format!("own/{n}.in"), "1.1\n*\n")
            .with(format!("own/{n}.out"), "Waiting for play ...\n")
    })
}

fn verdicts(folder: &Folder, options: &[&str], script: &str) -> Vec<(String, String)> {
    let args =
        [&["check", "--format", "json"], options, &["--", "sh", "-c", script, BINARY]].concat();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let report = json_lines(&folder.run(&args, "")).remove(0);
    report["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| (text(&case["rule"]), text(&case["verdict"])))
        .collect()
}

fn own_verdicts(folder: &Folder, options: &[&str], script: &str) -> Vec<String> {
    let all = verdicts(folder, &[&["--cases", "own"], options].concat(), script);
    all.into_iter().map(|(_, verdict)| verdict).collect()
}

/// The processes listed in `pids` that still exist.
fn survivors(folder: &Folder) -> Vec<String> {
    let exists = |pid: &&str| {
        folder.command("sh", &["-c", "kill -0 $0", pid]).output().unwrap().status.success()
    };
    folder.read("pids").lines().filter(exists).map(String::from).collect()
}

#[test]
fn each_bad_ending_has_its_verdict() {
    let endings = [
        (format!("{ANSWER}; exit 3"), "crash"),
        (format!("{ANSWER}; kill -9 $$"), "crash"),
        ("yes".to_owned(), "flood"),
        ("yes >&2".to_owned(), "flood"),
        ("head -c 1048577 /dev/zero".to_owned(), "flood"),
        ("head -c 1048576 /dev/zero".to_owned(), "wrong"),
        (format!("{ANSWER}; echo a note >&2"), "ok"),
        (format!("yes 'A full board: Tie' | head -n 9000; {ANSWER}"), "format"),
    ];
    for (script, verdict) in endings {
        assert_eq!(
            own_verdicts(&with_cases(3), &["--timeout", "60"], &script),
            [verdict; 3],
            "{script}"
        );
    }
}

#[test]
fn a_timeout_skips_the_rest_of_its_rule_whatever_the_jobs() {
    let hangs_on_a_plain_tie = r#"out=$("$0"); [ "$out" = Tie ] && sleep 600; echo "$out""#;
    for jobs in ["1", "8"] {
        let all =
            verdicts(&Folder::new(), &["--timeout", "1", "--jobs", jobs], hangs_on_a_plain_tie);
        let (ties, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|(rule, _)| rule == "tie");
        assert_eq!(ties[0].1, "timeout");
        assert!(
            ties[1..].iter().all(|tie| tie.1 == "skipped")
                && others.iter().all(|other| other.1 == "ok")
        );
    }
}

#[test]
fn custom_cases_are_skipped_after_three_timeouts() {
    let verdicts = own_verdicts(
        &with_cases(5),
        &["--timeout", "0.1", "--jobs", "5"],
        "exec >&- 2>&-; sleep 600",
    );
    assert_eq!(verdicts, ["timeout", "timeout", "timeout", "skipped", "skipped"]);
}

#[test]
fn a_timeout_counts_only_if_it_happens_alone() {
    let hangs_once = format!("read move; [ $move = 1.1 ] && mkdir once && sleep 600; {ANSWER}");
    let folder = with_cases(4);
    assert_eq!(own_verdicts(&folder, &["--timeout", "1", "--jobs", "4"], &hangs_once), ["ok"; 4]);
    assert!(folder.path("once").exists());
}

#[test]
fn a_program_need_not_read_its_input() {
    let folder = with_cases(1).with("own/0.in", "# padding\n".repeat(90_000) + "*\n");
    assert_eq!(
        failing(&report(&folder, &["--cases", "own"], &["sh", "-c", ANSWER]), "verdict"),
        ""
    );
}

#[cfg(target_os = "linux")]
#[test]
fn children_that_hold_the_pipe_are_ended_even_outside_the_group() {
    let script = format!(
        "sleep 600 & echo $! >> pids; setsid sh -c 'echo $$ >> pids; touch left-$0; exec sleep 600' $$ &
         until [ -e left-$$ ]; do sleep 0.01; done; {ANSWER}"
    );
    let folder = with_cases(6);
    assert_eq!(own_verdicts(&folder, &["--timeout", "60", "--jobs", "3"], &script), ["ok"; 6]);
    assert_eq!((folder.read("pids").lines().count(), survivors(&folder)), (2 * 7, vec![]));
}

#[test]
fn a_signal_ends_the_programs_and_reports_no_mark() {
    let script =
        "read move; [ $move = 1.1 ] || exit; sleep 600 & printf '%s\\n' $$ $! >> pids; wait";
    for signal in ["-INT", "-TERM"] {
        let folder = with_cases(2);
        let check = folder.talk(&[
            "check",
            "--cases",
            "own",
            "--timeout",
            "600",
            "--jobs",
            "2",
            "--",
            "sh",
            "-c",
            script,
        ]);
        let started =
            || fs::read_to_string(folder.path("pids")).is_ok_and(|pids| pids.lines().count() == 4);
        let mut tries = 0..PATIENCE.as_millis() / 10;
        while !started() && tries.next().is_some() {
            thread::sleep(Duration::from_millis(10));
        }
        finish(
            folder.command("sh", &["-c", "kill $0 $1", signal, &check.child.id().to_string()]),
            "",
        )
        .success();
        assert_eq!(check.hear(), None);
        assert_eq!(check.end(), (Some(2), "triqui: interrupted\n".to_owned()));
        assert_eq!(survivors(&folder), [""; 0]);
    }
}

#[test]
fn a_terminal_gets_a_progress_bar() {
    let folder = with_cases(3);
    let mut terminal = folder.on_terminal(&[
        "check",
        "--cases",
        "own",
        "--",
        "sh",
        "-c",
        &format!("sleep 0.1; {ANSWER}"),
    ]);
    terminal.exp_regex(r"\d/3").unwrap();
    assert!(terminal.exp_eof().unwrap().contains("Mark: 100"));
}
