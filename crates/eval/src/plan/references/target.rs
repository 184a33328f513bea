//! What the first steps of a reference name.

use presume_parser::ast::Step;
use presume_parser::{Diagnostic, Span, Text};

use crate::config::{Mode, Symbol, attribute_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Named(Symbol),
    EachKey,
    EachValue,
    CountIndex,
    ModuleFolder,
    RootFolder,
    StartFolder,
    Workspace,
    Applying,
    This,
}

const KEYWORDS: [&str; 12] =
    ["var", "local", "module", "data", "ephemeral", "resource", "each", "count", "path", "terraform", "tofu", "self"];

/// From the start of a reference to the last of the steps that name its target.
pub(in crate::plan) fn naming_span(span: Span, steps: &[Step], used: usize) -> Span {
    span.through(&steps[..used.min(steps.len())])
}

impl Target {
    pub(crate) fn is_keyword(root: &str) -> bool {
        KEYWORDS.contains(&root)
    }

    /// The target, and how many steps name it.
    pub(crate) fn parse(root: &Text, steps: &[Step], span: Span) -> Result<(Target, usize), Diagnostic> {
        let incomplete = |form: &str| {
            Diagnostic::error("Invalid reference", format!("{root} is not a value by itself; write {root}.{form}."))
                .at(naming_span(span, steps, 2))
        };
        let name = |at, form| attribute_name(steps.get(at)).cloned().ok_or_else(|| incomplete(form));
        let named = |symbol: fn(Text) -> Symbol| Ok((Target::Named(symbol(name(0, "NAME")?)), 1));
        let resource =
            |mode| Ok((Target::Named(Symbol::Resource(mode, name(0, "TYPE.NAME")?, name(1, "TYPE.NAME")?)), 2));
        let built_in = |choices: &[(&'static str, Target)]| {
            let written = name(0, choices[0].0)?;
            let found = choices.iter().find(|(name, _)| written == *name).map(|(_, target)| (target.clone(), 1));
            found.ok_or_else(|| {
                let names: Vec<_> = choices.iter().map(|(name, _)| format!("{root}.{name}")).collect();
                let detail = format!("There is no {root}.{written}, only {}.", names.join(" and "));
                Diagnostic::error(format!("Invalid \"{root}\" attribute"), detail).at(naming_span(span, steps, 1))
            })
        };
        match root.as_str() {
            "var" => named(Symbol::Variable),
            "local" => named(Symbol::Local),
            "module" => named(Symbol::Module),
            "data" => resource(Mode::Data),
            "ephemeral" => resource(Mode::Ephemeral),
            "resource" => resource(Mode::Managed),
            "each" => built_in(&[("key", Target::EachKey), ("value", Target::EachValue)]),
            "count" => built_in(&[("index", Target::CountIndex)]),
            "path" => built_in(&[
                ("module", Target::ModuleFolder),
                ("root", Target::RootFolder),
                ("cwd", Target::StartFolder),
            ]),
            "terraform" | "tofu" => built_in(&[("workspace", Target::Workspace), ("applying", Target::Applying)]),
            "self" => Ok((Target::This, 0)),
            "template" | "lazy" | "arg" => {
                let detail = format!("{root} is reserved. For a resource type of this name, write resource.{root}.");
                Err(Diagnostic::error("Reserved symbol name", detail).at(span))
            }
            _ => match attribute_name(steps.first()) {
                Some(name) => Ok((Target::Named(Symbol::Resource(Mode::Managed, root.clone(), name.clone())), 1)),
                None => Err(incomplete("NAME for a resource of that type")
                    .hint(format!("a local is local.{root}, a variable var.{root}, and text \"{root}\""))),
            },
        }
    }
}
