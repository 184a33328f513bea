//! Names that nothing declares: placeholders without a module, errors with one.

use presume_parser::{Diagnostic, Severity, Span};

use super::Scope;
use super::blocks::built_in;
use crate::address::InstanceKey;
use crate::config::{Mode, Symbol};
use crate::spelling::{MOST_GUESSES, closest};
use crate::value::{Marks, OpenObject, Origin, Reason, Type, Value};

impl Scope<'_> {
    /// Accepts a reference to something undeclared if it can be a placeholder.
    pub(crate) fn allow_undeclared(&self, symbol: &Symbol, span: Span) -> Result<(), Diagnostic> {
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
        let stands_for = stands_for.ok_or_else(|| self.undeclared(symbol).at(span))?;
        let is_set = world.edits.what_ifs(&self.instance.path, symbol).first().is_some_and(|first| first.replaces());
        if !is_set && !world.placeholders.borrow().contains(symbol) {
            let note = format!("{symbol} is not declared, so it stands for {stands_for}");
            self.planner.run.note(Diagnostic::new(Severity::Note, note, ""));
            world.placeholders.borrow_mut().insert(symbol.clone());
        }
        Ok(())
    }

    pub(crate) fn undeclared(&self, symbol: &Symbol) -> Diagnostic {
        let (summary, name) = match symbol {
            Symbol::Variable(name) => ("Reference to undeclared input variable", name),
            Symbol::Local(name) => ("Reference to undeclared local value", name),
            Symbol::Resource(.., name) => ("Reference to undeclared resource", name),
            Symbol::Module(name) => ("Reference to undeclared module", name),
            Symbol::Output(name) | Symbol::Check(name) => ("Reference to undeclared output value", name),
        };
        let place = match self.instance.prefix.strip_suffix('.') {
            Some(module) => format!(" in {module}"),
            None => String::new(),
        };
        let error = Diagnostic::error(summary, format!("Nothing declares {symbol}{place}."));
        let run = self.planner.run;
        run.guess_count.update(|count| count + usize::from(run.stage != super::Stage::Console));
        if run.guess_count.get() > MOST_GUESSES {
            return error;
        }
        let declared = self.planner.world.symbols(self.instance);
        let alike = declared.iter().filter(|other| other.is_same_kind(symbol));
        let spelled: Vec<String> = alike.map(|other| other.name_with_type()).collect();
        let near = closest(&symbol.name_with_type(), spelled.iter().map(String::as_str))
            .and_then(|near| declared.iter().find(|other| other.is_same_kind(symbol) && other.name_with_type() == near))
            .or_else(|| declared.iter().find(|other| other.name_with_type() == symbol.name_with_type()));
        match (near, symbol) {
            (Some(near), _) => error.hint(format!("did you mean {near}?")),
            (None, Symbol::Local(_)) if self.planner.run.stage == super::Stage::Console => {
                error.hint(format!("define it first, as in {name} = unknown(list(string))"))
            }
            _ => error,
        }
    }

    pub(super) fn placeholder(&self, symbol: &Symbol) -> Result<Value, Diagnostic> {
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

impl Symbol {
    fn is_same_kind(&self, other: &Symbol) -> bool {
        match (self, other) {
            (Symbol::Resource(a, ..), Symbol::Resource(b, ..)) => a == b,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// The address without the keyword that it starts with.
    fn name_with_type(&self) -> String {
        match self {
            Symbol::Resource(_, kind, name) => format!("{kind}.{name}"),
            Symbol::Variable(name)
            | Symbol::Local(name)
            | Symbol::Module(name)
            | Symbol::Output(name)
            | Symbol::Check(name) => name.to_string(),
        }
    }
}
