//! What a name that the language lacks was likely meant to be.

use presume_parser::Span;
use presume_parser::ast::{BinaryOp, Expr, ExprKind, TemplatePart, UnaryOp};

use super::constraint::KEYWORDS;
use crate::functions::{self, Parameter, Shape};
use crate::spelling::{closest, did_you_mean};

/// Functions, and what other languages call them.
const FUNCTIONS: [(&str, &[&str]); 12] = [
    ("length", &["len", "count", "size", "strlen"]),
    ("upper", &["uppercase", "toupper", "touppercase"]),
    ("lower", &["lowercase", "tolower", "tolowercase"]),
    ("tonumber", &["int", "float", "number", "toint"]),
    ("tostring", &["str", "string"]),
    ("tobool", &["bool", "boolean"]),
    ("toset", &["set"]),
    ("distinct", &["unique", "uniq"]),
    ("trimspace", &["strip"]),
    ("concat", &["append"]),
    ("format", &["sprintf", "printf"]),
    ("type", &["typeof"]),
];

/// The function for a name that none has.
pub(super) fn meant_function(name: &str) -> Option<&'static str> {
    let bare = name.rsplit("::").next().unwrap_or_default();
    let names = || functions::all().map(|function| function.name);
    let known_elsewhere = FUNCTIONS.iter().find(|(_, others)| others.contains(&&*bare.to_lowercase()));
    known_elsewhere
        .map(|&(function, _)| function)
        .or_else(|| closest(name, names()))
        .or_else(|| closest(bare, names()))
        .or_else(|| names().find(|name| name.ends_with(&format!("::{bare}"))))
}

/// A hint for a word that stands alone and is likelier to be something else than a local.
pub(crate) fn meant_word(word: &str) -> Option<String> {
    Some(match &*word.to_lowercase() {
        literal @ ("true" | "false" | "null") => did_you_mean(literal),
        "none" | "nil" | "undefined" => did_you_mean("null"),
        _ if KEYWORDS[..4].contains(&word) => format!("{word} is a type; unknown({word}) makes a value of it"),
        _ if functions::find(word).is_some() => format!("{word} is a function; :doc {word} tells how to call it"),
        _ => return None,
    })
}

/// A type, as it is written, that suits the reference at `span` in this expression.
pub(crate) fn fitting_type(expr: &Expr, span: Span) -> String {
    let (mut around, mut ty) = (expr, "string".to_owned());
    while let Some(found) = parts(around, &ty).into_iter().find(|(part, _)| part.span.contains(span)) {
        (around, ty) = found;
    }
    ty
}

/// The direct parts of an expression that should have the type `whole`, each with a type that suits it.
fn parts<'e>(expr: &'e Expr, whole: &str) -> Vec<(&'e Expr, String)> {
    let parts: Vec<(&Expr, &str)> = match &expr.kind {
        ExprKind::Call(call) => {
            let function = functions::find(&call.name);
            let ty = |at| match function.and_then(|function| function.parameter(at)) {
                _ if call.name == "convert" => "any".to_owned(),
                parameter => parameter.map_or_else(|| "string".to_owned(), example_type),
            };
            return call.arguments.iter().enumerate().map(|(at, argument)| (argument, ty(at))).collect();
        }
        ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => vec![(inner, whole)],
        ExprKind::Unary(op, operand) => vec![(operand, if *op == UnaryOp::Not { "bool" } else { "number" })],
        ExprKind::Binary(op, operands) => {
            let ty = match op {
                BinaryOp::And | BinaryOp::Or => "bool",
                BinaryOp::Equal | BinaryOp::NotEqual => "string",
                _ => "number",
            };
            operands.iter().map(|operand| (operand, ty)).collect()
        }
        ExprKind::Conditional(operands) => operands.iter().zip(["bool", whole, whole]).collect(),
        ExprKind::For(each) => {
            let condition = each.condition.iter().map(|condition| (condition, "bool"));
            condition.chain([(&each.head.collection, "list(string)"), (&each.value, "string")]).collect()
        }
        ExprKind::Tuple(items) => items.iter().map(|item| (item, "string")).collect(),
        ExprKind::Object(items) => items.iter().map(|(_, value)| (value, "string")).collect(),
        ExprKind::Template(all) => {
            let inserted = |part: &'e TemplatePart| match part {
                TemplatePart::Insert(inner) => Some((inner, "string")),
                TemplatePart::Repeat(repeat) => Some((&repeat.0.collection, "list(string)")),
                TemplatePart::Text(_) => None,
            };
            all.iter().filter_map(inserted).collect()
        }
        ExprKind::Traversal(start, _) => vec![(start, "any")],
        _ => Vec::new(),
    };
    parts.into_iter().map(|(part, ty)| (part, ty.to_owned())).collect()
}

fn example_type(parameter: &Parameter) -> String {
    match parameter.shape {
        Shape::Any if parameter.name.contains("map") => "map(string)".to_owned(),
        Shape::Any if parameter.name.contains("list") => "list(string)".to_owned(),
        shape => shape.to_type().to_string().replace("any", "string"),
    }
}
