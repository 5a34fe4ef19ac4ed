//! Works out which platform a download is from, by the names of all its items together.

use itertools::{Itertools, izip};

use super::gradebook::Gradebook;
use super::item::Item;
use super::platform::{Owner, PLAIN, PLATFORMS, Platform};
use crate::text::printable;

/// The download as it would be if this platform had made it.
pub struct Layout<'a> {
    pub platform: &'static Platform,
    items: &'a [Item],
    /// The owner of each item, if it has one.
    pub owners: Vec<Option<Owner>>,
}

/// The layout that fits. If two do, or one nearly does, a person must choose. `--platform` is
/// `chosen`, and without it a gradebook's platform is the one expected.
pub fn decide<'a>(
    items: &'a [Item],
    chosen: Option<&Platform>,
    gradebook: Option<&Gradebook>,
) -> Result<Layout<'a>, String> {
    let plain = Layout::read(&PLAIN, items, None);
    let expected = chosen.map(|it| it.name).or(gradebook.map(|it| it.platform));
    if expected == Some(PLAIN.name) {
        return Ok(plain);
    }
    let likeliest = likeliest(items, expected, gradebook);
    let is_expected = likeliest.as_ref().is_some_and(|it| Some(it.platform.name) == expected);
    if let Some(chosen) = chosen.filter(|_| !is_expected) {
        return Err(format!("no name in it is like {}", chosen.title));
    }
    let Some(mut layout) = likeliest else { return Ok(plain) };
    if chosen.is_some() {
        // The teacher has named the platform, so an item with another kind of name is one more student.
        for (owner, plain_owner, item) in izip!(&mut layout.owners, plain.owners, items) {
            *owner = owner.take().or(plain_owner.filter(|_| !item.is_not_a_program()));
        }
        return Ok(layout);
    }
    let Platform { name, title, .. } = *layout.platform;
    let advice = format!("say --platform {name} or --platform plain");
    match layout.mismatch() {
        Some(mismatch) if is_expected || layout.is_certain() => {
            Err(format!("it looks like {title}, but {mismatch}: correct that, or {advice}"))
        }
        Some(_) => Ok(plain),
        None if !is_expected && layout.may_fit_by_chance(&plain) => {
            Err(format!("it could be {title} or {}: {advice}", PLAIN.title))
        }
        None => Ok(layout),
    }
}

/// How many students these items are from, if a platform surely named them. Otherwise 0.
pub fn students_named_by_a_platform(items: &[Item]) -> usize {
    likeliest(items, None, None).filter(Layout::is_certain).map_or(0, |it| it.students())
}

/// Of the platforms that recognise some name: the `expected` one, or else one whose names cannot
/// turn up by chance.
fn likeliest<'a>(
    items: &'a [Item],
    expected: Option<&str>,
    gradebook: Option<&Gradebook>,
) -> Option<Layout<'a>> {
    PLATFORMS
        .iter()
        .filter(|platform| platform.name != PLAIN.name)
        .sorted_by_key(|platform| (Some(platform.name) != expected, platform.is_easily_imitated))
        .map(|platform| Layout::read(platform, items, gradebook))
        .find(|layout| layout.students() > 0)
}

impl<'a> Layout<'a> {
    fn read(platform: &'static Platform, items: &'a [Item], book: Option<&Gradebook>) -> Self {
        Layout { platform, items, owners: (platform.read)(items, book) }
    }

    fn students(&self) -> usize {
        self.owners.iter().flatten().map(Owner::person).unique().count()
    }

    /// Whether the platform must have written these names, even if something else is among them.
    fn is_certain(&self) -> bool {
        !self.platform.is_easily_imitated
            || (self.contradiction().is_none()
                && self.students() > self.unmatched_items().count().max(1))
    }

    /// Names like `ana_1_2_main.py` fit Canvas by chance. Two signs of that are a file number that
    /// occurs twice, and a whole class that turns into one student.
    fn may_fit_by_chance(&self, plain: &Layout) -> bool {
        let mut serials = self.owners.iter().flatten().flat_map(|owner| &owner.serial);
        self.platform.is_easily_imitated
            && (!serials.all_unique() || (self.students() == 1 && plain.students() != 1))
    }

    /// Why it does not fit, if it does not.
    fn mismatch(&self) -> Option<String> {
        let stray = self.unmatched_items().next();
        let stray = stray.map(|item| format!("{} is not named as the rest are", item.name));
        self.contradiction().or(stray).map(printable)
    }

    /// The items that may be someone's work, and that this layout gives to nobody.
    fn unmatched_items(&self) -> impl Iterator<Item = &Item> {
        let unowned = self.items.iter().zip(&self.owners).filter(|(_, owner)| owner.is_none());
        unowned.map(|(item, _)| item).filter(|item| !item.is_not_a_program())
    }

    /// What no platform would write: one id for two people, or one serial twice for one person.
    fn contradiction(&self) -> Option<String> {
        let owners = || self.owners.iter().flatten().filter(|owner| owner.doubt.is_none());
        let people = owners().filter_map(|it| Some((it.id.as_ref()?, &it.name))).unique();
        if let Some((id, name)) = people.duplicates_by(|&(id, _)| id).next() {
            return Some(format!("{name} and someone else have the same id, {id}"));
        }
        let files = owners().filter_map(|it| Some((&it.id, it.serial.as_ref()?)));
        let (_, serial) = files.duplicates().next()?;
        Some(format!("two files of one student have the number {serial}"))
    }
}
