//! Where Moodle's worksheet and Canvas's export keep students, marks and maximums.

use itertools::Itertools;

use super::sheet::Field;
use crate::text::{excerpt, printable};

const MOODLE_IDS: &[&str] = &["identifier", "identificador"];
const SCALE_OF_WORDS: &str = "the assignment is marked on a scale of words, which cannot be \
    filled in: give it points in Moodle and download the worksheet again, or leave out --gradebook";

#[derive(Default)]
pub struct Columns {
    /// As `--platform` names it.
    pub platform: &'static str,
    pub id: usize,
    /// The columns of the name. Canvas may have two, and an anonymous worksheet has none.
    pub names: Vec<usize>,
    pub status: Option<usize>,
    /// In an unknown language this is guessed from its place, and `is_group_titled` is false.
    pub group: Option<usize>,
    pub is_group_titled: bool,
    pub mark: usize,
    /// Moodle has a column for it. Canvas has a row.
    pub maximum: Option<usize>,
}

impl Columns {
    /// `None` if this row is no gradebook's header. `chosen` names the column of marks.
    pub fn in_header(header: &[Field], chosen: Option<&str>) -> Option<Result<Columns, String>> {
        let chosen = chosen.map(|name| name.trim().to_lowercase());
        let find = |titles: &[&str]| {
            header.iter().position(|field| titles.contains(&&*field.text.to_lowercase()))
        };
        let moodle_id = find(MOODLE_IDS);
        let names = [find(&["student", "estudiante", "lastname"]), find(&["firstname"])];
        let names = names.into_iter().flatten().collect_vec();
        if let Some(id) = find(&["id"]).filter(|_| !names.is_empty() && moodle_id.is_none()) {
            let mark = mark_column(header, chosen, |title| assignment(title).is_some());
            let columns = Columns { platform: "canvas", id, names, ..Columns::default() };
            return Some(mark.map(|mark| Columns { mark, ..columns }));
        }
        // In every language the order is the same: the identifier, the name unless marking is
        // anonymous, and later the group, the mark and the maximum.
        let has_chosen = chosen.as_ref().is_some_and(|name| find(&[name]) > Some(0));
        let id = moodle_id.or(has_chosen.then_some(0))?;
        if find(&["scale", "escala"]).is_some() {
            return Some(Err(SCALE_OF_WORDS.to_owned()));
        }
        let mark = mark_column(header, chosen, |title| ["grade", "calificación"].contains(&title));
        Some(mark.map(|mark| {
            let by_place = moodle_id.is_none() && mark > 2;
            let name = find(&["full name", "nombre completo"]).or(by_place.then_some(1));
            let group = find(&["group", "grupo"]);
            Columns {
                platform: "moodle",
                id,
                names: Vec::from_iter(name),
                status: find(&["status", "estado"]),
                group: group.or(by_place.then(|| mark - 1)),
                is_group_titled: group.is_some(),
                mark,
                maximum: find(&["maximum grade", "calificación máxima"]).or(Some(mark + 1)),
            }
        }))
    }
}

/// The column called `chosen`, or else the only one that `may_hold_marks`, in lower case.
fn mark_column(
    header: &[Field],
    chosen: Option<String>,
    may_hold_marks: fn(&str) -> bool,
) -> Result<usize, String> {
    let fits = |title: &str| match &chosen {
        Some(name) => title == name || assignment(title) == Some(name),
        None => may_hold_marks(title),
    };
    let fitting = header.iter().positions(|field| fits(&field.text.to_lowercase())).collect_vec();
    let title = |&column: &usize| format!("`{}`", printable(&header[column].text));
    let all = (0..header.len()).map(|column| title(&column)).join(", ");
    let advice = "name the column of marks with --column";
    match (&fitting[..], &chosen) {
        (&[only], _) => Ok(only),
        ([], Some(name)) => {
            Err(format!("no column is called `{}`: there are {all}", excerpt(name)))
        }
        ([], None) => Err(format!("{advice}: there are {all}")),
        (several, _) => {
            Err(format!("{advice}: it could be {}", several.iter().map(title).join(", ")))
        }
    }
}

/// `Title` for Canvas's `Title (123)`.
fn assignment(title: &str) -> Option<&str> {
    let (name, id) = title.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some(name)
}
