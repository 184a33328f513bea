//! The grammar: hcl-rs, and the corrections that make it read text as OpenTofu does.
//!
//! hcl-rs 0.20 refuses some valid input, accepts some invalid input, changes some values, and takes
//! quadratic or exponential time on some shapes. It is corrected from outside, in two steps:
//!
//! 1. [`mask`] hands it a copy of the text of the same length, so that its spans still hold, in
//!    which everything that it gets wrong is spelled in a way that it gets right.
//! 2. [`lower`] turns its tree into ours, and reads numbers and template text again through the spans.
//!
//! `tests/parser/upstream.rs` has a test for each fault, which fails once a release has fixed it.

pub(crate) mod directive;
mod literal;
mod lower;
mod mask;
mod runs;
mod template;
mod traversal;

use hcl::edit::parser;

use crate::Diagnostic;
use crate::ast::{Body, Expr};
use crate::lexer::Lexed;
use crate::mistakes;
use lower::{Lower, Lowered};
use mask::Mask;

/// What a whole text is meant to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Expression,
    Template,
    Body,
}

/// How deep expressions and blocks may nest. The limit is that of hcl-rs.
pub(crate) const MAX_NESTING: usize = 64;

pub(crate) fn expression(lexed: &Lexed) -> Result<Expr, Diagnostic> {
    parse(lexed, Goal::Expression, parser::parse_expr, |lower, tree| lower.expression(tree)).map_err(first)
}

pub(crate) fn template(lexed: &Lexed) -> Result<Expr, Diagnostic> {
    parse(lexed, Goal::Template, parser::parse_expr, |lower, tree| lower.bare_template(tree)).map_err(first)
}

pub(crate) fn body(lexed: &Lexed) -> Result<Body, Vec<Diagnostic>> {
    parse(lexed, Goal::Body, parser::parse_body, |lower, tree| {
        lower.body(tree, lower.lexed.source.span(lower.lexed.range.clone()))
    })
}

pub(crate) fn first(mut errors: Vec<Diagnostic>) -> Diagnostic {
    errors.swap_remove(0)
}

type Grammar<Tree> = fn(&str) -> Result<Tree, parser::Error>;

fn parse<Theirs, Ours>(
    lexed: &Lexed,
    goal: Goal,
    grammar: Grammar<Theirs>,
    lower_whole: fn(&mut Lower, &Theirs) -> Lowered<Ours>,
) -> Result<Ours, Vec<Diagnostic>> {
    // At the nesting limit, hcl-rs needs more stack than a caller deep in an evaluation may have left.
    stacker::maybe_grow(1 << 20, 4 << 20, || {
        let (mut mask, runs) =
            mask::mask(lexed, goal).map_err(|index| mistakes::explain(lexed, goal, lexed.span(index), ""))?;
        let mut lower = Lower::new(lexed);
        for run in runs {
            match mask.take_out(run) {
                (Goal::Body, run) => read(&mut lower, &run, goal, parser::parse_body, Lower::set_body_aside)?,
                (_, run) => read(&mut lower, &run, goal, parser::parse_expr, Lower::set_items_aside)?,
            }
        }
        read(&mut lower, &mask, goal, grammar, lower_whole)
    })
}

/// Parses and lowers the mask of a text, or of one of its runs.
fn read<'a, Theirs, Ours>(
    lower: &mut Lower<'a>,
    mask: &Mask,
    goal: Goal,
    grammar: Grammar<Theirs>,
    lower_tree: fn(&mut Lower<'a>, &Theirs) -> Lowered<Ours>,
) -> Result<Ours, Vec<Diagnostic>> {
    let (lexed, (text, origin)) = (lower.lexed, mask.trimmed());
    let tree = grammar(text).map_err(|error| {
        let offset = origin.wrapping_add(error.location().offset() as u32);
        mistakes::explain(lexed, goal, lexed.span(lexed.index_at(offset)), error.message())
    })?;
    (lower.current.start, lower.current.end) = (origin, origin.wrapping_add(text.len() as u32));
    lower_tree(lower, &tree).map_err(|error| vec![error])
}
