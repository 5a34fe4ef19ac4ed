//! Lets Python's runs be forked from one start, which is most of the time that a case takes.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::grader::run::{TEMPLATE_IS_READY, private_folder};

const SITECUSTOMIZE: &str = include_str!("sitecustomize.py");
const SEARCH_PATH: &str = "PYTHONPATH";

/// Whether `python` takes the start-up file and prints nothing else. One that passed it over would
/// run the student's script where no limit is kept.
pub fn is_possible(python: &Path) -> bool {
    let tried = || {
        let folder = private_folder().ok()?;
        let mut command = Command::new(python);
        command.args(["-B", "-s", "-c", ""]).env_clear().stdin(Stdio::null());
        command.envs(set_up(folder.path(), &[])?).output().ok()
    };
    tried().is_some_and(|ran| ran.stdout == TEMPLATE_IS_READY.as_bytes() && ran.stderr.is_empty())
}

/// Writes the start-up file in `folder`. Returns what to add to the `usual` settings of a run.
pub fn set_up(folder: &Path, usual: &[(String, OsString)]) -> Option<Vec<(String, OsString)>> {
    fs::write(folder.join("sitecustomize.py"), SITECUSTOMIZE).ok()?;
    let students_path = usual.iter().find(|(name, _)| name == SEARCH_PATH);
    Some(vec![
        (SEARCH_PATH.into(), env::join_paths([folder]).ok()?),
        ("TRIQUI_PYTHONPATH".into(), students_path.cloned().unwrap_or_default().1),
    ])
}
