//! Each part of an expression with its result, as an observer sees them.

use std::cell::RefCell;

use indexmap::IndexMap;
use presume_parser::Span;
use presume_parser::ast::{Expr, ExprKind};

use crate::expression::Observer;
use crate::value::{Marks, Type, Value};

/// One sub-expression. In a loop, the results are those of the first round.
#[derive(Clone, Debug)]
pub struct Part {
    /// Where it is written.
    pub span: Span,
    /// How many parts are around it.
    pub depth: usize,
    /// `None` if it failed, as an untaken branch may.
    pub value: Option<Value>,
    /// What the expression around it converted it to.
    pub converted: Option<Value>,
    /// For a conditional: the values of both results, and the type that they share.
    pub unified: Option<([Value; 2], Type)>,
    /// How often a loop evaluated it, unless the part around it says so already.
    pub rounds: usize,
}

impl Part {
    fn hide(&mut self) {
        let results = self.unified.iter_mut().flat_map(|(results, _)| results);
        for value in self.value.iter_mut().chain(&mut self.converted).chain(results) {
            *value = value.clone().with_marks(Marks::SENSITIVE);
        }
    }
}

#[derive(Default)]
pub(crate) struct Recorder {
    parts: RefCell<IndexMap<Span, Part>>,
    /// The expressions being evaluated, with `None` for those that are no part of their own.
    open: RefCell<Vec<Option<Span>>>,
    /// The calls that make a secret of what is inside them.
    hiding: RefCell<Vec<Span>>,
}

impl Recorder {
    /// In the order of a walk from the whole to its parts.
    pub(crate) fn finish(self) -> Vec<Part> {
        let mut parts: Vec<Part> = self.parts.into_inner().into_values().collect();
        let file = parts.first().map(|whole| whole.span.file);
        parts.retain(|part| Some(part.span.file) == file);
        parts.sort_by_key(|part| (part.span.start, part.depth));
        let (hiding, mut rounds_around) = (self.hiding.into_inner(), Vec::new());
        for part in &mut parts {
            if hiding.iter().any(|call| call.contains(part.span) && *call != part.span) {
                part.hide();
            }
            rounds_around.truncate(part.depth);
            let around = rounds_around.last().copied();
            rounds_around.push(part.rounds);
            part.rounds = if around == Some(part.rounds) { 1 } else { part.rounds };
        }
        parts
    }

    fn in_first_round(&self, span: Span, change: impl FnOnce(&mut Part)) {
        self.parts.borrow_mut().get_mut(&span).filter(|part| part.rounds == 1).map(change);
    }
}

impl Observer for Recorder {
    fn enter(&self, expr: &Expr) {
        let is_part = match &expr.kind {
            ExprKind::Parentheses(_) | ExprKind::Interpolation(_) => false,
            // A bare key has no quotes in its span.
            ExprKind::String(text) => text.len() != expr.span.range().len(),
            _ => true,
        };
        if let ExprKind::Call(call) = &expr.kind
            && matches!(call.name.trim_start_matches("core::"), "sensitive" | "ephemeral")
            && !self.parts.borrow().contains_key(&expr.span)
        {
            self.hiding.borrow_mut().push(expr.span);
        }
        let (span, mut open) = (expr.span, self.open.borrow_mut());
        if is_part {
            let new = || Part {
                span,
                depth: open.iter().flatten().count(),
                value: None,
                converted: None,
                unified: None,
                rounds: 0,
            };
            self.parts.borrow_mut().entry(span).or_insert_with(new).rounds += 1;
        }
        open.push(is_part.then_some(span));
    }

    fn leave(&self, value: Option<Value>) {
        let span = self.open.borrow_mut().pop().flatten();
        span.into_iter().for_each(|span| self.in_first_round(span, |part| part.value.clone_from(&value)));
    }

    fn converted(&self, span: Span, from: &Value, to: &Value) {
        if from.ty() != to.ty() && !from.has_dynamic_type() {
            self.in_first_round(span, |part| part.converted = Some(to.clone()));
        }
    }

    fn watches_arguments(&self) -> bool {
        true
    }

    fn unified(&self, results: [(&Expr, &Value); 2], chosen: &Type) {
        let unified = Some((results.map(|(_, value)| value.clone()), chosen.clone()));
        let span = self.open.borrow().last().copied().flatten();
        span.into_iter().for_each(|span| self.in_first_round(span, |part| part.unified.clone_from(&unified)));
    }
}
