//! The loop that joins the parser, the referee and a formatter.

use std::io::{self, Read};
use std::mem::take;

use super::preamble::Preamble;
use super::whole_games::WholeGames;
use super::{JudgeError, Options};
use crate::formatter::{Formatter, Update};
use crate::grid::is_part_of_a_grid;
use crate::input::{LineError, Lines};
use crate::parser::{Heading, LineShapes, Moves, PlaylistError, Problem, Syntax};
use crate::parser::{stars_in, starts_with_a_word};
use crate::rules::{Cell, Tally};
use crate::text::excerpt;

/// Judges the games of one input. `report` gets each error that judging goes on after. The
/// formatter is flushed before that, and before every wait.
pub fn judge_input(
    input: impl Read,
    options: Options,
    formatter: &mut impl Formatter,
    report: &mut dyn FnMut(PlaylistError),
) -> Result<(), JudgeError> {
    let mut lines = Lines::exact_if(input, options.strict);
    let mut judge = Judge::new(options, ErrorRouter { formatter, report });
    let mut goes_on = Ok(true);
    while let Ok(true) = goes_on {
        goes_on = judge.step(&mut lines);
    }
    judge.show(Update::Flush)?;
    goes_on.map(drop)
}

/// Sends errors to `report`, and all else to `formatter`.
struct ErrorRouter<'a, F> {
    formatter: &'a mut F,
    report: &'a mut dyn FnMut(PlaylistError),
}

impl<F: Formatter> Formatter for ErrorRouter<'_, F> {
    const TELLS_PLACED_MOVES: bool = F::TELLS_PLACED_MOVES;

    #[inline(always)]
    fn show(&mut self, update: Update) -> io::Result<()> {
        let Update::Error(error) = update else { return self.formatter.show(update) };
        let flushed = self.formatter.show(Update::Flush);
        (self.report)(error);
        flushed
    }
}

/// The state of judging one input.
pub struct Judge<F> {
    pub formatter: F,
    options: Options,
    game: Tally,
    /// A game of this input has been judged or refused.
    any_ended: bool,
    /// The current game's moves came as a list, so it can have no more.
    has_a_list: bool,
    /// The rest of an invalid game is being passed over.
    is_skipping: bool,
    preamble: Preamble,
    shapes: LineShapes,
    whole_games: WholeGames,
    /// The moves of the current line, from the general parser and from the fast path.
    moves: Moves,
    cells: Vec<Cell>,
}

impl<F: Formatter> Judge<F> {
    pub fn new(options: Options, formatter: F) -> Self {
        Judge {
            formatter,
            options,
            game: Tally::default(),
            any_ended: false,
            has_a_list: false,
            is_skipping: false,
            preamble: Preamble::default(),
            shapes: LineShapes::new(options.syntax()),
            whole_games: WholeGames::new(options.syntax()),
            moves: Moves::default(),
            cells: Vec::new(),
        }
    }

    /// Takes some buffered lines, or else waits for one. Returns whether there may be more.
    pub fn step(&mut self, lines: &mut Lines<impl Read>) -> Result<bool, JudgeError> {
        let taken = lines.count();
        if !self.is_skipping && !self.has_a_list && self.preamble.is_empty() {
            self.take_known_shapes(lines).map_err(JudgeError::Write)?;
        }
        if lines.count() > taken {
            return Ok(self.wants_more());
        }
        let next = match lines.ready_line() {
            Some(line) => Ok(Some(line)),
            None => self.show(Update::Flush).map(|()| lines.next_line())?,
        };
        match next {
            Ok(Some((number, line))) => self.take_line(number, line)?,
            Ok(None) => return self.end_input(taken.max(1)).map(|()| false),
            Err(LineError::Io(error)) => return Err(JudgeError::Read(error)),
            Err(LineError::TooLong) => {
                let error = PlaylistError::new(taken + 1, 1, Problem::LineTooLong);
                return self.refuse(error).map(|()| false);
            }
        }
        Ok(self.wants_more())
    }

    fn wants_more(&self) -> bool {
        !(self.options.first && self.any_ended)
    }

    /// The fast path: takes lines straight from the read buffer, for as long as it can.
    #[inline(never)]
    fn take_known_shapes(&mut self, lines: &mut Lines<impl Read>) -> io::Result<()> {
        let mut rest = lines.buffered();
        let mut number = lines.count();
        // A local copy can live in registers.
        let mut game = self.game;
        while self.wants_more() {
            game.may_start_at(number + 1);
            self.shapes.lone_move.with(
                #[inline(always)]
                |lone_move| {
                    while let Some((cell, after)) = lone_move.read(rest) {
                        play(&mut game, cell, &mut self.formatter)?;
                        (rest, number) = (after, number + 1);
                    }
                    io::Result::Ok(())
                },
            )?;
            let Some((line, after)) = self.shapes.read(rest, &mut self.cells) else { break };
            if line.is_list && game.has_moves() {
                break;
            }
            for &cell in &self.cells {
                play(&mut game, cell, &mut self.formatter)?;
            }
            (rest, number) = (after, number + 1);
            if line.ends_game {
                self.any_ended = true;
                self.formatter.show(Update::Ended(&take(&mut game)))?;
                if !F::TELLS_PLACED_MOVES && self.whole_games.is_due() && self.wants_more() {
                    (rest, number) = self.whole_games.take(rest, number, &mut self.formatter)?;
                }
            } else if line.is_list {
                self.has_a_list = true;
                break;
            }
        }
        self.game = game;
        lines.skip(lines.buffered().len() - rest.len(), number - lines.count());
        Ok(())
    }

    /// The general path, for any line.
    fn take_line(&mut self, number: u64, line: &[u8]) -> Result<(), JudgeError> {
        let has_words = starts_with_a_word(line) && !self.options.strict;
        let heading = if has_words { Heading::of(line) } else { None };
        if heading == Some(Heading::Label) && self.is_in_a_game() {
            self.refuse(PlaylistError::new(number, 1, Problem::Unended(self.game.line)))?;
        }
        // A label starts the next game, even if an invalid one has had no `*`.
        self.is_skipping &= heading != Some(Heading::Label);
        if self.is_skipping {
            return self.skip_line(number, line);
        }
        let error = match heading.filter(|_| !self.is_in_a_game()) {
            Some(Heading::Header) => {
                self.preamble.header();
                return Ok(());
            }
            Some(Heading::Label) => {
                return self.preamble.label(number).map_or(Ok(()), |error| self.refuse(error));
            }
            Some(Heading::ColumnFirst) => {
                self.preamble.header();
                Some(PlaylistError::new(number, 1, Problem::ColumnFirst(excerpt(line))))
            }
            _ => match self.parse(line) {
                Ok(()) if self.moves.is_nothing() => return Ok(()),
                Ok(()) => None,
                Err(error) => match self.error_unless_a_title(line, error.on_line(number)) {
                    None => return Ok(()),
                    error => error,
                },
            },
        };
        if error.is_none() && self.preamble.is_empty() {
            return self.play_line(number);
        }
        let mut errors = self.preamble.start_game().into_iter();
        if self.options.syntax() == Syntax::GameALine {
            // Each line is a game of its own, so a bad one spoils no other.
            let is_valid = error.is_none();
            self.refuse_each(errors.chain(error))?;
            return if is_valid && self.wants_more() { self.play_line(number) } else { Ok(()) };
        }
        match errors.next().or(error) {
            Some(error) => self.refuse(error).and_then(|()| self.skip_line(number, line)),
            None => self.play_line(number),
        }
    }

    fn is_in_a_game(&self) -> bool {
        self.game.has_moves() || self.has_a_list
    }

    fn parse(&mut self, line: &[u8]) -> Result<(), PlaylistError> {
        self.options.syntax().parse(line, &mut self.moves)?;
        let has_more = self.has_a_list && !self.moves.squares.is_empty();
        if has_more || self.moves.is_list && self.is_in_a_game() {
            return Err(PlaylistError::new(1, 1, Problem::ListAndMore));
        }
        Ok(())
    }

    #[cold]
    fn error_unless_a_title(
        &mut self,
        line: &[u8],
        mut error: PlaylistError,
    ) -> Option<PlaylistError> {
        if self.is_in_a_game() {
            return Some(error);
        }
        error.may_be_a_grid = is_part_of_a_grid(line);
        let may_be_a_title = !self.any_ended && !self.options.strict && !self.options.typed;
        self.preamble.hold(may_be_a_title && Heading::of(line) == Some(Heading::Title), error)
    }

    fn play_line(&mut self, number: u64) -> Result<(), JudgeError> {
        self.game.may_start_at(number);
        for cell in self.moves.squares.iter().copied().filter_map(Cell::at) {
            play(&mut self.game, cell, &mut self.formatter).map_err(JudgeError::Write)?;
        }
        self.has_a_list |= self.moves.is_list;
        if !self.moves.ends_game {
            return Ok(());
        }
        let game = self.end_game();
        self.show(Update::Ended(&game))
    }

    fn end_game(&mut self) -> Tally {
        (self.any_ended, self.has_a_list) = (true, false);
        take(&mut self.game)
    }

    /// Passes over a line of an invalid game. Any other game on that line is invalid too.
    fn skip_line(&mut self, number: u64, line: &[u8]) -> Result<(), JudgeError> {
        let stars = stars_in(line);
        if stars.count > 0 && !self.options.first {
            self.is_skipping = false;
            for _ in 1..stars.count + usize::from(stars.is_followed) {
                self.refuse(PlaylistError::new(number, 1, Problem::SharesALine))?;
            }
        }
        self.is_skipping = stars.count == 0 || stars.is_followed;
        Ok(())
    }

    fn end_input(&mut self, last_line: u64) -> Result<(), JudgeError> {
        let mut errors = self.preamble.end_input();
        if self.is_in_a_game() {
            errors.push(PlaylistError::new(last_line, 1, Problem::Unended(self.game.line)));
        } else if !self.any_ended && errors.is_empty() {
            errors.push(PlaylistError::new(last_line, 1, Problem::NoPlaylist));
        }
        if self.options.syntax() != Syntax::GameALine {
            errors.truncate(1);
        }
        self.refuse_each(errors)
    }

    fn refuse_each(
        &mut self,
        errors: impl IntoIterator<Item = PlaylistError>,
    ) -> Result<(), JudgeError> {
        for error in errors {
            if self.wants_more() {
                self.refuse(error)?;
            }
        }
        Ok(())
    }

    fn refuse(&mut self, error: PlaylistError) -> Result<(), JudgeError> {
        if !self.options.keep_going {
            return Err(JudgeError::Invalid(error));
        }
        let mut game = self.end_game();
        game.may_start_at(error.line());
        // A game that is being skipped has already been refused.
        if !self.is_skipping {
            self.show(Update::Refused(&game, &error))?;
        }
        self.show(Update::Error(error))
    }

    fn show(&mut self, update: Update) -> Result<(), JudgeError> {
        self.formatter.show(update).map_err(JudgeError::Write)
    }
}

#[inline(always)]
fn play(game: &mut Tally, cell: Cell, formatter: &mut impl Formatter) -> io::Result<()> {
    let event = game.play(cell);
    formatter.show(Update::Played(game, cell, event))
}
