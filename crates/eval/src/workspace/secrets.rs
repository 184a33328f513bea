//! The parts of a source that spell out a secret.

use std::ops::Range;

use presume_parser::ast::Expr;
use presume_parser::{FileId, Input, Source, Span, Token, TokenKind, parse_input, tokens};

use super::Workspace;
use crate::config::{Declaration, DeclarationKind, Symbol, decode_body};
use crate::plan::ModuleNode;

/// Regions of one source: some secret as a whole, in others only the literals.
#[derive(Default)]
struct Regions {
    whole: Vec<Range<usize>>,
    literals: Vec<Range<usize>>,
}

impl Workspace {
    /// What must be masked wherever a line of this source is quoted. It also works for text that does not parse.
    pub fn secret_spans(&self, file: FileId) -> Vec<Span> {
        let (source, mut regions) = (self.world.sources.get(file), Regions::default());
        regions
            .whole
            .extend(self.world.secrets.borrow().iter().filter(|span| span.file == file).map(|span| span.range()));
        let all: Vec<Token> =
            tokens(&source.text).into_iter().filter(|token| token.kind != TokenKind::Comment).collect();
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
        let is_literal = |token: &&Token| matches!(token.kind, TokenKind::Text | TokenKind::Number);
        let within = |region: &Range<usize>| {
            let start = all.partition_point(|token| token.range.start < region.start);
            let inside = &all[start..all.partition_point(|token| token.range.start < region.end).max(start)];
            inside.iter().filter(is_literal).map(|token| token.range.clone())
        };
        let literals: Vec<_> = regions.literals.iter().flat_map(within).collect();
        let mut spans: Vec<Span> = regions.whole.into_iter().chain(literals).map(|range| source.span(range)).collect();
        spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        spans.dedup_by(|inner, outer| outer.contains(*inner));
        spans.retain(|span| span.start < span.end);
        spans
    }

    /// Finds what the tokens alone show.
    fn scan(&self, source: &Source, all: &[Token], regions: &mut Regions) {
        let text = |at: usize| all.get(at).map_or("", |token| &source.text[token.range.clone()]);
        let is_mark = |at| matches!(text(at), "sensitive" | "ephemeral");
        let region = |from: usize, to: usize| {
            all.get(from).map_or(0..0, |first| first.range.start..all[to.max(from + 1) - 1].range.end)
        };
        for at in (0..all.len()).filter(|&at| all[at].kind == TokenKind::Identifier) {
            match (text(at), text(at + 1)) {
                (_, "(") if is_mark(at) => regions.literals.push(region(at + 1, end_of(all, at + 1, false))),
                ("variable", _) if let Some(open) = (at + 2..at + 5).find(|&open| text(open) == "{") => {
                    let block = open..end_of(all, open, false);
                    if block.clone().any(|at| is_mark(at) && text(at + 1) == "=" && text(at + 2) != "false") {
                        let defaults = block.filter(|&at| text(at) == "default" && text(at + 1) == "=");
                        regions.whole.extend(defaults.map(|at| region(at + 2, end_of(all, at + 2, true))));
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
                let is_secret = |name| schema.attributes.get(name).is_some_and(|it| it.sensitive || it.write_only);
                let secret = resource.arguments.attributes.iter().filter(|argument| is_secret(&argument.name));
                regions.literals.extend(secret.filter_map(|argument| here(&argument.value)));
            }
            _ => {}
        }
    }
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
