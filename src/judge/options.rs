//! How the judge reads its input.

use crate::parser::Syntax;

/// The judge's options, as the command has them. All are off by default.
///
/// ```
/// let strict = triqui::Options::default().strict(true);
/// assert!(triqui::games("1,1\n*\n".as_bytes(), strict).next().unwrap().is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(super) first: bool,
    pub(super) strict: bool,
    lines: bool,
    pub(super) keep_going: bool,
    pub(super) typed: bool,
}

impl Options {
    /// Stops after the first game.
    #[must_use]
    pub fn first(self, first: bool) -> Options {
        Options { first, ..self }
    }

    /// Takes only the exercise's own form. It overrides [`Options::lines`].
    #[must_use]
    pub fn strict(self, strict: bool) -> Options {
        Options { strict, ..self }
    }

    /// Takes each line as one game, with or without its `*`.
    #[must_use]
    pub fn lines(self, lines: bool) -> Options {
        Options { lines, ..self }
    }

    /// Reports an invalid game and goes on with the next.
    #[must_use]
    pub fn keep_going(self, keep_going: bool) -> Options {
        Options { keep_going, ..self }
    }

    /// A person is typing, so a bad line is not held in case it is a title.
    pub(crate) fn typed(self, typed: bool) -> Options {
        Options { typed, ..self }
    }

    pub(super) fn syntax(self) -> Syntax {
        match self {
            Options { strict: true, .. } => Syntax::Exact,
            Options { lines: true, .. } => Syntax::GameALine,
            _ => Syntax::Any,
        }
    }
}
