use std::fs;

use assert_cmd::assert::Assert;
use predicates::str::{contains, starts_with};

use crate::support::{Folder, fixture, triqui, utf16};

fn with_messages(toml: impl AsRef<[u8]>, args: &[&str], stdin: &str) -> Assert {
    Folder::new().with("m.toml", toml).run(&[&["--messages", "m.toml"], args].concat(), stdin)
}

#[test]
fn the_spanish_file_has_every_message_however_it_is_saved() {
    let games = "1.1 1.1 2.1 2.1 1.2 2.2 1.3 3.3 *\n1.2 3.3 1.3 1.1 2.1 2.2 *\n\
                 1.1 1.2 1.3 2.2 2.1 2.3 3.2 3.1 3.3 *\n*\n0.0 *\n";
    let expected = "Jugada fallida de O\nJugada fallida de X\nEl ganador es: X\nReinicie el juego\n\
                    El ganador es: O\nEmpate\nEsperando jugada ...\nLista de jugadas inválida\n";
    let toml = fs::read_to_string(fixture("messages-es.toml")).unwrap();
    let with_bom = format!("\u{feff}{}", toml.replace('\n', "\r"));
    for saved in [utf16(&toml.replace('\n', "\r\n")), with_bom.into(), toml.into()] {
        with_messages(saved, &["--keep-going"], games).stdout(expected);
    }
}

#[test]
fn a_missing_key_keeps_the_wordings_text() {
    let ran = with_messages("waiting = 'Hm'", &["--wording", "example"], "1.1 1.1 *");
    ran.success().stdout("Failed O move\nHm\n");
}

#[test]
fn a_bad_file_is_refused_with_its_place() {
    let faults: [(&[u8], &str); 9] = [
        (b"tie =\xc2\xa0'a'", "1:6: missing opening quote, expected `'`, in `tie =\\u{a0}'a'`"),
        (b"tie = 'a'\ndraw = 'b'", "2:1: unknown key: expected one of x_wins, o_wins"),
        (b"tie = ' '", "1:7: the message is empty"),
        (b"tie = \"a\\nb\"", "1:7: the message has a line break"),
        (b"tie = \"\\u001b[2J\"", "1:7: the message has a line break or a control character"),
        (b"\ntie = 3", "2:7: invalid type"),
        (b"tie = 'a'\ntie = 'b'", "2:1: duplicate key"),
        (b"\ntie = 'a\xf1o'", " line 2 is not UTF-8"),
        (&vec![b'#'; 2 << 20], " the file is larger than the limit of 1 MiB"),
    ];
    for (toml, error) in faults {
        let ran = with_messages(toml, &[], "*\n");
        ran.code(2).stdout("").stderr(starts_with(format!("triqui: m.toml:{error}")));
    }
    triqui(&["--messages", "none.toml"], "*\n").code(2).stderr(contains("none.toml: "));
}
