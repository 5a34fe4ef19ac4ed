//! What one program did on one playlist.

use itertools::Itertools;

use super::compare::{Flaw, Flaws, Meaning, MessageComparer, MessageComparison};
use super::diagnosis::{BadEnd, Game};
use super::suite::Playlist;
use crate::exercise::verdict::{Correctness, has_ended, verdict};
use crate::grader::interface::{CaseResult, Diagram, Ending, Example, Run, Tile, Verdict};
use crate::render;
use crate::rules::{Cell, Tally};
use crate::text::excerpt;

#[derive(Clone)]
pub struct PlaylistResult {
    pub example: Example,
    pub moves: Option<Vec<Cell>>,
    /// `None` unless the program started, and ended by itself.
    pub comparison: Option<MessageComparison>,
    /// The messages that it printed, if they were not the right ones.
    pub wrong_messages: Vec<Meaning>,
}

impl PlaylistResult {
    pub fn new(
        playlist: &Playlist,
        run: &Run,
        comparer: &MessageComparer,
        boilerplate: &[String],
    ) -> Self {
        // Reports quote this comparison, so it gets the output without this machine's paths. No
        // message has a path in it, so the verdict is the same.
        let compared =
            || comparer.compare(&playlist.case.expected, run.redacted_stdout(), boilerplate);
        let (comparison, wrong_messages) = has_ended(&run.ending).then(compared).unzip();
        PlaylistResult {
            example: Example::of(&playlist.case, run),
            moves: playlist.moves.clone(),
            comparison,
            wrong_messages: wrong_messages.unwrap_or_default(),
        }
    }

    pub fn input(&self) -> &[u8] {
        &self.example.case.input
    }

    pub fn has_no_moves(&self) -> bool {
        self.moves.as_ref().is_some_and(Vec::is_empty)
    }

    pub fn has_right_messages(&self) -> bool {
        matches!(self.comparison, Some(MessageComparison::Right { .. }))
    }

    /// Whether it prints any of the exercise's messages, right or wrong.
    pub fn has_messages(&self) -> bool {
        self.has_right_messages() || !self.wrong_messages.is_empty()
    }

    /// The faults of presentation in its output. Only right messages have any.
    pub fn flaws(&self) -> Flaws {
        match &self.comparison {
            Some(MessageComparison::Right { flaws, .. }) => flaws.clone(),
            _ => Flaws::new(),
        }
    }

    pub fn case_result(&self, must_be_exact: bool) -> CaseResult {
        CaseResult {
            verdict: self.verdict(must_be_exact),
            ending: Some(self.example.ending.clone()),
        }
    }

    /// The verdict if an exit status other than 0 is only a fault of presentation.
    pub fn lenient_verdict(&self) -> Verdict {
        self.verdict(false)
    }

    /// Where the output `must_be_exact`, the exit status must be 0 too.
    pub fn verdict(&self, must_be_exact: bool) -> Verdict {
        let answer = match &self.comparison {
            Some(MessageComparison::Right { flaws, .. }) if flaws.is_empty() => Correctness::Exact,
            Some(MessageComparison::Right { .. }) => Correctness::Flawed,
            _ => Correctness::Wrong,
        };
        verdict(&self.example.ending, self.example.has_crashed(), answer, must_be_exact)
    }

    pub fn bad_end(&self) -> Option<BadEnd> {
        match self.example.ending {
            Ending::Timeout => Some(BadEnd::Timeout),
            Ending::Flood => Some(BadEnd::Flood),
            _ => self.example.has_crashed().then_some(BadEnd::Error),
        }
    }

    /// The game as the program played it. `None` if the playlist is not one game.
    pub fn game(&self, comparer: &MessageComparer) -> Option<Game> {
        let right = Game::judged(self.moves.as_ref()?);
        if self.has_right_messages() {
            return Some(right);
        }
        let mut printed = self.wrong_messages.clone();
        // Of two messages that have the same text, a program is taken to mean the right one.
        for (got, wanted) in printed.iter_mut().zip(right.printed) {
            if comparer.reads_alike(*got, wanted) {
                *got = wanted;
            }
        }
        Some(Game { moves: right.moves, printed, bad_end: self.bad_end() })
    }

    /// The run, with all that a report should say of it.
    pub fn explained(&self, comparer: &MessageComparer) -> Example {
        let Example { case, output, .. } = &self.example;
        let flaws = self.flaws();
        let mut remarks = Vec::from_iter(self.difference());
        let mut extra_text = Vec::new();
        if flaws.contains(&Flaw::ExtraText) {
            let messages = case.expected.iter().filter(|&&byte| byte == b'\n').count();
            extra_text = comparer.extra_text(output.as_bytes(), messages);
            if extra_text.is_empty() {
                remarks.push("Remove what colours the text or clears the screen.".to_owned());
            }
        }
        if self.example.ending == Ending::Timeout {
            remarks.push("A program must stop by itself after `*`.".to_owned());
        }
        Example {
            is_output_exact: comparer.is_exact(&case.expected, output.as_bytes()),
            shows_spaces: flaws.contains(&Flaw::Spacing),
            remarks,
            extra_text,
            diagram: self.moves.as_deref().filter(|moves| !moves.is_empty()).map(diagram),
            ..self.example.clone()
        }
    }

    fn difference(&self) -> Option<String> {
        let Some(MessageComparison::Wrong { place, expected, got }) = &self.comparison else {
            return None;
        };
        Some(match (expected.as_ref().map(excerpt), got.as_ref().map(excerpt)) {
            (Some(right), Some(got)) => {
                format!("Message {place} should be `{right}`, not `{got}`.")
            }
            (Some(right), None) => format!("Message {place} should be `{right}`, but is missing."),
            (None, got) => format!("Message {place}, `{}`, should not be there.", got?),
        })
    }
}

/// The final board, with the number of its move on each mark.
fn diagram(moves: &[Cell]) -> Diagram {
    let board = Tally::of(moves).referee.board();
    let tile = |&cell: &Cell| match board.mark(cell) {
        Some(player) => Tile {
            label: player.to_string(),
            index: moves.iter().position(|&played| played == cell).map(|index| index + 1),
            is_highlighted: board.winning_cells().contains(cell),
        },
        None => Tile::default(),
    };
    Diagram {
        caption: format!("{} *", moves.iter().join(" ")),
        lines: render::final_board(board),
        tiles: Cell::ALL.chunks(3).map(|row| row.iter().map(tile).collect()).collect(),
    }
}
