//! A Moodle worksheet or a Canvas export, checked before marking and filled in after it.

use std::path::Path;

use itertools::Itertools;

use super::sheet::{self, Field, Sheet};
use crate::grader::GradeError;
use crate::text::{excerpt, printable};

/// What Canvas writes in place of the mark of a student who is excused.
const EXCUSED: &str = "EX";
const NO_GRADEBOOK: &str = "expected Moodle's grading worksheet or Canvas's gradebook export, as \
    CSV; for a worksheet in another language, name the column of marks with --column";
const NO_MAXIMUM: &str =
    "it does not give this column's maximum, such as Canvas's `Points Possible`";
const MOODLE_IDS: &[&str] = &["identifier", "identificador"];
const SCALE_OF_WORDS: &str = "the assignment is marked on a scale of words, which cannot be \
    filled in: give it points in Moodle and download the worksheet again, or leave out --gradebook";

pub struct Gradebook {
    sheet: Sheet,
    /// As `--platform` names it.
    pub platform: &'static str,
    /// The students, in the order of the file.
    pub rows: Vec<Row>,
}

/// A student. A text that the gradebook has no column for is empty.
#[derive(Clone)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub(super) cells: Vec<String>,
    /// A first guess at the column of the name. `matching` may choose another.
    pub(super) name_column: Option<usize>,
    /// Moodle writes this before the id, and in place of a name that it hides.
    pub word_for_a_participant: String,
    /// Moodle's own words, such as `Draft (not submitted)`.
    pub status: String,
    /// The mark that is there already, as it is written.
    pub mark: String,
    pub maximum: f64,
    mark_field: Field,
    written_maximum: String,
}

impl Row {
    pub fn is_excused(&self) -> bool {
        is_an_excuse(&self.mark)
    }

    /// Whether Moodle's status, in English or Spanish, is that it was never submitted.
    pub(super) fn is_draft(&self) -> bool {
        self.cells
            .iter()
            .any(|cell| regex!(r"^(Draft \(not submitted|Borrador \(no enviado)").is_match(cell))
    }

    pub(super) fn is_late(&self) -> bool {
        regex!(r"\d.* (late|después)\b").is_match(&self.status)
    }
}

pub fn is_an_excuse(cell: &str) -> bool {
    cell.eq_ignore_ascii_case(EXCUSED)
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Gradebook, GradeError> {
        Gradebook::parse(&sheet::read(path)?, column)
            .map_err(|problem| GradeError::file(path, problem))
    }

    pub fn parse(file: &[u8], column: Option<&str>) -> Result<Gradebook, String> {
        let (sheet, columns) =
            Sheet::with_header(file, |row| Columns::in_header(row, column)).ok_or(NO_GRADEBOOK)?;
        let columns = columns?;
        Ok(Gradebook { rows: rows(&sheet, &columns)?, platform: columns.platform, sheet })
    }

    pub fn row(&self, id: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.id == id)
    }

    /// The file with these marks in these rows. Every other byte stays as it was.
    pub fn filled<'a>(&self, marks: impl Iterator<Item = (&'a Row, f64)>) -> Vec<u8> {
        // Decimals are written as in the maximum, or else as in another mark. The default is a
        // point, which every site reads: an English Moodle stores `4,17` as 4.
        let maximums = self.rows.iter().map(|row| &row.written_maximum);
        let mut numbers = maximums.chain(self.rows.iter().map(|row| &row.mark));
        let example = numbers.find(|text| number(text).is_some() && text.contains(['.', ',']));
        let example = example.map_or("", String::as_str);
        let decimals = |text: &str| text.split_once(['.', ',']).map_or(0, |(_, after)| after.len());
        let edits = marks.map(|(row, mark)| {
            let text = format!("{mark:.*}", decimals(example).max(decimals(&mark.to_string())));
            let text = if example.contains(',') { text.replace('.', ",") } else { text };
            self.sheet.replacing(&row.mark_field, &text)
        });
        self.sheet.edited(edits.collect())
    }
}

/// The students, who are the rows that have an id.
fn rows(sheet: &Sheet, columns: &Columns) -> Result<Vec<Row>, String> {
    let (mut students, mut points_possible) = (Vec::new(), None);
    for row in &sheet.rows[1..] {
        let text = |column: usize| row.get(column).map_or("", |field| &field.text);
        // Moodle writes `Participant 123`, or in Spanish `Participante123`.
        let id = text(columns.id).rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        if id.is_empty() {
            // Canvas gives the maximum in a row above the students.
            if students.is_empty() && number(text(columns.mark)).is_some() {
                points_possible = points_possible.or(row.get(columns.mark));
            }
            continue;
        }
        let (cells, width) = (row.len(), sheet.rows[0].len());
        if cells != width {
            let line = sheet.line_of(&row[columns.id]);
            return Err(format!("line {line} has {cells} cells, but the header has {width}"));
        }
        let written =
            columns.maximum.map_or(points_possible, |at| row.get(at)).ok_or(NO_MAXIMUM)?;
        let Some(maximum) = number(&written.text).filter(|&maximum| maximum > 0.0) else {
            let (line, text) = (sheet.line_of(written), excerpt(&written.text));
            let expected = "a number above 0, since a scale of words cannot be filled in";
            return Err(format!("line {line}: the maximum is `{text}`: expected {expected}"));
        };
        let status = columns.status.map_or("", text).split(" -").map(str::trim);
        students.push(Row {
            id: id.to_owned(),
            name: columns.names.iter().copied().map(text).join(", "),
            cells: row.iter().map(|field| field.text.clone()).collect(),
            name_column: columns.names.first().copied(),
            word_for_a_participant: text(columns.id)
                .strip_suffix(id)
                .unwrap_or_default()
                .to_owned(),
            status: status.filter(|part| !part.is_empty()).join(", "),
            mark: text(columns.mark).to_owned(),
            maximum,
            mark_field: row[columns.mark].clone(),
            written_maximum: written.text.clone(),
        });
    }
    Ok(students)
}

/// A number that is not negative, with a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
    text.replace(',', ".").parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}

/// Where a gradebook keeps its students, marks and maximums.
#[derive(Default)]
struct Columns {
    /// As `--platform` names it.
    platform: &'static str,
    id: usize,
    /// The columns of the name. Canvas may have two, and an anonymous worksheet has none.
    names: Vec<usize>,
    status: Option<usize>,
    mark: usize,
    /// Moodle has a column for it. Canvas has a row.
    maximum: Option<usize>,
}

impl Columns {
    /// `None` if this row is no gradebook's header. `chosen` names the column of marks.
    fn in_header(header: &[Field], chosen: Option<&str>) -> Option<Result<Columns, String>> {
        let chosen = chosen.map(|name| name.trim().to_lowercase());
        let find = |titles: &[&str]| {
            header.iter().position(|field| titles.contains(&&*field.text.to_lowercase()))
        };
        let moodle_id = find(MOODLE_IDS);
        // Canvas has the name before the id, in one column or two.
        let has_assignments = header.iter().any(|field| assignment(&field.text).is_some());
        let is_canvas = has_assignments || find(&["student", "estudiante", "lastname"]).is_some();
        if let Some(id) = find(&["id"]).filter(|&id| id > 0 && is_canvas && moodle_id.is_none()) {
            let mark = mark_column(header, chosen, |title| assignment(title).is_some());
            let names = (0..id).collect();
            let columns = Columns { platform: "canvas", id, names, ..Columns::default() };
            return Some(mark.map(|mark| Columns { mark, ..columns }));
        }
        // In every language the order is the same: the identifier, the name unless marking is
        // anonymous, and later the group, the mark and the maximum.
        let chosen_column = chosen.as_ref().and_then(|name| find(&[name]));
        let id = match (moodle_id, chosen_column) {
            (Some(column), _) => column,
            // In another language, `--column` shows that this is the header.
            (None, Some(1..)) => 0,
            (None, _) => return None,
        };
        if find(&["scale", "escala"]).is_some() {
            return Some(Err(SCALE_OF_WORDS.to_owned()));
        }
        let mark = mark_column(header, chosen, |title| ["grade", "calificación"].contains(&title));
        Some(mark.map(|mark| {
            let others = [Some(mark), find(&["status", "estado"]), find(&["group", "grupo"])];
            let by_place = Some(id + 1).filter(|&at| !others.contains(&Some(at)));
            let name = find(&["full name", "nombre completo"]).or(by_place);
            Columns {
                platform: "moodle",
                id,
                names: Vec::from_iter(name),
                status: find(&["status", "estado"]),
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
