//! How each platform names the items at the top of its download. To add one, add a row.

use std::collections::HashSet;

use itertools::Itertools;

use super::gradebook::Gradebook;
use super::item::Item;
use super::names::{is_same_person, title};
use crate::text::printable;

pub struct Platform {
    /// Its name for `--platform`.
    pub name: &'static str,
    /// The download in words.
    pub title: &'static str,
    /// Whether a file could get a name of this platform's form by chance.
    pub is_easily_imitated: bool,
    /// Each item's owner, or `None` where its name is not of this platform's form.
    pub read: fn(&[Item], Option<&Gradebook>) -> Vec<Option<Owner>>,
}

pub static PLATFORMS: [Platform; 4] = [
    Platform {
        name: "moodle",
        title: "Moodle's download",
        is_easily_imitated: false,
        read: |items, _| items.iter().map(|item| moodle(&item.name)).collect(),
    },
    Platform { name: "canvas", title: "Canvas's download", is_easily_imitated: true, read: canvas },
    Platform {
        name: "blackboard",
        title: "Blackboard's download",
        is_easily_imitated: false,
        read: |items, _| blackboard(items),
    },
    PLAIN,
];

/// The layout that is left when no platform's fits.
pub const PLAIN: Platform = Platform {
    name: "plain",
    title: "one file or folder for each student",
    is_easily_imitated: true,
    read: |items, _| items.iter().map(|item| plain(item, items)).collect(),
};

/// Whose an item is, and what else its name tells.
#[derive(Clone, Debug, Default)]
pub struct Owner {
    /// A student's name or a group's.
    pub name: String,
    pub id: Option<String>,
    pub is_anonymous: bool,
    pub is_late: bool,
    pub feedback_name: Option<FeedbackName>,
    /// The student's own name for the file. It is empty where the item is their folder.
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

#[derive(Clone, Debug)]
pub struct FeedbackName {
    /// What the platform's upload wants the feedback to be called.
    pub name: String,
    /// What the platform then calls it, if that is something else.
    pub becomes: Option<String>,
}

impl Owner {
    pub fn title(&self) -> String {
        title(&self.name, self.id.as_deref())
    }

    /// The key by which one owner's items are grouped.
    pub fn person(&self) -> (String, Option<String>) {
        (self.name.clone(), self.id.clone())
    }
}

/// `Full Name_123_assignsubmission_file`, which may go on with `_` and a file's name. A group has
/// its own name and id there, and the default group has no id.
fn moodle(item: &str) -> Option<Owner> {
    let (person, rest) = item.split_once("_assignsubmission_")?;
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
        feedback_name: Some(FeedbackName {
            name: format!("{person}_assignsubmission_file{ending}/feedback.txt"),
            becomes: None,
        }),
        file: file.unwrap_or_default().to_owned(),
        ..Owner::default()
    })
}

/// Reads `name_USER_ATTACHMENT_file`, or `anon_ID_ATTACHMENT_file`. Late work also has `LATE`.
///
/// A group's name or a file's may hold numbers too, so several fields may be the user. The
/// gradebook tells which, or else the same user's other files. Failing those, the largest number is
/// taken for the attachment.
fn canvas(items: &[Item], gradebook: Option<&Gradebook>) -> Vec<Option<Owner>> {
    let possible_owners =
        items.iter().map(|item| possible_owners_on_canvas(&item.name)).collect_vec();
    let sure_users: HashSet<_> =
        possible_owners.iter().filter(|it| it.len() == 1).flatten().map(Owner::person).collect();
    let row = |owner: &Owner| gradebook?.row(owner.id.as_ref()?);
    // Digits sort as a number does if their length is compared first.
    let serial_as_number =
        |owner: &Owner| owner.serial.clone().map(|serial| (serial.len(), serial));
    let owners = possible_owners.into_iter().zip(items).map(|(possible_owners, item)| {
        let largest = possible_owners.iter().map(serial_as_number).max();
        // Arrays are compared in order, so each test counts more than all those after it.
        let likeliest = possible_owners.into_iter().max_set_by_key(|owner| {
            [
                owner.is_late,
                row(owner).is_some_and(|row| is_same_person(&owner.name, &row.name)),
                sure_users.contains(&owner.person()),
                // An id with a row is preferred. So is the guess by the largest number, since that
                // student may have left the class.
                gradebook.is_none()
                    || row(owner).is_some()
                    || Some(serial_as_number(owner)) == largest,
            ]
        });
        let ids = likeliest.iter().flat_map(|owner| &owner.id).join(" or ");
        let doubt = format!("{} could be from user {ids}", printable(&item.name));
        let doubt = (likeliest.len() > 1).then_some(doubt);
        Some(Owner { doubt, ..likeliest.into_iter().max_by_key(serial_as_number)? })
    });
    owners.collect()
}

/// An owner for each field of the name that could be the user.
fn possible_owners_on_canvas(name: &str) -> Vec<Owner> {
    let fields = name.split('_').collect_vec();
    let places = match fields[..] {
        ["anon", ..] => vec![1],
        ["LATE", "anon", ..] => vec![2],
        _ => (1..fields.len()).filter(|&at| is_number(fields[at])).collect(),
    };
    places.into_iter().filter_map(|at| with_user_at(&fields, at)).collect()
}

/// The owner, if the field at index `at` is the user's id.
fn with_user_at(fields: &[&str], at: usize) -> Option<Owner> {
    let (before, [id, after @ ..]) = fields.split_at_checked(at)? else { return None };
    let (serial, file) = match after {
        [serial, file @ ..] if is_number(serial) && !file.is_empty() => (Some(*serial), file),
        ["text.html" | "link.html"] => (None, after),
        _ => return None,
    };
    let (name, file) = (before.iter().filter(|&&field| field != "LATE").join("_"), file.join("_"));
    // The upload takes the first two fields that are numbers for the user and the attachment.
    let prefix = before.join(if before.iter().any(|field| is_number(field)) { "-" } else { "_" });
    let ids = [*id].into_iter().chain(serial).join("_");
    Some(Owner {
        is_anonymous: name == "anon",
        name: if name == "anon" { format!("anon_{id}") } else { name },
        id: Some((*id).to_owned()),
        is_late: before.last() == Some(&"LATE") || before.first() == Some(&"LATE"),
        feedback_name: Some(FeedbackName {
            name: format!("{prefix}_{ids}_feedback.txt"),
            becomes: Some(file.clone()),
        }),
        // An archive's name matters to no program.
        alias: name_before_renaming(&file).filter(|name| !name.to_lowercase().ends_with(".zip")),
        serial: serial.map(String::from),
        file,
        ..Owner::default()
    })
}

/// `Main.java` for Canvas's `Main-1.java` or `Main-<uuid>.java`, its names for a file sent again.
fn name_before_renaming(file: &str) -> Option<String> {
    let renamed = regex!(r"^(.+?)-(?:[0-9]+|[[:xdigit:]-]{36})(\.[^.]*|)$");
    let (_, [stem, extension]) = renamed.captures(file)?.extract();
    Some(format!("{stem}{extension}"))
}

/// Reads `assignment_username_attempt_YYYY-MM-DD-HH-MM-SS_file`. A receipt has `.txt` for `_file`.
fn blackboard(items: &[Item]) -> Vec<Option<Owner>> {
    const SHORTEST_NAME: usize = 3;
    let form = regex!(r"^(.*?_.*?)_(?:attempt|intento)_([0-9-]{19})(_.*|\.txt)$");
    let parts = items.iter().map(|item| Some(form.captures(&item.name)?.extract().1)).collect_vec();
    // The assignment and the username may both hold `_`. The assignment is the longest start that
    // all the names share, and that leaves each a username.
    let prefixes = || parts.iter().flatten().map(|&[prefix, _, _]| prefix);
    let first = prefixes().next().unwrap_or_default();
    let starts = first.match_indices('_').map(|(at, _)| &first[..=at]);
    let mut shared = starts.filter(|start| prefixes().all(|prefix| prefix.starts_with(start)));
    let leaves_a_name = |start: &&str| prefixes().all(|it| it.len() - start.len() >= SHORTEST_NAME);
    // If every such start leaves some username too short, the shortest start is taken.
    let assignment = shared.clone().rfind(leaves_a_name).or(shared.next());
    let owners = parts.iter().map(|&parts| {
        let [prefix, time, ending] = parts?;
        let name = prefix.strip_prefix(assignment?)?.to_owned();
        let file = ending.strip_prefix('_').unwrap_or("receipt.txt").to_owned();
        Some(Owner { name, attempt: time.to_owned(), file, ..Owner::default() })
    });
    owners.collect()
}

/// A folder or a file is a student, and a report goes with the program of the same name.
fn plain(item: &Item, items: &[Item]) -> Option<Owner> {
    let (stem, extension) = item.stem_and_extension();
    let is_the_teachers = stem.eq_ignore_ascii_case("readme") || extension == "csv";
    if item.is_hidden() || (is_the_teachers && !item.is_folder()) {
        return None;
    }
    // Two programs with one stem are two students, who keep their extensions.
    let programs =
        items.iter().filter(|it| it.stem_and_extension().0 == stem && !it.is_not_a_program());
    let name = if programs.count() > 1 && !item.is_not_a_program() { &item.name } else { stem };
    let file = if item.is_folder() { String::new() } else { item.name.clone() };
    Some(Owner { name: name.to_owned(), file, ..Owner::default() })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grader::download::item::Content;

    fn fields(owner: Option<Owner>) -> String {
        let texts =
            owner.map(|o| [Some(o.name), o.id, Some(o.file), o.feedback_name.map(|it| it.name)]);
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
            let item = Item { name: name.to_owned(), content: Content::File(name.into()) };
            assert_eq!(fields(canvas(&[item], None).remove(0)), wanted);
        }
        for file in ["a-b-12.java", "a-b-0a1b2c3d-0a1b-4a1b-8a1b-012345678901.java"] {
            assert_eq!(name_before_renaming(file).unwrap(), "a-b.java");
        }
        assert_eq!(name_before_renaming("a-b.java"), None);
    }
}
