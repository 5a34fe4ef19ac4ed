//! Which platform's download this is. It is decided once, by all the entries together.

use std::collections::{HashMap, HashSet};

use super::{
    Gradebook, Top,
    platform::{Owner, PLATFORMS, Platform},
};
use crate::text::printable;

/// One platform's account of the download.
pub struct Layout {
    pub platform: &'static Platform,
    /// For each entry. `None` is nobody's.
    pub owners: Vec<Option<Owner>>,
}

/// With `chosen`, an entry that is not of that platform's form is a student of its own.
pub fn decide(
    tops: &[Top],
    chosen: Option<&Platform>,
    gradebook: Option<&Gradebook>,
) -> Result<Layout, String> {
    let [named @ .., plain] = &PLATFORMS;
    let read = |platform| Layout::read(platform, tops, gradebook);
    let (layouts, plain) = (named.iter().map(read), read(plain));
    let mut layouts: Vec<Layout> =
        layouts.filter(|layout| layout.owners().next().is_some()).collect();
    if let Some(chosen) = chosen {
        let Some(mut layout) =
            layouts.into_iter().find(|layout| layout.platform.name == chosen.name)
        else {
            let is_plain = chosen.name == plain.platform.name;
            return is_plain
                .then_some(plain)
                .ok_or(format!("no name in it is like {}", chosen.title));
        };
        for ((owner, stray), top) in layout.owners.iter_mut().zip(plain.owners).zip(tops) {
            *owner = owner.take().or(stray.filter(|_| !top.is_paperwork()));
        }
        return Ok(layout);
    }
    // A gradebook rules out the other platforms, unless its own does not fit at all.
    let has_the_gradebook =
        |layout: &Layout| gradebook.is_some_and(|book| book.platform == layout.platform.name);
    if layouts.iter().any(has_the_gradebook) {
        layouts.retain(has_the_gradebook);
    }
    let (mut fitting, others): (Vec<_>, Vec<_>) =
        layouts.into_iter().partition(|layout| layout.objection(tops).is_none());
    let near_miss =
        others.iter().find(|layout| has_the_gradebook(layout) || layout.is_no_accident(tops));
    if let Some(layout) =
        near_miss.filter(|layout| fitting.is_empty() || !layout.platform.is_easily_imitated)
    {
        let (Platform { name, title, .. }, objection) = (layout.platform, layout.objection(tops));
        return Err(format!(
            "it looks like {title}, but {}: mend that, or say --platform {name} or --platform plain",
            objection.unwrap_or_default()
        ));
    }
    // Names may be alike by chance if they make the whole class one student, or share a file's number.
    let is_convincing = |layout: &Layout| {
        let mut serials = HashSet::new();
        let are_unique =
            layout.owners().flat_map(|owner| &owner.serial).all(|it| serials.insert(it));
        has_the_gradebook(layout)
            || !layout.platform.is_easily_imitated
            || are_unique && (layout.students() > 1 || plain.students() == 1)
    };
    if !fitting.iter().any(is_convincing) {
        fitting.push(plain);
    }
    if fitting.len() > 1 {
        let told = fitting.iter().map(|layout| {
            format!("{} (--platform {})", layout.platform.title, layout.platform.name)
        });
        return Err(format!("it could be {}: say which", told.collect::<Vec<_>>().join(" or ")));
    }
    Ok(fitting.swap_remove(0))
}

/// How many students these entries are from, if a platform surely named them. Otherwise 0.
pub fn platforms_students(tops: &[Top]) -> usize {
    let [named @ .., _plain] = &PLATFORMS;
    let mut layouts = named.iter().map(|platform| Layout::read(platform, tops, None));
    layouts.find(|layout| layout.is_no_accident(tops)).map_or(0, |layout| layout.students())
}

impl Layout {
    fn read(platform: &'static Platform, tops: &[Top], gradebook: Option<&Gradebook>) -> Layout {
        Layout { platform, owners: (platform.read)(tops, gradebook) }
    }

    fn owners(&self) -> impl Iterator<Item = &Owner> {
        self.owners.iter().flatten()
    }

    fn students(&self) -> usize {
        self.owners().map(|owner| (&owner.name, &owner.id)).collect::<HashSet<_>>().len()
    }

    /// Whether the platform must have written these names, even if something else is among them.
    fn is_no_accident(&self, tops: &[Top]) -> bool {
        let strays = self.strays(tops).count();
        match self.platform.is_easily_imitated {
            true => self.contradiction().is_none() && self.students() > strays.max(1),
            false => self.students() > 0,
        }
    }

    fn objection(&self, tops: &[Top]) -> Option<String> {
        let stray = || {
            self.strays(tops)
                .next()
                .map(|top| format!("{} is not named as the rest are", printable(&top.name)))
        };
        self.contradiction().or_else(stray)
    }

    /// The entries that may be someone's work, and that this layout gives to nobody.
    fn strays<'t>(&self, tops: &'t [Top]) -> impl Iterator<Item = &'t Top> {
        let unowned = tops.iter().zip(&self.owners).filter(|(_, owner)| owner.is_none());
        unowned.map(|(top, _)| top).filter(|top| !top.is_paperwork())
    }

    /// No platform gives one id to two people, or one number to two of a person's files.
    fn contradiction(&self) -> Option<String> {
        let (mut names, mut serials) = (HashMap::new(), HashSet::new());
        self.owners().find_map(|Owner { name, id, serial, .. }| {
            let first = *names.entry(id.as_ref()?).or_insert(name);
            if first != name {
                return Some(printable(format!("{first} and {name} have the same id")));
            }
            let serial = serial.as_ref().filter(|&serial| !serials.insert((id, serial)))?;
            Some(format!("two files of one student have the number {serial}"))
        })
    }
}
