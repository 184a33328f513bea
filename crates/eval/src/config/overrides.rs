//! How a block in an override file changes the block of the same name.

use std::sync::Arc;

use presume_parser::ast::{Attribute, Expr};
use presume_parser::{Diagnostic, Text};
use rustc_hash::FxHashSet;

use super::{Arguments, Declaration, DeclarationKind as Kind, IgnoreChanges, ModuleCall, Repetition, Resource};

/// `given` names the arguments that the override sets, where its declaration cannot show that.
pub(super) fn override_declaration(
    base: &mut Arc<Declaration>,
    changes: &Arc<Declaration>,
    given: &[Text],
) -> Result<(), Diagnostic> {
    macro_rules! take_given {
        ($base:ident, $changes:ident: $($field:ident),*) => {$(
            if given.iter().any(|name| name == stringify!($field)) {
                $base.$field = $changes.$field.clone();
            }
        )*};
    }
    let header = changes.header;
    let depends_on: &[Expr] = match (&mut Arc::make_mut(base).kind, &changes.kind) {
        (Kind::Variable(base), Kind::Variable(changes)) => {
            take_given!(base, changes: default, nullable, sensitive, ephemeral);
            base.constraint = changes.constraint.clone().or(base.constraint.take());
            if changes.constraint.is_some() || changes.default.is_some() {
                base.overridden_at = Some(header);
            }
            &[]
        }
        (Kind::Output(base), Kind::Output(changes)) => {
            take_given!(base, changes: value, sensitive, ephemeral);
            &changes.depends_on
        }
        (Kind::Module(base), Kind::Module(changes)) => {
            take_given!(base, changes: source);
            override_call(base, changes);
            &changes.depends_on
        }
        (Kind::Resource(base), Kind::Resource(changes)) => {
            override_resource(base, changes);
            &changes.depends_on
        }
        _ => {
            *base = changes.clone();
            &[]
        }
    };
    depends_on.first().map_or(Ok(()), |first| {
        Err(Diagnostic::error("Unsupported override", "An override file cannot set depends_on.").at(first.span))
    })
}

fn override_call(base: &mut ModuleCall, changes: &ModuleCall) {
    base.has_version |= changes.has_version;
    override_repetition(&mut base.repetition, &changes.repetition);
    let replaced: FxHashSet<_> = names(&changes.arguments).collect();
    base.arguments.retain(|attribute| !replaced.contains(&attribute.name));
    base.arguments.extend_from_slice(&changes.arguments);
    base.arguments.sort_by(|a, b| a.name.cmp(&b.name));
}

fn override_resource(base: &mut Resource, changes: &Resource) {
    override_repetition(&mut base.repetition, &changes.repetition);
    override_arguments(&mut base.arguments, &changes.arguments);
    match (&base.ignore_changes, &changes.ignore_changes) {
        (IgnoreChanges::All, _) => {}
        (_, IgnoreChanges::Paths(paths)) if paths.is_empty() => {}
        (_, ignored) => base.ignore_changes = ignored.clone(),
    }
    base.prevent_destroy = changes.prevent_destroy.clone().or(base.prevent_destroy.take());
    if !changes.provisioners.is_empty() {
        base.provisioners = changes.provisioners.clone();
    }
}

/// OpenTofu ignores an overriding `enabled`, and prefers `count` where it ends up with both kinds.
fn override_repetition(base: &mut Repetition, changes: &Repetition) {
    match (&*base, changes) {
        (_, Repetition::Single | Repetition::Enabled(_)) | (Repetition::Count(_), Repetition::ForEach(_)) => {}
        _ => *base = changes.clone(),
    }
}

/// An argument replaces the one of its name, and nested blocks replace all those of their kind.
/// In JSON either may be the other, so each replaces both.
pub(super) fn override_arguments(base: &mut Arguments, changes: &Arguments) {
    let blocks = changes.blocks.iter().map(|block| &block.name);
    let replaced: FxHashSet<_> = names(&changes.attributes).chain(blocks).collect();
    base.attributes.retain(|attribute| !replaced.contains(&attribute.name));
    base.blocks.retain(|block| !replaced.contains(&block.name));
    base.attributes.extend_from_slice(&changes.attributes);
    base.blocks.extend_from_slice(&changes.blocks);
    base.from_json |= changes.from_json;
}

fn names(attributes: &[Attribute]) -> impl Iterator<Item = &Text> {
    attributes.iter().map(|attribute| &attribute.name)
}
