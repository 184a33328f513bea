//! `condition ? a : b`, which has one result type whichever side is taken.

use std::cmp::Ordering;

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Span};

use super::Evaluator;
use crate::convert::{Mismatch, convert, unify};
use crate::value::{Action, Bound, Kind, Marks, Need, Reading, Refinements, Type, Value};

const INCONSISTENT: &str = "Inconsistent conditional result types";

impl Evaluator<'_> {
    pub(super) fn conditional(&mut self, [test, yes_expr, no_expr]: &[Expr; 3], span: Span) -> Value {
        let start = self.checkpoint();
        let condition = self.evaluate(test);
        let decision = convert(&condition, &Type::Bool).ok().and_then(|condition| condition.as_bool());
        let mut side = |expr, taken| if decision == Some(taken) { self.evaluate(expr) } else { self.attempt(expr).0 };
        let (yes, no) = (side(yes_expr, true), side(no_expr, false));
        let type_mark = Value::type_mark_of([&yes, &no]);
        let (yes, no) = (yes.with_marks(type_mark), no.with_marks(type_mark));
        let Some(ty) = result_type(&yes, &no, decision) else {
            self.forget(start, self.checkpoint());
            let (yes, no) = (self.shown(&yes), self.shown(&no));
            return self.report(|| inconsistent(&yes, &no).at(yes_expr.span.to(no_expr.span)));
        };
        if let Some(observer) = self.around.observer {
            observer.unified([(yes_expr, &self.shown(&yes)), (no_expr, &self.shown(&no))], &ty);
        }
        let marks = condition.marks() | yes.marks() | no.marks();
        let result = match decision {
            Some(decision) => {
                let (taken, other, taken_span) =
                    if decision { (&yes, &no, yes_expr.span) } else { (&no, &yes, no_expr.span) };
                match check_members(taken, other, &ty).and_then(|()| self.convert(taken, &ty, taken_span)) {
                    Ok(converted) if ty.has_missing() => converted.hidden_by(std::slice::from_ref(other)),
                    Ok(converted) => converted,
                    Err(mismatch) => {
                        let detail = || {
                            format!(
                                "This result does not convert to the type of the other: {}.",
                                mismatch.describe(taken)
                            )
                        };
                        self.fail(taken_span, INCONSISTENT, detail);
                        Value::unknown(ty)
                    }
                }
            }
            None if !condition.is_known() => either(&yes, &no, ty).derived(Action::Conditional, Some(span), || {
                let side = |side: Value| {
                    let reading = if side.is_surely_not_null() { Reading::NotNull } else { Reading::Passed };
                    (side, reading)
                };
                vec![(condition, Reading::Whole), side(yes), side(no)]
            }),
            None => {
                self.report(|| unusable(&condition).at(test.span));
                return Value::unknown(ty);
            }
        };
        self.traced(result.with_marks(marks), Action::Chosen, span)
    }
}

fn result_type(yes: &Value, no: &Value, decision: Option<bool>) -> Option<Type> {
    let is_bare_null = |value: &Value| matches!(value.kind(), Kind::Null(Type::Dynamic)) && value.marks().is_empty();
    let types = [(yes, true), (no, false)].map(|(side, taken_if)| match side.ty() {
        _ if side.marks().has(Marks::KIND_NOT_SUPPLIED) && decision != Some(taken_if) => Type::NotSupplied,
        // A real plan may know an undecided value, and with it the types that are dynamic here.
        ty if side.is_undecided(Need::Whole) => ty.dynamic_as_not_supplied(),
        ty => ty,
    });
    match &types {
        [_, other] if is_bare_null(yes) => Some(other.clone()),
        [other, _] if is_bare_null(no) => Some(other.clone()),
        [Type::Dynamic, _] | [_, Type::Dynamic] => Some(Type::Dynamic),
        _ => unify(&types).or_else(|| {
            let may_differ = yes.lacks_schema() || no.lacks_schema() || types.iter().any(Type::has_missing);
            let kinds_agree = types[0].is_sequence() == types[1].is_sequence() && !types.iter().any(Type::is_primitive);
            (kinds_agree && may_differ).then_some(Type::NotSupplied)
        }),
    }
}

/// Against a list or map of `any`, OpenTofu does not convert containers inside a tuple or object to one type.
fn check_members(taken: &Value, other: &Value, ty: &Type) -> Result<(), Mismatch> {
    let is_affected = matches!(
        (taken.kind(), other.ty()),
        (Kind::Tuple(_), Type::List(element)) | (Kind::Object(_), Type::Map(element)) if *element == Type::Dynamic
    );
    if is_affected
        && ty.is_collection()
        && !other.is_undecided(Need::Whole)
        && !taken.lacks_schema()
        && !taken.member_values().any(|member| member.has_dynamic_type() || member.ty().is_primitive())
    {
        Value::infer_list(taken.member_values().cloned().collect(), &Type::Dynamic)?;
    }
    Ok(())
}

/// What holds for both results. Prefixes are not merged, since OpenTofu does not merge them.
fn either(yes: &Value, no: &Value, ty: Type) -> Value {
    if yes.is_null() && no.is_null() {
        return Value::null(ty);
    }
    let (a, b) = (yes.range(), no.range());
    let wider = |a: Option<Bound>, b: Option<Bound>, inward| {
        a.zip(b).map(|(a, b)| if a.is_tighter(&b, inward) { b } else { a })
    };
    let not_null = a.not_null && b.not_null;
    let shared = if yes.ty() == no.ty() && !ty.is_missing() {
        Refinements {
            min_length: a.min_length.min(b.min_length),
            max_length: a.max_length.max(b.max_length),
            ..Refinements::range(wider(a.lower, b.lower, Ordering::Greater), wider(a.upper, b.upper, Ordering::Less))
        }
    } else {
        Refinements::NONE
    };
    Value::unknown(ty).refined(&shared.not_null_if(not_null))
}

fn unusable(condition: &Value) -> Diagnostic {
    if condition.is_null() {
        return Diagnostic::error("Null condition", "The condition is null; it must be true or false.");
    }
    let detail = format!("The condition is {}; it must be true or false.", condition.ty().with_article());
    Diagnostic::error("Incorrect condition type", detail)
        .hint("compare it with something, as in x != \"\" or length(x) > 0")
}

fn inconsistent(yes: &Value, no: &Value) -> Diagnostic {
    let (mut a, mut b, mut path) = (yes.ty(), no.ty(), String::new());
    // Descend to the first pair of members that cannot share a type.
    while !yes.holds_secret() && !no.holds_secret() && a.has_same_outline(&b) && !a.is_collection() {
        let clash =
            a.members().zip(b.members()).enumerate().find(|(_, (a, b))| unify(&[(*a).clone(), (*b).clone()]).is_none());
        let Some((at, (inner_a, inner_b))) = clash else { break };
        path += &a.member_key(at).to_string();
        (a, b) = (inner_a.clone(), inner_b.clone());
    }
    let place = if path.is_empty() { String::new() } else { format!(" at {path}") };
    let error = |difference: String| {
        Diagnostic::error(INCONSISTENT, format!("Both results must convert to one type, but{place} {difference}."))
    };
    match (&a, &b) {
        (Type::Tuple(a), Type::Tuple(b)) => error(format!(
            "they are tuples of {} and {} elements, which have no type in common",
            a.elements().len(),
            b.elements().len()
        ))
        .hint("filter instead of choosing: [for item in items : item if condition]"),
        (Type::Object(_), Type::Object(_)) => {
            error("they are objects with different attributes, whose values have no type in common".into())
                .hint("give both objects the same attributes, or filter: { for k, v in object : k => v if condition }")
        }
        _ => error(format!("the true result is {} and the false result {}", a.with_article(), b.with_article())),
    }
}
