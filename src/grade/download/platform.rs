//! Whose work a top-level name of a download is, as Moodle and Canvas write it.

use super::names::stem_and_extension;

#[derive(Debug, PartialEq, Eq)]
pub struct Owner {
    pub name: String,
    pub id: String,
    /// What the platform's upload wants this student's feedback to be called.
    pub feedback_name: String,
    /// The student's own name for the file. It is empty where the entry is their folder.
    pub file: String,
}

/// `Full Name_123_assignsubmission_file`, which may go on with `_` and a file's name.
pub fn moodle(entry: &str) -> Option<Owner> {
    let (person, rest) = entry.split_once("_assignsubmission_")?;
    let (name, id) = person.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let file = rest.split_once('_').map(|(_plugin, file)| file);
    // Before version 4.1 the folder's name ends in `_`, and the upload insists on that.
    let ending = if file.is_some() { "_" } else { "" };
    Some(Owner {
        name: name.to_owned(),
        id: id.to_owned(),
        feedback_name: format!("{person}_assignsubmission_file{ending}/feedback.txt"),
        file: file.unwrap_or_default().to_owned(),
    })
}

/// `name_USER_ATTACHMENT_file`, with `LATE` before the user if it was, or `anon_ID` for both.
pub fn canvas(entry: &str) -> Option<Owner> {
    let fields: Vec<&str> = entry.split('_').collect();
    let id_at = match fields[..] {
        ["anon", ..] => 1,
        ["LATE", "anon", ..] => 2,
        _ => 1 + fields.get(1..)?.iter().position(|field| is_number(field))?,
    };
    let id = fields.get(id_at)?;
    let file_at = match fields.get(id_at + 1..)? {
        [attachment, _, ..] if is_number(attachment) => id_at + 2,
        ["text.html" | "link.html"] => id_at + 1,
        _ => return None,
    };
    let words: Vec<&str> =
        fields[..id_at].iter().copied().filter(|&field| field != "LATE").collect();
    Some(Owner {
        name: if words == ["anon"] { format!("anon_{id}") } else { words.join("_") },
        id: (*id).to_owned(),
        feedback_name: format!("{}_feedback.txt", fields[..file_at].join("_")),
        file: fields[file_at..].join("_"),
    })
}

/// `Main.java` for Canvas's `Main-1.java` or `Main-<uuid>.java`, its names for a file sent again.
pub fn first_name_on_canvas(file: &str) -> Option<String> {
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

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(owner: Option<Owner>) -> String {
        owner.map(|o| [o.name, o.id, o.file, o.feedback_name].join("|")).unwrap_or_default()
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
            ("A_B_assignsubmission_file", ""),
        ];
        names.iter().for_each(|(name, wanted)| assert_eq!(fields(moodle(name)), *wanted));
    }

    #[test]
    fn canvas_names() {
        let names = [
            ("ab_LATE_7_90_a_1_2.py", "ab|7|a_1_2.py|ab_LATE_7_90_feedback.txt"),
            ("LATE_anon_x7Z_90_a.c", "anon_x7Z|x7Z|a.c|LATE_anon_x7Z_90_feedback.txt"),
            ("ab_7_text.html", "ab|7|text.html|ab_7_feedback.txt"),
            ("taller_4_final.py", ""),
            ("anon", ""),
        ];
        names.iter().for_each(|(name, wanted)| assert_eq!(fields(canvas(name)), *wanted));
        for file in ["a-b-12.java", "a-b-0a1b2c3d-0a1b-4a1b-8a1b-012345678901.java"] {
            assert_eq!(first_name_on_canvas(file).unwrap(), "a-b.java");
        }
        assert_eq!(first_name_on_canvas("a-b.java"), None);
    }
}
