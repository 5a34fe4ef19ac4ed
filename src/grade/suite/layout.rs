//! Suites on disk, as other graders want them.

use std::{fs, path::Path};

use super::Case;
use crate::{
    grade::{GradeError, results::new_folder::ensure_unused},
    text::excerpt,
};

const PROBLEM_YAML: &str = "validator_flags: case_sensitive space_change_sensitive\n";
/// The keys of VPL's file, which has no way to escape them.
const VPL_KEYS: &str = "case input inputend output outputend gradereduction failmessage \
    failoutputmessage timeoutmessage failexitcodemessage programtorun programarguments \
    expectedexitcode variation timelimit";

#[derive(Clone, Copy)]
pub enum Layout {
    Flat,
    Icpc,
    Vpl,
}

impl Layout {
    /// Writes `cases` into `folder`, which must be empty or new. If that fails, it leaves nothing.
    pub fn write(self, cases: &[Case], folder: &Path) -> Result<(), GradeError> {
        let existed = ensure_unused(folder)?;
        self.write_files(cases, folder).inspect_err(|_| {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            }
            if !existed {
                let _ = fs::remove_dir(folder);
            }
        })
    }

    fn write_files(self, cases: &[Case], folder: &Path) -> Result<(), GradeError> {
        match self {
            Layout::Flat => write_pairs(cases, folder, "out"),
            Layout::Icpc => {
                let (sample, secret): (Vec<_>, Vec<_>) =
                    cases.iter().partition(|case| case.is_example);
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

fn write_pairs<'a>(
    cases: impl IntoIterator<Item = &'a Case>,
    folder: &Path,
    answer_extension: &str,
) -> Result<(), GradeError> {
    cases.into_iter().try_for_each(|case| {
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
            // VPL drops all but the letters, so `Case 1 = again` opens a case.
            let letters = key.replace(|c: char| !c.is_ascii_alphabetic(), "");
            VPL_KEYS.split(' ').any(|known| known.eq_ignore_ascii_case(&letters))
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
