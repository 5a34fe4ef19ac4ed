//! What a file's name says: whether it is an input or an answer, and of which case.

use std::path::Path;

use crate::grader::download::without_accents;

/// `Answer` sorts last, so `max` prefers it to `Input`, and either to `None`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Input,
    Answer,
}

pub struct Name {
    /// What its extension, its folder or a first word `input` or `output` says.
    pub sure_side: Option<Side>,
    /// What any known word says. That may be chance, as in `no_solution.txt`.
    word_side: Option<Side>,
    /// The path in lower case, without those words. The two files of a case share it.
    pub key: String,
    /// It ends in `.txt`, or has no extension, and is no README.
    pub is_text: bool,
}

impl Name {
    /// `path` starts in the folder of cases.
    pub fn of(path: &Path) -> Name {
        let plain = |part: &std::ffi::OsStr| without_accents(&part.to_string_lossy());
        let mut parts: Vec<String> = path.iter().map(plain).collect();
        let name = parts.pop().unwrap_or_default();
        let by_folder = parts.iter().rev().find_map(|folder| side_of(folder));
        parts.retain(|folder| side_of(folder).is_none());
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let prefix = ["input", "output"].into_iter().find(|word| stem.starts_with(word));
        let rest = &stem[prefix.map_or(0, str::len)..];
        let is_text = ["txt", ""].contains(&extension) && !["readme", "leeme"].contains(&stem);
        let by_place = prefix.and_then(side_of).or(by_folder).filter(|_| is_text);
        let (word_side, rest) = without_known_words(rest);
        parts.push(rest);
        Name {
            sure_side: side_of(extension).or(by_place),
            word_side: word_side.filter(|_| is_text),
            key: parts.join("/"),
            is_text,
        }
    }

    /// An answer's word wins, as in `input1_expected.txt`.
    pub fn likely_side(&self) -> Option<Side> {
        self.sure_side.max(self.word_side)
    }
}

fn side_of(word: &str) -> Option<Side> {
    match word {
        "in" | "input" | "inputs" | "entrada" | "entradas" => Some(Side::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" | "expected" | "result"
        | "results" | "sol" | "solution" | "solutions" | "salida" | "salidas" | "respuesta"
        | "respuestas" | "esperado" | "esperada" | "resultado" | "resultados" | "solucion"
        | "soluciones" => Some(Side::Answer),
        _ => None,
    }
}

fn without_known_words(stem: &str) -> (Option<Side>, String) {
    let (mut side, mut rest) = (None, String::new());
    for piece in stem.split_inclusive(|it: char| !it.is_alphabetic()) {
        let word = piece.trim_end_matches(|it: char| !it.is_alphabetic());
        side = side.max(side_of(word));
        rest += if side_of(word).is_some() { &piece[word.len()..] } else { piece };
    }
    (side, rest.trim_matches(['_', '.', ' ']).trim_end_matches('-').to_owned())
}
