//! Learns a program's banner, prompt and farewell from what it prints on the playlist `*`.

use super::{
    Comparer, Meaning, plain_text,
    scan::{scan, scan_output},
};
use crate::{formatter::Message, input::decode_lines};

/// These bound the cost of a scan, whatever the program prints.
const PIECE_LIMIT: usize = 32;
const PIECE_LIMIT_BYTES: usize = 500;

/// Texts that a program prints whatever the playlist, and that hide any message inside them.
#[derive(Default)]
pub struct Chatter(Vec<String>);

impl Chatter {
    pub(super) fn pieces(&self) -> &[String] {
        &self.0
    }
}

impl Comparer {
    /// `on_empty` is the program's output for no moves.
    ///
    /// A line of it like `Move: Tie` may be a banner, or a prompt and a wrong message. To settle
    /// that, `on_a_win` gets the output for a won game, where a banner would be printed again;
    /// or `None`, if the program fails on it.
    pub fn learn_chatter<E>(
        &self,
        on_empty: &[u8],
        on_a_win: impl FnOnce() -> Result<Option<Vec<u8>>, E>,
    ) -> Result<Chatter, E> {
        let text = plain_text(&decode_lines(on_empty));
        let verdict = scan_output(&text, &self.vocabulary, &[])
            .filter(|found| found.phrase.meaning == Meaning::Message(Message::Waiting))
            .last();
        let (before, after) = verdict
            .as_ref()
            .map_or((&*text, ""), |found| (&text[..found.span.start], &text[found.span.end..]));
        let (banner, prompt) = before.rsplit_once('\n').unwrap_or(("", before));
        let (suffix, farewell) = after.split_once('\n').unwrap_or((after, ""));

        let beside_verdict = [prompt.trim(), suffix.trim()];
        let lines = banner.lines().chain(farewell.lines()).map(str::trim);
        let pieces = beside_verdict
            .into_iter()
            .chain(lines)
            .filter(|piece| (1..=PIECE_LIMIT_BYTES).contains(&piece.len()));
        let (harmless, mut suspect): (Vec<&str>, _) =
            pieces.partition(|piece| scan(piece, &self.vocabulary).next().is_none());
        suspect.retain(|piece| self.has_words_of_its_own(piece));
        suspect.truncate(PIECE_LIMIT / 2);
        if !suspect.is_empty() {
            let again = on_a_win()?.map(|output| plain_text(&decode_lines(&output)));
            suspect.retain(|piece| match &again {
                Some(again) if beside_verdict.contains(piece) => again.contains(piece),
                Some(again) => again.lines().any(|line| line.trim() == *piece),
                // With no verdict elsewhere, the piece is probably a wrong one.
                None => verdict.is_some(),
            });
        }
        Ok(Chatter(
            suspect.into_iter().chain(harmless).take(PIECE_LIMIT).map(String::from).collect(),
        ))
    }

    /// `Restart the game!` is a message even if a program always prints it.
    fn has_words_of_its_own(&self, piece: &str) -> bool {
        let messages: Vec<_> = scan(piece, &self.vocabulary).collect();
        piece.char_indices().any(|(at, c)| {
            c.is_alphabetic() && !messages.iter().any(|found| found.span.contains(&at))
        })
    }
}
