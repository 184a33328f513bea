//! `for` expressions, and the looping that templates share with them.

use indexmap::IndexMap;
use presume_parser::ast::{Expr, For, Loop};
use presume_parser::{Diagnostic, Span, Text};
use rustc_hash::FxBuildHasher;

use super::Evaluator;
use crate::value::{Action, Marks, Reading, Summary, Type, Value};

/// What a `for` expression has gathered so far.
#[derive(Default)]
struct Gathered {
    items: Vec<Value>,
    /// Where each key's value, or group of values, is in `items` or `groups`.
    keys: IndexMap<Text, (), FxBuildHasher>,
    groups: Vec<Vec<Value>>,
    size: Summary,
    marks: Marks,
    /// The unknown conditions and keys that keep the result unknown.
    blockers: Vec<(Value, Reading)>,
    blocked_by: Option<Action>,
}

impl Gathered {
    fn block(&mut self, action: Action, cause: Value) {
        self.blocked_by.get_or_insert(action);
        if !cause.summary().untraced {
            self.blockers.push((cause, Reading::Whole));
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn for_expression(&mut self, form: &For, span: Span) -> Value {
        let collection = match self.loop_source(&form.head, form.condition.as_ref(), span) {
            Ok(collection) => collection,
            Err(unknown) => return unknown,
        };
        let mut gathered = Gathered { marks: collection.marks().secrets(), ..Gathered::default() };
        self.repeat(&form.head, &collection, span, |this| this.gather(form, &mut gathered, span));
        let Gathered { items, keys, groups, marks, blockers, blocked_by, .. } = gathered;
        let result = match blocked_by {
            Some(action) => Value::dynamic().derived(action, Some(span), || blockers),
            None if form.key.is_none() => Value::tuple(items),
            None if form.grouped => Value::object(keys.into_keys().zip(groups.into_iter().map(Value::tuple)).collect()),
            None => Value::object(keys.into_keys().zip(items).collect()),
        };
        self.within_limits(result.with_marks(marks), span)
    }

    /// The known collection that a loop runs over, or else the unknown that the loop gives.
    pub(super) fn loop_source(&mut self, head: &Loop, condition: Option<&Expr>, span: Span) -> Result<Value, Value> {
        let collection = self.evaluate(&head.collection);
        let unknown = |collection: Value| {
            Value::dynamic().derived(Action::Loop, Some(span), || vec![(collection, Reading::Passed)])
        };
        if collection.is_null() {
            return Err(self.fail(head.collection.span, "Iteration over null value", || "A for cannot run over null."));
        }
        if collection.has_dynamic_type() {
            return Err(unknown(collection));
        }
        if collection.member_count().is_none() && collection.ty().is_primitive() {
            let detail = || {
                format!("A for runs over a list, set, map, tuple or object, not {}.", collection.ty().with_article())
            };
            return Err(self.fail(head.collection.span, "Iteration over non-iterable value", detail));
        }
        let condition_marks = condition
            .map_or(Some(Marks::NONE), |condition| self.vet_condition(head, condition))
            .ok_or_else(Value::dynamic)?;
        if !collection.is_known() || collection.has_undecided_order() {
            let marks = collection.marks() | condition_marks;
            return Err(unknown(collection).with_marks(marks));
        }
        // The keys of a set differ from those of a tuple.
        if head.key_name.is_some()
            && collection.marks().has(Marks::KIND_NOT_SUPPLIED)
            && collection.as_sequence().is_some()
        {
            return Err(Value::needing_schema(Type::NotSupplied, [&collection]).with_marks(collection.marks()));
        }
        Ok(collection)
    }

    /// Tries the `if` once with unknowns for the loop's variables. Gives its marks, unless it fails.
    fn vet_condition(&mut self, head: &Loop, condition: &Expr) -> Option<Marks> {
        let (before, outer, observer) = (self.checkpoint(), self.bindings.len(), self.around.observer.take());
        self.bindings
            .extend(head.key_name.iter().chain([&head.value_name]).map(|name| (name.clone(), Value::dynamic())));
        let value = self.evaluate(condition);
        self.bindings.truncate(outer);
        let marks = self.as_filter(&value, condition.span, "Condition is null").marks();
        self.around.observer = observer;
        (!self.failed_since(before)).then_some(marks)
    }

    fn as_filter(&mut self, value: &Value, span: Span, if_null: &'static str) -> Value {
        if value.is_null() {
            return self.fail(span, if_null, || "The if clause is null; it must be true or false.");
        }
        self.convert(value, &Type::Bool, span).unwrap_or_else(|mismatch| {
            self.fail(span, "Invalid 'for' condition", || {
                format!("The if clause is unusable: {}.", mismatch.describe(value))
            })
        })
    }

    /// Runs `body` once for each element, with the loop's variables bound.
    pub(super) fn repeat(&mut self, head: &Loop, collection: &Value, span: Span, mut body: impl FnMut(&mut Self)) {
        let outer = self.bindings.len();
        self.bindings.extend(head.key_name.iter().chain([&head.value_name]).map(|name| (name.clone(), false.into())));
        let last = self.bindings.len() - 1;
        // The elements of a secret are bound without its marks, so no error may quote a value meanwhile.
        let was_discreet = self.discreet;
        self.discreet |= collection.marks().is_secret();
        let type_mark = collection.marks().of_type();
        let mut keys = head.key_name.is_some().then(|| collection.pairs());
        for value in collection.member_values() {
            if self.must_stop(span) {
                break;
            }
            if let Some((key, _)) = keys.as_mut().and_then(Iterator::next) {
                self.bindings[outer].1 = key;
            }
            self.bindings[last].1 = value.clone().with_marks(type_mark);
            body(self);
        }
        self.discreet = was_discreet;
        self.bindings.truncate(outer);
    }

    /// Once the result is sure to be unknown, OpenTofu passes over unusable conditions and keys.
    fn unless_blocked(&mut self, gathered: &Gathered, check: impl FnOnce(&mut Self) -> Value) -> Value {
        let before = self.checkpoint();
        let value = check(self);
        if gathered.blocked_by.is_some() {
            self.forget(before, self.checkpoint());
        }
        value
    }

    fn gather(&mut self, form: &For, gathered: &mut Gathered, span: Span) {
        if let Some(condition) = &form.condition {
            let value = self.evaluate(condition);
            gathered.marks |= value.marks();
            let filter = match form.key {
                None if !value.is_known() => value,
                _ => self
                    .unless_blocked(gathered, |this| this.as_filter(&value, condition.span, "Invalid 'for' condition")),
            };
            match filter.as_bool() {
                Some(true) => {}
                Some(false) => return,
                None => return gathered.block(Action::Filter, filter),
            }
        }
        let Some(key_expr) = &form.key else {
            let item = self.member(&form.value, &mut gathered.size, span);
            return gathered.items.push(item);
        };
        let mut key = self.evaluate(key_expr);
        gathered.marks |= key.marks();
        if key.is_known() {
            key = self.unless_blocked(gathered, |this| this.as_key(&key, key_expr.span, ["Invalid object key"; 2]));
        }
        let Some(name) = key.as_text() else { return gathered.block(Action::Key, key) };
        gathered.size.add(&key);
        gathered.size.elements -= 1;
        let item = self.member(&form.value, &mut gathered.size, span);
        match (gathered.keys.insert_full(name.clone(), ()), form.grouped) {
            ((_, None), true) => gathered.groups.push(vec![item]),
            ((at, Some(())), true) => gathered.groups[at].push(item),
            ((_, None), false) => gathered.items.push(item),
            ((_, Some(())), false) => {
                let shown = self.shown(&key).brief();
                self.report(|| {
                    Diagnostic::error("Duplicate object key", format!("Two elements give the key {shown}."))
                        .at(key_expr.span)
                        .hint("to group the values of a key, put ... after the value")
                });
            }
        }
    }
}
