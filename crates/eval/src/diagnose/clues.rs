//! Prefixes and lengths that the code itself suggests.

use super::assumption::Fact;
use super::candidates::{sole_member_type, sources, step_of};
use super::trail::Stop;
use super::{Trail, code};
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

    /// What might be promised of a stop, the most modest first. `is_origin` tells that it is an origin's own
    /// value, and `inputs` what that will be.
    pub(crate) fn facts(&self, stop: &Stop, ty: &Type, is_origin: bool, inputs: &[Value]) -> Vec<Fact> {
        let kind = match ty {
            Type::String => return self.prefixes(is_origin, inputs).into_iter().map(Fact::Prefix).collect(),
            Type::Tuple(_) if stop.value.has_dynamic_type() => "list",
            Type::Object(_) if stop.value.has_dynamic_type() && sole_member_type(ty).is_some() => "map",
            _ if ty.is_collection() => ty.keyword(),
            _ => return Vec::new(),
        };
        let own = sources(stop.value).filter_map(step_of).find_map(own_length).filter(|_| !stop.value.holds_secret());
        let likely = own.into_iter().chain(inputs.iter().chain(&self.inputs).filter_map(Value::member_count));
        let likely = first_few(likely.filter(|&length| length > 0));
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

    fn prefixes(&self, is_origin: bool, own: &[Value]) -> Vec<String> {
        let inputs = || if own.is_empty() { &self.inputs[..] } else { own }.iter().filter_map(Value::as_str);
        let (likely, unlikely): (Vec<_>, Vec<_>) =
            self.tested.iter().cloned().partition(|prefix| inputs().all(|input| input.starts_with(prefix)));
        let seen = own.iter().filter_map(Value::as_str).filter_map(first_word).chain(self.seen.iter().cloned());
        let seen = seen.filter(|_| is_origin || self.tests_for_absence);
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

fn first_word(text: &str) -> Option<String> {
    Some(text[..=text.find(['-', ':', '/', '_', '.'])?].to_owned())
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
        Action::Call("split") => {
            let joined = sources(&step.operands.get(1)?.0).last().and_then(step_of)?;
            let list = joined.operands.get(1).filter(|_| joined.action == Action::Call("join"))?;
            list.0.member_count().filter(|_| !list.0.holds_secret())
        }
        Action::Call(_) | Action::Conversion => {
            let items = step.operands.first().filter(|(list, _)| !list.holds_secret())?.0.as_sequence()?;
            Some(items.iter().filter(|item| !item.is_null() && item.as_str() != Some("")).count())
        }
        _ => None,
    }
}

/// The known `input` that the `output` of a `terraform_data` will become.
pub(super) fn input_behind(planner: Planner, origin: &Origin) -> Option<Value> {
    let resource = origin.address.strip_suffix(".output").filter(|resource| resource.contains("terraform_data."))?;
    let input = planner
        .scope(&planner.run.root)
        .answer(&code::parse(planner.world, None, format!("{resource}.input"))?)
        .ok()?;
    (input.is_wholly_known() && !input.holds_secret()).then_some(input)
}
