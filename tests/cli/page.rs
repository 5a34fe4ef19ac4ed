//! `report.html`.

use predicates::str::contains;

use crate::{
    grade::{RIGHT, grade, no_diagonals},
    support::{Folder, has_tool},
};

const MARKUP: &str = "<script src=//x><!-- students -->";

#[test]
fn the_page_tells_who_needs_a_look_and_what_to_teach_and_holds_only_text() {
    if !has_tool("gcc") {
        return;
    }
    let prints_markup = format!("int main() {{ puts(\"{MARKUP}\"); }} //{}", "long ".repeat(5000));
    let worksheet = "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 1,Ana,Submitted for grading -  - ,,5\n\
        Participant 2,Eva,,,5\nParticipant 3,<script>,,,5\nParticipant 4,Zoe,,,5\nParticipant 5,Luis,,,5\nParticipant 6,Pia,,,5\n";
    let folder = Folder::new()
        .with("class/Ana_1_assignsubmission_file/a.c", no_diagonals())
        .with("class/Eva_2_assignsubmission_file/b.c", no_diagonals().replace("Tie", "tie"))
        .with("class/<script>_3_assignsubmission_file/<script>.c", prints_markup)
        .with("class/Zoe_4_assignsubmission_file/a.pdf", "")
        .with("class/Pia_6_assignsubmission_file/a.c", RIGHT)
        .with("book.csv", worksheet);
    let args = ["class", "--gradebook", "book.csv", "--weights", "tie=2", "--memory", "1.5GiB"];
    grade(&folder, &args).code(1).stdout(contains("4 to <5  1"));
    let page = folder.read("marks/report.html");
    assert!(!page.contains("<script") && !page.contains("url(") && page.len() < 30_000);

    let in_order = [
        "Who is waiting</h2>",
        "&lt;script&gt; (3)",
        "0 of 5 proposed",
        "Printed",
        "Source of _script_.c",
        "long long",
        "Zoe (4)",
        "Needs a decision",
        "a.pdf",
        "The spread of marks",
        "Commonest mistakes</h2>",
        "2 students",
        "diagonal",
        "class=\"diagram\"",
        "Everyone</h2>",
        "Ana (1)",
        "4.29 of 5",
        "Submitted for grading<",
        "Mark: 4.29 out of 5 (85.7 out of 100)",
        "Source of a.c",
        "Luis (5)",
        "Handed in nothing",
        "--weights 'tie=2'",
        "1536 MiB",
    ];
    in_order.iter().fold(&*page, |rest, text| {
        rest.split_once(text).unwrap_or_else(|| panic!("no {text} in {rest}")).1
    });
    let looks = page.split_once("The spread of marks").unwrap().0;
    // Eva's `tie` is in her feedback, but she counts once among the commonest mistakes.
    assert!(!page.split_once("Everyone</h2>").unwrap().0.contains("upper or lower case"));
    assert!(!looks.contains("Ana") && !looks.contains("Pia"));
}
