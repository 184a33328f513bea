//! String templates.

use presume_parser::ast::{Expr, Loop, TemplatePart};
use presume_parser::{Diagnostic, Span, Text};

use super::Evaluator;
use crate::limits::Limit;
use crate::value::{Action, Marks, Reading, Refinements, Type, Value};

/// How many bytes of the text before its first unknown a template keeps as a prefix.
const PREFIX_BYTES: usize = 128;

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
            Ok(string) => string.as_text().into_iter().for_each(|text| self.append(pieces, text, span)),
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

    fn append(&mut self, pieces: &mut Pieces, text: &Text, span: Span) {
        match Limit::check_bytes(pieces.text.len() + text.len()) {
            Ok(()) if !pieces.unknowns.is_empty() => {}
            Ok(()) if pieces.text.is_empty() => pieces.text.clone_from(text),
            Ok(()) => pieces.text.push_str(text),
            Err(limit) => drop(self.halt(limit, span)),
        }
    }
}
