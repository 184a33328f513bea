//! Reads the code behind a step.

use presume_parser::ast::{Expr, ExprKind};
use presume_parser::{Span, parse_expression};

use crate::config::data_folder;
use crate::host::path_name;
use crate::plan::World;

pub(super) fn text(world: &World, span: Span) -> String {
    world.sources.get(span.file).slice(span).to_owned()
}

pub(super) fn syntax(world: &World, span: Span) -> Option<Expr> {
    parse_expression(&world.sources.get(span.file), span.range()).ok()
}

/// The name and arguments, if the code is a call with its arguments written out.
pub(super) fn as_call(expr: &Expr) -> Option<(&str, &[Expr])> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    (!call.expand_last).then(|| (call.name.trim_start_matches("core::"), &*call.arguments))
}

pub(super) fn is_json(world: &World, span: Span) -> bool {
    world.sources.get(span.file).name.as_ref().is_some_and(|name| name.ends_with(".json"))
}

/// Whether it is the user's to edit, as an installed module is not.
pub(super) fn is_editable(world: &World, span: Span) -> bool {
    let source = world.sources.get(span.file);
    let name = source.name.as_deref().unwrap_or_default();
    let installed = format!("{}/", path_name(&data_folder(&*world.host)));
    !name.starts_with('<') && !name.starts_with(&installed) && !name.split('/').any(|it| it == ".terraform")
}

/// Whether any expression could stand here without parentheses.
pub(super) fn stands_alone(world: &World, span: Span) -> bool {
    let source = world.sources.get(span.file);
    let before = source.text[..span.range().start].trim_end_matches([' ', '\t']);
    let after = source.text[span.range().end..].trim_start_matches([' ', '\t']);
    let is_assigned = before.strip_suffix('=').is_some_and(|name| !name.ends_with(['=', '!', '<', '>']));
    let is_listed = before.ends_with(['(', '[', ',']) && after.starts_with([')', ']', ',']);
    is_listed || is_assigned && (after.is_empty() || after.starts_with(['\r', '\n', '#', ',', '}']))
}

pub(super) fn overlap(a: Span, b: Span) -> bool {
    a.file == b.file && a.start < b.end && b.start < a.end
}

/// `text` as an expression. `name` tells a file from typed input.
pub(super) fn parse(world: &World, name: Option<&str>, text: String) -> Option<Expr> {
    let source = world.sources.add(name.map(str::to_owned), text);
    parse_expression(&source, 0..source.text.len()).ok()
}
