//! Passes a demand from an expression to its operands.

use indexmap::IndexSet;
use presume_parser::ast::{BinaryOp, Expr, ExprKind, For, Loop, TemplatePart};
use presume_parser::{Span, Text};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::declaration::{Found, Tracer};
use super::demand::{Demand, Depth, Turn};
use crate::convert::convert;
use crate::limits::with_stack;
use crate::plan::Scope;
use crate::value::{Origin, Reason, Type, Value};

/// What is demanded of the elements of a longer collection is demanded of all alike.
pub(super) const MOST_TOLD_APART: usize = 32;

pub(super) type Demands = IndexSet<Demand, FxBuildHasher>;

/// One pass over expressions of one scope.
pub(super) struct Walk<'a> {
    pub tracer: &'a Tracer<'a>,
    pub scope: Scope<'a>,
    /// The variables of loops, innermost last.
    pub bindings: Vec<(Text, Value)>,
    /// What is demanded of each of the bindings.
    pub of_bindings: Vec<Demands>,
    pub of_each_value: Demands,
    pub found: Found,
    /// Under the current bindings.
    seen: FxHashSet<(Span, Demand)>,
}

/// Stands for any value of the type.
pub(super) fn any(ty: Type) -> Value {
    Value::from_origin(ty, Origin { address: Text::new(), reason: Reason::VariableUnset, span: None })
}

/// Stands for any member of the collection.
pub(super) fn any_member(collection: &Value) -> Value {
    any(collection.ty().element_or_dynamic())
}

/// The key as text, unless it is unknown or must not be shown.
pub(super) fn key_text(key: &Value) -> Option<Text> {
    convert(key, &Type::String).ok().filter(|_| !key.holds_secret())?.as_text().cloned()
}

impl<'a> Walk<'a> {
    pub(crate) fn new(tracer: &'a Tracer<'a>, scope: Scope<'a>) -> Walk<'a> {
        let (bindings, of_bindings, of_each_value, found, seen) = Default::default();
        Walk { tracer, scope, bindings, of_bindings, of_each_value, found, seen }
    }

    /// What is known of the expression whatever the inputs, unless it fails whatever they are.
    pub(crate) fn value(&self, expr: &Expr) -> Option<Value> {
        Scope { bindings: &self.bindings, ..self.scope }.evaluate(expr).ok()
    }

    pub(crate) fn key(&self, expr: &Expr) -> Option<Text> {
        key_text(&self.value(expr)?)
    }

    fn decision(&self, test: &Expr) -> Option<bool> {
        convert(&self.value(test)?, &Type::Bool).ok()?.as_bool()
    }

    pub(crate) fn whole(&mut self, expr: &Expr) {
        self.demand(expr, Depth::Whole);
    }

    pub(crate) fn demand(&mut self, expr: &Expr, demand: impl Into<Demand>) {
        let demand = demand.into();
        if self.seen.insert((expr.span, demand.clone()))
            && let Some(value) = self.value(expr).filter(|value| !value.is_wholly_known())
            && let Some(demand) = demand.fitted(&value.ty()).filter(|demand| !demand.is_met_by(&value))
        {
            with_stack(|| self.pass_on(expr, demand));
        }
    }

    fn perhaps(&mut self, expr: &Expr, demand: Option<Demand>) {
        demand.into_iter().for_each(|demand| self.demand(expr, demand));
    }

    fn pass_on(&mut self, expr: &Expr, demand: Demand) {
        match &expr.kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Integer(_) | ExprKind::Decimal(_) | ExprKind::String(_) => {}
            ExprKind::Interpolation(inner) | ExprKind::Parentheses(inner) => self.demand(inner, demand),
            ExprKind::Template(parts) => parts.iter().for_each(|part| self.template_part(part)),
            ExprKind::Tuple(items) => {
                for (position, item) in items.iter().enumerate() {
                    self.perhaps(item, demand.element(Some(&position.to_string())));
                }
            }
            ExprKind::Object(entries) => {
                for (key, value) in entries {
                    self.whole(key);
                    self.perhaps(value, demand.entry(self.key(key).as_deref()));
                }
            }
            ExprKind::Variable(_) => self.traversal(expr, &[], demand),
            ExprKind::Traversal(source, steps) => self.traversal(source, steps, demand),
            ExprKind::Call(call) => self.call(call, &demand),
            ExprKind::Unary(_, operand) => self.whole(operand),
            ExprKind::Binary(op, operands) => {
                let [left, right] = &**operands;
                self.demand(left, operand_depth(*op, self.value(right)));
                self.demand(right, operand_depth(*op, self.value(left)));
            }
            ExprKind::Conditional(parts) => self.conditional(parts, demand),
            ExprKind::For(form) => self.for_expression(form, &demand),
        }
    }

    fn template_part(&mut self, part: &TemplatePart) {
        match part {
            TemplatePart::Text(_) => {}
            TemplatePart::Insert(inserted) => self.whole(inserted),
            TemplatePart::Repeat(repeated) => self.repeat(&repeated.0, |walk, _| walk.whole(&repeated.1)),
        }
    }

    fn conditional(&mut self, [test, yes, no]: &[Expr; 3], demand: Demand) {
        match self.decision(test) {
            Some(decision) => self.demand(if decision { yes } else { no }, demand),
            None => {
                self.perhaps(test, (!demand.is_at_most(Depth::Type)).then(|| Depth::Whole.into()));
                self.demand(yes, demand.clone());
                self.demand(no, demand);
            }
        }
    }

    fn for_expression(&mut self, form: &For, demand: &Demand) {
        self.repeat(&form.head, |walk, position| {
            if let Some(condition) = &form.condition {
                walk.whole(condition);
                if walk.decision(condition) == Some(false) {
                    return;
                }
            }
            let inside = match &form.key {
                Some(key) => {
                    walk.whole(key);
                    let entry = demand.entry(walk.key(key).as_deref());
                    if form.grouped { entry.and_then(|group| group.element(None)) } else { entry }
                }
                None => {
                    demand.element(position.filter(|_| form.condition.is_none()).map(|at| at.to_string()).as_deref())
                }
            };
            walk.perhaps(&form.value, inside);
        });
    }

    /// Runs `body` for each element with its position, or once for any element, and demands of the
    /// collection what the body demands of the loop's variables.
    fn repeat(&mut self, head: &Loop, mut body: impl FnMut(&mut Self, Option<usize>)) {
        let Some(collection) = self.value(&head.collection) else { return };
        let rounds: Vec<_> = match collection.member_count() {
            Some(_) => {
                collection.pairs().enumerate().map(|(at, (key, value))| (Some(at), key, value.clone())).collect()
            }
            None => vec![(None, any_key(&collection), any_member(&collection))],
        };
        let is_told_apart = rounds.len() <= MOST_TOLD_APART && !matches!(collection.ty(), Type::Set(_));
        let mut wanted = Demands::from_iter([Depth::Outline.into()]);
        for (position, key, value) in rounds {
            let [key, value] = [key, value].map(|part| part.with_marks(collection.marks()));
            let turn = key_text(&key).filter(|_| is_told_apart).map_or(Turn::Any, Turn::Key);
            let names = [(head.value_name.clone(), value)].into_iter().chain(head.key_name.clone().zip(Some(key)));
            let demands = self.binding(names, |walk| body(walk, position));
            wanted.extend(demands[0].iter().map(|demand| demand.within(turn.clone())));
            // The keys of a set are its elements.
            wanted.extend(demands.get(1).filter(|of_key| !of_key.is_empty()).map(|_| Depth::Shape.into()));
        }
        wanted.into_iter().for_each(|demand| self.demand(&head.collection, demand));
    }

    /// Runs `body` with more names bound, and gives what it demands of each.
    pub(crate) fn binding(
        &mut self,
        names: impl IntoIterator<Item = (Text, Value)>,
        body: impl FnOnce(&mut Self),
    ) -> Vec<Demands> {
        let (outer, seen) = (self.bindings.len(), std::mem::take(&mut self.seen));
        self.bindings.extend(names);
        self.of_bindings.resize_with(self.bindings.len(), Demands::default);
        body(self);
        self.seen = seen;
        self.bindings.truncate(outer);
        self.of_bindings.split_off(outer)
    }
}

fn any_key(collection: &Value) -> Value {
    match collection.ty() {
        Type::Map(_) | Type::Object(_) => any(Type::String).not_null(),
        Type::List(_) | Type::Tuple(_) => any(Type::Number).not_null(),
        _ => any_member(collection),
    }
}

/// How much of one operand decides the result, given the other.
fn operand_depth(op: BinaryOp, other: Option<Value>) -> Depth {
    use BinaryOp::*;
    let Some(other) = other else { return Depth::Whole };
    match op {
        Equal | NotEqual if other.is_null() => Depth::Nullness,
        Equal | NotEqual if other.member_count() == Some(0) => Depth::Outline,
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual
            if other.as_number().is_some_and(|number| number.is_zero()) =>
        {
            Depth::Sign
        }
        _ => Depth::Whole,
    }
}
