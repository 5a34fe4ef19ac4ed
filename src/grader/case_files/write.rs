//! Writes a suite in the layouts that other graders read.

use std::path::Path;
use std::{fs, io};

use crate::grader::GradeError;
use crate::grader::interface::Case;
use crate::text::excerpt;

const PROBLEM_YAML: &str = "validator_flags: case_sensitive space_change_sensitive\n";
/// The keys of VPL's file, which has no way to escape them.
const VPL_KEYS: &str = "case input inputend output outputend gradereduction failmessage \
    failoutputmessage timeoutmessage failexitcodemessage programtorun programarguments \
    expectedexitcode variation timelimit";

#[derive(Clone, Copy)]
pub enum SuiteLayout {
    Flat,
    Icpc,
    Vpl,
}

impl SuiteLayout {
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
        let write = |name: &str, content: &[u8]| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&path, content))
                .map_err(|error| GradeError::file(&path, error))
        };
        match self {
            SuiteLayout::Flat => cases.iter().try_for_each(|case| {
                write(&format!("{}.in", case.name), &case.input)?;
                write(&format!("{}.out", case.name), &case.expected)
            }),
            SuiteLayout::Icpc => {
                for case in cases {
                    let group = if case.name.starts_with("example") { "sample" } else { "secret" };
                    write(&format!("data/{group}/{}.in", case.name), &case.input)?;
                    write(&format!("data/{group}/{}.ans", case.name), &case.expected)?;
                }
                write("problem.yaml", PROBLEM_YAML.as_bytes())
            }
            SuiteLayout::Vpl => {
                let text: String = cases.iter().map(vpl_case).collect::<Result<_, _>>()?;
                write("vpl_evaluate.cases", text.as_bytes())
            }
        }
    }
}

fn vpl_case(case: &Case) -> Result<String, GradeError> {
    let input = String::from_utf8_lossy(&case.input);
    let expected = String::from_utf8_lossy(&case.expected);
    if let Some(message) = expected.lines().skip(1).find(|line| starts_with_vpl_key(line)) {
        let problem =
            format!("VPL would read the message `{}` as one of its own keys", excerpt(message));
        return Err(GradeError::new(problem + ": reword it"));
    }
    // Without the quotes, VPL would compare only the last words of the output.
    let output = expected.trim_end_matches('\n');
    Ok(format!("case={}\ninput={input}output=\"{output}\"\n", case.name))
}

/// VPL reads only the letters of a key, so `Case 1 = again` opens a case.
fn starts_with_vpl_key(line: &str) -> bool {
    let Some((key, _)) = line.split_once('=') else { return false };
    let letters = key.replace(|c: char| !c.is_ascii_alphabetic(), "");
    VPL_KEYS.split(' ').any(|known| known.eq_ignore_ascii_case(&letters))
}

/// Fails unless `folder` is empty or does not exist. Says whether it exists.
pub fn ensure_unused(folder: &Path) -> Result<bool, GradeError> {
    match fs::read_dir(folder).map(|mut entries| entries.next().is_none()) {
        Ok(true) => Ok(true),
        Ok(false) => Err(GradeError::file(folder, "the folder is not empty: name a new one")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(GradeError::file(folder, error)),
    }
}
