//! Writes a suite in the layouts that other graders read.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::grader::GradeError;
use crate::grader::interface::Case;
use crate::text::excerpt;

/// The keys of VPL's file, which has no way to escape them.
const VPL_KEYS: &str = "case input inputend output outputend gradereduction failmessage \
    failoutputmessage timeoutmessage failexitcodemessage programtorun programarguments \
    expectedexitcode variation timelimit";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SuiteLayout {
    Flat,
    Icpc,
    Vpl,
}

impl SuiteLayout {
    /// The cases that belong in it. Only an ICPC package can keep hidden ones from students.
    pub fn takes(self, case: &Case) -> bool {
        !case.is_hidden || self == SuiteLayout::Icpc
    }

    /// Writes `cases` and a file of `settings`, with its name, into `folder`. That must be empty or
    /// new. After a failure, nothing is left.
    pub fn write(
        self,
        cases: &[Case],
        settings: Option<(&str, String)>,
        folder: &Path,
    ) -> Result<(), GradeError> {
        let existed = ensure_unused(folder)?;
        self.write_files(cases, settings, folder).inspect_err(|_| {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            }
            if !existed {
                let _ = fs::remove_dir(folder);
            }
        })
    }

    fn write_files(
        self,
        cases: &[Case],
        settings: Option<(&str, String)>,
        folder: &Path,
    ) -> Result<(), GradeError> {
        let write = |name: &str, content: &[u8]| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| File::create_new(&path)?.write_all(content))
                .map_err(|error| GradeError::file(&path, error))
        };
        settings.map_or(Ok(()), |(name, text)| write(name, text.as_bytes()))?;
        match self {
            SuiteLayout::Flat => cases.iter().try_for_each(|case| {
                write(&format!("{}.in", case.name), &case.input)?;
                write(&format!("{}.out", case.name), &case.expected)
            }),
            SuiteLayout::Icpc => {
                // A package must have secret cases. With none hidden, all but the examples are.
                let has_hidden = cases.iter().any(|case| case.is_hidden);
                cases.iter().try_for_each(|case| {
                    let is_a_sample =
                        if has_hidden { !case.is_hidden } else { case.name.starts_with("example") };
                    let group = if is_a_sample { "sample" } else { "secret" };
                    let name = case.name.replace(['/', ' '], "-");
                    write(&format!("data/{group}/{name}.in"), &case.input)?;
                    write(&format!("data/{group}/{name}.ans"), &case.expected)
                })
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
    let expected = crate::encoding::text_of(&case.expected);
    let mut later_lines = input.lines().skip(1).chain(expected.lines().skip(1));
    if let Some(line) = later_lines.find(|line| starts_with_vpl_key(line)) {
        let problem = format!("VPL would read the line `{}` as one of its own keys", excerpt(line));
        return Err(GradeError::new(problem + ": reword it"));
    }
    let input = input.strip_suffix('\n').unwrap_or(&input);
    // Without the quotes, VPL would compare only the last words of the output.
    let output = expected.trim_end_matches('\n');
    Ok(format!("case={}\ninput={input}\noutput=\"{output}\"\n", case.name))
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
