//! Programs that are only functions, marked through the interface.

#[path = "../../../tests/programs/family.rs"]
mod family;

use clap::ValueEnum;
use itertools::Itertools;

use super::suite::Rule;
use super::*;
use crate::formatter::{Messages, Wording};
use crate::grader::interface::{Assessment, Ending, Exercise, Run, Verdict};
use crate::testing::{Scripted, crash, judged, printing};

/// Each mistake, under the rules it costs.
const MISTAKES: &[(&str, &str)] = &[
    (
        "diagonals",
        "centre-checks-one-diagonal diagonal-steps-by-two no-diagonals \
         no-down-diagonal-for-o no-up-diagonal",
    ),
    (
        "failed-move",
        "array-of-a-hundred corner-is-never-taken drops-repeated-lines \
         failed-move-is-uncounted-twice failed-move-loses-the-turn failed-move-overwrites \
         failed-moves-fill-the-board fails-silently groups-failures-by-player \
         names-the-cells-owner names-the-opponent own-mark-is-free reads-nine-moves \
         reports-a-run-once restart-counts-failed-moves retries-once verdict-before-failures",
    ),
    (
        "restart",
        "fails-after-the-end nine-moves-are-a-tie no-restart no-restart-after-a-ninth-move-win \
         no-restart-after-a-tie no-restart-after-o-wins no-restart-after-o-wins-a-diagonal \
         no-restart-once-a-move-failed plays-on-after-a-win restart-after-every-win \
         restart-before-the-verdict restart-for-each-move restart-needs-two-moves \
         restart-only-on-free-cells restart-only-on-taken-cells",
    ),
    (
        "straight-lines",
        "empty-line-ends-the-search exactly-one-line mistyped-line no-columns no-last-row \
         no-middle-column-for-o no-rows rows-wrap",
    ),
    ("tie", "no-tie tie-at-eight tie-before-diagonals tie-before-lines"),
    ("waiting", "crashes-with-no-moves no-waiting tie-when-nobody-can-win"),
    ("diagonals straight-lines", "checks-from-move-six names-the-next-player o-cannot-win"),
];

/// The mistakes that have no general name, and what is told of each.
const UNNAMED: [(&str, &str); 4] = [
    ("corner-is-never-taken", "O plays 3.3, which is taken, but the program does not report it."),
    (
        "diagonal-steps-by-two",
        "X has no line among 2.2, 3.1, 3.3, but the program says that X wins.",
    ),
    ("mistyped-line", "O has no line among 1.3, 2.3, 3.2, but the program says that O wins."),
    ("rows-wrap", "X has no line among 1.2, 1.3, 2.1, but the program says that X wins."),
];

fn exercise(random: usize, must_be_exact: bool) -> Playlists {
    let messages = Messages::default();
    let comparer = MessageComparer::new(&messages, &[Wording::Example.into()]);
    Playlists::new(Suite::new(false, random, 0, &messages), comparer, must_be_exact)
}

fn assessed(program: impl Fn(&str) -> Run) -> Assessment {
    exercise(0, false).assess(&mut Scripted(program)).unwrap()
}

/// The judge, with `from` replaced in its output.
fn edited(from: &'static str, to: &'static str) -> impl Fn(&str) -> Run {
    move |input| printing(judged(input).replace(from, to))
}

fn of_family(mistake: &str) -> impl Fn(&str) -> Run {
    let mistake = family::Mistake::from_str(mistake, false).unwrap();
    move |input| family::output(mistake, input).map_or_else(crash, printing)
}

/// The rules that are lost, in alphabetical order.
fn lost(assessment: &Assessment) -> String {
    let rules = Rule::ALL.into_iter().zip(&assessment.earned);
    rules.filter(|(_, is_earned)| !**is_earned).map(|(rule, _)| rule.name()).sorted().join(" ")
}

#[test]
fn every_mistake_of_the_family_is_caught_described_and_blamed_once() {
    for (rules, bugs) in MISTAKES {
        for bug in bugs.split(' ') {
            let assessment = assessed(of_family(bug));
            assert_eq!(lost(&assessment), *rules, "{bug}");
            let [mistake] = &assessment.mistakes[..] else { panic!("{bug} is not one mistake") };
            match UNNAMED.iter().find(|(unnamed, _)| *unnamed == bug) {
                Some((_, text)) => assert_eq!((&mistake.id, &*mistake.text), (&None, *text)),
                None => assert!(mistake.id.is_some(), "{bug}: {}", mistake.text),
            }
            assert_ne!(mistake.example.case.expected, mistake.example.output.as_bytes(), "{bug}");
            assert_eq!(
                assessment.unexpected_text.is_some(),
                mistake.example.has_crashed(),
                "{bug}"
            );
        }
    }
}

#[test]
fn a_mistake_is_told_as_behaviour_and_more_cases_change_no_finding() {
    let told = [
        (
            "failed-move-loses-the-turn",
            "After a failed move, the program gives the turn to the other player.",
        ),
        ("no-down-diagonal-for-o", "The program never sees a win for O on 1.1, 2.2, 3.3."),
    ];
    for (bug, text) in told {
        let [few, many] = [0, 200]
            .map(|random| exercise(random, false).assess(&mut Scripted(of_family(bug))).unwrap());
        assert_eq!([&few.mistakes[0].text, &many.mistakes[0].text], [text; 2]);
        assert_eq!(few.earned, many.earned);
    }
}

#[test]
fn a_constant_earns_one_rule_at_most() {
    let everything = "Failed movement of X\nThe winner is: X\nTie\nWaiting for play ...\n";
    let constants =
        [("Waiting for play ...", 1), ("Tie", 1), ("The winner is: X", 0), (everything, 0)];
    for (text, rules) in constants {
        let assessment = assessed(|_| printing(text));
        assert_eq!(assessment.earned.iter().filter(|&&it| it).count(), rules, "{text}");
        assert!(matches!(&assessment.mistakes[..], [only] if only.is_constant));
    }
}

#[test]
fn a_rule_is_earned_only_if_most_of_its_cases_show_it() {
    let reads = |moves: usize| {
        move |input: &str| {
            let read = input.lines().filter(|&line| line != "*").take(moves);
            printing(judged(&(read.map(|line| format!("{line}\n")).join("") + "*\n")))
        }
    };
    // Six moves are enough for some wins, failed moves and moves after the end, but for few.
    for moves in [2, 6] {
        let assessment = assessed(reads(moves));
        assert_eq!(lost(&assessment), "diagonals failed-move restart straight-lines tie");
        let costs = assessment.mistakes.iter().flat_map(|mistake| &mistake.rules);
        assert_eq!(costs.sorted().dedup().join(" "), lost(&assessment));
    }
    // One mistake costs a second rule where it spoils most of that rule's cases.
    assert_eq!(lost(&assessed(of_family("diagonals-wrap"))), "diagonals tie");
    let late = "diagonals failed-move straight-lines tie";
    assert_eq!(lost(&assessed(of_family("drops-the-last-move"))), late);
}

#[test]
fn shared_rows_are_named() {
    let assessment = assessed(|input| match input.lines().count() {
        1 => printing("Waiting for play ...\n"),
        2 => printing("The winner is: X\n"),
        _ => printing("The winner is: X\nRestart the game\n"),
    });
    let ids = assessment.mistakes.iter().map(|mistake| mistake.id.as_deref()).collect_vec();
    assert_eq!(ids, [Some("shared-rows")]);
}

#[test]
fn presentation_costs_no_rule_unless_the_output_must_be_exact() {
    let prompts = assessed(of_family("prompts"));
    assert!(
        lost(&prompts).is_empty() && prompts.cases.iter().all(|it| it.verdict == Verdict::Format)
    );
    assert_eq!(lost(&assessed(of_family("prompts-and-no-tie"))), "tie");
    let exactly = |bug| lost(&exercise(0, true).assess(&mut Scripted(of_family(bug))).unwrap());
    assert_eq!(exactly("zero-for-o"), "diagonals straight-lines");
    assert_eq!(exactly("example-wording"), "");
}

#[test]
fn a_slip_is_quoted_and_the_opposite_is_no_slip() {
    let misspelling = assessed(edited("the game", "game"));
    let note = "A message is misspelt: it should be `Restart the game`, not `Restart game`.";
    assert_eq!((&*lost(&misspelling), &*misspelling.notes[0].text), ("", note));
    assert!(lost(&assessed(edited("is:", "is not"))).contains("straight-lines"));
}

#[test]
fn text_is_strange_if_only_failing_runs_print_it() {
    let strange = |program| assessed(program).unexpected_text;
    assert_eq!(strange(edited("Tie", "Empate")).unwrap(), "Empate");
    assert_eq!(strange(edited("Tie", "The winner is: None")).unwrap(), "The winner is: None");
    assert_eq!(strange(edited("Tie", "")), None);
    let chatty = |own_words: &'static str| {
        move |input: &str| {
            let prompts =
                ["Turn of X: ", "Turn of O: "].iter().cycle().take(input.len() / 4).join("");
            let output = judged(input).replace("Tie", own_words);
            printing(format!("Three in a row wins, or nobody does\n{prompts}{output}"))
        }
    };
    assert_eq!(assessed(chatty("Waiting for play ...")).unexpected_text, None);
    assert!(assessed(chatty("nobody wins")).unexpected_text.unwrap().ends_with("nobody wins"));
}

#[test]
fn a_hang_costs_its_rule_and_spares_the_program_what_needs_it() {
    let hangs_on = |message: &'static str| {
        let hangs = std::cell::RefCell::new(std::collections::HashSet::new());
        let assessment = assessed(|input| match judged(input) {
            output if !output.contains(message) => printing(output),
            _ => {
                hangs.borrow_mut().insert(input.to_owned());
                Run::silent(Ending::Timeout)
            }
        });
        (assessment, hangs.into_inner().len())
    };
    let (on_a_tie, hangs) = hangs_on("Tie");
    assert_eq!((&*lost(&on_a_tie), hangs), ("tie", 1));
    assert_eq!(on_a_tie.mistakes[0].id.as_deref(), Some("tie-never-ends"));
    assert!(on_a_tie.skipped_cases() > 0);
    let (always, hangs) = hangs_on("");
    assert_eq!((always.earned, hangs), (vec![false; 6], 2));
}
