//! `[*]` and `.*`, which apply the same steps to every element.

use std::convert::Infallible;

use presume_parser::Span;
use presume_parser::ast::{Step, StepKind};

use super::Evaluator;
use super::access::inside_dynamic;
use crate::value::{Refinements, Type, Value, View};

impl Evaluator<'_> {
    pub(super) fn splat(&mut self, source: &Value, each: &[Step], span: Span) -> Value {
        let (ty, before) = (source.ty(), self.checkpoint());
        let is_one_resource = source.as_open().is_some_and(|open| !open.is_placeholder());
        let result = match source.as_sequence() {
            None if source.is_null() && ty.is_sequence() => {
                return self.fail(span, "Splat of null value", || {
                    format!("This is {} that is null, so it has no elements.", ty.with_article())
                });
            }
            None if source.is_null() => Value::tuple(Vec::new()),
            None if ty.is_dynamic() && !is_one_resource => inside_dynamic(&ty),
            None if !ty.is_sequence() => {
                let only = self.follow(source.clone(), each, span, false);
                match source.is_surely_not_null() {
                    true if self.failed_since(before) => Value::unknown(Type::tuple(vec![only.ty()])),
                    true => Value::tuple(vec![only]),
                    false => Value::dynamic(),
                }
            }
            None => {
                let (min, max) = if ty.is_collection() { source.length_bounds() } else { (0, i64::MAX) };
                Value::unknown(self.splat_type(&ty, each, span))
                    .refined(&Refinements::length(min, max).not_null_if(true))
            }
            Some(_) if source.has_undecided_order() => Value::unknown(self.splat_type(&ty, each, span)).not_null(),
            Some([]) if ty.is_collection() => {
                Value::list(self.splat_type(&ty, each, span).element_or_dynamic(), Vec::new())
            }
            // `element(aws_subnet.all[*].id, count.index)` asks the same for each instance.
            Some(_) if each.iter().all(|step| matches!(step.kind, StepKind::Attribute(_))) => {
                let Ok(result) =
                    source.remembered::<Infallible>(View::Splat(span), || Ok(self.splat_known(source, each, span)));
                result
            }
            Some(_) => self.splat_known(source, each, span),
        };
        self.within_limits(result.with_marks(source.marks()), span)
    }

    fn splat_known(&mut self, source: &Value, each: &[Step], span: Span) -> Value {
        let (before, was_discreet) = (self.checkpoint(), self.discreet);
        self.discreet |= source.marks().is_secret();
        let items: Vec<_> = source.member_values().map(|item| self.follow(item.clone(), each, span, false)).collect();
        self.discreet = was_discreet;
        if self.failed_since(before) {
            let before = self.checkpoint();
            let ty = self.splat_type(&source.ty(), each, span);
            self.forget(before, self.checkpoint());
            return Value::unknown(ty);
        }
        if !source.ty().is_collection() {
            return Value::tuple(items);
        }
        Value::infer_list(items, &Type::Dynamic).unwrap_or_else(|_| {
            self.fail(
                span,
                "Invalid nested splat expressions",
                || "The inner splats give different types, which no list can hold; use a for expression.",
            )
        })
    }

    fn splat_type(&mut self, source: &Type, each: &[Step], span: Span) -> Type {
        let mut after_steps = |element: &Type| self.follow(Value::unknown(element.clone()), each, span, false).ty();
        match source.element() {
            Some(element) => Type::list(after_steps(element)),
            None => source.map_members(after_steps),
        }
    }
}
