//! How each platform names the entries at the top of its download. To add one, add a row.

use std::collections::HashSet;

use super::{
    Gradebook, Top, clutter,
    names::{is_same_person, stem_and_extension},
};
use crate::text::printable;

pub struct Platform {
    /// Its name for `--platform`.
    pub name: &'static str,
    /// The download in words.
    pub title: &'static str,
    /// Whether a name of its form could be anyone's by chance.
    pub is_easily_imitated: bool,
    /// Each entry's owner, or `None` where its name is not of this platform's form.
    pub read: fn(&[Top], Option<&Gradebook>) -> Vec<Option<Owner>>,
}

pub static PLATFORMS: [Platform; 4] = [
    Platform {
        name: "moodle",
        title: "Moodle's download",
        is_easily_imitated: false,
        read: |tops, _| tops.iter().map(|top| moodle(&top.name)).collect(),
    },
    Platform { name: "canvas", title: "Canvas's download", is_easily_imitated: true, read: canvas },
    Platform {
        name: "blackboard",
        title: "Blackboard's download",
        is_easily_imitated: false,
        read: |tops, _| blackboard(tops),
    },
    Platform {
        name: "plain",
        title: "one file or folder for each student",
        is_easily_imitated: true,
        read: |tops, _| tops.iter().map(|top| plain(top, tops)).collect(),
    },
];

/// Whose an entry is.
#[derive(Clone, Debug, Default)]
pub struct Owner {
    /// A student's name or a group's.
    pub name: String,
    pub id: Option<String>,
    pub is_anonymous: bool,
    pub is_late: bool,
    /// What the platform's upload wants the feedback to be called.
    pub feedback_name: Option<String>,
    /// The student's own name for the file. It is empty where the entry is their folder.
    pub file: String,
    /// What the file may have been called before the platform renamed it.
    pub alias: Option<String>,
    /// The platform's number for this file, which no other file has.
    pub serial: Option<String>,
    /// A later attempt sorts after an earlier one.
    pub attempt: String,
    /// Why the id is in doubt, if it is.
    pub doubt: Option<String>,
}

/// `Full Name_123_assignsubmission_file`, which may go on with `_` and a file's name. A group has
/// its own name and id there, and the default group has no id.
fn moodle(entry: &str) -> Option<Owner> {
    let (person, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = match person.rsplit_once('_') {
        Some((name, id)) => (name, Some(is_number(id).then_some(id)?)),
        None => (person, None),
    };
    let file = rest.split_once('_').map(|(_plugin, file)| file);
    // Before version 4.1 the folder's name ends in `_`, and the upload insists on that.
    let ending = if file.is_some() { "_" } else { "" };
    Some(Owner {
        name: name.to_owned(),
        id: id.map(String::from),
        feedback_name: Some(format!("{person}_assignsubmission_file{ending}/feedback.txt")),
        file: file.unwrap_or_default().to_owned(),
        ..Owner::default()
    })
}

/// `name_USER_ATTACHMENT_file`, with `LATE` before the user if it was, or `anon_ID` for both.
///
/// A group's name or a file's may hold numbers too, so several fields may be the user. The
/// gradebook tells which, or else the same user's other files. Failing those, the attachment is the
/// largest number.
fn canvas(tops: &[Top], gradebook: Option<&Gradebook>) -> Vec<Option<Owner>> {
    let readings: Vec<Vec<Owner>> = tops.iter().map(|top| readings_on_canvas(&top.name)).collect();
    let user = |owner: &Owner| (owner.name.clone(), owner.id.clone());
    let only_readings = readings.iter().filter(|readings| readings.len() == 1).flatten();
    let known_users: HashSet<_> = only_readings.map(user).collect();
    let row = |owner: &Owner| gradebook?.student(owner.id.as_ref()?);
    let size = |owner: &Owner| owner.serial.clone().map(|serial| (serial.len(), serial));
    let owners = readings.into_iter().zip(tops).map(|(mut readings, top)| {
        let largest = readings.iter().map(size).max();
        let tests: [&dyn Fn(&Owner) -> bool; 4] = [
            &|owner| owner.is_late,
            &|owner| row(owner).is_some_and(|row| is_same_person(&owner.name, &row.name)),
            &|owner| known_users.contains(&user(owner)),
            // The likeliest user may have left the class, which is no reason to take another.
            &|owner| gradebook.is_none() || row(owner).is_some() || Some(size(owner)) == largest,
        ];
        for passes in tests {
            if readings.iter().any(passes) {
                readings.retain(passes);
            }
        }
        let ids: Vec<String> = readings.iter().filter_map(|owner| owner.id.clone()).collect();
        let doubt = (ids.len() > 1)
            .then(|| format!("{} could be from user {}", printable(&top.name), ids.join(" or ")));
        Some(Owner { doubt, ..readings.into_iter().max_by_key(size)? })
    });
    owners.collect()
}

fn readings_on_canvas(entry: &str) -> Vec<Owner> {
    let fields: Vec<&str> = entry.split('_').collect();
    let places: Vec<usize> = match fields[..] {
        ["anon", ..] => vec![1],
        ["LATE", "anon", ..] => vec![2],
        _ => (1..fields.len()).filter(|&at| is_number(fields[at])).collect(),
    };
    places.into_iter().filter_map(|at| with_user_at(&fields, at)).collect()
}

fn with_user_at(fields: &[&str], at: usize) -> Option<Owner> {
    let (before, [id, after @ ..]) = fields.split_at_checked(at)? else { return None };
    let (serial, file) = match after {
        [attachment, file @ ..] if is_number(attachment) && !file.is_empty() => {
            (Some(*attachment), file.join("_"))
        }
        [text @ ("text.html" | "link.html")] => (None, (*text).to_owned()),
        _ => return None,
    };
    let words: Vec<&str> = before.iter().copied().filter(|&field| field != "LATE").collect();
    let is_anonymous = words == ["anon"];
    // The upload takes the first two fields that are numbers for the user and the attachment.
    let prefix = before.join(if before.iter().any(|field| is_number(field)) { "-" } else { "_" });
    let ids: Vec<&str> = [*id].into_iter().chain(serial).collect();
    Some(Owner {
        name: if is_anonymous { format!("anon_{id}") } else { words.join("_") },
        id: Some((*id).to_owned()),
        is_anonymous,
        is_late: before.last() == Some(&"LATE") || before.first() == Some(&"LATE"),
        feedback_name: Some(format!("{prefix}_{}_feedback.txt", ids.join("_"))),
        alias: first_name_on_canvas(&file),
        serial: serial.map(String::from),
        file,
        ..Owner::default()
    })
}

/// `Main.java` for Canvas's `Main-1.java` or `Main-<uuid>.java`, its names for a file sent again.
fn first_name_on_canvas(file: &str) -> Option<String> {
    const UUID_LENGTH: usize = 36;
    let (stem, _) = stem_and_extension(file);
    let is_uuid = |text: &str| text.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let before_uuid = stem.split_at_checked(stem.len().saturating_sub(UUID_LENGTH));
    let first =
        before_uuid.filter(|(_, end)| is_uuid(end)).and_then(|(start, _)| start.strip_suffix('-'));
    let first =
        first.or_else(|| Some(stem.rsplit_once('-').filter(|(_, count)| is_number(count))?.0));
    first.filter(|first| !first.is_empty()).map(|first| format!("{first}{}", &file[stem.len()..]))
}

/// `assignment_username_attempt_YYYY-MM-DD-HH-MM-SS_file`, and a receipt that ends in `.txt` there.
fn blackboard(tops: &[Top]) -> Vec<Option<Owner>> {
    const TIME_LENGTH: usize = 19;
    const SHORTEST_NAME: usize = 3;
    let parts = tops.iter().map(|top| {
        let (person, rest) = top.name.split_once("_attempt_")?;
        let (time, rest) = rest.split_at_checked(TIME_LENGTH)?;
        let file = rest.strip_prefix('_').or((rest == ".txt").then_some("receipt.txt"))?;
        (time.split('-').all(is_number) && person.contains('_')).then_some((person, time, file))
    });
    let parts: Vec<_> = parts.collect();
    // Either part may hold `_`. The assignment is what all the names start with.
    let people = || parts.iter().flatten().map(|&(person, ..)| person);
    let first = people().next().unwrap_or_default();
    let starts = first.match_indices('_').map(|(at, _)| &first[..=at]);
    let starts: Vec<&str> =
        starts.filter(|start| people().all(|person| person.starts_with(start))).collect();
    let leaves_a_name =
        |start: &&&str| people().all(|person| person.len() - start.len() >= SHORTEST_NAME);
    let assignment = starts.iter().rfind(leaves_a_name).or(starts.first());
    let owners = parts.iter().map(|&parts| {
        let (person, time, file) = parts?;
        let name = person.strip_prefix(assignment?)?.to_owned();
        let (attempt, file) = (time.to_owned(), file.to_owned());
        Some(Owner { name, attempt, file, ..Owner::default() })
    });
    owners.collect()
}

/// A folder or a file is a student, and a report goes with the program of the same name.
fn plain(top: &Top, tops: &[Top]) -> Option<Owner> {
    let (stem, extension) = top.stem_and_extension();
    let is_the_teachers =
        top.is_file && (stem.eq_ignore_ascii_case("readme") || extension == "csv");
    if clutter::is_hidden(&top.name) || is_the_teachers {
        return None;
    }
    let mut programs =
        tops.iter().filter(|other| other.stem_and_extension().0 == stem && !other.is_paperwork());
    let name = match programs.nth(1) {
        Some(_) if !top.is_paperwork() => &top.name,
        _ => stem,
    };
    let file = if top.is_file { top.name.clone() } else { String::new() };
    Some(Owner { name: name.to_owned(), file, ..Owner::default() })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(owner: Option<Owner>) -> String {
        let texts = owner.map(|o| [Some(o.name), o.id, Some(o.file), o.feedback_name]);
        texts.map(|texts| texts.map(Option::unwrap_or_default).join("|")).unwrap_or_default()
    }

    #[test]
    fn moodle_names() {
        let names = [
            ("A B_7_assignsubmission_file", "A B|7||A B_7_assignsubmission_file/feedback.txt"),
            ("A_7_assignsubmission_onlinetext_", "A|7||A_7_assignsubmission_file_/feedback.txt"),
            (
                "A_7_assignsubmission_file_a_b.py",
                "A|7|a_b.py|A_7_assignsubmission_file_/feedback.txt",
            ),
            ("A B_assignsubmission_file", "A B|||A B_assignsubmission_file/feedback.txt"),
            ("A_B_assignsubmission_file", ""),
        ];
        names.iter().for_each(|(name, wanted)| assert_eq!(fields(moodle(name)), *wanted));
    }

    #[test]
    fn canvas_names() {
        let names = [
            ("ab_LATE_7_90_a_1_200_b.py", "ab|7|a_1_200_b.py|ab_LATE_7_90_feedback.txt"),
            ("ab_7_90_1_a.py", "ab|7|1_a.py|ab_7_90_feedback.txt"),
            ("grupo_2_55_900_a.c", "grupo_2|55|a.c|grupo-2_55_900_feedback.txt"),
            ("LATE_anon_x7Z_90_a.c", "anon_x7Z|x7Z|a.c|LATE_anon_x7Z_90_feedback.txt"),
            ("ab_7_text.html", "ab|7|text.html|ab_7_feedback.txt"),
            ("taller_4_final.py", ""),
            ("anon", ""),
        ];
        for (name, wanted) in names {
            let top = Top { name: name.to_owned(), is_file: true, items: Vec::new() };
            assert_eq!(fields(canvas(&[top], None).remove(0)), wanted);
        }
        for file in ["a-b-12.java", "a-b-0a1b2c3d-0a1b-4a1b-8a1b-012345678901.java"] {
            assert_eq!(first_name_on_canvas(file).unwrap(), "a-b.java");
        }
        assert_eq!(first_name_on_canvas("a-b.java"), None);
    }
}
