//! Finds the simplest faulty referees that reproduce every answer a program gave.

use super::{
    Evidence,
    faulty::{FalseWin, Fault, Habits, LineFaults, Model},
};
use crate::rules::{Cell, Cells, Player, Tally};

/// How many of the best-fitting faults are tried as the first of two, and beside faults in lines.
const FIRST_FAULTS: usize = 10;
const FAULTS_BESIDE_LINES: usize = 4;
/// The most false wins in a model. A program that needs more has some other mistake.
const FALSE_WIN_LIMIT: usize = 9;
/// How many unexplained answers are searched for a false win.
const CLUE_LIMIT: usize = 4;

/// The best comes first. The others fit as well, and fresh games must tell them apart.
pub fn fitting_models<'a>(catalogue: &'a [Fault], evidence: &[Evidence]) -> Vec<Model<'a>> {
    let mut fitter = Fitter { catalogue, evidence: evidence.iter().collect() };
    let right = Model::default();
    if fitter.fits(&right) {
        return vec![right];
    }
    let singles = fitter.completions(&right);
    if !singles.is_empty() {
        return singles;
    }
    let in_lines =
        Habits::typical().map(|habits| fitter.with_lines(Model { habits, ..right.clone() }));
    let mut models: Vec<_> =
        in_lines.iter().filter_map(|model| fitter.fitted(model.clone())).collect();
    if !models.is_empty() {
        return models;
    }
    for model in in_lines.iter().filter(|model| !model.lines.is_empty()) {
        let unseen_only = LineFaults { false_wins: Vec::new(), ..model.lines.clone() };
        if !unseen_only.is_empty() && unseen_only != model.lines {
            models.extend(fitter.completions(&Model { lines: unseen_only, ..model.clone() }));
        }
        models.extend(fitter.completions(model));
    }
    let firsts = fitter.best_partial_fits();
    for first in firsts.iter().take(FAULTS_BESIDE_LINES) {
        let both = fitter.with_lines(first.clone());
        models.extend(fitter.fitted(both));
    }
    for first in &firsts {
        models.extend(fitter.completions(first));
    }
    models.sort_by_key(oddness);
    models
}

/// Of two explanations, the one with fewer special cases is the likelier.
fn oddness(model: &Model) -> usize {
    let of_faults: usize = model.faults.iter().map(|fault| 2 + usize::from(fault.is_partial)).sum();
    of_faults + 2 * usize::from(!model.lines.is_empty()) + model.lines.false_shapes()
}

struct Fitter<'a, 'e> {
    catalogue: &'a [Fault],
    /// An answer that refutes one model moves to the front, as it will refute the next one too.
    evidence: Vec<&'e Evidence>,
}

impl<'a> Fitter<'a, '_> {
    fn fits(&mut self, model: &Model) -> bool {
        let refuting = self.evidence.iter().position(|(moves, said)| model.answer(moves) != *said);
        refuting.map(|index| self.evidence[..=index].rotate_right(1)).is_none()
    }

    fn misses(&self, model: &Model) -> usize {
        self.evidence.iter().filter(|(moves, said)| model.answer(moves) != *said).count()
    }

    /// `model` with the first habits under which it fits.
    fn fitted(&mut self, mut model: Model<'a>) -> Option<Model<'a>> {
        let with_line_orders = model.faults.iter().any(|fault| fault.depends_on_line_order());
        let fits = Habits::all(with_line_orders).any(|habits| {
            model.habits = habits;
            self.fits(&model)
        });
        fits.then_some(model)
    }

    /// Each way to make `model` fit by adding one fault.
    fn completions(&mut self, model: &Model<'a>) -> Vec<Model<'a>> {
        // Two faults of one rule are not paired if either is partial. Such a pair can fit almost
        // any mistake in that rule, and would misname it.
        let may_join = |new: &&Fault| {
            model.faults.iter().all(|old| {
                old.name.id != new.name.id
                    && !(old.rules == new.rules && (old.is_partial || new.is_partial))
            })
        };
        let extended = self.catalogue.iter().filter(may_join).map(|fault| Model {
            faults: model.faults.iter().copied().chain([fault]).collect(),
            ..model.clone()
        });
        extended.filter_map(|model| self.fitted(model)).collect()
    }

    /// The single faults that explain the most.
    fn best_partial_fits(&self) -> Vec<Model<'a>> {
        let unexplained = self.misses(&Model::default());
        let rated = self.catalogue.iter().filter_map(|fault| {
            let models = Habits::typical().map(|habits| Model {
                habits,
                faults: vec![fault],
                lines: LineFaults::default(),
            });
            let rated = models.into_iter().map(|model| (self.misses(&model), model));
            rated.min_by_key(|(misses, _)| *misses).filter(|(misses, _)| *misses < unexplained)
        });
        let mut rated: Vec<_> = rated.collect();
        rated.sort_by_key(|(misses, _)| *misses);
        rated.into_iter().take(FIRST_FAULTS).map(|(_, model)| model).collect()
    }

    /// Learns which cells win: it keeps the change that explains the most, until none helps.
    fn with_lines(&self, mut model: Model<'a>) -> Model<'a> {
        let mut misses = self.misses(&model);
        loop {
            let changed = self.line_changes(&model).into_iter();
            let best =
                changed.map(|model| (self.misses(&model), model)).min_by_key(|rated| rated.0);
            match best {
                Some(better) if better.0 < misses => (misses, model) = better,
                _ => return model,
            }
        }
    }

    /// `model` with one more unseen line or false win, where that explains another answer.
    fn line_changes(&self, model: &Model<'a>) -> Vec<Model<'a>> {
        let mut clues = self.evidence.clone();
        clues.retain(|(moves, said)| model.answer(moves) != *said);
        clues.sort_by_key(|&(moves, _)| (moves.len(), moves));
        let unseen = Cells::LINES.into_iter().flat_map(|line| Player::BOTH.map(|who| (who, line)));
        let mut changes: Vec<LineFaults> = unseen
            .filter(|unseen| !model.lines.unseen.contains(unseen))
            .map(|unseen| LineFaults { unseen: vec![unseen], false_wins: Vec::new() })
            .collect();
        if model.lines.false_shapes() < FALSE_WIN_LIMIT {
            let wins = clues.iter().take(CLUE_LIMIT).flat_map(|(moves, _)| false_wins_in(moves));
            let wins = wins.flat_map(|win| [vec![win], vec![win, win.for_the_opponent()]]);
            changes.extend(wins.map(|false_wins| LineFaults { unseen: Vec::new(), false_wins }));
        }
        let changed = changes.into_iter().map(|change| {
            let mut changed = model.clone();
            changed.lines.unseen.extend(change.unseen);
            changed.lines.false_wins.extend(change.false_wins);
            changed
        });
        let explains_more = |changed: &Model| {
            let clue_limit =
                if changed.lines.unseen == model.lines.unseen { CLUE_LIMIT } else { clues.len() };
            clues.iter().take(clue_limit).any(|(moves, said)| changed.answer(moves) == *said)
        };
        changed.filter(explains_more).collect()
    }
}

/// Every three or two marks of a game that a slip in one test could take for a win.
fn false_wins_in(moves: &[Cell]) -> Vec<FalseWin> {
    let board = Tally::of(moves).referee.board();
    let taken: Vec<Cell> = board.taken().iter().collect();
    let subsets = (0..1u16 << taken.len()).filter(|bits| matches!(bits.count_ones(), 2 | 3));
    let groups = subsets.map(|bits| -> Cells {
        (0..taken.len()).filter(|index| bits >> index & 1 == 1).map(|index| taken[index]).collect()
    });
    let wins = groups.flat_map(|cells| {
        Player::BOTH.map(|winner| FalseWin {
            winner,
            own: cells.without(board.marks(!winner)),
            others: cells.without(board.marks(winner)),
        })
    });
    // With the opponent's marks in it, it is a real line with a wrong letter in its test.
    let is_likely = |win: &FalseWin| match win.others.count() {
        0 => !win.own.has_line(),
        _ => (win.own | win.others).has_line(),
    };
    let mut wins: Vec<_> = wins.filter(is_likely).collect();
    wins.sort_by_key(|win| (win.others.count(), std::cmp::Reverse(win.own.count())));
    wins
}
