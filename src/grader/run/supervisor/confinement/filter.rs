//! Lists of system calls, as seccomp filters.

use std::collections::BTreeMap;
use std::env;

use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// One form of a system call. A list gives a call either with no test, or in forms with tests.
#[derive(Clone)]
pub struct Call {
    number: i64,
    tests: Vec<ArgumentTest>,
}

/// What must be true of the low 32 bits of one argument.
#[derive(Clone)]
struct ArgumentTest {
    argument: u8,
    test: SeccompCmpOp,
    value: i32,
}

impl Call {
    pub fn any(number: i64) -> Call {
        Call { number, tests: Vec::new() }
    }

    pub fn where_argument_is(self, argument: u8, value: i32) -> Call {
        self.tested(argument, SeccompCmpOp::Eq, value)
    }

    pub fn where_argument_is_not(self, argument: u8, value: i32) -> Call {
        self.tested(argument, SeccompCmpOp::Ne, value)
    }

    pub fn where_argument_has_bits(self, argument: u8, mask: i32, value: i32) -> Call {
        self.tested(argument, SeccompCmpOp::MaskedEq(mask.cast_unsigned().into()), value)
    }

    fn tested(mut self, argument: u8, test: SeccompCmpOp, value: i32) -> Call {
        self.tests.push(ArgumentTest { argument, test, value });
        self
    }
}

/// From now on, this thread's `allowed` calls work, and its `ignored` calls succeed but do nothing.
/// All others fail as if the kernel lacked them, so that a library falls back on an older call.
pub fn install(allowed: &[Call], ignored: &[Call]) -> Result<(), seccompiler::Error> {
    let (success, missing) = (SeccompAction::Errno(0), SeccompAction::Errno(libc::ENOSYS as u32));
    seccompiler::apply_filter(&compiled(ignored, success, SeccompAction::Allow)?)?;
    // Of two filters, an error wins over `Allow`. This one is last, as it forbids any more.
    let known = [allowed, ignored].concat();
    seccompiler::apply_filter(&compiled(&known, SeccompAction::Allow, missing)?)
}

fn compiled(
    calls: &[Call],
    listed: SeccompAction,
    others: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    for call in calls {
        let conditions =
            call.tests.iter().cloned().map(|ArgumentTest { argument, test, value }| {
                let value = value.cast_unsigned().into();
                SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)
            });
        let conditions = conditions.collect::<Result<Vec<_>, _>>()?;
        let forms = rules.entry(call.number).or_default();
        if !conditions.is_empty() {
            forms.push(SeccompRule::new(conditions)?);
        }
    }
    SeccompFilter::new(rules, others, listed, env::consts::ARCH.try_into()?)?.try_into()
}
