//! What an input is, as far as an answer is concerned.

use presume_eval::workspace::Workspace;
use presume_parser::ast::{Expr, ExprKind, Step, StepKind};
use presume_parser::{Input, Sources, Text, join_continued_lines, parse_input};

use crate::commands;

#[derive(Clone, PartialEq, Eq)]
pub enum Typed {
    /// A name alone, which is typed to look at it.
    Name,
    Expression,
    Local(Text),
    WhatIf,
    /// Blocks, or a command that adds or removes some.
    Declarations,
    /// `:cd`.
    Move,
    Other,
}

impl Typed {
    pub fn of(input: &str) -> Typed {
        match commands::split(input) {
            Some(("unset" | "load", _)) => return Typed::Declarations,
            Some(("cd", _)) => return Typed::Move,
            Some(_) => return Typed::Other,
            None => {}
        }
        match parse_input(&Sources::default().add(None, join_continued_lines(input))) {
            Ok(Input::Expression(expression)) if Workspace::type_query(&expression).is_some() => Typed::Other,
            Ok(Input::Expression(expression)) if local_name(&expression).is_some() => Typed::Name,
            Ok(Input::Expression(_)) => Typed::Expression,
            Ok(Input::Assignment { target, .. }) => local_name(&target).map_or(Typed::WhatIf, Typed::Local),
            Ok(Input::Blocks(_)) => Typed::Declarations,
            Ok(Input::Empty) | Err(_) => Typed::Other,
        }
    }

    pub fn is_expression(&self) -> bool {
        matches!(self, Typed::Name | Typed::Expression)
    }

    /// Whether it is a part of an answer. What only a console can do is not.
    pub fn counts(&self) -> bool {
        matches!(self, Typed::Local(_) | Typed::Declarations | Typed::Move)
    }
}

/// The name in `name` or `local.name`.
fn local_name(expression: &Expr) -> Option<Text> {
    match &expression.kind {
        ExprKind::Variable(name) => Some(name.clone()),
        ExprKind::Traversal(root, steps) => match (&root.kind, &steps[..]) {
            (ExprKind::Variable(root), [Step { kind: StepKind::Attribute(name), .. }]) if root == "local" => {
                Some(name.clone())
            }
            _ => None,
        },
        _ => None,
    }
}
