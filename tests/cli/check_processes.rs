//! Programs that hang, flood, crash or leave children behind.

use std::{fs, thread, time::Duration};

use serde_json::Value;

use crate::{
    check::{failing, lost, report},
    support::{BINARY, Conversation, Folder, PATIENCE, finish, json_lines},
};

const ANSWER: &str = "echo 'Waiting for play ...'";

/// A folder with this many different unfinished games, in `own`. The first move tells which.
fn with_cases(count: usize) -> Folder {
    (0..count).fold(Folder::new(), |folder, n| {
        folder
            .with(format!("own/{n}.in"), crate::model::playlist(&[n]))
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
        (format!("{ANSWER}; head -c 1048576 /dev/zero >&2"), "ok"),
        ("head -c 1000 /dev/zero".to_owned(), "wrong"),
        (format!("yes 'A full board: Tie' | head -n 900; {ANSWER}"), "format"),
    ];
    for (script, verdict) in endings {
        let verdicts = own_verdicts(&with_cases(1), &["--timeout", "60"], &script);
        assert_eq!(verdicts, [verdict], "{script}");
    }
}

#[test]
fn a_hang_costs_its_rule_and_skips_what_needs_it_whatever_the_jobs() {
    let hangs_on_a_tie = r#"out=$("$0"); case $out in *Tie*) sleep 600;; esac; echo "$out""#;
    let with_jobs = |jobs| {
        let options = ["--timeout", "0.25", "--jobs", jobs];
        report(&Folder::new(), &options, &["sh", "-c", hangs_on_a_tie, BINARY])
    };
    let (alone, crowded) = thread::scope(|scope| {
        let alone = scope.spawn(|| with_jobs("1"));
        let crowded = with_jobs("8");
        (alone.join().unwrap(), crowded)
    });
    assert_eq!([lost(&alone), failing(&alone, "verdict")], ["tie", "skipped timeout"]);
    assert_eq!(alone["mistakes"][0]["id"], "tie-never-ends");
    assert_eq!(alone, crowded);
}

#[cfg(target_os = "linux")]
#[test]
fn time_spent_waiting_for_a_processor_is_not_the_programs() {
    // It computes for about 0.05 s, on one processor that it shares with 20 loops of the test's own.
    // Linux shares a processor among sessions first, so each loop has its own. Only two runs compute:
    // the first, and the one that would repeat it after a timeout.
    let script = format!(
        "while read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ < /proc/$$/stat
        [ ! -e second ] && [ $((user + system)) -lt 5 ]; do :; done
        [ -e first ] && : > second; : > first; {ANSWER}"
    );
    let crowded =
        "cpu=$(taskset -pc $$ | sed 's/.* //; s/[-,].*//'); taskset -pc $cpu $$ > /dev/null
        for n in $(seq 20); do setsid sh -c \"while kill -0 $$; do :; done\" 2>&- >&- & done
        \"$0\" check --cases own --timeout 0.5 -- sh -c \"$1\"";
    if crate::support::has_tool("taskset") {
        let folder = with_cases(1).with("own/0.in", "*\n");
        finish(folder.command("sh", &["-c", crowded, BINARY, &script]), "").success();
    }
}

#[test]
fn waiting_for_other_runs_never_buys_time() {
    let script = format!(
        "head -c 40000 /dev/zero; read move; [ $move = 1.1 -o $move = '*' ] || sleep 1.1; {ANSWER}"
    );
    let options = ["--timeout", "0.6", "--jobs", "4"];
    assert_eq!(own_verdicts(&with_cases(3), &options, &script), ["format", "timeout", "timeout"]);
}

#[test]
fn a_program_with_a_scratch_file_is_run_one_case_at_a_time() {
    let script = r#"cat > in.txt; sleep 0.002; exec "$0" < in.txt"#;
    assert_eq!(
        report(&Folder::new(), &["--jobs", "4"], &["sh", "-c", script, BINARY])["mark"],
        100.0
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_helper_in_its_own_session_lives_as_long_as_its_run() {
    // The subshell ends at once, which orphans the helper while other runs are ending.
    let script =
        format!(r#"read move; (setsid sh -c "sleep 0.${{move#*.}}; {ANSWER}" 2>&- &) | cat"#);
    assert_eq!(
        own_verdicts(&with_cases(6), &["--timeout", "60", "--jobs", "3"], &script),
        ["ok"; 6]
    );
}

#[test]
fn a_program_never_has_a_terminal() {
    let script = format!("(: < /dev/tty) 2>&- && exit; [ $TERM = dumb ] && {ANSWER}");
    let folder = with_cases(2);
    let mut terminal = folder.on_terminal(&["check", "--cases", "own", "--", "sh", "-c", &script]);
    assert!(terminal.exp_eof().unwrap().contains("Mark: 100"));
}

#[test]
fn custom_cases_are_skipped_after_three_timeouts() {
    // The limit can be short, since the right answer starts no process and never sleeps.
    let script = format!(
        "read move; [ $move = 1.1 -o $move = '*' ] || {{ exec >&- 2>&-; sleep 600; }}; {ANSWER}"
    );
    let verdicts = own_verdicts(&with_cases(6), &["--timeout", "0.2", "--jobs", "5"], &script);
    assert_eq!(verdicts, ["ok", "timeout", "timeout", "timeout", "skipped", "skipped"]);
}

#[test]
fn a_timeout_counts_only_if_it_happens_alone() {
    let hangs_once = format!("read move; [ $move = 1.2 ] && mkdir once && sleep 600; {ANSWER}");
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
    assert_eq!((folder.read("pids").lines().count(), survivors(&folder)), (2 * 8, vec![]));
}

fn wait_until(is_so: impl Fn() -> bool) {
    let mut tries = 0..PATIENCE.as_millis() / 10;
    while !is_so() {
        assert!(tries.next().is_some(), "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

fn send(signal: &str, check: &Conversation) {
    finish(
        Folder::new().command("sh", &["-c", "kill $0 $1", signal, &check.child.id().to_string()]),
        "",
    )
    .success();
}

#[test]
fn a_signal_ends_the_programs_and_keeps_the_finished_marks() {
    for signal in ["-INT", "-TERM", "-QUIT", "-KILL"] {
        let folder = with_cases(2).with("right", ANSWER);
        let slow = format!("sleep 600 & printf '%s\\n' $$ $! >> {:?}; wait", folder.path("pids"));
        let folder = folder.with("slow", slow);
        let args =
            "check --cases own --timeout 600 --format csv --no-confine --each right slow -- sh {}";
        let check = folder.talk(&args.split(' ').collect::<Vec<_>>());
        wait_until(|| {
            fs::read_to_string(folder.path("pids")).is_ok_and(|pids| pids.lines().count() == 2)
        });
        send(signal, &check);
        // Whoever started the tests may be ignoring SIGQUIT, and triqui respects that.
        if signal == "-QUIT" {
            send("-TERM", &check);
        }
        assert_eq!(
            [check.hear(), check.hear(), check.hear()][1..],
            [Some("right,100,pass,,,".into()), None]
        );
        let ending = check.end();
        assert!(
            signal == "-KILL" || ending == (Some(2), "triqui: interrupted\n".to_owned()),
            "{ending:?}"
        );
        wait_until(|| survivors(&folder).is_empty());
    }
}

#[test]
fn a_hang_up_that_the_caller_ignores_is_ignored() {
    let folder = with_cases(2).with("program", format!("kill -HUP $CHECK; sleep 0.1; {ANSWER}"));
    let script = "export CHECK=$$; exec nohup $0 check --cases own -- sh program";
    finish(folder.command("sh", &["-c", script, BINARY]), "").success();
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
