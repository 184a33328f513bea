//! How one step lets an unknown spread: the patterns that people run into.

use presume_parser::ast::BinaryOp;

use crate::value::{Action, Derivation, Kind, Refinements, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mechanism {
    /// With the side that is unknown.
    NullCheck(&'static str),
    /// A comparison with a known value, such as `""`.
    Comparison,
    /// `>=` or `<=` with the very bound that is known.
    InclusiveBound,
    /// With what the argument had.
    Try(&'static str),
    Can,
    /// With the function that made the set, if one did.
    SetOfUnknowns(Option<&'static str>),
    /// A function whose result has less than its argument, and what that is.
    Dropped(&'static str, &'static str),
    /// A function that makes a collection out of an unknown.
    NoLength(&'static str),
    UnknownLength,
    Prefix,
    Coalesce,
    Splat,
    HiddenResults,
    Loop,
    Filter,
    Key,
    /// With whether the argument had refinements.
    Provider(bool),
    Expansion,
}

impl Mechanism {
    /// What `step`, which gave `result`, did with its operand at `position`.
    pub(crate) fn of(step: &Derivation, result: &Value, position: usize) -> Option<Mechanism> {
        let operand = &step.operands[position].0;
        let other = step.operands.get(position ^ 1).map(|(other, _)| other);
        let side = if position == 0 { "left" } else { "right" };
        match step.action {
            Action::Binary(BinaryOp::Equal | BinaryOp::NotEqual) => match other? {
                other if other.is_null() => Some(Mechanism::NullCheck(side)),
                other => other.is_wholly_known().then_some(Mechanism::Comparison),
            },
            Action::Binary(op @ (BinaryOp::GreaterOrEqual | BinaryOp::LessOrEqual)) => {
                let is_lower = (op == BinaryOp::GreaterOrEqual) == (position == 0);
                let bound = operand.range().lower.filter(|_| is_lower)?;
                bound.value.equals(other?.as_number()?).then_some(Mechanism::InclusiveBound)
            }
            Action::Call(name) => Mechanism::of_call(name, operand, result),
            Action::Conditional if position == 0 => step.operands[1..]
                .iter()
                .any(|(side, _)| side.member_count().is_some())
                .then_some(Mechanism::HiddenResults),
            Action::Access if operand.ty().is_primitive() && result.ty() == Type::Dynamic && position == 0 => {
                Some(Mechanism::Splat)
            }
            Action::Collect(name) => Some(Mechanism::SetOfUnknowns(Some(name))),
            Action::Loop => Some(Mechanism::Loop),
            Action::Filter => Some(Mechanism::Filter),
            Action::Key => Some(Mechanism::Key),
            Action::Provider => Some(Mechanism::Provider(operand.range() != Refinements::NONE)),
            Action::Expansion => Some(Mechanism::Expansion),
            _ => None,
        }
    }

    fn of_call(name: &'static str, operand: &Value, result: &Value) -> Option<Mechanism> {
        let shape = match operand.kind() {
            Kind::Map(_) | Kind::Object(_) => Some("the keys"),
            Kind::List(_) | Kind::Tuple(_) => Some("the length"),
            _ => None,
        };
        let (had, has) = (operand.range(), result.range());
        let gives_collection = !result.ty().is_primitive();
        match name {
            "try" => Some(Mechanism::Try(shape.unwrap_or(if had.not_null { "not-null" } else { "the type" }))),
            "can" => Some(Mechanism::Can),
            "length" => (!operand.is_known()).then_some(Mechanism::UnknownLength),
            "coalesce" => Some(Mechanism::Coalesce),
            "startswith" => Some(Mechanism::Prefix),
            "zipmap" => Some(Mechanism::Dropped(name, "the keys")),
            "jsondecode" | "yamldecode" | "csvdecode" => Some(Mechanism::NoLength(name)),
            _ if name.starts_with("assume") => None,
            _ if gives_collection && let Some(shape) = shape => Some(Mechanism::Dropped(name, shape)),
            _ if !had.prefix.is_empty() && has.prefix.is_empty() && !operand.is_known() => {
                Some(Mechanism::Dropped(name, "the prefix"))
            }
            _ if gives_collection && had.min_length > has.min_length => Some(Mechanism::Dropped(name, "the length")),
            _ if result.ty().is_collection() && !operand.ty().is_collection() => Some(Mechanism::NoLength(name)),
            _ => None,
        }
    }

    /// Whether more was known before this step than after it.
    pub(crate) fn loses(self) -> bool {
        use Mechanism::*;
        matches!(
            self,
            InclusiveBound
                | Try(_)
                | Can
                | SetOfUnknowns(_)
                | Dropped(..)
                | NoLength(_)
                | HiddenResults
                | Filter
                | Key
                | Provider(true)
        )
    }

    pub(crate) fn note(self) -> String {
        match self {
            Mechanism::NullCheck(side) => format!("the {side} side may be null"),
            Mechanism::Comparison => "the two may or may not be equal".into(),
            Mechanism::InclusiveBound => "OpenTofu cannot decide a bound that is included".into(),
            Mechanism::Try(what @ ("the keys" | "the length")) => format!("try dropped {what}: a part is unknown"),
            Mechanism::Try(what) => format!("try dropped {what}"),
            Mechanism::Can => "can is unknown if any part of its argument is".into(),
            Mechanism::SetOfUnknowns(name) => {
                format!("{} of unknowns has no keys or exact length", name.unwrap_or("a set"))
            }
            Mechanism::Dropped(name, what) => format!("{name} lost {what}"),
            Mechanism::NoLength(name) if name.ends_with("decode") => format!("{name} of an unknown is wholly unknown"),
            Mechanism::NoLength("toset") => "toset of an unknown has no keys".into(),
            Mechanism::NoLength(name) => format!("{name} of an unknown has no length"),
            Mechanism::UnknownLength => "the length is not known".into(),
            Mechanism::Prefix => "too little of the prefix is known".into(),
            Mechanism::Coalesce => "coalesce stops at an unknown argument".into(),
            Mechanism::Splat => "[*] gives no element if it is null".into(),
            Mechanism::HiddenResults => "an unknown condition hides both results".into(),
            Mechanism::Loop => "a for over an unknown is unknown".into(),
            Mechanism::Filter => "an unknown if hides all elements".into(),
            Mechanism::Key => "one unknown key hides all keys".into(),
            Mechanism::Provider(true) => "refinements do not survive a provider".into(),
            Mechanism::Provider(false) => "read back from this argument".into(),
            Mechanism::Expansion => "decides which instances there are".into(),
        }
    }
}
