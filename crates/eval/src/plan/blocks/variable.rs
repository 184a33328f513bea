//! `variable` blocks.

use std::rc::Rc;

use presume_parser::ast::Attribute;
use presume_parser::{Diagnostic, Span, Text};

use super::Work;
use super::condition::Rule;
use super::repetition::anything;
use crate::config::{DeclarationKind, InstanceKey, Symbol, Variable};
use crate::expression::{Constraint, evaluate_constant};
use crate::plan::{Faults, Instance, Planner, Scope, WhatIf, World};
use crate::value::{Marks, Origin, Reason, Type, Value};

/// The type and default of a variable.
pub(crate) struct Declared {
    constraint: Constraint,
    pub ty: Type,
    pub default: Option<Value>,
}

impl World {
    pub(crate) fn declared_variable(&self, variable: &Variable, header: Span) -> Result<Rc<Declared>, Diagnostic> {
        if let Some(declared) = self.declared_variables.borrow().get(&header) {
            return Ok(declared.clone());
        }
        let constraint = match &variable.constraint {
            None => Type::Dynamic.into(),
            Some(expr) => Constraint::parse(expr)?,
        };
        let default = variable.default.as_ref().map(|expr| {
            let place = variable.overridden_at.unwrap_or(expr.span);
            let invalid = |detail| Diagnostic::error("Invalid default value for variable", detail).at(place);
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

    /// The value that the user gives a variable of the root module, not yet converted.
    fn given_value(&self, name: &Text, variable: &Variable, header: Span) -> Option<Result<Value, Diagnostic>> {
        let (given, declared) = (self.variables.get(name)?, self.declared_variable(variable, header).ok()?);
        Some(given.value(self, name, variable.constraint.is_some() && !declared.ty.is_primitive()))
    }
}

impl Planner<'_> {
    /// The errors of the root module's variables whose value is missing, or is no constant.
    pub(in crate::plan) fn unusable_variables(self) -> Vec<Diagnostic> {
        let (Planner { world, run }, mut errors) = (self, Vec::new());
        for symbol in world.symbols(&run.root) {
            let (Symbol::Variable(name), Some(declaration)) = (&symbol, world.declaration(&run.root, &symbol)) else {
                continue;
            };
            let DeclarationKind::Variable(variable) = &declaration.kind else { continue };
            if run.leaves_unknown(&run.root, &symbol) || !world.edits.what_ifs(&run.root.path, &symbol).is_empty() {
                continue;
            }
            let given = world.given_value(name, variable, declaration.header);
            let is_missing = !matches!(given, Some(Ok(_))) && variable.default.is_none();
            errors.extend(given.and_then(Result::err));
            errors.extend((is_missing && world.require_variables).then(|| unset(name, declaration.header)));
        }
        errors
    }
}

impl Instance {
    /// The argument by which the caller sets a variable.
    pub(crate) fn argument(&self, name: &Text) -> Option<&Attribute> {
        let DeclarationKind::Module(call) = &self.caller.as_ref()?.declaration.kind else { return None };
        call.arguments.get(call.arguments.binary_search_by_key(&name, |argument| &argument.name).ok()?)
    }
}

impl Work<'_> {
    pub(super) fn variable(&mut self, variable: &Variable, header: Span) -> Result<Value, Faults> {
        let (Scope { planner, instance, .. }, Symbol::Variable(name)) = (self.scope, self.symbol) else {
            return Ok(Value::null(Type::Dynamic));
        };
        let declared = planner.world.declared_variable(variable, header)?;
        if planner.run.leaves_unknown(instance, self.symbol) {
            return Ok(self.not_supplied(declared.ty.clone(), header).with_marks(variable.marks()));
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
        if is_root && let Some(value) = world.given_value(name, variable, header) {
            return Ok(self.accept(&value?, variable, declared, world.variables[name].span(), header)?);
        }
        match &declared.default {
            Some(default) => Ok(default.clone()),
            None if world.require_variables => Err(unset(name, header).into()),
            None => {
                let value = self.not_supplied(declared.ty.dynamic_as_not_supplied(), header);
                Ok(if variable.nullable { value } else { value.not_null() })
            }
        }
    }

    fn not_supplied(&self, ty: Type, header: Span) -> Value {
        let address = self.scope.instance.address(self.symbol, &InstanceKey::None);
        Value::from_origin(ty, Origin { address, reason: Reason::VariableUnset, span: Some(header) })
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

fn unset(name: &str, header: Span) -> Diagnostic {
    Diagnostic::error("No value for required variable", format!("var.{name} has no default, and no value is given."))
        .at(header)
        .hint(format!("give one with -var {name}=VALUE or in a .tfvars file"))
}
