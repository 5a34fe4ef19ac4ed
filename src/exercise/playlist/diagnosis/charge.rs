//! Finds by experiment which rules a program breaks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::game::{Ask, FAILURES, Game, Played};
use super::shrink::failing_alike;
use super::suspects::Background;
use crate::exercise::playlist::compare::Meaning;
use crate::exercise::playlist::suite::Rule;
use crate::formatter::Message;
use crate::rules::{Cell, Event, Tally};

/// Each broken rule, with a game that shows it.
type Charges = BTreeMap<Rule, Game>;

/// A wrong game, and the rules that could be behind it.
struct Failure {
    game: Game,
    suspects: Vec<Rule>,
}

/// The broken rules. The core suite is traced first, and each further case against its result
/// alone. So more cases can add a broken rule, but never remove one.
pub fn charge(played: Played, ask: &mut Ask) -> Charges {
    let mut core: Vec<&Game> = played.core.iter().collect();
    core.sort_by_cached_key(|game| (is_long(game), game.complexity()));
    let mut tracer = Tracer { ask, broken: Charges::new(), background: Background::of(&core) };
    if tracer.background.in_place_of_waiting.is_some() {
        let started =
            core.iter().find(|game| game.rule() == Rule::Waiting && !game.moves.is_empty());
        tracer.broken.extend(started.map(|&game| (Rule::Waiting, game.clone())));
    }
    while let Some((rule, game)) = tracer.next_charge(&core) {
        tracer.broken.insert(rule, game);
    }

    let mut charges = without_side_effects(&tracer.broken, tracer.ask);
    for rule in Rule::ALL {
        if !charges.contains_key(&rule) && !mostly_works(rule, &core) {
            // If every case of the rule was skipped, a game that did not end is to blame.
            let own =
                core.iter().find(|game| game.rule() == rule && !shows_at_work(game, rule, &core));
            let shown = own.copied().or_else(|| played.all().find(|game| game.is_endless()));
            charges.extend(shown.map(|game| (rule, game.clone())));
        }
    }
    tracer.broken.extend(charges.clone());
    for failure in played.more.iter().filter_map(|game| tracer.trace(game, &[])) {
        charges.entry(failure.suspects[0]).or_insert(failure.game);
    }
    charges
}

/// Traces wrong games to the rules behind them.
struct Tracer<'a, 'b> {
    ask: &'a mut Ask<'b>,
    broken: Charges,
    background: Background,
}

impl Tracer<'_, '_> {
    /// The next rule to count as broken, while some failure is unexplained. Failures with one
    /// suspect come first, since one with several is explained once any of them is broken.
    fn next_charge(&mut self, core: &[&Game]) -> Option<(Rule, Game)> {
        let mut ambiguous: Vec<Failure> = Vec::new();
        for game in core {
            match self.trace(game, &ambiguous) {
                Some(Failure { game, suspects }) if suspects.len() == 1 => {
                    return Some((suspects[0], game));
                }
                failure => ambiguous.extend(failure),
            }
        }
        let simplest = ambiguous.iter().min_by_key(|failure| failure.game.moves.len())?;
        // A false win is shrunk, so that its remaining marks show which kind of line it is like.
        let game = match simplest.suspects.iter().all(|rule| rule.is_about_lines()) {
            true => failing_alike(simplest.game.clone(), self.ask),
            false => simplest.game.clone(),
        };
        let explains =
            |rule| ambiguous.iter().filter(|failure| failure.suspects.contains(&rule)).count();
        // A rule that never works is the likeliest, and then one that explains the most failures.
        let mut likely = self.background.suspects(&game);
        likely.retain(|rule| !self.broken.contains_key(rule));
        let rule = likely.into_iter().min_by_key(|&r| Reverse((never_works(r, core), explains(r))));
        Some((rule.unwrap_or(simplest.suspects[0]), game))
    }

    /// The failure in `game`, unless a broken rule explains it or it is like a `known` one.
    fn trace(&mut self, game: &Game, known: &[Failure]) -> Option<Failure> {
        let is_about_broken =
            |rule: &Rule| rule.is_about_wasted_moves() && self.broken.contains_key(rule);
        if !self.is_wrong(game) || Rule::needed_by(&game.moves).iter().any(is_about_broken) {
            return None;
        }
        let isolated = self.isolated(game);
        let failure = self.unexplained(isolated, known)?;
        let cut = self.cut_at_wrong_move(failure.game);
        self.unexplained(cut, known)
    }

    fn unexplained(&self, game: Game, known: &[Failure]) -> Option<Failure> {
        let suspects = self.background.suspects(&game);
        let is_explained = suspects.iter().any(|rule| self.broken.contains_key(rule))
            || known.iter().any(|failure| failure.suspects == suspects);
        (!is_explained).then_some(Failure { game, suspects })
    }

    /// `game` without its failed moves and the moves after its end, as far as it stays wrong.
    fn isolated(&mut self, game: &Game) -> Game {
        let droppable: [fn(Event) -> bool; 3] = [
            |event| !matches!(event, Event::Placed(_)),
            |event| event == Event::Extra,
            |event| matches!(event, Event::Failed(_)),
        ];
        let simpler = droppable.into_iter().find_map(|is_dropped| {
            let (mut tally, mut moves) = (Tally::default(), game.moves.clone());
            moves.retain(|&cell| !is_dropped(tally.play(cell)));
            self.wrong_game(&moves)
        });
        simpler.unwrap_or_else(|| game.clone())
    }

    /// `game` up to a move at which the output turns from right to wrong. That is most often the
    /// last one, so the search starts there, and then halves.
    fn cut_at_wrong_move(&mut self, mut game: Game) -> Game {
        let (mut shortest, mut length) = (0, game.moves.len().saturating_sub(1));
        while shortest < game.moves.len() {
            match self.wrong_game(&game.moves[..length]) {
                Some(shorter) => game = shorter,
                None => shortest = length + 1,
            }
            length = (shortest + game.moves.len()) / 2;
        }
        game
    }

    fn wrong_game(&mut self, moves: &[Cell]) -> Option<Game> {
        (self.ask)(moves).filter(|game| self.is_wrong(game))
    }

    /// Whether `game` is wrong, leaving aside a waiting or restart message whose rule is charged.
    fn is_wrong(&self, game: &Game) -> bool {
        let is_unfinished = game.verdict() == Message::Waiting;
        let counts = |said: &&Meaning| match said {
            _ if is_unfinished && self.background.stands_for_waiting(**said) => false,
            Meaning::Message(Message::Waiting) => !self.broken.contains_key(&Rule::Waiting),
            Meaning::Message(Message::Restart) => !self.broken.contains_key(&Rule::Restart),
            _ => true,
        };
        // A program that prints the waiting message elsewhere but not here may have stopped early.
        let fails_to_wait = is_unfinished
            && self.background.in_place_of_waiting.is_none()
            && !game.has(Message::Waiting);
        game.is_endless()
            || fails_to_wait
            || !game.said.iter().filter(counts).eq(game.right().said.iter().filter(counts))
    }
}

/// `broken` without the later rules that one mistake in reading the playlist spoils: failing past
/// nine moves, or reading a move late. Both kinds of line are always kept.
fn without_side_effects(broken: &Charges, ask: &mut Ask) -> Charges {
    let mut charges = Charges::new();
    for (&rule, game) in broken {
        let is_side_effect = !rule.is_about_lines()
            && charges.values().any(|first| {
                is_long(first) && is_long(game) || reads_late(game, ask) && reads_late(first, ask)
            });
        if !is_side_effect {
            charges.insert(rule, game.clone());
        }
    }
    charges
}

/// Whether `game` has more moves than the board has cells, which a program may not expect.
fn is_long(game: &Game) -> bool {
    game.moves.len() > Cell::ALL.len()
}

/// Whether the program takes no notice of the last move until another follows it.
fn reads_late(game: &Game, ask: &mut Ask) -> bool {
    let Some((&last, before)) = game.moves.split_last() else { return false };
    game.said == Game::judged(before).said
        && ask(&[&game.moves[..], &[last]].concat())
            .is_some_and(|longer| longer.said.starts_with(&game.right().said))
}

/// Whether the rule's message is right in most of its own cases.
fn mostly_works(rule: Rule, core: &[&Game]) -> bool {
    let own = core.iter().filter(|game| game.rule() == rule);
    2 * own.clone().filter(|game| shows_at_work(game, rule, core)).count() > own.count()
}

fn never_works(rule: Rule, core: &[&Game]) -> bool {
    !core.iter().any(|game| shows_at_work(game, rule, core))
}

/// Whether `game` has the rule's message in its place, and the program does not always print it.
fn shows_at_work(game: &Game, rule: Rule, core: &[&Game]) -> bool {
    let kinds: &[Message] = match rule {
        Rule::FailedMove => &FAILURES,
        Rule::Restart => &[Message::Restart],
        _ => &[game.verdict()],
    };
    let wanted = game.right().among(kinds);
    let is_not_constant = |&message: &Message| core.iter().any(|other| !other.has(message));
    Rule::needed_by(&game.moves).contains(&rule)
        && game.among(kinds) == wanted
        && (game.is_right() || wanted.iter().all(is_not_constant))
}
