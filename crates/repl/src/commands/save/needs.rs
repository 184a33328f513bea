//! What typed code takes from the console: bare names of locals, placeholders and console-only functions.

use std::collections::{BTreeSet, HashSet};

use presume_eval::functions;
use presume_parser::ast::{Block, Expr, StepKind};
use presume_parser::{Source, Span, Text, Use, references, uses};

use super::redaction::Edit;

pub struct Needs<'a> {
    /// The addresses that the file or the loaded module declares.
    declared: HashSet<&'a str>,
    /// The names of the locals, which may be written bare.
    locals: HashSet<&'a str>,
    found: BTreeSet<String>,
}

impl<'a> Needs<'a> {
    /// `unset` has the addresses that were taken back, which other code may still name.
    pub fn new(written: &HashSet<&'a str>, unset: &'a [String], in_scope: &'a [Text], has_module: bool) -> Needs<'a> {
        let in_scope = || in_scope.iter().map(Text::as_str);
        let locals = in_scope().chain(written.iter().copied()).chain(unset.iter().map(String::as_str));
        let locals = locals.filter_map(|address| address.strip_prefix("local."));
        // Without a module, what is in scope and not written is a placeholder or from another file.
        let declared = in_scope().filter(|_| has_module).chain(written.iter().copied()).collect();
        Needs { declared, locals: locals.collect(), found: BTreeSet::new() }
    }

    pub fn into_list(self) -> Vec<String> {
        self.found.into_iter().collect()
    }

    /// `outer_kinds` has the kinds of the blocks around this one, and `bound` the iterators of the dynamic ones.
    pub fn block<'b>(
        &mut self,
        source: &'b Source,
        block: &'b Block,
        outer_kinds: &[&str],
        bound: &mut Vec<&'b str>,
        edits: &mut Vec<Edit>,
    ) {
        let kinds = [outer_kinds, &[&block.kind]].concat();
        let attributes = &block.body.attributes;
        let named = attributes.iter().find(|attribute| attribute.name == "iterator");
        let iterator = named.map(|it| source.slice(it.value.span)).or(block.labels.first().map(|(label, _)| &**label));
        let outer = bound.len();
        bound.extend(iterator.filter(|_| block.kind == "dynamic"));
        for attribute in attributes {
            let bound = if attribute.name == "for_each" { &bound[..outer] } else { &bound[..] };
            if !holds_names(&kinds, &attribute.name) {
                self.expression(source, &attribute.value, bound, edits);
                continue;
            }
            // The key in `provider = aws.by_region[key]` is a value all the same.
            for step in references(&attribute.value).flat_map(|reference| reference.steps) {
                if let StepKind::Index(key) = &step.kind {
                    self.expression(source, key, bound, edits);
                }
            }
        }
        block.body.blocks.iter().for_each(|inner| self.block(source, inner, &kinds, bound, edits));
        bound.truncate(outer);
    }

    /// Notes what the expression needs, and adds an edit for each local that lacks its `local.`.
    pub fn expression(&mut self, source: &Source, expression: &Expr, bound: &[&str], edits: &mut Vec<Edit>) {
        for used in uses(expression) {
            match used {
                Use::Function(_, span) => self.call(source.slice(span)),
                Use::Reference(reference) if bound.contains(&reference.root) => {}
                Use::Reference(reference) => {
                    let steps = reference.steps.iter().map_while(|step| match &step.kind {
                        StepKind::Attribute(name) => Some(name.as_str()),
                        _ => None,
                    });
                    let mut names: Vec<&str> = [reference.root].into_iter().chain(steps).collect();
                    let is_resource = names.get(..2).is_some_and(|address| self.declared.contains(&*address.join(".")));
                    if self.locals.contains(reference.root) && !is_reserved(&names) && !is_resource {
                        edits.push((Span { end: reference.span.start, ..reference.span }, "local.".to_owned()));
                        names.insert(0, "local");
                    }
                    self.reference(&names);
                }
            }
        }
    }

    fn reference(&mut self, names: &[&str]) {
        let length = match names {
            [_] | ["each" | "count" | "self" | "path" | "terraform" | "tofu", ..] => return,
            ["output", name, ..] => {
                self.found.insert(format!("output.{name}"));
                return;
            }
            ["data" | "ephemeral", ..] => 3,
            _ => 2,
        };
        let address = names[..length.min(names.len())].join(".");
        if !self.declared.contains(address.as_str()) {
            self.found.insert(address);
        }
    }

    fn call(&mut self, text: &str) {
        let name = text.split('(').next().unwrap_or_default().trim();
        if functions::find(name).is_some_and(|function| function.console_only) {
            self.found.insert(format!("{name}(…)"));
        }
    }
}

/// Whether an argument, inside blocks of these kinds, holds keywords, types or addresses rather than a value.
fn holds_names(kinds: &[&str], argument: &str) -> bool {
    matches!(
        (kinds, argument),
        (["variable"], "type")
            | (["module"], "providers")
            | (["resource" | "data" | "ephemeral" | "import"] | ["check", "data"], "provider")
            | (["moved" | "import" | "removed"], "from" | "to")
            | ([_, "lifecycle"], "ignore_changes" | "replace_triggered_by")
            | ([_, "provisioner"], "when" | "on_failure")
            | ([.., "dynamic"], "iterator")
            | (["terraform" | "language"], "experiments" | "language" | "edition")
            | (["terraform", "required_providers"], _)
            | (["terraform", "encryption", ..], "method" | "keys")
    )
}

/// Whether the names start as the language's own do, which a local of that name cannot take over.
fn is_reserved(names: &[&str]) -> bool {
    let roots =
        ["var", "local", "data", "module", "output", "ephemeral", "each", "count", "self", "path", "terraform", "tofu"];
    names.len() > 1 && roots.contains(&names[0])
}
