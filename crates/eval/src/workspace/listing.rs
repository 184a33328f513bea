//! What is in the current scope.

use ecow::eco_format;
use indexmap::IndexSet;
use presume_parser::{Diagnostic, Text};

use super::Workspace;
use crate::config::Symbol;
use crate::plan::{Each, Scope};
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Entry {
    pub address: Text,
    pub value: Result<Value, Diagnostic>,
    /// It was declared or set in the console.
    pub typed: bool,
}

impl Workspace {
    fn names_in(&self, scope: Scope) -> IndexSet<Symbol> {
        let mut symbols: IndexSet<Symbol> = self.world.symbols(scope.instance).into_iter().collect();
        symbols.extend(self.world.edits.in_module(&scope.instance.path).map(|(symbol, _)| symbol.clone()));
        if scope.instance.caller.is_none() {
            symbols.extend(self.world.placeholders.borrow().iter().cloned());
        }
        symbols.retain(|symbol| !matches!(symbol, Symbol::Check(_)));
        symbols
    }

    /// Each declaration and placeholder in the current scope, with its value.
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |scope: Scope, symbol: &Symbol| Entry {
            address: eco_format!("{symbol}"),
            value: scope.planner.value(scope.instance, symbol).map_err(|faults| faults.first()),
            typed: self.world.edits.get(&scope.instance.path, symbol).is_some(),
        };
        let all = |scope: Scope| Ok(self.names_in(scope).iter().map(|symbol| entry(scope, symbol)).collect());
        self.quietly(|| self.in_scope(all)).unwrap_or_default()
    }

    /// What can be named in the current scope. It evaluates none of them.
    pub fn addresses(&self) -> Vec<Text> {
        let all = |scope: Scope| {
            let repeated: &[&str] = match scope.each {
                Each::None => &[],
                Each::Index(_) => &["count.index"],
                Each::Entry(..) => &["each.key", "each.value"],
            };
            let always = ["path.module", "path.root", "path.cwd", "terraform.workspace", "tofu.workspace"];
            let built_in = repeated.iter().copied().chain(scope.this.map(|_| "self")).chain(always).map(Text::from);
            Ok(self.names_in(scope).iter().map(|symbol| eco_format!("{symbol}")).chain(built_in).collect())
        };
        self.quietly(|| self.in_scope(all)).unwrap_or_default()
    }
}
