//! Boilerplate is what a program prints besides its messages: banners, prompts and boards.

use itertools::Itertools;

use super::scan::{Scan, plain_text, without};
use super::vocabulary::{Meaning, Vocabulary};
use crate::formatter::Message;
use crate::input::decode_lines;

/// These bound the cost of a scan, whatever the program prints.
const PIECE_LIMIT: usize = 32;
const PIECE_LIMIT_BYTES: usize = 500;

/// The texts that a program prints whatever the playlist, from its output for no moves.
///
/// A line there like `Move: Tie` may be a banner, or a prompt and a wrong message. To settle
/// which, `on_a_win` returns the output for a won game, where a banner would be printed again.
/// It returns `None` if the program does not end on that game.
pub fn learn<E>(
    vocabulary: &Vocabulary,
    on_empty: &[u8],
    on_a_win: impl FnOnce() -> Result<Option<Vec<u8>>, E>,
) -> Result<Vec<String>, E> {
    let text = plain_text(&decode_lines(on_empty));
    let waiting_message = Scan::new(&text, vocabulary, &[])
        .filter(|seen| seen.phrase.meaning == Meaning::Message(Message::Waiting))
        .last();
    let (before, after) = match &waiting_message {
        Some(seen) => (&text[..seen.span.start], &text[seen.span.end..]),
        None => (&*text, ""),
    };
    let (banner, prompt) = before.rsplit_once('\n').unwrap_or(("", before));
    let (suffix, farewell) = after.split_once('\n').unwrap_or((after, ""));
    let beside_the_message = [prompt.trim(), suffix.trim()];

    let pieces = beside_the_message.into_iter().chain(banner.lines()).chain(farewell.lines());
    let (without_a_message, mut with_a_message): (Vec<&str>, _) = pieces
        .map(str::trim)
        .filter(|piece| (1..=PIECE_LIMIT_BYTES).contains(&piece.len()))
        .partition(|piece| Scan::without_misspellings(piece, vocabulary).next().is_none());
    with_a_message.retain(|piece| has_words_of_its_own(vocabulary, piece));
    with_a_message.truncate(PIECE_LIMIT / 2);
    if !with_a_message.is_empty() {
        let again = on_a_win()?.map(|output| plain_text(&decode_lines(&output)));
        with_a_message.retain(|piece| match &again {
            Some(again) if beside_the_message.contains(piece) => again.contains(piece),
            Some(again) => again.lines().any(|line| line.trim() == *piece),
            // The won game did not end, so this is a guess: a banner comes beside the waiting
            // message, and a wrong message in its place.
            None => waiting_message.is_some(),
        });
    }
    Ok(with_a_message
        .into_iter()
        .chain(without_a_message)
        .take(PIECE_LIMIT)
        .map(String::from)
        .collect())
}

/// Whether `piece` has letters outside its messages. If not, it is a message and no banner.
fn has_words_of_its_own(vocabulary: &Vocabulary, piece: &str) -> bool {
    let messages = Scan::without_misspellings(piece, vocabulary).collect_vec();
    piece
        .char_indices()
        .any(|(at, c)| c.is_alphabetic() && !messages.iter().any(|found| found.span.contains(&at)))
}

/// Each different piece of text in `output`, other than its last `count` messages. Any earlier
/// message is taken for part of a banner.
pub fn extra_text(vocabulary: &Vocabulary, output: &[u8], count: usize) -> Vec<String> {
    let text = plain_text(output);
    let seen = Scan::new(&text, vocabulary, &[]).collect_vec();
    let rest = without(&text, seen.into_iter().tail(count));
    let pieces = rest.lines().map(|line| repeating_unit(line).trim());
    pieces.filter(|piece| !piece.is_empty()).unique().map(String::from).collect()
}

/// `Move: ` for `Move: Move: `, which is how a prompt comes out when nobody types.
fn repeating_unit(line: &str) -> &str {
    // `abab` is found in `abababab` at 2, which is the length of its unit `ab`. A text that does
    // not repeat is found only after the first copy.
    let twice = line.repeat(2);
    let first = line.chars().next().map_or(0, char::len_utf8);
    let unit_length = twice[first..].find(line).map_or(line.len(), |at| first + at);
    Some(&line[..unit_length]).filter(|prompt| prompt.contains(char::is_alphabetic)).unwrap_or(line)
}
