//! The loop that joins the parser, the referee and a formatter.

use std::io::{self, Read};

use super::{Formatter, JudgeError, Notice, PlaylistError, error::Fault, game::Game};
use crate::{
    input::{LineError, Lines},
    parser::{self, Headings, Moves, plain},
    rules::Cell,
    text::excerpt,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Stop after the first game.
    pub first: bool,
    /// Take only the exercise's own form.
    pub strict: bool,
    /// Report an invalid game and go on with the next.
    pub keep_going: bool,
}

/// Judges the games of one input. The formatter is flushed before every wait and every notice.
pub fn judge_input(
    input: impl Read,
    options: Options,
    formatter: &mut impl Formatter,
    notify: &mut dyn FnMut(Notice),
) -> Result<(), JudgeError> {
    let mut lines = if options.strict { Lines::exact(input) } else { Lines::new(input) };
    let mut judge = Judge {
        options,
        formatter,
        notify,
        game: Game::default(),
        any_ended: false,
        skipping: false,
        headings: Headings::default(),
        moves: Moves::default(),
        cells: Vec::new(),
    };
    let judged = judge.run(&mut lines);
    judge.formatter.flush().map_err(JudgeError::Write)?;
    judged
}

struct Judge<'a, F> {
    options: Options,
    formatter: &'a mut F,
    notify: &'a mut dyn FnMut(Notice),
    game: Game,
    /// A game of this input has been judged or refused.
    any_ended: bool,
    /// Passing over the rest of an invalid game.
    skipping: bool,
    headings: Headings,
    moves: Moves,
    cells: Vec<Cell>,
}

impl<F: Formatter> Judge<'_, F> {
    fn run(&mut self, lines: &mut Lines<impl Read>) -> Result<(), JudgeError> {
        let Options { first, strict, .. } = self.options;
        while !(first && self.any_ended) {
            if !(first || strict || self.skipping) {
                self.plain_lines(lines).map_err(JudgeError::Write)?;
            }
            if lines.would_wait() {
                self.formatter.flush().map_err(JudgeError::Write)?;
            }
            match lines.next_line() {
                Ok(Some((number, line))) => self.any_line(number, line)?,
                Ok(None) => return self.end_of_input(lines.count()),
                Err(LineError::Io(error)) => return Err(JudgeError::Read(error)),
                Err(LineError::TooLong) => {
                    return self.refuse(PlaylistError::new(
                        lines.count() + 1,
                        1,
                        Fault::LineTooLong,
                    ));
                }
            }
        }
        Ok(())
    }

    /// The fast path: takes buffered lines for as long as they are plain.
    #[inline(never)]
    fn plain_lines(&mut self, lines: &mut Lines<impl Read>) -> io::Result<()> {
        let mut rest = lines.buffered();
        let mut number = lines.count();
        // A local copy can live in registers.
        let mut game = self.game;
        loop {
            if !game.has_moves() {
                game.line = number + 1;
            }
            while let Some((cell, after)) = plain::move_line(rest) {
                let event = game.play(cell);
                self.formatter.played(&game, cell, event)?;
                (rest, number) = (after, number + 1);
            }
            let Some(after) = plain::star_line(rest, &mut self.cells) else { break };
            for &cell in &self.cells {
                let event = game.play(cell);
                self.formatter.played(&game, cell, event)?;
            }
            self.end(&std::mem::take(&mut game))?;
            (rest, number) = (after, number + 1);
        }
        self.game = game;
        lines.skip(lines.buffered().len() - rest.len(), number - lines.count());
        Ok(())
    }

    fn any_line(&mut self, number: u64, line: &[u8]) -> Result<(), JudgeError> {
        if self.skipping {
            self.skipping = !parser::ends_in_star(line);
            return Ok(());
        }
        let parse = if self.options.strict { parser::parse_exact } else { parser::parse_line };
        let Err(error) = parse(line, 3, &mut self.moves) else {
            return self.play_moves(number).map_err(JudgeError::Write);
        };
        let may_be_heading = !(self.options.strict || self.game.has_moves());
        let (column, problem) = match may_be_heading.then(|| self.headings.admit(line)).flatten() {
            Some(Ok(kind)) => {
                return self.warn(number, format!("skipped the {kind} `{}`", excerpt(line)));
            }
            Some(Err(problem)) => (1, problem),
            None => (error.column, error.problem),
        };
        self.refuse(PlaylistError::new(number, column, Fault::Syntax(problem)))?;
        self.skipping = !parser::ends_in_star(line);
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
            (false, false) => self.refuse(PlaylistError::new(line, 1, Fault::NoPlaylist)),
            (true, false) if !self.options.strict => {
                self.warn(line, "no `*` ends the playlist: judged as it stands".to_owned())?;
                self.end(&game).map_err(JudgeError::Write)
            }
            (true, _) => self.refuse(PlaylistError::new(line, 1, Fault::Unended(game.line))),
        }
    }

    /// Until a game has a move, any line may turn out to be its first.
    fn start_at(&mut self, line: u64) {
        if !self.game.has_moves() {
            self.game.line = line;
        }
    }

    #[inline]
    fn end(&mut self, game: &Game) -> io::Result<()> {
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
        self.tell(Notice::Warning { line, message })
    }

    fn tell(&mut self, notice: Notice) -> Result<(), JudgeError> {
        let flushed = self.formatter.flush();
        (self.notify)(notice);
        flushed.map_err(JudgeError::Write)
    }
}
