//! Which of a submission's files is the program: the one that plays.

use std::cell::OnceCell;

use itertools::Itertools;

use super::grader::{Marked, Record};
use crate::grade::Obstacle;
use crate::text::listed;

/// A file that could start a program.
pub trait Contender {
    fn name(&self) -> &str;
    /// Whether its source has the exercise's messages in it.
    fn quotes_a_message(&self) -> bool;
    /// A file in two encodings, which may have cost it marks only because of how that was read.
    fn garbled_file(&self) -> Option<&str>;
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

struct Tried<'a> {
    contender: &'a dyn Contender,
    trial: Result<Trial, Obstacle>,
    result: OnceCell<Result<Marked, Obstacle>>,
}

/// Marks the contender that plays, or says why a person must choose. `not_run` names other files
/// that may be programs. Marks in reasons are out of `max`.
pub fn choose(
    contenders: &[impl Contender],
    mut not_run: Vec<String>,
    max: f64,
    record: &mut Record,
) -> Result<Marked, Obstacle> {
    let files = contenders.iter().map(|contender| {
        let trial = if contenders.len() == 1 { Ok(Trial::Plays) } else { contender.trial() };
        Tried { contender, trial, result: OnceCell::new() }
    });
    let files = files.collect_vec();
    let described = |file: &Tried| format!("{} {}", file.name(), file.outcome(max));

    let does_any_play = files.iter().any(Tried::plays);
    let is_finalist =
        |file: &&Tried| if does_any_play { file.plays() } else { file.is_active(&files) };
    let finalists = files.iter().filter(is_finalist).collect_vec();
    let results = finalists.iter().map(|file| file.result()).collect_vec();
    let is_settled = results.windows(2).all(|pair| match pair {
        [Ok(a), Ok(b)] => does_any_play && have_same_findings(a, b),
        [Err(Obstacle::BuildFailed(_)), Err(Obstacle::BuildFailed(_))] => true,
        [Err(a), Err(b)] => a == b,
        _ => false,
    });
    let result = match &finalists[..] {
        [chosen, alike @ ..] if is_settled => {
            record.chosen = Some(chosen.name());
            if does_any_play {
                record.alike = alike.iter().map(|file| file.name()).collect();
            }
            if does_any_play && chosen.loses_marks() {
                not_run.extend(files.iter().filter_map(|file| file.may_be_meant(max)));
            }
            match chosen.doubt(&not_run).filter(|_| chosen.loses_marks()) {
                Some(doubt) => Err(Obstacle::review(described(chosen) + ", but " + &doubt)),
                None => chosen.result().clone(),
            }
        }
        _ if does_any_play => {
            let each = listed(finalists.iter().copied().map(described), "; ");
            Err(Obstacle::review(format_args!("several programs play, and differ: {each}")))
        }
        _ => {
            let each = listed(files.iter().map(described), "; ");
            Err(Obstacle::review(format_args!("no file prints the exercise's messages: {each}")))
        }
    };
    record.tried = files.iter().map(|file| (file.name(), file.outcome(max))).collect();
    result
}

impl Tried<'_> {
    fn name(&self) -> String {
        self.contender.name().to_owned()
    }

    fn plays(&self) -> bool {
        self.trial == Ok(Trial::Plays)
    }

    /// False if it is silent, or fails with an error that names a file that does not build.
    fn is_active(&self, files: &[Tried]) -> bool {
        let mut broken =
            files.iter().filter(|it| matches!(it.trial, Err(Obstacle::BuildFailed(_))));
        match &self.trial {
            Ok(Trial::Other(errors)) => !broken.any(|it| errors.contains(file_name(&it.name()))),
            trial => *trial != Ok(Trial::Silent),
        }
    }

    /// The file is marked when this is first asked for.
    fn result(&self) -> &Result<Marked, Obstacle> {
        self.result.get_or_init(|| self.trial.clone().and_then(|_| self.contender.mark()))
    }

    fn loses_marks(&self) -> bool {
        match self.result() {
            Ok(marked) => !marked.score.is_full(),
            Err(obstacle) => matches!(obstacle, Obstacle::BuildFailed(_)),
        }
    }

    /// Why a mark below full may be unfair to the student.
    fn doubt(&self, not_run: &[String]) -> Option<String> {
        let others = listed(not_run, ", ");
        match self.contender.garbled_file() {
            Some(name) => Some(format!("{name} mixes UTF-8 with another encoding")),
            None if not_run.is_empty() => None,
            None => Some(format!("the program may be one that could not be run: {others}")),
        }
    }

    /// Its name and why it does not play, if it may yet be the program that the student meant.
    fn may_be_meant(&self, max: f64) -> Option<String> {
        if matches!(self.trial, Ok(Trial::Plays | Trial::Silent | Trial::Constant)) {
            return None;
        }
        let why = match self.result() {
            Err(Obstacle::NeedsReview(why)) => why.clone(),
            _ if self.contender.quotes_a_message() => format!("it {}", self.outcome(max)),
            _ => return None,
        };
        Some(format!("{} ({why})", self.name()))
    }

    /// What came of it, in words that follow its name.
    fn outcome(&self, max: f64) -> String {
        match (self.result.get(), &self.trial) {
            (Some(Ok(marked)), _) => format!("gets {} of {max}", marked.score.out_of(max)),
            (Some(Err(obstacle)), _) | (_, Err(obstacle)) => match obstacle {
                Obstacle::BuildFailed(_) => "does not build".to_owned(),
                Obstacle::NeedsReview(why) => format!("has no mark ({why})"),
            },
            (_, Ok(Trial::Silent)) => "prints nothing".to_owned(),
            (_, Ok(_)) => "prints none of the messages".to_owned(),
        }
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn have_same_findings(a: &Marked, b: &Marked) -> bool {
    a.score.parts.iter().zip(&b.score.parts).all(|(a, b)| a.is_earned == b.is_earned)
        && a.score.deduction == b.score.deduction
        && a.findings.verdicts == b.findings.verdicts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::mark::score::{Findings, Part, Score};
    use crate::grade::suite::Rule;

    /// A file's name says what it does.
    impl Contender for &str {
        fn name(&self) -> &str {
            self
        }

        fn quotes_a_message(&self) -> bool {
            *self == "final"
        }

        fn garbled_file(&self) -> Option<&str> {
            None
        }

        fn trial(&self) -> Result<Trial, Obstacle> {
            Ok(match *self {
                "right" | "wrong" => Trial::Plays,
                "module" => Trial::Silent,
                "hello" => Trial::Constant,
                "importer" => Trial::Other("SyntaxError in broken".to_owned()),
                "broken" | "final" => return Err(Obstacle::BuildFailed("error".to_owned())),
                "lone" => panic!("a lone file needs no trial"),
                _ => Trial::Other(String::new()),
            })
        }

        fn mark(&self) -> Result<Marked, Obstacle> {
            let is_earned = match *self {
                "needy" => return Err(Obstacle::review("numpy")),
                name => name == "right",
            };
            let part = Part { name: "".into(), rule: Rule::Tie, worth: 1.0, is_earned };
            let score = Score { parts: vec![part], deduction: 0.0 };
            Ok(Marked { findings: Findings::default(), score, program: String::new() })
        }
    }

    /// A name that ends in `.cs` is not run.
    fn outcome(names: &str) -> String {
        let (not_run, files): (Vec<_>, Vec<_>) =
            names.split(' ').partition(|it| it.ends_with(".cs"));
        let mut record = Record::default();
        match choose(&files, not_run.into_iter().map(String::from).collect(), 10.0, &mut record) {
            Ok(marked) => format!("{} gets {}", record.chosen.unwrap(), marked.score.out_of(10.0)),
            Err(Obstacle::BuildFailed(_)) => format!("{} does not build", record.chosen.unwrap()),
            Err(Obstacle::NeedsReview(why)) => why,
        }
    }

    #[test]
    fn the_file_that_plays_is_marked_unless_another_may_be_better() {
        assert_eq!(outcome("lone"), "lone gets 0");
        assert_eq!(outcome("hello module broken crasher wrong"), "wrong gets 0");
        assert_eq!(outcome("wrong wrong"), "wrong gets 0");
        assert_eq!(outcome("needy right a.cs"), "right gets 10");
        let differ = "several programs play, and differ: right gets 10 of 10; wrong gets 0 of 10";
        assert_eq!(outcome("right hello wrong"), differ);
        let but = "but the program may be one that could not be run";
        assert_eq!(outcome("broken module a.cs"), format!("broken does not build, {but}: a.cs"));
        let wrong_but = format!("wrong gets 0 of 10, {but}");
        assert_eq!(outcome("wrong a.cs"), format!("{wrong_but}: a.cs"));
        assert_eq!(outcome("final wrong"), format!("{wrong_but}: final (it does not build)"));
        assert_eq!(outcome("needy wrong"), format!("{wrong_but}: needy (numpy)"));
    }

    #[test]
    fn if_none_plays_a_mark_needs_one_file_that_does_anything() {
        assert_eq!(outcome("module crasher"), "crasher gets 0");
        assert_eq!(outcome("module needy"), "numpy");
        assert_eq!(outcome("importer broken module"), "broken does not build");
        for (names, each) in [
            ("hello broken", "hello gets 0 of 10; broken does not build"),
            ("hello crasher", "hello gets 0 of 10; crasher gets 0 of 10"),
            ("module module", "module prints nothing; module prints nothing"),
        ] {
            assert_eq!(outcome(names), format!("no file prints the exercise's messages: {each}"));
        }
    }
}
