//! The paths that a program may use, which Linux's Landlock enforces.

use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use super::readable::Readable;
use crate::grader::run::sandbox::Sandbox;

/// The Landlock version asked for. The list of calls makes up for what an older kernel lacks.
const NEWEST: ABI = ABI::V10;

/// Fails if the kernel has no Landlock at all.
pub fn restrict(sandbox: &Sandbox) -> Result<(), RulesetError> {
    let readable = Readable::in_sandbox(sandbox);
    // The supervisor was started in the scratch folder.
    let writable = sandbox.build_folder.as_deref().into_iter().chain([Path::new(".")]);
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock;
    required()
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable.whole, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(readable.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(NEWEST) & !devices))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(NEWEST)))?
        .restrict_self()
        .map(drop)
}

/// Whether a program can be kept from emptying a file by its name, as from Linux 6.2.
pub fn guards_truncation() -> bool {
    required().handle_access(AccessFs::Truncate).is_ok()
}

/// Whether a program's signals can be kept among its own processes, as from Linux 6.12.
pub fn guards_signals() -> bool {
    required().scope(Scope::Signal).is_ok()
}

fn required() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}
