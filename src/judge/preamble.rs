//! Decides which words before a game are skipped.

use std::mem::take;

use crate::parser::{PlaylistError, Problem};

/// Keeps memory flat on a long text.
const TITLES_HELD: usize = 1000;

/// The lines of words that wait for what excuses them: titles for a header, a label for a game.
#[derive(Default)]
pub struct Preamble {
    has_had_a_header: bool,
    /// The error that each title is, unless a header follows.
    titles: Vec<PlaylistError>,
    /// The number of the label's line.
    label: Option<u64>,
}

impl Preamble {
    pub fn is_empty(&self) -> bool {
        self.titles.is_empty() && self.label.is_none()
    }

    /// Takes a header. The lines above it were titles, and no more may come.
    pub fn header(&mut self) {
        self.titles.clear();
        self.has_had_a_header = true;
    }

    /// Takes a label. Returns the error of the one before it, if that has had no game.
    pub fn label(&mut self, number: u64) -> Option<PlaylistError> {
        self.label.replace(number).map(label_alone)
    }

    /// Holds the `error` of a line that may be a title, or else gives it back.
    pub fn hold(&mut self, may_be_a_title: bool, error: PlaylistError) -> Option<PlaylistError> {
        if may_be_a_title && !self.has_had_a_header && self.titles.len() < TITLES_HELD {
            self.titles.push(error);
            return None;
        }
        // The words above numbered cells or above a grid are their header, and not the fault.
        if error.may_be_a_grid || matches!(error.problem, Problem::Numbered(_)) {
            self.titles.clear();
        }
        Some(error)
    }

    /// A game starts, valid or not. Returns the errors of the titles, which have had no header.
    pub fn start_game(&mut self) -> Vec<PlaylistError> {
        self.label = None;
        take(&mut self.titles)
    }

    /// The errors of all that still waits.
    pub fn end_input(&mut self) -> Vec<PlaylistError> {
        let mut errors = take(&mut self.titles);
        errors.extend(self.label.take().map(label_alone));
        errors
    }
}

fn label_alone(number: u64) -> PlaylistError {
    PlaylistError::new(number, 1, Problem::LabelAlone)
}
