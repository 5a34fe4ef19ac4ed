//! From a program to its findings: observe it, diagnose it, and gather the examples.

use std::sync::Arc;

use super::{
    Case, GradeError, Rule, Terms,
    compare::{Comparison, Meaning},
    diagnosis::{Answer, Evidence, can_be_seen_to_work, diagnose, shrink},
    findings::{Example, Findings, Loss, Mistake},
    observe::{Observation, Observer, Verdict, simplest_first},
    run::Ending,
};
use crate::{
    formatter::{Message, Messages, Wording},
    rules::Cell,
};

/// How many different failures on a teacher's own cases are explained.
const CUSTOM_MISTAKE_LIMIT: usize = 3;
/// The most moves in a playlist that is shrunk. Trying every pair of moves takes quadratic time.
const LONGEST_SHRINKABLE: usize = 300;

type Seen<'a> = (&'a Case, &'a Arc<Observation>);

pub fn examine(observer: &mut Observer, terms: &Terms) -> Result<Findings, GradeError> {
    let observations = observer.observe_suite(&terms.cases)?;
    let in_order = simplest_first(&terms.cases).into_iter();
    let seen: Vec<Seen> =
        in_order.filter_map(|at| Some((&terms.cases[at], observations[at].as_ref()?))).collect();

    let mut examiner = Examiner { terms, observer, failure: None };
    let mut findings = match terms.rules() {
        [Rule::Custom] => examiner.on_own_cases(&seen),
        _ => examiner.on_the_rules(&seen),
    };
    examiner.failure.map_or(Ok(()), Err)?;

    let verdict = |seen: &Arc<Observation>| seen.verdict(terms.is_as_diff());
    findings.verdicts =
        observations.iter().map(|seen| seen.as_ref().map_or(Verdict::Skipped, verdict)).collect();
    let flawed = || seen.iter().filter(|(_, seen)| !seen.flaws().is_empty());
    findings.flaws = flawed().flat_map(|(_, seen)| seen.flaws()).collect();
    findings.flawed = flawed()
        .min_by_key(|(case, seen)| (std::cmp::Reverse(seen.flaws().len()), case.input.len()))
        .map(example);
    Ok(findings)
}

struct Examiner<'a, 'b> {
    terms: &'a Terms,
    observer: &'a mut Observer<'b>,
    /// Diagnosis knows nothing of processes, so the first error waits here until it returns.
    failure: Option<GradeError>,
}

impl Examiner<'_, '_> {
    fn on_the_rules(&mut self, seen: &[Seen]) -> Findings {
        let evidence = seen.iter().filter_map(|(case, seen)| {
            case.moves.clone().map(|moves| (self.answer(&moves, seen), moves))
        });
        let evidence: Vec<Evidence> = evidence.map(|(answer, moves)| (moves, answer)).collect();
        let is_constant = evidence.windows(2).all(|pair| pair[0].1 == pair[1].1);
        let mistakes = match is_constant {
            true => constant_mistake(seen, self.terms).into_iter().collect(),
            false => self.diagnosed_mistakes(&evidence),
        };
        let mut findings = Findings { mistakes, ..Findings::default() };
        for (index, mistake) in findings.mistakes.iter().enumerate() {
            for &rule in &mistake.rules {
                findings.losses.entry(rule).or_insert(Loss::Mistake(index));
            }
        }
        for rule in Rule::ALL {
            if !(findings.losses.contains_key(&rule)
                || can_be_seen_to_work(rule, &evidence, &mut |moves| self.ask(moves)))
            {
                findings.losses.insert(rule, Loss::NeverSeenToWork);
            }
        }
        if self.terms.is_as_diff() {
            for rule in lost_to_presentation(seen) {
                findings.losses.entry(rule).or_insert(Loss::Presentation);
            }
        }
        findings
    }

    fn diagnosed_mistakes(&mut self, evidence: &[Evidence]) -> Vec<Mistake> {
        let texts = Message::ALL.map(|message| self.terms.messages.text(message));
        // Where two messages read alike, what a program meant cannot be told.
        let may_name = (1..texts.len()).all(|index| !texts[..index].contains(&texts[index]));
        let diagnosed = diagnose(evidence, may_name, &mut |moves| self.ask(moves));
        let mistakes = diagnosed.into_iter().filter_map(|mut mistake| {
            let shown = Rule::needed_by(&mistake.example);
            mistake.rules.sort_by_key(|rule| !shown.contains(rule));
            let (id, text) = match mistake.name {
                Some(name) => (Some(name.id), name.text),
                None => {
                    (None, format!("Your program breaks the rule `{}`.", mistake.rules[0].name()))
                }
            };
            let example = self.try_moves(&mistake.example)?;
            Some(Mistake { id, text, is_constant: false, rules: mistake.rules, example })
        });
        mistakes.collect()
    }

    /// Findings on a teacher's own cases. Their answers may differ from the judge's, so no mistake
    /// is named and each case is marked alone.
    fn on_own_cases(&mut self, seen: &[Seen]) -> Findings {
        let mut failed = seen.to_vec();
        failed.retain(|(_, seen)| !seen.has_right_messages());
        let is_constant = failed.len() == seen.len()
            && failed.windows(2).all(|pair| pair[0].1.gist() == pair[1].1.gist())
            && failed.iter().all(|(_, seen)| seen.wrong_messages.is_empty() && seen.has_crashed());
        if is_constant {
            let mistakes = constant_mistake(seen, self.terms).into_iter().collect();
            return Findings { mistakes, ..Findings::default() };
        }
        failed.sort_by_key(|(case, seen)| {
            (seen.verdict(false), case.moves.is_none(), case.input.len())
        });
        let mut mistakes: Vec<Mistake> = Vec::new();
        for failure in failed {
            let is_new =
                mistakes.iter().all(|shown| symptom(&shown.example.seen) != symptom(failure.1));
            if is_new && mistakes.len() < CUSTOM_MISTAKE_LIMIT {
                let example = self.shrunk(failure).unwrap_or_else(|| example(&failure));
                mistakes.push(Mistake {
                    id: None,
                    text: "Your program fails one of the teacher's cases.".to_owned(),
                    is_constant: false,
                    rules: vec![Rule::Custom],
                    example,
                });
            }
        }
        Findings { mistakes, ..Findings::default() }
    }

    /// `None` unless the case is a game that fails alike when written in the exercise's own form.
    fn shrunk(&mut self, (case, seen): Seen) -> Option<Example> {
        let is_quick =
            |moves: &Vec<Cell>| moves.len() <= LONGEST_SHRINKABLE && seen.comparison.is_some();
        let moves = case.moves.clone().filter(is_quick)?;
        let mut fails_alike = |moves: &[Cell]| {
            self.try_moves(moves).is_some_and(|other| symptom(&other.seen) == symptom(seen))
        };
        let shortest = fails_alike(&moves).then(|| shrink(moves, fails_alike))?;
        self.try_moves(&shortest)
    }

    fn ask(&mut self, moves: &[Cell]) -> Option<Answer> {
        self.try_moves(moves).map(|example| self.answer(moves, &example.seen))
    }

    fn try_moves(&mut self, moves: &[Cell]) -> Option<Example> {
        if self.failure.is_some() {
            return None;
        }
        let case = Case::judged(String::new(), moves.to_vec(), &self.terms.messages);
        let tried = case
            .map_err(GradeError::from)
            .and_then(|case| Ok(self.observer.observe(&case)?.map(|seen| Example { case, seen })));
        tried.map_err(|error| self.failure = Some(error)).ok()?
    }

    fn answer(&self, moves: &[Cell], seen: &Observation) -> Answer {
        let right = Answer::right(moves);
        if seen.has_right_messages() {
            return right;
        }
        if matches!(seen.ending, Ending::Timeout | Ending::Flood) {
            return Answer::Endless;
        }
        // Of two messages that read alike, a program is taken to mean the right one.
        let text = |message| self.terms.messages.text(message);
        let meant = seen.wrong_messages.iter().enumerate().map(|(place, &said)| {
            match (said, right.messages().get(place)) {
                (Meaning::Message(got), Some(&Meaning::Message(wanted)))
                    if text(got) == text(wanted) =>
                {
                    Meaning::Message(wanted)
                }
                _ => said,
            }
        });
        Answer::Says(meant.collect())
    }
}

fn example(&(case, seen): &Seen) -> Example {
    Example { case: case.clone(), seen: seen.clone() }
}

/// The mistake of a program that does the same on every playlist. It costs every rule that has a
/// failed case.
fn constant_mistake(seen: &[Seen], terms: &Terms) -> Option<Mistake> {
    let failed = || seen.iter().filter(|(_, seen)| !seen.has_right_messages());
    // With no moves, a program may fail for a reason of its own.
    let shown = failed().min_by_key(|(case, _)| case.moves.as_ref().is_some_and(Vec::is_empty))?;
    let mut rules: Vec<Rule> = failed().map(|(case, _)| case.rule).collect();
    rules.sort_by_key(|&rule| (rule != shown.0.rule, rule));
    rules.dedup();
    let text = format!("Your program {}.", what_it_always_does(shown.1, terms));
    Some(Mistake { id: None, text, is_constant: true, rules, example: example(shown) })
}

fn what_it_always_does(seen: &Observation, terms: &Terms) -> String {
    match &seen.ending {
        Ending::NotStarted(why) => format!("could not be started: {why}"),
        Ending::Timeout => {
            format!("takes over {} s on every playlist that was tried", terms.timeout.as_secs_f64())
        }
        Ending::Flood => "prints over 1 MiB on every playlist".into(),
        _ if seen.has_crashed() => "stops with an error on every playlist".into(),
        _ if seen.wrong_messages.is_empty() => "never prints any of the exercise's messages".into(),
        _ => "prints the same messages for every playlist".into(),
    }
}

/// The verdict, and the first pair of messages that differ, whichever wording a teacher chose.
fn symptom(seen: &Observation) -> (Verdict, Option<[Option<String>; 2]>) {
    let [example, statement] = [Wording::Example, Wording::Statement].map(Messages::from);
    let reworded = |text: &String| {
        let known = Message::ALL.into_iter().find(|&message| example.text(message) == text);
        known.map_or(text.as_str(), |message| statement.text(message)).to_owned()
    };
    let difference = match &seen.comparison {
        Some(Comparison::Wrong { expected, got, .. }) => {
            Some([expected.as_ref().map(reworded), got.clone()])
        }
        _ => None,
    };
    (seen.verdict(false), difference)
}

/// An inexact case costs its rule, unless a simpler rule that it needs explains it. A rule whose
/// every case is inexact is lost regardless.
fn lost_to_presentation(seen: &[Seen]) -> Vec<Rule> {
    let mut lost = Vec::new();
    for (case, _) in seen.iter().filter(|(_, seen)| !seen.flaws().is_empty()) {
        let needed = case.moves.as_deref().map(Rule::needed_by).unwrap_or_default();
        let is_ever_exact = || {
            seen.iter()
                .any(|(other, seen)| other.rule == case.rule && seen.verdict(true) == Verdict::Ok)
        };
        let is_explained = || needed.iter().any(|rule| lost.contains(rule)) && is_ever_exact();
        if !lost.contains(&case.rule) && !is_explained() {
            lost.push(case.rule);
        }
    }
    lost
}
