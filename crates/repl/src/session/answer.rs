//! What an input comes to, before it takes the form of text or JSON.

use std::rc::Rc;

use presume_parser::Diagnostic;

use crate::json::{self, Object};
use crate::render::Page;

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
