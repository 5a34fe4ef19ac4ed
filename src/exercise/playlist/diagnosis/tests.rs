use std::sync::LazyLock;

use proptest::prelude::*;

use super::faulty::{Design, Fault, Model, TABLE};
use super::*;
use crate::exercise::playlist::compare::Meaning;
use crate::exercise::playlist::suite::{VARIED_PLAYLISTS, core_playlists};
use crate::formatter::Message::{self, *};
use crate::rules::{Board, Cell, Cells, Player, Tally};
use crate::testing::seeded;

static CORE: LazyLock<Vec<Vec<Cell>>> =
    LazyLock::new(|| core_playlists().into_iter().map(|(_, moves)| moves).collect());

/// The mistakes on the core suite and `added` cases. A game that gives `None` is skipped.
fn diagnosed(added: usize, mut program: impl FnMut(&[Cell]) -> Option<Game>) -> Vec<Diagnosis> {
    let [core, added] = [&CORE[..], &VARIED_PLAYLISTS[..added]]
        .map(|cases| cases.iter().filter_map(|moves| program(moves)).collect::<Vec<_>>());
    diagnose(SuiteGames { core: &core, added: &added }, true, &mut program)
}

fn game(moves: &[Cell], printed: &[Message]) -> Game {
    let printed = printed.iter().copied().map(Meaning::Message).collect();
    Game { moves: moves.to_vec(), printed, bad_end: None }
}

#[track_caller]
fn assert_one_mistake(mistakes: &[Diagnosis], id: Option<&str>, rule: Rule, text: &str) {
    let [mistake] = mistakes else { panic!("{mistakes:?}") };
    assert_eq!(
        (mistake.id.as_deref(), &mistake.rules[..], &*mistake.text),
        (id, &[rule][..], text)
    );
}

#[test]
fn without_faults_every_habit_gives_the_judges_answer() {
    for moves in &VARIED_PLAYLISTS[..100] {
        let mut models = Design::all().map(|design| Model { design, faults: Vec::new() });
        assert!(models.all(|model| model.play(moves).is_right()), "{moves:?}");
    }
}

/// The first design under which `fault` shows in the core suite.
fn showing(fault: &Fault) -> Option<Model<'_>> {
    let mut models = Design::all().map(|design| Model { design, faults: vec![fault] });
    models.find(|model| CORE.iter().any(|moves| !model.play(moves).is_right()))
}

#[test]
fn core_catches_every_fault_and_each_has_one_short_sentence() {
    for fault in TABLE
        .into_iter()
        .flatten()
        .flat_map(|row| row.unconditional_faults().chain(row.conditional_faults()))
    {
        assert!(showing(&fault).is_some(), "{}", fault.id);
        assert!(fault.text.len() <= TEXT_LIMIT && !fault.text.contains(". "), "{}", fault.text);
    }
}

#[test]
fn each_row_gets_its_name_and_the_experiments_blame_its_rule() {
    let rules = [Rule::FailedMove, Rule::Restart, Rule::Tie, Rule::Waiting].map(Some);
    for (section, rule) in TABLE.into_iter().zip(rules.into_iter().chain([None])) {
        for known in section {
            // Some ways of making one mistake behave just like another, which then gives the name.
            let is_named = |fault: Fault| {
                let model = showing(&fault).unwrap();
                let mistakes = diagnosed(0, |moves| Some(model.play(moves)));
                matches!(&mistakes[..], [Diagnosis { id: Some(id), rules, .. }]
                    if *id == fault.id && rule.is_none_or(|rule| rules.contains(&rule)))
            };
            assert!(
                known.unconditional_faults().any(is_named),
                "{}",
                known.unconditional_faults().next().unwrap().id
            );
        }
    }
}

#[test]
fn a_program_that_is_never_right_is_told_nothing_of_the_third_row() {
    let answers_only_no_moves = |moves: &[Cell]| match moves {
        [] => Some(Game::judged(moves)),
        _ => Some(game(moves, &[])),
    };
    let mistakes = diagnosed(0, answers_only_no_moves);
    assert!(mistakes.len() == 6 && mistakes.iter().all(|it| it.id.is_none()), "{mistakes:?}");
}

/// Each of these is close to a listed fault, and is not it.
#[test]
fn a_mistake_that_is_not_modelled_gets_its_rule_and_no_name() {
    let check = |rule, text, dropped: Message, when: fn(&Game) -> bool| {
        let mistakes = diagnosed(0, |moves| {
            let mut game = Game::judged(moves);
            if game.did_print(dropped) && when(&game) {
                game.printed.retain(|&printed| printed != Meaning::Message(dropped));
            }
            Some(game)
        });
        assert_one_mistake(&mistakes, None, rule, text);
    };
    let text = "A move follows X's win, but the program does not print the restart message.";
    check(Rule::Restart, text, Restart, |game| game.tally().extra_moves % 2 == 1);
    check(Rule::Restart, text, Restart, |game| game.moves[0].row() == 1);

    let text = "The game has 3 failed moves, but the program reports none.";
    check(Rule::FailedMove, text, OFailed, |game| game.tally().o_failed > 2);

    let text = "The board fills with no line, but the program does not print the tie message.";
    check(Rule::Tie, text, Tie, |game| game.board().mark(Cell::ALL[4]) == Some(Player::X));

    let text = "O completes 1.3, 2.2, 3.1, but the program does not print the winner's message. \
        Its messages are wrong in all 4 cases where O wins on 1.3, 2.2, 3.1, and in no other.";
    check(Rule::Diagonals, text, OWins, |it| it.board().winning_cells() == Cells::ANTI_DIAGONAL);
}

/// Each of these shows in games of other rules too.
#[test]
fn a_false_win_or_a_crash_on_the_way_costs_one_rule() {
    let lost = |is_spoilt: fn(Board) -> bool, printed: &[Message]| -> Vec<Rule> {
        let mistakes = diagnosed(200, |moves| {
            let mut prefixes = (0..=moves.len()).map(|length| &moves[..length]);
            let stop = prefixes.find(|prefix| is_spoilt(Tally::of(prefix).referee.board()));
            let Some(prefix) = stop else { return Some(Game::judged(moves)) };
            let failures = Game::judged(prefix).printed_among(&[XFailed, OFailed]);
            let restart =
                Vec::from_iter((prefix != moves && !printed.is_empty()).then_some(Restart));
            Some(game(moves, &[&failures, printed, &restart].concat()))
        });
        mistakes.into_iter().flat_map(|mistake| mistake.rules).collect()
    };
    let is_mixed_row = |board: Board| board.to_string().starts_with("211");
    assert_eq!(lost(is_mixed_row, &[XWins]), [Rule::StraightLines]);
    let is_early_pair =
        |board: Board| board.to_string().starts_with("11") && board.taken().count() < 5;
    assert_eq!(lost(is_early_pair, &[]), [Rule::Waiting]);
}

#[test]
fn a_line_that_is_seen_late_is_not_called_unseen() {
    // A column's win is noticed only at a later move in the next column.
    let mistakes = diagnosed(0, |moves| {
        let (mut marks, mut printed, mut turn) = ([Cells::default(); 2], Vec::new(), Player::X);
        for (index, &cell) in moves.iter().enumerate() {
            if (marks[0] | marks[1]).contains(cell) {
                printed.push(Message::failed(turn));
                continue;
            }
            marks[turn as usize] = marks[turn as usize].with(cell);
            turn = !turn;
            let is_seen = |line: Cells| {
                !Cells::COLUMNS.contains(&line)
                    || line.iter().all(|own| own.column() + 1 == cell.column())
            };
            let winner = (0..2).find(|&player| marks[player].lines().any(is_seen));
            let tie = (marks[0] | marks[1] == Cells::FULL).then_some(Tie);
            if let Some(verdict) = winner.map(|player| [XWins, OWins][player]).or(tie) {
                printed.extend([verdict].into_iter().chain(moves.get(index + 1).map(|_| Restart)));
                return Some(game(moves, &printed));
            }
        }
        Some(game(moves, &[printed, vec![Waiting]].concat()))
    });
    assert!(matches!(&mistakes[..], [Diagnosis { id: None, .. }]), "{mistakes:?}");
}

#[test]
fn a_program_that_hangs_on_one_rule_loses_only_that_rule() {
    let bad_end = Some(BadEnd::Timeout);
    for (rule, id, words) in [
        (Rule::Tie, "tie-never-ends", "a game that ends in a tie"),
        (Rule::Waiting, "unfinished-never-ends", "an unfinished game"),
        (Rule::FailedMove, "failure-never-ends", "a game with a failed move"),
    ] {
        let timed_out_rules =
            CORE.iter().filter(|moves| Rule::of(moves) == rule).min_by_key(|it| it.len());
        let mistakes = diagnosed(0, |moves| match timed_out_rules.unwrap() == moves {
            true => Some(Game { bad_end, ..game(moves, &[]) }),
            false => (!Rule::needed_by(moves).contains(&rule)).then(|| Game::judged(moves)),
        });
        let text = format!("The program runs out of time on {words}.");
        assert_one_mistake(&mistakes, Some(id), rule, &text);
    }
}

#[test]
fn one_game_is_told_in_its_own_terms() {
    let told = |moves: &str, printed: &[Message], bad_end| {
        let moves: Vec<Cell> = moves.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
        describe(&Game { bad_end, ..game(&moves, printed) }, Rule::of(&moves))
    };
    let check = |moves: &str, printed: &[Message], happened: &str, does: &str| {
        assert_eq!(told(moves, printed, None), format!("{happened}, but the program {does}."));
    };
    check("", &[], "The playlist has no moves", "does not print the waiting message");
    check("1.1", &[XWins], "X has only 1.1", "says that X wins");
    check("1.1", &[Waiting, OWins], "O has no marks", "also says that O wins");
    check("1.1 2.2", &[Tie], "The game is unfinished after 2.2", "calls a tie");
    check("1.1 2.2", &[OFailed, Waiting], "O plays 2.2, which is free", "reports a failed move");
    check("1.1 1.1", &[XFailed, Waiting], "O plays 1.1, which is taken", "blames the other player");
    check("1.1 1.1 1.1", &[OFailed, Waiting], "The game has 2 failed moves", "reports fewer");
    let unfinished = "The game is unfinished after 1 failed move";
    check("1.1 1.1", &[Waiting, OFailed], unfinished, "prints its messages in the wrong order");
    let o_wins = "1.1 1.3 1.2 2.2 3.3 3.1";
    check(o_wins, &[Waiting], "O completes 1.3, 2.2, 3.1", "does not see the win");

    let (win, won) = ("1.1 2.1 1.2 2.2 1.3", "X completes 1.1, 1.2, 1.3");
    check(win, &[XWins, XWins], won, "prints the verdict more than once");
    check(win, &[XWins, Restart], "No move follows X's win", "prints the restart message");
    let (longer, late) = (&format!("{win} 1.1"), "The move 1.1 comes after X's win");
    check(longer, &[OWins, Restart], &format!("{won} and a move follows"), "says that O wins");
    check(longer, &[XWins, Restart, OFailed], late, "reports a failed move");
    let crashed = format!("{won}, but the program stops with an error.");
    assert_eq!(told(win, &[], Some(BadEnd::Error)), crashed);
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The program says something arbitrary to one game in `rarity`.
    #[test]
    fn more_cases_never_raise_a_mark(
        printed in prop::collection::vec(prop::sample::select(&Message::ALL[..]), 0..3),
        rarity in 2..200usize,
    ) {
        let program = |moves: &[Cell]| {
            let hash = moves.iter().fold(1, |hash, cell| (hash * 31 + cell.index()) % 65_521);
            Some(if hash % rarity == 0 { game(moves, &printed) } else { Game::judged(moves) })
        };
        let [fewer, added] = [0, 300].map(|added| diagnosed(added, program));
        let is_lost = |rule| added.iter().any(|mistake| mistake.rules.contains(rule));
        prop_assert!(fewer.iter().flat_map(|mistake| &mistake.rules).all(is_lost));
        prop_assert!(added.iter().all(|it| !it.example.is_right() && it.text.len() <= TEXT_LIMIT));
    }
}
