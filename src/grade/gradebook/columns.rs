//! Where Moodle's worksheet and Canvas's export keep ids, marks and maximums.

use super::sheet::Field;
use crate::text::{excerpt, printable};

const MOODLE_IDS: [&str; 2] = ["identifier", "identificador"];
const MOODLE_MARKS: [&str; 2] = ["grade", "calificación"];
const MOODLE_MAXIMUMS: [&str; 2] = ["maximum grade", "calificación máxima"];

pub struct Columns {
    pub id: usize,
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
        let is_canvas = find(&["student", "estudiante"]).is_some() && find(&MOODLE_IDS).is_none();
        if let Some(id) = find(&["id"]).filter(|_| is_canvas) {
            let mark = only_one(header, chosen, |title| assignment(title).is_some());
            return Some(mark.map(|mark| Columns { id, mark, maximum: None }));
        }
        // In every language, Moodle starts with the identifier and has the maximum after the mark.
        let has_chosen = chosen
            .is_some_and(|name| find(&[&name.trim().to_lowercase()]).is_some_and(|at| at > 0));
        let id = find(&MOODLE_IDS).or(has_chosen.then_some(0))?;
        let mark = only_one(header, chosen, |title| MOODLE_MARKS.contains(&title));
        Some(mark.map(|mark| Columns {
            id,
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
