use std::path::PathBuf;

use clap::ValueEnum;

use super::exit::tell;
use super::settings::{self, Compare, Settings, covers};
use super::suite::{self, ONLY_FOR_PLAYLISTS};
use super::{CommandError, Exit, own_cases, running, wording};
use crate::exercise::grid;
use crate::grader::case_files::SuiteLayout;
use crate::grader::interface::Case;
use crate::text::{self, counted};

/// VPL splits its time limit across the cases, and by default has enough for about this many.
const VPL_CASE_LIMIT: usize = 120;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui cases tests
  triqui cases --cases inputs for-students
  triqui cases --exercise grid grids
  triqui cases --layout icpc --random 50 --seed 2718 triqui
  triqui cases --layout vpl --wording example moodle")]
pub struct Args {
    /// A new or empty folder
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// Which exercise the cases are for
    #[arg(
        long,
        value_enum,
        value_name = "NAME",
        default_value = "playlist",
        conflicts_with = "cases"
    )]
    exercise: ExerciseName,
    /// Which grader the files are for
    #[arg(long, value_enum, default_value = "flat")]
    layout: LayoutName,
    #[command(flatten)]
    suite: suite::Args,
    #[command(flatten)]
    wording: wording::Args,
    #[command(flatten, next_help_heading = "With --cases")]
    settings: settings::Args,
    #[command(flatten)]
    running: running::Args,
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

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let settings = args.settings.settings()?;
    let (all_cases, caveat) = cases_and_caveat(args, &settings, exit)?;
    let layout = match args.layout {
        LayoutName::Flat => SuiteLayout::Flat,
        LayoutName::Icpc => SuiteLayout::Icpc,
        LayoutName::Vpl => SuiteLayout::Vpl,
    };
    let (cases, left_out): (Vec<Case>, Vec<Case>) =
        all_cases.into_iter().partition(|case| layout.takes(case));
    if cases.is_empty() {
        return Err(CommandError::trouble("every case is hidden, so there is none to hand out"));
    }
    let settings_file = match args.layout {
        LayoutName::Flat => for_students(settings, &cases)?.map(|text| (settings::FILE, text)),
        LayoutName::Icpc => Some(("problem.yaml", problem_yaml(&settings))),
        LayoutName::Vpl => None,
    };
    layout.write(&cases, settings_file, &args.folder).map_err(CommandError::trouble)?;

    let (count, folder) = (cases.len(), text::name(&args.folder));
    let hidden = match left_out.len() {
        0 => String::new(),
        hidden => format!(", and left out {}", counted(hidden, "hidden case")),
    };
    tell(format_args!("wrote {} to {folder}{hidden}{caveat}", counted(count, "case")));
    if args.layout == LayoutName::Vpl && count > VPL_CASE_LIMIT {
        let advice = format!("raise VPL's time limit to {} seconds, two a case", 2 * count);
        exit.warn(folder, advice);
    }
    Ok(())
}

/// The cases, and the end of a sentence on what another grader will make of them.
fn cases_and_caveat(
    args: &Args,
    settings: &Settings,
    exit: &mut Exit,
) -> Result<(Vec<Case>, String), CommandError> {
    let is_for_playlists = args.suite.is_chosen() || args.wording.is_chosen();
    match (&args.settings.cases, args.exercise) {
        (None, _) if *settings != Settings::default() || args.running.sets_confinement() => {
            Err(CommandError::trouble("the options for marking and running need --cases"))
        }
        (None, ExerciseName::Playlist) => {
            let cases = args.suite.suite(&args.wording.messages()?).into_cases();
            Ok((cases, format!(" in {}; other graders accept only that", args.wording.describe())))
        }
        _ if is_for_playlists => Err(CommandError::trouble(ONLY_FOR_PLAYLISTS)),
        (None, ExerciseName::Grid) => Ok((grid::cases(), String::new())),
        (Some(folder), _) => {
            let runner = args.running.runner()?;
            let caveat = match args.layout {
                LayoutName::Flat => "",
                LayoutName::Icpc | LayoutName::Vpl => {
                    "; that grader compares and weighs in its own way"
                }
            };
            Ok((
                own_cases::read(folder, settings, &args.running, &runner, exit)?,
                caveat.to_owned(),
            ))
        }
    }
}

/// The settings that bear on `cases`, as TOML. `None` if there are none.
fn for_students(mut settings: Settings, cases: &[Case]) -> Result<Option<String>, CommandError> {
    settings.reference = None;
    settings.weights.retain(|key, _| cases.iter().any(|case| covers(key, &case.name)));
    let with_a_status = cases.iter().filter(|case| case.exit_status != 0);
    settings.exit_status = with_a_status.map(|it| (it.name.clone(), it.exit_status)).collect();
    let text = toml::to_string(&settings).map_err(CommandError::trouble)?;
    Ok(Some(text).filter(|text| !text.is_empty()))
}

/// The nearest that the package's default validator comes to the comparison.
fn problem_yaml(settings: &Settings) -> String {
    let mut flags = match settings.compare {
        None | Some(Compare::Text) => vec!["case_sensitive space_change_sensitive".to_owned()],
        Some(Compare::Words) => vec!["case_sensitive".to_owned()],
        Some(Compare::Values) => Vec::new(),
    };
    flags.extend(settings.tolerance.map(|tolerance| format!("float_tolerance {tolerance}")));
    if flags.is_empty() {
        "validation: default\n".to_owned()
    } else {
        format!("validator_flags: {}\n", flags.join(" "))
    }
}
