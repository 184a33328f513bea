//! Unary and binary operators.

use presume_parser::ast::{BinaryOp, Expr, UnaryOp};
use presume_parser::{Diagnostic, Span};

use super::{Checkpoint, Evaluator};
use crate::convert::plainly_fits;
use crate::limits::Limit;
use crate::number::{Number, NumberError};
use crate::ops;
use crate::value::{Action, Need, Reading, Type, Value};

impl Evaluator<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: &Expr, span: Span) -> Value {
        let ty = if op == UnaryOp::Not { Type::Bool } else { Type::Number };
        let before = self.checkpoint();
        let given = self.evaluate(operand);
        let Some(value) =
            self.operand(given.clone(), &ty, operand.span, op.symbol()).filter(|_| !self.failed_since(before))
        else {
            return Value::unknown(ty);
        };
        let result = match (value.as_bool(), value.as_number()) {
            (Some(value), _) => (!value).into(),
            (_, Some(number)) => number.negate().into(),
            _ if value.is_null() => return self.null_operand(op.symbol(), span, ty),
            _ => Value::unknown(ty).not_null().derived(Action::Unary, Some(span), || vec![(given, Reading::Whole)]),
        };
        // OpenTofu drops the marks of an unknown operand.
        if value.is_known() || value.is_undecided(Need::Whole) { result.with_marks(value.marks()) } else { result }
    }

    pub(super) fn binary(&mut self, op: BinaryOp, [left_expr, right_expr]: &[Expr; 2], span: Span) -> Value {
        let (operand_type, result_type) = signature(op);
        let start = self.checkpoint();
        let left = self.evaluate(left_expr);
        let middle = self.checkpoint();
        let right = self.evaluate(right_expr);
        let (Some(left), Some(right)) = (
            self.operand(left, &operand_type, left_expr.span, op.symbol()),
            self.operand(right, &operand_type, right_expr.span, op.symbol()),
        ) else {
            return Value::unknown(result_type);
        };
        let settled = matches!(op, BinaryOp::Or | BinaryOp::And)
            .then(|| self.settle(op == BinaryOp::Or, [&left, &right], [start, middle]))
            .flatten();
        let result = match settled {
            Some(result) => result,
            None if self.failed_since(start) => Value::unknown(result_type),
            None if operand_type != Type::Dynamic && (left.is_null() || right.is_null()) => {
                return self.null_operand(op.symbol(), span, result_type);
            }
            None => match operate(op, &left, &right) {
                Ok(result) => result,
                Err(NumberError::TooLarge) => self.halt(Limit::Digits, span),
                Err(_) => {
                    self.fail(
                        span,
                        "Operation failed",
                        || "The result is not a number, as with 0 / 0 or infinity minus infinity.",
                    );
                    return Value::unknown(result_type);
                }
            },
        };
        let marks = left.marks() | right.marks();
        let reading = if left.is_null() || right.is_null() { Reading::Nullness } else { Reading::Whole };
        result.with_marks(marks).derived(Action::Binary(op), Some(span), || vec![(left, reading), (right, reading)])
    }

    /// The result of `&&` or `||` if one side settles it, dropping the other side's errors.
    /// `decisive` is the value that does so; null counts as false here.
    fn settle(
        &mut self,
        decisive: bool,
        [left, right]: [&Value; 2],
        [start, middle]: [Checkpoint; 2],
    ) -> Option<Value> {
        let end = self.checkpoint();
        let truth = |value: &Value| value.is_known().then(|| value.as_bool() == Some(true));
        let (result, left_rules) = match (truth(left), truth(right)) {
            (Some(left), _) if left == decisive => (Some(decisive), true),
            (_, Some(right)) if right == decisive => (Some(decisive), false),
            (Some(_), Some(_)) => return None,
            // A real plan may know the right side, and so drop the errors of the left.
            (_, None) if right.is_undecided(Need::Whole) && middle.failures == end.failures => (None, false),
            (None, None) if middle.failures > start.failures => return None,
            (None, _) => (None, true),
            (Some(_), None) => (None, false),
        };
        if left_rules {
            self.forget(middle, end)
        } else {
            self.forget(start, middle)
        }
        Some(ops::truth(result))
    }

    fn operand(&mut self, value: Value, ty: &Type, span: Span, symbol: &str) -> Option<Value> {
        if plainly_fits(&value, ty) {
            return Some(value);
        }
        let mismatch = match self.convert(&value, ty, span) {
            Ok(converted) => return Some(converted),
            Err(mismatch) => mismatch,
        };
        self.report(|| {
            let detail = format!("{symbol} cannot use this value: {}.", mismatch.describe(&value));
            let error = Diagnostic::error("Invalid operand", detail).at(span);
            match value.ty() {
                Type::String if symbol == "+" => error.hint("to join strings, use a template: \"${a}${b}\""),
                ty if ty.is_sequence() && symbol == "+" => error.hint("to join lists, use concat(a, b)"),
                _ => error,
            }
        });
        None
    }

    fn null_operand(&mut self, symbol: &str, span: Span, result_type: Type) -> Value {
        self.fail(span, "Operation failed", || format!("{symbol} cannot use a null value."));
        Value::unknown(result_type)
    }
}

/// The type of both operands, and that of the result.
fn signature(op: BinaryOp) -> (Type, Type) {
    use BinaryOp::*;
    match op {
        Or | And => (Type::Bool, Type::Bool),
        Equal | NotEqual => (Type::Dynamic, Type::Bool),
        Less | LessOrEqual | Greater | GreaterOrEqual => (Type::Number, Type::Bool),
        Add | Subtract | Multiply | Divide | Remainder => (Type::Number, Type::Number),
    }
}

fn operate(op: BinaryOp, left: &Value, right: &Value) -> Result<Value, NumberError> {
    let numbers = left.as_number().zip(right.as_number());
    let arithmetic = |operation: fn(&Number, &Number) -> Result<Number, NumberError>| match numbers {
        Some((left, right)) => operation(left, right).map(Value::from),
        None => Ok(Value::unknown(Type::Number).not_null()),
    };
    Ok(match op {
        // Neither side was decisive, so both are the same.
        BinaryOp::Or | BinaryOp::And => left.clone(),
        BinaryOp::Equal => ops::equals(left, right),
        BinaryOp::NotEqual => {
            let equal = ops::equals(left, right);
            equal.as_bool().map_or_else(|| equal.clone(), |answer| Value::from(!answer).with_marks(equal.marks()))
        }
        BinaryOp::Less => ops::truth(ops::less_than(left, right)),
        BinaryOp::LessOrEqual => ops::truth(ops::at_most(left, right)),
        BinaryOp::Greater => ops::truth(ops::greater_than(left, right)),
        BinaryOp::GreaterOrEqual => ops::truth(ops::at_least(left, right)),
        BinaryOp::Add => arithmetic(Number::add)?,
        BinaryOp::Subtract => arithmetic(Number::subtract)?,
        BinaryOp::Multiply => arithmetic(Number::multiply)?,
        BinaryOp::Divide => arithmetic(Number::divide)?,
        BinaryOp::Remainder => arithmetic(Number::remainder)?,
    })
}
