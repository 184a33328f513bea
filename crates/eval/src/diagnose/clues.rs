//! Prefixes and lengths that the code itself suggests.

use presume_parser::parse_expression;

use super::Trail;
use super::assumption::Fact;
use super::trail::Stop;
use crate::plan::Planner;
use crate::value::text::safe_prefix;
use crate::value::{Action, Derivation, Origin, Type, Value};

/// How many origins are looked at, and how many prefixes or lengths are tried.
const FEW: usize = 4;

pub(super) struct Clues {
    /// What `startswith` tests for.
    tested: Vec<String>,
    /// What the origins are known or wont to start with.
    seen: Vec<String>,
    /// The origins' values after apply, where the configuration shows them.
    inputs: Vec<Value>,
    /// The numbers that something is compared with.
    thresholds: Vec<usize>,
    /// Each string that an unknown is compared with stands for "none". Against a real value, a
    /// made-up prefix would settle the comparison by chance.
    tests_for_absence: bool,
}

impl Clues {
    pub(crate) fn of(planner: Planner, trail: &Trail) -> Clues {
        let operands = |wanted: fn(&Action) -> bool| {
            let steps = trail.stops.iter().filter_map(Stop::step).filter(move |step| wanted(&step.action));
            steps.flat_map(|step| &step.operands).map(|(operand, _)| operand)
        };
        let open = |wanted| operands(wanted).filter(|operand| !operand.holds_secret());
        let origins = || trail.origins().take(FEW).map(|(_, origin)| origin);
        let inputs: Vec<Value> = origins().filter_map(|origin| input_behind(planner, origin)).collect();
        let first_word = |text: &str| Some(text[..=text.find(['-', ':', '/', '_', '.'])?].to_owned());
        let is_comparison = |action: &Action| matches!(action, Action::Binary(_));
        let is_fallback =
            |text| operands(|action| matches!(action, Action::Call(_))).any(|it| it.as_str() == Some(text));
        Clues {
            tested: open(|action| *action == Action::Call("startswith"))
                .filter_map(Value::as_str)
                .map(decisive)
                .collect(),
            seen: inputs
                .iter()
                .filter_map(Value::as_str)
                .filter_map(first_word)
                .chain(origins().filter_map(usual_prefix))
                .collect(),
            thresholds: open(is_comparison).filter_map(|it| it.as_number()?.to_i64()?.try_into().ok()).collect(),
            tests_for_absence: trail.origins().all(|(_, origin)| origin.address.ends_with(".id"))
                || operands(is_comparison)
                    .filter_map(Value::as_str)
                    .all(|text| means_absent(text) || is_fallback(text)),
            inputs,
        }
    }

    /// What might be promised of a stop, the most modest first. `is_origin` tells that it is an origin's own value.
    pub(crate) fn facts(&self, stop: &Stop, ty: &Type, is_origin: bool) -> Vec<Fact> {
        if *ty == Type::String {
            return self.prefixes(is_origin).into_iter().map(Fact::Prefix).collect();
        }
        if !ty.is_collection() {
            return Vec::new();
        }
        let likely =
            stop.step().and_then(own_length).into_iter().chain(self.inputs.iter().filter_map(Value::member_count));
        let (kind, likely) = (ty.keyword(), first_few(likely.filter(|&length| length > 0)));
        let thresholds = first_few(self.thresholds.iter().copied());
        let above =
            thresholds.iter().filter(|&&bound| bound > 0 && likely.first().is_none_or(|&length| length > bound));
        let below =
            thresholds.iter().filter(|&&bound| bound > 1 && likely.first().is_none_or(|&length| length < bound));
        let bounds =
            above.map(|bound| Fact::AtLeast(kind, bound + 1)).chain(below.map(|bound| Fact::AtMost(kind, bound - 1)));
        let exact =
            first_few(likely.iter().copied().chain([1, 2])).into_iter().map(|length| Fact::Length(kind, length));
        [Fact::AtLeast(kind, 1)].into_iter().chain(bounds).chain(exact).collect()
    }

    fn prefixes(&self, is_origin: bool) -> Vec<String> {
        let inputs = || self.inputs.iter().filter_map(Value::as_str);
        let (likely, unlikely): (Vec<_>, Vec<_>) =
            self.tested.iter().cloned().partition(|prefix| inputs().all(|input| input.starts_with(prefix)));
        let seen = self.seen.iter().filter(|_| is_origin || self.tests_for_absence).cloned();
        let whole = inputs().filter(|_| is_origin).map(str::to_owned);
        let made_up = self.tests_for_absence.then(|| "id-".to_owned());
        first_few(likely.into_iter().chain(seen).chain(whole).chain(unlikely).chain(made_up))
    }
}

fn first_few<T: PartialEq>(all: impl Iterator<Item = T>) -> Vec<T> {
    all.fold(Vec::new(), |mut few, item| {
        if few.len() < FEW && !few.contains(&item) {
            few.push(item);
        }
        few
    })
}

fn means_absent(text: &str) -> bool {
    ["", "-", "none", "null", "nil", "unset", "empty", "missing", "default", "disabled", "n/a", "unknown"]
        .contains(&&*text.to_lowercase())
}

/// A promised prefix loses its last character unless that is a delimiter, so a test of it may need one more.
fn decisive(tested: &str) -> String {
    if safe_prefix(tested) == tested { tested.to_owned() } else { format!("{tested}-") }
}

fn usual_prefix(Origin { address, .. }: &Origin) -> Option<String> {
    let kinds =
        [("aws_vpc.", "vpc-"), ("aws_subnet.", "subnet-"), ("aws_security_group.", "sg-"), ("aws_instance.", "i-")];
    let of_id = kinds.into_iter().find(|(kind, _)| address.contains(kind) && address.ends_with(".id"));
    of_id.map(|(_, prefix)| prefix).or(address.ends_with("arn").then_some("arn:")).map(str::to_owned)
}

/// How many elements a call would give if none of its unknowns turned out empty or equal.
fn own_length(step: &Derivation) -> Option<usize> {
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
