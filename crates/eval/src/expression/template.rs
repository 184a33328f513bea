//! String templates, inline and from files.

use std::cell::RefCell;
use std::rc::Rc;

use presume_parser::ast::{Expr, Loop, TemplatePart};
use presume_parser::{Diagnostic, Span, Text, parse_template};
use rustc_hash::FxHashMap;

use super::{Evaluator, NoNames};
use crate::config::references;
use crate::functions::{Failure, Outcome};
use crate::limits::{Limit, MAX_NESTING, with_stack};
use crate::value::{Action, Marks, Reading, Refinements, Type, Value};

/// How many bytes of the text before its first unknown a template keeps as a prefix.
const PREFIX_BYTES: usize = 128;

/// Parsed templates by their text, since a loop or many instances often render the same one.
#[derive(Default)]
pub(crate) struct TemplateCache(RefCell<FxHashMap<String, Rc<Expr>>>);

/// A string being put together.
#[derive(Default)]
struct Pieces {
    /// The text up to the first unknown.
    text: Text,
    unknowns: Vec<(Value, Reading)>,
    marks: Marks,
}

impl Evaluator<'_> {
    pub(super) fn template(&mut self, parts: &[TemplatePart], span: Span) -> Value {
        let before = self.checkpoint();
        let mut pieces = Pieces::default();
        for part in parts {
            let (value, part_span) = match part {
                TemplatePart::Text(text) => {
                    self.append(&mut pieces, text, span);
                    continue;
                }
                TemplatePart::Insert(expr) => (self.evaluate(expr), expr.span),
                TemplatePart::Repeat(repeat) => (self.repeated_template(&repeat.0, &repeat.1, span), span),
            };
            self.insert(&mut pieces, value, part_span);
        }
        let Pieces { text, unknowns, marks } = pieces;
        if unknowns.is_empty() {
            return Value::string(text).with_marks(marks);
        }
        let prefix = if self.failed_since(before) { "" } else { &text[..text.floor_char_boundary(PREFIX_BYTES)] };
        let result = Value::unknown(Type::String).refined(&Refinements::starting_with(prefix).not_null_if(true));
        result.with_marks(marks).derived(Action::Template, Some(span), || unknowns)
    }

    fn repeated_template(&mut self, head: &Loop, body: &Expr, span: Span) -> Value {
        let collection = match self.loop_source(head, None, span) {
            Ok(collection) => collection,
            Err(unknown) => return unknown.without_marks(Marks::SECRET).retyped(Type::String),
        };
        let mut pieces = Pieces::default();
        self.repeat(head, &collection, span, |this| {
            let value = this.evaluate(body);
            this.insert(&mut pieces, value, body.span);
        });
        let result = if pieces.unknowns.is_empty() {
            Value::string(pieces.text).with_marks(pieces.marks)
        } else {
            Value::unknown(Type::String).derived(Action::Template, Some(span), || pieces.unknowns)
        };
        result.with_marks(collection.marks())
    }

    fn insert(&mut self, pieces: &mut Pieces, value: Value, span: Span) {
        const INVALID: &str = "Invalid template interpolation value";
        if value.is_null() {
            self.fail(span, INVALID, || "This is null, and a template cannot include null.");
            return;
        }
        pieces.marks |= value.marks();
        if !value.is_known() && value.unconverted().is_none() {
            return pieces.unknowns.push((value, Reading::Whole));
        }
        match self.convert(&value, &Type::String, span) {
            Ok(string) => self.append(pieces, string.as_str().unwrap_or_default(), span),
            Err(_) => {
                self.report(|| {
                    Diagnostic::error(
                        INVALID,
                        format!("This is {}, which a template cannot include.", value.ty().with_article()),
                    )
                    .at(span)
                    .hint("turn it into a string with jsonencode or join")
                });
            }
        }
    }

    fn append(&mut self, pieces: &mut Pieces, text: &str, span: Span) {
        match Limit::check_bytes(pieces.text.len() + text.len()) {
            Ok(()) if pieces.unknowns.is_empty() => pieces.text.push_str(text),
            Ok(()) => {}
            Err(limit) => drop(self.halt(limit, span)),
        }
    }

    /// Evaluates a template that sees only `variables`, for `templatefile` and `templatestring`.
    pub(super) fn render(&mut self, file: Option<&str>, text: &str, variables: &[(Text, Value)]) -> Outcome {
        if self.template_depth >= MAX_NESTING {
            return Err(Limit::TemplateNesting.into());
        }
        let expr = self.parsed_template(file, text).map_err(Failure::Template)?;
        let is_given = |name: &str| variables.iter().any(|(given, _)| given == name);
        if let Some(missing) = references(&expr).find(|reference| !is_given(reference.root)) {
            return Err(Failure::argument(
                1,
                format!("the template reads {:?}, which is not among these variables", missing.root),
            ));
        }
        let mut inner = Evaluator::new(self.around, &NoNames).with_bindings(variables);
        inner.around.observer = None;
        (inner.template_depth, inner.discreet) = (self.template_depth + 1, self.discreet);
        let value = with_stack(|| inner.evaluate(&expr));
        match (inner.halted, inner.errors.into_iter().next()) {
            (Some((limit, _)), _) => Err(limit.into()),
            (None, Some(error)) => Err(Failure::Template(error)),
            (None, None) => Ok(value),
        }
    }

    fn parsed_template(&self, file: Option<&str>, text: &str) -> Result<Rc<Expr>, Diagnostic> {
        let mut cache = self.around.templates.0.borrow_mut();
        if let Some(expr) = cache.get(text) {
            return Ok(expr.clone());
        }
        let source = self.around.sources.add(Some(file.unwrap_or("<template>").to_owned()), text.to_owned());
        let expr = Rc::new(parse_template(&source, 0..text.len())?);
        cache.insert(text.to_owned(), expr.clone());
        Ok(expr)
    }
}
