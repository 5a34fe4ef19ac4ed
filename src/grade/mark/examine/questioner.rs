//! Plays further games on a program, for the diagnosis.

use std::{collections::HashMap, sync::Arc};

use crate::{
    grade::{
        GradeError,
        diagnosis::{Game, Stop},
        mark::{Terms, findings::Example},
        observe::{Observation, Observer, compare::Meaning},
        run::Ending,
        suite::Case,
    },
    rules::Cell,
};

pub struct Questioner<'a, 'b> {
    pub terms: &'a Terms,
    observer: &'a mut Observer<'b>,
    /// What the diagnosis has seen. It stays known even if a later timeout rules its games out.
    runs: HashMap<Vec<Cell>, Arc<Observation>>,
    /// Diagnosis knows nothing of processes, so the first error waits here until it returns.
    error: Option<GradeError>,
}

impl<'a, 'b> Questioner<'a, 'b> {
    pub fn new(observer: &'a mut Observer<'b>, terms: &'a Terms) -> Questioner<'a, 'b> {
        Questioner { terms, observer, runs: HashMap::new(), error: None }
    }

    pub fn finish(self) -> Result<(), GradeError> {
        self.error.map_or(Ok(()), Err)
    }

    /// Keeps a run, and gives it as a game.
    pub fn remember(&mut self, moves: &[Cell], seen: &Arc<Observation>) -> Game {
        self.runs.insert(moves.to_vec(), seen.clone());
        self.game(moves, seen)
    }

    /// `None` if the game was not run.
    pub fn run(&mut self, moves: &[Cell]) -> Option<Example> {
        self.try_run(moves).map_err(|error| self.error = Some(error)).ok()?
    }

    fn try_run(&mut self, moves: &[Cell]) -> Result<Option<Example>, GradeError> {
        let case = Case::judged(String::new(), moves.to_vec(), &self.terms.messages)?;
        let seen = match self.runs.get(moves) {
            None if self.error.is_none() => self.observer.observe(&case)?,
            known => known.cloned(),
        };
        Ok(seen.map(|seen| Example { case, seen }))
    }

    pub fn ask(&mut self, moves: &[Cell]) -> Option<Game> {
        let seen = self.runs.get(moves).cloned().or_else(|| Some(self.run(moves)?.seen))?;
        Some(self.remember(moves, &seen))
    }

    /// What a run of `moves` means to the diagnosis.
    pub fn game(&self, moves: &[Cell], seen: &Observation) -> Game {
        let right = Game::judged(moves);
        if seen.has_right_messages() {
            return right;
        }
        // Of two messages that read alike, a program is taken to mean the right one.
        let text = |message| self.terms.messages.text(message);
        let meant = seen.wrong_messages.iter().enumerate().map(|(place, &said)| {
            match (said, right.said.get(place)) {
                (Meaning::Message(got), Some(&Meaning::Message(wanted)))
                    if text(got) == text(wanted) =>
                {
                    Meaning::Message(wanted)
                }
                _ => said,
            }
        });
        Game { said: meant.collect(), stop: stop(seen, self.terms), moves: right.moves }
    }
}

pub fn stop(seen: &Observation, terms: &Terms) -> Option<Stop> {
    match seen.ending {
        Ending::Timeout => Some(Stop::Timeout(terms.timeout)),
        Ending::Flood => Some(Stop::Flood),
        _ => seen.has_crashed().then_some(Stop::Error),
    }
}
