//! Works out which rules a program breaks.
//!
//! One mistake can spoil the cases of several rules. A program that misses diagonals also fails the
//! cases of `restart` that are won on a diagonal, and it should lose only `diagonals`. So each
//! wrong game is simplified for as long as it stays wrong. A rule is then blamed only if no rule
//! that is already blamed could explain that game.
//!
//! Last, a rule is also lost if it fails in half of its own cases, whatever the cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::game::{FAILED_MOVE_MESSAGES, Game, PlayGame, SuiteGames};
use super::shrink::shortest_like;
use super::suspects::SuiteEvidence;
use crate::exercise::playlist::compare::Meaning;
use crate::exercise::playlist::suite::Rule;
use crate::formatter::Message;
use crate::rules::{Cell, Event, Tally};

/// Each broken rule, with a game that shows it.
type BrokenRules = BTreeMap<Rule, Game>;

/// A wrong game, and the rules that could be behind it.
struct WrongGame {
    game: Game,
    suspects: Vec<Rule>,
}

/// A rule is *blamed* if it explains some wrong game, and *lost* if it costs marks. This returns the
/// lost rules.
pub fn broken_rules(games_run: SuiteGames, play_game: &mut PlayGame) -> BrokenRules {
    let mut core: Vec<&Game> = games_run.core.iter().collect();
    core.sort_by_cached_key(|game| (is_long(game), game.complexity()));
    let mut tracer =
        Tracer { play_game, blamed: BrokenRules::new(), evidence: SuiteEvidence::of(&core) };
    tracer.blame_rules_for(&core);
    let mut lost = without_side_effects(&tracer.blamed, tracer.play_game);
    add_rules_that_seldom_work(&mut lost, &core, games_run);

    // Each added case is traced by itself, so it can add a broken rule and never remove one.
    // A rule that is lost already explains an added case too.
    tracer.blamed.extend(lost.clone());
    for wrong in games_run.added.iter().filter_map(|game| tracer.trace(game, &[])) {
        lost.entry(wrong.suspects[0]).or_insert(wrong.game);
    }
    lost
}

/// A rule whose message is wrong in half of its own cases is lost, even if another rule explains why.
fn add_rules_that_seldom_work(lost: &mut BrokenRules, core: &[&Game], games_run: SuiteGames) {
    for rule in Rule::ALL {
        if lost.contains_key(&rule) || mostly_works(rule, core) {
            continue;
        }
        let fails_it = |game: &&Game| game.rule() == rule && !shows_rule_working(game, rule, core);
        // If every case of the rule was skipped, a game that did not end is to blame.
        let example = core.iter().copied().find(fails_it);
        let example = example.or_else(|| games_run.all().find(|game| game.is_endless()));
        lost.extend(example.map(|game| (rule, game.clone())));
    }
}

/// Traces wrong games to the rules behind them.
struct Tracer<'a, 'b> {
    play_game: &'a mut PlayGame<'b>,
    /// The rules that explain the wrong games traced so far.
    blamed: BrokenRules,
    evidence: SuiteEvidence,
}

impl Tracer<'_, '_> {
    /// Blames one rule after another, until every wrong game of `core` is explained.
    fn blame_rules_for(&mut self, core: &[&Game]) {
        let unfinished =
            core.iter().find(|game| game.rule() == Rule::Waiting && !game.moves.is_empty());
        if !self.evidence.ever_prints_waiting()
            && let Some(&game) = unfinished
        {
            self.blamed.insert(Rule::Waiting, game.clone());
        }
        while let Some((rule, game)) = self.next_broken_rule(core) {
            self.blamed.insert(rule, game);
        }
    }

    /// The next rule to blame, or `None` once every failure is explained. A failure with one
    /// suspect goes first, since blaming that rule may explain a failure with several.
    fn next_broken_rule(&mut self, core: &[&Game]) -> Option<(Rule, Game)> {
        let mut ambiguous: Vec<WrongGame> = Vec::new();
        for game in core {
            match self.trace(game, &ambiguous) {
                Some(WrongGame { game, suspects }) if suspects.len() == 1 => {
                    return Some((suspects[0], game));
                }
                wrong => ambiguous.extend(wrong),
            }
        }
        let simplest = ambiguous.iter().min_by_key(|wrong| wrong.game.moves.len())?;
        // A false win is shrunk, so that its remaining marks show which kind of line it is like.
        let game = if simplest.suspects.iter().all(|rule| rule.is_about_lines()) {
            shortest_like(simplest.game.clone(), self.play_game)
        } else {
            simplest.game.clone()
        };
        let explains =
            |rule| ambiguous.iter().filter(|wrong| wrong.suspects.contains(&rule)).count();
        // A rule that never works is the likeliest, and then one that explains the most failures.
        let mut likely = self.evidence.suspects(&game);
        likely.retain(|rule| !self.blamed.contains_key(rule));
        let rule = likely.into_iter().min_by_key(|&r| Reverse((never_works(r, core), explains(r))));
        Some((rule.unwrap_or(simplest.suspects[0]), game))
    }

    /// The failure in `game`, unless a broken rule explains it or it is like a `known` one.
    fn trace(&mut self, game: &Game, known: &[WrongGame]) -> Option<WrongGame> {
        let is_about_broken =
            |rule: &Rule| rule.is_about_wasted_moves() && self.blamed.contains_key(rule);
        if !self.has_unexplained_error(game)
            || Rule::needed_by(&game.moves).iter().any(is_about_broken)
        {
            return None;
        }
        let isolated = self.isolated(game);
        let wrong = self.unexplained(isolated, known)?;
        let cut = self.cut_at_wrong_move(wrong.game);
        self.unexplained(cut, known)
    }

    fn unexplained(&self, game: Game, known: &[WrongGame]) -> Option<WrongGame> {
        let suspects = self.evidence.suspects(&game);
        let is_explained = suspects.iter().any(|rule| self.blamed.contains_key(rule))
            || known.iter().any(|wrong| wrong.suspects == suspects);
        (!is_explained).then_some(WrongGame { game, suspects })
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
            self.replay_if_wrong(&moves)
        });
        simpler.unwrap_or_else(|| game.clone())
    }

    /// `game` up to a move at which the output turns from right to wrong. This is a binary search
    /// whose first probe drops only the last move, since that is most often the one.
    fn cut_at_wrong_move(&mut self, mut game: Game) -> Game {
        let mut low = 0;
        let mut probe = game.moves.len().saturating_sub(1);
        while low < game.moves.len() {
            match self.replay_if_wrong(&game.moves[..probe]) {
                Some(shorter) => game = shorter,
                None => low = probe + 1,
            }
            let high = game.moves.len();
            probe = (low + high) / 2;
        }
        game
    }

    fn replay_if_wrong(&mut self, moves: &[Cell]) -> Option<Game> {
        (self.play_game)(moves).filter(|game| self.has_unexplained_error(game))
    }

    /// Whether `game` is wrong, leaving aside a waiting or restart message whose rule is already blamed.
    fn has_unexplained_error(&self, game: &Game) -> bool {
        let is_unfinished = game.result_message() == Message::Waiting;
        let is_compared = |printed: &&Meaning| match printed {
            _ if is_unfinished && self.evidence.stands_for_waiting(**printed) => false,
            Meaning::Message(Message::Waiting) => !self.blamed.contains_key(&Rule::Waiting),
            Meaning::Message(Message::Restart) => !self.blamed.contains_key(&Rule::Restart),
            _ => true,
        };
        // If the program prints the waiting message in other games, leaving it out here is an error
        // of its own: it may have stopped early.
        let fails_to_wait = is_unfinished
            && self.evidence.ever_prints_waiting()
            && !game.did_print(Message::Waiting);
        game.is_endless()
            || fails_to_wait
            || !game.printed.iter().filter(is_compared).eq(game
                .expected()
                .printed
                .iter()
                .filter(is_compared))
    }
}

/// Some mistakes are in how a playlist is read, and so spoil several rules: failing after nine
/// moves, or acting on each move one line late. Such a mistake costs only the first of those rules.
/// A broken rule about lines is never dropped.
fn without_side_effects(blamed: &BrokenRules, play_game: &mut PlayGame) -> BrokenRules {
    let mut lost = BrokenRules::new();
    for (&rule, game) in blamed {
        let is_side_effect = !rule.is_about_lines()
            && lost.values().any(|first| {
                is_long(first) && is_long(game)
                    || reads_late(game, play_game) && reads_late(first, play_game)
            });
        if !is_side_effect {
            lost.insert(rule, game.clone());
        }
    }
    lost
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
            .is_some_and(|longer| longer.printed.starts_with(&game.expected().printed))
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
        Rule::FailedMove => &FAILED_MOVE_MESSAGES,
        Rule::Restart => &[Message::Restart],
        _ => &[game.result_message()],
    };
    let wanted = game.expected().printed_among(kinds);
    let is_not_constant = |&message: &Message| core.iter().any(|other| !other.did_print(message));
    Rule::needed_by(&game.moves).contains(&rule)
        && game.printed_among(kinds) == wanted
        && (game.is_right() || wanted.iter().all(is_not_constant))
}
