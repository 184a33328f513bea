//! What `count`, `for_each` and `enabled` take, and the instances that they make of it.

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Span};

use super::Each;
use crate::config::{InstanceKey, Repetition};
use crate::convert::convert;
use crate::limits::Limit;
use crate::plan::Faults;
use crate::value::{Kind, Marks, Need, Type, Value};

/// An argument that a plan needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gate {
    Count,
    ForEach,
    Enabled,
}

impl Gate {
    pub(crate) fn of(repetition: &Repetition) -> Option<(Gate, &Expr)> {
        match repetition {
            Repetition::Single => None,
            Repetition::Count(expr) => Some((Gate::Count, expr)),
            Repetition::ForEach(expr) => Some((Gate::ForEach, expr)),
            Repetition::Enabled(expr) => Some((Gate::Enabled, expr)),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Gate::Count => "count",
            Gate::ForEach => "for_each",
            Gate::Enabled => "enabled",
        }
    }

    /// Whether enough of the argument's value is known.
    pub(crate) fn is_open(value: &Value) -> bool {
        value.is_known() && value.blocking_members(Need::Shape).next().is_none()
    }

    pub(super) fn invalid(self, detail: impl Into<String>, span: Span) -> Diagnostic {
        Diagnostic::error(format!("Invalid {} argument", self.name()), detail).at(span)
    }

    /// As [`Gate::convert`], for the outcome of an [attempt](crate::plan::Scope::attempt). Except for `count`,
    /// OpenTofu goes on after an error, and complains of what is left too.
    pub(in crate::plan) fn accept(
        self,
        value: Value,
        mut errors: Vec<Diagnostic>,
        span: Span,
    ) -> Result<Value, Faults> {
        if errors.is_empty() {
            return Ok(self.convert(value, span)?);
        }
        let is_usable = self.convert(value, span).is_ok_and(|value| Gate::is_open(&value));
        if self != Gate::Count && !is_usable && !errors.iter().any(Limit::is_cause_of) {
            errors.push(self.invalid(format!("After the error in it, {} has no usable value.", self.name()), span));
        }
        Err(errors.into())
    }

    /// The value in the type that the argument takes, unless it is wrong whatever its unknowns become.
    fn convert(self, value: Value, span: Span) -> Result<Value, Diagnostic> {
        let name = self.name();
        let converted = |ty| {
            convert(&value, &ty).map_err(|mismatch| format!("{name} cannot be this: {}.", mismatch.describe(&value)))
        };
        let value = match self {
            Gate::Count => {
                converted(Type::Number).map_err(|detail| Diagnostic::error("Incorrect value type", detail).at(span))?
            }
            Gate::Enabled => converted(Type::Bool).map_err(|detail| self.invalid(detail, span))?,
            Gate::ForEach => for_each_collection(value, span)?,
        };
        match value.marks() {
            _ if value.is_null() => Err(self.invalid(format!("{name} cannot be null."), span)),
            _ if self == Gate::Count => Ok(value),
            marks if marks.has(Marks::EPHEMERAL) => {
                Err(self.invalid(format!("{name} cannot be ephemeral, since the instances would give it away."), span))
            }
            marks if marks.has(Marks::SENSITIVE) => Err(self
                .invalid(format!("{name} cannot be sensitive, since the instances would give it away."), span)
                .hint("if that part is no secret, wrap it in nonsensitive(…)")),
            _ => Ok(value),
        }
    }

    /// How many instances an open value makes.
    pub(super) fn count(self, value: &Value, span: Span) -> Result<usize, Diagnostic> {
        match value.kind() {
            Kind::Bool(enabled) => Ok(usize::from(*enabled)),
            Kind::Number(number) => {
                let count = number.to_i64().and_then(|count| i32::try_from(count).ok()?.try_into().ok());
                let detail = || format!("count must be a whole number from 0 to 2147483647, not {}.", value.brief());
                count.ok_or_else(|| self.invalid(detail(), span))
            }
            _ => Ok(value.member_count().unwrap_or_default()),
        }
    }

    pub(super) fn instances(self, value: &Value, count: usize) -> Vec<(InstanceKey, Each)> {
        let entry = |(key, member): (Value, &Value)| {
            let member = member.clone().with_marks(value.marks());
            Some((InstanceKey::Name(key.as_text()?.clone()), Each::Entry(key, member)))
        };
        match self {
            Gate::Enabled => vec![Default::default(); count],
            Gate::Count => (0..count).map(|at| (InstanceKey::Index(at), Each::Index(at.into()))).collect(),
            Gate::ForEach => value.pairs().filter_map(entry).collect(),
        }
    }
}

fn for_each_collection(value: Value, span: Span) -> Result<Value, Diagnostic> {
    let invalid =
        |found: &str| Gate::ForEach.invalid(format!("for_each takes a map or a set of strings, not {found}."), span);
    if value.as_mapping().is_some() {
        return Ok(value);
    }
    match value.ty() {
        ty if ty.is_dynamic() || ty.is_mapping() => Ok(value),
        Type::Set(element) if *element != Type::String && !element.is_dynamic() => {
            Err(invalid(&format!("a set of {} elements", element.keyword())))
        }
        Type::Set(_) if value.is_wholly_known() && value.member_values().any(Value::is_null) => {
            Err(invalid("a set with null in it"))
        }
        Type::Set(_) => Ok(value),
        _ if value.marks().has(Marks::KIND_NOT_SUPPLIED) => {
            Ok(Value::needing_schema(Type::NotSupplied, [&value]).with_marks(value.marks()))
        }
        ty if ty.is_sequence() => Err(invalid(&format!("a {}", ty.keyword())))
            .map_err(|error| error.hint("toset(…) makes a set of strings; { for x in … : x.name => x } makes a map")),
        ty => Err(invalid(&ty.with_article())),
    }
}
