//! Plays further games on a program, for the diagnosis.

use crate::{
    grade::{
        Case, GradeError, Terms,
        compare::Meaning,
        diagnosis::{Game, Stop},
        findings::Example,
        observe::{Observation, Observer},
        run::Ending,
    },
    rules::Cell,
};

pub struct Questioner<'a, 'b> {
    pub terms: &'a Terms,
    observer: &'a mut Observer<'b>,
    /// Diagnosis knows nothing of processes, so the first error waits here until it returns.
    error: Option<GradeError>,
}

impl<'a, 'b> Questioner<'a, 'b> {
    pub fn new(observer: &'a mut Observer<'b>, terms: &'a Terms) -> Questioner<'a, 'b> {
        Questioner { terms, observer, error: None }
    }

    pub fn finish(self) -> Result<(), GradeError> {
        self.error.map_or(Ok(()), Err)
    }

    /// `None` if the game was not run.
    pub fn run(&mut self, moves: &[Cell]) -> Option<Example> {
        if self.error.is_some() {
            return None;
        }
        let case = Case::judged(String::new(), moves.to_vec(), &self.terms.messages);
        let tried = case
            .map_err(GradeError::from)
            .and_then(|case| Ok(self.observer.observe(&case)?.map(|seen| Example { case, seen })));
        tried.map_err(|error| self.error = Some(error)).ok()?
    }

    pub fn ask(&mut self, moves: &[Cell]) -> Option<Game> {
        self.run(moves).map(|example| self.game(moves, &example.seen))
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
