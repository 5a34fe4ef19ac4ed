//! Finds a program's mistakes from its answers alone. Nothing here starts a process.
//!
//! It first looks for a faulty referee that answers exactly as the program does, which names the
//! mistakes. Failing that, experiments tell which rules they break.

mod answer;
mod faulty;
mod fit;
mod refute;
mod shrink;
#[cfg(test)]
mod tests;
mod trace;

pub use answer::{Answer, Ask, Evidence};
pub use shrink::shrink;

use super::{Rule, suite::random_playlists};
use crate::{
    formatter::Message,
    rules::{Cell, Tally},
};

/// How many fresh games, from how many random ones, may try to show a rule at work.
const WITNESS_LIMIT: usize = 30;
const WITNESS_POOL: usize = 1000;

/// A mistake, the rules it breaks, and a short game that shows it.
#[derive(Debug)]
pub struct Diagnosed {
    pub name: Option<Name>,
    pub rules: Vec<Rule>,
    pub example: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub id: String,
    /// The behaviour, as a sentence for the student.
    pub text: String,
}

/// `evidence` has the simplest games first.
pub fn diagnose(evidence: &[Evidence], may_name: bool, ask: &mut Ask) -> Vec<Diagnosed> {
    if evidence.iter().all(|(moves, answer)| *answer == Answer::right(moves)) {
        return Vec::new();
    }
    let named = may_name.then(|| refute::name_mistakes(evidence, ask)).flatten();
    named.unwrap_or_else(|| trace::trace(evidence, ask))
}

/// Whether some fresh game shows a rule at work. Another mistake may hide it in the whole suite,
/// and then a larger suite would raise the mark.
pub fn can_be_seen_to_work(rule: Rule, evidence: &[Evidence], ask: &mut Ask) -> bool {
    let games = random_playlists(WITNESS_POOL, 0).filter(|moves| Rule::of(moves) == rule);
    let (mut games, mut evidence) = (games.take(WITNESS_LIMIT), evidence.to_vec());
    while !is_seen_to_work(rule, &evidence) {
        match games.next().and_then(|moves| Some((ask(&moves)?, moves))) {
            Some((answer @ Answer::Says(_), moves)) => evidence.push((moves, answer)),
            Some((Answer::Endless, _)) | None => return false,
        }
    }
    true
}

/// Whether the program was seen to print a rule's message where it belongs, and not just always.
fn is_seen_to_work(rule: Rule, evidence: &[Evidence]) -> bool {
    let is_not_constant = |message| evidence.iter().any(|(_, answer)| !answer.has(message));
    evidence.iter().any(|(moves, answer)| {
        let right = Answer::right(moves);
        let kinds = match rule {
            Rule::FailedMove => vec![Message::XFailed, Message::OFailed],
            Rule::Restart => vec![Message::Restart],
            _ => vec![Tally::of(moves).verdict()],
        };
        let wanted = right.among(&kinds);
        Rule::needed_by(moves).contains(&rule)
            && (*answer == right && Rule::of(moves) == rule
                || answer.among(&kinds) == wanted && wanted.into_iter().all(is_not_constant))
    })
}
