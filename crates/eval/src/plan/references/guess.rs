//! Which declaration an undeclared name was likely meant to be.

use crate::config::{Mode, Symbol};
use crate::plan::{Scope, Stage};
use crate::spelling::{closest, did_you_mean};

impl Scope<'_> {
    /// The guess as a hint.
    pub(super) fn guess(&self, symbol: &Symbol) -> Option<String> {
        let Scope { planner, instance, .. } = *self;
        match self.near(symbol).or_else(|| self.with_other_root(symbol)).or_else(|| self.in_child(symbol)) {
            Some(meant) => Some(did_you_mean(meant)),
            None => (instance.caller.is_some() && planner.scope(&planner.run.root).declares(symbol))
                .then(|| format!("the root module has {symbol}, but no other module can read it")),
        }
    }

    /// One of the same kind with a like name, or else one of the same name.
    fn near(&self, symbol: &Symbol) -> Option<String> {
        let (declared, wrong) = (self.planner.world.symbols(self.instance), symbol.name_with_type());
        let alike = || declared.iter().filter(|other| other.is_same_kind(symbol));
        let names: Vec<String> = alike().map(Symbol::name_with_type).collect();
        closest(&wrong, names.iter().map(String::as_str))
            .and_then(|near| alike().find(|other| other.name_with_type() == near))
            .or_else(|| declared.iter().filter(|other| other.name_with_type() == wrong).min())
            .map(Symbol::to_string)
    }

    /// For what reads as a resource, but starts with a misspelt keyword or local, as `vars.x` does.
    pub(super) fn with_other_root(&self, symbol: &Symbol) -> Option<String> {
        let Symbol::Resource(Mode::Managed, root, name) = symbol else { return None };
        // A resource type has its provider's name and an underscore in front, and a short word is near too many.
        if root.contains('_') || root.len() < 4 {
            return None;
        }
        let declared = self.planner.world.symbols(self.instance);
        let locals = declared.iter().filter_map(|it| if let Symbol::Local(name) = it { Some(&**name) } else { None });
        let meant = match root.as_str() {
            "variable" | "variables" => "var",
            _ if locals.clone().any(|local| local == root) => return Some(format!("local.{root}.{name}")),
            _ => closest(root, ["var", "local", "module", "output"].into_iter().chain(locals))?,
        };
        Some(format!("{meant}.{name}"))
    }

    /// Only an expression in the console can look inside a child module.
    fn in_child(&self, symbol: &Symbol) -> Option<String> {
        let Scope { planner, instance, .. } = *self;
        if planner.run.stage != Stage::Console || !planner.run.stack.borrow().is_empty() {
            return None;
        }
        planner.world.symbols(instance).iter().filter(|call| matches!(call, Symbol::Module(_))).find_map(|call| {
            let child = planner.settle(instance, call).details?.children.first()?.clone();
            let way = child.prefix.strip_prefix(instance.prefix.as_str())?;
            planner.scope(&child).declares(symbol).then(|| format!("{way}{symbol}"))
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
