//! Pairs each input file with its answer file. A file that is neither, but seems to belong to a
//! case, is an error, since ignoring it could make the case unfair.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::names::{Name, Side};
use crate::grader::GradeError;
use crate::text;

const OR_A_REFERENCE: &str = ": add one, or give your solution with --reference";
const MAY_BE_AN_INPUT: &str = "it is not named as the other inputs are: name it .in if it is one, or .md if it is a description";
const DESCRIPTIONS_AND_PICTURES: &str =
    "desc hint md rst tex pdf html png jpg jpeg gif svg webp bmp";

/// Takes a warning about a file.
pub type Warn<'a> = dyn FnMut(&Path, String) + 'a;

pub struct Pair {
    pub input: PathBuf,
    /// There are several where, say, `NAME.out` and `NAME.ans` both exist.
    pub answers: Vec<PathBuf>,
}

/// The pairs among `files`, which are in or under `folder`, in their order.
pub fn pairs(
    folder: &Path,
    files: &[PathBuf],
    needs_answers: bool,
    warn: &mut Warn,
) -> Result<Vec<Pair>, GradeError> {
    let name_of = |file: &PathBuf| Name::of(file.strip_prefix(folder).unwrap_or(file));
    let names = files.iter().map(name_of).collect_vec();
    let sides = sides_of(&names, needs_answers);
    let on_side = |wanted: Option<Side>| {
        let indices = sides.iter().positions(move |&side| side == wanted);
        indices.map(|index| (&names[index].key, files[index].clone()))
    };
    let answers_by_key = on_side(Some(Side::Answer)).into_group_map();
    let is_dot_in = |file: &PathBuf| file.extension().is_some_and(|e| e.eq_ignore_ascii_case("in"));
    let mut pairs = Vec::new();
    for (key, input) in on_side(Some(Side::Input)) {
        let mut answers = answers_by_key.get(key).cloned().unwrap_or_default();
        // Where names differ only in letter case, each input takes its own exact namesake.
        let is_namesake = |answer: &PathBuf| answer.with_extension("") == input.with_extension("");
        if answers.iter().any(is_namesake) {
            answers.retain(is_namesake);
        }
        if !answers.is_empty() || !needs_answers {
            pairs.push(Pair { input, answers });
        } else if is_dot_in(&input) {
            let problem = format!("it has no .out or .ans file{OR_A_REFERENCE}");
            return Err(GradeError::file(&input, problem));
        } else if files.iter().any(is_dot_in) {
            // Beside `.in` files, a lone `input.txt` is more likely a leftover than a case.
            warn(&input, "skipped: it has no output file".to_owned());
        } else {
            let problem = format!("it has no output file of the same name{OR_A_REFERENCE}");
            return Err(GradeError::file(&input, problem));
        }
    }
    let input_keys: HashSet<_> = on_side(Some(Side::Input)).map(|(key, _)| key).collect();
    for (_, answer) in on_side(Some(Side::Answer)).filter(|(key, _)| !input_keys.contains(key)) {
        warn(&answer, "skipped: it has no input file".to_owned());
    }

    let inputs = pairs.iter().map(|pair| &*pair.input).collect_vec();
    let unused = on_side(None).map(|(_, file)| file).collect_vec();
    check_nothing_beside(&inputs, &unused)?;
    // These text files have no name that says what they are, and no answer that pairs with them.
    let unexplained_texts = (0..files.len()).filter(|&at| {
        let Name { sure_side, key, is_text, .. } = &names[at];
        *is_text
            && sure_side.is_none()
            && (sides[at].is_none() || !answers_by_key.contains_key(key))
    });
    let unexplained_texts = unexplained_texts.map(|index| &*files[index]).collect_vec();
    let possible_inputs = [&inputs[..], &unexplained_texts].concat();
    check_no_pairs_by_number(&possible_inputs, unexplained_texts.iter().copied())?;
    // With a reference, any text file could be a case.
    match unexplained_texts.into_iter().find(|file| !needs_answers && !inputs.contains(file)) {
        Some(file) => Err(GradeError::file(file, MAY_BE_AN_INPUT)),
        None => Ok(pairs),
    }
}

/// Whether each file is an input, an answer or neither. There are three ways to name them, tried in
/// this order:
///
/// 1. by a word anywhere in the name, as in `case1_expected.txt`;
/// 2. by the extension, the folder or the first word, as in `1.in` or `input/1.txt`;
/// 3. not at all, in a folder of inputs for a reference.
fn sides_of(names: &[Name], needs_answers: bool) -> Vec<Option<Side>> {
    let mut sides = names.iter().map(Name::likely_side).collect_vec();
    let keys_on = |wanted: Side, sides: &[Option<Side>]| -> HashSet<&String> {
        sides.iter().positions(|&side| side == Some(wanted)).map(|at| &names[at].key).collect()
    };
    // `1.txt` is the input of `1_out.txt`, unless another file says that it is.
    let answer_keys = keys_on(Side::Answer, &sides);
    let lacking_an_input = &answer_keys - &keys_on(Side::Input, &sides);
    for (side, name) in sides.iter_mut().zip(names) {
        if side.is_none() && name.is_text && lacking_an_input.contains(&name.key) {
            *side = Some(Side::Input);
        }
    }
    // A word like `solution` may be in a name by chance. The words are trusted only if they pair up
    // at least one input with an answer.
    let paired_keys = &answer_keys & &keys_on(Side::Input, &sides);
    let is_paired_by_a_word = |(name, side): (&Name, &Option<Side>)| {
        let side_was_guessed = name.sure_side != *side;
        side_was_guessed && paired_keys.contains(&name.key)
    };
    if names.iter().zip(&sides).any(is_paired_by_a_word) {
        sides
    } else if needs_answers || names.iter().any(|name| name.sure_side.is_some()) {
        names.iter().map(|name| name.sure_side).collect()
    } else {
        // In a folder of inputs alone, the names need not say what they are.
        names.iter().map(|name| name.is_text.then_some(Side::Input)).collect()
    }
}

/// Fails for a file such as `1.args` or `1.files/data.csv` beside the input `1.in`.
fn check_nothing_beside(inputs: &[&Path], unused: &[PathBuf]) -> Result<(), GradeError> {
    let by_stem: BTreeMap<PathBuf, &Path> =
        inputs.iter().map(|&input| (input.with_extension(""), input)).collect();
    let is_a_description = |file: &Path| {
        let extension = file.extension().unwrap_or_default();
        DESCRIPTIONS_AND_PICTURES.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
    };
    for file in unused.iter().filter(|file| !is_a_description(file)) {
        let with_extensions = file.ancestors().filter(|path| path.extension().is_some());
        let stems = with_extensions.map(|path| path.with_extension(""));
        let mut stems = stems.flat_map(|stem| [stem.with_extension(""), stem]);
        if let Some(input) = stems.find_map(|stem| by_stem.get(&stem)) {
            let problem = format!(
                "it seems to belong with {}, but a case is only an input and an answer: move it \
                 away, or name it .out if it is the answer or .md if it describes the case",
                text::name(input)
            );
            return Err(GradeError::file(file, problem));
        }
    }
    Ok(())
}

/// Fails for names such as `a1.txt` and `a2.txt` beside the inputs `q1.txt` and `q2.txt`.
fn check_no_pairs_by_number<'a>(
    inputs: &[&'a Path],
    unexplained_texts: impl Iterator<Item = &'a Path>,
) -> Result<(), GradeError> {
    let inputs = LazyCell::new(|| series(inputs.iter().copied()));
    for (pattern, files) in series(unexplained_texts) {
        let numbers = BTreeSet::from_iter(files.keys());
        let mut others =
            inputs.iter().filter(|(other, _)| other.folder == pattern.folder && **other != pattern);
        let partners =
            others.find(|(_, partners)| numbers.iter().all(|&it| partners.contains_key(it)));
        if let (Some((_, partners)), Some((number, file))) = (partners, files.first_key_value()) {
            let problem = format!(
                "its number pairs it with {}, and the names do not say which is an input: name \
                 the inputs NAME.in, and any answers NAME.out",
                text::name(partners[number])
            );
            return Err(GradeError::file(file, problem));
        }
    }
    Ok(())
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pattern<'a> {
    folder: Option<&'a Path>,
    /// With `#` for each number, as in `q#.txt`.
    name: String,
}

/// The files that have numbers in their names, by pattern and then by those numbers.
fn series<'a>(
    files: impl Iterator<Item = &'a Path>,
) -> BTreeMap<Pattern<'a>, BTreeMap<String, &'a Path>> {
    let mut series = BTreeMap::<_, BTreeMap<_, _>>::new();
    for file in files {
        let (name, number) =
            (file.file_name().unwrap_or_default().to_string_lossy(), regex!("[0-9]+"));
        let numbers =
            number.find_iter(&name).map(|it| it.as_str().trim_start_matches('0')).join(" ");
        if number.is_match(&name) {
            let pattern = Pattern {
                folder: file.parent(),
                name: number.replace_all(&name, "#").to_lowercase(),
            };
            series.entry(pattern).or_default().insert(numbers, file);
        }
    }
    series
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each input with its answers, or the file that is refused.
    fn paired(names: &str) -> String {
        let files = names.split(' ').map(PathBuf::from).collect_vec();
        match pairs(Path::new(""), &files, false, &mut |_, _| ()) {
            Ok(pairs) => {
                let files = |pair: &Pair| {
                    [&pair.input]
                        .into_iter()
                        .chain(&pair.answers)
                        .map(|it| it.display().to_string())
                        .join("+")
                };
                pairs.iter().map(files).join(" ")
            }
            Err(error) => format!("!{}", error.to_string().split(':').next().unwrap()),
        }
    }

    #[test]
    fn names_that_differ_in_one_known_word_are_a_pair() {
        let pairs = [
            "1.in+1.out",
            "in1.txt+ans1.txt",
            "inputA.txt+outputA.txt",
            "input_1.txt+expected_output_1.txt",
            "input1.txt+input1_expected.txt",
            "Entrada1.txt+Solución1.txt",
            "caso_1_entrada.txt+caso_1_salida.txt",
            "entradas/a.txt+respuestas/a.txt",
            "test1.txt+test1-out.txt",
            "1.txt+1.ans",
            "1.in.txt+1.out.txt",
            "result.in+result.out",
        ];
        for pair in pairs {
            assert_eq!(paired(&pair.replace('+', " ")), pair);
        }
    }

    #[test]
    fn a_known_word_with_no_partner_is_chance() {
        let inputs = "ends_in_zero.txt no_solution.txt out_of_range.txt small.txt";
        assert_eq!(paired(inputs), inputs);
        assert_eq!(paired("README.txt a.txt"), "a.txt");
        assert_eq!(paired("1.txt hidden/1.txt"), "1.txt hidden/1.txt");
    }

    #[test]
    fn a_file_that_may_be_part_of_a_case_is_refused() {
        assert_eq!(paired("a1.txt a2.txt q1.txt q2.txt q3.txt"), "!a1.txt");
        assert_eq!(paired("1.in 1.out hidden/how_to_hand_in.txt"), "!hidden/how_to_hand_in.txt");
        assert_eq!(paired("input1.txt res01.txt"), "!res01.txt");
        assert_eq!(paired("args1.txt in1.txt out1.txt"), "!args1.txt");
        for extra in ["1.args", "1.txt", "1.args.txt", "1.files/data.csv"] {
            assert_eq!(paired(&format!("1.in 1.out {extra}")), format!("!{extra}"));
        }
        assert_eq!(paired("1.1.in 1.desc 1.in 1.png README.txt notes.md"), "1.1.in 1.in");
    }
}
