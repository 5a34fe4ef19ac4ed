use std::sync::LazyLock;

use super::{
    faulty::{Habits, Model, catalogue},
    *,
};
use crate::{
    formatter::Wording,
    grade::{
        compare::Meaning,
        observe::simplest_first,
        suite::{Extras, generate},
    },
    rules::Player,
};

static CORE: LazyLock<Vec<Vec<Cell>>> = LazyLock::new(|| {
    let extras = Extras { every_position: false, random_cases: 0, seed: 0 };
    let cases = generate(extras, &Wording::Statement.into()).unwrap();
    simplest_first(&cases).into_iter().map(|at| cases[at].moves.clone().unwrap()).collect()
});

fn diagnosed(may_name: bool, program: impl Fn(&[Cell]) -> Answer) -> Vec<Diagnosed> {
    let evidence: Vec<_> =
        CORE.clone().into_iter().map(|moves| (moves.clone(), program(&moves))).collect();
    diagnose(&evidence, may_name, &mut |moves| Some(program(moves)))
}

#[test]
fn without_faults_every_habit_gives_the_judges_answer() {
    for moves in random_playlists(100, 1) {
        let mut models = Habits::all(true).map(|habits| Model { habits, ..Model::default() });
        assert!(models.all(|model| model.answer(&moves) == Answer::right(&moves)), "{moves:?}");
    }
}

#[test]
fn core_catches_every_fault_that_random_games_do() {
    let (core, random): (_, Vec<_>) = (CORE.clone(), random_playlists(1000, 2).collect());
    let mut missed = Vec::new();
    for fault in &catalogue() {
        for habits in Habits::typical() {
            let model = Model { habits, faults: vec![fault], ..Model::default() };
            let shows = |moves: &Vec<Cell>| model.answer(moves) != Answer::right(moves);
            if !core.iter().any(shows) && random.iter().any(shows) {
                missed.push(fault.name.id.clone());
            }
        }
    }
    assert_eq!(missed, [""; 0]);
}

#[test]
fn every_fault_can_show() {
    let games = [CORE.clone(), random_playlists(300, 3).collect()].concat();
    let shows =
        |model: Model| games.iter().any(|moves| model.answer(moves) != Answer::right(moves));
    let mut idle = catalogue();
    idle.retain(|fault| {
        !Habits::all(false)
            .any(|habits| shows(Model { habits, faults: vec![fault], ..Model::default() }))
    });
    assert_eq!(idle.iter().map(|fault| &*fault.name.id).collect::<Vec<_>>(), [""; 0]);
}

/// Each of these is close to a listed fault, and is not it.
#[test]
fn a_mistake_that_is_not_modelled_gets_its_rule_and_no_name() {
    type Spoils = fn(&Tally, &[Cell]) -> bool;
    let programs: [(Rule, Message, Spoils); 4] = [
        (Rule::Restart, Message::Restart, |game, _| game.extra_moves % 2 == 1),
        (Rule::Restart, Message::Restart, |_, moves| moves[0].row() == 1),
        (Rule::FailedMove, Message::OFailed, |game, _| game.o_failed > 2),
        (Rule::Tie, Message::Tie, |game, _| {
            game.referee.board().mark(Cell::ALL[4]) == Some(Player::X)
        }),
    ];
    for (rule, message, is_spoilt) in programs {
        let mistakes = diagnosed(true, |moves| {
            let mut said = Answer::right(moves).messages().to_vec();
            let is_dropped =
                Answer::right(moves).has(message) && is_spoilt(&Tally::of(moves), moves);
            said.retain(|&said| !(is_dropped && said == Meaning::Message(message)));
            Answer::Says(said)
        });
        assert!(
            matches!(&mistakes[..], [Diagnosed { name: None, rules, .. }] if *rules == [rule]),
            "{mistakes:?}"
        );
    }
}

/// Experiments are all there is for a mistake with no name, so they must be fair by themselves.
#[test]
fn experiments_alone_charge_a_whole_fault_its_own_rule() {
    let mut faults = catalogue();
    faults.retain(|fault| fault.rules.len() == 1 && !fault.is_partial);
    faults.retain(|fault| {
        let model = Model { faults: vec![fault], ..Model::default() };
        let mistakes = diagnosed(false, |moves| model.answer(moves));
        let rules: Vec<Rule> = mistakes.into_iter().flat_map(|mistake| mistake.rules).collect();
        !rules.is_empty() && rules != fault.rules
    });
    let mut charged_otherwise: Vec<&str> = faults.iter().map(|fault| &*fault.name.id).collect();
    charged_otherwise.dedup();
    // These show as another rule's mistake too, and only their names tell that they are one.
    let known = "repeated-move-is-ignored reads-nine-moves long-playlist-stops-program \
        restart-after-nine-moves tie-when-last-cell-is-taken last-win-is-not-seen \
        tie-does-not-end-game unfinished-has-a-winner tie-when-nobody-can-win waiting-after-each-move";
    assert_eq!(charged_otherwise.join(" "), known);
}
