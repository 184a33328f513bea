//! Completion in a type constraint.

use presume_parser::TokenKind::*;

use crate::terminal::assist::context::Context;

const TYPES: [&str; 9] = ["any", "bool", "number", "string", "list(", "map(", "set(", "object({", "tuple(["];

pub fn is_type_constructor(name: &str) -> bool {
    matches!(name, "list" | "map" | "set" | "object" | "tuple" | "optional")
}

/// The types that can stand at this token, if a type does.
pub fn expected(context: &Context, word: usize) -> Option<impl Iterator<Item = &'static str>> {
    let innermost = context.open.last()?;
    let is_default = context.open.iter().any(|open| context.callee(open) == Some("optional") && open.commas > 0);
    let in_variable = context.text(0) == "variable" && context.open[0].kind == OpenBrace;
    let in_attribute = in_variable && context.text(context.open[0].item) == "type" && word > context.open[0].item + 1;
    let in_argument = context
        .open
        .iter()
        .any(|open| context.function(open).and_then(|function| function.parameter_name(open.commas)) == Some("type"));
    let may_be_optional = innermost.kind == OpenBrace && (in_argument || context.open.len() > 1);
    ((in_attribute || in_argument) && !is_default)
        .then(|| TYPES.into_iter().chain(may_be_optional.then_some("optional(")))
}
