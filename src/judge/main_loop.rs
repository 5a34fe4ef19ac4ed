//! The loop that joins the parser, the referee and a formatter.

use std::io::{self, Read};
use std::mem::take;

use super::{JudgeError, Options};
use crate::formatter::{Formatter, Update};
use crate::input::{LineError, Lines};
use crate::parser::{
    Headings, Moves, Notice, PlaylistError, Problem, Shapes, Syntax, Warning, stars_in,
};
use crate::rules::{Cell, Tally};
use crate::text::excerpt;

/// Judges the games of one input. The formatter is flushed before every wait and every notice.
pub fn judge_input(
    input: impl Read,
    options: Options,
    formatter: &mut impl Formatter,
    notify: &mut dyn FnMut(Notice),
) -> Result<(), JudgeError> {
    let mut lines = Lines::exact_if(input, options.strict);
    let mut judge = Judge::new(options, NoticeRouter { formatter, notify });
    let mut goes_on = Ok(true);
    while let Ok(true) = goes_on {
        goes_on = judge.step(&mut lines);
    }
    judge.show(Update::Flush)?;
    goes_on.map(drop)
}

/// Sends notices to `notify`, and all else to `formatter`.
struct NoticeRouter<'a, F> {
    formatter: &'a mut F,
    notify: &'a mut dyn FnMut(Notice),
}

impl<F: Formatter> Formatter for NoticeRouter<'_, F> {
    #[inline(always)]
    fn show(&mut self, update: Update) -> io::Result<()> {
        let Update::Notice(notice) = update else { return self.formatter.show(update) };
        let flushed = self.formatter.show(Update::Flush);
        (self.notify)(notice);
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
    headings: Headings,
    shapes: Shapes,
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
            headings: Headings::default(),
            shapes: Shapes::new(options.syntax()),
            moves: Moves::default(),
            cells: Vec::new(),
        }
    }

    /// Takes some buffered lines, or else waits for one. Returns whether there may be more.
    pub fn step(&mut self, lines: &mut Lines<impl Read>) -> Result<bool, JudgeError> {
        let taken = lines.count();
        if !self.is_skipping {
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
                    return self.refuse(taken + 1, 1, Problem::LineTooLong).map(|()| false);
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
            if ends_game {
                self.reset_for_next_game();
                self.formatter.show(Update::Ended(&take(&mut game)))?;
            }
            (rest, number) = (after, number + 1);
        }
        self.game = game;
        lines.skip(lines.buffered().len() - rest.len(), number - lines.count());
        Ok(())
    }

    /// The general path, for any line.
    fn take_line(&mut self, number: u64, line: &[u8]) -> Result<(), JudgeError> {
        if let Err(error) = self.options.syntax().parse(line, &mut self.moves) {
            return self.take_bad_line(number, line, error);
        }
        self.game.may_start_at(number);
        for cell in self.moves.squares.iter().copied().filter_map(Cell::at) {
            play(&mut self.game, cell, &mut self.formatter).map_err(JudgeError::Write)?;
        }
        if self.moves.ends_game { self.end_game() } else { Ok(()) }
    }

    /// A line that holds no moves is a heading, or else it makes its game invalid.
    fn take_bad_line(
        &mut self,
        number: u64,
        line: &[u8],
        error: PlaylistError,
    ) -> Result<(), JudgeError> {
        let may_be_heading = match self.options.syntax() {
            Syntax::Any => !self.game.has_moves(),
            Syntax::Exact => false,
            // Further down, a skipped line would leave the verdicts out of step with the list.
            Syntax::GameALine => !self.any_ended,
        };
        match may_be_heading.then(|| self.headings.admit(line)).flatten() {
            Some(Ok(kind)) => {
                return self.warn(number, format!("skipped the {kind} `{}`", excerpt(line)));
            }
            Some(Err(problem)) => self.refuse(number, 1, problem)?,
            None => self.refuse(number, error.column(), error.problem)?,
        }
        if self.options.syntax() == Syntax::GameALine {
            Ok(())
        } else {
            self.skip_line(number, line)
        }
    }

    /// Passes over a line of an invalid game. Any other game on that line is invalid too.
    fn skip_line(&mut self, number: u64, line: &[u8]) -> Result<(), JudgeError> {
        let stars = stars_in(line);
        if stars.count > 0 && !self.options.first {
            self.is_skipping = false;
            for _ in 1..stars.count + usize::from(stars.is_followed) {
                self.refuse(number, 1, Problem::SharesALine)?;
            }
        }
        self.is_skipping = stars.count == 0 || stars.is_followed;
        Ok(())
    }

    fn end_input(&mut self, last_line: u64) -> Result<(), JudgeError> {
        match (self.game.has_moves(), self.any_ended) {
            (false, true) => Ok(()),
            (false, false) => self.refuse(last_line, 1, Problem::NoPlaylist),
            (true, false) if !self.options.strict => {
                self.warn(last_line, "no `*` ends the playlist: judged as it stands".to_owned())?;
                self.end_game()
            }
            (true, _) => self.refuse(last_line, 1, Problem::Unended(self.game.line)),
        }
    }

    fn end_game(&mut self) -> Result<(), JudgeError> {
        self.reset_for_next_game();
        let game = take(&mut self.game);
        self.show(Update::Ended(&game))
    }

    #[inline]
    fn reset_for_next_game(&mut self) {
        self.any_ended = true;
        self.headings = Headings::default();
    }

    fn refuse(&mut self, line: u64, column: usize, problem: Problem) -> Result<(), JudgeError> {
        let error = PlaylistError::new(line, column, problem);
        if !self.options.keep_going {
            return Err(JudgeError::Invalid(error));
        }
        self.reset_for_next_game();
        let mut game = take(&mut self.game);
        game.may_start_at(line);
        // A game that is being skipped has already been refused.
        if !self.is_skipping {
            self.show(Update::Refused(&game, &error))?;
        }
        self.show(Update::Notice(Notice::Invalid(error)))
    }

    fn warn(&mut self, line: u64, message: String) -> Result<(), JudgeError> {
        self.show(Update::Notice(Notice::Warning(Warning { line, message })))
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
