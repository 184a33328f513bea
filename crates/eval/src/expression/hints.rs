//! Hints about conversions that an author may not have meant.

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Severity, Sources, Span};

use super::Observer;
use crate::value::{Refinements, Type, Value};

/// Longer code is not worth repeating in a hint.
const LONGEST_QUOTE: usize = 30;

pub(crate) struct ConversionHints<'a> {
    pub sources: &'a Sources,
    pub give: &'a dyn Fn(Diagnostic),
}

impl ConversionHints<'_> {
    fn quote(&self, expr: &Expr, value: &Value) -> Option<String> {
        let source = self.sources.get(expr.span.file);
        let code = source.slice(expr.span);
        (code.len() <= LONGEST_QUOTE && !code.contains('\n') && !value.holds_secret()).then(|| code.to_owned())
    }
}

impl Observer for ConversionHints<'_> {
    fn called(&self, name: &str, arguments: &[Value], span: Span) {
        if let ("assumestringprefix", [subject, prefix]) = (name, arguments)
            && !subject.is_known()
            && prefix.as_str().is_some_and(|prefix| Refinements::starting_with(prefix).prefix != prefix)
            && !prefix.holds_secret()
        {
            let hint = "a plan drops a prefix's last character, which could combine with the next; \
                        one like - or : is kept";
            (self.give)(Diagnostic::new(Severity::Hint, hint, "").at(span));
        }
    }

    fn unified(&self, [yes, no]: [(&Expr, &Value); 2], chosen: &Type) {
        let is_converted = |value: &Value| {
            let ty = value.ty();
            ty != *chosen
                && !ty.has_dynamic()
                && !chosen.has_dynamic()
                && value.member_count() != Some(0)
                && leaves_change(&ty, chosen)
        };
        for (side, (expr, value), other) in [("true", yes, no), ("false", no, yes)] {
            if !is_converted(value) || value.holds_secret() || other.1.holds_secret() {
                continue;
            }
            let code = self.quote(expr, value);
            let subject = code
                .as_ref()
                .map_or_else(|| format!("the {side} result"), |code| format!("the {} {code}", value.ty().keyword()));
            let other = self.quote(other.0, other.1).unwrap_or_else(|| "the other result".into());
            let code = code.unwrap_or_else(|| "…".into());
            let explicit = if chosen.is_primitive() {
                format!("to{chosen}({code})")
            } else {
                format!("convert({code}, {chosen})")
            };
            let hint = format!("{subject} is converted to match {other}; {explicit} would say so");
            (self.give)(Diagnostic::new(Severity::Hint, hint, "").at(yes.0.span.to(no.0.span)));
        }
    }
}

/// Whether a conversion changes more than tuples to lists and objects to maps, which surprises no one.
fn leaves_change(from: &Type, to: &Type) -> bool {
    match to {
        _ if from == to => false,
        Type::List(element) | Type::Map(element) => {
            from.distinct_members().iter().any(|member| leaves_change(member, element))
        }
        Type::Tuple(_) | Type::Object(_) => from.members().zip(to.members()).any(|(from, to)| leaves_change(from, to)),
        _ => true,
    }
}
