use proptest::prelude::*;

use super::*;
use crate::formatter::json::JsonFormatter;
use crate::formatter::{Message, Messages};
use crate::testing::{Chunked, damaged, seeded};

/// Everything a user could see of `input`, read in chunks of these sizes.
fn transcript(input: &[u8], chunks: &[usize], options: Options) -> [String; 3] {
    let (mut text, mut json, mut errors) = (Vec::new(), Vec::new(), String::new());
    let mut report = |error| errors += &format!("Invalid({error:?})\n");
    let mut as_text = TextFormatter::new(&mut text, Wording::Statement.into(), false);
    let mut as_json = JsonFormatter::new(&mut json);
    let results = [
        judge_input(Chunked::new(input, chunks), options, &mut as_text, &mut report),
        judge_input(Chunked::new(input, chunks), options, &mut as_json, &mut report),
    ];
    let [text, json] = [text, json].map(|bytes| String::from_utf8(bytes).unwrap());
    [text, json, format!("{errors}{results:?}")]
}

fn options() -> impl Strategy<Value = Options> {
    let rarely = || prop::bool::weighted(0.15);
    (rarely(), rarely(), rarely(), any::<bool>()).prop_map(|(first, strict, lines, keep_going)| {
        Options::default().first(first).strict(strict).lines(lines).keep_going(keep_going)
    })
}

fn playlists() -> impl Strategy<Value = String> {
    let line = prop_oneof![
        40 => "[1-3][.,][1-3]",
        6 => r"\*",
        6 => r"([1-3]\.[1-3] -> ){1,12}(\*|[1-3]\.[1-3])",
        3 => r"([1-3][.,][1-3](, | |,|,,| , )){1,6}\*",
        8 => r#"\([0-3], [1-4]\)|"[1-3]","[1-3]"|[1-3] [1-3] # [1-3]\r?[1-3]|\[\]"#,
        3 => r"\[(\([1-3],[1-3]\), ){2,4}\([0-3],[1-3]\)\]",
        1 => r"([0-4][.,][1-3] -> ){1,3}(\*|\* x|)",
        2 => r"[0-4/a][.,; -][0-4:]|Example 1|row,col|O starts|col,row|# note||\* ",
    ];
    let line_end = prop_oneof![6 => Just("\n"), 3 => Just("\r\n"), 1 => Just("\r")];
    prop::collection::vec((line, line_end).prop_map(|(line, end)| line + end), 0..60)
        .prop_map(|lines| lines.concat())
}

proptest! {
    #![proptest_config(seeded(500))]

    /// Reading a byte at a time turns the fast path off, since no whole line is ever buffered.
    #[test]
    fn the_fast_and_general_paths_agree_however_the_input_is_cut(
        playlist in playlists(),
        chunks in prop::collection::vec(1..80usize, 1..6),
        options in options(),
    ) {
        let general = transcript(playlist.as_bytes(), &[1], options);
        prop_assert_eq!(&transcript(playlist.as_bytes(), &chunks, options), &general);
        prop_assert_eq!(&transcript(playlist.as_bytes(), &[usize::MAX], options), &general);
    }

    #[test]
    fn the_iterator_gives_what_the_command_prints(playlist in playlists(), options in options()) {
        let [_, json, errors] = transcript(playlist.as_bytes(), &[usize::MAX], options);
        let results: Vec<_> = games(playlist.as_bytes(), options).collect();
        let valid: Vec<_> = results.iter().flatten().collect();
        let rows = json.lines().filter(|row| !row.contains("invalid"));
        prop_assert_eq!(rows.clone().count(), valid.len());
        for (row, game) in rows.zip(&valid) {
            let summary = format!(r#""line":{},"result":"{}","board":"{}""#, game.line(), game.status(), game.board());
            prop_assert!(row.contains(&summary), "{} {}", row, summary);
        }
        // The transcript judges twice.
        prop_assert_eq!(2 * (results.len() - valid.len()), errors.matches("Invalid(").count());
        if valid.len() == results.len() {
            let text: String = valid.iter().map(|game| game.display(&Messages::default()).to_string()).collect();
            prop_assert_eq!(text, transcript(playlist.as_bytes(), &[usize::MAX], options)[0].clone());
        }
    }

    #[test]
    fn any_bytes_get_a_verdict_or_an_error(
        bytes in damaged("Game 1\nrow,col\n1.1\n\"2\",\"2\" # é\r\n[(1,2),(3,3)] → “*”,\n1 3 -> *\n"),
        options in options(),
    ) {
        let [text, _, errors] = transcript(&bytes, &[7], options);
        prop_assert!(!text.is_empty() || errors.contains("Invalid"));
    }

    #[test]
    fn any_bytes_are_usable_messages_or_a_printable_error(
        bytes in damaged("# own\ntie = \"Empate é\"\r\nx_wins = 'Gana X'\nrestart = \"\"\"a\\tb\"\"\"\n"),
    ) {
        match Messages::from(Wording::Statement).overridden_by(&bytes[..]) {
            Ok(messages) => {
                let texts = Message::ALL.map(|message| messages.text(message));
                prop_assert!(texts.iter().all(|text| text.lines().count() == 1));
            }
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
