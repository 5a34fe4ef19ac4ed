//! Confinement with Linux's Landlock.

use std::path::Path;
use std::{io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use crate::grader::run::Sandbox;

/// The Landlock version asked for. An older kernel enforces the part that it knows.
const NEWEST: ABI = ABI::V10;

/// What this system cannot stop, or `None` if it can confine nothing at all.
pub fn confinement_gaps() -> Option<Vec<&'static str>> {
    let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let works = |rules: Result<Ruleset, RulesetError>| rules.and_then(Ruleset::create).is_ok();
    let abilities = [
        (works(required().handle_access(AccessFs::Truncate)), "empty your files"),
        (works(required().handle_access(AccessNet::ConnectTcp)), "open TCP connections"),
        (works(required().scope(Scope::Signal)), "signal other processes"),
    ];
    let gaps = abilities.into_iter().filter_map(|(is_stopped, act)| (!is_stopped).then_some(act));
    works(required().handle_access(AccessFs::ReadFile)).then(|| gaps.collect())
}

/// Confines this thread, and all that it starts, for good.
pub fn enter(sandbox: &Sandbox) -> io::Result<()> {
    restrict(sandbox).map_err(io::Error::other)?;
    // A program run as root could otherwise raise its limits. It keeps only the capability to
    // override file modes.
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?)
}

fn restrict(sandbox: &Sandbox) -> Result<(), RulesetError> {
    let readable = sandbox.own.iter().chain(&sandbox.shared);
    // The supervisor was started in the scratch folder.
    let writable = sandbox.build_folder.as_deref().into_iter().chain([Path::new(".")]);
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(NEWEST) & !devices))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(NEWEST)))?
        .restrict_self()
        .map(drop)
}

/// Calls `spawn` in a nested domain, from which a program cannot signal its supervisor.
pub fn in_nested_domain<T: Send>(spawn: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    let nested = || {
        let rules = Ruleset::default().scope(Scope::Signal).and_then(Ruleset::create);
        rules.and_then(|rules| rules.restrict_self()).map_err(io::Error::other)?;
        spawn()
    };
    thread::scope(|scope| {
        let joined = thread::Builder::new().spawn_scoped(scope, nested)?.join();
        joined.unwrap_or_else(|_| Err(io::Error::other("the thread that starts it failed")))
    })
}
