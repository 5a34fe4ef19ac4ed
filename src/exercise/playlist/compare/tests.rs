use proptest::prelude::*;

use super::*;
use crate::testing::{damaged, seeded};

const X_WINS: &str = "The winner is: X\n";
const TIE: &str = "Tie\n";
const WAITING: &str = "Waiting for play ...\n";

/// Takes either of the exercise's wordings.
fn either() -> MessageComparer {
    MessageComparer::new(&Wording::Statement.into(), &[Wording::Example.into()])
}

/// `ok`, `wrong`, or the flaws.
fn describe((comparison, _): (MessageComparison, Vec<Meaning>)) -> String {
    match comparison {
        MessageComparison::Wrong { .. } => "wrong".into(),
        MessageComparison::Right { flaws, .. } if flaws.is_empty() => "ok".into(),
        MessageComparison::Right { flaws, .. } => {
            flaws.iter().map(|flaw| format!("{flaw:?}")).join(" ")
        }
    }
}

fn verdict(comparer: &MessageComparer, expected: &str, output: impl AsRef<[u8]>) -> String {
    describe(comparer.compare(expected.as_bytes(), output.as_ref(), &[]))
}

fn assert_all(expected: &str, outputs: &[&str], wanted: &str) {
    let comparer = either();
    for output in outputs {
        assert_eq!(verdict(&comparer, expected, output), wanted, "{output:?}");
    }
}

/// The verdict on a program that prints `probes` for no moves and for a win.
fn after_probes([on_empty, on_a_win]: [&str; 2], expected: &str, output: &str) -> String {
    let boilerplate =
        either().learn_boilerplate(on_empty.as_bytes(), || Ok::<_, ()>(Some(on_a_win.into())));
    describe(either().compare(expected.as_bytes(), output.as_bytes(), &boilerplate.unwrap()))
}

#[test]
fn how_output_is_saved_does_not_matter() {
    let saved = ["Tie\r\nRestart the game\r\n", "\u{feff}Tie\nRestart the game"];
    assert_all("Tie\nRestart the game\n", &saved, "ok");
    assert_all("Tie \n\n", &["Tie\n", "Tie \n\n"], "ok");
    assert_eq!(verdict(&either(), TIE, b"\xff\xfeT\0i\0e\0\r\0\n\0"), "ok");
}

#[test]
fn either_wording_passes_line_by_line_unless_one_is_chosen() {
    let expected = "Failed movement of X\nFailed movement of O\n";
    let mixed = "X's failed move\nFailed movement of O\n";
    assert_all(expected, &[mixed], "ok");
    assert_all(expected, &["Failed O move\nX's failed move\n"], "wrong");
    let chosen = MessageComparer::new(&Wording::Statement.into(), &[]);
    assert_eq!(verdict(&chosen, expected, mixed), "wrong");
    assert_eq!(verdict(&chosen, expected, format!("{expected}Failed O move\n")), "wrong");
}

#[test]
fn each_flaw_of_form_is_named() {
    let expected = "The winner is: O\nRestart the game\n";
    for (first_line, flaws) in [
        ("The winner is:O\n", "Spacing"),
        ("The winner is: O \n", "Spacing"),
        ("The winner is: O", "Spacing"),
        ("THE WINNER IS: o\n", "Case"),
        ("The winner is: 0\n", "ZeroForO"),
        ("> the winner is:  0\n", "ExtraText Case Spacing ZeroForO"),
    ] {
        assert_all(expected, &[&format!("{first_line}Restart the game")], flaws);
    }
    assert_all(TIE, &["\nTie\n", "Tie\n\n", "Tie\r", "\u{a0}Tie"], "Spacing");
    assert_all(WAITING, &["Waiting for play..."], "Spacing");
}

#[test]
fn prompts_and_colours_are_extra_text_even_if_they_are_like_a_message() {
    let x_wins = ["Enter a moveThe winner is: X", "The winner is: \x1b[1mX\x1b[0m"];
    assert_all(X_WINS, &x_wins, "ExtraText");
    assert_all(TIE, &["Enter a moveTie", "Turn of XTie", "TieMove 9"], "ExtraText");
    assert_all(TIE, &["Waiting for play of X: Tie", "The winner is the first: Tie"], "ExtraText");
    for prompt in ["Tiene el turno: ", "or it is a tie\nPARTIE\n"] {
        assert_all(TIE, &[&format!("{prompt}{TIE}")], "ExtraText");
        assert_all(WAITING, &[&format!("{prompt}{WAITING}")], "ExtraText");
    }
}

#[test]
fn punctuation_and_accents_are_presentation() {
    let x_wins = ["The winner is X", "The winner is: X!", "The winner is: ['X']"];
    assert_all(X_WINS, &x_wins, "Punctuation");
    let waiting = ["Waiting for play", "Waiting for play…", "Waiting for play ...."];
    assert_all(WAITING, &waiting, "Punctuation");
    assert_all("X's failed move\n", &["Xs failed move", "X’s failed move"], "Punctuation");

    let own = "x_wins = '¡Ganó X!'\ntie = '='\nx_failed = 'a-b'\no_failed = 'a+b'";
    let own =
        MessageComparer::new(&Messages::default().overridden_by(own.as_bytes()).unwrap(), &[]);
    assert_eq!(verdict(&own, "¡Ganó X!\n", "Gano X"), "Punctuation Accents");
    assert_eq!(verdict(&own, "¡Ganó X!\n", b"\xa1Gan\xf3 X!"), "Accents");
    assert_eq!(verdict(&own, "¡Ganó X!\n", "¡Gano\u{301} X!"), "Accents");
    assert_eq!(verdict(&own, "=\n", "Move: ="), "ExtraText");
    assert_eq!(verdict(&own, "=\n", "Move: "), "wrong");
    assert_eq!(verdict(&own, "a+b\n", "> a+b"), "ExtraText");
    assert_eq!(verdict(&own, "a+b\n", "a-b"), "wrong");
}

#[test]
fn a_wrong_missing_or_extra_message_is_always_wrong() {
    assert_all(X_WINS, &["", "X wins"], "wrong");
    assert_all(X_WINS, &["The winner is O", "The winner is: O", "The winner is: XO"], "wrong");
    assert_all(X_WINS, &["The winner is: X Tie", "The winner is: X\ntie!"], "wrong");
    for before in [X_WINS, "The winner is: O\n", "The winner is: None\n", "Enter a moveTie\n"] {
        assert_all(X_WINS, &[&format!("{before}{X_WINS}")], "wrong");
    }
    let prose = ["Tiene el turno: ", "no tie", "Tic-Tac-Toe", "If the board fills, it is a tie"];
    assert_all(TIE, &prose, "wrong");
}

#[test]
fn a_line_near_one_message_is_a_misspelling() {
    assert_all(X_WINS, &["The winer is: X", "Teh winner is X!", "Th winer is: x"], "Spelling");
    assert_all(X_WINS, &["Winner is: X"], "Spelling");
    let prompted = ["Move: The winer is: X", "1.1?\nThe winer is: X\nBye"];
    assert_all(X_WINS, &prompted, "ExtraText Spelling");
    let waiting = ["Waiting for a play...", "Waiting for player"];
    assert_all(WAITING, &waiting, "Spelling");
    assert_all(TIE, &["Tei", "Tied", "Tye."], "Spelling");
    let failed = ["Failed movement for O", "Failed movement of the 0", "Faild O move"];
    assert_all("Failed movement of O\n", &failed, "Spelling");

    let (comparison, _) = either().compare(b"Failed O move\nTie\n", b"Faild O move\n> Tei\n", &[]);
    let MessageComparison::Right { misspellings, .. } = comparison else {
        panic!("{comparison:?}")
    };
    let misspellings = Vec::from_iter(misspellings.iter().map(|it| [&*it.expected, &*it.printed]));
    assert_eq!(misspellings, [["Failed O move", "Faild O move"], ["Tie", "Tei"]]);
}

#[test]
fn a_slip_excuses_no_wrong_player_and_no_wrong_message() {
    assert_all(X_WINS, &["The winer is: O", "The winer is: 0", "The winer is:"], "wrong");
    assert_all(X_WINS, &["The winner is: Y", "The winer is: X O"], "wrong");
    assert_all(X_WINS, &["The loser is: X", "Th winer s: X", "The winner is surely X"], "wrong");
    assert_all(X_WINS, &["Wating for play ...", "The winer is: X\nRestart game"], "wrong");
    assert_all(X_WINS, &["The winner is not X", "The winner is no X", "The winner X"], "wrong");
    assert_all("Restart the game\n", &["Restart no game"], "wrong");
    let alike =
        Messages::default().with(Message::Tie, "Game over").with(Message::Restart, "Game ever");
    assert_eq!(verdict(&MessageComparer::new(&alike, &[]), "Game over\n", "Game aver"), "wrong");
}

#[test]
fn a_misspelt_verdict_is_no_prompt_and_a_prompt_is_no_misspelling() {
    let misspelt = "> Wating for play\n";
    assert_eq!(after_probes([misspelt, X_WINS], WAITING, misspelt), "ExtraText Spelling");
    let run = |prompts, verdict| "Waiting for player\n".repeat(prompts) + verdict;
    let win = run(6, X_WINS);
    assert_eq!(after_probes([&run(1, WAITING), &win], X_WINS, &win), "ExtraText");
}

#[test]
fn the_empty_playlist_reveals_banner_and_prompt() {
    let run = |prompts, verdict| {
        format!("Full board: Tie\n{}{verdict}Bye\n", "Tie or move".repeat(prompts))
    };
    let probes = [&*run(1, WAITING), &run(6, X_WINS)];
    assert_eq!(after_probes(probes, X_WINS, &run(8, X_WINS)), "ExtraText");
    assert_eq!(after_probes(probes, TIE, &run(10, "tie\n")), "ExtraText Case");
    assert_eq!(after_probes(probes, TIE, &run(10, "")), "wrong");
    let never_waits = [&*run(1, "\n"), &run(6, X_WINS)];
    let banner_only = format!("Full board: Tie\n{X_WINS}");
    assert_eq!(after_probes(never_waits, X_WINS, &banner_only), "ExtraText");
}

#[test]
fn a_message_on_the_empty_playlist_is_no_banner() {
    let always = |verdict| format!("{verdict}Restart the game!\n");
    assert_eq!(after_probes([&always(WAITING), &always(X_WINS)], X_WINS, &always(X_WINS)), "wrong");
    let tie_unless_won = format!("Move: Tie\n{WAITING}");
    assert_eq!(after_probes([&tie_unless_won, X_WINS], WAITING, &tie_unless_won), "wrong");
}

/// Messages, each with a way to present it that changes no letter.
fn decorated() -> impl Strategy<Value = Vec<(Message, String)>> {
    let message = prop::sample::select(&Message::ALL[..7]);
    let prompt = prop::sample::select(&["", "Move: ", "X | O |\n", "\x1b[1m", "  "][..]);
    let written = (message, prompt, any::<bool>(), "[!.]?\r?\n").prop_map(
        |(message, prompt, shouts, end)| {
            let text = Messages::default().text(message).to_owned();
            (message, format!("{prompt}{}{end}", if shouts { text.to_uppercase() } else { text }))
        },
    );
    prop::collection::vec(written, 1..5)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn presentation_neither_hides_a_message_nor_changes_one(
        printed in decorated(),
        changed in any::<prop::sample::Index>(),
        other in prop::sample::select(&Message::ALL[..7]),
    ) {
        let output: String = printed.iter().map(|(_, text)| &**text).collect();
        let against = |messages: &[Message]| {
            let expected = messages.iter().map(|&it| format!("{}\n", Messages::default().text(it)));
            verdict(&either(), &expected.collect::<String>(), &output)
        };
        let mut messages = printed.iter().map(|&(message, _)| message).collect_vec();
        prop_assert_ne!(against(&messages), "wrong");
        prop_assert_eq!(against(&messages[1..]), "wrong");
        prop_assert_eq!(against(&[&messages[..], &[other]].concat()), "wrong");
        let replaced = std::mem::replace(changed.get_mut(&mut messages), other);
        prop_assert_eq!(against(&messages) == "wrong", replaced != other);
    }

    #[test]
    fn no_output_hides_a_missing_message(
        output in damaged("Hé: Tie\r\n\x1b[1m> Failed O move\x1b[0m\n> Waiting for play ... İ\n"),
    ) {
        let boilerplate = either().learn_boilerplate(&output, || Ok::<_, ()>(None)).unwrap();
        prop_assert_eq!(describe(either().compare(X_WINS.as_bytes(), &output, &boilerplate)), "wrong");
    }
}
