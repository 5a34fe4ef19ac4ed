use std::collections::BTreeSet;

/// A fault of presentation: what keeps the right messages from being an exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Chatter,
    Case,
    Spacing,
    ZeroForO,
    Punctuation,
    Accents,
    Spelling,
    ExitStatus,
    LateError,
}

pub type Flaws = BTreeSet<Flaw>;

impl Flaw {
    pub fn note(self) -> &'static str {
        match self {
            Flaw::Chatter => "The output has a prompt, a board or other extra text.",
            Flaw::Case => "A message has other upper or lower case.",
            Flaw::Spacing => "The output has other spacing or line breaks.",
            Flaw::ZeroForO => "A message has the digit 0 for the letter O.",
            Flaw::Punctuation => "A message has other punctuation.",
            Flaw::Accents => "A message has other accents, or is not in UTF-8.",
            Flaw::Spelling => "A message is misspelt.",
            Flaw::ExitStatus => "The program ends with an exit status other than 0.",
            Flaw::LateError => "The program stops with an error after its last message.",
        }
    }
}
