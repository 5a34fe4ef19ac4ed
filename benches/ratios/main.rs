//! Every figure in docs/performance.md. `cargo bench -- judge limits` runs only those parts.

mod check;
mod compare;
mod computer;
mod fairness;
mod forms;
mod grade;
mod judge;
mod limits;
mod measure;
mod startup;
mod workload;

use std::{env, path::Path, process::Command};

pub const TRIQUI: &str = env!("CARGO_BIN_EXE_triqui");

/// Takes a scratch folder and the C baseline.
type Part = fn(&Path, &str);

fn main() {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !env::args().any(|arg| arg == "--bench") {
        return;
    }
    let wanted: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let baseline = scratch.path().join("baseline");
    measure::output(Command::new("cc").args(["-O2", "benches/baseline.c", "-o"]).arg(&baseline));

    let parts: [(&str, Part); 10] = [
        ("judge", judge::run),
        ("forms", forms::run),
        ("startup", startup::run),
        ("limits", limits::run),
        ("check", check::run),
        ("compare", compare::run),
        ("grade", grade::run),
        ("python", grade::run_python),
        ("fairness", fairness::run),
        ("computer", computer::run),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            println!("\n== {name}");
            run(scratch.path(), baseline.to_str().unwrap());
        }
    }
}
