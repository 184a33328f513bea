//! Names that nothing declares: placeholders without a module, errors with one.

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Severity, Span};

use crate::config::{InstanceKey, Mode, Symbol};
use crate::expression::{fitting_type, meant_word};
use crate::plan::blocks::built_in;
use crate::plan::{Scope, Stage};
use crate::spelling::MOST_GUESSES;
use crate::value::{Marks, OpenObject, Origin, Reason, Type, Value};

impl Scope<'_> {
    /// Accepts a reference to something undeclared if it can be a placeholder. It is a part of `within`.
    pub(crate) fn allow_undeclared(&self, symbol: &Symbol, span: Span, within: &Expr) -> Result<(), Diagnostic> {
        let world = self.planner.world;
        let stands_for = match symbol {
            _ if world.has_module || self.instance.caller.is_some() => None,
            Symbol::Variable(name) if world.variables.contains_key(name) => return Ok(()),
            Symbol::Variable(_) => Some("a variable whose value is not supplied"),
            Symbol::Resource(Mode::Managed, ..) => Some("a resource yet to be created"),
            Symbol::Resource(Mode::Data, ..) => Some("a data source whose results are not supplied"),
            Symbol::Resource(Mode::Ephemeral, ..) => Some("an ephemeral resource whose results are not supplied"),
            Symbol::Module(_) => Some("a module whose outputs are not supplied"),
            Symbol::Local(_) | Symbol::Output(_) | Symbol::Check(_) => None,
        };
        let stands_for = stands_for.ok_or_else(|| self.with_definition_hint(symbol, span, within))?;
        let is_set = world.edits.what_ifs(&self.instance.path, symbol).first().is_some_and(|first| first.replaces());
        if !is_set && !world.placeholders.borrow().contains(symbol) {
            if self.with_other_root(symbol).is_some() {
                return Err(self.undeclared(symbol).at(span));
            }
            let note = format!("{symbol} is not declared, so it stands for {stands_for}");
            self.planner.run.note(Diagnostic::new(Severity::Note, note, ""));
            world.placeholders.borrow_mut().insert(symbol.clone());
        }
        Ok(())
    }

    /// [`Scope::undeclared`], which for a local in the console always tells how to go on.
    fn with_definition_hint(&self, symbol: &Symbol, span: Span, within: &Expr) -> Diagnostic {
        let mut error = self.undeclared(symbol).at(span);
        if let (Symbol::Local(name), Stage::Console, []) = (symbol, self.planner.run.stage, &error.hints[..]) {
            let is_bare = span.range().len() == name.len();
            let definition = || format!("define it first, as in {name} = unknown({})", fitting_type(within, span));
            error.hints.push(meant_word(name).filter(|_| is_bare).unwrap_or_else(definition));
        }
        error
    }

    pub(crate) fn undeclared(&self, symbol: &Symbol) -> Diagnostic {
        let summary = match symbol {
            Symbol::Variable(_) => "Reference to undeclared input variable",
            Symbol::Local(_) => "Reference to undeclared local value",
            Symbol::Resource(..) => "Reference to undeclared resource",
            Symbol::Module(_) => "Reference to undeclared module",
            Symbol::Output(_) | Symbol::Check(_) => "Reference to undeclared output value",
        };
        let place = match self.instance.prefix.strip_suffix('.') {
            Some(module) => format!(" in {module}"),
            None => String::new(),
        };
        let unloaded = self.instance.node.loaded.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        let mut error = match unloaded.and_then(|error| self.planner.world.sources.place(error.span?)) {
            Some(broken) => {
                Diagnostic::error(summary, format!("Nothing that could be loaded declares {symbol}{place}."))
                    .hint(format!("a mistake at {broken} kept code from loading; fix it, then :reload"))
            }
            None => Diagnostic::error(summary, format!("Nothing declares {symbol}{place}.")),
        };
        let run = self.planner.run;
        run.guess_count.update(|count| count + usize::from(run.stage != Stage::Console));
        if run.guess_count.get() <= MOST_GUESSES {
            error.hints.extend(self.guess(symbol));
        }
        error
    }

    pub(in crate::plan) fn placeholder(&self, symbol: &Symbol) -> Result<Value, Diagnostic> {
        let address = self.instance.address(symbol, &InstanceKey::None);
        let open = |identifiers, others| OpenObject::new(address.clone(), None, identifiers, others);
        Ok(match symbol {
            Symbol::Variable(name) if let Some(given) = self.planner.world.variables.get(name) => {
                given.value(self.planner.world, name, false)?
            }
            Symbol::Variable(_) => {
                Value::from_origin(Type::NotSupplied, Origin { address, reason: Reason::VariableUnset, span: None })
            }
            Symbol::Resource(Mode::Managed, kind, _) => {
                let object = open(Reason::Created, Reason::ProviderMayKnow);
                let id = (kind == built_in::NAME).then(|| ("id".into(), object.attribute("id").not_null()));
                Value::open(object.with_attributes(id.into_iter().collect()))
            }
            Symbol::Resource(mode, ..) => Value::open(open(Reason::NotRead, Reason::NotRead))
                .with_marks(if *mode == Mode::Ephemeral { Marks::EPHEMERAL } else { Marks::NONE }),
            Symbol::Module(_) => Value::open(open(Reason::UndeclaredModule, Reason::UndeclaredModule)),
            Symbol::Local(_) | Symbol::Output(_) | Symbol::Check(_) => return Err(self.undeclared(symbol)),
        })
    }
}
