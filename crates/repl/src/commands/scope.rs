//! `:list`, `:unset` and `:reset`.

use presume_eval::workspace::Entry;

use super::Argument;
use crate::json::{self, Object};
use crate::render::{Extent, Page, scope};
use crate::session::{Answer, Done, Outcome, Session, answer};

/// A terminal gets only the end of a longer list, unless a filter asked for it.
const MOST_ENTRIES_ON_SCREEN: usize = 40;
const LAST_ENTRIES: usize = 15;

pub fn list(session: &mut Session, argument: &Argument) -> Outcome {
    let filter = (!argument.is_empty()).then(|| argument.text());
    let mut entries = session.workspace.entries(filter.unwrap_or_default());
    // What was typed comes last, where a long table leaves it in sight.
    entries.sort_by_key(|entry| entry.typed);
    answer(Listing { entries, is_filtered: filter.is_some() })
}

pub fn unset(session: &mut Session, argument: &Argument) -> Outcome {
    let update = session.workspace.unset(&argument.expression()?)?;
    session.updated(update, true, Some(&format!("unset {}", argument.text())))
}

pub fn reset(session: &mut Session, _: &Argument) -> Outcome {
    session.reset();
    answer(Done::new("forgot everything that was typed", Object::of("reset", true)))
}

struct Listing {
    entries: Vec<Entry>,
    is_filtered: bool,
}

impl Answer for Listing {
    fn text(&self, page: &mut Page) {
        let is_long = page.view.extent == Extent::Screen && self.entries.len() > MOST_ENTRIES_ON_SCREEN;
        let skipped = if is_long && !self.is_filtered { self.entries.len() - LAST_ENTRIES } else { 0 };
        match self.entries.len() {
            0 if self.is_filtered => page.comment("no address in the scope has that text in it"),
            0 => page.comment("the scope is empty; name = EXPR defines a local"),
            _ => {}
        }
        let shown = self.entries[skipped..].iter();
        scope::write(page, 0, shown.map(|entry| (entry.address.as_str(), entry.value.as_ref())));
        if skipped > 0 {
            page.is_shortened = true;
            page.comment(&format!(
                "{skipped} more come before these; :list TEXT shows the addresses with TEXT in them"
            ));
        }
    }

    fn json(&self, page: &Page) -> Object {
        let entries = self.entries.iter().map(|entry| json::entry(page, entry).with("typed", entry.typed));
        Object::of("entries", entries.collect::<Vec<_>>())
    }
}
