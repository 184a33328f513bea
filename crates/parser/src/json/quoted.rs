//! Native syntax inside a string.

use std::ops::Range;

use crate::ast::{Expr, ExprKind, Step, StepKind, TemplatePart};
use crate::{Diagnostic, Source, Sources, Span, Text};

/// The text of a string, and the way back from each of its bytes to the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Quoted {
    pub text: Text,
    /// With the quotes.
    pub span: Span,
    /// The end of each escape: its offset in `text`, and between the quotes.
    escapes: Box<[(u32, u32)]>,
}

impl Quoted {
    /// A string that is taken to be written without escapes.
    pub fn new(text: Text, span: Span) -> Self {
        Self { text, span, escapes: Box::default() }
    }

    pub(super) fn from_json(written: &str, span: Span) -> Result<Self, Diagnostic> {
        let inside = &written[1..written.len() - 1];
        if !inside.contains('\\') {
            return Ok(Self::new(inside.into(), span));
        }
        let text: String = serde_json::from_str(written).map_err(|_| {
            Diagnostic::error("Invalid JSON string", "A \\u escape here is half of a surrogate pair.").at(span)
        })?;
        let (mut escapes, mut at) = (Vec::new(), 0);
        for (offset, character) in text.char_indices() {
            if let [b'\\', kind, ..] = inside.as_bytes()[at..] {
                at += if kind == b'u' { 6 * character.len_utf16() } else { 2 };
                escapes.push(((offset + character.len_utf8()) as u32, at as u32));
            } else {
                at += character.len_utf8();
            }
        }
        Ok(Self { text: text.into(), span, escapes: escapes.into() })
    }

    pub fn literal(self) -> Expr {
        Expr { kind: ExprKind::String(self.text), span: self.span }
    }

    /// Reads the text as a template, which is what most JSON strings are.
    pub fn template(self) -> Result<Expr, Diagnostic> {
        if !self.text.contains("${") && !self.text.contains("%{") {
            return Ok(self.literal());
        }
        Ok(Expr { span: self.span, ..self.parse(crate::parse_template)? })
    }

    /// Reads the text as an expression, as for types and addresses.
    pub fn expression(&self) -> Result<Expr, Diagnostic> {
        self.parse(crate::parse_expression)
    }

    fn parse(&self, parser: fn(&Source, Range<usize>) -> Result<Expr, Diagnostic>) -> Result<Expr, Diagnostic> {
        let mut result = parser(&Sources::default().add(None, self.text.to_string()), 0..self.text.len());
        match &mut result {
            Ok(expr) => self.place_expr(expr),
            Err(error) => error.span.iter_mut().for_each(|span| self.place(span)),
        }
        result
    }

    /// Turns a span in the text into one in the file.
    fn place(&self, span: &mut Span) {
        let in_file = |offset: u32| {
            let passed = &self.escapes[..self.escapes.partition_point(|&(end, _)| end <= offset)];
            let (in_text, written) = passed.last().copied().unwrap_or_default();
            (self.span.start + 1 + written + (offset - in_text)).min(self.span.end)
        };
        *span = Span { file: self.span.file, start: in_file(span.start), end: in_file(span.end) };
    }

    fn place_expr(&self, expr: &mut Expr) {
        self.place(&mut expr.span);
        let place = |expr: &mut Expr| stacker::maybe_grow(64 << 10, 1 << 20, || self.place_expr(expr));
        match &mut expr.kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Integer(_) | ExprKind::Decimal(_) => {}
            ExprKind::String(_) | ExprKind::Variable(_) => {}
            ExprKind::Interpolation(inner) | ExprKind::Parentheses(inner) | ExprKind::Unary(_, inner) => place(inner),
            ExprKind::Tuple(items) => items.iter_mut().for_each(place),
            ExprKind::Binary(_, operands) => operands.iter_mut().for_each(place),
            ExprKind::Conditional(operands) => operands.iter_mut().for_each(place),
            ExprKind::Object(items) => items.iter_mut().flat_map(|(key, value)| [key, value]).for_each(place),
            ExprKind::Template(parts) => {
                for part in parts {
                    match part {
                        TemplatePart::Text(_) => {}
                        TemplatePart::Insert(inner) => place(inner),
                        TemplatePart::Repeat(repeat) => {
                            place(&mut repeat.0.collection);
                            place(&mut repeat.1);
                        }
                    }
                }
            }
            ExprKind::Traversal(root, steps) => {
                place(root);
                self.place_steps(steps);
            }
            ExprKind::Call(call) => {
                self.place(&mut call.name_span);
                call.arguments.iter_mut().for_each(place);
            }
            ExprKind::For(each) => {
                let always = [&mut each.head.collection, &mut each.value];
                always.into_iter().chain(&mut each.key).chain(&mut each.condition).for_each(place);
            }
        }
    }

    fn place_steps(&self, steps: &mut [Step]) {
        for step in steps {
            self.place(&mut step.span);
            match &mut step.kind {
                StepKind::Attribute(_) => {}
                StepKind::Index(key) => self.place_expr(key),
                StepKind::Splat(steps) => self.place_steps(steps),
            }
        }
    }
}
