//! Where `assume*` calls can go, and how the code changes to take them.

use presume_parser::Span;
use presume_parser::ast::{Expr, ExprKind, Step, StepKind};

use super::code;
use super::trail::Stop;
use crate::config::Symbol;
use crate::plan::{Target, World};
use crate::value::{Action, Reason};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spot {
    /// The expression that changes.
    pub span: Span,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    /// The calls go around the expression.
    Around,
    /// `try(x[0].id, null)` becomes `length(x) > 0 ? calls(x[0].id) : null`, which holds without an instance too.
    Guarded { block: String, first: Span, fallbacks: Vec<Span>, stands_alone: bool },
    /// `x[*].id` becomes `[for it in x : calls(it.id)]`.
    Each { star: Span },
}

impl Spot {
    /// The spots of a stop in code that its user can edit, the better first.
    pub(crate) fn all_of(world: &World, stop: &Stop) -> Vec<Spot> {
        let declared = || stop.origin().filter(|origin| origin.reason == Reason::Declared)?.span;
        let Some(span) = stop.step().map_or_else(declared, |step| step.span) else { return Vec::new() };
        let native = || code::syntax(world, span).filter(|_| !code::is_json(world, span));
        let around = |is_expression: bool| is_expression.then_some(Form::Around);
        let first_byte = world.sources.get(span.file).slice(span).bytes().next();
        let forms = match stop.step().map(|step| &step.action) {
            _ if stop.value.as_open().is_some() || !code::is_editable(world, span) => [None, None],
            None | Some(Action::Read) => [around(true), None],
            Some(Action::Call("try")) => [native().and_then(|expr| guarded(world, &expr)), around(true)],
            Some(Action::Call(function)) => [around(!matches!(*function, "length" | "...")), None],
            Some(Action::Each) => [native().as_ref().and_then(each), None],
            Some(Action::Template) => [around(first_byte == Some(b'"') && !code::is_json(world, span)), None],
            Some(Action::Loop | Action::Filter) => [around(first_byte == Some(b'[')), None],
            Some(Action::Conditional | Action::Chosen) => {
                [around(native().is_some() && !code::text(world, span).contains("<<")), None]
            }
            _ => [None, None],
        };
        forms.into_iter().flatten().map(|form| Spot { span, form }).collect()
    }

    /// The expression of which the calls promise something.
    pub(crate) fn promised(&self) -> Span {
        if let Form::Guarded { first, .. } = self.form { first } else { self.span }
    }

    /// The pieces of code to replace, in order. The rest stays as it is written.
    pub(crate) fn changes(&self, before: &str, after: &str) -> Vec<(Span, String)> {
        let Span { start, end, .. } = self.span;
        let change = |start, end, text| (Span { start, end, ..self.span }, text);
        match &self.form {
            Form::Around => vec![change(start, start, before.to_owned()), change(end, end, after.to_owned())],
            Form::Guarded { block, first, fallbacks, stands_alone } => {
                let (open, close) = if *stands_alone { ("", "") } else { ("(", ")") };
                let (open_try, close_try) = if fallbacks.len() == 1 { ("", "") } else { ("try(", ")") };
                vec![
                    change(start, first.start, format!("{open}length({block}) > 0 ? {before}")),
                    change(first.end, fallbacks[0].start, format!("{after} : {open_try}")),
                    change(fallbacks[fallbacks.len() - 1].end, end, format!("{close_try}{close}")),
                ]
            }
            Form::Each { star } => vec![
                change(start, start, "[for it in ".to_owned()),
                change(star.start, star.end, format!(" : {before}it")),
                change(end, end, format!("{after}]")),
            ],
        }
    }
}

fn guarded(world: &World, expr: &Expr) -> Option<Form> {
    let (_, [first, fallbacks @ ..]) = code::as_call(expr)? else { return None };
    let ExprKind::Traversal(source, steps) = &first.kind else { return None };
    let ExprKind::Variable(root) = &source.kind else { return None };
    let (Target::Named(block), used) = Target::parse(root, steps, source.span).ok()? else { return None };
    let [index, attributes @ ..] = &steps[used..] else { return None };
    let is_idiom = matches!(block, Symbol::Resource(..) | Symbol::Module(_))
        && matches!(&index.kind, StepKind::Index(key) if key.kind == ExprKind::Integer(0))
        && matches!(attributes, [] | [Step { kind: StepKind::Attribute(_), .. }])
        && !fallbacks.is_empty()
        && !code::text(world, expr.span).contains(['\n', '*']);
    is_idiom.then(|| Form::Guarded {
        block: block.to_string(),
        first: first.span,
        fallbacks: fallbacks.iter().map(|fallback| fallback.span).collect(),
        stands_alone: code::stands_alone(world, expr.span),
    })
}

fn each(expr: &Expr) -> Option<Form> {
    let ExprKind::Traversal(_, steps) = &expr.kind else { return None };
    let splat = steps.last()?;
    let StepKind::Splat(inner) = &splat.kind else { return None };
    Some(Form::Each { star: Span { end: inner.first()?.span.start, ..splat.span } })
}

/// Whether the code at a stop is written to give null or an empty value with some settings.
pub(super) fn allows_absence(world: &World, stop: &Stop) -> bool {
    let Some((step, span)) = stop.step().and_then(|step| Some((step, step.span?))) else { return false };
    matches!(step.action, Action::Read | Action::Chosen | Action::Conditional | Action::Call(_))
        && code::syntax(world, span).is_some_and(|expr| may_be_absent(&expr))
}

fn may_be_absent(expr: &Expr) -> bool {
    match (&expr.kind, code::as_call(expr)) {
        (ExprKind::Null, _) => true,
        (ExprKind::String(text), _) => text.is_empty(),
        (ExprKind::Tuple(items), _) => items.iter().all(may_be_absent),
        (ExprKind::Object(entries), _) => entries.is_empty(),
        (ExprKind::Parentheses(inner), _) => may_be_absent(inner),
        (ExprKind::Conditional(parts), _) => parts[1..].iter().any(may_be_absent),
        (_, Some(("one", _))) => true,
        (_, Some(("join", [separator, _]))) => may_be_absent(separator),
        (_, Some(("element", [list, _]))) => may_be_absent(list),
        (_, Some(("try" | "lookup" | "concat" | "coalescelist", [_, .., last]))) => may_be_absent(last),
        _ => false,
    }
}
