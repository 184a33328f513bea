//! Ways out that need no `assume*` function, in the user's own names.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use presume_parser::Span;
use presume_parser::ast::ExprKind;

use super::mechanism::Mechanism;
use super::rewrites::Rewrite;
use super::trail::Stop;
use super::{Goal, Search, Subject, Trials, code};
use crate::config::{DeclarationKind, Symbol};
use crate::expression::Patch;
use crate::plan::{Gate, Planner, World};
use crate::value::{Action, Origin, Reason, Type};

/// Longer code is not worth repeating in a sentence.
const LONGEST_QUOTE: usize = 70;
/// How many origins are followed, and how many rewrites are tried.
const FEW: usize = 8;
const STATIC_KEYS: &str = "Use static keys from the configuration, and put what is unknown in the values.";

pub(super) struct Adviser<'a> {
    planner: Planner<'a>,
    trials: Trials<'a>,
    search: &'a Search,
    pub goal: &'a Goal<'a>,
    pub gate: Option<Gate>,
    is_secret: &'a dyn Fn(Span) -> bool,
}

pub(crate) struct Advice {
    /// The best first.
    pub sentences: Vec<String>,
    /// The block could be planned once the rest is applied.
    pub can_wait: bool,
}

pub(crate) fn advise(
    planner: Planner,
    trials: Trials,
    search: &Search,
    goal: &Goal,
    is_secret: &dyn Fn(Span) -> bool,
) -> Advice {
    let gate = goal.subjects.first().and_then(|subject| subject.gate(planner));
    let place = goal.subjects.first().and_then(Subject::place);
    let sentences = match place.filter(|_| gate.is_none()) {
        Some(place) if is_in_import(planner.world, place) => {
            vec!["Import only what exists before the plan: write its id out, or take it from a variable.".into()]
        }
        Some(_) => vec!["Leave the unknown value out of error_message; the condition itself fails too.".into()],
        None => Adviser { planner, trials, search, goal, gate, is_secret }.sentences(),
    };
    let settles = |(_, origin): (_, &Origin)| {
        !matches!(origin.reason, Reason::Impure | Reason::VariableUnset | Reason::UntypedNull | Reason::SchemaMissing)
    };
    Advice {
        sentences,
        can_wait: gate.is_some() && goal.trail.origins().next().is_some() && goal.trail.origins().all(settles),
    }
}

fn is_in_import(world: &World, place: Span) -> bool {
    let imports = world.root.loaded.module.imports.values().flatten();
    imports
        .flat_map(|import| import.keys.iter().chain([&import.id, &import.for_each]))
        .flatten()
        .any(|it| it.span == place)
}

impl<'a> Adviser<'a> {
    fn sentences(&self) -> Vec<String> {
        let trail = &self.goal.trail;
        let origins: Vec<_> = trail.origins().take(FEW).collect();
        // The nearer a change is to the failing block, the fewer others read it.
        let steps = origins.iter().flat_map(|(at, _)| trail.readers(*at).collect::<Vec<_>>().into_iter().rev());
        let rewritten = self.checked(steps.filter_map(|(stop, operand)| self.rewrite(stop, operand)));
        let first_read = |at| trail.readers(at).map(|(stop, _)| stop).find(|stop| is_action(stop, &Action::Read));
        let twin =
            self.checked(origins.iter().filter_map(|(at, _)| self.known_twin(&trail.stops[*at], first_read(*at))));
        let is_sure =
            rewritten.is_some() || twin.is_some() && origins.iter().all(|(_, it)| it.reason == Reason::Impure);

        let mut all: IndexSet<String> = origins.iter().filter_map(|(_, origin)| self.for_origin(origin)).collect();
        all.extend(rewritten);
        let mut by_way = origins.iter().filter(|(_, origin)| origin.reason != Reason::VariableUnset);
        all.extend(by_way.find_map(|(at, _)| if is_sure { None } else { self.for_way(*at) }));
        all.extend(twin);
        all.into_iter().collect()
    }

    /// The first rewrite that is enough, or else all of them if together they are.
    fn checked(&self, rewrites: impl Iterator<Item = Rewrite>) -> Option<String> {
        let usable = rewrites.filter(|it| code::is_editable(self.world(), it.span) && !(self.is_secret)(it.span));
        let mut by_place = IndexMap::new();
        for rewrite in usable.take_while(|_| !self.trials.is_spent()).take(8 * FEW) {
            by_place.entry(rewrite.span).or_insert(rewrite);
        }
        let all: Vec<Rewrite> = by_place.into_values().take(FEW).collect();
        let patch = |Rewrite { span, text, .. }: &Rewrite| {
            let name = self.world().sources.get(span.file).name.as_ref().map(|_| "<advice>");
            Some((*span, Rc::new(code::parse(self.world(), name, text.clone())?)))
        };
        let gate = self.goal.subjects.first().and_then(Subject::place);
        let is_read_by_none = |(span, _): &Patch| gate.is_some_and(|gate| gate.contains(*span));
        let works = |rewrites: &&[Rewrite]| {
            let patches = rewrites.iter().map(patch).collect::<Option<Vec<_>>>();
            patches.is_some_and(|patches| {
                self.trials.distance(self.goal.subjects, &patches) == Some(0)
                    && (patches.iter().all(is_read_by_none) || self.search.breaks_nothing(self.world(), &patches))
            })
        };
        let are_apart = all.iter().all(|a| all.iter().filter(|b| code::overlap(a.span, b.span)).count() == 1);
        let enough = all.chunks(1).chain((all.len() > 1 && are_apart).then_some(&all[..])).find(works)?;
        let clauses: Vec<_> = enough.iter().take(2).map(|it| it.clause.as_str()).collect();
        let rest =
            if enough.len() > 2 { format!(", and likewise in {} more", enough.len() - 2) } else { String::new() };
        Some(format!("Write {}{rest}.", clauses.join(", and ")))
    }

    pub(super) fn world(&self) -> &'a World {
        self.planner.world
    }

    pub(super) fn code(&self, span: Span) -> Option<String> {
        let code = code::text(self.world(), span);
        (code.len() <= LONGEST_QUOTE && !code.contains('\n') && !(self.is_secret)(span)).then_some(code)
    }

    /// The code at `span`, or the function that it calls if it is too long.
    pub(super) fn named(&self, span: Span) -> String {
        let function = || Some(format!("the call of {}", code::as_call(&code::syntax(self.world(), span)?)?.0));
        self.code(span).map(|code| format!("`{code}`")).or_else(function).unwrap_or_else(|| "this test".into())
    }

    /// For the way from the origin at `start`, when no rewrite is known to work.
    fn for_way(&self, start: usize) -> Option<String> {
        let trail = &self.goal.trail;
        let is_editable = |span: Option<Span>| span.is_none_or(|span| code::is_editable(self.world(), span));
        let (own, installed): (Vec<_>, Vec<_>) = trail.readers(start).partition(|(stop, _)| is_editable(stop.span()));
        let mechanism = |&(stop, operand): &(&Stop, usize)| Mechanism::of(stop.step()?, stop.value, operand);
        let length = own.iter().rfind(|it| mechanism(it) == Some(Mechanism::UnknownLength)).and_then(|it| it.0.span());
        let passed = own.iter().rev().find_map(|(stop, _)| variable_name(stop));
        let is_keyed = self.gate == Some(Gate::ForEach);
        if let Some(advice) = own.iter().find_map(|it| self.for_step(mechanism(it)?, it.0)) {
            return Some(advice);
        }
        if let Some(test) = test_among(own.iter().map(|(stop, _)| *stop)) {
            return Some(self.by_flag(test));
        }
        if let Some(name) = passed.filter(|_| !installed.is_empty() || !is_editable(self.goal.subjects[0].place())) {
            return Some(format!(
                "The installed module needs `{name}` during plan: build that from known names, or see whether the module has a flag or a map to take in its place."
            ));
        }
        let in_set = trail.stops[start].in_set || own.iter().any(|(stop, _)| stop.in_set);
        let is_declared = in_set && !own.iter().any(|it| matches!(mechanism(it), Some(Mechanism::SetOfUnknowns(_))));
        Some(match (passed.filter(|_| is_declared), self.gate) {
            (Some(name), _) if is_keyed => {
                format!(
                    "Declare `{name}` as a map in place of a set, and pass static keys with the unknowns as values."
                )
            }
            (Some(name), _) => format!("Declare `{name}` as a list in place of a set, since a list keeps its length."),
            _ if is_keyed => STATIC_KEYS.into(),
            _ if in_set => "Use a list in place of a set, since a list keeps its length.".into(),
            _ if let Some(length) = length => format!(
                "Count something that is written in the configuration, such as the names that it is made from, in place of {}.",
                self.named(length)
            ),
            (_, Some(Gate::Count)) => "Take the count from a variable or a local that a plan knows.".into(),
            (_, Some(_)) => format!("Decide with a separate bool variable, such as {}.", self.flag()),
            (_, None) => return None,
        })
    }

    fn for_step(&self, mechanism: Mechanism, stop: &Stop) -> Option<String> {
        let (step, span) = (stop.step()?, stop.span()?);
        Some(match mechanism {
            Mechanism::Key | Mechanism::Dropped("zipmap" | "transpose", _) => STATIC_KEYS.into(),
            Mechanism::Dropped("compact", "the length") => {
                "Do without compact: add each element on a known condition, as in `concat([a], var.with_b ? [b] : [])`."
                    .into()
            }
            Mechanism::HiddenResults
                if let [_, (yes, _), (no, _)] = &step.operands[..]
                    && yes.as_mapping().is_some()
                    && yes.member_count() == no.member_count() =>
            {
                "Move what the plan needs out of the conditional, and choose only the unknown parts with it.".into()
            }
            Mechanism::Splat => self.by_flag(span),
            Mechanism::Filter => {
                let ExprKind::For(each) = code::syntax(self.world(), span)?.kind else { return None };
                let test = self.named(each.condition?.span);
                format!("Filter on keys or known flags in place of {test}, and leave unknowns in the values.")
            }
            _ => return None,
        })
    }

    fn by_flag(&self, test: Span) -> String {
        format!("Decide with a separate bool variable, such as {}, in place of {}.", self.flag(), self.named(test))
    }

    /// A name for a variable that switches the failing block on.
    fn flag(&self) -> String {
        let Some(Subject::Blocker(site, _)) = self.goal.subjects.first() else { return "var.enabled".into() };
        match &site.symbol {
            Symbol::Resource(_, kind, name) if matches!(name.as_str(), "this" | "main" | "default") => {
                format!("var.create_{}", kind.split_once('_').map_or(kind.as_str(), |(_provider, rest)| rest))
            }
            Symbol::Resource(.., name) | Symbol::Module(name) => format!("var.create_{name}"),
            _ => "var.enabled".into(),
        }
    }

    fn for_origin(&self, origin: &Origin) -> Option<String> {
        match (&origin.reason, origin.address.as_str()) {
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

fn is_action(stop: &Stop, action: &Action) -> bool {
    stop.step().is_some_and(|step| step.action == *action)
}

/// The name of the variable whose value a stop became.
fn variable_name<'a>(stop: &Stop<'a>) -> Option<&'a str> {
    let Action::Named(address) = &stop.step()?.action else { return None };
    address.rsplit_once(".var.").map(|(_module, name)| name)
}

/// The first test on a way, with the unknown tests that it is joined to.
fn test_among<'a>(way: impl Iterator<Item = &'a Stop<'a>>) -> Option<Span> {
    let steps = way.filter(|stop| stop.value.ty() == Type::Bool).filter_map(Stop::step);
    let mut tests = steps.filter(|step| matches!(step.action, Action::Binary(_) | Action::Call(_)));
    let first = tests.next()?.span?;
    let joined = tests.take_while(|step| step.operands.iter().all(|(operand, _)| !operand.is_known()));
    joined
        .filter_map(|step| step.span)
        .filter(|span| span.contains(first) && span.range().len() <= LONGEST_QUOTE)
        .last()
        .or(Some(first))
}
