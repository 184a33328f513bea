//! Results that are undecided because a provider's schema is not supplied.

use std::rc::Rc;

use super::{Action, Kind, Need, Origin, Provenance, Reading, Reason, Type, Value};

/// The origin of a result whose operands are all known, though their kind or type is not.
const SCHEMA: &str = "the provider's schema";

impl Origin {
    /// Unless it stands for a missing schema, which no expression can name.
    pub fn as_address(&self) -> Option<&str> {
        (self.address != SCHEMA).then_some(&self.address)
    }
}

impl Value {
    /// An undecided result, for an operation on `operands` whose outcome a missing schema hides.
    pub(crate) fn needing_schema<'a>(ty: Type, operands: impl IntoIterator<Item = &'a Value>) -> Value {
        let mut causes: Vec<_> = operands.into_iter().map(|operand| (operand.clone(), Reading::Whole)).collect();
        if !causes.iter().any(|(cause, _)| cause.is_undecided(Need::Whole)) {
            let origin = Origin { address: SCHEMA.into(), reason: Reason::SchemaMissing, span: None };
            causes.push((Value::from_origin(Type::NotSupplied, origin), Reading::Whole));
        }
        Value::unknown(ty).derived(Action::SchemaNeeded, None, || causes)
    }

    /// After a conversion to a type shared with `others`: names them as the cause of what became undecided.
    pub(crate) fn hidden_by(&self, others: &[Value]) -> Value {
        let is_schema =
            |cause: &Value| matches!(cause.last_step(), Some(Provenance::Origin(origin)) if origin.address == SCHEMA);
        self.map_unknowns(&mut |unknown| {
            let Some(Provenance::Derived(step)) = unknown.last_step() else { return unknown.clone() };
            let Some((_, given)) = step.operands.split_last().filter(|((last, _), _)| is_schema(last)) else {
                return unknown.clone();
            };
            let untyped = others.iter().filter(|other| other.ty().has_dynamic());
            let named = Value::needing_schema(unknown.ty(), given.iter().map(|(operand, _)| operand).chain(untyped));
            let mut result = unknown.clone();
            if let (Kind::Unknown(result), Some(named)) = (&mut result.kind, named.as_unknown()) {
                Rc::make_mut(result).provenance.clone_from(&named.provenance);
            }
            result
        })
    }

    fn last_step(&self) -> Option<&Provenance> {
        self.as_unknown()?.provenance.as_deref()
    }

    /// This number or bool, or else its text: undecided until it is converted to a type that is known.
    pub(crate) fn perhaps_as_string(&self) -> Value {
        let mut result = Value::needing_schema(Type::NotSupplied, [self]).not_null();
        if let Kind::Unknown(unknown) = &mut result.kind {
            Rc::make_mut(unknown).unconverted = Some(Rc::new(self.clone().unmark().0));
        }
        result.with_marks(self.marks)
    }

    /// What [`Value::perhaps_as_string`] was given, without its marks.
    pub(crate) fn unconverted(&self) -> Option<&Value> {
        self.as_unknown()?.unconverted.as_deref()
    }
}
