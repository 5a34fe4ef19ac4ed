//! The playlist exercise with its built-in suite. The mark is by rule and not by case, so that one
//! mistake costs the same however many cases it spoils.

use itertools::Itertools;

use super::compare::MessageComparer;
use super::constant::constant_mistake;
use super::diagnosis::{Diagnosis, Game, SuiteGames, diagnose};
use super::playlist_result::PlaylistResult;
use super::presentation;
use super::runner::PlaylistRunner;
use super::suite::{Playlist, Rule, Suite};
use super::unexpected_text::unexpected_text;
use crate::grader::interface::{
    Assessment, CaseLabel, CaseResult, Criterion, Exercise, Mistake, Rubric, RunError, Runs,
    Verdict,
};
use crate::rules::Tally;

/// How many games are tried to see whether a file prints any of the messages.
const TRIAL_GAMES: usize = 4;

pub struct Playlists {
    suite: Suite,
    /// The indices of the suite's playlists, in the order in which they are run.
    order: Vec<usize>,
    comparer: MessageComparer,
    must_be_exact: bool,
    rubric: Rubric,
}

impl Playlists {
    pub fn new(suite: Suite, comparer: MessageComparer, must_be_exact: bool) -> Playlists {
        // The simplest cases come first, so that a timeout is blamed on the right rule. The core
        // suite comes before any added case, so that adding cases cannot get a core case skipped.
        let order = (0..suite.playlists.len()).sorted_by_cached_key(|&index| {
            let moves = suite.playlists[index].moves.as_deref().unwrap_or_default();
            let marks = Tally::of(moves).referee.board().taken().count();
            (index >= suite.core, Rule::of(moves).layer(), marks, moves.len())
        });
        let criterion = |rule: Rule| Criterion {
            name: rule.name().into(),
            rule: rule.name(),
            sentence: rule.sentence(),
            is_hidden: false,
        };
        let rubric = Rubric {
            criteria: Rule::ALL.map(criterion).into(),
            noun: "rule",
            cases: suite
                .playlists
                .iter()
                .map(|it| CaseLabel { name: it.case.name.clone(), rule: rule_of(&it.moves).name() })
                .collect(),
        };
        Playlists { order: order.collect(), suite, comparer, must_be_exact, rubric }
    }

    fn in_order(&self) -> impl Iterator<Item = &Playlist> {
        self.order.iter().map(|&index| &self.suite.playlists[index])
    }

    /// Each broken rule is in one of the mistakes. The first `core_count` of `ran` are core cases.
    fn mistakes(
        &self,
        ran: &[&PlaylistResult],
        core_count: usize,
        runner: &mut PlaylistRunner,
    ) -> Result<Vec<Mistake>, RunError> {
        let games = ran.iter().filter_map(|result| result.game(&self.comparer)).collect_vec();
        let (core, added) = games.split_at(core_count);
        let behaviour =
            |game: &'_ Game| (game.printed.clone(), game.bad_end.filter(|_| game.is_endless()));
        let ignores_its_input = core.iter().map(behaviour).all_equal();
        if ignores_its_input {
            let lost = Rule::ALL.into_iter().filter(|&rule| {
                let own = games.iter().filter(|game| game.rule() == rule).collect_vec();
                own.is_empty() || own.iter().any(|game| !game.is_right())
            });
            let lost = lost.map(Rule::name).collect();
            return Ok(Vec::from_iter(constant_mistake(ran, lost, &self.comparer)));
        }
        let may_name = self.comparer.can_tell_messages_apart();
        let diagnosed =
            diagnose(SuiteGames { core, added }, may_name, &mut |moves| runner.play_game(moves));
        runner.check_no_error()?;
        let mut mistakes = Vec::new();
        for Diagnosis { id, text, rules, example } in diagnosed {
            let unnamed = || format!("Some other mistake in `{}`.", rules[0].name());
            let topic = Some(if id.is_some() { text.clone() } else { unnamed() });
            let rules = rules.into_iter().map(Rule::name).collect();
            let in_suite = ran.iter().find(|result| result.moves.as_ref() == Some(&example.moves));
            let result = runner.run_moves(&example.moves)?.or_else(|| in_suite.copied().cloned());
            let example = result.map(|result| result.explained(&self.comparer));
            mistakes.extend(example.map(|example| Mistake {
                id,
                text,
                topic,
                is_constant: false,
                rules,
                example,
            }));
        }
        Ok(mistakes)
    }
}

impl Exercise for Playlists {
    fn rubric(&self) -> &Rubric {
        &self.rubric
    }

    fn gives_answers(&self, runs: &mut dyn Runs) -> Result<bool, RunError> {
        let unlike = self.in_order().unique_by(|it| rule_of(&it.moves)).take(TRIAL_GAMES);
        let results = PlaylistRunner::new(runs, &self.comparer)?.run_all(&unlike.collect_vec())?;
        Ok(results.iter().flatten().any(PlaylistResult::has_messages))
    }

    fn assess(&self, runs: &mut dyn Runs) -> Result<Assessment, RunError> {
        let mut runner = PlaylistRunner::new(runs, &self.comparer)?;
        let results = runner.run_all(&self.in_order().collect_vec())?;
        let ran = results.iter().flatten().collect_vec();
        runner.check_deterministic(&ran)?;

        let core = results[..self.suite.core].iter().flatten().count();
        let mistakes = self.mistakes(&ran, core, &mut runner)?;
        let inexact = if self.must_be_exact { inexact_rules(&ran, core) } else { Vec::new() };
        let is_earned = |rule: Rule| {
            !inexact.contains(&rule) && !mistakes.iter().any(|it| it.rules.contains(&rule.name()))
        };
        let mut cases = vec![CaseResult::SKIPPED; results.len()];
        for (&index, result) in self.order.iter().zip(&results) {
            if let Some(result) = result {
                cases[index] = result.case_result(self.must_be_exact);
            }
        }
        let earned = Rule::ALL.map(is_earned).into();
        Ok(Assessment {
            earned,
            cases,
            mistakes,
            notes: presentation::notes(&ran),
            presentation_example: presentation::example(&ran, &self.comparer),
            unexpected_text: unexpected_text(&ran, &mut runner)?,
            ..Assessment::default()
        })
    }
}

fn rule_of(moves: &Option<Vec<crate::rules::Cell>>) -> Rule {
    Rule::of(moves.as_deref().unwrap_or_default())
}

/// The rules that faults of presentation cost, when the output must be exact.
///
/// A case with the right messages and a flaw costs its rule, unless a rule that is already lost explains it. For example, a
/// misspelt `Tie` spoils a case of `restart` that ends in a tie. If other cases of `restart` are
/// exact, only `tie` is lost. Only the first `core` cases can excuse others, so added cases never
/// raise a mark.
fn inexact_rules(ran: &[&PlaylistResult], core: usize) -> Vec<Rule> {
    let exact = ran[..core].iter().filter(|result| result.verdict(true) == Verdict::Ok);
    let rules_with_an_exact_case = exact.map(|result| rule_of(&result.moves)).collect_vec();
    let (mut lost_in_core, mut lost_in_added) = (Vec::new(), Vec::new());
    // The simplest cases come first, so a rule is lost before the cases that it can excuse.
    for (index, result) in ran.iter().enumerate() {
        let rule = rule_of(&result.moves);
        let needed = Rule::needed_by(result.moves.as_deref().unwrap_or_default());
        let is_excused = needed.iter().any(|other| lost_in_core.contains(other))
            && rules_with_an_exact_case.contains(&rule);
        if result.lenient_verdict() != Verdict::Format || is_excused {
            continue;
        }
        if index < core {
            lost_in_core.push(rule);
        } else {
            lost_in_added.push(rule);
        }
    }
    [lost_in_core, lost_in_added].concat()
}
