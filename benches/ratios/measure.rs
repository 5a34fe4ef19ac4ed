use std::{
    fs::{self, File},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

/// A program and its arguments, with the file on its standard input.
pub type Job<'a> = (&'a [&'a str], &'a Path);

pub fn command((words, input): Job) -> Command {
    let mut command = Command::new(words[0]);
    // Cargo's library path would have every program search extra folders as it starts.
    command.args(&words[1..]).stdin(File::open(input).unwrap()).env_remove("LD_LIBRARY_PATH");
    command
}

/// What a command prints. It must succeed.
pub fn output(command: &mut Command) -> Vec<u8> {
    let ran = command.stderr(Stdio::inherit()).output().unwrap();
    assert!(ran.status.success(), "{command:?}: {}", ran.status);
    ran.stdout
}

/// Each job's median time in seconds. The jobs take turns, so that a noisy moment hits all alike.
pub fn median_times(jobs: &[Job], rounds: usize) -> Vec<f64> {
    let mut times = vec![Vec::new(); jobs.len()];
    for _ in 0..rounds {
        for (&job, times) in jobs.iter().zip(&mut times) {
            let mut command = command(job);
            let started = Instant::now();
            assert!(command.stdout(Stdio::null()).status().unwrap().success());
            times.push(started.elapsed().as_secs_f64());
        }
    }
    times
        .iter_mut()
        .map(|times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1)
        .collect()
}

/// Runs a command, which must exit with `code`. Returns its seconds and its own peak MiB.
pub fn watch(command: &mut Command, code: i32) -> (f64, Option<f64>) {
    let (started, mut child, mut peak) = (Instant::now(), command.spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        peak = peak_mib(&child).or(peak);
        thread::sleep(Duration::from_millis(2));
    }
    assert_eq!(child.wait().unwrap().code(), Some(code));
    (started.elapsed().as_secs_f64(), peak)
}

/// A running process's peak resident memory so far, where Linux's /proc tells it.
pub fn peak_mib(child: &Child) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kib: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024.0)
}

pub fn show_mib(mib: Option<f64>) -> String {
    mib.map_or("memory not measured".to_owned(), |mib| format!("{mib:.1} MiB"))
}
