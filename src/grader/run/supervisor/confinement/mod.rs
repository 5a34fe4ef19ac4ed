//! Starts programs from a confined thread. They inherit its confinement, and the rest of the
//! supervisor stays free to measure and end them.

mod calls;
mod filter;
mod paths;
mod readable;

use std::io::{self, ErrorKind};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{env, thread};

use rustix::process::{Pid, getpid};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use super::sampling;
use crate::grader::run::sandbox::Sandbox;

/// Whether this system can confine a program, and measure it. A spare thread tries.
pub fn can_confine() -> bool {
    let trial = thread::Builder::new().spawn(|| enter(&Sandbox::default(), getpid()));
    matches!(trial.map(|trial| trial.join()), Ok(Ok(Ok(())))) && sampling::own_children().is_some()
}

pub struct Launcher {
    commands: Sender<Command>,
    children: Receiver<io::Result<Child>>,
    leader: GroupLeader,
}

/// A child that was killed and not waited for, so that its process group goes on existing. Every
/// run is started in that group, and the system-call filter lets no process leave it. So one signal
/// to the group kills a whole run, however fast it forks.
struct GroupLeader(Child);

impl Launcher {
    pub fn start(sandbox: &Sandbox) -> io::Result<Launcher> {
        let leader = GroupLeader::new()?;
        let (sandbox, group) = (sandbox.clone(), Pid::from_child(&leader.0));
        let (commands, wanted) = mpsc::channel::<Command>();
        let (started, children) = mpsc::channel();
        let (report, entered) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            // After a failure no launcher is made, so no command can come.
            let _ = report.send(enter(&sandbox, group));
            for mut command in wanted {
                let _ = started.send(command.spawn());
            }
        })?;
        entered.recv().map_err(io::Error::other)??;
        Ok(Launcher { commands, children, leader })
    }

    pub fn spawn(&self, command: Command) -> io::Result<Child> {
        self.commands.send(command).map_err(|_| ErrorKind::BrokenPipe)?;
        self.children.recv().map_err(io::Error::other)?
    }

    /// The only group that a process can be started in, or move to.
    pub fn group(&self) -> Pid {
        Pid::from_child(&self.leader.0)
    }
}

impl GroupLeader {
    fn new() -> io::Result<GroupLeader> {
        let mut command = Command::new(env::current_exe()?);
        command.stdin(Stdio::null()).stdout(Stdio::null()).process_group(0);
        let mut leader = GroupLeader(command.spawn()?);
        leader.0.kill().map(|()| leader)
    }
}

impl Drop for GroupLeader {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

/// Confines this thread, and all that it starts, for good.
fn enter(sandbox: &Sandbox, group: Pid) -> io::Result<()> {
    paths::restrict(sandbox).map_err(io::Error::other)?;
    // A program run as root could otherwise raise its limits. It keeps only the capability to
    // override file modes.
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let inheritable = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
    let (ignored, allowed) = (calls::ignored(sandbox, group), calls::allowed(sandbox, group));
    filter::install(&allowed, &ignored).map_err(io::Error::other)
}
