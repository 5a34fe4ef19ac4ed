use std::{
    fs,
    io::{BufRead, BufReader},
};

use predicates::str::contains;

use crate::{
    play::{QUICK, play_round, whole_round},
    support::{Conversation, Folder, finish, fixture, has_tool, stdout, utf16},
};

const GUEST: &str =
    "{'Guest': {'games_played': 3, 'games_won': 2, 'previous_Scores': [(4, 5), (5, 2), (6, 3)]}}\n";

/// The computer wins, 0 to 1.
fn lose_as(name: &str) -> Vec<&str> {
    [QUICK, &["--level", "best", "--name", name]].concat()
}

fn scores(folder: &Folder) -> String {
    stdout(&folder.run(&["scores", "--history", "h"], "").success())
}

/// A game that has loaded the history and is waiting for its first move.
fn waiting_game(folder: &Folder, name: &str) -> Conversation {
    let game = folder.talk(&lose_as(name));
    while !game.hear().unwrap().starts_with("Please enter the coordinates") {}
    game
}

#[test]
fn a_file_in_the_first_format_opens_whole() {
    let stored = fs::read_to_string(fixture("history.txt")).unwrap();
    let folder = Folder::new().with("h", &stored);
    folder.run(&lose_as("New"), whole_round(3)).success();
    let added = "{'New': {'games_played': 1, 'games_won': 0, 'previous_Scores': [(0, 1)]}}\n";
    assert_eq!(folder.read("h"), stored + added);
}

#[test]
fn python_reads_back_any_name() {
    let names = [
        "O'Hara",
        "\"Q\" it's",
        "a\\n\\",
        "ñé 名 😀",
        "{'x': [",
        "a\u{2028}\u{202e}b",
        "ana",
        "Ana",
    ];
    let folder = Folder::new();
    for name in names.iter().chain(&names) {
        folder.run(&lose_as(name), whole_round(3)).success();
    }
    assert!(!scores(&folder).contains('\u{202e}'));
    if !has_tool("python3") {
        return;
    }
    let script = "import ast, json\n\
        lines = open('h', encoding='utf-8').read().splitlines()\n\
        print(json.dumps([(n, r['games_played']) for l in lines for n, r in ast.literal_eval(l).items()]))";
    let read = stdout(&finish(folder.command("python3", &["-c", script]), "").success());
    let read: Vec<(String, u32)> = serde_json::from_str(&read).unwrap();
    assert_eq!(read, names.map(|name| (name.to_owned(), 2)));
}

#[test]
fn a_file_reads_the_same_however_it_was_left() {
    let clean = scores(&Folder::new().with("h", GUEST));
    let reordered =
        "{ 'Guest':{'PREVIOUS_SCORES':([4,5],[5,2],[6,3,],),\t'Games_Won':2,'games_played':3,},}";
    let forms: [Vec<u8>; 5] = [
        GUEST.replace('\'', "\"").into(),
        format!("\u{feff}\r\n  \r\n{}\r\n", GUEST.trim()).into(),
        GUEST.replace('\n', "\r").into(),
        utf16(GUEST),
        reordered.into(),
    ];
    for form in forms {
        assert_eq!(scores(&Folder::new().with("h", form)), clean);
    }
}

#[test]
fn a_file_that_cannot_be_understood_is_never_overwritten() {
    let other = GUEST.replace("Guest", "Other");
    let faults: [(Vec<u8>, &str); 9] = [
        (GUEST.into(), "h:2:1: `Guest` is also on line 1"),
        (other.replace("games_won", "wins").into(), "h:2:31: expected games_played, games_won"),
        (other.replace("games_won", "games_played").into(), "once each, found `'games_played': 2"),
        (other.replace("'games_won': 2,", "").into(), "h:2:11: the key `games_won` is missing"),
        (other.replace("(4, 5)", "(4, 5, 6)").into(), "h:2:67: expected a pair"),
        (other.replace(": 3", ": -3").into(), "h:2:28: expected a whole number"),
        (other.replace("}}", "}} # note").into(), "h:2:93: expected `}` and the end"),
        (b"{'a\xf1o'".into(), "h: line 2 is not UTF-8"),
        (vec![b' '; 16 << 20], "limit of 16 MiB"),
    ];
    for (line, error) in faults {
        let stored = [GUEST.as_bytes(), &line].concat();
        let folder = Folder::new().with("h", &stored);
        folder.run(&lose_as("A"), whole_round(3)).code(2).stdout("").stderr(contains(error));
        folder.run(&["scores", "--history", "h"], "").code(2).stderr(contains(error));
        assert!(fs::read(folder.path("h")).unwrap() == stored);
    }
}

#[test]
fn twenty_games_finishing_at_once_record_twenty_results() {
    let folder = Folder::new().with("h", "");
    let mut games: Vec<_> = (0..20).map(|_| waiting_game(&folder, "Guest")).collect();
    games.iter_mut().for_each(|game| game.say(whole_round(3)));
    // On Windows, a reader is in the way of a save.
    let reader = fs::File::open(folder.path("h"));
    std::thread::sleep(std::time::Duration::from_millis(300));
    drop(reader);
    assert!(games.into_iter().all(|game| game.end().0 == Some(0)));
    let saved = folder.read("h");
    assert!(
        saved.contains("'games_played': 20,") && saved.matches("(0, 1)").count() == 20,
        "{saved}"
    );
}

#[test]
fn a_failed_save_is_reported_with_the_score() {
    let folder = Folder::new();
    let mut game = waiting_game(&folder, "Guest");
    let folder = folder.with("h", "spoilt during the round");
    game.say("1,1\n");
    assert!(play_round(&mut game, 3).0.last().unwrap().contains("you lost"));
    let (code, stderr) = game.end();
    assert!(
        code == Some(2) && stderr.contains("not saved (you 0, computer 1): h:1:1: "),
        "{stderr}"
    );
    assert_eq!(folder.read("h"), "spoilt during the round");
}

/// A limit on file size has the system kill the game in the middle of its write.
#[cfg(target_os = "linux")]
#[test]
fn a_kill_during_a_save_leaves_the_old_file() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let stored: String = (0..100).map(|n| GUEST.replace("Guest", &n.to_string())).collect();
    let folder = Folder::new().with("h", &stored);
    let mut game = waiting_game(&folder, "A");
    for resource in [Resource::Fsize, Resource::Core] {
        let limit = Rlimit { current: Some(1000), maximum: Some(1000) };
        prlimit(Some(Pid::from_child(&game.child)), resource, limit).unwrap();
    }
    game.say(whole_round(3));
    assert_eq!(game.end().0, None);
    assert_eq!(folder.read("h"), stored);
    folder.run(&lose_as("A"), whole_round(3)).success();
    assert_eq!(folder.read("h").lines().count(), 101);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new().with("any-new-file", "");
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode();
    symlink("shared/real", folder.path("h")).unwrap();
    folder.run(&lose_as("A"), whole_round(3)).success();
    assert_eq!(mode("h"), mode("any-new-file"));
    fs::set_permissions(folder.path("h"), PermissionsExt::from_mode(0o660)).unwrap();
    folder.run(&lose_as("B"), whole_round(3)).success();
    assert!(folder.path("h").is_symlink() && mode("h") & 0o777 == 0o660);
    assert_eq!(folder.read("shared/real").lines().count(), 2);
}

#[test]
fn only_an_ordinary_file_can_be_a_history() {
    let folder = Folder::new().with("h/file", "");
    folder.run(QUICK, "").code(2).stdout("").stderr(contains("ordinary file"));
}

#[cfg(unix)]
#[test]
fn the_flag_comes_before_the_variable_and_that_before_the_data_folder() {
    use predicates::prelude::*;

    let named = |name| GUEST.replace("Guest", name);
    let folder =
        Folder::new().with("flag", named("by-flag")).with("variable", named("by-variable"));
    let run = |args: &[&str], variable| {
        let mut command = folder.command(crate::support::BINARY, args);
        command.env("TRIQUI_HISTORY", variable);
        finish(command, format!("by-default\nx 3\n{}", whole_round(3))).success()
    };
    run(&["scores", "--history", "flag"], "variable").stdout(contains("by-flag"));
    run(&["scores"], "variable").stdout(contains("by-variable"));
    run(&["play"], "").stdout(contains("by-variable").not());
    assert!(folder.read(".local/share/triqui/history.txt").starts_with("{'by-default'"));
}

#[test]
fn a_history_that_cannot_be_saved_is_refused_before_the_round() {
    let nearly_full = GUEST.replace("Guest", &"a".repeat((16 << 20) - 200));
    let folder = Folder::new().with("full", nearly_full).with("file", "");
    for history in ["full", "file/below"] {
        folder.run(&["play", "--history", history], "A\n").code(2).stdout("");
    }
}

#[test]
fn the_score_is_shown_and_the_wait_is_told_while_the_history_is_locked() {
    let folder = Folder::new();
    let lock = fs::File::create_new(folder.path("h.lock")).unwrap();
    lock.lock().unwrap();
    let mut game = folder.talk(&lose_as("A"));
    game.say(whole_round(3));
    while !game.hear().unwrap().contains("you lost") {}
    let mut told = String::new();
    BufReader::new(game.child.stderr.as_mut().unwrap()).read_line(&mut told).unwrap();
    assert!(told.contains("waiting") && !folder.path("h").exists(), "{told}");
    drop(lock);
    assert!(game.end().0 == Some(0) && folder.read("h").contains("(0, 1)"));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_the_group_and_where_it_may_the_owner() {
    use std::os::unix::{
        fs::{MetadataExt, PermissionsExt, chown},
        process::CommandExt,
    };

    let folder = Folder::new().with("h", GUEST).with("h.lock", "");
    if chown(folder.path("h"), Some(61001), Some(61000)).is_err() {
        return crate::support::say_skipped("root");
    }
    let set_mode =
        |name, mode| fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode));
    let owners = || fs::metadata(folder.path("h")).map(|file| (file.uid(), file.gid())).unwrap();
    set_mode("h", 0o660).unwrap();
    set_mode("h.lock", 0o600).unwrap();
    folder.run(&lose_as("Root"), whole_round(3)).success();
    assert_eq!(owners(), (61001, 61000));

    // The other user may not be able to reach the build folder. `cp` keeps the copy from being busy.
    finish(folder.command("cp", &[crate::support::BINARY, "triqui"]), "").success();
    let as_another_member = || {
        let mut command = folder.command("./triqui", &lose_as("Member"));
        command.uid(61002).gid(61000);
        finish(command, whole_round(3))
    };
    set_mode("", 0o1777).unwrap();
    as_another_member().code(2).stdout("").stderr(contains("sticky"));
    set_mode("", 0o777).unwrap();
    as_another_member().success();
    assert_eq!(owners(), (61002, 61000));
}
