//! One small playlist, whole process.

use std::{path::Path, process::Command};

use crate::{
    TRIQUI,
    measure::{Job, command, median_times, output},
};

pub fn run(_: &Path, baseline: &str) {
    let example = Path::new("fixtures/example-1.in");
    let static_build = cfg!(target_os = "linux").then(build_static);
    let mut programs = vec![("C baseline", [baseline]), ("triqui", [TRIQUI])];
    programs.extend(static_build.as_deref().map(|path| ("static triqui", [path])));

    let jobs: Vec<Job> = programs.iter().map(|(_, words)| (&words[..], example)).collect();
    for &job in &jobs {
        assert_eq!(output(&mut command(job)), std::fs::read("fixtures/example-1.out").unwrap());
    }
    let times = median_times(&jobs, 2001);
    for ((name, _), time) in programs.iter().zip(&times) {
        println!("{name:14} {:.2} ms, {:.2} times the baseline's", time * 1e3, time / times[0]);
    }
}

fn build_static() -> String {
    let target = format!("{}/static", env!("CARGO_TARGET_TMPDIR"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "--quiet", "--release", "--bin", "triqui", "--target-dir", &target]);
    output(cargo.args(["--", "-C", "target-feature=+crt-static"]));
    target + "/release/triqui"
}
