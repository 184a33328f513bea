//! Finds the secrets in a source, from its tokens and from what it declares.

use std::cmp::Reverse;
use std::ops::Range;

use presume_parser::{Diagnostic, FileId, Input, Source, Span, parse_input};

use super::Secrets;
use super::declarations::Declarations;
use super::tokens::Tokens;
use crate::config::{Symbol, decode_body};
use crate::plan::Scope;
use crate::workspace::Workspace;

/// Ranges of bytes in one source.
#[derive(Default)]
pub(super) struct Regions {
    /// Secret as a whole.
    pub whole: Vec<Range<usize>>,
    /// Only the literals in them are secret.
    pub literals: Vec<Range<usize>>,
    /// Those among `literals` whose keys are secret too.
    pub keyed: Vec<Range<usize>>,
}

impl Workspace {
    /// What must stay hidden wherever this source is quoted. It also works for text that does not parse.
    pub fn secrets(&self, file: FileId) -> Secrets {
        let (source, mut regions) = (self.world.sources.get(file), Regions::default());
        regions
            .whole
            .extend(self.world.secrets.borrow().iter().filter(|span| span.file == file).map(|span| span.range()));
        let tokens = Tokens::of(&source);
        // If a JSON file did not load, nothing tells which variable a default belongs to.
        let is_json = source.name.as_ref().is_some_and(|name| name.ends_with(".json"));
        if is_json && self.world.diagnostics.iter().any(Diagnostic::is_error) {
            tokens.add_json_defaults(&mut regions);
        }
        tokens.search(|name| self.is_secret_variable(name), &mut regions);
        self.search_declarations(&source, &mut regions);
        let (literals, keys) = (tokens.literals_in(&regions.literals), tokens.keys_in(&regions.keyed));
        Secrets {
            values: outermost(&source, &[&regions.whole, &literals]),
            masked: outermost(&source, &[&regions.whole, &literals, &keys]),
            expressions: outermost(&source, &[&regions.whole, &regions.literals]),
            source,
        }
    }

    fn is_secret_variable(&self, name: &str) -> bool {
        let is_secret = |scope: Scope| {
            let declaration = self.world.declaration(scope.instance, &Symbol::Variable(name.into()));
            Ok(declaration.is_some_and(|declaration| declaration.kind.is_secret_variable()))
        };
        self.quietly(|| self.in_scope(is_secret)).unwrap_or_default()
    }

    fn search_declarations(&self, source: &Source, regions: &mut Regions) {
        let (root, mut declarations) =
            (&self.world.root, Declarations { world: &self.world, file: source.id, regions });
        if source.name.is_some() {
            declarations.search_module(root);
            for (site, edit) in self.world.edits.all() {
                if let Some(declaration) = &edit.declaration {
                    declarations.search(root, &site.symbol, declaration);
                }
            }
        } else if let Ok(Input::Blocks(blocks)) = parse_input(source) {
            // Read again, since the scope lacks the blocks that failed or were replaced.
            for (symbol, declaration) in &decode_body(blocks).0.declarations {
                declarations.search(root, symbol, declaration);
            }
        }
    }
}

/// The regions of all lists in order, without those that are empty or lie within another.
fn outermost(source: &Source, lists: &[&[Range<usize>]]) -> Vec<Span> {
    let mut spans: Vec<Span> = lists.iter().copied().flatten().map(|region| source.span(region.clone())).collect();
    spans.sort_by_key(|span| (span.start, Reverse(span.end)));
    spans.dedup_by(|inner, outer| outer.contains(*inner));
    spans.retain(|span| span.start < span.end);
    spans
}
