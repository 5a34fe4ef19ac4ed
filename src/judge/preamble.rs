//! Decides which words between games are skipped.

use std::mem::take;

use crate::parser::{Heading, PlaylistError, Problem};
use crate::text::excerpt;

/// Keeps memory flat on a long text.
const LINES_HELD: usize = 1000;

/// The lines of words since the last game that nothing has yet shown to be harmless.
#[derive(Default)]
pub struct Preamble {
    /// The error that each of them is, unless a header or the end of the input follows.
    held: Vec<PlaylistError>,
}

impl Preamble {
    /// Takes a line that is no moves and stands outside a game. Gives back its error if it cannot
    /// be skipped.
    pub fn skip(&mut self, line: &[u8], error: PlaylistError) -> Result<(), PlaylistError> {
        match Heading::of(line) {
            Some(Heading::Header) => self.held.clear(),
            Some(Heading::Label) => {}
            Some(Heading::OtherWords) if self.held.len() < LINES_HELD => self.held.push(error),
            Some(Heading::ColumnFirst) => {
                self.held.clear();
                let problem = Problem::ColumnFirst(excerpt(line));
                return Err(PlaylistError::new(error.line(), 1, problem));
            }
            Some(Heading::OtherWords) | None => {
                // The words above cells that are numbered are their header, and no fault.
                if matches!(error.problem, Problem::Numbered(_)) {
                    self.held.clear();
                }
                return Err(error);
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// The errors of the lines that were held, now that a game has followed them.
    pub fn take_errors(&mut self) -> Vec<PlaylistError> {
        take(&mut self.held)
    }
}
