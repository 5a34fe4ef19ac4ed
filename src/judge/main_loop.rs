//! The loop that joins the parser, the referee and a formatter.

use std::io::{self, Read};

use super::{JudgeError, Notice, Options, Warning};
use crate::{
    formatter::Formatter,
    input::{LineError, Lines},
    parser::{Headings, Moves, PlaylistError, Problem, Shapes, Syntax, stars_in},
    rules::{Cell, Tally},
    text::excerpt,
};

/// Judges the games of one input. The formatter is flushed before every wait and every notice.
pub fn judge_input(
    input: impl Read,
    options: Options,
    formatter: &mut impl Formatter,
    notify: &mut dyn FnMut(Notice),
) -> Result<(), JudgeError> {
    let mut lines = options.lines_of(input);
    let mut judge = Judge::new(options, formatter, |_: &mut _, notice| notify(notice));
    let mut goes_on = Ok(true);
    while let Ok(true) = goes_on {
        goes_on = judge.step(&mut lines);
    }
    judge.formatter.flush().map_err(JudgeError::Write)?;
    goes_on.map(drop)
}

/// The state of judging one input.
pub struct Judge<F, N> {
    pub formatter: F,
    options: Options,
    notify: N,
    game: Tally,
    /// A game of this input has been judged or refused.
    any_ended: bool,
    /// Passing over the rest of an invalid game.
    skipping: bool,
    headings: Headings,
    shapes: Shapes,
    moves: Moves,
    cells: Vec<Cell>,
}

impl<F: Formatter, N: FnMut(&mut F, Notice)> Judge<F, N> {
    pub fn new(options: Options, formatter: F, notify: N) -> Self {
        Judge {
            formatter,
            options,
            notify,
            game: Tally::default(),
            any_ended: false,
            skipping: false,
            headings: Headings::default(),
            shapes: Shapes::new(options.syntax()),
            moves: Moves::default(),
            cells: Vec::new(),
        }
    }

    /// Takes some buffered lines, or else waits for one. Returns whether there may be more.
    pub fn step(&mut self, lines: &mut Lines<impl Read>) -> Result<bool, JudgeError> {
        let taken = lines.count();
        if !self.skipping {
            self.lines_of_known_shapes(lines).map_err(JudgeError::Write)?;
        }
        if lines.count() > taken {
            return Ok(!self.has_all_it_wants());
        }
        if lines.would_wait() {
            self.formatter.flush().map_err(JudgeError::Write)?;
        }
        match lines.next_line() {
            Ok(Some((number, line))) => {
                self.any_line(number, line).map(|()| !self.has_all_it_wants())
            }
            Ok(None) => self.end_of_input(lines.count()).map(|()| false),
            Err(LineError::Io(error)) => Err(JudgeError::Read(error)),
            Err(LineError::TooLong) => self
                .refuse(PlaylistError::new(lines.count() + 1, 1, Problem::LineTooLong))
                .map(|()| false),
        }
    }

    fn has_all_it_wants(&self) -> bool {
        self.options.first && self.any_ended
    }

    /// The fast path: takes lines straight from the read buffer, for as long as it can.
    #[inline(never)]
    fn lines_of_known_shapes(&mut self, lines: &mut Lines<impl Read>) -> io::Result<()> {
        let mut rest = lines.buffered();
        let mut number = lines.count();
        // A local copy can live in registers.
        let mut game = self.game;
        while !self.has_all_it_wants() {
            if !game.has_moves() {
                game.line = number + 1;
            }
            self.shapes.lone_move().with(
                #[inline(always)]
                |lone_move| {
                    while let Some((cell, after)) = lone_move.read(rest) {
                        let event = game.play(cell);
                        self.formatter.played(&game, cell, event)?;
                        (rest, number) = (after, number + 1);
                    }
                    io::Result::Ok(())
                },
            )?;
            let Some((ends_game, after)) = self.shapes.read(rest, &mut self.cells) else { break };
            for &cell in &self.cells {
                let event = game.play(cell);
                self.formatter.played(&game, cell, event)?;
            }
            if ends_game {
                self.end(&std::mem::take(&mut game))?;
            }
            (rest, number) = (after, number + 1);
        }
        self.game = game;
        lines.skip(lines.buffered().len() - rest.len(), number - lines.count());
        Ok(())
    }

    fn any_line(&mut self, number: u64, line: &[u8]) -> Result<(), JudgeError> {
        if self.skipping {
            return self.skip(number, line);
        }
        let Err(error) = self.options.syntax().parse(line, &mut self.moves) else {
            return self.play_moves(number).map_err(JudgeError::Write);
        };
        let may_be_heading = match self.options.syntax() {
            Syntax::Any => !self.game.has_moves(),
            Syntax::Exact => false,
            // Further down, a skipped line would leave the verdicts out of step with the list.
            Syntax::GameALine => !self.any_ended,
        };
        let (column, problem) = match may_be_heading.then(|| self.headings.admit(line)).flatten() {
            Some(Ok(kind)) => {
                return self.warn(number, format!("skipped the {kind} `{}`", excerpt(line)));
            }
            Some(Err(problem)) => (1, problem),
            None => (error.column, error.problem),
        };
        self.refuse(PlaylistError::new(number, column, problem))?;
        if self.options.syntax() == Syntax::GameALine { Ok(()) } else { self.skip(number, line) }
    }

    /// Passes over a line of an invalid game. Any other game on that line is invalid too.
    fn skip(&mut self, number: u64, line: &[u8]) -> Result<(), JudgeError> {
        let stars = stars_in(line);
        if stars.count > 0 && !self.options.first {
            self.skipping = false;
            for _ in 1..stars.count + usize::from(stars.is_followed) {
                self.refuse(PlaylistError::new(number, 1, Problem::SharesALine))?;
            }
        }
        self.skipping = stars.count == 0 || stars.is_followed;
        Ok(())
    }

    fn play_moves(&mut self, number: u64) -> io::Result<()> {
        self.start_at(number);
        for cell in self.moves.squares.iter().copied().filter_map(Cell::at) {
            let event = self.game.play(cell);
            self.formatter.played(&self.game, cell, event)?;
        }
        if self.moves.ends_game {
            let game = std::mem::take(&mut self.game);
            self.end(&game)?;
        }
        Ok(())
    }

    fn end_of_input(&mut self, last_line: u64) -> Result<(), JudgeError> {
        let (game, line) = (self.game, last_line.max(1));
        match (game.has_moves(), self.any_ended) {
            (false, true) => Ok(()),
            (false, false) => self.refuse(PlaylistError::new(line, 1, Problem::NoPlaylist)),
            (true, false) if !self.options.strict => {
                self.warn(line, "no `*` ends the playlist: judged as it stands".to_owned())?;
                self.end(&game).map_err(JudgeError::Write)
            }
            (true, _) => self.refuse(PlaylistError::new(line, 1, Problem::Unended(game.line))),
        }
    }

    /// Until a game has a move, any line may turn out to be its first.
    fn start_at(&mut self, line: u64) {
        if !self.game.has_moves() {
            self.game.line = line;
        }
    }

    #[inline]
    fn end(&mut self, game: &Tally) -> io::Result<()> {
        self.close_game();
        self.formatter.ended(game)
    }

    #[inline]
    fn close_game(&mut self) {
        self.any_ended = true;
        self.headings = Headings::default();
    }

    fn refuse(&mut self, error: PlaylistError) -> Result<(), JudgeError> {
        if !self.options.keep_going {
            return Err(JudgeError::Invalid(error));
        }
        self.start_at(error.line());
        let game = std::mem::take(&mut self.game);
        self.close_game();
        // A game that is being skipped has had its verdict.
        if !self.skipping {
            self.formatter.refused(&game, &error).map_err(JudgeError::Write)?;
        }
        self.tell(Notice::Invalid(error))
    }

    fn warn(&mut self, line: u64, message: String) -> Result<(), JudgeError> {
        self.tell(Notice::Warning(Warning { line, message }))
    }

    fn tell(&mut self, notice: Notice) -> Result<(), JudgeError> {
        let flushed = self.formatter.flush();
        (self.notify)(&mut self.formatter, notice);
        flushed.map_err(JudgeError::Write)
    }
}
