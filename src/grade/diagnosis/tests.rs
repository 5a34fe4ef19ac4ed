use std::{sync::LazyLock, time::Duration};

use proptest::prelude::*;

use super::{
    faulty::{Fault, Habits, Model, TABLE},
    *,
};
use crate::{
    formatter::{
        Message::{self, *},
        Messages,
    },
    grade::{
        observe::compare::Meaning,
        suite::{Extras, generate, varied_playlists},
    },
    rules::{Board, Cell, Cells, Player, Tally},
    testing::seeded,
};

static CORE: LazyLock<Vec<Vec<Cell>>> = LazyLock::new(|| {
    let extras = Extras { every_position: false, random_cases: 0, seed: 0 };
    let cases = generate(extras, &Messages::default()).unwrap();
    cases.into_iter().filter_map(|case| case.moves).collect()
});

/// The mistakes on the core suite and `more` cases. A game that gives `None` is skipped.
fn diagnosed(more: usize, mut program: impl FnMut(&[Cell]) -> Option<Game>) -> Vec<Diagnosed> {
    let [core, more] = [&CORE[..], &varied_playlists()[..more]]
        .map(|cases| cases.iter().filter_map(|moves| program(moves)).collect::<Vec<_>>());
    diagnose(Played { core: &core, more: &more }, true, &mut program)
}

fn game(moves: &str, said: &[Message]) -> Game {
    let moves = moves.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
    Game { moves, said: said.iter().copied().map(Meaning::Message).collect(), stop: None }
}

#[test]
fn without_faults_every_habit_gives_the_judges_answer() {
    for moves in &varied_playlists()[..100] {
        let mut models = Habits::all().map(|habits| Model { habits, faults: Vec::new() });
        assert!(models.all(|model| model.play(moves).is_right()), "{moves:?}");
    }
}

/// The first habits under which `fault` shows in the core suite.
fn showing(fault: &Fault) -> Option<Model<'_>> {
    let mut models = Habits::all().map(|habits| Model { habits, faults: vec![fault] });
    models.find(|model| CORE.iter().any(|moves| !model.play(moves).is_right()))
}

#[test]
fn core_catches_every_fault_and_each_has_one_short_sentence() {
    for fault in TABLE.into_iter().flatten().flat_map(|row| row.whole().chain(row.narrowed())) {
        assert!(showing(&fault).is_some(), "{}", fault.id);
        assert!(fault.text.len() <= TEXT_LIMIT && !fault.text.contains(". "), "{}", fault.text);
    }
}

#[test]
fn each_row_gets_its_name_and_the_experiments_charge_its_rule() {
    let rules = [Rule::FailedMove, Rule::Restart, Rule::Tie, Rule::Waiting].map(Some);
    for (section, rule) in TABLE.into_iter().zip(rules.into_iter().chain([None])) {
        for fault in section.iter().filter_map(|row| row.whole().next()) {
            let model = showing(&fault).unwrap();
            let mistakes = diagnosed(0, |moves| Some(model.play(moves)));
            let [Diagnosed { id: Some(id), rules, .. }] = &mistakes[..] else {
                panic!("{}: {mistakes:?}", fault.id)
            };
            assert!(*id == fault.id && rule.is_none_or(|rule| *rules == [rule]), "{mistakes:?}");
        }
    }
}

/// Each of these is close to a listed fault, and is not it.
#[test]
fn a_mistake_that_is_not_modelled_gets_its_rule_and_no_name() {
    type Spoils = fn(&Game) -> bool;
    let programs: [(Rule, Message, Spoils, &str); 5] = [
        (
            Rule::Restart,
            Restart,
            |game| game.tally().extra_moves % 2 == 1,
            "A move follows X's win, but your program does not print the restart message.",
        ),
        (
            Rule::Restart,
            Restart,
            |game| game.moves[0].row() == 1,
            "A move follows X's win, but your program does not print the restart message.",
        ),
        (
            Rule::FailedMove,
            OFailed,
            |game| game.tally().o_failed > 2,
            "The game has 3 failed moves, but your program reports none.",
        ),
        (
            Rule::Tie,
            Tie,
            |game| game.tally().referee.board().mark(Cell::ALL[4]) == Some(Player::X),
            "The board fills with no line, but your program does not print the tie message.",
        ),
        (
            Rule::Diagonals,
            OWins,
            |game| {
                Rule::needed_by(&game.moves)[0] == Rule::Diagonals
                    && game.tally().referee.board().winning_cells().contains(Cell::ALL[2])
            },
            "O completes 1.3, 2.2, 3.1, but your program does not print the winner's message. \
             Its messages are wrong in all 4 cases where O wins on 1.3, 2.2, 3.1, and in no other.",
        ),
    ];
    for (rule, message, is_spoilt, text) in programs {
        let mistakes = diagnosed(0, |moves| {
            let mut game = Game::judged(moves);
            let is_dropped = game.has(message) && is_spoilt(&game);
            game.said.retain(|&said| !(is_dropped && said == Meaning::Message(message)));
            Some(game)
        });
        let told: Vec<_> = mistakes.iter().map(|it| (&it.id, &it.rules[..], &*it.text)).collect();
        assert_eq!(told, [(&None, &[rule][..], text)]);
    }
}

/// Each of these shows in games of other rules too.
#[test]
fn a_false_win_or_a_crash_on_the_way_costs_one_rule() {
    let lost = |is_spoilt: fn(Board) -> bool, said: &[Message]| -> Vec<Rule> {
        let mistakes = diagnosed(200, |moves| {
            let mut prefixes = (0..=moves.len()).map(|length| &moves[..length]);
            let stop = prefixes.find(|prefix| is_spoilt(Tally::of(prefix).referee.board()));
            let Some(prefix) = stop else { return Some(Game::judged(moves)) };
            let failures = Game::judged(prefix).among(&[XFailed, OFailed]);
            let restart = Vec::from_iter((prefix != moves && !said.is_empty()).then_some(Restart));
            Some(Game { moves: moves.to_vec(), ..game("", &[&failures, said, &restart].concat()) })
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
        let (mut marks, mut said, mut turn) = ([Cells::default(); 2], Vec::new(), Player::X);
        for (index, &cell) in moves.iter().enumerate() {
            if (marks[0] | marks[1]).contains(cell) {
                said.push(Message::failed(turn));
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
                said.extend([verdict].into_iter().chain(moves.get(index + 1).map(|_| Restart)));
                return Some(Game { moves: moves.to_vec(), ..game("", &said) });
            }
        }
        Some(Game { moves: moves.to_vec(), ..game("", &[said, vec![Waiting]].concat()) })
    });
    assert!(matches!(&mistakes[..], [Diagnosed { id: None, .. }]), "{mistakes:?}");
}

#[test]
fn a_program_that_hangs_on_one_rule_loses_only_that_rule() {
    let hangs = [
        (Rule::Tie, "tie-never-ends", "Your program takes over 2 s on a game that ends in a tie."),
        (
            Rule::Waiting,
            "unfinished-never-ends",
            "Your program takes over 2 s on an unfinished game.",
        ),
        (
            Rule::FailedMove,
            "failure-never-ends",
            "Your program takes over 2 s on a game with a failed move.",
        ),
    ];
    for (rule, id, text) in hangs {
        let hung = CORE.iter().filter(|moves| Rule::of(moves) == rule).min_by_key(|it| it.len());
        let stop = Some(Stop::Timeout(Duration::from_secs(2)));
        let mistakes = diagnosed(0, |moves| match hung.filter(|hung| *hung == moves) {
            Some(hung) => Some(Game { moves: hung.clone(), said: Vec::new(), stop }),
            None => (!Rule::needed_by(moves).contains(&rule)).then(|| Game::judged(moves)),
        });
        let told: Vec<_> =
            mistakes.iter().map(|it| (it.id.as_deref(), &it.rules[..], &*it.text)).collect();
        assert_eq!(told, [(Some(id), &[rule][..], text)]);
    }
}

#[test]
fn one_game_is_told_in_its_own_terms() {
    const WIN: &str = "1.1 2.1 1.2 2.2 1.3";
    let games: [(&str, &[Message], &str); 13] = [
        (
            "1.1 1.3 1.2 2.2 3.3 3.1",
            &[Waiting],
            "O completes 1.3, 2.2, 3.1, but your program does not see the win.",
        ),
        ("1.1", &[XWins], "X has only 1.1, but your program says that X wins."),
        ("1.1", &[Waiting, OWins], "O has no marks, but your program also says that O wins."),
        (
            "",
            &[],
            "The playlist has no moves, but your program does not print the waiting message.",
        ),
        ("1.1 2.2", &[Tie], "The game is unfinished after 2.2, but your program calls a tie."),
        (
            "1.1 2.2",
            &[OFailed, Waiting],
            "O plays 2.2, which is free, but your program reports a failed move.",
        ),
        (
            "1.1 1.1",
            &[XFailed, Waiting],
            "O plays 1.1, which is taken, but your program blames the other player.",
        ),
        (
            "1.1 1.1 1.1",
            &[OFailed, Waiting],
            "The game has 2 failed moves, but your program reports fewer.",
        ),
        (
            "1.1 1.1",
            &[Waiting, OFailed],
            "The game is unfinished after 1 failed move, but your program prints its messages in the wrong order.",
        ),
        (
            WIN,
            &[XWins, XWins],
            "X completes 1.1, 1.2, 1.3, but your program prints the verdict more than once.",
        ),
        (
            WIN,
            &[XWins, Restart],
            "No move follows X's win, but your program prints the restart message.",
        ),
        (
            &format!("{WIN} 2.3"),
            &[OWins, Restart],
            "X completes 1.1, 1.2, 1.3 and a move follows, but your program says that O wins.",
        ),
        (
            &format!("{WIN} 1.1"),
            &[XWins, Restart, OFailed],
            "The move 1.1 comes after X's win, but your program reports a failed move.",
        ),
    ];
    for (moves, said, sentence) in games {
        let game = game(moves, said);
        assert_eq!(tell(&game, game.rule()), sentence);
    }
    let crash = Game { stop: Some(Stop::Error), ..game(WIN, &[]) };
    let sentence = "X completes 1.1, 1.2, 1.3, but your program stops with an error.";
    assert_eq!(tell(&crash, Rule::StraightLines), sentence);
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The program says something arbitrary to one game in `rarity`.
    #[test]
    fn more_cases_never_raise_a_mark(
        said in prop::collection::vec(prop::sample::select(&Message::ALL[..]), 0..3),
        rarity in 2..200usize,
    ) {
        let program = |moves: &[Cell]| {
            let hash = moves.iter().fold(1, |hash, cell| (hash * 31 + cell.index()) % 65_521);
            let wrong = Game { moves: moves.to_vec(), ..game("", &said) };
            Some(if hash % rarity == 0 { wrong } else { Game::judged(moves) })
        };
        let [fewer, more] = [0, 300].map(|more| diagnosed(more, program));
        let is_lost = |rule| more.iter().any(|mistake| mistake.rules.contains(rule));
        prop_assert!(fewer.iter().flat_map(|mistake| &mistake.rules).all(is_lost));
        prop_assert!(more.iter().all(|it| !it.example.is_right() && it.text.len() <= TEXT_LIMIT));
    }
}
