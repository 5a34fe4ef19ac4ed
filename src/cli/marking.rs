//! The options that `check` and `grade` share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use bytesize::{ByteSize, GIB, MB};
use clap::value_parser;

use super::signals::stop_flag;
use super::{CommandError, Exit, exercise};
use crate::exercise::playlist::Rule;
use crate::grader::build::Limits;
use crate::grader::interface::Case;
use crate::grader::mark::{Policy, Reference, Terms};
use crate::grader::run::Runner;
use crate::grader::{self, GradeError};

const DEFAULT_PRESENTATION_COST: f64 = 10.0;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    exercise: exercise::Args,
    /// Weigh some rules more or less than 1, as in tie=2,restart=0.5
    #[arg(long, value_name = "RULE=WEIGHT", value_delimiter = ',', value_parser = weight, conflicts_with = "cases")]
    weights: Vec<(Rule, f64)>,
    /// The top of the scale
    #[arg(long, value_name = "MARK", default_value = "100", value_parser = |text: &str| number(text, 1.0, 1e6))]
    max: f64,
    /// Take this much of 100 off, once, for prompts, case, spacing and the like [default: 10 for
    /// a submission; for a COMMAND they fail a case]
    #[arg(long, value_name = "POINTS", value_parser = |text: &str| number(text, 0.0, 100.0))]
    presentation: Option<f64>,
    /// The same as --presentation 0
    #[arg(long, conflicts_with = "presentation")]
    lenient: bool,
    /// The time limit for one case
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    timeout: Duration,
    /// How many programs run at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    confinement: Confinement,
}

#[derive(clap::Args)]
#[group(skip)]
struct Confinement {
    /// The memory limit for a submission, like 256M or 2GiB [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
    /// Let submissions read this file or folder too; it may be given again
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Let submissions read, write and connect as freely as you can
    #[arg(long)]
    no_confine: bool,
}

impl Args {
    /// `for_submissions` is false for a COMMAND, whose output must by default match exactly.
    pub fn terms(
        &self,
        for_submissions: bool,
        runner: &Runner,
        exit: &mut Exit,
    ) -> Result<Terms, CommandError> {
        let default = for_submissions.then_some(DEFAULT_PRESENTATION_COST);
        let policy = Policy {
            weights: self.weights.iter().map(|&(rule, weight)| (rule.name(), weight)).collect(),
            max: self.max,
            presentation: self.presentation.or(self.lenient.then_some(0.0)).or(default),
        };
        if Rule::ALL.iter().all(|&rule| policy.weight(rule.name()) == 0.0) {
            return Err(CommandError::trouble("--weights gives every rule 0: let one count"));
        }
        let solve = |path: &Path, cases: &[&Case]| {
            let (limits, timeout) = (&self.limits()?, self.timeout);
            Ok(Reference { path, runner, limits, timeout }.outputs(cases)?)
        };
        let exercise = self.exercise.exercise(policy.presentation.is_none(), &solve, exit)?;
        let terms = Terms { exercise, timeout: self.timeout, policy };
        if self.weights.iter().any(|(rule, _)| !terms.rules().contains(&rule.name())) {
            return Err(CommandError::trouble(
                "--weights cannot be used where each case counts alone",
            ));
        }
        Ok(terms)
    }

    pub fn runner(&self) -> Result<Runner, CommandError> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Runner::new(self.jobs.map_or(cores, usize::from), stop_flag()?)?)
    }

    pub fn limits(&self) -> Result<Limits, CommandError> {
        let Confinement { memory, allow_read, no_confine } = &self.confinement;
        let real = |path: &PathBuf| path.canonicalize().map_err(|it| GradeError::file(path, it));
        let also_readable = allow_read.iter().map(real).collect::<Result<_, _>>()?;
        if !no_confine && !grader::run::can_confine() {
            return Err(CommandError::trouble(
                "this system cannot keep a program away from your files and the network, so add \
                 --no-confine if you trust what you are running",
            ));
        }
        Ok(Limits { memory_bytes: memory.unwrap_or(GIB), confined: !no_confine, also_readable })
    }

    /// Whether it has options for confinement, and no reference solution that they could be for.
    pub fn sets_confinement(&self) -> bool {
        let Confinement { memory, allow_read, no_confine } = &self.confinement;
        self.exercise.reference.is_none()
            && (memory.is_some() || !allow_read.is_empty() || *no_confine)
    }
}

pub fn number(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.map(f64::abs).ok_or_else(|| format!("expected a number from {least} to {most}"))
}

fn weight(text: &str) -> Result<(Rule, f64), String> {
    let (name, weight) = text.split_once('=').ok_or("expected RULE=WEIGHT, like tie=2")?;
    let rule = Rule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name.trim()));
    let rule =
        rule.ok_or_else(|| format!("the rules are {}", Rule::ALL.map(Rule::name).join(", ")))?;
    Ok((rule, number(weight, 0.0, 1e6)?))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let size = text.parse().ok().map(|ByteSize(bytes)| bytes);
    size.filter(|&bytes| bytes >= 32 * MB).ok_or("expected a size like 256M or 2GiB, from 32M")
}
