//! The loop that joins the parser, the referee and a formatter.

use std::io::{self, Read};
use std::mem::take;

use super::preamble::Preamble;
use super::whole_games::WholeGames;
use super::{JudgeError, Options};
use crate::formatter::{Formatter, Update};
use crate::input::{LineError, Lines};
use crate::parser::{LineShapes, Moves, PlaylistError, Problem, Syntax, stars_in};
use crate::rules::{Cell, Tally};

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
        if !self.is_skipping && self.preamble.is_empty() {
            self.take_known_shapes(lines).map_err(JudgeError::Write)?;
        }
        if lines.count() == taken {
            if lines.would_wait() {
                self.show(Update::Flush)?;
            }
            match lines.next_line() {
                Ok(Some((number, line))) if self.is_skipping => self.skip_line(number, line)?,
                Ok(Some((number, line))) => self.take_line(number, line)?,
                Ok(None) => return self.end_input(taken.max(1)).map(|()| false),
                Err(LineError::Io(error)) => return Err(JudgeError::Read(error)),
                Err(LineError::TooLong) => {
                    let error = PlaylistError::new(taken + 1, 1, Problem::LineTooLong);
                    return self.refuse(error).map(|()| false);
                }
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
            let Some((ends_game, after)) = self.shapes.read(rest, &mut self.cells) else { break };
            for &cell in &self.cells {
                play(&mut game, cell, &mut self.formatter)?;
            }
            (rest, number) = (after, number + 1);
            if ends_game {
                self.any_ended = true;
                self.formatter.show(Update::Ended(&take(&mut game)))?;
                if !F::TELLS_PLACED_MOVES && self.whole_games.is_due() && self.wants_more() {
                    (rest, number) = self.whole_games.take(rest, number, &mut self.formatter)?;
                }
            }
        }
        self.game = game;
        lines.skip(lines.buffered().len() - rest.len(), number - lines.count());
        Ok(())
    }

    /// The general path, for any line.
    fn take_line(&mut self, number: u64, line: &[u8]) -> Result<(), JudgeError> {
        let syntax = self.options.syntax();
        let error = match syntax.parse(line, &mut self.moves).map_err(|e| e.on_line(number)) {
            Ok(()) if self.moves.squares.is_empty() && !self.moves.ends_game => return Ok(()),
            Ok(()) => None,
            Err(error) if self.game.has_moves() || syntax == Syntax::Exact => Some(error),
            Err(error) => match self.preamble.skip(line, error) {
                Ok(()) => return Ok(()),
                Err(error) => Some(error),
            },
        };
        let mut errors = self.preamble.take_errors().into_iter();
        if syntax == Syntax::GameALine {
            // Each line is a game of its own, so a bad one spoils no other.
            let is_valid = error.is_none();
            for error in errors.chain(error) {
                self.refuse(error)?;
                if !self.wants_more() {
                    return Ok(());
                }
            }
            return if is_valid { self.play_line(number) } else { Ok(()) };
        }
        match errors.next().or(error) {
            Some(error) => self.refuse(error).and_then(|()| self.skip_line(number, line)),
            None => self.play_line(number),
        }
    }

    fn play_line(&mut self, number: u64) -> Result<(), JudgeError> {
        self.game.may_start_at(number);
        for cell in self.moves.squares.iter().copied().filter_map(Cell::at) {
            play(&mut self.game, cell, &mut self.formatter).map_err(JudgeError::Write)?;
        }
        if !self.moves.ends_game {
            return Ok(());
        }
        self.any_ended = true;
        let game = take(&mut self.game);
        self.show(Update::Ended(&game))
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
        let at_the_end = |problem| PlaylistError::new(last_line, 1, problem);
        if self.game.has_moves() {
            self.refuse(at_the_end(Problem::Unended(self.game.line)))
        } else if self.any_ended {
            Ok(())
        } else {
            let words = self.preamble.take_errors().into_iter().next();
            self.refuse(words.unwrap_or_else(|| at_the_end(Problem::NoPlaylist)))
        }
    }

    fn refuse(&mut self, error: PlaylistError) -> Result<(), JudgeError> {
        if !self.options.keep_going {
            return Err(JudgeError::Invalid(error));
        }
        self.any_ended = true;
        let mut game = take(&mut self.game);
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
