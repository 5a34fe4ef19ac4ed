use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::progress::ProgressBar;
use super::settings::Settings;
use super::{CommandError, Exit, marking};
use crate::grader::GradeError;
use crate::grader::build::{Builder, EachCommand, Limits};
use crate::grader::download::HandIn;
use crate::grader::mark::{Grader, Marking, Standing, Terms, check_file};
use crate::grader::report::{Outcome, csv, feedback, gradescope, json, summary};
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
type MarkOne = Box<dyn FnOnce(&Grader) -> Result<Marking, GradeError>>;

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let settings = &args.marking.settings.settings()?;
    let private = [args.marking.settings.private_paths(settings), args.each.clone()].concat();
    let (jobs, limits) = match &args.path {
        Some(path) => (vec![submission(path, args)?], args.marking.running.limits(&private)?),
        None => (commands(args, settings, &private, exit)?, Limits::default()),
    };
    let runner = &args.marking.running.runner()?;
    let terms = &args.marking.terms(settings, args.path.is_none(), runner, exit)?;
    // A table waits for all its rows, to align them. Other reports are printed as they come.
    let (mut table, count) = (Vec::new(), jobs.len());
    let marked = (1..).zip(jobs).try_for_each(|(number, job)| {
        let which = if count > 1 { format!(", program {number}/{count}") } else { String::new() };
        let progress =
            ProgressBar::new(terms.exercise.rubric().cases.len(), format!("cases{which}"));
        let builder = Builder::new(runner, &limits);
        let step = || progress.step();
        let marking = job(&Grader { terms, runner, builder, cache: None, progress: &step })?;
        drop(progress);
        set_exit_code(&Outcome::alone(&marking, terms), exit);
        if args.format != ReportFormat::Text || args.each.is_empty() {
            return print(report(&marking, terms, args.format, number == 1));
        }
        table.push(marking);
        Ok(())
    });
    // The marks that were finished are printed even after an interruption.
    if table.is_empty() { marked } else { marked.and(print(summary::of_programs(&table, terms))) }
}

fn submission(path: &Path, args: &Args) -> Result<MarkOne, GradeError> {
    let hand_in = HandIn::at(path)?;
    // Tab completion gives `--entry` with PATH in front, so that is stripped.
    let file =
        args.entry.as_ref().map(|it| it.strip_prefix(path).unwrap_or(it).display().to_string());
    if let Some(file) = &file {
        check_file(&hand_in, file).map_err(|why| GradeError::file(path, why))?;
    }
    Ok(Box::new(move |grader| grader.hand_in(&hand_in, file.as_deref())))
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
            Err(reason) => Box::new(|_| Ok(Marking::untried(label, reason))),
        }
    };
    Ok(args.each.iter().map(job).collect())
}

/// Records the exit code, and prints the reason if the program could not be tried.
fn set_exit_code(outcome: &Outcome, exit: &mut Exit) {
    match &outcome.standing {
        Standing::Final(mark) if mark.is_full() => {}
        Standing::Final(_) | Standing::Proposed(_) => exit.at_fault(),
        Standing::Undecided(_) => {
            let (label, reason) = (&outcome.marking.label, outcome.reason_for_student());
            exit.report(CommandError::Trouble(printable(format!(
                "{label}: {}",
                reason.unwrap_or_default()
            ))));
        }
    }
}

fn report(marking: &Marking, terms: &Terms, format: ReportFormat, is_first: bool) -> Vec<u8> {
    let outcome = &Outcome::alone(marking, terms);
    match format {
        ReportFormat::Text | ReportFormat::Gradescope if marking.findings.is_none() => Vec::new(),
        ReportFormat::Text => feedback::styled_text(outcome, feedback::Reader::Student).into(),
        ReportFormat::Gradescope => gradescope::results(outcome),
        ReportFormat::Json => json::row(outcome),
        ReportFormat::Csv if is_first => {
            [csv::header(terms, false).into(), csv::row(outcome)].concat()
        }
        ReportFormat::Csv => csv::row(outcome),
    }
}

fn print(report: impl AsRef<[u8]>) -> Result<(), CommandError> {
    let mut out = anstream::stdout().lock();
    out.write_all(report.as_ref()).and_then(|()| out.flush()).map_err(CommandError::Output)
}
