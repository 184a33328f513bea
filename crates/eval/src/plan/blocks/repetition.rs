//! `count`, `for_each` and `enabled`: which instances a block has.

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Severity, Span, Text};

use super::{Gate, Work};
use crate::config::{InstanceKey, Repetition, Symbol};
use crate::limits::LEVELS_PER_INSTANCE;
use crate::plan::{Fault, Faults, Scope};
use crate::value::{Action, Marks, Need, Origin, Reading, Reason, Type, Value};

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
    pub(crate) fn of_any(repetition: &Repetition) -> Each {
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

pub(super) enum Expansion {
    /// In the order of their keys.
    Instances(Vec<(InstanceKey, Each)>),
    /// With the value that stands for whatever instances there are.
    Undecided(Value),
}

impl Work<'_> {
    pub(super) fn expand(&mut self, repetition: &Repetition, header: Span) -> Result<Expansion, Faults> {
        let planner = self.scope.planner;
        // An instance holds its whole address, so a million deep ones would not fit in memory.
        let weight = 1 + self.scope.instance.path.steps().len() / LEVELS_PER_INSTANCE;
        let count_instances = |count: usize, span| planner.run.count_instances(count.saturating_mul(weight), span);
        let one = || vec![(InstanceKey::None, Each::of_any(repetition))];
        let instances = match Gate::of(repetition) {
            None => count_instances(1, header).map(|()| one())?,
            Some((gate, expr)) if planner.validating() => {
                self.validate_gate(gate, expr)?;
                count_instances(1, header).map(|()| one())?
            }
            Some((gate, expr)) => {
                let (value, errors) = self.attempt_gate(gate, expr);
                let value = gate.accept(value, errors, expr.span)?;
                if !Gate::is_open(&value) {
                    return self.blocked(gate, value, expr.span);
                }
                let count = gate.count(&value, expr.span)?;
                count_instances(count, expr.span)?;
                gate.instances(&value, count)
            }
        };
        self.details().is_expanded = true;
        Ok(Expansion::Instances(instances))
    }

    /// A resource that reads itself here has no instances yet.
    fn attempt_gate(&self, gate: Gate, expr: &Expr) -> (Value, Vec<Diagnostic>) {
        let none = if gate == Gate::Count { Value::tuple(Vec::new()) } else { Value::object(Vec::new()) };
        let own = matches!(self.symbol, Symbol::Resource(..)).then_some((self.symbol, &none));
        Scope { own, ..self.scope }.attempt(expr)
    }

    /// Validation leaves `enabled` to the plan, and a resource's `for_each` if that is unknown.
    fn validate_gate(&self, gate: Gate, expr: &Expr) -> Result<(), Faults> {
        if gate == Gate::Enabled {
            return Ok(());
        }
        let (value, errors) = self.attempt_gate(gate, expr);
        let is_iterable = match value.ty() {
            Type::Set(element) => !value.is_known() || *element == Type::String || element.is_dynamic(),
            ty => ty.is_dynamic() || ty.is_mapping(),
        };
        let is_unknown = !Gate::is_open(&value) && !value.marks().has(Marks::SENSITIVE);
        let is_left = gate == Gate::ForEach && is_iterable && is_unknown;
        match self.symbol {
            Symbol::Resource(..) if is_left => Ok(()),
            _ if is_left && !errors.is_empty() => Err(errors.into()),
            _ => match gate.accept(value, errors, expr.span)? {
                value if Gate::is_open(&value) => Ok(gate.count(&value, expr.span).map(drop)?),
                _ => Ok(()),
            },
        }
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
