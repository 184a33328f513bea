//! `count`, `for_each` and `enabled`: which instances a block has.

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Severity, Span, Text};

use super::Work;
use crate::address::InstanceKey;
use crate::config::{Repetition, Symbol};
use crate::convert::convert;
use crate::plan::{Fault, Faults};
use crate::value::{Action, Kind, Marks, Need, Origin, Reading, Reason, Type, Value};

/// What `count` or `each` is in one instance.
#[derive(Clone, Debug, Default)]
pub(crate) enum Each {
    #[default]
    None,
    Index(Value),
    Entry(Value, Value),
}

impl Each {
    /// Stands for every instance of a block.
    pub fn of_any(repetition: &Repetition) -> Each {
        match repetition {
            Repetition::Count(_) => Each::Index(anything(Type::Number, "count.index".into())),
            Repetition::ForEach(_) => {
                Each::Entry(anything(Type::String, "each.key".into()), anything(Type::Dynamic, "each.value".into()))
            }
            Repetition::Single | Repetition::Enabled(_) => Each::None,
        }
    }
}

/// A value as validation sees it.
pub(super) fn anything(ty: Type, address: Text) -> Value {
    Value::from_origin(ty, Origin { address, reason: Reason::Anything, span: None })
}

/// An argument that a plan needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gate {
    Count,
    ForEach,
    Enabled,
}

impl Gate {
    pub fn of(repetition: &Repetition) -> Option<(Gate, &Expr)> {
        match repetition {
            Repetition::Single => None,
            Repetition::Count(expr) => Some((Gate::Count, expr)),
            Repetition::ForEach(expr) => Some((Gate::ForEach, expr)),
            Repetition::Enabled(expr) => Some((Gate::Enabled, expr)),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Gate::Count => "count",
            Gate::ForEach => "for_each",
            Gate::Enabled => "enabled",
        }
    }

    /// Whether enough of the argument's value is known.
    pub fn is_open(value: &Value) -> bool {
        value.is_known() && value.blocking_members(Need::Shape).next().is_none()
    }

    fn invalid(self, detail: impl Into<String>, span: Span) -> Diagnostic {
        Diagnostic::error(format!("Invalid {} argument", self.name()), detail).at(span)
    }

    /// The value in the type that the argument takes, unless it is wrong whatever its unknowns become.
    fn accept(self, value: Value, span: Span) -> Result<Value, Diagnostic> {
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
            marks if marks.has(Marks::EPHEMERAL) => {
                Err(self.invalid(format!("{name} cannot be ephemeral, since the instances would give it away."), span))
            }
            marks if marks.has(Marks::SENSITIVE) && self != Gate::Count => Err(self
                .invalid(format!("{name} cannot be sensitive, since the instances would give it away."), span)
                .hint("if that part is no secret, wrap it in nonsensitive(…)")),
            _ => Ok(value),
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

pub(super) enum Expansion {
    /// In the order of their keys.
    Instances(Vec<(InstanceKey, Each)>),
    /// With the value that stands for whatever instances there are.
    Undecided(Value),
}

impl Work<'_> {
    pub(super) fn expand(&mut self, repetition: &Repetition, header: Span) -> Result<Expansion, Faults> {
        let (planner, one) =
            (self.scope.planner, || Expansion::Instances(vec![(InstanceKey::None, Each::of_any(repetition))]));
        let Some((gate, expr)) = Gate::of(repetition) else {
            return planner.run.count_instances(1, header).map(|()| one());
        };
        let value = match self.scope.evaluate(expr) {
            // Validation leaves these to the plan.
            _ if planner.validating() && gate == Gate::Enabled => return Ok(one()),
            Err(_) if planner.validating() && gate == Gate::ForEach && !matches!(self.symbol, Symbol::Module(_)) => {
                return Ok(one());
            }
            outcome => gate.accept(outcome?, expr.span)?,
        };
        let count = match value.kind() {
            _ if !Gate::is_open(&value) && planner.validating() => return Ok(one()),
            _ if !Gate::is_open(&value) => return self.blocked(gate, value, expr.span),
            Kind::Bool(enabled) => usize::from(*enabled),
            Kind::Number(number) => {
                number.to_i64().and_then(|count| i32::try_from(count).ok()?.try_into().ok()).ok_or_else(|| {
                    gate.invalid(
                        format!("count must be a whole number from 0 to 2147483647, not {}.", value.brief()),
                        expr.span,
                    )
                })?
            }
            _ => value.member_count().unwrap_or_default(),
        };
        planner.run.count_instances(if planner.validating() { 1 } else { count }, expr.span)?;
        Ok(match gate {
            _ if planner.validating() => one(),
            Gate::Enabled => Expansion::Instances(vec![Default::default(); count]),
            Gate::Count => {
                Expansion::Instances((0..count).map(|at| (InstanceKey::Index(at), Each::Index(at.into()))).collect())
            }
            Gate::ForEach => {
                let entry = |(key, member): (Value, &Value)| {
                    let member = member.clone().with_marks(value.marks());
                    Some((InstanceKey::Name(key.as_text()?.clone()), Each::Entry(key, member)))
                };
                Expansion::Instances(value.pairs().filter_map(entry).collect())
            }
        })
    }

    fn blocked(&mut self, gate: Gate, value: Value, span: Span) -> Result<Expansion, Faults> {
        let subject = match gate {
            Gate::ForEach => "The keys of for_each depend".to_owned(),
            _ => format!("{} depends", if gate == Gate::Count { "The count" } else { "enabled" }),
        };
        let fault = |diagnostic| Fault {
            diagnostic,
            site: Some(self.scope.instance.site(self.symbol)),
            blocker: Some(value.clone()),
        };
        if !value.is_undecided(Need::Shape) && self.scope.planner.run.unknown_variables.is_none() {
            return Err(
                fault(gate.invalid(format!("{subject} on a value that is known only after apply."), span)).into()
            );
        }
        let mut warning =
            gate.invalid(format!("{subject} on a value that is not supplied. A real plan may know it."), span);
        warning.severity = Severity::Warning;
        let warning = fault(warning);
        self.details().warnings.push(warning);
        let instances =
            Value::unknown(Type::NotSupplied).derived(Action::Expansion, Some(span), || vec![(value, Reading::Shape)]);
        Ok(Expansion::Undecided(if gate == Gate::Enabled { instances } else { instances.not_null() }))
    }
}

/// The value of a whole block. `absent` is the type of one that is not enabled.
pub(super) fn assemble(repetition: &Repetition, instances: Vec<(InstanceKey, Value)>, absent: Type) -> Value {
    let named = |(key, value)| if let InstanceKey::Name(name) = key { Some((name, value)) } else { None };
    let mut instances = instances.into_iter();
    match repetition {
        Repetition::Count(_) => Value::tuple(instances.map(|(_, value)| value).collect()),
        Repetition::ForEach(_) => Value::object(instances.filter_map(named).collect()),
        Repetition::Single | Repetition::Enabled(_) => {
            instances.next().map_or_else(|| Value::null(absent), |(_, only)| only)
        }
    }
}
