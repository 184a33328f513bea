//! Runs the templates that `templatefile` and `templatestring` are given.

use std::cell::RefCell;
use std::rc::Rc;

use presume_parser::ast::{Expr, Step};
use presume_parser::{Diagnostic, Source, Span, Text, parse_template, references};
use rustc_hash::FxHashMap;

use super::{Evaluator, Names, NoNames};
use crate::functions::{Failure, Outcome};
use crate::limits::{Limit, MAX_NESTING, with_stack};
use crate::types::find_sorted;
use crate::value::Value;

/// Parsed templates by name and then by text, since a loop or many instances often render the same one.
#[derive(Default)]
pub(super) struct TemplateCache(RefCell<FxHashMap<Text, FxHashMap<String, Rc<Parsed>>>>);

struct Parsed {
    expr: Expr,
    /// Each variable that the template reads, with the line where it first does, in the order of their names.
    needs: Vec<(Text, usize)>,
}

impl Parsed {
    fn new(source: &Source) -> Result<Parsed, Diagnostic> {
        let expr = parse_template(source, 0..source.text.len())?;
        let line = |span: Span| source.line(span.start);
        let mut needs: Vec<_> =
            references(&expr).map(|reference| (Text::from(reference.root), line(reference.span))).collect();
        needs.sort();
        needs.dedup_by(|later, first| later.0 == first.0);
        Ok(Parsed { expr, needs })
    }
}

struct Variables<'a>(&'a [(Text, Value)]);

impl Names for Variables<'_> {
    fn resolve(&self, root: &Text, steps: &[Step], span: Span) -> Result<(Value, usize), Diagnostic> {
        find_sorted(self.0, root).map_or_else(|| NoNames.resolve(root, steps, span), |value| Ok((value.clone(), 0)))
    }
}

impl Evaluator<'_> {
    /// Evaluates a template that sees only `variables`, which are sorted by name.
    pub(super) fn render(&mut self, file: Option<&str>, text: &str, variables: &[(Text, Value)]) -> Outcome {
        if self.template_depth >= MAX_NESTING {
            return Err(Limit::TemplateNesting.into());
        }
        Limit::check_code(text)?;
        if file.is_some() {
            self.check_chosen_depth()?;
        }
        let name = file.unwrap_or("<template>");
        let template = self.parsed_template(name, text).map_err(Failure::Template)?;
        if let Some((missing, line)) = template.needs.iter().find(|(name, _)| find_sorted(variables, name).is_none()) {
            return Err(Failure::argument(
                1,
                format!("{name}:{line} reads {missing:?}, which is not among these variables"),
            ));
        }
        let variables = Variables(variables);
        let mut inner = Evaluator::new(self.around, &variables);
        inner.around.observer = None;
        (inner.template_depth, inner.discreet, inner.used) = (self.template_depth + 1, self.discreet, self.used);
        let value = with_stack(|| inner.evaluate(&template.expr));
        self.used = inner.used;
        match (inner.halted, inner.errors.into_iter().next()) {
            (Some((limit, _)), _) => Err(limit.into()),
            (None, Some(error)) => Err(Failure::Template(error)),
            (None, None) => Ok(value),
        }
    }

    /// Unlike presume's own limit, OpenTofu's is an ordinary error, which `try` or an untaken branch hides.
    fn check_chosen_depth(&self) -> Result<(), Failure> {
        let setting = self.around.host.environment("TF_TEMPLATE_RECURSION_DEPTH").filter(|text| !text.is_empty());
        match setting.map(|text| text.parse::<i64>()) {
            Some(Err(_)) => Err(Failure::call("TF_TEMPLATE_RECURSION_DEPTH is not a whole number")),
            Some(Ok(most)) if self.template_depth as i64 > most => {
                Err(Failure::call("templates include each other more deeply than TF_TEMPLATE_RECURSION_DEPTH allows"))
            }
            _ => Ok(()),
        }
    }

    fn parsed_template(&self, name: &str, text: &str) -> Result<Rc<Parsed>, Diagnostic> {
        let mut cache = self.around.shared.templates.0.borrow_mut();
        if let Some(template) = cache.get(name).and_then(|by_text| by_text.get(text)) {
            return Ok(template.clone());
        }
        let template = Rc::new(Parsed::new(&self.around.sources.add(Some(name.to_owned()), text.to_owned()))?);
        cache.entry(name.into()).or_default().insert(text.to_owned(), template.clone());
        Ok(template)
    }
}
