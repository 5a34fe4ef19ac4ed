//! Gradebooks however they were saved. In each sample, `@` stands where the one new mark goes.

use predicates::str::contains;

use crate::{
    grade::{WAITS, grade, with_one_case},
    support::{Folder, has_tool, utf16},
};

/// On Moodle they are anonymous. Student 1 earns a third, student 2 waits, and student 3 is in no gradebook.
fn class(gradebook: &str) -> Folder {
    let words = ["Participante", "Participant", "Teilnehmer/in"];
    let participant = words.into_iter().find(|word| gradebook.contains(word));
    let file = |student: &str, name: &str| match participant.map(|word| word.replace('/', "")) {
        None => format!("class/{student}_9{}_{name}", &student[2..]),
        Some(word) => format!("class/{word}{}_assignsubmission_file/{name}", &student[1..]),
    };
    let wrong = |folder: Folder, name| {
        folder
            .with(format!("own/{name}.in"), "1.1\n1.1\n*\n")
            .with(format!("own/{name}.out"), "Failed movement of O\nWaiting for play ...\n")
    };
    ["b", "c"]
        .into_iter()
        .fold(with_one_case(), wrong)
        .with(file("a_1", "a.c"), WAITS)
        .with(file("b_2", "b.pdf"), "")
        .with(file("c_3", "c.pdf"), "")
}

pub fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

#[test]
fn only_the_marks_change() {
    if !has_tool("gcc") {
        return;
    }
    type Save = fn(&str) -> Vec<u8>;
    let utf8: Save = |text| text.into();
    let samples: [(&str, &[&str], Save, &str); 7] = [
        (
            "Identifier;Grade;Maximum grade\nParticipant 1;@;5\nParticipant 2;;5\n",
            &[],
            utf8,
            "1.67",
        ),
        (
            "Identificador;Nombre;Calificación;Calificación máxima\r\nParticipante2;Ñ;2,5;5\r\nParticipante1;\"a;\nb\";@;5",
            &[],
            latin_1,
            "1,67",
        ),
        (
            "\u{feff}Identifier,Grade,\"Maximum grade\"\n\"Participant 1\",@,\"10,000\"\n\nParticipant 2,,\"10,000\"\n",
            &[],
            utf8,
            "\"3,330\"",
        ),
        (
            "sep=\t\nIdentifier\tGrade\tMaximum Grade\nParticipant 2\t7\t100.00\nParticipant 1\t@\t100.00\n\t\t\n",
            &[],
            utf16,
            "33.30",
        ),
        (
            "ID,Bewertung,Bestwertung\nTeilnehmer/in1,@,3\nTeilnehmer/in2,,3\n",
            &["--column", "bewertung"],
            utf8,
            "1",
        ),
        (
            "Student;ID;Quiz (7);Triqui (8)\n;;;Manual Posting\nPoints Possible;;1,00;6,00\nB;2;1,00;EX\nA;1;0,50;@\n",
            &["--column", "Triqui"],
            utf8,
            "2,00",
        ),
        (
            "LastName,FirstName,ID,Triqui (8),Final Score\nPoints Possible,,,30,(read only)\nA,,1,@,\nB,,2,,\n",
            &[],
            utf8,
            "10",
        ),
    ];
    for (sample, options, save, mark) in samples {
        let folder = class(sample).with("book.csv", save(&sample.replace('@', "")));
        grade(
            &folder,
            &[&["class", "--cases", "own", "--gradebook", "book.csv", "--confirm"], options]
                .concat(),
        )
        .code(1)
        .stdout(contains("(3)  it matches no row of the gradebook"));
        let filled = std::fs::read(folder.path("marks/gradebook.csv")).unwrap();
        assert_eq!(
            filled.escape_ascii().to_string(),
            save(&sample.replace('@', mark)).escape_ascii().to_string()
        );
    }
}

#[test]
fn a_gradebook_that_cannot_be_filled_is_refused_before_any_marking() {
    let samples = [
        ("name,mark\na,1\n", "expected Moodle's grading worksheet"),
        ("Student,ID,A (7),B (8)\nPoints Possible,,1,1\na,1,,\n", "it could be `A (7)`, `B (8)`"),
        ("Student,ID,A (7)\na,1,\n", "Points Possible"),
        (
            "Identifier,Grade,Scale\nParticipant 1,,Good\n",
            "a scale of words, which cannot be filled in",
        ),
        ("Identifier,Grade,Maximum grade\nParticipant 1,,Good\n", "line 2: the maximum is `Good`"),
        ("Student,ID,A (7)\nPoints Possible,,1\na,1,\n", "must be from the same platform"),
        ("Identifier,Grade,Maximum Grade\nParticipant 1,4,5,5\n", "line 2 has 4 cells"),
        ("Identifier,Grade,Maximum Grade\nParticipant 9,,5\n", "another assignment"),
    ];
    let blank_rows = ",,,\n".repeat(2 << 20);
    for (sample, error) in samples.into_iter().chain([(&*blank_rows, "the limit of 4 MiB")]) {
        let folder = class("Participant").with("book.csv", sample);
        grade(&folder, &["class", "--gradebook", "book.csv"]).code(2).stderr(contains(error));
        assert!(!folder.path("marks").exists());
    }
}

#[test]
fn an_excused_student_stays_excused() {
    let export = "Student,ID,Lab (9)\nPoints Possible,,10\na,1,EX\n";
    let folder = class(export).with("export.csv", export);
    grade(&folder, &["class", "--cases", "own", "--gradebook", "export.csv", "--confirm"])
        .stdout(contains("unless you type a mark\n  a (1)"));
    assert_eq!(folder.read("marks/gradebook.csv"), export);
}
