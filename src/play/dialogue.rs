//! The course of a round. A step that returns `None` means that the person has left.

use std::{
    cmp::Ordering,
    io::{self, Read, Write},
};

use super::{
    HistoryFile, Level, Name, PlayError, Score, Size, answer, console::Console, game::Game,
};
use crate::{
    random::Random,
    render::{self, Look, STRONG, styled},
    rules::{Player, Square},
    text::printable,
};

/// What the command line has settled for every round.
pub struct Settings {
    pub name: Option<Name>,
    pub letter: Option<Player>,
    pub size: Option<Size>,
    pub level: Level,
    pub computer_first: bool,
    pub seed: u64,
}

/// Plays rounds until the person has had enough.
pub fn play(
    input: impl Read,
    output: impl Write,
    settings: &Settings,
    history: &HistoryFile,
) -> Result<(), PlayError> {
    let mut dialogue = Dialogue {
        console: Console::new(input, output),
        settings,
        random: Random::new(settings.seed),
        seat: if settings.computer_first { Player::O } else { Player::X },
    };
    let played = dialogue.rounds(history);
    let flushed = dialogue.console.flush();
    played.and(flushed.map_err(PlayError::Write))
}

struct Dialogue<'a, R, W> {
    console: Console<R, W>,
    settings: &'a Settings,
    random: Random,
    /// The person's side in the game, where X moves first. Their letter is only for show.
    seat: Player,
}

impl<R: Read, W: Write> Dialogue<'_, R, W> {
    fn rounds(&mut self, history: &HistoryFile) -> Result<(), PlayError> {
        // Nobody should play a round that cannot be recorded.
        history.load()?;
        self.console.say("Welcome to Tic-Tac-Toe game!")?;
        let mut last_name = None;
        loop {
            let Some(name) = self.ask_name(last_name)? else { return Ok(()) };
            let Some((letter, Size(size))) = self.ask_setup()? else { return Ok(()) };
            let mut game = Game::new(size);
            let Some(last_move) = self.play_out(&mut game, letter)? else { return Ok(()) };

            // The result is saved first, so that a closed output cannot lose it.
            let score = self.score(&game);
            let saved = history.record(&name, score);
            let shown =
                self.draw(&game, letter, Some(last_move)).and_then(|()| self.announce(&game));
            saved.map_err(|error| PlayError::NotSaved { score, error })?;
            shown?;

            let question = "Would you like to go for another round? (yes/no)";
            let again = self
                .console
                .ask_or_quit(question, |line| answer::yes_or_no(answer::text(line)?))?;
            let Some(again) = again else { return Ok(()) };
            let all_time = history.load()?;
            if !again {
                return Ok(self.console.say(all_time.table(Some(&name)))?);
            }
            last_name = Some(name);
        }
    }

    fn ask_name(&mut self, last: Option<Name>) -> Result<Option<Name>, PlayError> {
        if self.settings.name.is_some() {
            return Ok(self.settings.name.clone());
        }
        if let Some(last) = &last {
            self.console
                .say(format_args!("Press Enter to play as {} again.", printable(last.as_str())))?;
        }
        self.console.ask("Please enter the player name:", |line| {
            match (answer::text(line)?, &last) {
                ("", Some(last)) => Ok(last.clone()),
                (name, _) => name.parse(),
            }
        })
    }

    fn ask_setup(&mut self) -> Result<Option<(Player, Size)>, PlayError> {
        let Settings { letter, size, .. } = *self.settings;
        let question = match (letter, size) {
            (Some(letter), Some(size)) => return Ok(Some((letter, size))),
            (Some(_), None) => "Please choose the game size (i.e. 3x3):",
            (None, Some(_)) => "Please choose your letter (x,o):",
            (None, None) => "Please choose your letter (x,o) followed by game size (i.e. 3x3):",
        };
        self.console.ask_or_quit(question, |line| answer::setup(answer::text(line)?, letter, size))
    }

    /// Takes turns until the game is over, and returns its last move.
    fn play_out(&mut self, game: &mut Game, letter: Player) -> Result<Option<Square>, PlayError> {
        let mut last_move = None;
        while let Some(turn) = game.turn() {
            self.draw(game, letter, last_move)?;
            last_move =
                if turn == self.seat { self.ask_move(game)? } else { self.computer_move(game)? };
            let Some(square) = last_move else { break };
            game.play(square);
        }
        Ok(last_move)
    }

    fn ask_move(&mut self, game: &Game) -> Result<Option<Square>, PlayError> {
        let question = "Please enter the coordinates of your next move (row,column):";
        self.console.ask_or_quit(question, |line| match answer::square(line, game.size())? {
            square if game.mark(square).is_some() => Err(answer::BadAnswer::Taken(square)),
            square => Ok(square),
        })
    }

    fn computer_move(&mut self, game: &Game) -> io::Result<Option<Square>> {
        let square = self.settings.level.choose(game, &mut self.random);
        if let Some(Square { row, column }) = square {
            self.console.say(format_args!("Computer's move: {row},{column}"))?;
        }
        Ok(square)
    }

    fn score(&self, game: &Game) -> Score {
        Score { player: game.score(self.seat), computer: game.score(!self.seat) }
    }

    fn draw(&mut self, game: &Game, letter: Player, last_move: Option<Square>) -> io::Result<()> {
        let Score { player, computer } = self.score(game);
        let board = render::board(game.size(), |square| Look {
            mark: game.mark(square).map(|side| if side == self.seat { letter } else { !letter }),
            last_move: last_move == Some(square),
            in_line: game.mark(square).is_some_and(|side| game.points(square, side) > 0),
        });
        let score =
            styled(STRONG, format_args!("Your Score: {player} | Computer Score: {computer}"));
        self.console.say(format_args!("\n{score}\n{}\n", board.join("\n")))
    }

    fn announce(&mut self, game: &Game) -> io::Result<()> {
        let moves = |side| game.squares_with(Some(side)).count();
        let result = match game.score(self.seat).cmp(&game.score(!self.seat)) {
            Ordering::Greater => {
                format!("Congratulations! You won the game in just {} moves.", moves(self.seat))
            }
            Ordering::Less => {
                format!(
                    "Unfortunately, you lost the game! The computer won in {} moves.",
                    moves(!self.seat)
                )
            }
            Ordering::Equal => "It's a draw.".to_owned(),
        };
        self.console.say(format_args!("{result} This round is now over!"))
    }
}
