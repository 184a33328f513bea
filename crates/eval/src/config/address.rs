//! Addresses of resources, modules and their instances, read from references and written as text.

use std::fmt::{self, Write};

use presume_parser::ast::{Expr, ExprKind, Step, StepKind};
use presume_parser::{Reference, Text, quote};

use super::{Mode, Symbol};
use crate::value::{Key, Value, text};

/// What tells the instances of one resource or module call apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum InstanceKey {
    #[default]
    None,
    /// From `count`.
    Index(usize),
    /// From `for_each`.
    Name(Text),
}

/// Writes the end of an address as OpenTofu does: nothing, `[0]` or `["name"]`.
impl fmt::Display for InstanceKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            InstanceKey::None => Ok(()),
            InstanceKey::Index(index) => write!(f, "[{index}]"),
            InstanceKey::Name(name) => write!(f, "[{}]", quote(name)),
        }
    }
}

impl From<&Key> for InstanceKey {
    fn from(key: &Key) -> InstanceKey {
        match key {
            Key::Index(index) => InstanceKey::Index(*index),
            Key::Name(name) => InstanceKey::Name(name.clone()),
        }
    }
}

impl InstanceKey {
    /// This instance, from the value of its whole block.
    pub(crate) fn select(&self, whole: &Value) -> Option<Value> {
        match self {
            InstanceKey::None => Some(whole),
            InstanceKey::Index(index) => whole.as_sequence()?.get(*index),
            InstanceKey::Name(name) => whole.get(name),
        }
        .cloned()
    }
}

/// Blocks and keys alternate. An address that ends in a block stands for all its instances.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Part {
    Block(Symbol),
    Key(InstanceKey),
}

pub(crate) type Address = Vec<Part>;

/// The address as it is written.
pub(crate) fn spell(address: &[Part]) -> Text {
    let mut text = Text::new();
    for part in address {
        _ = match part {
            Part::Block(symbol) if text.is_empty() => write!(text, "{symbol}"),
            Part::Block(symbol) => write!(text, ".{symbol}"),
            Part::Key(key) => write!(text, "{key}"),
        };
    }
    text
}

pub(crate) fn without_keys(address: &[Part]) -> Vec<Symbol> {
    address.iter().filter_map(|part| if let Part::Block(symbol) = part { Some(symbol.clone()) } else { None }).collect()
}

pub(crate) fn attribute_name(step: Option<&Step>) -> Option<&Text> {
    if let StepKind::Attribute(name) = &step?.kind { Some(name) } else { None }
}

fn index(step: Option<&Step>) -> Option<&Expr> {
    if let StepKind::Index(key) = &step?.kind { Some(key) } else { None }
}

/// The key of an index that is written as a literal.
pub(crate) fn literal_key(step: Option<&Step>) -> Option<InstanceKey> {
    key_of(index(step)?)
}

fn key_of(key: &Expr) -> Option<InstanceKey> {
    match &key.kind {
        ExprKind::Integer(index) => usize::try_from(*index).ok().map(InstanceKey::Index),
        ExprKind::String(name) => Some(InstanceKey::Name(text::normalize(name.clone()))),
        _ => None,
    }
}

/// The module calls that an address leads through and the resource that it may end in, each with its key.
pub(super) fn blocks(reference: Reference<'_>) -> Option<Vec<(Symbol, Option<&Expr>)>> {
    let (mut word, mut steps, mut found) = (reference.root, reference.steps, Vec::new());
    loop {
        let name = |at| attribute_name(steps.get(at)).cloned();
        let resource = |mode| Some((Symbol::Resource(mode, name(0)?, name(1)?), 2));
        let (symbol, used) = match word {
            "module" => (Symbol::Module(name(0)?), 1),
            "data" => resource(Mode::Data)?,
            "ephemeral" => resource(Mode::Ephemeral)?,
            "resource" if name(1).is_some() => resource(Mode::Managed)?,
            kind => (Symbol::Resource(Mode::Managed, kind.into(), name(0)?), 1),
        };
        let (key, is_call) = (index(steps.get(used)), word == "module");
        found.push((symbol, key));
        (word, steps) = match &steps[used + usize::from(key.is_some())..] {
            [] => return Some(found),
            [next, rest @ ..] if is_call => (attribute_name(Some(next))?, rest),
            _ => return None,
        };
    }
}

/// The address of one instance, if all its keys are literals.
pub(crate) fn instance_address(expr: &Expr) -> Option<Address> {
    let mut address = Vec::new();
    for (symbol, key) in blocks(Reference::of(expr)?)? {
        address.extend([Part::Block(symbol), Part::Key(key.map_or(Some(InstanceKey::None), key_of)?)]);
    }
    Some(address)
}
