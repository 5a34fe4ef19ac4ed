//! Which of a submission's files is the program: the one that plays.

use crate::{
    grade::mark::outcome::{Marked, Obstacle},
    text::listed,
};

/// A file that could start a program.
pub trait Contender {
    fn name(&self) -> &str;
    /// Whether its source has the exercise's messages in it.
    fn is_an_attempt(&self) -> bool;
    /// Plays a few games.
    fn trial(&self) -> Result<Trial, Obstacle>;
    /// Plays the whole suite.
    fn mark(&self) -> Result<Marked, Obstacle>;
}

#[derive(Clone, PartialEq, Eq)]
pub enum Trial {
    /// It prints one of the exercise's messages.
    Plays,
    /// It prints nothing, as a module of functions does.
    Silent,
    /// It prints the same for every game, and ends well.
    Constant,
    /// It does something else, with this on its error output.
    Other(String),
}

pub struct Choice {
    pub result: Result<Marked, Obstacle>,
    pub chosen: Option<String>,
    /// The other files that play just as it does.
    pub alike: Vec<String>,
    /// Each file's name, and what came of it.
    pub tried: Vec<(String, String)>,
}

/// `not_run` names what may also be a program. Marks in reasons are out of `max`.
pub fn choose(contenders: &[impl Contender], mut not_run: Vec<String>, max: f64) -> Choice {
    let name = |index: usize| contenders[index].name();
    let trials: Vec<_> = match contenders {
        [_] => vec![Ok(Trial::Plays)],
        _ => contenders.iter().map(Contender::trial).collect(),
    };
    let mut notes: Vec<String> = trials.iter().map(trial_in_words).collect();
    let mut mark = |index: usize| {
        let result = trials[index].clone().and_then(|_| contenders[index].mark());
        notes[index] = result_in_words(&result, max);
        result
    };
    let (mut finalists, others): (Vec<usize>, Vec<usize>) =
        (0..trials.len()).partition(|&index| trials[index] == Ok(Trial::Plays));
    let does_any_play = !finalists.is_empty();
    if !does_any_play {
        finalists = others.clone();
        finalists.retain(|&index| does_something_of_its_own(index, &trials, contenders));
    }
    let mut results: Vec<_> = finalists.iter().map(|&index| mark(index)).collect();
    let is_settled = results.windows(2).all(|pair| match pair {
        [Ok(a), Ok(b)] => does_any_play && have_same_findings(a, b),
        [Err(Obstacle::BuildFailed(_)), Err(Obstacle::BuildFailed(_))] => true,
        [Err(a), Err(b)] => a == b,
        _ => false,
    });
    let winner = finalists.first().copied().filter(|_| is_settled);
    let could_be_better = match results.first() {
        Some(Ok(marked)) => !marked.score.is_full(),
        other => matches!(other, Some(Err(Obstacle::BuildFailed(_)))),
    };
    if winner.is_some() && could_be_better && does_any_play {
        // A file that does not play here may be the one that the student meant.
        for index in others
            .into_iter()
            .filter(|&index| matches!(trials[index], Ok(Trial::Other(_)) | Err(_)))
        {
            match mark(index) {
                Err(Obstacle::NeedsReview(why)) => not_run.push(format!("{} ({why})", name(index))),
                other if contenders[index].is_an_attempt() => {
                    not_run.push(format!("{} (it {})", name(index), result_in_words(&other, max)));
                }
                _ => {}
            }
        }
    }
    let alike = finalists.iter().skip(1).filter(|_| does_any_play && is_settled);
    let alike = alike.map(|&index| name(index).to_owned()).collect();
    let told = |index: usize| format!("{} {}", name(index), notes[index]);
    let result = match winner {
        Some(index) if could_be_better && !not_run.is_empty() => {
            Err(Obstacle::review(format_args!(
                "{}, but the program may be one that could not be run: {}",
                told(index),
                listed(not_run, ", ")
            )))
        }
        Some(_) => results.swap_remove(0),
        None if does_any_play => Err(Obstacle::review(format_args!(
            "several programs play, and differ: {}",
            listed(finalists.into_iter().map(told), "; ")
        ))),
        None => Err(Obstacle::review(format_args!(
            "no file prints the exercise's messages: {}",
            listed((0..trials.len()).map(told), "; ")
        ))),
    };
    let tried = contenders.iter().map(|contender| contender.name().to_owned()).zip(notes);
    Choice {
        result,
        chosen: winner.map(|index| name(index).to_owned()),
        alike,
        tried: tried.collect(),
    }
}

/// A silent file does not, and nor does one that fails inside another that does not build.
fn does_something_of_its_own(
    index: usize,
    trials: &[Result<Trial, Obstacle>],
    contenders: &[impl Contender],
) -> bool {
    let Ok(Trial::Other(errors)) = &trials[index] else {
        return trials[index] != Ok(Trial::Silent);
    };
    !trials.iter().zip(contenders).any(|(trial, other)| {
        let file = other.name().rsplit('/').next().unwrap_or_default();
        matches!(trial, Err(Obstacle::BuildFailed(_))) && errors.contains(file)
    })
}

fn have_same_findings(a: &Marked, b: &Marked) -> bool {
    let earned =
        |marked: &Marked| marked.score.parts.iter().map(|part| part.is_earned).collect::<Vec<_>>();
    earned(a) == earned(b)
        && a.score.deduction == b.score.deduction
        && a.findings.verdicts == b.findings.verdicts
}

fn trial_in_words(trial: &Result<Trial, Obstacle>) -> String {
    match trial {
        Ok(Trial::Plays) => "plays".to_owned(),
        Ok(Trial::Silent) => "prints nothing".to_owned(),
        Ok(Trial::Constant | Trial::Other(_)) => "prints none of the messages".to_owned(),
        Err(obstacle) => obstacle_in_words(obstacle),
    }
}

fn result_in_words(result: &Result<Marked, Obstacle>, max: f64) -> String {
    result.as_ref().map_or_else(obstacle_in_words, |marked| {
        format!("gets {} of {max}", marked.score.out_of(max))
    })
}

fn obstacle_in_words(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::BuildFailed(_) => "does not build".to_owned(),
        Obstacle::NeedsReview(why) => format!("has no mark ({why})"),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::grade::{
        mark::{
            findings::Findings,
            score::{Part, Score},
        },
        suite::Rule,
    };

    /// Its name says what it does.
    struct Fake<'a> {
        name: &'a str,
        trials: &'a Cell<usize>,
    }

    impl Contender for Fake<'_> {
        fn name(&self) -> &str {
            self.name
        }

        fn is_an_attempt(&self) -> bool {
            self.name == "final"
        }

        fn trial(&self) -> Result<Trial, Obstacle> {
            self.trials.set(self.trials.get() + 1);
            Ok(match self.name {
                "right" | "wrong" => Trial::Plays,
                "module" => Trial::Silent,
                "hello" => Trial::Constant,
                "importer" => Trial::Other("SyntaxError in broken".to_owned()),
                "broken" | "final" => return Err(Obstacle::BuildFailed("error".to_owned())),
                _ => Trial::Other(String::new()),
            })
        }

        fn mark(&self) -> Result<Marked, Obstacle> {
            let earned = match self.name {
                "right" => [true, true],
                "wrong" => [true, false],
                "needy" => return Err(Obstacle::review("numpy")),
                _ => [false, false],
            };
            let part = |is_earned| Part {
                name: String::new(),
                rule: Rule::Tie,
                worth: 0.5,
                is_earned,
                loss: None,
            };
            let score = Score { parts: earned.map(part).into(), deduction: 0.0 };
            Ok(Marked { findings: Findings::default(), score, program: String::new() })
        }
    }

    /// The outcome, and how many trials it took. A name that ends in `.cs` is not run.
    fn outcome(names: &str) -> (String, usize) {
        let trials = Cell::new(0);
        let (not_run, names): (Vec<_>, Vec<_>) =
            names.split(' ').partition(|name| name.ends_with(".cs"));
        let fakes: Vec<_> = names.into_iter().map(|name| Fake { name, trials: &trials }).collect();
        let choice = choose(&fakes, not_run.into_iter().map(String::from).collect(), 10.0);
        let text = match (&choice.result, choice.chosen) {
            (Err(Obstacle::NeedsReview(why)), _) => why.clone(),
            (result, chosen) => format!("{} {}", chosen.unwrap(), result_in_words(result, 10.0)),
        };
        (text, trials.get())
    }

    #[test]
    fn a_lone_file_has_no_trial() {
        assert_eq!(outcome("hello"), ("hello gets 0 of 10".to_owned(), 0));
    }

    #[test]
    fn the_file_that_plays_is_marked_unless_another_may_be_better() {
        let maybe = "but the program may be one that could not be run";
        let outcomes = [
            ("hello module broken crasher wrong", "wrong gets 5 of 10".to_owned()),
            ("wrong wrong", "wrong gets 5 of 10".to_owned()),
            ("needy right a.cs", "right gets 10 of 10".to_owned()),
            (
                "right hello wrong",
                "several programs play, and differ: right gets 10 of 10; wrong gets 5 of 10"
                    .to_owned(),
            ),
            ("wrong a.cs", format!("wrong gets 5 of 10, {maybe}: a.cs")),
            ("final wrong", format!("wrong gets 5 of 10, {maybe}: final (it does not build)")),
            ("needy wrong", format!("wrong gets 5 of 10, {maybe}: needy (numpy)")),
            ("broken module a.cs", format!("broken does not build, {maybe}: a.cs")),
        ];
        outcomes.iter().for_each(|(names, wanted)| assert_eq!(outcome(names).0, *wanted));
    }

    #[test]
    fn if_none_plays_a_mark_needs_one_file_that_does_anything() {
        let none = "no file prints the exercise's messages";
        let outcomes = [
            ("module crasher", "crasher gets 0 of 10".to_owned()),
            ("module needy", "numpy".to_owned()),
            ("importer broken module", "broken does not build".to_owned()),
            ("hello broken", format!("{none}: hello gets 0 of 10; broken does not build")),
            ("hello crasher", format!("{none}: hello gets 0 of 10; crasher gets 0 of 10")),
            ("module module", format!("{none}: module prints nothing; module prints nothing")),
        ];
        outcomes.iter().for_each(|(names, wanted)| assert_eq!(outcome(names).0, *wanted));
    }
}
