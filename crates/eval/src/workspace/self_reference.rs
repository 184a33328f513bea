//! The way out for an input that takes a local for a variable of other languages.

use presume_parser::ast::{Expr, ExprKind};
use presume_parser::{Reference, Span, references};

use super::Workspace;
use crate::config::{DeclarationKind, Symbol};

impl Workspace {
    /// For `name = f(name)`: the input with the local's present formula in place of its name, if that is short.
    pub(super) fn with_formula_written_out(&self, target: &Expr, value: &Expr) -> Option<String> {
        const LONGEST: usize = 100;
        let code = |span: Span| self.world.sources.get(span.file).slice(span).to_owned();
        let written = code(target.span);
        let name = written.trim_start_matches("local.");
        let is_own = |it: &Reference| it.starts_with(&["local", name]) || it.root == name;
        let [own] = references(value).filter(is_own).collect::<Vec<_>>()[..] else { return None };
        let end = if own.root == name { own.span.start + name.len() as u32 } else { own.steps[0].span.end };
        let instance = self.planner().instance_at(&self.location.module)?;
        let DeclarationKind::Local(formula) = &self.world.declaration(&instance, &Symbol::Local(name.into()))?.kind
        else {
            return None;
        };
        let inner = match formula.kind {
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Conditional(_) => {
                format!("({})", code(formula.span))
            }
            _ => code(formula.span),
        };
        let (before, after) = (Span { end: own.span.start, ..value.span }, Span { start: end, ..value.span });
        let line = format!("{written} = {}{inner}{}", code(before), code(after));
        let is_secret = |span: Span| !self.secrets(span.file).overlapping(span.range()).is_empty();
        (line.len() <= LONGEST && !line.contains('\n') && !is_secret(formula.span) && !is_secret(value.span))
            .then_some(line)
    }
}
