//! `best` against `greedy`: two games of `triqui play`, each told the other's moves.

use std::{
    cmp::Ordering,
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use crate::TRIQUI;

const GAMES: u64 = 200;

pub fn run(scratch: &Path, _: &str) {
    let results: Vec<Ordering> = (0..GAMES).map(|seed| duel(scratch, 6, seed).0).collect();
    let [won, drawn, lost] = [Ordering::Greater, Ordering::Equal, Ordering::Less]
        .map(|wanted| results.iter().filter(|&&result| result == wanted).count());
    println!("6x6, moving second: best won {won}, drew {drawn} and lost {lost} of {GAMES}");
    let slowest = (3..=20).map(|size| (duel(scratch, size, 0).1, size)).max().unwrap();
    println!(
        "slowest answer in a game of each size: {:.3} s, on size {}",
        slowest.0.as_secs_f64(),
        slowest.1
    );
}

/// How `best` compares with `greedy`, and its slowest answer.
fn duel(scratch: &Path, size: u8, seed: u64) -> (Ordering, Duration) {
    let mut greedy =
        Computer::start(scratch, size, seed, &["--level", "greedy", "--computer-first"]);
    let mut best = Computer::start(scratch, size, seed, &["--level", "best"]);
    let mut slowest = Duration::ZERO;
    while let Ok(first) = greedy.next_move() {
        let asked = Instant::now();
        best.tell(&first);
        let Ok(second) = best.next_move() else { break };
        slowest = slowest.max(asked.elapsed());
        greedy.tell(&second);
    }
    let result = best.next_move().unwrap_err();
    assert_eq!(greedy.next_move().unwrap_err(), result.reverse());
    for mut computer in [greedy, best] {
        assert!(computer.child.wait().unwrap().success());
    }
    (result, slowest)
}

struct Computer {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    result: Option<Ordering>,
}

impl Computer {
    fn start(scratch: &Path, size: u8, seed: u64, options: &[&str]) -> Computer {
        let mut play = Command::new(TRIQUI);
        play.args(["play", "--name", "A", "--letter", "x", "--history"])
            .arg(scratch.join("history"));
        play.args(["--size", &size.to_string(), "--seed", &seed.to_string()]).args(options);
        let mut child = play.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Computer { child, lines, result: None }
    }

    fn tell(&mut self, square: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{square}").unwrap();
    }

    /// Its next move or, once the round is over, how it compares with its opponent.
    fn next_move(&mut self) -> Result<String, Ordering> {
        loop {
            if let Some(result) = self.result {
                return Err(result);
            }
            let line = self.lines.next().unwrap().unwrap();
            if let Some(square) = line.strip_prefix("Computer's move: ") {
                return Ok(square.to_owned());
            }
            let endings = [
                ("you lost", Ordering::Greater),
                ("a draw", Ordering::Equal),
                ("You won", Ordering::Less),
            ];
            self.result =
                endings.into_iter().find(|(text, _)| line.contains(text)).map(|(_, result)| result);
        }
    }
}
