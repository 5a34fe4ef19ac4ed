//! Comparing large outputs, as they grow.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use crate::{
    TRIQUI,
    measure::{show_mib, watch},
};

const CASES: usize = 20;

/// The program is `cat`, so each input is what it prints: its answer, with the last value wrong.
pub fn run(scratch: &Path, _: &str) {
    let folders = [6_000, 60_000].map(|lines| {
        let folder = scratch.join(format!("long-{lines}"));
        fs::create_dir(&folder).unwrap();
        for case in 0..CASES {
            let shared: String =
                (0..lines).map(|line| format!("Row {line}: {}.5\n", line % 89)).collect();
            fs::write(folder.join(format!("{case}.in")), format!("{shared}-1\n")).unwrap();
            fs::write(folder.join(format!("{case}.out")), format!("{shared}{case}\n")).unwrap();
        }
        folder
    });
    for comparison in ["text", "words", "values"] {
        let [(small, _), (large, peak)] = folders.each_ref().map(|folder| {
            let mut check = Command::new(TRIQUI);
            check.args(["check", "--compare", comparison, "--cases"]).arg(folder);
            watch(check.args(["--", "cat"]).stdout(Stdio::null()), 1)
        });
        let (growth, memory) = (large / small, show_mib(peak));
        println!(
            "{comparison:6} {CASES} answers of 1 MB: {large:.2} s, {growth:.1} times a tenth of that; {memory}"
        );
    }
}
