use std::io;

use proptest::prelude::*;

use super::*;
use crate::formatter::json::JsonFormatter;
use crate::formatter::{Formatter, Message, Messages, Update};
use crate::rules::Cell;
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
    prop_oneof![any_lines(), regular_games()]
}

/// What starts a game, how a move is written, and what ends a game.
const FORMS: [[&str; 3]; 10] = [
    ["", "r.c\r", "*\r"],
    ["\u{feff}", "r.c\n", "*\n"],
    ["", "r.c\n", "*\n"],
    ["", "r.c\r\n", "*\r\n"],
    ["\n# 1 2\n", "r c\n", "* # 3\n"],
    ["", "r.c -> ", "*\n"],
    ["", "(r, c)\n\n", "*\n"],
    ["", "\"r\",\"c\"\r\n", "\"*\"\r\n"],
    ["", "r,c # *\n", "*\n"],
    ["[", "(r, c), ", "]\n"],
];

fn written(moves: &[Cell], [start, form, end]: [&str; 3]) -> String {
    let digits = |cell: &Cell| [cell.row(), cell.column()].map(|digit| digit.to_string());
    let moves = moves.iter().map(digits);
    let moves = moves.map(|[row, column]| form.replacen('r', &row, 1).replacen('c', &column, 1));
    [start, &moves.collect::<String>(), end].concat()
}

/// Runs of games in one form, which is what whole games need. A few have a byte changed.
fn regular_games() -> impl Strategy<Value = String> {
    let moves = (Just(Cell::ALL).prop_shuffle(), prop_oneof![9 => 5..8usize, 3 => 0..10usize]);
    let slip = prop::option::weighted(0.1, (any::<prop::sample::Index>(), "[0-4,*x\n]"));
    let run = (prop::sample::select(&FORMS[..]), prop::collection::vec((moves, slip), 10..40));
    let run = run.prop_map(|(form, games)| {
        let games = games.into_iter().map(|((cells, count), slip)| {
            let mut game = written(&cells[..count], form);
            if let Some((index, text)) = slip {
                let (offset, old) =
                    game.char_indices().nth(index.index(game.chars().count())).unwrap();
                game.replace_range(offset..offset + old.len_utf8(), &text);
            }
            game
        });
        games.collect::<String>()
    });
    prop::collection::vec(run, 1..3).prop_map(|runs| runs.concat())
}

fn any_lines() -> impl Strategy<Value = String> {
    let line = prop_oneof![
        40 => "[1-3][.,][1-3]",
        6 => r"\*",
        6 => r"([1-3]\.[1-3] -> ){1,12}(\*|[1-3]\.[1-3])",
        3 => r"([1-3][.,][1-3](, | |,|,,| , )){1,6}\*",
        8 => r#"\([0-3], [1-4]\)|"[1-3]","[1-3]"|[1-3] [1-3] # [1-3]\r?[1-3]|\[\]"#,
        3 => r"\[(\([1-3],[1-3]\), ){2,4}\([0-3],[1-3]\)\]",
        3 => r"\[(\([1-3],[1-3]\), ){0,2}\]( \*)?|[1-3]\.[1-3] #{1,2}[ x][ a*2]{3}",
        1 => r"([0-4][.,][1-3] -> ){1,3}(\*|\* x|)",
        2 => r"[0-4/a][.,; -][0-4:]|Example 1|row,col|O starts|col,row|# note||\* ",
    ];
    let line_end = prop_oneof![6 => Just("\n"), 3 => Just("\r\n"), 1 => Just("\r")];
    prop::collection::vec((line, line_end).prop_map(|(line, end)| line + end), 0..60)
        .prop_map(|lines| lines.concat())
}

struct MoveCounter<const TELLS_PLACED_MOVES: bool>(usize);

impl<const TELLS: bool> Formatter for MoveCounter<TELLS> {
    const TELLS_PLACED_MOVES: bool = TELLS;

    fn show(&mut self, update: Update) -> io::Result<()> {
        self.0 += usize::from(matches!(update, Update::Played(..)));
        Ok(())
    }
}

#[test]
fn games_of_every_form_are_taken_whole_unless_each_move_is_told() {
    for form in FORMS {
        let options = Options::default().lines(!form[2].contains('*'));
        let playlist = [5, 7, 6].map(|count| written(&Cell::ALL[..count], form)).concat();
        let playlist = playlist.repeat(300);
        let (mut quiet, mut telling) = (MoveCounter::<false>(0), MoveCounter::<true>(0));
        judge_input(playlist.as_bytes(), options, &mut quiet, &mut drop).unwrap();
        judge_input(playlist.as_bytes(), options, &mut telling, &mut drop).unwrap();
        assert_eq!(telling.0, 300 * (5 + 7 + 6));
        assert!(quiet.0 < telling.0 / 10, "{form:?}: {} moves went one by one", quiet.0);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    /// Reading a byte at a time turns the fast paths off, since no whole line is ever buffered.
    #[test]
    fn the_fast_and_general_paths_agree_however_the_input_is_cut(
        playlist in playlists(),
        chunks in prop::collection::vec(prop_oneof![1..80usize, 300..900usize], 1..6),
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
    fn any_one_spoilt_line_is_an_error(
        games in prop::collection::vec(prop::sample::subsequence(Cell::ALL.to_vec(), 1..9), 1..4),
        form in prop::sample::select(&FORMS[..]),
        label in prop::sample::select(&["", "Game 7\n"][..]),
        junk in prop::sample::select(&["ERROR", "Game two", "-", "########", "Input: 5", "5", "KeyError: 'x'"][..]),
    ) {
        let options = Options::default().lines(!form[2].contains('*'));
        let good = String::from_iter(games.iter().map(|moves| label.to_owned() + &written(moves, form)));
        let good: Vec<&str> = good.split_terminator(['\r', '\n']).collect();
        let is_valid = |lines: &[&str]| super::games(lines.join("\n").as_bytes(), options).all(|it| it.is_ok());
        prop_assert!(is_valid(&good));
        for place in 0..=good.len() {
            let (before, after) = good.split_at(place);
            prop_assert!(!is_valid(&[before, &[junk], after].concat()));
            prop_assert!(!is_valid(&[before, &[junk], after.get(1..).unwrap_or_default()].concat()));
        }
    }

    #[test]
    fn any_bytes_get_a_verdict_or_an_error(
        bytes in damaged("Game 1\nrow,col\n1.1\n\"2\",\"2\" # é\r\n(1,2),(3,3) → “*”,\n1 3 -> *\n"),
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
