//! The program of the family that its argument names.

mod family;

use std::{env, fs::File, io, process::Command, thread, time::Duration};

use clap::Parser;
use family::Mistake;

#[derive(Parser)]
struct Args {
    #[arg(default_value = "right")]
    mistake: Mistake,
}

/// Starts a child that holds `child.lock` for a minute, and does not wait for it.
#[allow(clippy::zombie_processes)]
fn leave_a_child() {
    let mut child = Command::new(env::current_exe().unwrap());
    let mut child =
        child.arg("is-that-child").stdout(std::process::Stdio::piped()).spawn().unwrap();
    io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
}

fn main() {
    let Args { mistake } = Args::parse();
    if mistake == Mistake::LeavesAChild {
        leave_a_child();
    } else if mistake == Mistake::IsThatChild {
        let lock = File::create("child.lock").unwrap();
        lock.lock_shared().unwrap();
        println!("locked");
        return thread::sleep(Duration::from_secs(60));
    }
    let input = io::read_to_string(io::stdin()).unwrap();
    print!("{}", family::output(mistake, &input).expect("index out of range"));
}
