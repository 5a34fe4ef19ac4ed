use itertools::Itertools;

use super::item::{Content, Item};
use super::*;

const CANVAS: &str =
    "Student,ID,Lab (9)\nPoints Possible,,5\n\"Pérez, Ana\",2,\n\"Ruiz, Luis\",55,\n";
const TEAMS: &str = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 1,Eva,Default group,,5\n\
        Participant 2,Ana,\"Equipo_B, \"\"los 3\"\"\",,5\nParticipant 3,Luis,\"Equipo_B, \"\"los 3\"\"\",,5\n";

/// `names` are files, divided by `|`, and `@` is Moodle's part of a name. In the answer,
/// `*` follows a student whose row is proved, `?` one whose mark is proposed, `!` one who is held, and
/// `-` comes before what is ignored.
fn told(names: &str, platform: &str, gradebook: &str) -> String {
    let names = names.replace('@', "_assignsubmission_file_a.c");
    let file = |name: &str| Item { name: name.to_owned(), content: Content::File(name.into()) };
    let column = gradebook.contains("Nota").then_some("Nota");
    let gradebook = Gradebook::parse(gradebook.as_bytes(), column).ok();
    let chosen = PLATFORMS.iter().find(|known| known.name == platform);
    let items = names.split('|').map(file).collect();
    let roster = Roster::of_download(items, false, chosen, gradebook.as_ref())
        .and_then(|mut roster| roster.find_students(gradebook.as_ref()).map(|()| roster));
    roster.map_or_else(std::convert::identity, |roster| {
        let marked = |student: &Student| match (&student.row_match, &student.row) {
            (RowMatch::Certain, None) => student.title(),
            (RowMatch::Certain, Some(_)) => student.title() + "*",
            (RowMatch::Doubtful(_), _) => student.title() + "?",
            (RowMatch::Failed(_), _) => student.title() + "!",
        };
        let students = roster.students.iter().filter(|it| it.submission.is_some()).map(marked);
        let ignored = roster.ignored.iter().map(|name| format!("-{name}"));
        format!("{}: {}", roster.platform.name, students.chain(ignored).join("; "))
    })
}

#[test]
fn the_whole_download_decides_the_layout() {
    let downloads = [
        (
            ". Suharto_16@|Ana_12@|.DS_Store|notes.txt",
            "moodle: . Suharto (16); Ana (12); -.DS_Store; -notes.txt",
        ),
        ("ana_7_90_2026_a.py|ana_7_91_b.py|luis_8_92_a.py", "canvas: ana (7); luis (8)"),
        ("ana_2026_1_a.py|luis_2026_2_b.py", "plain: ana_2026_1_a; luis_2026_2_b"),
        ("lab_1_2026_ana.py|lab_1_2026_eva.py", "plain: lab_1_2026_ana; lab_1_2026_eva"),
        ("ana_7_90_a.py|luis.py.txt|luis.pdf|a.csv", "plain: ana_7_90_a; luis; -a.csv"),
        ("ana.py|ana.c|eva.pdf", "plain: ana.c; ana.py; eva"),
    ];
    downloads.iter().for_each(|(names, wanted)| assert_eq!(told(names, "", ""), *wanted));
}

#[test]
fn blackboard_has_receipts_and_attempts() {
    let [old, new] = ["attempt_2026-03-01-10-00-00", "intento_2026-03-02-10-00-00"];
    let names =
        format!("Lab_3_a_b_{old}_a.c|Lab_3_a_b_{new}.txt|Lab_3_a_b_{new}_a.c|Lab_3_eva_{old}.txt");
    assert_eq!(
        told(&names, "", ""),
        format!("blackboard: a_b; eva; -Lab_3_a_b_{old}_a.c (an earlier attempt)")
    );
}

#[test]
fn what_fits_two_layouts_or_nearly_one_is_left_to_a_person() {
    let downloads = [
        ("lab_3_101_ana.py|lab_3_102_luis.py", "plain", "plain: lab_3_101_ana; lab_3_102_luis"),
        ("ana_1_2026_a.py|luis_2_2026_a.py", "plain", "plain: ana_1_2026_a; luis_2_2026_a"),
        ("Ana_12@|luis.py", "moodle", "moodle: Ana (12); luis"),
        ("a_7_90_a.py|b_8_91_a.py|c.py", "canvas", "canvas: a (7); b (8); c"),
    ];
    for (names, platform, wanted) in downloads {
        assert!(told(names, "", "").contains(&format!("--platform {platform}")), "{names}");
        assert_eq!(told(names, platform, ""), wanted);
    }
    assert_eq!(told("a.py", "canvas", ""), "no name in it is like Canvas's download");
}

#[test]
fn a_groups_id_is_never_a_participants() {
    let in_catalan =
        TEAMS.replacen("Identifier,Full name,Group,Grade", "Identificador,Nom,Grup,Nota", 1);
    for teams in [TEAMS, &in_catalan] {
        assert_eq!(told("Equipo B, los 3_1@", "", teams), "moodle: Ana (2)*; Luis (3)*");
        assert_eq!(told("Equipo B, los 3_2@", "", teams), "moodle: Ana (2)*; Luis (3)*");
        assert_eq!(told("Default group@|Otro_2@", "", teams), "moodle: Eva (1)*; Otro 2!");
        assert!(told("Otro_2@", "", teams).contains("another assignment"));
    }
    let languages = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 1,Bo,C#,,5\n\
        Participant 2,Ana,C++,,5\nParticipant 3,Eva,Java,,5\nParticipant 4,Di,C++,,5\n";
    assert_eq!(told("C++_1@", "", languages), "moodle: Ana (2)*; Di (4)*");
    assert_eq!(told("C++_2@|C#_3@", "", languages), "moodle: Ana (2)*; Bo (1)*; Di (4)*");
    let signs = TEAMS.replace("Default group", "Q&A?");
    assert_eq!(told("Qamp;A__4@", "", &signs), "moodle: Eva (1)*");
    assert_eq!(
        told("Default group_4@|Default group_5@|Equipo B, los 3_1@", "", TEAMS),
        "moodle: Ana (2)*; Default group 4!; Default group 5!; Luis (3)*"
    );
}

#[test]
fn a_row_is_proved_by_its_id_and_its_name() {
    let people = "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 1,Ana Sol,,,5\n\
            Participant 2,\"O'Neil, Íñigo\",,,5\nParticipant 3,李四,,,5\nParticipant 4,Eva,Draft (not submitted),,5\n";
    let all = told("Ona Sal_1@|Iñigo ONeil_2@|张三_3@|Eva_4@|Leo_5@", "", people);
    assert_eq!(all, "moodle: Eva (4)?; Iñigo ONeil (2)*; Leo (5)!; Ona Sal (1)!; 张三 (3)!");
    assert_eq!(
        told("Participant_1@|Participant_3@", "", people),
        "moodle: Participant (1)*; Participant (3)*"
    );
    assert_eq!(told("Ana Sol_1@|Leo_1@", "moodle", people), "moodle: Ana Sol (1)*; Leo (1)!");
    for other_assignment in ["Ana Sol_2@|Eva_1@", "Ana Sol_7@|Eva_8@", "A_1@|B_2@"] {
        assert!(told(other_assignment, "moodle", people).contains("another assignment"));
    }
}

#[test]
fn the_gradebook_tells_which_number_is_canvass_user() {
    assert_eq!(told("grupo_3_55_900_a.c", "", CANVAS), "canvas: grupo_3 (55)?");
    assert_eq!(told("perezana_2_55_900_a.c", "", CANVAS), "canvas: perezana (2)*");
    assert_eq!(told("perezana_55_900_a.c", "", CANVAS), "canvas: perezana (55)!");
    let with_luis = |other: &str| told(&format!("{other}|ruizluis_55_901_a.c"), "", CANVAS);
    assert_eq!(with_luis("grupo_2_55_900_a.c"), "canvas: grupo_2!; ruizluis (55)*");
    assert_eq!(with_luis("grupo_2_58_902_a.c"), "canvas: grupo_2!; ruizluis (55)*");
    assert!(told("anon_x7_90_a.c", "", CANVAS).contains("cannot be filled in"));
    assert!(told("Ana_2@", "", CANVAS).contains("must be from the same platform"));
}
