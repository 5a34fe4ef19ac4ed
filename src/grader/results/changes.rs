//! What is not as it was in the last run.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem::take;

use super::class::Class;
use super::ledger::{Ledger, Past, key};
use crate::grader::download::Student;
use crate::grader::report::summary::{Summary, Urgency};
use crate::text::listed;

/// Removes from the ledger whoever handed in before and is in no download now. It fails if that
/// would lose a mark, unless the teacher has asked for it.
pub fn forget_the_gone(ledger: &mut Ledger, class: &Class) -> Result<Vec<String>, String> {
    let students: HashMap<&String, &Student> =
        class.roster.students.iter().map(|it| (key(it), it)).collect();
    // Once there is a gradebook, a group's members take the place of the group.
    let owners = class.roster.hand_ins.iter().map(|hand_in| &hand_in.owner);
    let owners =
        owners.map(|it| Student { name: it.name.clone(), id: it.id.clone(), ..Student::default() });
    let owners: HashSet<String> = owners.map(|owner| owner.title()).collect();
    let is_gone = |key: &String, past: &Past| {
        students.get(key).is_none_or(|now| {
            let was_a_group = owners.contains(&past.title) && now.title() != past.title;
            was_a_group || now.hand_in.is_none() && !past.handed_in.is_empty()
        })
    };
    let (gone, kept): (BTreeMap<_, _>, _) =
        take(&mut ledger.0).into_iter().partition(|(key, past)| is_gone(key, past));
    ledger.0 = kept;
    let gone = gone.into_values().filter(|past| !owners.contains(&past.title));
    let (marked, unmarked): (Vec<Past>, Vec<Past>) = gone.partition(|past| past.mark.is_some());
    if !marked.is_empty() && !class.forgets {
        return Err(format!(
            "it has marks for students who are not in this run: {}. Give every download of the \
             class and the same --gradebook, name another folder with --out, or add --forget to \
             drop them",
            listed(marked.iter().map(|past| &past.title), "; ")
        ));
    }
    Ok(marked.into_iter().chain(unmarked).map(|past| past.title).collect())
}

pub fn list_options(
    before: &BTreeMap<String, String>,
    now: &BTreeMap<String, String>,
    summary: &mut Summary,
) {
    let shown = |values: Option<&String>| match values.map(String::as_str) {
        None => "not given".to_owned(),
        Some("") => "given".to_owned(),
        Some(values) => values.to_owned(),
    };
    for name in before.keys().chain(now.keys()).filter(|&name| before.get(name) != now.get(name)) {
        let change = format!("was {}, now {}", shown(before.get(name)), shown(now.get(name)));
        summary.list(Urgency::Change, "Options that have changed", &[name, &change]);
    }
}

pub fn list_mark(before: &Past, now: &Past, summary: &mut Summary) {
    let shown = |past: &Past| {
        past.mark.map_or("waiting".to_owned(), |(mark, max)| format!("{mark} of {max}"))
    };
    if before.mark != now.mark {
        let change = format!("was {}, now {}", shown(before), shown(now));
        summary.list(Urgency::Change, "Marks that have changed", &[&now.title, &change]);
    }
}
