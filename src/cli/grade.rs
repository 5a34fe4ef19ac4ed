use std::collections::BTreeMap;
use std::io::Write;
use std::path::{self, Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::parser::ValueSource;
use clap::{Args as _, ValueHint};
use itertools::Itertools;

use super::progress::ProgressBar;
use super::settings::{FILE, Settings};
use super::{CommandError, Exit, marking};
use crate::grader::GradeError;
use crate::grader::build::Limits;
use crate::grader::download::{Gradebook, PLATFORMS, Roster};
use crate::grader::mark::Scheme;
use crate::grader::results::{Class, Grading};
use crate::shell;
use crate::text::{self, counted};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui grade download.zip --gradebook worksheet.csv --out marks
  triqui grade section-a section-b --max 5 --weights tie=2 --out marks
  triqui grade download.zip --cases inputs --reference solution.c --out marks

Read marks/report.html, fill in marks/decisions.csv, and run the same command with --confirm.

Exit codes:
  0  Everyone has a mark
  1  Someone is waiting for you
  2  It could not run, or was interrupted")]
pub struct Args {
    /// Each a zip or a folder: Moodle's, Canvas's or Blackboard's, or one file, folder or zip for
    /// each student
    #[arg(value_name = "DOWNLOAD", required = true)]
    downloads: Vec<PathBuf>,
    /// The folder for the results: new, empty, or written by an earlier run
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// Moodle's grading worksheet or Canvas's gradebook export, to copy with the marks filled in
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks, where that is not plain
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Whose download it is, where its names do not tell
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(PLATFORMS.iter().map(|it| it.name)))]
    platform: Option<String>,
    /// Give the proposed marks that the last report shows, unless decisions.csv has another
    #[arg(long)]
    confirm: bool,
    /// Drop the marks of students who are in none of these downloads any more
    #[arg(long)]
    forget: bool,
    #[command(flatten)]
    marking: marking::Args,
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let read = |path| Gradebook::read(path, args.column.as_deref());
    let gradebook = args.gradebook.as_deref().map(read).transpose()?;
    let platform = PLATFORMS.iter().find(|it| Some(it.name) == args.platform.as_deref());
    let roster = Roster::read(&args.downloads, platform, gradebook.as_ref())?;
    if args.downloads.iter().any(|download| is_inside(&args.out, download)) {
        let problem = "it is inside the download: name a folder outside it";
        return Err(GradeError::file(&args.out, problem).into());
    }
    let settings = args.marking.settings.settings()?;
    let mut private = args.marking.settings.private_paths(&settings);
    private.extend(args.downloads.iter().chain(&args.gradebook).chain([&args.out]).cloned());
    let (runner, limits) = (args.marking.running.runner()?, args.marking.running.limits(&private)?);
    let scheme = args.marking.scheme(&settings, false, &runner, exit)?;
    let class = Class {
        title: Roster::title_of(&args.downloads),
        settings: settings_shown(&roster, &settings, &scheme, &limits),
        options: options_given().into_iter().chain(options_in_file(args)?).collect(),
        confirms: args.confirm,
        forgets: args.forget,
        roster,
        gradebook,
        scheme,
    };

    let grading = Grading::open(&args.out, &class)?;
    let progress = ProgressBar::new(grading.summary.expected, "students");
    let summary = grading.mark(&runner, &limits, || progress.step())?;
    drop(progress);

    if summary.waiting > 0 {
        exit.at_fault();
    }
    let (download, platform) =
        (args.downloads.iter().map(text::name).join(", "), class.roster.platform.title);
    let (histogram, sections) = (summary.histogram(), summary.sections());
    let [page, decisions] =
        ["report.html", "decisions.csv"].map(|it| text::name(args.out.join(it)));
    let last_step = match summary.proposed {
        0 => "",
        _ if args.confirm => {
            "\nThe marks that are still proposed are new in this report. The next --confirm gives them."
        }
        _ => "\nAdd --confirm to give everyone else their proposed mark.",
    };
    writeln!(
        anstream::stdout(),
        "Read {download} as {platform}\n\n{histogram}\n{sections}\n\
        Read {page}. To change a mark, fill in {decisions} and run this again.{last_step}"
    )
    .map_err(CommandError::Output)
}

/// Each option on the command line that bears on a mark, with its values.
fn options_given() -> BTreeMap<String, String> {
    let command = Args::augment_args(clap::Command::new("grade"));
    let Ok(given) = command.clone().try_get_matches_from(wild::args_os().skip(1)) else {
        return BTreeMap::new();
    };
    let options = command.get_arguments().filter_map(|option| {
        let (id, name) = (option.get_id().as_str(), option.get_long()?);
        let is_given = given.value_source(id) == Some(ValueSource::CommandLine);
        let values = given.get_raw(id).filter(|_| option.get_action().takes_values());
        let values = values.into_iter().flatten().map(text::name).join(",");
        (is_given && !["out", "confirm", "forget", "jobs"].contains(&name))
            .then(|| (format!("--{name}"), values))
    });
    options.collect()
}

/// Each setting in `exercise.toml`, with its value.
fn options_in_file(args: &Args) -> Result<Vec<(String, String)>, CommandError> {
    let Some(folder) = &args.marking.settings.cases else { return Ok(Vec::new()) };
    let table = toml::Table::try_from(Settings::in_folder(folder)?).unwrap_or_default();
    let named =
        |(key, value): (String, toml::Value)| (format!("{key} in {FILE}"), value.to_string());
    Ok(table.into_iter().map(named).collect())
}

/// What made the marks, as names and values for the page.
fn settings_shown(
    roster: &Roster,
    settings: &Settings,
    scheme: &Scheme,
    limits: &Limits,
) -> Vec<(&'static str, String)> {
    let words = ["triqui".into()].into_iter().chain(wild::args_os().skip(1)).collect_vec();
    let weights =
        settings.weights.iter().map(|(name, weight)| format!("{}={weight}", text::printable(name)));
    let others = if settings.weights.is_empty() { "all 1" } else { "all others 1" };
    let comparison = settings.comparing().comparison.map_or("not named", |it| it.name());
    let tolerance = settings.tolerance.map(|it| format!(", with a tolerance of {it}"));
    let (seconds, mib) = (scheme.timeout.as_secs_f64(), limits.memory_bytes >> 20);
    let confinement = if limits.confined { "confined" } else { "not confined" };
    vec![
        ("Command", shell::command(&words)),
        ("Read as", roster.platform.title.to_owned()),
        ("Suite", counted(scheme.exercise.rubric().cases.len(), "case")),
        ("Comparison", format!("{comparison}{}", tolerance.unwrap_or_default())),
        ("Weights", weights.chain([others.to_owned()]).join(", ")),
        (
            "Presentation",
            format!("costs {} of 100", scheme.scoring.presentation.unwrap_or_default()),
        ),
        ("Each run", format!("{seconds} s, {mib} MiB, {confinement}")),
        ("Version", format!("triqui {}", env!("CARGO_PKG_VERSION"))),
    ]
}

/// Whether `path`, which need not exist yet, is in `folder` once links are resolved.
fn is_inside(path: &Path, folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else { return false };
    let absolute = path::absolute(path).unwrap_or_default();
    let existing = absolute.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    existing.is_some_and(|existing| existing.starts_with(folder))
}
