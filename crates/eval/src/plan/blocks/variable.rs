//! `variable` blocks.

use std::rc::Rc;

use presume_parser::ast::{Attribute, ExprKind};
use presume_parser::{Diagnostic, Span, Text};

use super::Work;
use super::condition::Rule;
use super::repetition::anything;
use crate::address::InstanceKey;
use crate::config::{DeclarationKind, Symbol, Variable};
use crate::expression::{Constraint, evaluate_constant};
use crate::plan::{Faults, Instance, Scope, WhatIf, World};
use crate::value::{Marks, Origin, Reason, Type, Value};

/// The type and default of a variable.
pub(crate) struct Declared {
    constraint: Constraint,
    pub ty: Type,
    pub default: Option<Value>,
}

impl World {
    pub fn declared_variable(&self, variable: &Variable, header: Span) -> Result<Rc<Declared>, Diagnostic> {
        if let Some(declared) = self.declared_variables.borrow().get(&header) {
            return Ok(declared.clone());
        }
        let constraint = match &variable.constraint {
            None => Type::Dynamic.into(),
            // These two stand alone in old modules.
            Some(expr) if expr.kind == ExprKind::Variable("list".into()) => Type::list(Type::Dynamic).into(),
            Some(expr) if expr.kind == ExprKind::Variable("map".into()) => Type::map(Type::Dynamic).into(),
            Some(expr) => Constraint::parse(expr)?,
        };
        let default = variable.default.as_ref().map(|expr| {
            let invalid = |detail| Diagnostic::error("Invalid default value for variable", detail).at(expr.span);
            let written = evaluate_constant(expr)?;
            if written.is_null() && !variable.nullable {
                return Err(invalid("The default is null, but the variable has nullable = false.".to_owned()));
            }
            constraint.apply(&written).map_err(|mismatch| {
                let why = mismatch.describe(&written.clone().with_marks(variable.marks()));
                invalid(format!("The default does not fit the variable's type: {why}."))
            })
        });
        let declared =
            Rc::new(Declared { ty: constraint.ty.without_optional(), default: default.transpose()?, constraint });
        self.declared_variables.borrow_mut().insert(header, declared.clone());
        Ok(declared)
    }
}

impl Variable {
    pub(crate) fn marks(&self) -> Marks {
        Marks::declared(self.sensitive, self.ephemeral)
    }
}

impl Instance {
    /// The argument by which the caller sets a variable.
    pub fn argument(&self, name: &Text) -> Option<&Attribute> {
        let DeclarationKind::Module(call) = &self.caller.as_ref()?.declaration.kind else { return None };
        call.arguments.iter().find(|argument| argument.name == *name)
    }
}

impl Work<'_> {
    pub(in crate::plan) fn variable(&mut self, variable: &Variable, header: Span) -> Result<Value, Faults> {
        let (Scope { planner, instance, .. }, Symbol::Variable(name)) = (self.scope, self.symbol) else {
            return Ok(Value::null(Type::Dynamic));
        };
        let declared = planner.world.declared_variable(variable, header)?;
        if planner.run.leaves_unknown(instance, self.symbol) {
            let address = instance.address(self.symbol, &InstanceKey::None);
            let origin = Origin { address, reason: Reason::VariableUnset, span: Some(header) };
            return Ok(Value::from_origin(declared.ty.clone(), origin).with_marks(variable.marks()));
        }
        let argument = instance.argument(name);
        let mut place = argument.map(|argument| argument.value.span);
        let mut value = match self.what_ifs().first() {
            Some(first) if WhatIf::replaces(first) => Value::null(Type::Dynamic),
            _ => self.given(variable, &declared, name, header)?,
        };
        if let Some(last) = self.what_ifs().last() {
            place = Some(last.value.span);
            let given = self.with_what_ifs(value.with_marks(variable.marks()))?;
            value = self.accept(&given, variable, &declared, place, header)?;
        }
        let value = value.with_marks(variable.marks());
        let scope = Scope { own: Some((self.symbol, &value)), ..self.scope };
        self.conditions(scope, &variable.validations, Rule::Validation(place.unwrap_or(header)), &InstanceKey::None)?;
        if planner.validating() {
            return Ok(anything(declared.ty.clone(), name.clone()).with_marks(variable.marks()));
        }
        Ok(self.named(value, argument.map_or(header, |argument| argument.name_span)))
    }

    /// The value that the caller or the user gives, or else the default.
    fn given(&mut self, variable: &Variable, declared: &Declared, name: &Text, header: Span) -> Result<Value, Faults> {
        let (Scope { planner, instance, .. }, world) = (self.scope, self.scope.planner.world);
        if let (Some(argument), Some(caller), Some(parent)) =
            (instance.argument(name), &instance.caller, instance.parent())
        {
            let scope = Scope { each: &caller.each, ..planner.scope(&parent) };
            self.upstream.join(&scope.require_expression(&argument.value)?.upstream);
            let value = scope.evaluate(&argument.value)?;
            return Ok(self.accept(&value, variable, declared, Some(argument.value.span), header)?);
        }
        let is_root = instance.caller.is_none();
        if is_root && planner.validating() {
            return Ok(anything(declared.ty.clone(), name.clone()));
        }
        if let Some(given) = world.variables.get(name).filter(|_| is_root) {
            let value = given.value(world, name, variable.constraint.is_some() && !declared.ty.is_primitive())?;
            return Ok(self.accept(&value, variable, declared, given.span(), header)?);
        }
        match &declared.default {
            Some(default) => Ok(default.clone()),
            None if world.require_variables => Err(unset(name, header).into()),
            None => {
                let address = instance.address(self.symbol, &InstanceKey::None);
                let ty = declared.ty.dynamic_as_not_supplied();
                let value =
                    Value::from_origin(ty, Origin { address, reason: Reason::VariableUnset, span: Some(header) });
                Ok(if variable.nullable { value } else { value.not_null() })
            }
        }
    }

    /// Converts a value that was written at `place`, and replaces a null that is not allowed.
    fn accept(
        &self,
        given: &Value,
        variable: &Variable,
        declared: &Declared,
        place: Option<Span>,
        header: Span,
    ) -> Result<Value, Diagnostic> {
        let symbol = self.symbol;
        let error = |summary, detail: String| Diagnostic::error(summary, detail).at(place.unwrap_or(header));
        if given.deep_marks().has(Marks::EPHEMERAL) && !variable.ephemeral {
            return Err(error("Variable does not allow ephemeral value", format!("{symbol} lacks ephemeral = true.")));
        }
        let value = declared.constraint.apply(given).map_err(|mismatch| {
            let why = mismatch.describe(&given.clone().with_marks(variable.marks()));
            let detail = format!("The value given for {symbol} does not fit its type: {why}.");
            let mut error = Diagnostic::error("Invalid value for input variable", detail).at(header);
            let sources = &self.scope.planner.world.sources;
            error.hints.extend(
                place.and_then(|span| sources.place(span)).map(|place| format!("the value is given at {place}")),
            );
            error
        })?;
        match &declared.default {
            _ if variable.nullable || !value.is_null() => Ok(value),
            Some(default) => Ok(default.clone()),
            None => {
                Err(error("Required variable not set", format!("{symbol} has nullable = false, but is given null.")))
            }
        }
    }
}

pub(crate) fn unset(name: &str, header: Span) -> Diagnostic {
    Diagnostic::error("No value for required variable", format!("var.{name} has no default, and no value is given."))
        .at(header)
        .hint(format!("give one with -var {name}=VALUE or in a .tfvars file"))
}
