//! The questions around the rounds. A step that returns `None` means that the person has left.

use std::io::{Read, Write};

use super::{
    HistoryFile, Level, Name, PlayError, Screen, Size, answer, console::Console, round::Round,
};
use crate::{random::Random, rules::Player, text::printable};

const HELP: &str = "\
Give a name, then a letter and a size such as x 3x3. Sizes go from 3 to 20.
The rules follow once the board is chosen. Type quit to leave.";
const AGAIN: &str = "Would you like to go for another round or just end this game? (yes/no)";

/// What the command line has settled for every round.
pub struct Settings {
    pub name: Option<Name>,
    pub letter: Option<Player>,
    pub size: Option<Size>,
    pub level: Level,
    pub computer_first: bool,
    pub seed: u64,
    pub screen: Screen,
}

/// Plays rounds until the person has had enough. Calls `on_wait` if another game delays a save.
pub fn play(
    input: impl Read,
    output: impl Write,
    settings: &Settings,
    history: &HistoryFile,
    on_wait: &dyn Fn(),
) -> Result<(), PlayError> {
    let mut dialogue = Dialogue {
        console: Console::new(input, output, settings.screen),
        settings,
        random: Random::new(settings.seed),
    };
    let played = dialogue.rounds(history, on_wait);
    let flushed = dialogue.console.flush();
    played.and(flushed.map_err(PlayError::Write))
}

struct Dialogue<'a, R, W> {
    console: Console<R, W>,
    settings: &'a Settings,
    random: Random,
}

impl<R: Read, W: Write> Dialogue<'_, R, W> {
    fn rounds(&mut self, history: &HistoryFile, on_wait: &dyn Fn()) -> Result<(), PlayError> {
        history.check_can_record()?;
        self.console.say("Welcome to Tic-Tac-Toe game!")?;
        let (mut last_name, mut last_setup) = (None, None);
        loop {
            self.console.help = HELP.to_owned();
            let Some(name) = self.ask_name(last_name)? else { return Ok(()) };
            let Some((letter, size)) = self.ask_setup(last_setup)? else { return Ok(()) };
            let mut round = Round::new(&mut self.console, self.settings, letter, size);
            if !round.play_out(&mut self.random)? {
                return Ok(());
            }
            // The result is saved even if the output has closed.
            let (shown, score) = (round.show_result(), round.score());
            if !round.used_a_hint {
                let saved = history.record(&name, score, on_wait);
                saved.map_err(|error| PlayError::NotSaved { score, error })?;
            }
            shown?;

            self.console.help =
                "Answer yes to play again, or no to see the table and leave.".into();
            match self.console.ask(AGAIN, |line| answer::another_round(answer::text(line)?))? {
                Some(true) => history.check_can_record()?,
                Some(false) => {
                    let table = history.load()?.table(Some(&name), self.settings.screen.width);
                    return Ok(self.console.say(table)?);
                }
                None => return Ok(()),
            }
            (last_name, last_setup) = (Some(name), Some((letter, size)));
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
        self.console.ask_or_quit("Please enter the player name:", |line| {
            match (answer::text(line)?, &last) {
                ("", Some(last)) => Ok(last.clone()),
                (name, _) => name.parse(),
            }
        })
    }

    /// Asks for what the command line has not set. An empty answer keeps the `last` round's.
    fn ask_setup(
        &mut self,
        last: Option<(Player, Size)>,
    ) -> Result<Option<(Player, Size)>, PlayError> {
        let (mut letter, mut size) = (self.settings.letter, self.settings.size);
        loop {
            let question = match (letter, size) {
                (Some(letter), Some(size)) => return Ok(Some((letter, size))),
                (Some(_), None) => "Please choose the game size (i.e. 3x3):",
                (None, Some(_)) => "Please choose your letter (x,o):",
                (None, None) => "Please choose your letter (x,o) followed by game size (i.e. 3x3):",
            };
            let kept = last.map(|(last_letter, size)| (letter.unwrap_or(last_letter), size));
            if let Some((letter, Size(side))) = kept {
                self.console.say(format_args!("Press Enter to play {letter} on {side}x{side}."))?;
            }
            let answer =
                self.console.ask_or_quit(question, |line| match (answer::text(line)?, kept) {
                    ("", Some((letter, size))) => Ok((letter, Some(size))),
                    (text, _) => self.settings.allowed(answer::setup(text, letter)?),
                })?;
            let Some((chosen_letter, chosen_size)) = answer else { return Ok(None) };
            (letter, size) = (Some(chosen_letter), chosen_size.or(size));
        }
    }
}

impl Settings {
    /// An answer may repeat what the command line has set, but not change it.
    fn allowed(&self, (letter, size): answer::Setup) -> Result<answer::Setup, answer::BadAnswer> {
        if self.letter.is_some_and(|set| set != letter) {
            Err(answer::BadAnswer::AlreadySet("letter"))
        } else if self.size.zip(size).is_some_and(|(set, size)| set != size) {
            Err(answer::BadAnswer::AlreadySet("size"))
        } else {
            Ok((letter, size))
        }
    }
}
