//! The mistakes that can be named. Each sentence tells a behaviour, since different bugs share one.

mod endings;
mod moves;
mod wins;

use super::{
    conditions::Condition,
    fault::{Effect, Fault, Say, When},
};
use crate::{
    grade::{Rule, diagnosis::Name},
    rules::Cell,
};

/// Where two faults behave alike, the earlier one gives the name.
pub fn catalogue() -> Vec<Fault> {
    let mut list = Catalogue { faults: Vec::new(), rules: &[], when: |_| true };
    moves::failed_moves(&mut list);
    endings::restarts(&mut list);
    endings::ties(&mut list);
    endings::unfinished_games(&mut list);
    wins::searches(&mut list);
    wins::announcements(&mut list);
    moves::reading(&mut list);
    list.faults.sort_by_key(|fault| fault.is_partial);
    list.faults
}

/// Each method after [`Catalogue::add`] works on the last whole fault.
struct Catalogue {
    faults: Vec<Fault>,
    rules: &'static [Rule],
    when: When,
}

impl Catalogue {
    /// Sets the rules that the next faults break, and when they apply.
    fn section(&mut self, rules: &'static [Rule], when: When) {
        (self.rules, self.when) = (rules, when);
    }

    fn add(&mut self, id: &str, effects: &[Effect], text: &str) -> &mut Self {
        self.faults.push(Fault {
            name: Name { id: id.to_owned(), text: format!("{text}.") },
            rules: self.rules,
            is_partial: false,
            effects: bits(effects),
            says: &[],
            when: [self.when, |_| true],
            cells: Vec::new(),
            namers: Vec::new(),
        });
        self
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Fault)) -> &mut Self {
        self.faults.last_mut().map(edit);
        self
    }

    /// Starts a copy that goes by the same name.
    fn or(&mut self) -> &mut Self {
        self.faults.extend(self.last_whole());
        self
    }

    fn doing(&mut self, effects: &[Effect]) -> &mut Self {
        self.edit(|fault| fault.effects = bits(effects))
    }

    fn saying(&mut self, says: &'static [Say]) -> &mut Self {
        self.edit(|fault| fault.says = says)
    }

    fn when(&mut self, when: When) -> &mut Self {
        self.edit(|fault| fault.when[0] = when)
    }

    fn breaking(&mut self, rules: &'static [Rule]) -> &mut Self {
        self.edit(|fault| fault.rules = rules)
    }

    /// Limits the fault to these cells. It counts as partial, as there are too many such faults to
    /// try in pairs.
    fn on_cells(&mut self, cells: Vec<(Cell, Cell)>) -> &mut Self {
        self.edit(|fault| (fault.cells, fault.is_partial) = (cells, true))
    }

    /// Adds a narrower fault for each of `conditions`.
    fn or_only(&mut self, conditions: &[Condition]) -> &mut Self {
        let Some(whole) = self.last_whole() else { return self };
        self.faults.extend(conditions.iter().map(|only| Fault {
            name: Name {
                id: format!("{}/{}", whole.name.id, only.id),
                text: format!("{} This happens only {}.", whole.name.text, only.text),
            },
            rules: only.rules.unwrap_or(whole.rules),
            is_partial: true,
            when: [whole.when[0], only.when],
            ..whole.clone()
        }));
        self
    }

    fn last_whole(&self) -> Option<Fault> {
        self.faults.iter().rfind(|fault| !fault.is_partial).cloned()
    }
}

fn bits(effects: &[Effect]) -> u128 {
    effects.iter().fold(0, |bits, effect| bits | effect.bit())
}
