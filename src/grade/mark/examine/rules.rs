//! Findings on a suite that triqui made: which of the six rules are lost, and why.

use super::{Questioner, Seen, constant_mistake};
use crate::{
    formatter::Message,
    grade::{
        diagnosis::{Diagnosed, Game, Played, diagnose},
        mark::findings::{Findings, Loss, Mistake},
        observe::Verdict,
        suite::Rule,
    },
};

pub fn findings(seen: &[Seen], questioner: &mut Questioner) -> Findings {
    let (core, more): (Vec<Seen>, Vec<Seen>) = seen.iter().partition(|(case, _)| case.is_core);
    let [core_games, more_games] = [&core, &more].map(|seen| -> Vec<Game> {
        let games =
            seen.iter().map(|(case, seen)| Some(questioner.remember(case.moves.as_ref()?, seen)));
        games.flatten().collect()
    });
    let gist = |game: &Game| (game.said.clone(), game.is_endless().then_some(game.stop));
    let mistakes = if core_games.windows(2).all(|pair| gist(&pair[0]) == gist(&pair[1])) {
        let lost = Rule::ALL.into_iter().filter(|&rule| !passes_every_case(rule, seen));
        constant_mistake(seen, lost.collect(), questioner.terms).into_iter().collect()
    } else {
        diagnosed(Played { core: &core_games, more: &more_games }, questioner)
    };

    let mut findings = Findings { mistakes, ..Findings::default() };
    for (index, mistake) in findings.mistakes.iter().enumerate() {
        for &rule in &mistake.rules {
            findings.losses.entry(rule).or_insert(Loss::Mistake(index));
        }
    }
    if questioner.terms.is_as_diff() {
        for rule in lost_to_presentation(&core, &more) {
            findings.losses.entry(rule).or_insert(Loss::Presentation);
        }
    }
    findings
}

fn passes_every_case(rule: Rule, seen: &[Seen]) -> bool {
    let mut own = seen.iter().filter(|(case, _)| case.rule == rule).peekable();
    own.peek().is_some() && own.all(|(_, seen)| seen.has_right_messages())
}

fn diagnosed(played: Played, questioner: &mut Questioner) -> Vec<Mistake> {
    let texts = Message::ALL.map(|message| questioner.terms.messages.text(message));
    // Where two messages read alike, what a program meant cannot be told.
    let may_name = (1..texts.len()).all(|index| !texts[..index].contains(&texts[index]));
    let diagnosed = diagnose(played, may_name, &mut |moves| questioner.ask(moves));
    let mistakes = diagnosed.into_iter().filter_map(|Diagnosed { id, text, rules, example }| {
        let example = questioner.run(&example.moves)?;
        Some(Mistake { id, text, is_constant: false, rules, example })
    });
    mistakes.collect()
}

/// An inexact case costs its rule, unless a simpler rule that it needs explains it. A rule whose
/// every case is inexact is lost regardless. Only the core suite can excuse a case, so that more
/// cases never raise a mark.
fn lost_to_presentation(core: &[Seen], more: &[Seen]) -> Vec<Rule> {
    let exact = core.iter().filter(|(_, seen)| seen.verdict(true) == Verdict::Ok);
    let ever_exact: Vec<Rule> = exact.map(|(case, _)| case.rule).collect();
    let cost = |&(case, seen): &Seen, lost: &[Rule]| {
        let needed = case.moves.as_deref().map(Rule::needed_by).unwrap_or_default();
        let is_explained =
            needed.iter().any(|rule| lost.contains(rule)) && ever_exact.contains(&case.rule);
        (!seen.flaws().is_empty() && !is_explained).then_some(case.rule)
    };
    let mut lost = Vec::new();
    for seen in core {
        lost.extend(cost(seen, &lost));
    }
    more.iter().filter_map(|seen| cost(seen, &lost)).chain(lost.clone()).collect()
}
