//! What an input comes to, before it takes the form of text or JSON.

use std::rc::Rc;

use presume_eval::inputs::Inputs;
use presume_eval::value::{Type, Value};
use presume_eval::workspace::{ConditionStatus, Report, Update, Verdict};
use presume_parser::{Diagnostic, Severity};

use crate::json::{self, JsonType, Object};
use crate::render::{self, Channel, Page, Role, facts, origin};

pub trait Answer {
    fn text(&self, page: &mut Page);

    fn json(&self, page: &Page) -> Object;

    /// The form for `--plain`.
    fn plain(&self, page: &mut Page) {
        self.text(page);
    }

    /// Whether it makes the exit status 1.
    fn failed(&self) -> bool {
        false
    }
}

pub type Outcome = Result<Rc<dyn Answer>, Failure>;

pub fn answer(answer: impl Answer + 'static) -> Outcome {
    Ok(Rc::new(answer))
}

/// The errors of an input that changed nothing.
#[derive(Debug)]
pub struct Failure(pub Vec<Diagnostic>);

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure(vec![error])
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(errors: Vec<Diagnostic>) -> Failure {
        Failure(errors)
    }
}

impl Answer for Failure {
    fn text(&self, page: &mut Page) {
        page.diagnostics(&self.0);
    }

    fn json(&self, page: &Page) -> Object {
        json::failure(page, &self.0)
    }

    fn failed(&self) -> bool {
        true
    }
}

/// A remark on what a command did, with any notes on it.
#[derive(Default)]
pub struct Done {
    pub remark: String,
    pub json: Object,
    pub notes: Vec<Diagnostic>,
}

impl Done {
    pub fn new(remark: impl Into<String>, json: Object) -> Done {
        Done { remark: remark.into(), json, notes: Vec::new() }
    }
}

impl Answer for Done {
    fn text(&self, page: &mut Page) {
        if !self.remark.is_empty() {
            page.comment(&self.remark);
        }
        self.plain(page);
    }

    fn plain(&self, page: &mut Page) {
        page.diagnostics(&self.notes);
    }

    fn json(&self, page: &Page) -> Object {
        let (errors, warnings): (Vec<_>, Vec<_>) = self.notes.iter().cloned().partition(Diagnostic::is_error);
        let json = self.json.clone().with_any("warnings", warnings.iter().map(|note| json::diagnostic(page, note)));
        if errors.is_empty() { json } else { json.and(json::failure(page, &errors)) }
    }

    fn failed(&self) -> bool {
        self.notes.iter().any(Diagnostic::is_error)
    }
}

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
pub struct Updated {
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

impl Answer for Inputs {
    fn text(&self, page: &mut Page) {
        render::inputs::write(page, self);
    }

    fn json(&self, page: &Page) -> Object {
        json::inputs(page, self)
    }
}

impl Answer for Report {
    fn text(&self, page: &mut Page) {
        render::report::write(page, self);
    }

    fn json(&self, page: &Page) -> Object {
        json::report(page, self)
    }

    fn failed(&self) -> bool {
        self.verdict == Verdict::Error
    }
}
