//! Finds by experiment which rules a program breaks, without naming its mistakes.

use super::{Answer, Ask, Diagnosed, Evidence, shrink::shrink};
use crate::{
    formatter::Message,
    grade::{Rule, compare::Meaning},
    rules::{Cell, Event, Player, Tally},
};

/// The rules that could be behind one failure, the likeliest first.
type Suspects = Vec<Rule>;

/// One mistake for each rule that some failure needs to explain it.
pub fn trace(evidence: &[Evidence], ask: &mut Ask) -> Vec<Diagnosed> {
    let mut tracer = Tracer { ask, waiting: None };
    let mut blamed: Vec<(Rule, Vec<Cell>)> = Vec::new();
    let is_explained = |blamed: &[(Rule, _)], suspects: &Suspects| {
        blamed.iter().any(|(rule, _)| suspects.contains(rule))
    };
    if let Some((moves, answer)) = wrong_way_to_wait(evidence) {
        let only_adds_restart = answer.has(Message::Waiting) && answer.has(Message::Restart);
        blamed.push((if only_adds_restart { Rule::Restart } else { Rule::Waiting }, moves.clone()));
        tracer.waiting = Some(answer.clone());
    }
    let mut doubtful: Vec<(Suspects, Vec<Cell>)> = Vec::new();
    for (moves, _) in evidence {
        let Some((suspects, moves)) = tracer.reduced(moves) else { continue };
        if is_explained(&blamed, &suspects) || doubtful.iter().any(|seen| seen.0 == suspects) {
            continue;
        }
        match tracer.earliest(suspects, moves) {
            (suspects, _) if is_explained(&blamed, &suspects) => {}
            (suspects, moves) if suspects.len() == 1 => blamed.push((suspects[0], moves)),
            doubt => doubtful.push(doubt),
        }
    }
    for (rule, moves) in &mut blamed {
        *moves = tracer.shrunk(moves, &[*rule]);
    }
    // A failure with several suspects costs nothing if one of them is lost already.
    doubtful.sort_by_key(|(suspects, moves)| (moves.len(), suspects.len()));
    for (suspects, moves) in doubtful {
        if !is_explained(&blamed, &suspects) {
            let moves = tracer.shrunk(&moves, &suspects);
            let suspects = tracer.reduced(&moves).map_or(suspects, |(suspects, _)| suspects);
            blamed.extend(suspects.first().map(|&rule| (rule, moves)));
        }
    }
    blamed.sort();
    let unnamed = |(rule, example)| Diagnosed { name: None, rules: vec![rule], example };
    blamed.into_iter().map(unnamed).collect()
}

/// The program's answer to a barely started game, if that answer is wrong.
fn wrong_way_to_wait(evidence: &[Evidence]) -> Option<&Evidence> {
    let started = evidence.iter().find(|(moves, _)| moves.len() == 1);
    let shortest = started.or_else(|| evidence.iter().find(|(moves, _)| moves.is_empty()));
    shortest.filter(|(moves, answer)| *answer != Answer::right(moves))
}

struct Tracer<'a, 'b> {
    ask: &'a mut Ask<'b>,
    /// What the program says in place of the waiting message. That is one mistake, and it must
    /// not make every unfinished game look like another.
    waiting: Option<Answer>,
}

impl Tracer<'_, '_> {
    /// The program's answer to `moves`, if it is wrong.
    fn failure(&mut self, moves: &[Cell]) -> Option<Answer> {
        let right = Answer::right(moves);
        let excused = match (&self.waiting, right.messages()) {
            (Some(waiting), [failures @ .., Meaning::Message(Message::Waiting)]) => match waiting {
                Answer::Says(instead) => Some(Answer::Says([failures, instead].concat())),
                Answer::Endless => return None,
            },
            _ => None,
        };
        (self.ask)(moves).filter(|answer| *answer != right && Some(answer) != excused.as_ref())
    }

    /// Drops the moves after the end and then the failed ones, for as long as the failure stays.
    fn reduced(&mut self, moves: &[Cell]) -> Option<(Suspects, Vec<Cell>)> {
        let answer = self.failure(moves)?;
        let until_the_end = without(moves, |event| event == Event::Extra);
        if self.failure(&until_the_end).is_none() {
            let never_failing = without(moves, |event| matches!(event, Event::Failed(_)));
            return Some(match self.failure(&never_failing) {
                Some(_) => (vec![Rule::Restart], never_failing),
                None => (vec![Rule::Restart, Rule::FailedMove], moves.to_vec()),
            });
        }
        let placed = without(moves, |event| !matches!(event, Event::Placed(_)));
        Some(match self.failure(&placed) {
            Some(answer) => (self.suspects(&placed, &answer), placed),
            None => {
                let failures =
                    |answer: &Answer| answer.among(&[Message::XFailed, Message::OFailed]);
                // A misplaced waiting message can fall among failed moves that are themselves right.
                let may_be_waiting =
                    self.waiting.is_some() && failures(&answer) == failures(&Answer::right(moves));
                (
                    [Rule::FailedMove]
                        .into_iter()
                        .chain(may_be_waiting.then_some(Rule::Waiting))
                        .collect(),
                    until_the_end,
                )
            }
        })
    }

    /// In a game of placed moves only, goes back to the first move after which it fails.
    fn earliest(&mut self, mut suspects: Suspects, mut moves: Vec<Cell>) -> (Suspects, Vec<Cell>) {
        while Rule::of(&moves) < Rule::FailedMove
            && let Some((_, before)) = moves.split_last()
            && let Some(answer) = self.failure(before)
        {
            suspects = self.suspects(before, &answer);
            moves.pop();
        }
        (suspects, moves)
    }

    /// Tells from which message is wrong, in a game of placed moves only.
    fn suspects(&self, moves: &[Cell], answer: &Answer) -> Suspects {
        let (game, rule) = (Tally::of(moves), Rule::of(moves));
        let (board, verdict) = (game.referee.board(), game.verdict());
        let is_for_waiting = |message| self.waiting.as_ref().is_some_and(|said| said.has(message));
        let has_needless =
            |message| message != verdict && answer.has(message) && !is_for_waiting(message);
        let claimed = [(Message::XWins, Player::X), (Message::OWins, Player::O)]
            .into_iter()
            .find(|&(message, _)| has_needless(message));
        let line_rules = |first| match first {
            Rule::Diagonals => vec![Rule::Diagonals, Rule::StraightLines],
            _ => vec![Rule::StraightLines, Rule::Diagonals],
        };
        let is_won = rule < Rule::Tie;
        let has_two_lines = board.winning_cells().count() > 3;
        match claimed {
            _ if has_needless(Message::XFailed) || has_needless(Message::OFailed) => {
                vec![Rule::FailedMove]
            }
            Some((_, player)) if !is_won => {
                let on_full_board = (rule == Rule::Tie).then_some(Rule::Tie);
                let shape = Rule::of_shape(board.marks(player));
                on_full_board.into_iter().chain(line_rules(shape)).collect()
            }
            None if has_needless(Message::Tie) && has_two_lines && !answer.has(verdict) => {
                [line_rules(rule), vec![Rule::Tie]].concat()
            }
            None if has_needless(Message::Tie) => vec![Rule::Tie, rule],
            None if answer.has(verdict)
                && rule != Rule::Waiting
                && answer.has(Message::Waiting) =>
            {
                vec![Rule::Waiting, rule]
            }
            None if answer.has(verdict) && answer.has(Message::Restart) => vec![Rule::Restart],
            _ if has_two_lines => line_rules(rule),
            _ => vec![rule],
        }
    }

    /// A shorter playlist with the same suspects. An endless run is too slow to repeat.
    fn shrunk(&mut self, moves: &[Cell], suspects: &[Rule]) -> Vec<Cell> {
        if self.failure(moves).is_none_or(|answer| answer == Answer::Endless) {
            return moves.to_vec();
        }
        shrink(moves.to_vec(), |candidate| {
            self.reduced(candidate).is_some_and(|(others, _)| {
                others.len() == suspects.len() && others.iter().all(|rule| suspects.contains(rule))
            })
        })
    }
}

fn without(moves: &[Cell], is_dropped: impl Fn(Event) -> bool) -> Vec<Cell> {
    let mut game = Tally::default();
    moves.iter().copied().filter(|&cell| !is_dropped(game.play(cell))).collect()
}
