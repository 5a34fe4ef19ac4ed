use proptest::prelude::*;

use super::*;
use crate::testing::{damaged, seeded};

const X_WINS: &str = "The winner is: X\n";
const WAITING: &str = "Waiting for play ...\n";

fn describe((comparison, _): (Comparison, Vec<Meaning>)) -> String {
    match comparison {
        Comparison::Wrong { .. } => "wrong".into(),
        Comparison::Right(flaws) if flaws.is_empty() => "ok".into(),
        Comparison::Right(flaws) => {
            let names: Vec<_> = flaws.iter().map(|flaw| format!("{flaw:?}")).collect();
            names.join("+").to_lowercase().replace("foro", "")
        }
    }
}

fn either() -> Comparer {
    Comparer::new(&Wording::Statement.into(), &[Wording::Example.into()])
}

fn assert_all(expected: &str, outputs: &[&str], verdict: &str) {
    let comparer = either().knowing([expected.as_bytes()].into_iter());
    for output in outputs {
        let comparison =
            comparer.compare(expected.as_bytes(), output.as_bytes(), &Chatter::default());
        assert_eq!(describe(comparison), verdict, "{output:?}");
    }
}

/// The verdict on a program that prints `probes` for no moves and for a win.
fn after_probes(probes: [&str; 2], expected: &str, output: &str) -> String {
    let chatter =
        either().learn_chatter(probes[0].as_bytes(), || Ok::<_, ()>(Some(probes[1].into())));
    describe(either().compare(expected.as_bytes(), output.as_bytes(), &chatter.unwrap()))
}

#[test]
fn how_output_is_saved_does_not_matter() {
    assert_all(
        "Tie\nRestart the game\n",
        &["Tie\r\nRestart the game\r\n", "\u{feff}Tie\nRestart the game"],
        "ok",
    );
    assert_all("Tie \n\n", &["Tie\n", "Tie \n\n"], "ok");
    assert_eq!(
        describe(either().compare(b"Tie\n", b"\xff\xfeT\0i\0e\0\r\0\n\0", &Chatter::default())),
        "ok"
    );
}

#[test]
fn either_wording_passes_line_by_line_unless_one_is_chosen() {
    let (expected, mixed) =
        ("Failed movement of X\nFailed movement of O\n", "X's failed move\nFailed movement of O\n");
    assert_all(expected, &[mixed], "ok");
    assert_all(expected, &["Failed O move\nX's failed move\n"], "wrong");
    let chosen = Comparer::new(&Wording::Statement.into(), &[]);
    for output in [mixed, &format!("{expected}Failed O move\n")] {
        assert_eq!(
            describe(chosen.compare(expected.as_bytes(), output.as_bytes(), &Chatter::default())),
            "wrong"
        );
    }
}

#[test]
fn each_flaw_of_form_is_named() {
    let expected = "The winner is: O\nRestart the game\n";
    let spaced = [
        "The winner is:O\nRestart the game",
        "The winner is: O \nRestart the game",
        "The winner is: ORestart the game",
    ];
    assert_all(expected, &spaced, "spacing");
    assert_all("Tie\n", &["\nTie\n", "Tie\n\n", "Tie\r", "\u{a0}Tie"], "spacing");
    assert_all(expected, &["THE WINNER IS: o\nrestart the game"], "case");
    assert_all(expected, &["The winner is: 0\nRestart the game"], "zero");
    assert_all(expected, &["> the winner is:  0\nRestart the game"], "chatter+case+spacing+zero");
    assert_all(
        X_WINS,
        &["Enter a moveThe winner is: X", "The winner is: \x1b[1mX\x1b[0m"],
        "chatter",
    );
    assert_all(
        "Tie\n",
        &["Enter a moveTie", "Turn of XTie", "TieMove 9", "Tiene el turno: Tie"],
        "chatter",
    );
    assert_all(
        WAITING,
        &["Tiene el turno: Waiting for play ...", "or it is a tie\nPARTIE\nWaiting for play ..."],
        "chatter",
    );
}

#[test]
fn punctuation_and_accents_are_presentation() {
    assert_all(
        X_WINS,
        &["The winner is X", "The winner is: X!", "The winner is: ['X']"],
        "punctuation",
    );
    assert_all(
        WAITING,
        &["Waiting for play", "Waiting for play…", "Waiting for play ...."],
        "punctuation",
    );
    assert_all(WAITING, &["Waiting for play..."], "spacing");
    assert_all("X's failed move\n", &["Xs failed move", "X’s failed move"], "punctuation");
    assert_all("Tie\n", &["Waiting for play of X: Tie", "The winner is the first: Tie"], "chatter");

    let own = "x_wins = '¡Ganó X!'\ntie = '='\nx_failed = 'a-b'\no_failed = 'a+b'";
    let messages = Messages::from(Wording::Statement).overridden_by(own.as_bytes()).unwrap();
    let outputs: [(&str, &[u8], &str); 7] = [
        ("¡Ganó X!\n", b"Gano X", "punctuation+accents"),
        ("¡Ganó X!\n", b"\xa1Gan\xf3 X!", "accents"),
        ("¡Ganó X!\n", "¡Gano\u{301} X!".as_bytes(), "accents"),
        ("=\n", b"Move: =", "chatter"),
        ("=\n", b"Move: ", "wrong"),
        ("a+b\n", b"> a+b", "chatter"),
        ("a+b\n", b"a-b", "wrong"),
    ];
    for (expected, output, verdict) in outputs {
        let comparer = Comparer::new(&messages, &[]);
        let comparison = comparer.compare(expected.as_bytes(), output, &Chatter::default());
        assert_eq!(describe(comparison), verdict, "{}", output.escape_ascii());
    }
}

#[test]
fn a_wrong_missing_or_extra_message_is_always_wrong() {
    let outputs = [
        "",
        "X wins",
        "The winner is O",
        "The winner is: O",
        "The winner is: XO",
        "The winner is: X\nThe winner is: X",
        "The winner is: X Tie",
        "The winner is: X\ntie!",
        "Enter a moveTie\nThe winner is: X",
        "The winner is: None\nThe winner is: X",
    ];
    assert_all(X_WINS, &outputs, "wrong");
    assert_all(
        "Tie\n",
        &["Tiene el turno: ", "no tie", "Tic-Tac-Toe", "If the board fills, it is a tie"],
        "wrong",
    );
}

#[test]
fn a_line_near_one_message_is_a_slip() {
    let slips =
        ["The winer is: X", "Teh winner is X!", "Winner is: X", "The winner X", "Th winer is: x"];
    assert_all(X_WINS, &slips, "spelling");
    assert_all(
        X_WINS,
        &["Move: The winer is: X", "1.1?\nThe winer is: X\nBye"],
        "chatter+spelling",
    );
    assert_all(
        WAITING,
        &["Waiting for a play...", "Waiting for player", "Waiting play"],
        "spelling",
    );
    assert_all("Tie\n", &["Tei", "Tied", "Tye."], "spelling");
    let failed =
        ["Failed movement for O", "Failed movement O", "Failed movement of the 0", "Faild O move"];
    assert_all("Failed movement of O\n", &failed, "spelling");

    let output = b"Faild movement of O\n> Wating for play\n";
    let slips = either().slips(format!("Failed movement of O\n{WAITING}").as_bytes(), output);
    let written: Vec<&str> = slips.iter().map(|slip| &*slip.written).collect();
    assert_eq!(written, ["Faild movement of O", "Wating for play"]);
}

#[test]
fn a_slip_excuses_no_wrong_player_and_no_wrong_message() {
    let outputs = [
        "The winer is: O",
        "The winer is: 0",
        "The winer is:",
        "The winner is: Y",
        "The winer is: X O",
        "The loser is: X",
        "Th winer s: X",
        "The winner is surely X",
        "Wating for play ...",
        "The winer is: X\nRestart game",
        "The winer is: O\nThe winner is: X",
    ];
    assert_all(X_WINS, &outputs, "wrong");
    let alike =
        Messages::default().with(Message::Tie, "Game over").with(Message::Restart, "Game ever");
    let near_both =
        Comparer::new(&alike, &[]).compare(b"Game over\n", b"Game aver", &Chatter::default());
    assert_eq!(describe(near_both), "wrong");
}

#[test]
fn a_misspelt_verdict_is_no_prompt_and_a_prompt_is_no_slip() {
    let misspelt = "> Wating for play\n";
    assert_eq!(after_probes([misspelt, X_WINS], WAITING, misspelt), "chatter+spelling");
    let run = |prompts, verdict| "Waiting for player\n".repeat(prompts) + verdict;
    assert_eq!(
        after_probes([&run(1, WAITING), &run(6, X_WINS)], X_WINS, &run(6, X_WINS)),
        "chatter"
    );
}

#[test]
fn another_cases_answer_is_never_chatter() {
    let comparer = either().knowing([&b"0\n"[..], b"1\n", b"-1\n"].into_iter());
    let outputs = [
        ("1\n", "0\n1\n", "wrong"),
        ("-1\n", "1", "wrong"),
        ("1\n", "-1", "wrong"),
        ("-1\n", "Result: -1", "chatter"),
    ];
    for (expected, output, verdict) in outputs {
        let comparison =
            comparer.compare(expected.as_bytes(), output.as_bytes(), &Chatter::default());
        assert_eq!(describe(comparison), verdict, "{output:?}");
    }
}

#[test]
fn the_empty_playlist_reveals_banner_and_prompt() {
    let run = |prompts, verdict| {
        format!("Full board: Tie\n{}{verdict}Bye\n", "Tie or move".repeat(prompts))
    };
    let probes = [&*run(1, WAITING), &run(6, X_WINS)];
    assert_eq!(after_probes(probes, X_WINS, &run(8, X_WINS)), "chatter");
    assert_eq!(after_probes(probes, "Tie\n", &run(10, "tie\n")), "chatter+case");
    assert_eq!(after_probes(probes, "Tie\n", &run(10, "")), "wrong");
    let never_waits = [&*run(1, "\n"), &run(6, X_WINS)];
    let banner_only = format!("Full board: Tie\n{X_WINS}");
    assert_eq!(after_probes(never_waits, X_WINS, &banner_only), "chatter");
}

#[test]
fn a_message_on_the_empty_playlist_is_no_banner() {
    let always = |verdict| format!("{verdict}Restart the game!\n");
    assert_eq!(after_probes([&always(WAITING), &always(X_WINS)], X_WINS, &always(X_WINS)), "wrong");
    let tie_unless_won = format!("Move: Tie\n{WAITING}");
    assert_eq!(after_probes([&tie_unless_won, X_WINS], WAITING, &tie_unless_won), "wrong");
}

#[test]
fn a_teachers_own_texts_are_messages() {
    assert_all("Empate\nFin\n", &["> Empate\nFIN"], "chatter+case");
    assert_all("Empate\nFin\n", &["Empate\n", "Fin\nEmpate\n", "Tie\nEmpate\nFin\n"], "wrong");
    assert_all("The winner is: 1\n", &["The winner is: 2\n"], "wrong");
    assert_all("X's failed move\n", &["X's failed move!\n"], "punctuation");
    let many: String = (0..50_000).map(|n| format!("line {n}\n")).collect();
    assert_all(&many, &[&many.to_uppercase()], "case");
    assert_all(&many, &[&many.replace("line 49998\n", "")], "wrong");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_output_hides_a_missing_message(
        output in damaged("Hé: Tie\r\n\x1b[1m> Failed O move\x1b[0m\n> Waiting for play ... İ\n"),
    ) {
        let chatter = either().learn_chatter(&output, || Ok::<_, ()>(None)).unwrap();
        prop_assert_eq!(describe(either().compare(X_WINS.as_bytes(), &output, &chatter)), "wrong");
        prop_assert_eq!(describe(either().compare(&decode_lines(&output), &output, &chatter)), "ok");
    }
}
