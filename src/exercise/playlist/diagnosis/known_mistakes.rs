//! Recognises known mistakes.
//!
//! `faulty` has a referee in which known faults can be switched on. A [`Model`] is that referee
//! with one or two faults. This searches for a model that prints exactly what the program did on
//! the core suite, and then tests it on further games. If it still fits, the sentences of its
//! faults go into the feedback.

use std::cmp::Reverse;

use itertools::Itertools;

use super::broken_rules::broken_rules;
use super::faulty::{Design, Fault, Model, faults};
use super::game::{Diagnosis, Game, PlayGame, SuiteGames};
use super::shrink::shrink;
use crate::exercise::playlist::suite::VARIED_PLAYLISTS;
use crate::rules::Cell;

/// How many of the best one-fault models are tried with a second fault.
const FIRST_FAULT_LIMIT: usize = 200;
/// How many models may be refuted by new games before naming is given up.
const ROUND_LIMIT: usize = 4;
/// How many random games test each fault of a model, and how many test it where no fault shows.
const RANDOM_GAMES: usize = 3;
/// How many of the shortest games that show a fault are also continued to a full board.
const GAMES_PLAYED_ON: usize = 6;
/// How many differently named models are each tested with a game on which the best one differs.
const RIVAL_LIMIT: usize = 6;

/// The program's mistakes, if they all have a name. Each lists the rules that it would cost alone.
pub fn identify(games_run: SuiteGames, play_game: &mut PlayGame) -> Option<Vec<Diagnosis>> {
    let mut core: Vec<&Game> = games_run.core.iter().filter(|game| !game.is_endless()).collect();
    core.sort_by_cached_key(|game| game.complexity());
    let faults = faults(&core);
    let mut models = fitting_models(&faults, &core);
    for _ in 0..ROUND_LIMIT {
        let best = models.first()?;
        let mistakes: Vec<Diagnosis> = (0..best.faults.len())
            .map(|index| mistake(best, index, &core))
            .collect::<Option<_>>()?;
        // If the model never agrees with the judge, a match of two faults is probably chance.
        let right_games = right_games_of(best);
        if right_games.is_empty() && best.faults.len() > 1 {
            return None;
        }
        let examples = mistakes.iter().map(|mistake| mistake.example.moves.clone());
        let new_moves = examples.chain(right_games).chain(distinguishing_games(best, &models));
        let new_games = new_moves.filter_map(|moves| play_game(&moves));
        let mut test_games = games_run.added.iter().cloned().chain(new_games);
        if let Some(refuting) = test_games.find(|game| !game.is_endless() && !best.fits(game)) {
            models.retain(|model| model.fits(&refuting));
            continue;
        }
        // The feedback quotes each example, so none may have been skipped.
        let is_reproduced = |mistake: &Diagnosis| {
            play_game(&mistake.example.moves).is_some_and(|game| best.fits(&game))
        };
        return mistakes.iter().all(is_reproduced).then_some(mistakes);
    }
    None
}

/// The models with one fault, or else with two, that reproduce every game. The plainest is first.
fn fitting_models<'a>(faults: &'a [Fault], games: &[&Game]) -> Vec<Model<'a>> {
    let first_wrong = games.iter().take_while(|game| game.is_right()).count();
    let faultless = Design::all().map(|design| Model { design, faults: Vec::new() });
    let faultless = faultless.map(|model| PartialFit { model, games_fitted: first_wrong });
    let mut fits = faultless.flat_map(|fit| fit.improved(faults, games)).collect_vec();
    if fits.iter().all(|fit| fit.games_fitted < games.len()) {
        fits.sort_by_key(|fit| Reverse(fit.games_fitted));
        fits.truncate(FIRST_FAULT_LIMIT);
        fits = fits.iter().flat_map(|fit| fit.improved(faults, games)).collect();
    }
    let fitting =
        fits.into_iter().filter(|fit| fit.games_fitted == games.len()).map(|fit| fit.model);
    fitting.sorted_by_key(|model| model.faults.iter().map(|it| it.rank).sum::<usize>()).collect()
}

/// A model that reproduces the first few games.
struct PartialFit<'a> {
    model: Model<'a>,
    games_fitted: usize,
}

impl<'a> PartialFit<'a> {
    /// This model with each further fault that lets it fit more of the games.
    fn improved(&self, faults: &'a [Fault], games: &[&Game]) -> Vec<PartialFit<'a>> {
        let (fitted, rest) = games.split_at(self.games_fitted);
        let with_fault = |fault| {
            let model = self.model.with(fault)?;
            let further = rest.iter().take_while(|game| model.fits(game)).count();
            let is_better = further > 0 && fitted.iter().all(|game| model.fits(game));
            is_better.then_some(PartialFit { model, games_fitted: fitted.len() + further })
        };
        faults.iter().filter_map(with_fault).collect()
    }
}

/// Some games with moves that `model` gets right, the longest first.
fn right_games_of(model: &Model) -> Vec<Vec<Cell>> {
    let starts =
        VARIED_PLAYLISTS.iter().flat_map(|moves| (1..=moves.len()).map(|end| &moves[..end]));
    let longest_first = starts.sorted_by_key(|moves| Reverse(moves.len()));
    let right = longest_first.filter(|moves| model.play(moves).is_right());
    right.unique().take(RANDOM_GAMES).map(Vec::from).collect()
}

/// Games on which each fault of `best` shows, and games that tell `best` from its rivals.
fn distinguishing_games(best: &Model, models: &[Model]) -> Vec<Vec<Cell>> {
    let expected: Vec<Game> = VARIED_PLAYLISTS.iter().map(|moves| best.play(moves)).collect();
    let differing = |other: &Model, limit| -> Vec<&Game> {
        expected.iter().filter(|game| !other.fits(game)).take(limit).collect()
    };
    let mut games: Vec<Vec<Cell>> = Vec::new();
    for index in 0..best.faults.len() {
        let mut showing = differing(&best.without(index), usize::MAX);
        games.extend(showing.iter().take(RANDOM_GAMES).map(|game| game.moves.clone()));
        // "Never sees a win" is false of a program that sees it late, so short games are played on.
        showing.sort_by_key(|game| game.moves.len());
        games.extend(showing.iter().take(GAMES_PLAYED_ON).map(|game| {
            let free = game.board().free();
            game.moves.iter().copied().chain(free.iter()).collect()
        }));
    }
    let mut rivals = vec![best];
    for rival in models {
        if rivals.len() <= RIVAL_LIMIT && rivals.iter().all(|known| !known.is_named_like(rival)) {
            rivals.push(rival);
            if games.iter().all(|moves| rival.fits(&best.play(moves))) {
                games.extend(differing(rival, 1).into_iter().map(|game| game.moves.clone()));
            }
        }
    }
    games
}

/// The greater, the better a game shows a fault. The first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ExampleQuality {
    shows_no_other_fault: bool,
    is_like_a_blamed_game: bool,
}

/// One fault of `model` as a mistake. `None` if no game shows what its sentence says.
fn mistake(model: &Model, index: usize, core: &[&Game]) -> Option<Diagnosis> {
    let fault = model.faults[index];
    let alone = Model { design: model.design, faults: vec![fault] };
    // The rules that it costs are those that a referee with only this fault would lose.
    let games: Vec<Game> = core.iter().map(|game| alone.play(&game.moves)).collect();
    let blamed =
        broken_rules(SuiteGames { core: &games, added: &[] }, &mut |moves| Some(alone.play(moves)));

    // An example must show the effect that the sentence tells, and not just a side effect.
    let side_effects = fault.side_effects_alone();
    let (mut without_main_effect, others) = (model.clone(), model.without(index));
    without_main_effect.faults[index] = &side_effects;
    let quality = |moves: &[Cell]| {
        let game = model.play(moves);
        let shows_the_fault = !without_main_effect.fits(&game) && !game.is_right();
        shows_the_fault.then(|| ExampleQuality {
            shows_no_other_fault: others.play(moves).is_right(),
            is_like_a_blamed_game: blamed.values().any(|it| it.rule() == game.rule()),
        })
    };
    let starts = core.iter().map(|game| &game.moves).chain(&*VARIED_PLAYLISTS);
    let rated = starts.filter_map(|moves| Some((quality(moves)?, moves)));
    let (best, start) = rated.min_by_key(|&(quality, moves)| (Reverse(quality), moves.len()))?;
    let example = model.play(&shrink(start.clone(), |moves| quality(moves) >= Some(best)));
    let (id, text) = (Some(fault.id.clone()), fault.text.clone());
    Some(Diagnosis { id, text, rules: blamed.into_keys().collect(), example })
}
