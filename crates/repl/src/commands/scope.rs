//! `:list`, `:unset` and `:reset`.

use presume_eval::workspace::Entry;

use super::Argument;
use crate::json::{self, Object};
use crate::render::{Page, scope};
use crate::session::{Answer, Done, Outcome, Session, answer};

pub fn list(session: &mut Session, _: &Argument) -> Outcome {
    let mut entries = session.workspace.entries();
    // What was typed comes last, where a long table leaves it in sight.
    entries.sort_by_key(|entry| entry.typed);
    answer(Listing(entries))
}

pub fn unset(session: &mut Session, argument: &Argument) -> Outcome {
    let update = session.workspace.unset(&argument.expression()?)?;
    session.updated(update, true, Some(&format!("unset {}", argument.text())))
}

pub fn reset(session: &mut Session, _: &Argument) -> Outcome {
    session.reset();
    answer(Done::new("forgot everything that was typed", Object::of("reset", true)))
}

struct Listing(Vec<Entry>);

impl Answer for Listing {
    fn text(&self, page: &mut Page) {
        if self.0.is_empty() {
            page.comment("the scope is empty; name = EXPR defines a local");
        }
        scope::write(page, 0, self.0.iter().map(|entry| (entry.address.as_str(), entry.value.as_ref())));
    }

    fn json(&self, page: &Page) -> Object {
        let entries = self.0.iter().map(|entry| json::entry(page, entry).with("typed", entry.typed));
        Object::of("entries", entries.collect::<Vec<_>>())
    }
}
