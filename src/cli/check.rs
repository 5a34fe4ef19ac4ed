use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::progress::ProgressBar;
use super::settings::Settings;
use super::{CommandError, Exit, marking};
use crate::grader::GradeError;
use crate::grader::build::{Builder, EachCommand, Limits};
use crate::grader::download::Submission;
use crate::grader::mark::{AutomaticResult, Grader, MarkStatus, Scheme, check_file};
use crate::grader::report::{StudentResult, csv, feedback, gradescope, json, summary};
use crate::grader::run::{PLACEHOLDER, Program};
use crate::text::{self, printable};

#[derive(clap::Args)]
#[command(
    override_usage = "triqui check [OPTIONS] <PATH>\n       triqui check [OPTIONS] -- <COMMAND>...",
    after_help = "\
Examples:
  triqui check solution.py
  triqui check --presentation 0 project.zip
  triqui check project --entry src/final.py
  triqui check -- python3 solution.py
  triqui check --format csv --each build/* -- {} > marks.csv"
)]
pub struct Args {
    /// A source file, a folder or a zip, to build and run in confinement
    #[arg(required_unless_present = "command", conflicts_with_all = ["command", "each"])]
    path: Option<PathBuf>,
    /// The file in PATH that starts the program, where several could
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    entry: Option<PathBuf>,
    /// Or a program and its arguments, to run as it is; no shell is involved
    #[arg(last = true, value_name = "COMMAND", conflicts_with = "user")]
    command: Vec<OsString>,
    /// Grade each of these in confinement, with its path in place of {} in the command
    #[arg(long, num_args = 1.., value_name = "PATH")]
    each: Vec<PathBuf>,
    #[command(flatten)]
    marking: marking::Args,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: ReportFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ReportFormat {
    /// For a student, or with --each for a class
    Text,
    /// One object a line for each program
    Json,
    /// One row for each program
    Csv,
    /// Gradescope's results.json, for one program
    Gradescope,
}

/// Marks one program.
type MarkOne = Box<dyn FnOnce(&Grader) -> Result<AutomaticResult, GradeError>>;

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let settings = &args.marking.settings.settings()?;
    let private = [args.marking.settings.private_paths(settings), args.each.clone()].concat();
    let (jobs, limits) = match &args.path {
        Some(path) => (vec![job_for_path(path, args)?], args.marking.running.limits(&private)?),
        None => (commands(args, settings, &private, exit)?, Limits::default()),
    };
    let runner = &args.marking.running.runner()?;
    let scheme = &args.marking.scheme(settings, args.path.is_none(), runner, exit)?;
    // A table waits for all its rows, to align them. Other reports are printed as they come.
    let (mut table, count) = (Vec::new(), jobs.len());
    let marked = (1..).zip(jobs).try_for_each(|(number, job)| {
        let which = if count > 1 { format!(", program {number}/{count}") } else { String::new() };
        let progress =
            ProgressBar::new(scheme.exercise.rubric().cases.len(), format!("cases{which}"));
        let builder = Builder::new(runner, &limits);
        let step = || progress.step();
        let marking = job(&Grader { scheme, runner, builder, cache: None, progress: &step })?;
        drop(progress);
        set_exit_code(&StudentResult::alone(&marking, scheme), exit);
        if args.format != ReportFormat::Text || args.each.is_empty() {
            return print(report(&marking, scheme, args.format, number == 1));
        }
        table.push(marking);
        Ok(())
    });
    // The marks that were finished are printed even after an interruption.
    if table.is_empty() { marked } else { marked.and(print(summary::of_programs(&table, scheme))) }
}

fn job_for_path(path: &Path, args: &Args) -> Result<MarkOne, GradeError> {
    let submission = Submission::at(path)?;
    // Tab completion gives `--entry` with PATH in front, so that is stripped.
    let file =
        args.entry.as_ref().map(|it| it.strip_prefix(path).unwrap_or(it).display().to_string());
    if let Some(file) = &file {
        check_file(&submission, file).map_err(|why| GradeError::file(path, why))?;
    }
    Ok(Box::new(move |grader| grader.submission(&submission, file.as_deref())))
}

fn commands(
    args: &Args,
    settings: &Settings,
    private: &[PathBuf],
    exit: &mut Exit,
) -> Result<Vec<MarkOne>, CommandError> {
    let refuse = |problem: &str| Err(CommandError::trouble(problem));
    let [executable, arguments @ ..] = &args.command[..] else { return refuse("no command") };
    let command = Program::new(executable, arguments);
    let confines_something = !args.each.is_empty() || settings.reference.is_some();
    if !confines_something && args.marking.running.sets_confinement() {
        return refuse(
            "--memory, --allow-read and --no-confine cannot be used with a COMMAND without --each",
        );
    } else if args.each.is_empty() {
        let typed = command.typed();
        return Ok(vec![Box::new(|grader| grader.command(typed.clone(), typed, command))]);
    } else if !command.has_placeholder() {
        return refuse(&format!(
            "--each needs {PLACEHOLDER} in the command, to stand for each path"
        ));
    } else if args.format == ReportFormat::Gradescope && args.each.len() > 1 {
        return refuse("--format gradescope reports on one program, but --each names several");
    }
    for missing in args.each.iter().filter(|path| path.symlink_metadata().is_err()) {
        exit.warn(text::name(missing), "no such file");
    }
    let each = EachCommand::new(&command, &args.marking.running.limits(private)?)?;
    let job = |path: &PathBuf| -> MarkOne {
        let (label, typed) = (path.display().to_string(), command.for_submission(path).typed());
        match each.for_submission(path) {
            Ok(program) => Box::new(|grader| grader.command(label, typed, program)),
            Err(reason) => Box::new(|_| Ok(AutomaticResult::not_tried(label, reason))),
        }
    };
    Ok(args.each.iter().map(job).collect())
}

/// Records the exit code, and prints the reason if the program could not be tried.
fn set_exit_code(result: &StudentResult, exit: &mut Exit) {
    match &result.status {
        MarkStatus::Final(mark) if mark.is_full() => {}
        MarkStatus::Final(_) | MarkStatus::Proposed(_) => exit.at_fault(),
        MarkStatus::NeedsDecision(_) => {
            let (label, reason) = (&result.automatic.label, result.reason_for_student());
            exit.report(CommandError::Trouble(printable(format!(
                "{label}: {}",
                reason.unwrap_or_default()
            ))));
        }
    }
}

fn report(
    marking: &AutomaticResult,
    scheme: &Scheme,
    format: ReportFormat,
    is_first: bool,
) -> Vec<u8> {
    let result = &StudentResult::alone(marking, scheme);
    match format {
        ReportFormat::Text | ReportFormat::Gradescope if marking.findings.is_none() => Vec::new(),
        ReportFormat::Text => feedback::styled_text(result, feedback::Reader::Student).into(),
        ReportFormat::Gradescope => gradescope::results(result),
        ReportFormat::Json => json::row(result),
        ReportFormat::Csv if is_first => {
            [csv::header(scheme, false).into(), csv::row(result)].concat()
        }
        ReportFormat::Csv => csv::row(result),
    }
}

fn print(report: impl AsRef<[u8]>) -> Result<(), CommandError> {
    let mut out = anstream::stdout().lock();
    out.write_all(report.as_ref()).and_then(|()| out.flush()).map_err(CommandError::Output)
}
