//! What an expression refers to.

use crate::Span;
use crate::ast::{Call, Expr, ExprKind, Loop, Step, StepKind, TemplatePart};

/// A name and the steps from it.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub root: &'a str,
    pub steps: &'a [Step],
    pub span: Span,
}

impl<'a> Reference<'a> {
    pub fn of(expr: &'a Expr) -> Option<Self> {
        let (root, steps) = match &expr.kind {
            ExprKind::Traversal(root, steps) => (&**root, &**steps),
            _ => (expr, &[][..]),
        };
        let root = match &root.kind {
            ExprKind::Variable(name) => name,
            // Where a name is wanted, keywords are names: there is a provider called null.
            ExprKind::Null => "null",
            ExprKind::Bool(true) => "true",
            ExprKind::Bool(false) => "false",
            _ => return None,
        };
        Some(Self { root, steps, span: expr.span })
    }

    pub fn keyword(self) -> Option<&'a str> {
        self.steps.is_empty().then_some(self.root)
    }

    /// Whether it starts with these names, as `var.a.b` starts with `var`, `a`.
    pub fn starts_with(self, names: &[&str]) -> bool {
        let steps = self.steps.iter().map_while(|step| match &step.kind {
            StepKind::Attribute(name) => Some(&**name),
            _ => None,
        });
        [self.root].into_iter().chain(steps).take(names.len()).eq(names.iter().copied())
    }

    /// Whether every index is a literal.
    pub fn is_static(self) -> bool {
        use ExprKind::*;
        self.steps.iter().all(|step| match &step.kind {
            StepKind::Attribute(_) => true,
            StepKind::Index(key) => matches!(key.kind, Null | Bool(_) | Integer(_) | Decimal(_) | String(_)),
            StepKind::Splat(_) => false,
        })
    }
}

/// Something that an expression takes from outside itself.
pub enum Use<'a> {
    Reference(Reference<'a>),
    Function(&'a Call, Span),
}

/// Every reference and call in an expression, in written order. Names that a `for` binds are left out.
pub fn uses(expr: &Expr) -> Vec<Use<'_>> {
    let mut search = Search::default();
    search.expr(expr);
    search.found
}

/// Those of [`uses`] that are references.
pub fn references(expr: &Expr) -> impl Iterator<Item = Reference<'_>> {
    uses(expr).into_iter().filter_map(|used| if let Use::Reference(reference) = used { Some(reference) } else { None })
}

#[derive(Default)]
struct Search<'a> {
    bound: Vec<&'a str>,
    found: Vec<Use<'a>>,
}

impl<'a> Search<'a> {
    fn all(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        stacker::maybe_grow(64 << 10, 1 << 20, || exprs.into_iter().for_each(|expr| self.expr(expr)));
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Integer(_) | ExprKind::Decimal(_) | ExprKind::String(_) => {}
            ExprKind::Variable(root) => self.reference(Reference { root, steps: &[], span: expr.span }),
            ExprKind::Traversal(start, steps) => {
                match &start.kind {
                    ExprKind::Variable(root) => self.reference(Reference { root, steps, span: expr.span }),
                    _ => self.expr(start),
                }
                self.steps(steps);
            }
            ExprKind::Interpolation(inner) | ExprKind::Parentheses(inner) | ExprKind::Unary(_, inner) => {
                self.expr(inner)
            }
            ExprKind::Tuple(items) => self.all(items),
            ExprKind::Binary(_, operands) => self.all(operands.iter()),
            ExprKind::Conditional(operands) => self.all(operands.iter()),
            ExprKind::Object(items) => self.all(items.iter().flat_map(|(key, value)| [key, value])),
            ExprKind::Call(call) => {
                self.found.push(Use::Function(call, expr.span));
                // The names in a type, such as `string`, refer to nothing.
                let values = match call.name.trim_start_matches("core::") {
                    "unknown" => 0,
                    "convert" => 1,
                    _ => call.arguments.len(),
                };
                self.all(call.arguments.iter().take(values));
            }
            ExprKind::For(each) => self.within(&each.head, each.key.iter().chain([&each.value]).chain(&each.condition)),
            ExprKind::Template(parts) => parts.iter().for_each(|part| match part {
                TemplatePart::Text(_) => {}
                TemplatePart::Insert(inner) => self.expr(inner),
                TemplatePart::Repeat(repeat) => self.within(&repeat.0, [&repeat.1]),
            }),
        }
    }

    fn reference(&mut self, reference: Reference<'a>) {
        if !self.bound.contains(&reference.root) {
            self.found.push(Use::Reference(reference));
        }
    }

    fn steps(&mut self, steps: &'a [Step]) {
        steps.iter().for_each(|step| match &step.kind {
            StepKind::Attribute(_) => {}
            StepKind::Index(key) => self.expr(key),
            StepKind::Splat(steps) => self.steps(steps),
        });
    }

    fn within(&mut self, head: &'a Loop, body: impl IntoIterator<Item = &'a Expr>) {
        self.expr(&head.collection);
        let outer = self.bound.len();
        self.bound.extend(head.key_name.iter().chain([&head.value_name]).map(|name| &**name));
        self.all(body);
        self.bound.truncate(outer);
    }
}
