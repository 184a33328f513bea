//! Finds the secrets in a source, from its tokens and from what it declares.

use std::ops::Range;

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, FileId, Input, Source, Span, Token, TokenKind, parse_input, tokens};

use super::Secrets;
use crate::config::{Arguments, Declaration, DeclarationKind, Symbol, decode_body};
use crate::plan::ModuleNode;
use crate::records::BlockSchema;
use crate::workspace::Workspace;

/// Arguments of a secret variable or output that say nothing of its value.
const NEVER_SECRET: [&str; 7] =
    ["const", "depends_on", "deprecated", "description", "ephemeral", "nullable", "sensitive"];

/// Regions of one source: some secret as a whole, in others only the literals.
#[derive(Default)]
struct Regions {
    whole: Vec<Range<usize>>,
    literals: Vec<Range<usize>>,
    /// Those among `literals` whose keys are secret too.
    keyed: Vec<Range<usize>>,
}

impl Workspace {
    /// What must stay hidden wherever this source is quoted. It also works for text that does not parse.
    pub fn secrets(&self, file: FileId) -> Secrets {
        let (source, mut regions) = (self.world.sources.get(file), Regions::default());
        regions
            .whole
            .extend(self.world.secrets.borrow().iter().filter(|span| span.file == file).map(|span| span.range()));
        let all: Vec<Token> = tokens(&source.text).filter(|token| token.kind != TokenKind::Comment).collect();
        self.scan(&source, &all, &mut regions);
        let root = &self.world.root;
        if source.name.is_some() {
            self.search(root, file, &mut regions);
            for (site, edit) in self.world.edits.all() {
                edit.declaration
                    .iter()
                    .for_each(|it| self.search_declaration(root, &site.symbol, it, file, &mut regions));
            }
        } else if let Ok(Input::Blocks(blocks)) = parse_input(&source) {
            // Read again, since the scope lacks the blocks that failed or were replaced.
            let (module, _) = decode_body(blocks);
            module
                .declarations
                .iter()
                .for_each(|(symbol, it)| self.search_declaration(root, symbol, it, file, &mut regions));
        }
        let within = |region: &Range<usize>| {
            let position = |offset| all.partition_point(|token| token.range.start < offset);
            position(region.start)..position(region.end)
        };
        let is_literal = |&at: &usize| matches!(all[at].kind, TokenKind::Text | TokenKind::Number);
        let range = |at: usize| all[at].range.clone();
        let literals: Vec<_> = regions.literals.iter().flat_map(within).filter(is_literal).map(range).collect();
        let keys = regions.keyed.iter().flat_map(within).filter(|&at| is_key(&all, at)).map(range).collect();
        let outermost = |lists: &[&Vec<Range<usize>>]| {
            let mut spans: Vec<Span> = lists.iter().copied().flatten().map(|it| source.span(it.clone())).collect();
            spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
            spans.dedup_by(|inner, outer| outer.contains(*inner));
            spans.retain(|span| span.start < span.end);
            spans
        };
        Secrets {
            values: outermost(&[&regions.whole, &literals]),
            masked: outermost(&[&regions.whole, &literals, &keys]),
            expressions: outermost(&[&regions.whole, &regions.literals]),
            source,
        }
    }

    /// Finds what the tokens alone show.
    fn scan(&self, source: &Source, all: &[Token], regions: &mut Regions) {
        let text = |at: usize| all.get(at).map_or("", |token| &source.text[token.range.clone()]);
        let is_mark = |at| matches!(text(at), "sensitive" | "ephemeral");
        let region = |from: usize, to: usize| {
            all.get(from).map_or(0..0, |first| first.range.start..all[to.max(from + 1) - 1].range.end)
        };
        if source.name.as_ref().is_some_and(|name| name.ends_with(".json"))
            && self.world.diagnostics.iter().any(Diagnostic::is_error)
            && (0..all.len()).any(is_mark)
        {
            // If the file did not load, nothing tells which variable a default belongs to.
            let defaults = (0..all.len()).filter(|&at| text(at) == "default" && text(at + 2) == ":");
            regions.whole.extend(defaults.map(|at| region(at + 3, end_of(all, at + 3, false))));
        }
        for at in (0..all.len()).filter(|&at| all[at].kind == TokenKind::Identifier) {
            match (text(at), text(at + 1)) {
                (_, "(") if is_mark(at) && regions.keyed.last().is_none_or(|last| last.end <= all[at].range.start) => {
                    let arguments = region(at + 1, end_of(all, at + 1, false));
                    regions.literals.push(arguments.clone());
                    regions.keyed.push(arguments);
                }
                (kind @ ("variable" | "output"), _)
                    if let Some(open) = (at + 2..at + 5).find(|&open| text(open) == "{") =>
                {
                    let block = open..end_of(all, open, false);
                    let name = text(if open == at + 2 { at + 1 } else { at + 2 });
                    let is_secret =
                        block.clone().any(|at| is_mark(at) && text(at + 1) == "=" && text(at + 2) != "false")
                            || kind == "variable" && source.name.is_some() && self.is_secret_variable(name);
                    let line_starts = std::iter::successors(Some(open + 1), |&at| Some(end_of(all, at, true) + 1));
                    for at in line_starts.take_while(|&at| is_secret && at + 2 < block.end) {
                        let value = region(at + 2, end_of(all, at + 2, true));
                        match (text(at), text(at + 1)) {
                            (name, _) if NEVER_SECRET.contains(&name) => {}
                            ("type" | "value", "=" | ":") => regions.literals.push(value),
                            // The default, however its name is spelt.
                            (_, "=" | ":") => regions.whole.push(value),
                            _ => {}
                        }
                    }
                }
                ("var", ".") if source.name.is_none() && self.is_secret_variable(text(at + 2)) => {
                    let line = at..end_of(all, at, true);
                    regions
                        .whole
                        .extend(line.clone().find(|&at| text(at) == "=").map(|equals| region(equals + 1, line.end)));
                }
                _ => {}
            }
        }
    }

    fn is_secret_variable(&self, name: &str) -> bool {
        let is_secret = |scope: crate::plan::Scope| {
            Ok(self
                .world
                .declaration(scope.instance, &Symbol::Variable(name.into()))
                .is_some_and(|it| is_secret_variable(it)))
        };
        self.quietly(|| self.in_scope(is_secret)).unwrap_or_default()
    }

    /// Finds what the declarations of a module and those below it show.
    fn search(&self, node: &ModuleNode, file: FileId, regions: &mut Regions) {
        if node.loaded.files.contains(&file) {
            let declarations = node.loaded.module.declarations.iter();
            declarations
                .for_each(|(symbol, declaration)| self.search_declaration(node, symbol, declaration, file, regions));
        }
        for callee in node.callees.borrow().values().flatten().flatten() {
            self.search(callee, file, regions);
        }
    }

    fn search_declaration(
        &self,
        node: &ModuleNode,
        symbol: &Symbol,
        declaration: &Declaration,
        file: FileId,
        regions: &mut Regions,
    ) {
        let here = |expr: &Expr| (expr.span.file == file).then(|| expr.span.range());
        match (symbol, &declaration.kind) {
            (_, DeclarationKind::Variable(variable)) if is_secret_variable(declaration) => {
                regions.whole.extend(variable.default.as_ref().and_then(here));
            }
            (_, DeclarationKind::Output(output)) if output.sensitive || output.ephemeral => {
                regions.literals.extend(here(&output.value))
            }
            (_, DeclarationKind::Module(call)) => {
                let callees = node.callees.borrow();
                let Some(Ok(Some(callee))) = callees.get(&declaration.header) else { return };
                let variable = |name: &presume_parser::Text| {
                    callee.loaded.module.declarations.get(&Symbol::Variable(name.clone()))
                };
                let secret =
                    call.arguments.iter().filter(|it| variable(&it.name).is_some_and(|it| is_secret_variable(it)));
                regions.literals.extend(secret.filter_map(|argument| here(&argument.value)));
            }
            (Symbol::Resource(mode, kind, _), DeclarationKind::Resource(resource)) if declaration.span.file == file => {
                let Some(schema) = self.world.schema(*mode, kind) else { return };
                search_arguments(&resource.arguments, &schema, &mut |value| regions.literals.extend(here(value)));
            }
            _ => {}
        }
    }
}

/// Gives the arguments that the schema calls secret, at any depth of blocks.
fn search_arguments(arguments: &Arguments, schema: &BlockSchema, found: &mut dyn FnMut(&Expr)) {
    let is_secret = |name| schema.attributes.get(name).is_some_and(|it| it.sensitive || it.write_only);
    arguments.attributes.iter().filter(|argument| is_secret(&argument.name)).for_each(|it| found(&it.value));
    for block in &arguments.blocks {
        schema.blocks.get(&block.name).iter().for_each(|it| search_arguments(&block.arguments, &it.block, found));
    }
}

/// Whether this token, which is not the first, is a bare key of an object.
fn is_key(all: &[Token], at: usize) -> bool {
    use TokenKind::*;
    all[at].kind == Identifier
        && matches!(all[at - 1].kind, OpenBrace | Comma | Newline)
        && all.get(at + 1).is_some_and(|next| matches!(next.kind, Equals | Colon))
}

fn is_secret_variable(declaration: &Declaration) -> bool {
    matches!(&declaration.kind, DeclarationKind::Variable(variable) if variable.marks().is_secret())
}

/// The position after the bracket that closes the one at `start`, or else that of the end of its line.
fn end_of(all: &[Token], start: usize, to_line_end: bool) -> usize {
    let mut open = Vec::new();
    for (at, token) in all.iter().enumerate().skip(start) {
        match token.kind {
            TokenKind::Newline if open.is_empty() => return at,
            kind if open.last() == Some(&kind) => _ = open.pop(),
            kind => open.extend(kind.closer()),
        }
        if open.is_empty() && !to_line_end {
            return at + 1;
        }
    }
    all.len()
}
