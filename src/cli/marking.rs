//! The options that `check` and `grade` share.

use std::collections::BTreeMap;

use super::settings::{self, Settings, covers};
use super::{CommandError, Exit, exercise, own_cases, running};
use crate::grader::interface::Rubric;
use crate::grader::mark::{Scheme, Scoring};
use crate::grader::run::Runner;
use crate::text::{excerpt, listed};

const USUAL_PRESENTATION_COST: f64 = 10.0;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub settings: settings::Args,
    #[command(flatten)]
    exercise: exercise::Args,
    #[command(flatten)]
    pub running: running::Args,
}

impl Args {
    pub fn scheme(
        &self,
        settings: &Settings,
        is_for_a_command: bool,
        runner: &Runner,
        exit: &mut Exit,
    ) -> Result<Scheme, CommandError> {
        let read = |folder| own_cases::read(folder, settings, &self.running, runner, exit);
        let cases = self.settings.cases.as_deref().map(read).transpose()?;
        let exercise = self.exercise.exercise(cases, settings, is_for_a_command)?;
        let usual_cost = match settings.compare {
            Some(_) => Some(0.0),
            None => (!is_for_a_command).then_some(USUAL_PRESENTATION_COST),
        };
        let scoring = Scoring {
            weights: weights(exercise.rubric(), settings).map_err(CommandError::Trouble)?,
            max: settings.max(),
            presentation: settings.presentation.or(usual_cost),
        };
        Ok(Scheme { exercise, timeout: settings.timeout(), scoring })
    }
}

/// The weight of each rule or case that has one given.
fn weights(rubric: &Rubric, settings: &Settings) -> Result<BTreeMap<String, f64>, String> {
    let (names, noun) = (rubric.criteria.iter().map(|criterion| &criterion.name), rubric.noun);
    let is_unknown = |key: &&String| !names.clone().any(|name| covers(key, name));
    if let Some(key) = settings.weights.keys().find(is_unknown) {
        let (key, known) = (excerpt(key), listed(names, ", "));
        return Err(format!("--weights or [weights] names `{key}`, but the {noun}s are {known}"));
    }
    if names.clone().all(|name| settings.weight_of(name) == Some(0.0)) {
        return Err(format!("--weights or [weights] gives every {noun} 0: let one count"));
    }
    Ok(names.filter_map(|name| Some((name.clone(), settings.weight_of(name)?))).collect())
}
