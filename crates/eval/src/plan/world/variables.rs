//! The values given for the root module's variables.

use std::path::{Path, PathBuf};

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Severity, Span, Text, is_identifier, parse_expression};

use super::World;
use crate::config::{Symbol, automatic_variable_files, read_variable_file};
use crate::expression::evaluate_constant;
use crate::ops::is_equal;
use crate::spelling::{MOST_GUESSES, closest, did_you_mean};
use crate::value::Value;

pub(crate) const UNDECLARED: &str = "Value for undeclared variable";

/// Values for the root module's variables.
#[derive(Clone, Debug)]
pub enum VariableSource {
    /// `name=value`, as after `-var`.
    Assignment(String),
    /// A `.tfvars` or `.tfvars.json` file.
    File(PathBuf),
}

pub(crate) enum Given {
    /// From the command line or the environment, where the variable's type decides how it is read.
    Text(String),
    Expression(Expr),
    Planned(Value),
}

impl Given {
    pub(crate) fn value(&self, world: &World, name: &Text, as_expression: bool) -> Result<Value, Diagnostic> {
        match self {
            Given::Planned(value) => Ok(value.clone()),
            Given::Expression(expr) => evaluate_constant(expr),
            Given::Text(text) if !as_expression => Ok(Value::string(text.as_str())),
            Given::Text(text) => {
                let source = world.sources.add(Some(format!("<value for var.{name}>")), text.clone());
                world.hide_if_secret(name, source.span(0..text.len()));
                evaluate_constant(&parse_expression(&source, 0..text.len())?)
            }
        }
    }

    pub(crate) fn span(&self) -> Option<Span> {
        if let Given::Expression(expr) = self { Some(expr.span) } else { None }
    }
}

impl World {
    /// Takes the values in OpenTofu's order, in which later ones win.
    pub(super) fn read_variables(&mut self, sources: &[VariableSource]) {
        for name in self.variable_names() {
            let given = self.host.environment(&format!("TF_VAR_{name}"));
            self.variables.extend(given.map(|text| (name, Given::Text(text))));
        }
        if self.has_module {
            automatic_variable_files(&*self.host).iter().for_each(|path| self.read_variable_file(path));
        }
        let planned = self.plan.iter().flat_map(|plan| plan.variables());
        self.variables.extend(planned.map(|(name, value)| (name.into(), Given::Planned(value))));
        for source in sources {
            self.for_options(|world| match source {
                VariableSource::File(path) => world.read_variable_file(path),
                VariableSource::Assignment(assignment) => world.read_assignment(assignment),
            });
        }
        self.overrides_plan = !sources.is_empty()
            && self.plan.iter().flat_map(|plan| plan.variables()).any(|(name, planned)| {
                !self.variables[name].value(self, &name.into(), false).is_ok_and(|given| is_equal(&given, &planned))
            });
    }

    fn variable_names(&self) -> Vec<Text> {
        let symbols = self.root.loaded.module.declarations.keys();
        symbols
            .filter_map(|symbol| if let Symbol::Variable(name) = symbol { Some(name.clone()) } else { None })
            .collect()
    }

    fn read_assignment(&mut self, assignment: &str) {
        // What is no name may be the start of a secret that holds an equals sign.
        let Some((name, text)) = assignment.split_once('=').filter(|(name, _)| is_identifier(name)) else {
            let error = Diagnostic::error(
                "Invalid -var option",
                "It needs a name, an equals sign right after it, and a value.",
            );
            return self.diagnostics.push(error.hint("write it as in -var name=value"));
        };
        self.check_declared(&name.into(), Severity::Error, None);
        self.variables.insert(name.into(), Given::Text(text.into()));
    }

    fn read_variable_file(&mut self, path: &Path) {
        match read_variable_file(&*self.host, &self.sources, path) {
            Err(errors) => {
                // Nothing tells which part of a file that does not parse is a secret.
                let lines = errors.iter().filter_map(|error| error.span).map(|span| self.sources.get(span.file));
                let names = self.variable_names();
                let is_broken = self.root.loaded.diagnostics.iter().any(Diagnostic::is_error);
                if is_broken || names.iter().any(|name| self.is_secret(name)) {
                    self.secrets.get_mut().extend(lines.take(1).flat_map(|source| values_by_line(&source, &names)));
                }
                self.diagnostics.extend(errors);
            }
            Ok(attributes) => {
                for attribute in attributes {
                    self.hide_if_secret(&attribute.name, attribute.value.span);
                    self.check_declared(&attribute.name, Severity::Warning, Some(attribute.name_span));
                    self.variables.insert(attribute.name, Given::Expression(attribute.value));
                }
            }
        }
    }

    /// A variable that is not declared counts as secret, since its name may be a misspelt one.
    fn is_secret(&self, name: &Text) -> bool {
        let declaration = self.root.loaded.module.declarations.get(&Symbol::Variable(name.clone()));
        declaration.map_or(self.has_module, |declaration| declaration.kind.is_secret_variable())
    }

    fn hide_if_secret(&self, name: &Text, value: Span) {
        self.secrets.borrow_mut().extend(self.is_secret(name).then_some(value));
    }

    fn check_declared(&mut self, name: &Text, severity: Severity, span: Option<Span>) {
        let module = &self.root.loaded;
        let is_whole = self.has_module && !module.diagnostics.iter().any(Diagnostic::is_error);
        if is_whole && !module.module.declarations.contains_key(&Symbol::Variable(name.clone())) {
            let detail = format!("A value is given for {name:?}, but the root module declares no such variable.");
            let mut diagnostic = Diagnostic::new(severity, UNDECLARED, detail);
            let names = if self.diagnostics.len() < MOST_GUESSES { self.variable_names() } else { Vec::new() };
            diagnostic.hints.extend(closest(name, names.iter().map(Text::as_str)).map(did_you_mean));
            diagnostic.span = span;
            self.diagnostics.push(diagnostic);
        }
    }
}

/// Each line of a source, from after its first `=` or `:` if one of these names comes before that.
fn values_by_line(source: &presume_parser::Source, names: &[Text]) -> Vec<Span> {
    let mut start = 0;
    let lines = source.text.split_inclusive('\n').map(|line| {
        let named = line.split_once(['=', ':']).filter(|(name, value)| {
            names.iter().any(|known| known == name.trim().trim_matches('"')) && value.starts_with([' ', '"'])
        });
        let value = start + named.map_or(0, |(name, _)| name.len() + 1)..start + line.trim_end().len();
        start += line.len();
        source.span(value)
    });
    lines.filter(|span| span.start < span.end).collect()
}
