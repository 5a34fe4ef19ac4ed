//! Suites on disk, as other graders want them.

use std::{fs, io::ErrorKind, path::Path};

use super::{Case, GradeError, suite::EXAMPLES};
use crate::text::excerpt;

const PROBLEM_YAML: &str = "validator_flags: case_sensitive space_change_sensitive\n";
/// The keys that end an output in VPL, which has no way to escape them.
const VPL_KEYS: [&str; 4] = ["case", "input", "output", "gradereduction"];

#[derive(Clone, Copy)]
pub enum Layout {
    Flat,
    Icpc,
    Vpl,
}

impl Layout {
    /// Writes `cases` into `folder`, which must be empty or new.
    pub fn write(self, cases: &[Case], folder: &Path) -> Result<(), GradeError> {
        match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
            Ok(false) => {
                return Err(GradeError::file(folder, "the folder is not empty: name a new one"));
            }
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(GradeError::file(folder, error));
            }
            _ => {}
        }
        match self {
            Layout::Flat => write_pairs(cases, folder, "out"),
            Layout::Icpc => {
                let (sample, secret) = cases.split_at(EXAMPLES.len().min(cases.len()));
                write_pairs(sample, &folder.join("data").join("sample"), "ans")?;
                write_pairs(secret, &folder.join("data").join("secret"), "ans")?;
                write_file(folder, "problem.yaml", PROBLEM_YAML.as_bytes())
            }
            Layout::Vpl => {
                let text: String = cases.iter().map(vpl_case).collect::<Result<_, _>>()?;
                write_file(folder, "vpl_evaluate.cases", text.as_bytes())
            }
        }
    }
}

fn write_pairs(cases: &[Case], folder: &Path, answer_extension: &str) -> Result<(), GradeError> {
    cases.iter().try_for_each(|case| {
        write_file(folder, &format!("{}.in", case.name), &case.input)?;
        write_file(folder, &format!("{}.{answer_extension}", case.name), &case.expected)
    })
}

fn write_file(folder: &Path, name: &str, content: &[u8]) -> Result<(), GradeError> {
    fs::create_dir_all(folder).map_err(|error| GradeError::file(folder, error))?;
    let path = folder.join(name);
    fs::write(&path, content).map_err(|error| GradeError::file(&path, error))
}

/// Without the quotes, VPL would compare only the last words of the output.
fn vpl_case(case: &Case) -> Result<String, GradeError> {
    let (input, expected) =
        (String::from_utf8_lossy(&case.input), String::from_utf8_lossy(&case.expected));
    let starts_with_key = |line: &&str| {
        line.split_once('=').is_some_and(|(key, _)| {
            VPL_KEYS.contains(&&*key.replace([' ', '\t'], "").to_lowercase())
        })
    };
    match expected.lines().skip(1).find(starts_with_key) {
        Some(message) => Err(GradeError::VplKey(excerpt(message))),
        None => Ok(format!(
            "case={}\ninput={input}output=\"{}\"\n",
            case.name,
            expected.trim_end_matches('\n')
        )),
    }
}
