//! Where Moodle's worksheet and Canvas's export keep students, marks and maximums.

use super::sheet::Field;
use crate::text::{excerpt, printable};

const MOODLE_IDS: [&str; 2] = ["identifier", "identificador"];
const MOODLE_MARKS: [&str; 2] = ["grade", "calificación"];
const MOODLE_MAXIMUMS: [&str; 2] = ["maximum grade", "calificación máxima"];
const MOODLE_SCALES: [&str; 2] = ["scale", "escala"];

const SCALE_OF_WORDS: &str = "the assignment is marked on a scale of words, which cannot be \
    filled in: give it points in Moodle and download the worksheet again, or leave out --gradebook";

#[derive(Default)]
pub struct Columns {
    /// As `--platform` names it.
    pub platform: &'static str,
    pub id: usize,
    /// Canvas may have two, and an anonymous worksheet has none.
    pub names: Vec<usize>,
    pub status: Option<usize>,
    /// Where a worksheet in another language has no groups, this is some other column.
    pub group: Option<usize>,
    pub is_surely_by_group: bool,
    pub mark: usize,
    /// Moodle has a column for it. Canvas has a row.
    pub maximum: Option<usize>,
}

impl Columns {
    /// `None` if this row is no gradebook's header. `chosen` names the column of marks.
    pub fn in_header(header: &[Field], chosen: Option<&str>) -> Option<Result<Columns, String>> {
        let find = |names: &[&str]| {
            header.iter().position(|field| names.contains(&&*field.text.to_lowercase()))
        };
        let on_canvas = [&["student", "estudiante", "lastname"][..], &["firstname"]];
        let names: Vec<usize> = on_canvas.into_iter().filter_map(find).collect();
        if let Some(id) = find(&["id"]).filter(|_| !names.is_empty() && find(&MOODLE_IDS).is_none())
        {
            let mark = only_one(header, chosen, |title| assignment(title).is_some());
            return Some(mark.map(|mark| Columns {
                platform: "canvas",
                id,
                names,
                mark,
                ..Columns::default()
            }));
        }
        let has_chosen = chosen
            .is_some_and(|name| find(&[&name.trim().to_lowercase()]).is_some_and(|at| at > 0));
        let id = find(&MOODLE_IDS).or(has_chosen.then_some(0))?;
        if find(&MOODLE_SCALES).is_some() {
            return Some(Err(SCALE_OF_WORDS.to_owned()));
        }
        // In every language the order is the same: the identifier, the name unless marking is
        // anonymous, and later the group, the mark and the maximum.
        let by_place =
            |column: usize, mark| (find(&MOODLE_IDS).is_none() && mark > 2).then_some(column);
        let mark = only_one(header, chosen, |title| MOODLE_MARKS.contains(&title));
        let group = find(&["group", "grupo"]);
        Some(mark.map(|mark| Columns {
            platform: "moodle",
            id,
            names:
                find(&["full name", "nombre completo"]).or(by_place(1, mark)).into_iter().collect(),
            status: find(&["status", "estado"]),
            group: group.or(by_place(mark.saturating_sub(1), mark)),
            is_surely_by_group: group.is_some(),
            mark,
            maximum: find(&MOODLE_MAXIMUMS).or(Some(mark + 1)),
        }))
    }
}

/// The column called `chosen`, or else the only one whose title in lower case `is_plain`.
fn only_one(
    header: &[Field],
    chosen: Option<&str>,
    is_plain: impl Fn(&str) -> bool,
) -> Result<usize, String> {
    let wanted = chosen.map(|name| name.trim().to_lowercase());
    let fits = |&index: &usize| {
        let title = header[index].text.to_lowercase();
        wanted
            .as_deref()
            .map_or(is_plain(&title), |name| title == name || assignment(&title) == Some(name))
    };
    let list = |indices: &[usize]| {
        let titles = indices.iter().map(|&index| format!("`{}`", printable(&header[index].text)));
        titles.collect::<Vec<_>>().join(", ")
    };
    let all: Vec<usize> = (0..header.len()).collect();
    match (&all.iter().copied().filter(fits).collect::<Vec<_>>()[..], chosen) {
        (&[only], _) => Ok(only),
        ([], Some(name)) => {
            Err(format!("no column is called `{}`: there are {}", excerpt(name), list(&all)))
        }
        ([], None) => {
            Err(format!("name the column of marks with --column: there are {}", list(&all)))
        }
        (several, _) => {
            Err(format!("name the column of marks with --column: it could be {}", list(several)))
        }
    }
}

/// `Title` for Canvas's `Title (123)`.
fn assignment(title: &str) -> Option<&str> {
    let (name, id) = title.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some(name)
}
