//! The answers to code: a value, a type, an edit of the scope, or nothing.

use presume_eval::value::{Type, Value};
use presume_eval::workspace::{ConditionStatus, Update};
use presume_parser::{Diagnostic, Severity};

use super::Answer;
use crate::json::{self, JsonType, Object};
use crate::render::{self, Channel, Page, Role, facts, origin};

impl Answer for Value {
    fn text(&self, page: &mut Page) {
        render::update::write_value(page, self);
        origin::write_supply_hints(page, [self].into_iter());
    }

    fn plain(&self, page: &mut Page) {
        render::update::write_plain(page, self);
        origin::write_supply_hints(page, [self].into_iter());
    }

    fn json(&self, page: &Page) -> Object {
        json::value(self, page.view.reveal)
    }
}

/// `type(v)`.
pub(super) struct TypeOf(pub Value);

impl TypeOf {
    fn shown(&self, page: &Page) -> Type {
        facts::shown_type(&self.0, page.view.reveal)
    }

    fn write(&self, page: &mut Page, channel: Channel) {
        let text = render::types::laid_out(&self.shown(page));
        page.to(channel).line(Role::Plain, text);
        if self.shown(page) != self.0.ty() {
            page.note("the rest of the type would give away a secret's keys or length");
        } else if self.0.ty().has_missing() {
            origin::write_supply_hints(page, [&self.0].into_iter());
        }
    }
}

impl Answer for TypeOf {
    fn text(&self, page: &mut Page) {
        self.write(page, Channel::Results);
    }

    fn plain(&self, page: &mut Page) {
        self.write(page, Channel::Exact);
    }

    fn json(&self, page: &Page) -> Object {
        let ty = self.shown(page);
        Object::of("type", JsonType(&ty)).with("text", render::types::laid_out(&ty))
    }
}

/// An edit of the scope, and what followed from it.
pub(super) struct Updated {
    pub update: Update,
    /// Each result is shown after its address, since the input had several or none.
    pub named: bool,
    /// Said first.
    pub remark: Option<String>,
}

impl Answer for Updated {
    fn text(&self, page: &mut Page) {
        self.remark.iter().for_each(|remark| page.comment(remark));
        render::update::write(page, &self.update, self.named);
    }

    fn plain(&self, page: &mut Page) {
        for result in &self.update.results {
            match &result.value {
                Ok(value) => value.plain(page),
                Err(error) => page.diagnostic(error),
            }
        }
        for failed in self.update.conditions.iter().filter(|condition| condition.status == ConditionStatus::Fail) {
            let summary = format!("A condition of {} fails", failed.address);
            let detail = failed.message.clone().unwrap_or_default();
            page.diagnostic(&Diagnostic::new(Severity::Warning, summary, detail).at(failed.span));
        }
    }

    fn json(&self, page: &Page) -> Object {
        json::update(page, &self.update, self.named)
    }
}

/// Only blanks or comments.
pub(super) struct Nothing {
    pub is_blank: bool,
}

impl Answer for Nothing {
    fn text(&self, _: &mut Page) {}

    fn plain(&self, page: &mut Page) {
        if self.is_blank {
            page.to(Channel::Exact).plain("\n");
        }
    }

    fn json(&self, _: &Page) -> Object {
        Object::default()
    }
}
