use super::*;
use crate::testing::{Scripted, crash, printing};

const SUMS: [&str; 4] = ["7", "2", "25", "-9"];

/// Each case's input is its index, and its answer is `form` with `@` for one of `answers`.
fn exercise(form: &str, answers: &[&str], tolerance: Option<f64>) -> Cases {
    let case = |(index, answer): (usize, &&str)| Case {
        name: index.to_string(),
        input: format!("{index}\n").into(),
        expected: format!("{}\n", form.replace('@', answer)).into(),
        file: None,
    };
    Cases::new(answers.iter().enumerate().map(case).collect(), tolerance, false)
}

fn assessed(exercise: &Cases, program: impl Fn(usize) -> Run) -> Assessment {
    exercise.assess(&mut Scripted(|input: &str| program(input.trim().parse().unwrap()))).unwrap()
}

/// The different verdicts on a program that prints each sum in this form.
fn on_sums(exercise: &Cases, form: &str) -> Vec<Verdict> {
    let assessment = assessed(exercise, |index| printing(form.replace('@', SUMS[index])));
    assessment.cases.into_iter().map(|(verdict, _)| verdict).unique().collect()
}

#[test]
fn another_word_is_wrong_however_near() {
    let sums = exercise("@", &SUMS, None);
    for form in ["1@", "@.5", "@.0", "0 @", "@ @", "-@", "The sum is @", "0\n@", "@\n0", ""] {
        assert_eq!(on_sums(&sums, form), [Verdict::Wrong], "{form}");
    }
    let letters = assessed(&exercise("@", &["AB", "CD"], None), |at| printing(["ab", "CD"][at]));
    assert_eq!(letters.earned, [false, true]);
}

#[test]
fn spacing_prompts_and_farewells_are_presentation() {
    let sums = exercise("Two numbers > @ is the sum", &SUMS, None);
    for form in ["Two numbers > @ is the sum", "\u{feff}Two numbers > @ is the sum\r\n"] {
        assert_eq!(on_sums(&sums, form), [Verdict::Ok], "{form}");
    }
    let forms = ["Two numbers >@ is  the\nsum ", "@ is the sum", "Hi\nNumbers?@ is the sum\nBye\n"];
    for form in forms {
        assert_eq!(on_sums(&sums, form), [Verdict::Format], "{form}");
    }
    assert_eq!(on_sums(&sums, "Two numbers > @ is the total"), [Verdict::Wrong]);
}

#[test]
fn what_every_case_expects_is_missed_unless_it_only_asks_or_labels() {
    let forms = [
        ("@\nEqual: no", "@\nEqual: yes", Some("Equal: no")),
        ("@\nEqual: no", "@", Some("Equal: no")),
        ("Equal: no\n@", "Equal: yes\n@", Some("Equal: no")),
        ("Equal: no\nSum: @", "Equal: yes\nSum: @", Some("Equal: no")),
        ("Equal: no, sum: @", "Equal: yes, sum: @", Some("Equal: no, sum:")),
        ("Equal: no\nSum: @", "Numbers? Equal:no\nTotal = @\nBye", None),
        ("Two numbers:\n@", "Numbers >> @", None),
        ("Two numbers >> @", "@", None),
    ];
    for (expected, printed, missing) in forms {
        let program = |index: usize| printing(printed.replace('@', SUMS[index]));
        let assessment = assessed(&exercise(expected, &SUMS, None), program);
        assert_eq!(assessment.earned, [true; 4], "{printed}");
        assert_eq!(assessment.missing_text.as_deref(), missing, "{printed}");
    }
}

#[test]
fn an_answer_is_never_a_prompt_or_a_farewell() {
    let parity = exercise("@", &["even", "odd", "even", "odd"], None);
    let also_odd = assessed(&parity, |index| printing(["even\nodd", "odd"][index % 2]));
    assert_eq!(also_odd.earned, [false, true, false, true]);
    assert!(!assessed(&parity, |_| printing("even\nodd")).earned.contains(&true));
}

#[test]
fn lines_that_every_answer_shares_are_no_frame() {
    let earned = |answers: [&str; 3], printed: &dyn Fn(&str) -> String| {
        assessed(&exercise("@", &answers, None), |at| printing(printed(answers[at]))).earned
    };
    let counts = ["a\nb", "a\nb\nc", "a\nb\nc\nd"];
    let countdowns = ["b\na", "c\nb\na", "d\nc\nb\na"];
    for answers in [counts, countdowns] {
        assert_eq!(earned(answers, &|answer| format!("N: {answer}\nBye")), [true; 3]);
        assert_eq!(earned(answers, &|answer| answer.replace('b', "z")), [false; 3]);
        assert_eq!(earned(answers, &|answer| answer.replace('a', "")), [false; 3]);
        assert_eq!(earned(answers, &|answer| answer.replace('a', "a\na")), [false; 3]);
    }
}

#[test]
fn an_empty_answer_is_earned_only_by_a_program_that_has_others() {
    let answers = ["", "2", "2\n4"];
    let evens = exercise("Limit? @", &answers, None);
    let earned = |program: &dyn Fn(usize) -> Run| assessed(&evens, program).earned;
    assert_eq!(earned(&|at| printing(format!("N: {}\nBye", answers[at]))), [true; 3]);
    assert_eq!(earned(&|_| printing("")), [false; 3]);
    let crashes_on_it = |at| if at == 0 { crash() } else { printing(answers[at]) };
    assert_eq!(earned(&crashes_on_it), [false, true, true]);
}

#[test]
fn space_around_a_sign_and_the_form_of_an_accent_change_no_word() {
    let sums = exercise("@ años, x=@", &SUMS, None);
    assert_eq!(on_sums(&sums, "@ an\u{303}os, x = @"), [Verdict::Format]);
}

#[test]
fn with_a_tolerance_of_zero_every_digit_counts() {
    let exact = exercise("@", &["2432902008176640000", "3.50", "100"], Some(0.0));
    let earned = assessed(&exact, |at| printing(["2432902008176640001", "3.5", "1e2"][at])).earned;
    assert_eq!(earned, [false, true, true]);
}

#[test]
fn a_crash_on_one_case_costs_the_others_nothing() {
    let program =
        |at: usize| if at == 1 { crash() } else { printing(format!("? {}\nBye", SUMS[at])) };
    assert_eq!(assessed(&exercise("@", &SUMS, None), program).earned, [true, false, true, true]);
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    let answers = ["0.5", "x=1000,", "3", "1e-9", "7 up"];
    let near = exercise("@", &answers, Some(0.001));
    let earned = |outputs: [&str; 5]| assessed(&near, |index| printing(outputs[index])).earned;
    assert_eq!(earned(["0.501", "x=1000.9,", "3.000", "0", "7.0 up"]), [true; 5]);
    assert_eq!(earned(["0.502", "x=1001.1,", "-3", "nan", "7 down"]), [false; 5]);
}

#[test]
fn three_failures_are_shown_with_the_word_that_differs() {
    let long = "9".repeat(60);
    let form = format!("{long}@");
    let assessment = assessed(&exercise(&form, &SUMS, None), |_| printing(format!("{long}0")));
    let remark = "The first word that differs should be `…99999999997`, not `…99999999990`.";
    assert_eq!(assessment.mistakes.len(), 3);
    assert_eq!(assessment.mistakes[0].example.remarks, [remark]);
}

#[test]
fn after_three_timeouts_the_rest_are_not_run() {
    let hangs = |at: usize| if at == 0 { printing("0") } else { Run::silent(Ending::Timeout) };
    let assessment = assessed(&exercise("@", &["0", "1", "2", "3", "4"], None), hangs);
    let verdicts = assessment.cases.iter().map(|&(verdict, _)| verdict).dedup().collect_vec();
    assert_eq!(verdicts, [Verdict::Ok, Verdict::Timeout, Verdict::Skipped]);
}
