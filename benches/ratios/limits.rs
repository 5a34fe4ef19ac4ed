//! Memory and time as the input grows.

use std::{
    io::{Read, Write},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Instant,
};

use crate::{
    TRIQUI,
    measure::{peak_mib, show_mib},
    workload,
};

pub fn run(_: &Path, _: &str) {
    let games = workload::all_games();
    let (playlists, grids) = (workload::playlists(&games), workload::grids(&games));
    for (name, args, text) in [("judge", &[][..], &playlists), ("grid", &["grid"], &grids)] {
        let repeats = 100_000_000 / text.len();
        let [small, large] =
            [1, 10].map(|scale| piped(args, text, scale * repeats, scale * repeats * games.len()));
        let (growth, memory) =
            (large.0 / small.0, [small.1, large.1].map(show_mib).join(", then "));
        println!("{name:5} 100 MB, then 1 GB: {growth:.1} times as long; {memory}");
    }
    // The first move is placed and the rest fail; the verdict makes up the count of lines.
    let failures = "1.1\n".repeat(10_000_001) + "*\n";
    println!(
        "ten million failed moves in one game: {}",
        show_mib(piped(&[], &failures, 1, 10_000_001).1)
    );
    let longest = "1.1 ".repeat((1 << 18) - 1) + "*\n";
    println!("lines of 1 MiB: {}", show_mib(piped(&[], &longest, 20, 20 * ((1 << 18) - 1)).1));
}

/// Pipes in `text` so many times and waits for so many `lines`. Returns the seconds and peak MiB.
fn piped(args: &[&str], text: &str, repeats: usize, lines: usize) -> (f64, Option<f64>) {
    let started = Instant::now();
    let mut child = Command::new(TRIQUI)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    thread::scope(|scope| {
        scope.spawn(|| (0..repeats).for_each(|_| stdin.write_all(text.as_bytes()).unwrap()));
        let (mut buffer, mut seen) = (vec![0; 1 << 16], 0);
        while seen < lines {
            let count = stdout.read(&mut buffer).unwrap();
            assert!(count > 0, "the output ended early");
            seen += memchr::memchr_iter(b'\n', &buffer[..count]).count();
        }
    });
    // Its input is still open, so the process is still there to be measured.
    let measured = (started.elapsed().as_secs_f64(), peak_mib(&child));
    drop(stdin);
    assert!(stdout.read(&mut [0]).unwrap() == 0 && child.wait().unwrap().success());
    measured
}
