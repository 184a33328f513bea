//! Where a declaration is in the tree of module instances.

use std::fmt::Write;

use ecow::{EcoVec, eco_format};
use presume_parser::Text;

use crate::config::{Address, InstanceKey, Part, Symbol};

/// The calls that lead from the root module to one module instance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ModulePath(EcoVec<(Text, InstanceKey)>);

impl ModulePath {
    pub(crate) fn steps(&self) -> &[(Text, InstanceKey)] {
        &self.0
    }

    pub(crate) fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The key of the last call.
    pub(crate) fn key(&self) -> &InstanceKey {
        self.0.last().map_or(&InstanceKey::None, |(_, key)| key)
    }

    pub(crate) fn child(&self, name: &Text, key: &InstanceKey) -> ModulePath {
        let mut steps = EcoVec::with_capacity(self.0.len() + 1);
        steps.extend_from_slice(&self.0);
        steps.push((name.clone(), key.clone()));
        ModulePath(steps)
    }

    pub(crate) fn ancestor(&self, depth: usize) -> ModulePath {
        ModulePath(self.0[..depth].into())
    }

    pub(crate) fn without_keys(&self) -> ModulePath {
        ModulePath(self.0.iter().map(|(name, _)| (name.clone(), InstanceKey::None)).collect())
    }

    /// What addresses in this module start with: `module.a[0].`, or nothing at the root.
    pub(crate) fn prefix(&self) -> Text {
        let mut prefix = Text::new();
        self.0.iter().for_each(|(name, key)| _ = write!(prefix, "module.{name}{key}."));
        prefix
    }

    pub(crate) fn address_of(&self, symbol: &Symbol) -> Text {
        eco_format!("{}{symbol}", self.prefix())
    }

    /// The full address of what `address` names in this module instance.
    pub(crate) fn leading_to(&self, address: &[Part]) -> Address {
        let calls =
            self.0.iter().flat_map(|(name, key)| [Part::Block(Symbol::Module(name.clone())), Part::Key(key.clone())]);
        calls.chain(address.iter().cloned()).collect()
    }

    /// The declaration of the root module that holds `symbol` of this module.
    pub(crate) fn root_symbol(&self, symbol: &Symbol) -> Symbol {
        self.0.first().map_or_else(|| symbol.clone(), |(name, _)| Symbol::Module(name.clone()))
    }
}

/// One declaration in one module instance.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub module: ModulePath,
    pub symbol: Symbol,
}

impl Site {
    pub(crate) fn address(&self) -> Text {
        self.module.address_of(&self.symbol)
    }

    /// The same declaration, apart from any instance.
    pub(crate) fn without_keys(&self) -> Site {
        Site { module: self.module.without_keys(), symbol: self.symbol.clone() }
    }
}
