//! Traversals. hcl-rs lists their steps flat, so the reach of each splat is worked out here.

use hcl::edit::Decorated;
use hcl::edit::expr::{Traversal, TraversalOperator};

use super::literal;
use super::lower::{Lower, Lowered};
use crate::ast::{Expr, ExprKind, Step, StepKind};
use crate::{Diagnostic, Span};

impl Lower<'_> {
    pub fn traversal(&mut self, traversal: &Traversal) -> Lowered<ExprKind> {
        Ok(ExprKind::Traversal(Box::new(self.expression(&traversal.expr)?), self.steps(&traversal.operators)?))
    }

    fn steps(&mut self, mut rest: &[Decorated<TraversalOperator>]) -> Lowered<Box<[Step]>> {
        let mut steps = Vec::with_capacity(rest.len());
        while let Some(operator) = rest.split_off_first() {
            let mut span = self.span(operator);
            let kind = match operator.value() {
                TraversalOperator::GetAttr(name) => StepKind::Attribute(self.name_after_dot(name.len(), span)),
                TraversalOperator::Index(key) => StepKind::Index(self.expression(key)?),
                TraversalOperator::LegacyIndex(_) => StepKind::Index(self.legacy_index(span)?),
                splat => {
                    let reached;
                    (reached, rest) = rest.split_at(self.reach(splat, rest)?);
                    let each = self.nested(span, |lower| lower.steps(reached))?;
                    span = span.through(&each);
                    StepKind::Splat(each)
                }
            };
            steps.push(Step { kind, span });
        }
        Ok(steps.into())
    }

    fn name_after_dot(&self, length: usize, step: Span) -> crate::Text {
        self.lexed.source.slice(Span { start: step.end - length as u32, ..step }).into()
    }

    /// `[*]` applies all the steps after it to each element, and `.*` only those written with a dot.
    fn reach(&self, splat: &TraversalOperator, rest: &[Decorated<TraversalOperator>]) -> Lowered<usize> {
        use TraversalOperator::{AttrSplat, FullSplat, GetAttr, LegacyIndex};
        if let FullSplat(_) = splat {
            return Ok(rest.len());
        }
        let reach = rest.iter().take_while(|step| matches!(step.value(), GetAttr(_) | LegacyIndex(_))).count();
        match rest.get(reach) {
            Some(step) if matches!(step.value(), AttrSplat(_)) => {
                let detail = "One .* cannot be inside another. The newer [*] can.";
                let star = self.lexed.span(self.lexed.index_at(self.span(step).end - 1));
                Err(Diagnostic::error("Nested splat expression not allowed", detail).at(star))
            }
            _ => Ok(reach),
        }
    }

    fn legacy_index(&self, step: Span) -> Lowered<Expr> {
        let span = self.lexed.span(self.lexed.index_at(step.end - 1));
        if self.lexed.source.slice(span).contains('.') {
            let detail = "Two indexes in a row need brackets, as in [0][1], because 0.1 reads as one number.";
            return Err(Diagnostic::error("Invalid legacy index syntax", detail).at(span));
        }
        Ok(Expr { kind: literal::number(self.lexed.source, span)?, span })
    }
}
