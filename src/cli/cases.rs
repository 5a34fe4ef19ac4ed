use std::path::PathBuf;

use clap::{ValueEnum, value_parser};

use super::exit::tell;
use super::{CommandError, Exit, wording};
use crate::exercise::grid;
use crate::exercise::playlist::Suite;
use crate::formatter::Messages;
use crate::grader::case_files::SuiteLayout;
use crate::text;

/// VPL splits its time limit across the cases, and by default has enough for about this many.
const VPL_CASE_LIMIT: usize = 120;
pub const ONLY_FOR_PLAYLISTS: &str = "a wording, --suite and --random are only for playlists";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui cases tests
  triqui cases --exercise grid grids
  triqui cases --layout icpc --random 50 --seed 2718 triqui
  triqui cases --layout vpl --wording example moodle")]
pub struct Args {
    /// A new or empty folder
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// Which exercise the cases are for
    #[arg(long, value_enum, value_name = "NAME", default_value = "playlist")]
    exercise: ExerciseName,
    /// Which grader the files are for
    #[arg(long, value_enum, default_value = "flat")]
    layout: LayoutName,
    #[command(flatten)]
    suite: SuiteArgs,
    #[command(flatten)]
    wording: wording::Args,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExerciseName {
    /// Read moves, and print the judge's messages
    Playlist,
    /// Read nine digits, and print the winner or 0
    Grid,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum LayoutName {
    /// NAME.in and NAME.out
    Flat,
    /// An ICPC package: problem.yaml, data/sample and data/secret
    Icpc,
    /// Moodle's vpl_evaluate.cases
    Vpl,
}

// The options that choose a suite. clap would show a doc comment as each command's description.
#[derive(clap::Args)]
#[group(id = "generated", multiple = true)]
pub struct SuiteArgs {
    /// Which cases to make
    #[arg(long, value_enum, default_value = "core")]
    suite: SuiteName,
    /// Add N random cases, weighted toward the rare rules
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=100_000))]
    random: Option<u32>,
    /// The seed of the random cases; whoever knows it can make them too
    #[arg(long, value_name = "S", default_value_t = 0, requires = "random")]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SuiteName {
    /// 120 cases, each aimed at a kind of mistake
    Core,
    /// Core, and a case for each of the 5,478 positions
    Full,
}

impl SuiteArgs {
    pub fn is_chosen(&self) -> bool {
        self.suite != SuiteName::Core || self.random.is_some()
    }

    pub fn suite(&self, messages: &Messages) -> Suite {
        let random = self.random.unwrap_or(0) as usize;
        Suite::new(self.suite == SuiteName::Full, random, self.seed, messages)
    }
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let (cases, caveat) = match args.exercise {
        ExerciseName::Playlist => (
            args.suite.suite(&args.wording.messages()?).into_cases(),
            format!(" in {}; other graders accept only that", args.wording.describe()),
        ),
        ExerciseName::Grid if args.suite.is_chosen() || args.wording.is_chosen() => {
            return Err(CommandError::trouble(ONLY_FOR_PLAYLISTS));
        }
        ExerciseName::Grid => (grid::cases(), String::new()),
    };
    let layout = match args.layout {
        LayoutName::Flat => SuiteLayout::Flat,
        LayoutName::Icpc => SuiteLayout::Icpc,
        LayoutName::Vpl => SuiteLayout::Vpl,
    };
    layout.write(&cases, &args.folder).map_err(CommandError::trouble)?;
    let (count, folder) = (cases.len(), text::name(&args.folder));
    tell(format_args!("wrote {count} cases to {folder}{caveat}"));
    if args.layout == LayoutName::Vpl && count > VPL_CASE_LIMIT {
        exit.warn(
            folder,
            format_args!("raise VPL's time limit to {} seconds, two a case", 2 * count),
        );
    }
    Ok(())
}
