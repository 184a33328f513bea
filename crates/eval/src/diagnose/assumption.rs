//! The `assume*` calls that are worth a trial, and where.

use presume_parser::{Span, Text, parse_expression, quote};
use rustc_hash::FxHashSet;

use super::Trail;
use super::trail::Stop;
use crate::config::data_folder;
use crate::host::path_name;
use crate::plan::Planner;
use crate::value::{Action, Derivation, Origin, Provenance, Reason, Type, Value};

#[derive(Clone, Debug, PartialEq)]
enum Fact {
    Prefix(String),
    /// With the kind of collection.
    NotEmpty(&'static str),
    Length(&'static str, usize),
}

/// Nested calls around one expression.
#[derive(Clone, Debug)]
pub(super) struct Assumption {
    pub span: Span,
    /// What `convert` states first, and whether that is a guess.
    stated: Option<(Type, bool)>,
    fact: Option<Fact>,
    not_null: bool,
}

impl Assumption {
    /// The text before and after the expression.
    pub fn texts(&self) -> (String, String) {
        let convert = self.stated.as_ref().map(|(ty, _)| ("convert".to_owned(), format!(", {ty}")));
        let fact = self.fact.as_ref().map(|fact| match fact {
            Fact::Prefix(prefix) => ("assumestringprefix".to_owned(), format!(", {}", quote(prefix))),
            Fact::NotEmpty(kind) => (format!("assume{kind}lengthmin"), ", 1".to_owned()),
            Fact::Length(kind, length) => (format!("assume{kind}length"), format!(", {length}, {length}")),
        });
        let calls = [convert, fact, self.not_null.then(|| ("assumenotnull".to_owned(), String::new()))];
        let wrap = |(before, after), (name, rest)| (format!("{name}({before}"), format!("{after}{rest})"));
        calls.into_iter().flatten().fold(Default::default(), wrap)
    }

    /// What it promises of the expression, as the end of a sentence.
    pub fn promise(&self) -> String {
        let fact = self.fact.as_ref().map(|fact| match fact {
            Fact::Prefix(prefix) => format!("starts with {}", quote(prefix)),
            Fact::NotEmpty(_) => "is never empty".to_owned(),
            Fact::Length(_, 1) => "has exactly 1 element".to_owned(),
            Fact::Length(_, length) => format!("has exactly {length} elements"),
        });
        let ty = self.stated.as_ref().map(|(ty, _)| format!("is {}", ty.with_article()));
        [ty, self.not_null.then(|| "is never null".to_owned()), fact]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" and ")
    }

    /// The part of it that only the author can know.
    pub fn example(&self) -> Option<String> {
        match (&self.fact, &self.stated) {
            (Some(Fact::Prefix(prefix)), _) => Some(format!("the prefix {}", quote(prefix))),
            (Some(Fact::Length(_, length)), _) => Some(format!("the length {length}")),
            (_, Some((ty, true))) => Some(format!("the type {ty}")),
            _ => None,
        }
    }
}

/// Those that invent nothing come first; of the rest, those nearest an origin, and then the smallest.
pub(super) fn candidates(planner: Planner, trail: &Trail) -> Vec<Assumption> {
    let (clues, mut seen) = (Clues::of(planner, trail), FxHashSet::default());
    let places =
        trail.stops.iter().enumerate().rev().filter_map(|(at, stop)| Some((at, stop, wrappable(planner, stop)?)));
    let places = places.filter(|(.., span)| seen.insert(*span));
    let mut all: Vec<_> =
        places.flat_map(|(at, stop, span)| clues.assumptions(stop, span, likely_type(trail, at))).collect();
    all.sort_by_key(|assumption| matches!(assumption.fact, Some(Fact::Prefix(_) | Fact::Length(..))));
    all
}

/// The place of a stop, if it is an expression in a text that its user can edit.
fn wrappable(planner: Planner, stop: &Stop) -> Option<Span> {
    let world = planner.world;
    let Some(step) = stop.step() else {
        return stop.origin().filter(|origin| origin.reason == Reason::Declared)?.span;
    };
    let span = step.span?;
    let source = world.sources.get(span.file);
    let (name, code) = (source.name.as_deref().unwrap_or_default(), source.slice(span));
    let is_installed = name.split('/').any(|part| part == ".terraform")
        || name.starts_with(&format!("{}/", path_name(&data_folder(&*world.host))));
    let is_expression = match step.action {
        Action::Read => true,
        Action::Call(function) => !matches!(function, "length" | "..."),
        Action::Template => code.starts_with('"') && !name.ends_with(".json"),
        Action::Loop | Action::Filter => code.starts_with('['),
        Action::Conditional => {
            !name.ends_with(".json") && !code.contains("<<") && parse_expression(&source, span.range()).is_ok()
        }
        _ => false,
    };
    (is_expression && !is_installed && !name.starts_with('<') && stop.value.as_open().is_none()).then_some(span)
}

/// The type of a stop, or else that of what it was passed from or to unchanged, or else what its use implies.
/// It comes with whether it is only implied.
fn likely_type(trail: &Trail, at: usize) -> (Type, bool) {
    let passes = |step: &Derivation| matches!(step.action, Action::Read | Action::Named(_) | Action::Call("try"));
    let sources =
        std::iter::successors(Some(trail.stops[at].value), |value| match &**value.as_unknown()?.provenance()? {
            Provenance::Derived(step) if passes(step) => Some(&step.operands.first()?.0),
            _ => None,
        });
    let readers = || trail.readers(at).map(|(stop, _)| stop);
    let unchanged = readers().take_while(|stop| stop.step().is_some_and(passes)).map(|stop| stop.value);
    if let Some(ty) = sources.chain(unchanged).map(Value::ty).find(|ty| !ty.is_dynamic()) {
        return (ty, false);
    }
    let is_loop = |step: &Derivation| matches!(step.action, Action::Loop | Action::Filter);
    let takes_list = |step: &Derivation| match step.action {
        Action::Call(name) => {
            matches!(name, "length" | "concat" | "flatten" | "compact" | "distinct" | "toset" | "tolist")
        }
        _ => is_loop(step),
    };
    let user = readers().filter_map(Stop::step).find(|step| !passes(step));
    let is_list = trail.stops[at].step().is_some_and(is_loop) || user.is_some_and(takes_list);
    (if is_list { Type::list(Type::Dynamic) } else { Type::String }, true)
}

/// Prefixes and lengths that the code itself suggests.
struct Clues {
    prefixes: Vec<String>,
    lengths: Vec<usize>,
}

impl Clues {
    fn of(planner: Planner, trail: &Trail) -> Clues {
        let tested = trail.stops.iter().filter_map(Stop::step).filter(|step| step.action == Action::Call("startswith"));
        let tested = tested.filter_map(|step| step.operands.get(1)).filter(|(prefix, _)| !prefix.holds_secret());
        let tested: Vec<String> = tested.filter_map(|(prefix, _)| Some(decisive_prefix(prefix.as_str()?))).collect();
        let inputs: Vec<Value> = trail.origins().take(4).filter_map(|(_, it)| input_behind(planner, it)).collect();
        let texts = || inputs.iter().filter_map(Value::as_str);
        let (likely, unlikely): (Vec<_>, Vec<_>) =
            tested.into_iter().partition(|prefix| texts().all(|text| text.starts_with(prefix)));
        let first_word = |text: &str| Some(text[..=text.find(['-', ':', '/', '_', '.'])?].to_owned());
        let usual = trail.origins().take(4).filter_map(|(_, origin)| usual_prefix(&origin.address));
        let seen = texts().filter_map(first_word).chain(texts().map(str::to_owned)).chain(usual);
        let invented = tests_only_for_absence(trail).then(|| "id-".to_owned());
        Clues {
            prefixes: first_few(likely.into_iter().chain(seen).chain(unlikely).chain(invented).collect()),
            lengths: inputs.iter().filter_map(Value::member_count).collect(),
        }
    }

    fn assumptions(&self, stop: &Stop, span: Span, (ty, is_implied): (Type, bool)) -> Vec<Assumption> {
        let mut facts = Vec::new();
        if ty == Type::String {
            facts.extend(self.prefixes.iter().cloned().map(Fact::Prefix));
        }
        if let Some(kind) = ty.is_collection().then(|| ty.keyword()) {
            let lengths = own_length(stop)
                .into_iter()
                .chain(self.lengths.iter().copied())
                .chain([1, 2])
                .filter(|&length| length > 0);
            facts.push(Fact::NotEmpty(kind));
            facts.extend(first_few(lengths.collect()).into_iter().map(|length| Fact::Length(kind, length)));
        }
        let with = |stated, fact, not_null| Assumption { span, stated, fact, not_null };
        let may_be_null = !stop.value.is_surely_not_null();
        // Validation sees a module's outputs and a repeated resource without their types.
        let stated = (ty, is_implied);
        let can_be_stated = !stated.0.has_missing()
            && !stated.0.has_dynamic()
            && (!stop.value.holds_secret() || stated.0.is_primitive());
        let bare = [Some(with(None, None, true)), can_be_stated.then(|| with(Some(stated), None, true))];
        let refined = facts.into_iter().flat_map(|fact| {
            [Some(with(None, Some(fact.clone()), false)), may_be_null.then(|| with(None, Some(fact), true))]
        });
        bare.into_iter().filter(|_| may_be_null).chain(refined).flatten().collect()
    }
}

/// Whether each string that an unknown is compared with stands for "none". Against a real value, an
/// invented prefix would settle the comparison by chance.
fn tests_only_for_absence(trail: &Trail) -> bool {
    const ABSENT: [&str; 12] =
        ["", "-", "none", "null", "nil", "unset", "empty", "missing", "default", "disabled", "n/a", "unknown"];
    let comparisons = trail.stops.iter().filter_map(Stop::step).filter(|step| matches!(step.action, Action::Binary(_)));
    let mut compared = comparisons.flat_map(|step| &step.operands).filter_map(|(operand, _)| operand.as_str());
    let is_fallback = |text: &str| {
        let calls = trail.stops.iter().filter_map(Stop::step).filter(|step| matches!(step.action, Action::Call(_)));
        calls.flat_map(|step| &step.operands).any(|(operand, _)| operand.as_str() == Some(text))
    };
    trail.origins().all(|(_, origin)| origin.address.ends_with(".id"))
        || compared.all(|text| ABSENT.contains(&&*text.to_lowercase()) || is_fallback(text))
}

fn first_few<T: PartialEq>(all: Vec<T>) -> Vec<T> {
    all.into_iter().fold(Vec::new(), |mut few, item| {
        if few.len() < 4 && !few.contains(&item) {
            few.push(item);
        }
        few
    })
}

/// A promised prefix loses its last character unless that is a delimiter, so a test of it may need one more.
fn decisive_prefix(tested: &str) -> String {
    if crate::value::text::safe_prefix(tested) == tested { tested.to_owned() } else { format!("{tested}-") }
}

fn usual_prefix(address: &Text) -> Option<String> {
    let kinds =
        [("aws_vpc.", "vpc-"), ("aws_subnet.", "subnet-"), ("aws_security_group.", "sg-"), ("aws_instance.", "i-")];
    let of_id = kinds.into_iter().find(|(kind, _)| address.contains(kind) && address.ends_with(".id"));
    of_id.map(|(_, prefix)| prefix).or(address.ends_with("arn").then_some("arn:")).map(str::to_owned)
}

/// How many elements a call would give if none of its unknowns turned out empty or equal.
fn own_length(stop: &Stop) -> Option<usize> {
    let step = stop.step()?;
    match step.action {
        Action::Call("cidrsubnets") => Some(step.operands.len() - 1),
        Action::Call(_) => {
            let items = step.operands.first().filter(|(list, _)| !list.holds_secret())?.0.as_sequence()?;
            Some(items.iter().filter(|item| !item.is_null() && item.as_str() != Some("")).count())
        }
        _ => None,
    }
}

/// The known `input` that the `output` of a `terraform_data` will become.
pub(super) fn input_behind(planner: Planner, origin: &Origin) -> Option<Value> {
    let resource = origin.address.strip_suffix(".output").filter(|resource| resource.contains("terraform_data."))?;
    let source = planner.world.sources.add(None, format!("{resource}.input"));
    let input = planner.scope(&planner.run.root).answer(&parse_expression(&source, 0..source.text.len()).ok()?).ok()?;
    (input.is_wholly_known() && !input.holds_secret()).then_some(input)
}
