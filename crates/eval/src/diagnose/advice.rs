//! Ways out that need no `assume*` function, in the user's own names.

use indexmap::IndexSet;
use presume_parser::ast::{BinaryOp, Expr, ExprKind, StepKind};
use presume_parser::{Span, parse_expression, quote};

use super::clues::input_behind;
use super::mechanism::Mechanism;
use super::{Subject, Trail};
use crate::config::{DeclarationKind, Symbol};
use crate::plan::{Gate, Planner};
use crate::value::{Derivation, Origin, Reason};

/// Longer code is not worth repeating in a sentence.
const LONGEST_QUOTE: usize = 70;

struct Adviser<'a> {
    planner: Planner<'a>,
    gate: Option<Gate>,
    /// The name of the block that fails.
    block: Option<&'a str>,
    is_secret: &'a dyn Fn(Span) -> bool,
}

/// The `most` best pieces of advice for the mechanism, and then one that works whatever the cause.
pub(crate) fn advise(
    planner: Planner,
    subjects: &[Subject],
    trail: &Trail,
    most: usize,
    is_secret: &dyn Fn(Span) -> bool,
) -> Vec<String> {
    let site = if let Some(Subject::Blocker(site, _)) = subjects.first() { Some(site) } else { None };
    let block = site.and_then(|site| match &site.symbol {
        Symbol::Resource(_, kind, name) if matches!(name.as_str(), "this" | "main" | "default") => {
            Some(kind.split_once('_').map_or(kind.as_str(), |(_provider, rest)| rest))
        }
        Symbol::Resource(.., name) | Symbol::Module(name) => Some(name.as_str()),
        _ => None,
    });
    let adviser =
        Adviser { planner, gate: subjects.first().and_then(|subject| subject.gate(planner)), block, is_secret };
    if site.is_some() && adviser.gate.is_none() {
        return vec!["Leave the unknown value out of error_message; the validation itself fails too.".into()];
    }
    let (mut best, mut others) = (IndexSet::new(), IndexSet::new());
    for (at, origin) in trail.origins().take(8) {
        best.extend(adviser.for_origin(origin));
        let steps = trail
            .readers(at)
            .filter_map(|(stop, operand)| Some((Mechanism::of(stop.step()?, stop.value, operand)?, stop.step()?)));
        let mut steps: Vec<_> = steps.collect();
        // A set is no trouble to a comparison that only lacks the right operator.
        steps.sort_by_key(|(mechanism, _)| (*mechanism != Mechanism::InclusiveBound, !mechanism.loses()));
        let in_set = trail.stops[at].in_set || trail.readers(at).any(|(stop, _)| stop.in_set);
        best.extend(
            steps
                .iter()
                .find_map(|(mechanism, step)| adviser.for_step(*mechanism, step))
                .or_else(|| in_set.then(|| adviser.for_set(None))),
        );
        others.extend(input_behind(planner, origin).map(|_| {
            format!("Read {}input, which is known, in place of its output.", origin.address.trim_end_matches("output"))
        }));
    }
    let has_later_cause =
        trail.origins().any(|(_, origin)| !matches!(origin.reason, Reason::Impure | Reason::VariableUnset));
    if best.is_empty() && has_later_cause {
        best.extend(adviser.by_variable(None));
    }
    let in_two_steps = site.filter(|_| has_later_cause).map(|site| {
        let address = if subjects.len() > 1 { site.without_keys().address() } else { site.address() };
        format!("Apply in two steps: `tofu apply {}`, then `tofu apply`.", shell_word(&format!("-exclude={address}")))
    });
    best.into_iter().chain(others).take(most).chain(in_two_steps).collect()
}

fn shell_word(word: &str) -> String {
    match word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=.".contains(c)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

impl Adviser<'_> {
    fn code(&self, span: Span) -> Option<String> {
        let source = self.planner.world.sources.get(span.file);
        let code = source.slice(span);
        (code.len() <= LONGEST_QUOTE && !code.contains('\n') && !(self.is_secret)(span)).then(|| code.to_owned())
    }

    fn quoted(&self, span: Option<Span>, otherwise: &str) -> String {
        span.and_then(|span| self.code(span)).map_or_else(|| otherwise.to_owned(), |code| format!("`{code}`"))
    }

    fn syntax(&self, step: &Derivation) -> Option<Expr> {
        let span = step.span?;
        parse_expression(&self.planner.world.sources.get(span.file), span.range()).ok()
    }

    fn first_argument(&self, step: &Derivation) -> Option<String> {
        let ExprKind::Call(call) = self.syntax(step)?.kind else { return None };
        self.code(call.arguments.first()?.span)
    }

    fn for_step(&self, mechanism: Mechanism, step: &Derivation) -> Option<String> {
        Some(match mechanism {
            Mechanism::NullCheck(_) | Mechanism::Comparison | Mechanism::Prefix | Mechanism::Splat => {
                return self.by_variable(step.span);
            }
            Mechanism::InclusiveBound => {
                let strict =
                    self.strict_comparison(step).map_or_else(|| "`> 0`".to_owned(), |code| format!("`{code}`"));
                format!("Write {strict} in place of {}.", self.quoted(step.span, "`>= 1`"))
            }
            Mechanism::Can if self.first_argument(step).is_some_and(|code| code.starts_with("regex(")) => {
                format!(
                    "Test the prefix with startswith, which sees it, in place of {}.",
                    self.quoted(step.span, "can")
                )
            }
            Mechanism::Try(_) | Mechanism::Can => {
                let (name, usual) = if mechanism == Mechanism::Can {
                    ("can", "contains(keys(…), …)")
                } else {
                    ("try", "lookup(…)")
                };
                format!(
                    "Write `{}` in place of {name}: it keeps what is known.",
                    self.without_try(step).as_deref().unwrap_or(usual)
                )
            }
            Mechanism::SetOfUnknowns(name) => self.for_set(self.first_argument(step).filter(|_| name == Some("toset"))),
            Mechanism::Dropped(_, "the prefix") => format!(
                "Test the prefix with startswith, which sees it, in place of {}.",
                self.quoted(step.span, "a pattern")
            ),
            Mechanism::Dropped("zipmap" | "transpose", _) => self.static_keys(step),
            Mechanism::Dropped(name, _) => {
                let list =
                    self.first_argument(step).map_or_else(|| "the collection".to_owned(), |code| format!("`{code}`"));
                format!(
                    "Do without {name}: build {list} with known conditions only, as in concat([a], var.with_b ? [b] : [])."
                )
            }
            Mechanism::NoLength("cidrsubnets") => {
                let prefix = self.first_argument(step).unwrap_or_else(|| "prefix".into());
                format!(
                    "Make each element by itself, so that the length is known: [cidrsubnet({prefix}, …), cidrsubnet({prefix}, …)]."
                )
            }
            Mechanism::UnknownLength | Mechanism::NoLength(_) => {
                format!(
                    "Count what is written in the configuration, such as the list that it is made from, in place of {}.",
                    self.quoted(step.span, "this length")
                )
            }
            Mechanism::HiddenResults => {
                "Move what the plan needs out of the conditional, and choose only the unknown parts with it.".into()
            }
            Mechanism::Filter => {
                let test = self
                    .syntax(step)
                    .and_then(|expr| if let ExprKind::For(each) = expr.kind { each.condition } else { None });
                format!(
                    "Filter on keys or known flags in place of {}, and leave unknowns in the values.",
                    self.quoted(test.map(|test| test.span), "this if")
                )
            }
            Mechanism::Key => self.static_keys(step),
            Mechanism::Loop => {
                let over = self.syntax(step).and_then(|expr| {
                    if let ExprKind::For(each) = expr.kind { Some(each.head.collection.span) } else { None }
                });
                format!(
                    "Use static keys from the configuration, and look each value up in {} inside the block.",
                    self.quoted(over, "the unknown collection")
                )
            }
            Mechanism::Coalesce | Mechanism::Provider(_) | Mechanism::Expansion => return None,
        })
    }

    fn by_variable(&self, test: Option<Span>) -> Option<String> {
        let name = self.block.map_or_else(|| "var.enabled".to_owned(), |block| format!("var.create_{block}"));
        match (self.gate, test) {
            (Some(Gate::ForEach), None) => Some("Use static keys, and put what is unknown in the values.".into()),
            (None, None) => None,
            (_, None) => Some(format!("Decide with a separate variable that a plan knows, such as {name}.")),
            _ => Some(format!(
                "Decide with a separate bool variable, such as {name}, in place of {}.",
                self.quoted(test, "this test")
            )),
        }
    }

    fn for_set(&self, list: Option<String>) -> String {
        let list = list.unwrap_or_else(|| "the_list".into());
        match self.gate {
            Some(Gate::ForEach) => format!(
                "Use static keys with the unknowns as values, in place of a set: `{{ for i, v in {list} : i => v }}`."
            ),
            _ => format!("Use a list in place of a set, since a list keeps its length: `length({list})`."),
        }
    }

    fn static_keys(&self, step: &Derivation) -> String {
        let example = || {
            let ExprKind::For(each) = self.syntax(step)?.kind else { return None };
            let (key, name) = (each.head.key_name.as_deref().unwrap_or("i"), &each.head.value_name);
            Some(format!(
                ": `{{ for {key}, {name} in {} : {key} => … }}` in place of the key `{}`",
                self.code(each.head.collection.span)?,
                self.code(each.key?.span)?
            ))
        };
        format!("Use static keys, and put what is unknown in the values{}.", example().unwrap_or_default())
    }

    fn strict_comparison(&self, step: &Derivation) -> Option<String> {
        let ExprKind::Binary(op, sides) = self.syntax(step)?.kind else { return None };
        match (op, &sides[0].kind, &sides[1].kind) {
            (BinaryOp::GreaterOrEqual, _, ExprKind::Integer(bound)) => {
                Some(format!("{} > {}", self.code(sides[0].span)?, bound - 1))
            }
            (BinaryOp::LessOrEqual, ExprKind::Integer(bound), _) => {
                Some(format!("{} < {}", bound - 1, self.code(sides[1].span)?))
            }
            _ => None,
        }
    }

    /// The same lookup by a function that leaves the rest of its argument alone.
    fn without_try(&self, step: &Derivation) -> Option<String> {
        let ExprKind::Call(call) = self.syntax(step)?.kind else { return None };
        let (whole, fallback) = (call.arguments.first()?, call.arguments.get(1).and_then(|it| self.code(it.span)));
        let ExprKind::Traversal(_, steps) = &whole.kind else { return None };
        let code = self.code(whole.span)?;
        let up_to = |step: &presume_parser::ast::Step| code.get(..(step.span.start - whole.span.start) as usize);
        if let Some(first) =
            steps.iter().find(|step| matches!(&step.kind, StepKind::Index(key) if key.kind == ExprKind::Integer(0)))
        {
            let (list, rest) = (up_to(first)?, code.get((first.span.end - whole.span.start) as usize..)?);
            return Some(match fallback.as_deref() {
                None => format!("length({list}) > 0"),
                Some("null") => format!("one({list}[*]{rest})"),
                Some(fallback) => format!("length({list}) > 0 ? {code} : {fallback}"),
            });
        }
        let (map, key) = match &steps.last()?.kind {
            StepKind::Attribute(name) => (up_to(steps.last()?)?, quote(name)),
            StepKind::Index(key) => (up_to(steps.last()?)?, self.code(key.span)?),
            StepKind::Splat(_) => return None,
        };
        let lookup = fallback.map_or_else(
            || format!("contains(keys({map}), {key})"),
            |fallback| format!("lookup({map}, {key}, {fallback})"),
        );
        map.contains('.').then_some(lookup)
    }

    fn for_origin(&self, origin: &Origin) -> Option<String> {
        match (&origin.reason, origin.address.as_str()) {
            (Reason::Impure, "timestamp()") => {
                Some("Write plantimestamp(), which a plan knows, in place of timestamp().".into())
            }
            (Reason::Impure, "uuid()") => Some("Write uuidv5(…) of a known name in place of uuid().".into()),
            (Reason::Deferred(_), _) => self.delaying_depends_on(origin),
            _ => None,
        }
    }

    /// Follows the address of a data source down the modules, to the first `depends_on` on the way.
    fn delaying_depends_on(&self, origin: &Origin) -> Option<String> {
        let (planner, mut instance) = (self.planner, self.planner.run.root.clone());
        loop {
            let rest = origin.address.strip_prefix(instance.prefix.as_str())?;
            let is_named = |symbol: &Symbol| {
                rest.strip_prefix(&symbol.to_string()).is_some_and(|rest| rest.starts_with(['.', '[']))
            };
            let symbol = planner.world.symbols(&instance).into_iter().find(is_named)?;
            let depends_on = match &planner.world.declaration(&instance, &symbol)?.kind {
                DeclarationKind::Module(call) => call.depends_on.first(),
                DeclarationKind::Resource(resource) => resource.depends_on.first(),
                _ => None,
            };
            if let Some(first) = depends_on {
                let place =
                    planner.world.sources.place(first.span).map_or_else(String::new, |place| format!(" ({place})"));
                return Some(format!(
                    "Drop depends_on from {}{symbol}{place}, and pass what it needs as an argument.",
                    instance.prefix
                ));
            }
            let details = planner.settle(&instance, &symbol).details?;
            instance = details.children.iter().find(|child| origin.address.starts_with(child.prefix.as_str()))?.clone();
        }
    }
}
