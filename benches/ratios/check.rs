//! `triqui check` against a shell loop, and under a flood.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use crate::{
    TRIQUI,
    measure::{Job, median_times, output, show_mib, watch},
};

const CASES: usize = 500;
const LOOP: &str =
    r#"for f in "$1"/*.in; do "$0" < "$f" | diff -q - "${f%.in}.out" || exit 1; done"#;

pub fn run(scratch: &Path, baseline: &str) {
    let write_cases = |name: &str, random: usize| {
        let folder = scratch.join(name);
        output(
            Command::new(TRIQUI).arg("cases").arg(&folder).args(["--random", &random.to_string()]),
        );
        (fs::read_dir(&folder).unwrap().count() / 2, folder)
    };
    let (count, folder) = write_cases("cases", CASES - write_cases("core", 0).0);
    assert_eq!(count, CASES);

    let (cases, nothing) = (folder.to_str().unwrap(), Path::new("/dev/null"));
    let jobs: [Job; 3] = [
        (&["bash", "-c", LOOP, baseline, cases], nothing),
        (&[TRIQUI, "check", "--cases", cases, "--jobs", "1", "--", baseline], nothing),
        (&[TRIQUI, "check", "--cases", cases, "--", baseline], nothing),
    ];
    let times = median_times(&jobs, 7);
    for (name, time) in ["bash and diff", "check --jobs 1", "check"].iter().zip(&times) {
        println!("{name:14} {time:.2} s, {:.2} times the loop's", time / times[0]);
    }

    for jobs in ["2", "64"] {
        let mut check = Command::new(TRIQUI);
        check.args(["check", "--cases", cases, "--jobs", jobs, "--", "yes"]);
        let (_, peak) = watch(check.stdout(Stdio::null()), 1);
        println!("a flooding program, --jobs {jobs}: {}", show_mib(peak));
    }
}
