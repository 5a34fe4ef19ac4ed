use std::time::Duration;

use super::{
    Case, Comparer, Grade, GradeError, Program,
    attempt::{Attempt, Verdict},
    compare::Chatter,
    mark::Failure,
    run::run,
    schedule,
    shrink::{Shrinking, shrink},
};
use crate::playlist::Messages;

/// Past this, the pairs of moves alone would take too long to list.
const LONGEST_SHRINKABLE: usize = 300;

/// A suite, and the terms on which programs run it.
pub struct Grader {
    pub cases: Vec<Case>,
    pub messages: Messages,
    pub comparer: Comparer,
    pub timeout: Duration,
    pub jobs: usize,
    pub lenient: bool,
    /// Whether the report has a use for a shrunk failure.
    pub shrinks: bool,
}

impl Grader {
    /// Calls `progress` once for each case that it has run.
    pub fn grade(
        &self,
        program: Program,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Grade<'_>, GradeError> {
        let chatter = self.chatter_of(&program)?;
        let attempt = |case: &Case| {
            let run = run(&program, &case.input, self.timeout)?;
            Ok(Attempt::new(run, case, &self.comparer, &chatter))
        };
        let attempts = schedule::attempt_all(&self.cases, self.jobs, &attempt, progress)?;
        let verdicts = attempts
            .iter()
            .map(|attempt| attempt.as_ref().map_or(Verdict::Skipped, Attempt::verdict));
        let results = self.cases.iter().zip(verdicts).collect();

        let attempted =
            self.cases.iter().zip(attempts).filter_map(|(case, attempt)| Some((case, attempt?)));
        let worst =
            attempted.filter(|(_, attempt)| !attempt.verdict().passes(self.lenient)).min_by_key(
                |(case, attempt)| (attempt.verdict(), case.moves.is_none(), case.input.len()),
            );
        let shortest =
            worst.map(|(case, first)| self.shortened(case, first, attempt)).transpose()?;
        Ok(Grade { program, results, lenient: self.lenient, timeout: self.timeout, shortest })
    }

    /// These runs are made alone, so that load cannot change what is learnt.
    fn chatter_of(&self, program: &Program) -> Result<Chatter, GradeError> {
        let on_empty = run(program, b"*\n", self.timeout)?.stdout;
        self.comparer.learn_chatter(&on_empty, || {
            let won = run(program, b"1.1\n2.1\n1.2\n2.2\n1.3\n*\n", self.timeout)?;
            Ok(won.succeeded().then_some(won.stdout))
        })
    }

    fn shortened<'a>(
        &self,
        origin: &'a Case,
        first: Attempt,
        attempt: impl Fn(&Case) -> Result<Attempt, GradeError>,
    ) -> Result<Failure<'a>, GradeError> {
        let verdict = first.verdict();
        let mut failure = Failure {
            origin,
            case: origin.clone(),
            attempt: first,
            shrinking: Shrinking::NotTried,
        };
        let worth_it = self.shrinks && !matches!(verdict, Verdict::Timeout | Verdict::Flood);
        if let Some(moves) =
            origin.moves.clone().filter(|moves| worth_it && moves.len() <= LONGEST_SHRINKABLE)
        {
            failure.shrinking = shrink(moves, verdict, |moves| {
                let case = Case::judged(origin.name.clone(), moves.to_vec(), &self.messages)?;
                let result = attempt(&case)?;
                let got = result.verdict();
                if got == verdict {
                    (failure.case, failure.attempt) = (case, result);
                }
                Ok::<_, GradeError>(got)
            })?;
        }
        Ok(failure)
    }
}
