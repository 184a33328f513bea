//! What a module declares.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use presume_parser::ast::{Attribute, Expr};
use presume_parser::{Span, Text};
use rustc_hash::FxBuildHasher;
use serde::Deserialize;

use super::Moves;
use crate::value::Marks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Managed,
    Data,
    Ephemeral,
}

/// The name of one declaration within its module.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Symbol {
    Variable(Text),
    Local(Text),
    /// The mode, the type and the name.
    Resource(Mode, Text, Text),
    Module(Text),
    Output(Text),
    Check(Text),
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Symbol::Variable(name) => write!(f, "var.{name}"),
            Symbol::Local(name) => write!(f, "local.{name}"),
            Symbol::Resource(Mode::Managed, kind, name) => write!(f, "{kind}.{name}"),
            Symbol::Resource(Mode::Data, kind, name) => write!(f, "data.{kind}.{name}"),
            Symbol::Resource(Mode::Ephemeral, kind, name) => write!(f, "ephemeral.{kind}.{name}"),
            Symbol::Module(name) => write!(f, "module.{name}"),
            Symbol::Output(name) => write!(f, "output.{name}"),
            Symbol::Check(name) => write!(f, "check.{name}"),
        }
    }
}

/// The declarations of one folder, with overrides applied, or of one console input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Module {
    /// In order of file name, then of place.
    pub declarations: IndexMap<Symbol, Arc<Declaration>, FxBuildHasher>,
    pub moves: Moves,
    /// By the module calls that lead to their resource, and that resource.
    pub imports: IndexMap<Vec<Symbol>, Vec<Import>, FxBuildHasher>,
    /// What each `removed` block names, and its header.
    pub removals: Vec<(Vec<Symbol>, Span)>,
    /// The arguments of `provider` blocks, which may read variables and locals like any other.
    pub providers: Vec<Arguments>,
    /// The local names in `required_providers`.
    pub required_providers: Vec<Text>,
    pub backend: Option<Backend>,
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub kind: DeclarationKind,
    /// A block's kind and labels, or a local's name.
    pub header: Span,
    /// The whole block, or a local's `name = value`.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum DeclarationKind {
    Variable(Box<Variable>),
    Local(Expr),
    Resource(Box<Resource>),
    Module(Box<ModuleCall>),
    Output(Box<Output>),
    /// The `assert` blocks. A data source inside the block is a declaration of its own.
    Check(Vec<Condition>),
}

impl DeclarationKind {
    pub(crate) fn is_secret_variable(&self) -> bool {
        matches!(self, DeclarationKind::Variable(variable) if variable.marks().is_secret())
    }

    pub(crate) fn repetition(&self) -> &Repetition {
        match self {
            DeclarationKind::Resource(resource) => &resource.repetition,
            DeclarationKind::Module(call) => &call.repetition,
            _ => &Repetition::Single,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// The type constraint as an expression, also when it came from JSON.
    pub constraint: Option<Expr>,
    pub default: Option<Expr>,
    pub nullable: bool,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub validations: Vec<Condition>,
    /// The header of the last override of the type or default.
    pub overridden_at: Option<Span>,
}

impl Variable {
    pub(crate) fn marks(&self) -> Marks {
        Marks::declared(self.sensitive, self.ephemeral)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Output {
    pub value: Expr,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub depends_on: Vec<Expr>,
    pub preconditions: Vec<Condition>,
}

/// A `validation`, `precondition`, `postcondition` or `assert` block.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub test: Expr,
    pub error_message: Expr,
}

#[derive(Clone, Debug)]
pub(crate) enum Repetition {
    Single,
    Count(Expr),
    ForEach(Expr),
    Enabled(Expr),
}

impl Repetition {
    pub(crate) fn expression(&self) -> Option<&Expr> {
        match self {
            Repetition::Single => None,
            Repetition::Count(expr) | Repetition::ForEach(expr) | Repetition::Enabled(expr) => Some(expr),
        }
    }

    pub(crate) fn has_keys(&self) -> bool {
        matches!(self, Repetition::Count(_) | Repetition::ForEach(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Resource {
    pub repetition: Repetition,
    /// Without meta-arguments, `lifecycle`, `provisioner` and `connection`.
    pub arguments: Arguments,
    /// References as expressions, also when they came from JSON or were quoted.
    pub depends_on: Vec<Expr>,
    pub preconditions: Vec<Condition>,
    pub postconditions: Vec<Condition>,
    pub ignore_changes: IgnoreChanges,
    pub replace_triggered_by: Vec<Expr>,
    pub prevent_destroy: Option<Expr>,
    /// The arguments of `provisioner` and `connection` blocks: never planned, but validated.
    pub provisioners: Vec<Arguments>,
    /// The `check` block that this data source is declared in.
    pub within_check: Option<Text>,
}

#[derive(Clone, Debug)]
pub(crate) enum IgnoreChanges {
    All,
    /// Paths from the resource, such as `tags["Name"]`, as expressions.
    Paths(Vec<Expr>),
}

/// The body of a block whose schema belongs to a provider.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arguments {
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<NestedBlock>,
    /// From a `.json` file, where a nested block looks like an attribute.
    pub from_json: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct NestedBlock {
    /// The block's kind; for a `dynamic` block, its label.
    pub name: Text,
    pub dynamic: Option<Dynamic>,
    /// For a `dynamic` block, its `content`.
    pub arguments: Arguments,
    pub header: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Dynamic {
    pub for_each: Expr,
    pub iterator: Text,
    /// The labels of each block that it makes.
    pub labels: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct ModuleCall {
    /// May read variables and locals.
    pub source: Expr,
    pub has_version: bool,
    pub repetition: Repetition,
    /// Sorted by name.
    pub arguments: Vec<Attribute>,
    /// In a `.json` file, the end of the block.
    pub json_end: Option<Span>,
    pub depends_on: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct Import {
    /// One for each block in the address of the target.
    pub keys: Vec<Option<Expr>>,
    pub id: Option<Expr>,
    pub for_each: Option<Expr>,
    pub header: Span,
}

/// A `backend` block, or a `cloud` block under the kind `cloud`.
#[derive(Clone, Debug)]
pub(crate) struct Backend {
    pub kind: Text,
    pub attributes: Vec<Attribute>,
}
