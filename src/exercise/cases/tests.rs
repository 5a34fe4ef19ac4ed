use super::*;
use crate::testing::{Scripted, crash, printing};

const SUMS: [&str; 4] = ["7", "2", "25", "-9"];

fn by(comparison: Comparison) -> Options {
    Options { comparison: Some(comparison), ..Options::default() }
}

/// Each case's input is its index, and its answer is `form` with `@` for one of `answers`.
fn exercise(form: &str, answers: &[&str], options: Options) -> Cases {
    let case = |(index, answer): (usize, &&str)| Case {
        name: index.to_string(),
        input: format!("{index}\n").into(),
        expected: format!("{}\n", form.replace('@', answer)).into(),
        ..Case::default()
    };
    Cases::new(answers.iter().enumerate().map(case).collect(), options)
}

fn assessed(exercise: &Cases, program: impl Fn(usize) -> Run) -> Assessment {
    exercise.assess(&mut Scripted(|input: &str| program(input.trim().parse().unwrap()))).unwrap()
}

/// The strictest comparison by which `printed` passes every one of `answers`.
fn strictest(
    wanted: &str,
    printed: &str,
    answers: &[&str],
    tolerance: Option<f64>,
) -> &'static str {
    let passes = |&comparison: &Comparison| {
        let exercise = exercise(wanted, answers, Options { tolerance, ..by(comparison) });
        let earned = assessed(&exercise, |at| printing(printed.replace('@', answers[at]))).earned;
        assert!(earned.iter().all_equal(), "{printed}: {earned:?}");
        earned[0]
    };
    Comparison::ALL.into_iter().find(passes).map_or("none", Comparison::name)
}

#[test]
fn each_comparison_passes_all_that_the_one_before_does() {
    let outputs = [
        ("\u{feff}Give 2 numbers: Sum = @  \r\n\n", "text"),
        ("Give 2 numbers:\n  Sum = @", "words"),
        ("@", "values"),
        ("Número 1: Número 2? La suma es @.", "values"),
        ("\x1b[1;32m@.00\x1b[0m", "values"),
        ("Give 2 numbers: Total = @", "values"),
        ("", "none"),
        ("@ 0", "none"),
        ("@.5", "none"),
        ("not @", "none"),
    ];
    for (printed, comparison) in outputs {
        assert_eq!(
            strictest("Give 2 numbers: Sum = @", printed, &SUMS, None),
            comparison,
            "{printed}"
        );
    }
}

#[test]
fn a_fraction_needs_no_zero_before_its_point() {
    assert_eq!(strictest("0.@ -.@", ".@ -0.@", &["5", "25"], None), "values");
    assert_eq!(strictest("0.@", "-.@", &["5", "25"], None), "none");
}

#[test]
fn another_number_is_wrong_however_near() {
    for form in ["1@", "0@", "-@", "\u{2212}@", ".@", "0.@", "@0"] {
        assert_eq!(strictest("@", form, &SUMS[..3], None), "none", "{form}");
    }
    assert_eq!(strictest("@", "It is...@", &SUMS[..3], None), "values");
}

#[test]
fn a_word_is_a_value_if_the_answers_differ_in_it_or_end_in_it() {
    let parity = ["odd", "even"];
    assert_eq!(strictest("It is @", "n? It is @!", &parity, None), "values");
    assert_eq!(strictest("@", "odd or even? @", &parity, None), "none");
    assert_eq!(strictest("@\nEqual: no", "@\nEqual: yes", &SUMS, None), "none");
    assert_eq!(strictest("@ sí", "@ SI", &SUMS, None), "values");
    assert_eq!(strictest("@", " @", &["*", "**"], None), "words");
    assert_eq!(strictest("@", "@*", &["*", "**"], None), "none");
}

#[test]
fn the_tolerance_works_with_each_comparison() {
    let answers = ["0.5", "100.5"];
    assert_eq!(strictest("x=@", "x=@004", &answers, Some(0.001)), "text");
    assert_eq!(strictest("x = @", "x =  @004", &answers, Some(0.001)), "words");
    assert_eq!(strictest("x=@", "y @004e0", &answers, Some(0.001)), "values");
    assert_eq!(strictest("x=@", "x=@004", &answers, Some(0.0)), "none");
    assert_eq!(strictest("@", "@00", &answers, Some(0.0)), "text");
    assert_eq!(strictest("@1", "@2", &["1234567890123456789"], Some(0.0)), "none");
}

#[test]
fn with_no_comparison_a_mark_that_depends_on_it_says_which_it_needs() {
    let sums = exercise("Sum: @", &SUMS, Options::default());
    for (form, needed) in
        [("Sum: @", None), ("Sum:  @", Some("words")), ("@", Some("values")), ("0", None)]
    {
        let assessment = assessed(&sums, |index| printing(form.replace('@', SUMS[index])));
        assert_eq!(assessment.comparison_needed, needed, "{form}");
        assert_eq!(assessment.notes.is_empty(), needed.is_none(), "{form}");
    }
}

#[test]
fn numbers_before_the_values_are_a_doubt_and_fail_a_command() {
    let echoes = |index: usize| printing(format!("The sum of 3 and 4 is {}", SUMS[index]));
    let assessment = assessed(&exercise("@", &SUMS, by(Comparison::Values)), echoes);
    assert!(!assessment.earned.contains(&false));
    assert!(assessment.doubt.unwrap().contains("prints 3, 4 before the right values"));
    let command = Options { is_unreviewed: true, ..by(Comparison::Values) };
    assert!(!assessed(&exercise("@", &SUMS, command), echoes).earned.contains(&true));
}

#[test]
fn failures_that_are_all_one_off_in_the_last_decimal_are_a_doubt() {
    for comparison in Comparison::ALL {
        let eighths = exercise("@", &["0.13", "0.30", "4"], by(comparison));
        let doubt = |outputs: [&str; 3]| assessed(&eighths, |at| printing(outputs[at])).doubt;
        assert_eq!(doubt(["0.12", "0.29", "4"]).as_deref(), Some(ROUNDING));
        assert_eq!(doubt(["0.12", "0.28", "4"]), None);
        assert_eq!(doubt(["0.13", "0.30", "5"]), None);
    }
}

#[test]
fn numbers_in_the_teachers_later_prompts_are_a_doubt() {
    let sums = exercise("Number 1: Number 2: Sum: @", &SUMS, by(Comparison::Values));
    let asks_in_a_loop =
        exercise("Number 1: @", &["Sum: 7", "Number 2: Sum: 9"], by(Comparison::Values));
    assert_eq!(assessed(&sums, |at| printing(SUMS[at])).doubt, None);
    let doubt = |outputs: [&str; 2]| assessed(&asks_in_a_loop, |at| printing(outputs[at])).doubt;
    assert_eq!(doubt(["7", "9"]).as_deref(), Some(NUMBERED_LABELS));
    assert_eq!(doubt(["7", "8"]), None);
}

#[test]
fn feedback_names_the_first_thing_that_really_differs() {
    let sentence = |comparison, printed: &str| {
        let report = exercise("Mean: 0.00\nResult: @", &["PASS", "FAIL"], by(comparison));
        let Example { difference, output, .. } =
            assessed(&report, |_| printing(printed)).mistakes.pop().unwrap().example;
        let difference = difference.unwrap();
        (difference.sentence, output[difference.printed].to_owned())
    };
    let cases = [
        (
            Comparison::Text,
            "Mean: 0.00\nResult: PASS",
            "`Result: FAIL`, not `Result: PASS`.",
            "Result: PASS",
        ),
        (
            Comparison::Words,
            "Mean:  0.00 Result: PASS",
            "word that differs should be `FAIL`",
            "PASS",
        ),
        (
            Comparison::Values,
            "Nota 1: Média 0.0, Páss",
            "value that differs should be `FAIL`, not `Páss`",
            "Páss",
        ),
        (Comparison::Values, "Of 3 and 4, 0.0: pass", "`FAIL`, not `pass`", "pass"),
        (Comparison::Text, "Mean: 0.00", "should be `Result: FAIL`, but there is none.", ""),
    ];
    for (comparison, printed, said, marked) in cases {
        let found = sentence(comparison, printed);
        assert!(found.0.contains(said) && found.1 == marked, "{found:?}");
    }
}

#[test]
fn a_crash_is_no_empty_answer() {
    let quiet = exercise("@", &["", "5"], Options::default());
    assert_eq!(assessed(&quiet, |_| crash()).earned, [false, false]);
    assert_eq!(assessed(&quiet, |_| printing("")).earned, [true, false]);
}

#[test]
fn a_program_may_end_as_the_reference_does() {
    let case =
        Case { input: "0".into(), expected: "no\n".into(), exit_status: 1, ..Case::default() };
    let exercise = Cases::new(vec![case], Options::default());
    let verdict = |run: Run| assessed(&exercise, |_| run.clone()).cases[0].verdict;
    assert_eq!(verdict(printing("no")), Verdict::Ok);
    assert_eq!(verdict(Run { ending: Ending::Status(1), ..printing("no") }), Verdict::Ok);
    assert_eq!(verdict(Run { ending: Ending::Status(2), ..printing("no") }), Verdict::Format);
    assert_eq!(verdict(Run { stdout: "no".into(), ..crash() }), Verdict::Format);
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn any_output_passes_or_has_a_difference(
        bytes in crate::testing::damaged("Nota 1: \x1b[31mé -3.50e2 .5 ß\n² ok?\n"),
        tolerance in proptest::option::of(0.0..0.1),
    ) {
        for comparison in Comparison::ALL {
            let exercise = exercise("Nota 1: é @\nok", &["-350", "1"], Options { tolerance, ..by(comparison) });
            let assessment = assessed(&exercise, |_| Run { stdout: bytes.clone(), ..printing("") });
            assert!(assessment.mistakes.iter().all(|it| it.example.difference.is_some()));
        }
    }
}
