//! Deals with wrongly typed, null, unknown and marked arguments, so that no body has to.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::call::convert_argument;
use super::{Call, Context, Failure, Function, Outcome, Shape};
use crate::value::{Kind, Marks, Reading, Reason, Type, Value, View};

pub(crate) type Arguments = SmallVec<Value, 4>;

/// What the arguments hold that the body does not ask for, and that goes to the result instead.
#[derive(Default)]
struct Withheld {
    has_dynamic: bool,
    has_unknown: bool,
    marks: Marks,
}

impl Function {
    /// Calls `body` with as many arguments as the signature takes.
    pub(crate) fn dispatch(&self, body: fn(&Call) -> Outcome, given: &[Value], context: &mut dyn Context) -> Outcome {
        match (given, self.parameter(0)) {
            // Only a function that reads all of its argument makes new unknown members out of it.
            ([only], Some(parameter)) if only.is_wholly_known() || parameter.reading != Reading::Whole => {
                only.remembered(View::Call(self.name), || self.convert_and_run(body, given, context))
            }
            _ => self.convert_and_run(body, given, context),
        }
    }

    fn convert_and_run(&self, body: fn(&Call) -> Outcome, given: &[Value], context: &mut dyn Context) -> Outcome {
        if self.pair(given).all(|(value, parameter)| is_ready(value, parameter.shape)) {
            return self.run_prepared(body, given, Withheld::default(), context);
        }
        let mut arguments = Arguments::new();
        for (position, (value, parameter)) in self.pair(given).enumerate() {
            let wanted = parameter.shape.to_type();
            let converted = convert_argument(value, position, &wanted)?;
            if !converted.is_known() && !converted.ty().conforms_to(&wanted) {
                return Err(Failure::argument(
                    position,
                    "OpenTofu cannot convert the elements of a set that holds unknowns",
                )
                .hint("convert the elements before making the set"));
            }
            arguments.push(converted);
        }
        let kind_is_hidden = |value: &Value| value.marks().has(Marks::KIND_NOT_SUPPLIED) || value.ty().is_missing();
        match self.run(body, arguments, context) {
            Ok(result)
                if !result.is_known()
                    && self.hides_type(given)
                    && let hidden = result.ty().dynamic_as_not_supplied()
                    && hidden != result.ty() =>
            {
                Ok(result.retyped(hidden).refined(&result.range()))
            }
            // The body may have been misled about a type, and an error must never be a false alarm.
            Err(Failure::Invalid { .. }) if self.takes_any() && given.iter().any(kind_is_hidden) => {
                let marks = given.iter().map(Value::deep_marks).collect();
                Ok(Value::needing_schema(self.result.to_type().dynamic_as_not_supplied(), given).with_marks(marks))
            }
            outcome => outcome,
        }
    }

    fn pair<'a>(&'a self, arguments: &'a [Value]) -> impl Iterator<Item = (&'a Value, &'a super::Parameter)> {
        arguments.iter().zip(self.parameters.iter().chain(self.variadic.iter().cycle()))
    }

    fn takes_any(&self) -> bool {
        !self.name.starts_with("assume")
            && self.parameters.iter().chain(&self.variadic).any(|parameter| parameter.shape == Shape::Any)
    }

    /// Whether a dynamic result is so only for want of a schema.
    fn hides_type(&self, given: &[Value]) -> bool {
        given.iter().any(Value::lacks_schema)
            && !given.iter().any(|value| value.as_unknown().is_some_and(|unknown| *unknown.ty() == Type::Dynamic))
    }

    /// Refuses a null, and takes off the marks, where the parameter does not ask for them.
    fn prepare(&self, arguments: &mut [Value]) -> Result<Withheld, Failure> {
        let mut withheld = Withheld::default();
        for (position, value) in arguments.iter_mut().enumerate() {
            let Some(parameter) = self.parameter(position) else { break };
            if value.is_null() && !parameter.takes_null && !withheld.has_dynamic {
                return Err(Failure::argument(position, "it must not be null"));
            }
            if !(parameter.takes_open && value.as_open().is_some()) {
                let is_typed_null = value.is_null() && value.ty().is_missing();
                withheld.has_dynamic |= value.has_dynamic_type() && !parameter.takes_dynamic && !is_typed_null;
                withheld.has_unknown |= !value.is_known() && !parameter.takes_unknown;
            }
            if !parameter.takes_marks && !value.holds_secret() {
                // A member whose kind is not supplied says nothing about the kind of the result.
                withheld.marks |= value.marks();
            } else if !parameter.takes_marks {
                let (bare, found) = value.clone().unmark_deep();
                *value = bare;
                withheld.marks |= found;
            }
        }
        Ok(withheld)
    }

    fn run(&self, body: fn(&Call) -> Outcome, mut arguments: Arguments, context: &mut dyn Context) -> Outcome {
        let withheld = self.prepare(&mut arguments)?;
        self.run_prepared(body, &arguments, withheld, context)
    }

    fn run_prepared(
        &self,
        body: fn(&Call) -> Outcome,
        arguments: &[Value],
        Withheld { has_dynamic, has_unknown, marks }: Withheld,
        context: &mut dyn Context,
    ) -> Outcome {
        if has_dynamic && arguments.iter().all(Value::is_known) {
            return Ok(context.origin(Type::Dynamic, Reason::UntypedNull).with_marks(marks));
        }
        if has_dynamic {
            let ty = if self.hides_type(arguments) { self.result.to_type() } else { Type::Dynamic };
            return Ok(self.finish(Value::unknown(ty), marks));
        }
        let result_type = match self.type_rule {
            Some(rule) => rule(arguments)?,
            None => self.result.to_type(),
        };
        if has_unknown {
            return Ok(self.finish(Value::unknown(result_type), marks));
        }
        let result = body(&Call { arguments, result_type: &result_type, context: RefCell::new(context) })?;
        result.summary().check_limits()?;
        if self.never_null && result.is_null() {
            return Err(Failure::call("its result would be null, which this function cannot return"));
        }
        Ok(self.finish(result, marks))
    }

    fn finish(&self, result: Value, marks: Marks) -> Value {
        // A result whose kind the signature states does not depend on the kind of an argument.
        let marks = if self.result == Shape::Any { marks } else { marks.secrets() };
        if self.never_null { result.not_null() } else { result }.with_marks(marks)
    }
}

/// Whether an argument plainly needs no preparing, as most do not.
#[inline]
fn is_ready(value: &Value, shape: Shape) -> bool {
    value.marks() == Marks::NONE
        && match (value.kind(), shape) {
            (Kind::String(_), Shape::String | Shape::Any)
            | (Kind::Number(_), Shape::Number | Shape::Any)
            | (Kind::Bool(_), Shape::Bool | Shape::Any) => true,
            (Kind::Null(_) | Kind::Unknown(_), _) => false,
            (_, Shape::Any) => value.deep_marks() == Marks::NONE && !value.lacks_schema(),
            _ => false,
        }
}
