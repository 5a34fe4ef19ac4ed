//! The settings of an exercise. Each is an option, and a key of the `exercise.toml` beside its cases.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry, File};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ValueEnum, ValueHint};
use serde::{Deserialize, Serialize};

use super::CommandError;
use crate::exercise::cases::{self, Comparison};
use crate::grader::case_files;
use crate::input::{TextError, read_text};
use crate::text;

pub const FILE: &str = "exercise.toml";
const FILE_LIMIT_MIB: usize = 1;
const USUAL_SECONDS: f64 = 2.0;
const USUAL_MAX: f64 = 100.0;

const TOLERANCES: RangeInclusive<f64> = 0.0..=1.0;
const SECONDS: RangeInclusive<f64> = 0.001..=1e6;
const MAXIMA: RangeInclusive<f64> = 1.0..=1e6;
const POINTS: RangeInclusive<f64> = 0.0..=100.0;
const WEIGHTS: RangeInclusive<f64> = 0.0..=1e6;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Use the cases in or under DIR, such as NAME.in with NAME.out, and its exercise.toml
    #[arg(long, value_name = "DIR", conflicts_with = "generated", value_hint = ValueHint::DirPath)]
    pub cases: Option<PathBuf>,
    /// Your own solution, as a file, folder or zip. It answers each input that has no answer
    #[arg(long, value_name = "PATH", requires = "cases", value_hint = ValueHint::AnyPath)]
    reference: Option<PathBuf>,
    /// How an output is compared with the answer. Without it, you must confirm any mark that
    /// depends on the choice
    #[arg(long, value_enum, value_name = "WHAT")]
    compare: Option<Compare>,
    /// Let numbers differ by this much, absolutely or relatively, as in 0.001
    #[arg(long, value_name = "NUMBER", requires = "cases", value_parser = |text: &str| number(text, TOLERANCES))]
    tolerance: Option<f64>,
    /// Weigh some rules, cases or subfolders more or less than 1, as in tie=2,restart=0.5
    #[arg(long, value_name = "NAME=WEIGHT", value_delimiter = ',', value_parser = weight)]
    weights: Vec<(String, f64)>,
    /// The top of the scale [default: 100]
    #[arg(long, value_name = "MARK", value_parser = |text: &str| number(text, MAXIMA))]
    max: Option<f64>,
    /// The percentage of the mark that prompts, capitals, spacing and the like cost, once [default:
    /// 10, or 0 with --compare]
    #[arg(long, value_name = "POINTS", value_parser = |text: &str| number(text, POINTS))]
    presentation: Option<f64>,
    /// The same as --presentation 0
    #[arg(long, conflicts_with = "presentation")]
    lenient: bool,
    /// The time limit for one case [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = |text: &str| number(text, SECONDS))]
    timeout: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// The same lines, but for spaces at their ends and blank lines at the end
    Text,
    /// The same words, however they are spaced
    Words,
    /// The same numbers and key words, in order, whatever the prompts and labels
    Values,
}

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub compare: Option<Compare>,
    pub tolerance: Option<f64>,
    pub reference: Option<PathBuf>,
    timeout: Option<f64>,
    max: Option<f64>,
    pub presentation: Option<f64>,
    /// By the name of a rule, a case or a subfolder.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<String, f64>,
    /// How the reference ends, by case, for a folder that is handed out without it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub exit_status: BTreeMap<String, i32>,
}

impl Args {
    /// The cases and the reference. A case may be a link, so the targets of those are here too.
    pub fn private_paths(&self, settings: &Settings) -> Vec<PathBuf> {
        let links = self.cases.iter().flat_map(|folder| case_files::links_in(folder));
        links.chain(self.cases.clone()).chain(settings.reference.clone()).collect()
    }

    /// Each setting from the command line, or else from the exercise's file.
    pub fn settings(&self) -> Result<Settings, CommandError> {
        let mut file =
            self.cases.as_deref().map_or(Ok(Settings::default()), Settings::in_folder)?;
        file.weights.retain(|key, _| !self.weights.iter().any(|(name, _)| covers(name, key)));
        file.weights.extend(self.weights.iter().cloned());
        Ok(Settings {
            compare: self.compare.or(file.compare),
            tolerance: self.tolerance.or(file.tolerance),
            reference: self.reference.clone().or(file.reference),
            timeout: self.timeout.or(file.timeout),
            max: self.max.or(file.max),
            presentation: self.presentation.or(self.lenient.then_some(0.0)).or(file.presentation),
            ..file
        })
    }
}

impl Settings {
    pub fn in_folder(folder: &Path) -> Result<Settings, CommandError> {
        let path = folder.join(FILE);
        if path.symlink_metadata().is_err() {
            // As `Exercise.toml.txt`, it would be passed over, and the marks made without it.
            let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let is_misnamed = |entry: &DirEntry| {
                entry.file_name().to_string_lossy().to_lowercase().starts_with(FILE)
            };
            return match entries.find(is_misnamed) {
                Some(entry) => Err(CommandError::trouble(format!(
                    "{}: rename it {FILE}",
                    text::name(entry.path())
                ))),
                None => Ok(Settings::default()),
            };
        }
        let mut settings =
            Settings::read(&path).map_err(|it| CommandError::Trouble(it.in_file(&path)))?;
        settings
            .check_ranges()
            .map_err(|it| CommandError::Trouble(format!("{}: {it}", text::name(&path))))?;
        settings.reference = settings.reference.map(|reference| folder.join(reference));
        Ok(settings)
    }

    fn read(path: &Path) -> Result<Settings, TextError> {
        let text = read_text(File::open(path)?, FILE_LIMIT_MIB)?;
        toml::from_str(&text)
            .map_err(|it| TextError::at(&text, it.span().unwrap_or(0..0).start, it.message()))
    }

    fn check_ranges(&self) -> Result<(), String> {
        let numbers = [
            ("tolerance", self.tolerance, TOLERANCES),
            ("timeout", self.timeout, SECONDS),
            ("max", self.max, MAXIMA),
            ("presentation", self.presentation, POINTS),
        ];
        let weights = self.weights.iter().map(|(name, &weight)| (&**name, Some(weight), WEIGHTS));
        for (key, value, range) in numbers.into_iter().chain(weights) {
            let checked = value.map(|value| number(&value.to_string(), range)).transpose();
            checked.map_err(|problem| format!("`{}`: {problem}", text::excerpt(key)))?;
        }
        Ok(())
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_secs_f64(self.timeout.unwrap_or(USUAL_SECONDS))
    }

    pub fn max(&self) -> f64 {
        self.max.unwrap_or(USUAL_MAX)
    }

    pub fn comparing(&self) -> cases::Options {
        let comparison = self.compare.map(|compare| match compare {
            Compare::Text => Comparison::Text,
            Compare::Words => Comparison::Words,
            Compare::Values => Comparison::Values,
        });
        cases::Options { comparison, tolerance: self.tolerance, ..cases::Options::default() }
    }

    /// The weight that is given for `name`, or else for the nearest folder that holds it.
    pub fn weight_of(&self, name: &str) -> Option<f64> {
        let covering = self.weights.iter().filter(|(key, _)| covers(key, name));
        covering.max_by_key(|(key, _)| key.len()).map(|(_, &weight)| weight)
    }
}

/// Whether the weight called `key` is for the rule or case `name`, or for a folder that holds it.
pub fn covers(key: &str, name: &str) -> bool {
    Path::new(&name.to_lowercase()).starts_with(key.to_lowercase()) && !key.is_empty()
}

fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number
        .map(f64::abs)
        .ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

fn weight(text: &str) -> Result<(String, f64), String> {
    let (name, weight) = text.rsplit_once('=').ok_or("expected NAME=WEIGHT, like tie=2")?;
    Ok((name.trim().to_owned(), number(weight, WEIGHTS)?))
}
