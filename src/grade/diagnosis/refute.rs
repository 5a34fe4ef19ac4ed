//! Tries to prove a faulty referee wrong on fresh games. Only one that stands gives names.

use std::collections::HashSet;

use super::{
    Answer, Ask, Diagnosed, Evidence, Name,
    faulty::{LineFaults, Model, catalogue},
    fit::fitting_models,
    shrink::shrink,
};
use crate::{
    grade::{Rule, suite::random_playlists},
    rules::{Cell, Cells, Event, Player, Status, Tally},
};

const ROUND_LIMIT: usize = 10;
const POOL_SIZE: usize = 1500;
const POOL_SEED: u64 = 0x7219;
/// How many answers a model is first fitted to. Later ones are added only if they contradict it.
const FIRST_EVIDENCE: usize = 150;
const RIVAL_LIMIT: usize = 24;
/// For each claim: the games on which it shows, and the games one move away on which it does not.
const SHOWING_GAMES: usize = 8;
const NEAR_MISSES: usize = 5;
const LINES_PLAYED_ON: usize = 3;
/// The most fresh games on which the program is expected to hang. Each costs two time limits, since
/// a timeout is confirmed by a second run.
const ENDLESS_GAME_LIMIT: usize = 2;

/// One mistake of a model.
struct Claim<'a> {
    name: Name,
    rules: Vec<Rule>,
    /// The model without this mistake.
    mended: Model<'a>,
}

/// `None` if no model fits, or none survives.
pub fn name_mistakes(all: &[Evidence], ask: &mut Ask) -> Option<Vec<Diagnosed>> {
    let catalogue = catalogue();
    let mut pool: Vec<Vec<Cell>> = random_playlists(POOL_SIZE, POOL_SEED).collect();
    pool.sort_by_key(Vec::len);
    let mut evidence = all[..all.len().min(FIRST_EVIDENCE)].to_vec();
    for _ in 0..ROUND_LIMIT {
        let models = fitting_models(&catalogue, &evidence);
        let (best, rivals) = models.split_first()?;
        let disagreeing = all.iter().filter(|(moves, answer)| best.answer(moves) != *answer);
        let known = evidence.len();
        evidence.extend(disagreeing.take(SHOWING_GAMES).cloned());
        if evidence.len() > known {
            continue;
        }
        let claims = claims(best);
        let examples: Vec<_> = claims
            .iter()
            .map(|claim| example(best, claim, &pool, &evidence))
            .collect::<Option<_>>()?;
        let mut games = challenges(best, rivals, &pool, &evidence);
        games.splice(..0, examples.clone());
        if survives(best, games, &mut evidence, ask)? {
            let named = claims.into_iter().zip(examples).map(|(claim, example)| Diagnosed {
                name: Some(claim.name),
                rules: claim.rules,
                example,
            });
            let mut named: Vec<_> = named.collect();
            named.sort_by(|a, b| a.rules.cmp(&b.rules));
            return Some(named);
        }
    }
    None
}

/// Adds the program's answers to `evidence`, until one differs from the model's.
fn survives(
    model: &Model,
    games: Vec<Vec<Cell>>,
    evidence: &mut Vec<Evidence>,
    ask: &mut Ask,
) -> Option<bool> {
    let mut endless_games = 0;
    for moves in games {
        let predicted = model.answer(&moves);
        if evidence.iter().any(|(known, _)| *known == moves) {
            continue;
        }
        endless_games += usize::from(predicted == Answer::Endless);
        if predicted == Answer::Endless && endless_games > ENDLESS_GAME_LIMIT {
            continue;
        }
        let answer = ask(&moves)?;
        let agrees = answer == predicted;
        evidence.push((moves, answer));
        if !agrees {
            return Some(false);
        }
    }
    Some(true)
}

fn claims<'a>(model: &Model<'a>) -> Vec<Claim<'a>> {
    let listed = model.faults.iter().enumerate().map(|(index, fault)| {
        let mut mended = model.clone();
        mended.faults.remove(index);
        Claim { name: fault.name.clone(), rules: fault.rules.to_vec(), mended }
    });
    let learnt = [Rule::StraightLines, Rule::Diagonals].into_iter().filter_map(|rule| {
        let (own, lines) = model.lines.split(rule);
        let mended = Model { lines, ..model.clone() };
        (!own.is_empty()).then(|| Claim { name: own.name(), rules: vec![rule], mended })
    });
    listed.chain(learnt).collect()
}

/// A shortest game that shows this mistake, and if possible no other.
fn example(
    model: &Model,
    claim: &Claim,
    pool: &[Vec<Cell>],
    evidence: &[Evidence],
) -> Option<Vec<Cell>> {
    let shows = |moves: &[Cell], alone: bool| {
        let (got, mended, right) =
            (model.answer(moves), claim.mended.answer(moves), Answer::right(moves));
        got != mended && got != right && (!alone || mended == right)
    };
    [true, false].into_iter().find_map(|alone| {
        let in_pool = pool.iter().filter(|moves| shows(moves, alone)).take(SHOWING_GAMES);
        let known = evidence.iter().map(|(moves, _)| moves).filter(|moves| shows(moves, alone));
        let starts = known.min_by_key(|moves| moves.len()).into_iter().chain(in_pool);
        starts.map(|moves| shrink(moves.clone(), |moves| shows(moves, alone))).min_by_key(Vec::len)
    })
}

/// Games that tell `model` from its rivals, and games at the edges of what it claims.
fn challenges(
    model: &Model,
    rivals: &[Model],
    pool: &[Vec<Cell>],
    evidence: &[Evidence],
) -> Vec<Vec<Cell>> {
    let answers: Vec<Answer> = pool.iter().map(|moves| model.answer(moves)).collect();
    let differing = |other: &Model, limit: usize| -> Vec<&Vec<Cell>> {
        let games = pool.iter().zip(&answers).filter(|(moves, said)| other.answer(moves) != **said);
        games.map(|(moves, _)| moves).take(limit).collect()
    };
    let mut games: Vec<Vec<Cell>> = Vec::new();
    for rival in rivals.iter().take(RIVAL_LIMIT) {
        if games.iter().all(|moves| rival.answer(moves) == model.answer(moves)) {
            games.extend(differing(rival, 1).into_iter().cloned());
        }
    }
    games.extend(playing_on(&model.lines.unseen));
    // Each false win is a guess of its own, so each is challenged apart.
    let without_a_false_win = (0..model.lines.false_wins.len()).map(|index| {
        let mut false_wins = model.lines.false_wins.clone();
        false_wins.remove(index);
        Model { lines: LineFaults { false_wins, ..model.lines.clone() }, ..model.clone() }
    });
    let whole_claims = claims(model).into_iter().map(|claim| (claim.mended, SHOWING_GAMES));
    for (mended, count) in whole_claims.chain(without_a_false_win.map(|m| (m, SHOWING_GAMES / 2))) {
        let shows = |moves: &[Cell]| mended.answer(moves) != model.answer(moves);
        let (showing, hiding): (Vec<_>, Vec<_>) =
            evidence.iter().map(|(moves, _)| moves).partition(|moves| shows(moves));
        let chosen = most_varied(differing(&mended, usize::MAX), &showing, count);
        let near: Vec<_> = chosen
            .iter()
            .flat_map(|moves| neighbours(moves))
            .filter(|moves| !shows(moves))
            .collect();
        games.extend(most_varied(near.iter().collect(), &hiding, NEAR_MISSES.min(count - 2)));
        games.extend(chosen);
    }
    games
}

/// "Never sees a win" is false of a program that sees it on a later move. So each unseen line is
/// made, and then followed by a mark on each other cell.
fn playing_on(unseen: &[(Player, Cells)]) -> impl Iterator<Item = Vec<Cell>> {
    let once_a_line = unseen
        .iter()
        .filter(|&&(player, line)| player == Player::X || !unseen.contains(&(Player::X, line)));
    once_a_line.take(LINES_PLAYED_ON).flat_map(|&(player, line)| {
        Cells::FULL.without(line).iter().map(move |later| {
            let mut others = Cells::default();
            for cell in Cells::FULL.without(line.with(later)).iter() {
                others = if others.with(cell).has_line() { others } else { others.with(cell) };
            }
            let own = line.iter().chain([later]);
            let turns = others.iter().zip(own).flat_map(|(other, own)| [other, own]);
            turns.skip(usize::from(player == Player::X)).collect()
        })
    })
}

/// `moves` with one move dropped, changed or added.
fn neighbours(moves: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    (0..=moves.len()).flat_map(move |place| {
        let (before, after) = (&moves[..place], moves.get(place + 1..).unwrap_or_default());
        let changed = Cell::ALL.into_iter().map(move |cell| [before, &[cell], after].concat());
        changed.chain([[before, after].concat()])
    })
}

/// Picks games one at a time, each with the most traits that no earlier or `known` game has.
fn most_varied(games: Vec<&Vec<Cell>>, known: &[&Vec<Cell>], count: usize) -> Vec<Vec<Cell>> {
    let mut covered: HashSet<Trait> = known.iter().flat_map(|moves| traits(moves)).collect();
    let fresh = games.into_iter().filter(|moves| !known.contains(moves));
    let mut rated: Vec<_> = fresh.map(|moves| (moves, traits(moves))).collect();
    let pick = || {
        rated.iter_mut().for_each(|(_, traits)| traits.retain(|one| !covered.contains(one)));
        let best = (0..rated.len()).max_by_key(|&index| rated[index].1.len())?;
        let (moves, traits) = rated.swap_remove(best);
        covered.extend(traits);
        Some(moves.clone())
    };
    std::iter::from_fn(pick).take(count).collect()
}

/// Something about a game that a mistake could depend on.
#[derive(PartialEq, Eq, Hash)]
enum Trait {
    /// How it stands at `*`, with how many marks, failed moves and extra moves.
    Ends(Status, usize, u64, u64),
    Holds(Player, Cell),
    IsFree(Cell),
    WinsOn(Player, Cells, Cell),
    /// Who fails, whether on their own mark, and whether after another failure.
    Fails(Player, bool, bool),
    FailsOn(Cell),
    FailsWithMarks(usize),
    /// Which extra move it is, after which end, and whose mark is on its cell.
    PlaysOn(u64, Status, Option<Player>),
}

fn traits(moves: &[Cell]) -> Vec<Trait> {
    let (mut game, mut traits, mut has_failed) = (Tally::default(), Vec::new(), false);
    for &cell in moves {
        let event = game.play(cell);
        let (board, status) = (game.referee.board(), game.referee.status());
        match event {
            Event::Placed(player) => {
                traits.push(Trait::Holds(player, cell));
                let lines = board.marks(player).lines();
                traits.extend(lines.map(|line| Trait::WinsOn(player, line, cell)));
            }
            Event::Failed(player) => traits.extend([
                Trait::Fails(player, board.mark(cell) == Some(player), has_failed),
                Trait::FailsOn(cell),
                Trait::FailsWithMarks(board.taken().count()),
            ]),
            Event::Extra => {
                traits.push(Trait::PlaysOn(game.extra_moves.min(3), status, board.mark(cell)));
            }
        }
        has_failed = matches!(event, Event::Failed(_));
    }
    let (board, failures) = (game.referee.board(), game.x_failed + game.o_failed);
    let marks = board.taken().count();
    traits.push(Trait::Ends(
        game.referee.status(),
        marks,
        failures.min(2),
        game.extra_moves.min(2),
    ));
    traits.extend(board.free().iter().map(Trait::IsFree));
    traits
}
