use std::env;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use etcetera::BaseStrategy;
use terminal_size::{Width, terminal_size_of};

use super::exit::tell;
use super::format::Format;
use super::{CommandError, Exit};
use crate::play::history::{self, History};
use crate::play::{self, Console, Level, Screen, Settings, Stop, answer};
use crate::rules::Player;
use crate::{json, text};

const FALLBACK_WIDTH: usize = 80;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui play
  triqui play --name Guest --letter x --size 6 --level best")]
pub struct PlayArgs {
    /// Your name, for every round
    #[arg(long, value_parser = answer::name)]
    name: Option<String>,
    /// Your letter, x or o, for every round
    #[arg(long, value_parser = answer::letter)]
    letter: Option<Player>,
    /// The board's size, like 6 or 6x6, for every round
    #[arg(long, value_parser = answer::size)]
    size: Option<u8>,
    /// How well the computer plays
    #[arg(long, value_enum, default_value = "random")]
    level: LevelName,
    /// Let the computer move first
    #[arg(long)]
    computer_first: bool,
    /// Make the computer's choices repeatable
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    history: HistoryArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LevelName {
    /// Any free cell
    Random,
    /// Scores if it can, else blocks, else plays at random
    Greedy,
    /// Never loses on 3x3, and searches ahead on larger boards
    Best,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui scores
  triqui scores --history class.txt --name Guest")]
pub struct ScoresArgs {
    /// Highlight this player
    #[arg(long, value_parser = answer::name)]
    name: Option<String>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    history: HistoryArg,
}

#[derive(clap::Args)]
struct HistoryArg {
    /// The history file [default: $TRIQUI_HISTORY, else triqui/history.txt in your data folder]
    #[arg(long = "history", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl HistoryArg {
    fn history(&self) -> Result<History, CommandError> {
        let from_env = env::var_os("TRIQUI_HISTORY").filter(|path| !path.is_empty());
        if let Some(path) = self.path.clone().or(from_env.map(PathBuf::from)) {
            return Ok(History(path));
        }
        let folders = etcetera::choose_base_strategy()
            .map_err(|_| CommandError::trouble("no home folder: give --history FILE"))?;
        Ok(History(folders.data_dir().join("triqui").join("history.txt")))
    }
}

pub fn play(args: PlayArgs) -> Result<(), CommandError> {
    let settings = Settings {
        name: args.name,
        letter: args.letter,
        size: args.size,
        level: match args.level {
            LevelName::Random => Level::Random,
            LevelName::Greedy => Level::Greedy,
            LevelName::Best => Level::Best,
        },
        computer_first: args.computer_first,
        // The standard library seeds its hashers from the system.
        seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
    };
    let history = args.history.history()?;
    let name = text::name(&history.0);
    let on_wait = || tell(format_args!("{name}: waiting for another program's lock, to save"));
    let out = BufWriter::new(anstream::stdout().lock());
    let mut console = Console::new(Box::new(io::stdin().lock()), Box::new(out), screen());
    match play::play(&mut console, &settings, &history, on_wait) {
        Ok(()) | Err(Stop::Quit | Stop::EndOfInput) => Ok(()),
        Err(Stop::Trouble(problem)) => Err(CommandError::Trouble(problem)),
        Err(Stop::Write(error)) => Err(CommandError::Output(error)),
    }
}

pub fn scores(args: &ScoresArgs, exit: &mut Exit) -> Result<(), CommandError> {
    let ranking = args.history.history()?.ranking().map_err(CommandError::Trouble)?;
    if let Some(missing) = args.history.path.as_ref().filter(|path| !path.exists()) {
        exit.warn(text::name(missing), "no such file, so there are no scores");
    }
    let report = match args.format {
        Format::Text => {
            (history::table(&ranking, args.name.as_deref(), screen().width) + "\n").into()
        }
        Format::Json => ranking.iter().flat_map(json::line).collect::<Vec<u8>>(),
    };
    anstream::stdout().write_all(&report).map_err(CommandError::Output)
}

/// What standard input and standard output are attached to.
fn screen() -> Screen {
    let out = io::stdout();
    let width = || terminal_size_of(&out).map_or(FALLBACK_WIDTH, |(Width(width), _)| width.into());
    Screen {
        is_terminal: out.is_terminal() && io::stdin().is_terminal(),
        has_colour: AutoStream::choice(&out) != ColorChoice::Never,
        width: out.is_terminal().then(width),
    }
}
