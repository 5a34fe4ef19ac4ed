//! Works out which rules a program breaks.
//!
//! One mistake can spoil the cases of several rules. A program that misses diagonals also fails the
//! cases of `restart` that are won on a diagonal, and it should lose only `diagonals`. So each
//! wrong game is simplified for as long as it stays wrong. A rule is then blamed only if no rule
//! that is already blamed could explain that game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::game::{FAILURES, Game, PlayGame, SuiteGames};
use super::shrink::shortest_like;
use super::suspects::SuiteEvidence;
use crate::exercise::playlist::compare::Meaning;
use crate::exercise::playlist::suite::Rule;
use crate::formatter::Message;
use crate::rules::{Cell, Event, Tally};

/// Each broken rule, with a game that shows it.
type BrokenRules = BTreeMap<Rule, Game>;

/// A wrong game, and the rules that could be behind it.
struct Failure {
    game: Game,
    suspects: Vec<Rule>,
}

/// The core suite is traced first. Each added case is then traced by itself against that result, so
/// added cases can add a broken rule and never remove one.
pub fn broken_rules(games_run: SuiteGames, play_game: &mut PlayGame) -> BrokenRules {
    let mut core: Vec<&Game> = games_run.core.iter().collect();
    core.sort_by_cached_key(|game| (is_long(game), game.complexity()));
    let mut tracer =
        Tracer { play_game, broken: BrokenRules::new(), evidence: SuiteEvidence::of(&core) };
    if tracer.evidence.in_place_of_waiting.is_some() {
        let started =
            core.iter().find(|game| game.rule() == Rule::Waiting && !game.moves.is_empty());
        tracer.broken.extend(started.map(|&game| (Rule::Waiting, game.clone())));
    }
    while let Some((rule, game)) = tracer.next_broken_rule(&core) {
        tracer.broken.insert(rule, game);
    }

    let mut blamed = without_side_effects(&tracer.broken, tracer.play_game);
    for rule in Rule::ALL {
        if !blamed.contains_key(&rule) && !mostly_works(rule, &core) {
            // If every case of the rule was skipped, a game that did not end is to blame.
            let own = core
                .iter()
                .find(|game| game.rule() == rule && !shows_rule_working(game, rule, &core));
            let shown = own.copied().or_else(|| games_run.all().find(|game| game.is_endless()));
            blamed.extend(shown.map(|game| (rule, game.clone())));
        }
    }
    tracer.broken.extend(blamed.clone());
    for failure in games_run.added.iter().filter_map(|game| tracer.trace(game, &[])) {
        blamed.entry(failure.suspects[0]).or_insert(failure.game);
    }
    blamed
}

/// Traces wrong games to the rules behind them.
struct Tracer<'a, 'b> {
    play_game: &'a mut PlayGame<'b>,
    broken: BrokenRules,
    evidence: SuiteEvidence,
}

impl Tracer<'_, '_> {
    /// The next rule to blame, or `None` once every failure is explained. A failure with one
    /// suspect goes first, since blaming that rule may explain a failure with several.
    fn next_broken_rule(&mut self, core: &[&Game]) -> Option<(Rule, Game)> {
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
        let game = if simplest.suspects.iter().all(|rule| rule.is_about_lines()) {
            shortest_like(simplest.game.clone(), self.play_game)
        } else {
            simplest.game.clone()
        };
        let explains =
            |rule| ambiguous.iter().filter(|failure| failure.suspects.contains(&rule)).count();
        // A rule that never works is the likeliest, and then one that explains the most failures.
        let mut likely = self.evidence.suspects(&game);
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
        let suspects = self.evidence.suspects(&game);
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
        (self.play_game)(moves).filter(|game| self.is_wrong(game))
    }

    /// Whether `game` is wrong, leaving aside a waiting or restart message whose rule is already blamed.
    fn is_wrong(&self, game: &Game) -> bool {
        let is_unfinished = game.verdict() == Message::Waiting;
        let counts = |printed: &&Meaning| match printed {
            _ if is_unfinished && self.evidence.stands_for_waiting(**printed) => false,
            Meaning::Message(Message::Waiting) => !self.broken.contains_key(&Rule::Waiting),
            Meaning::Message(Message::Restart) => !self.broken.contains_key(&Rule::Restart),
            _ => true,
        };
        // A program that prints the waiting message elsewhere but not here may have stopped early.
        let fails_to_wait = is_unfinished
            && self.evidence.in_place_of_waiting.is_none()
            && !game.has(Message::Waiting);
        game.is_endless()
            || fails_to_wait
            || !game.printed.iter().filter(counts).eq(game.right().printed.iter().filter(counts))
    }
}

/// Some mistakes are in how a playlist is read, and so spoil several rules: failing after nine
/// moves, or acting on each move one line late. Such a mistake costs only the first of those rules.
/// A broken rule about lines is never dropped.
fn without_side_effects(broken: &BrokenRules, play_game: &mut PlayGame) -> BrokenRules {
    let mut blamed = BrokenRules::new();
    for (&rule, game) in broken {
        let is_side_effect = !rule.is_about_lines()
            && blamed.values().any(|first| {
                is_long(first) && is_long(game)
                    || reads_late(game, play_game) && reads_late(first, play_game)
            });
        if !is_side_effect {
            blamed.insert(rule, game.clone());
        }
    }
    blamed
}

/// Whether `game` has more moves than the board has cells, which a program may not expect.
fn is_long(game: &Game) -> bool {
    game.moves.len() > Cell::ALL.len()
}

/// Whether the program takes no notice of the last move until another follows it.
fn reads_late(game: &Game, play_game: &mut PlayGame) -> bool {
    let Some((&last, before)) = game.moves.split_last() else { return false };
    game.printed == Game::judged(before).printed
        && play_game(&[&game.moves[..], &[last]].concat())
            .is_some_and(|longer| longer.printed.starts_with(&game.right().printed))
}

/// Whether the rule's message is right in most of its own cases.
fn mostly_works(rule: Rule, core: &[&Game]) -> bool {
    let own = core.iter().filter(|game| game.rule() == rule);
    2 * own.clone().filter(|game| shows_rule_working(game, rule, core)).count() > own.count()
}

fn never_works(rule: Rule, core: &[&Game]) -> bool {
    !core.iter().any(|game| shows_rule_working(game, rule, core))
}

/// Whether `game` has the rule's message in its place, and the program does not always print it.
fn shows_rule_working(game: &Game, rule: Rule, core: &[&Game]) -> bool {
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
