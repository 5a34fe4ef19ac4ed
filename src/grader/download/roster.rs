//! Who handed in what: a download's items become hand-ins, and those become students.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;

use super::gradebook::Row;
use super::layout::{self, Layout};
use super::names::{as_moodle_writes, is_same_person};
use super::{Gradebook, HandIn, Item, Owner, Platform};
use crate::text::printable;

const ANONYMOUS: &str = "it is anonymous, and Canvas's gradebook has no anonymous ids, so it \
    cannot be filled in: leave out --gradebook, or download again once the names are shown";
const OTHER_ASSIGNMENT: &str =
    "the gradebook has none of the download's students: is it for another assignment?";
const MAYBE_GROUPS: &str = "half or more of its names are not the gradebook's for their ids. If \
    these are groups, use a worksheet with the column `Group`; to go by the ids all the same, say \
    --platform moodle";

pub struct Roster {
    pub platform: &'static Platform,
    pub hand_ins: Vec<HandIn>,
    /// In order of name.
    pub students: Vec<Student>,
    /// Those in the gradebook who handed in nothing.
    pub absent: Vec<Student>,
    /// The items that are nobody's.
    pub ignored: Vec<String>,
    /// A sentence for each file whose name could give several ids.
    pub doubts: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Student {
    pub name: String,
    /// The platform's id for the student.
    pub id: Option<String>,
    /// An index into the hand-ins. The members of a group share one.
    pub hand_in: Option<usize>,
    /// The group's name, if it was the group that handed in.
    pub group: Option<String>,
    pub is_late: bool,
    pub row: Option<Row>,
}

impl Student {
    /// The name and the id, ready to show.
    pub fn title(&self) -> String {
        printable(self.id.as_ref().map_or(self.name.clone(), |id| format!("{} ({id})", self.name)))
    }

    /// The gradebook's maximum for this student, or else `usual`.
    pub fn scale(&self, usual: f64) -> f64 {
        self.row.as_ref().map_or(usual, |row| row.maximum)
    }

    /// The gradebook's name for this id, if that is someone else's.
    pub fn other_name(&self) -> Option<&str> {
        let name = &self.row.as_ref()?.name;
        (!name.is_empty() && !is_same_person(&self.name, name)).then_some(name)
    }

    fn of_row(row: &Row) -> Student {
        let name = if row.name.is_empty() { "Participant" } else { &row.name }.to_owned();
        Student { name, id: Some(row.id.clone()), row: Some(row.clone()), ..Student::default() }
    }
}

impl Roster {
    pub(super) fn new(
        mut items: Vec<Item>,
        chosen: Option<&Platform>,
        gradebook: Option<&Gradebook>,
    ) -> Result<Roster, String> {
        // macOS leaves a `._NAME` beside each file that it copies.
        let litter = items.extract_if(.., |item| item.name.starts_with("._")).collect_vec();
        let Layout { platform, owners, .. } = layout::decide(&items, chosen, gradebook)?;
        let doubts = owners.iter().flatten().filter_map(|owner| owner.doubt.clone()).collect();
        let (hand_ins, mut ignored) = latest_hand_ins(items, owners);
        ignored.extend(litter.into_iter().map(|item| item.name));
        if hand_ins.is_empty() {
            return Err("it holds no submissions".to_owned());
        }
        let students = hand_ins.iter().enumerate().map(|(index, HandIn { owner, .. })| Student {
            name: owner.name.clone(),
            id: owner.id.clone(),
            hand_in: Some(index),
            is_late: owner.is_late,
            ..Student::default()
        });
        let (students, absent) = (students.collect(), Vec::new());
        let mut roster = Roster { platform, hand_ins, students, absent, ignored, doubts };
        if let Some(gradebook) = gradebook {
            roster.match_with(gradebook)?;
            roster.check_rows(chosen.is_some())?;
        }
        for students in [&mut roster.students, &mut roster.absent] {
            students
                .sort_by_cached_key(|student| (student.name.to_lowercase(), student.id.clone()));
        }
        Ok(roster)
    }

    /// Gives each student their row, and puts a group's members in its place.
    fn match_with(&mut self, gradebook: &Gradebook) -> Result<(), String> {
        let Platform { name, title, .. } = *self.platform;
        if name != gradebook.platform {
            return Err(format!("it is {title}, so it has no ids that this gradebook could match"));
        } else if self.hand_ins.iter().any(|hand_in| hand_in.owner.is_anonymous) {
            return Err(ANONYMOUS.to_owned());
        }
        let groups = gradebook.students.iter().into_group_map_by(|it| as_moodle_writes(&it.group));
        let members_of = |group: &Student| groups.get(&as_moodle_writes(&group.name));
        let is_by_group = gradebook.has_group_column
            || self.students.iter().any(|group| members_of(group).is_some());
        for student in std::mem::take(&mut self.students) {
            let Some(members) = members_of(&student) else {
                // A group's id says nothing of the participant who has the same number.
                let row = student.id.as_ref().and_then(|id| gradebook.student(id));
                let row =
                    row.filter(|row| !is_by_group || is_same_person(&student.name, &row.name));
                self.students.push(Student { row: row.cloned(), ..student });
                continue;
            };
            if !members.iter().map(|row| &row.group).all_equal() {
                let advice = "rename one in Moodle, and download again";
                return Err(format!("{} could be either of two groups: {advice}", student.title()));
            }
            self.students.extend(members.iter().map(|row| Student {
                hand_in: student.hand_in,
                group: Some(row.group.clone()),
                ..Student::of_row(row)
            }));
        }
        let present: HashSet<_> =
            self.students.iter().flat_map(|it| &it.row).map(|it| &it.id).collect();
        let absent = gradebook.students.iter().filter(|row| !present.contains(&row.id));
        self.absent = absent.map(Student::of_row).collect();
        Ok(())
    }

    /// Fails where a mark could go to the wrong row.
    fn check_rows(&self, is_platform_chosen: bool) -> Result<(), String> {
        let mut labels = HashMap::new();
        for student in &self.students {
            let (Some(Row { id, .. }), Some(index)) = (&student.row, student.hand_in) else {
                continue;
            };
            let HandIn { label, owner, .. } = &self.hand_ins[index];
            if let Some(other) = labels.insert(id, label) {
                return Err(printable(format!("both {other} and {label} have the id {id}")));
            } else if let Some(doubt) = &owner.doubt {
                let advice =
                    "join the numbers in its name with `-` but for the user's and the next";
                return Err(format!("{doubt}, and the gradebook has both: {advice}"));
            }
        }
        // Moodle's download is all groups or all participants, so most names tell which it is.
        // Canvas gives a group's name with one member's own id, which is no danger.
        let other_names = self.students.iter().filter_map(Student::other_name).count();
        let may_be_groups = self.platform.name == "moodle" && 2 * other_names >= labels.len();
        if labels.is_empty() {
            Err(OTHER_ASSIGNMENT.to_owned())
        } else if may_be_groups && !is_platform_chosen {
            Err(MAYBE_GROUPS.to_owned())
        } else {
            Ok(())
        }
    }
}

/// Each owner's latest attempt, and the names of the other items.
fn latest_hand_ins(items: Vec<Item>, owners: Vec<Option<Owner>>) -> (Vec<HandIn>, Vec<String>) {
    let mut by_owner: BTreeMap<_, Vec<(Item, Owner)>> = BTreeMap::new();
    let mut ignored = Vec::new();
    for (item, owner) in items.into_iter().zip(owners) {
        match owner {
            Some(owner) => by_owner.entry(owner.person()).or_default().push((item, owner)),
            None => ignored.push(item.name),
        }
    }
    let hand_ins = by_owner.into_values().filter_map(|mut owned| {
        let latest = owned.iter().map(|(_, owner)| owner.attempt.clone()).max()?;
        let earlier = owned.extract_if(.., |(_, owner)| owner.attempt != latest);
        ignored.extend(earlier.map(|(item, _)| format!("{} (an earlier attempt)", item.name)));
        HandIn::of(&owned)
    });
    (hand_ins.collect(), ignored)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grader::download::PLATFORMS;
    use crate::grader::download::item::Content;

    const CANVAS: &str =
        "Student,ID,Lab (9)\nPoints Possible,,5\n\"Pérez, Ana\",2,\n\"Ruiz, Luis\",55,\n";
    const TEAMS: &str = "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 1,Eva,Default group,,5\n\
        Participant 2,Ana,\"Equipo_B, \"\"los 3\"\"\",,5\nParticipant 3,Luis,\"Equipo_B, \"\"los 3\"\"\",,5\n";

    /// `names` are files, divided by `|`, and `@` is Moodle's part of a name. In the answer,
    /// `*` follows a student who has a row, and `-` comes before what is ignored.
    fn told(names: &str, platform: &str, gradebook: &str) -> String {
        let names = names.replace('@', "_assignsubmission_file_a.c");
        let file = |name: &str| Item { name: name.to_owned(), content: Content::File(name.into()) };
        let gradebook = Gradebook::parse(gradebook.as_bytes(), None).ok();
        let chosen = PLATFORMS.iter().find(|known| known.name == platform);
        let roster = Roster::new(names.split('|').map(file).collect(), chosen, gradebook.as_ref());
        roster.map_or_else(std::convert::identity, |roster| {
            let marked = |s: &Student| s.title() + if s.row.is_some() { "*" } else { "" };
            let students = roster.students.iter().map(marked);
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
        let [old, new] = ["01", "02"].map(|day| format!("attempt_2026-03-{day}-10-00-00"));
        let names = format!(
            "Lab_3_a_b_{old}_a.c|Lab_3_a_b_{new}.txt|Lab_3_a_b_{new}_a.c|Lab_3_eva_{old}.txt"
        );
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
        assert_eq!(told("Equipo B, los 3_1@", "", TEAMS), "moodle: Ana (2)*; Luis (3)*");
        assert_eq!(told("Default group@|Otro_2@", "", TEAMS), "moodle: Eva (1)*; Otro (2)");
        assert!(told("Otro_2@", "", TEAMS).contains("none of the download's students"));
        let ungrouped = TEAMS.replace(",Group,", ",Other,");
        for names in ["A_1@|B_2@", "A_1@", "Eva_1@|B_2@"] {
            assert!(told(names, "", &ungrouped).contains("If these are groups"), "{names}");
        }
        assert_eq!(told("A_1@|B_2@", "moodle", &ungrouped), "moodle: A (1)*; B (2)*");
    }

    #[test]
    fn the_gradebook_tells_which_number_is_canvass_user() {
        assert_eq!(told("grupo_3_55_900_a.c", "", CANVAS), "canvas: grupo_3 (55)*");
        assert_eq!(told("perezana_2_55_900_a.c", "", CANVAS), "canvas: perezana (2)*");
        assert!(told("grupo_2_55_900_a.c", "", CANVAS).contains("could be from user 2 or 55"));
        assert_eq!(
            told("grupo_2_58_902_a.c|b_55_900_a.c", "", CANVAS),
            "canvas: b (55)*; grupo_2 (58)"
        );
        assert!(told("anon_x7_90_a.c", "", CANVAS).contains("cannot be filled in"));
        assert!(told("Ana_2@", "", CANVAS).contains("no ids that this gradebook could match"));
    }
}
