//! The `assume*` calls around one expression, as code and as a promise.

use presume_parser::{Span, quote};

use super::spot::Spot;
use crate::value::{Type, Value};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fact {
    Prefix(String),
    /// Each with the kind of collection.
    AtLeast(&'static str, usize),
    AtMost(&'static str, usize),
    Length(&'static str, usize),
}

impl Fact {
    pub(crate) fn holds_for(&self, value: &Value) -> bool {
        match self {
            Fact::Prefix(prefix) => value.as_str().is_none_or(|text| text.starts_with(prefix)),
            Fact::AtLeast(_, length) => value.member_count().is_none_or(|count| count >= *length),
            Fact::AtMost(_, length) => value.member_count().is_none_or(|count| count <= *length),
            Fact::Length(_, length) => value.member_count().is_none_or(|count| count == *length),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Assumption {
    pub spot: Spot,
    /// Code that would break the promise on purpose with other settings.
    pub risk: Option<Span>,
    /// What `convert` states first, and whether that is a guess.
    pub stated: Option<(Type, bool)>,
    pub fact: Option<Fact>,
    pub not_null: bool,
}

impl Assumption {
    /// Both in one, unless that would take back a part of `earlier` or add nothing to it.
    pub(crate) fn added_to(self, earlier: &Assumption) -> Option<Assumption> {
        let fact = match (&earlier.fact, self.fact) {
            (fact, None) => fact.clone(),
            (None, fact) | (Some(Fact::AtLeast(_, 1)), fact @ Some(Fact::Length(..))) => fact,
            _ => return None,
        };
        let not_null = self.not_null || earlier.not_null;
        let is_more = (&fact, not_null) != (&earlier.fact, earlier.not_null);
        let stated = earlier.stated.clone().or(self.stated);
        (is_more && self.spot == earlier.spot).then_some(Assumption { stated, fact, not_null, ..earlier.clone() })
    }

    /// The text before and after the expression.
    pub(crate) fn texts(&self) -> (String, String) {
        let convert = self.stated.as_ref().map(|(ty, _)| ("convert".to_owned(), format!(", {ty}")));
        let fact = self.fact.as_ref().map(|fact| match fact {
            Fact::Prefix(prefix) => ("assumestringprefix".to_owned(), format!(", {}", quote(prefix))),
            Fact::AtLeast(kind, length) => (format!("assume{kind}lengthmin"), format!(", {length}")),
            Fact::AtMost(kind, length) => (format!("assume{kind}lengthmax"), format!(", {length}")),
            Fact::Length(kind, length) => (format!("assume{kind}length"), format!(", {length}, {length}")),
        });
        let calls = [convert, fact, self.not_null.then(|| ("assumenotnull".to_owned(), String::new()))];
        let wrap = |(before, after), (name, rest)| (format!("{name}({before}"), format!("{after}{rest})"));
        calls.into_iter().flatten().fold(Default::default(), wrap)
    }

    /// What it promises of the expression, as the end of a sentence.
    pub(crate) fn promise(&self) -> String {
        let has =
            |bound, length: &usize| format!("has {bound} {length} element{}", if *length == 1 { "" } else { "s" });
        let fact = self.fact.as_ref().map(|fact| match fact {
            Fact::Prefix(prefix) => format!("starts with {}", quote(prefix)),
            Fact::AtLeast(_, 1) => "is never empty".to_owned(),
            Fact::AtLeast(_, length) => has("at least", length),
            Fact::AtMost(_, length) => has("at most", length),
            Fact::Length(_, length) => has("exactly", length),
        });
        let ty = self.stated.as_ref().map(|(ty, _)| format!("is {}", ty.with_article()));
        let all = [ty, self.not_null.then(|| "is never null".to_owned()), fact];
        all.into_iter().flatten().collect::<Vec<_>>().join(" and ")
    }

    /// Whether it rests on a prefix or a number that only the author can know.
    pub(crate) fn invents(&self) -> bool {
        !matches!(self.fact, None | Some(Fact::AtLeast(_, 1)))
    }

    /// The part of it that the author must replace or confirm.
    pub(crate) fn example(&self) -> Option<String> {
        match (&self.fact, &self.stated) {
            (Some(Fact::Prefix(prefix)), _) => Some(format!("the prefix {}", quote(prefix))),
            (Some(Fact::AtLeast(_, length) | Fact::AtMost(_, length) | Fact::Length(_, length)), _)
                if self.invents() =>
            {
                Some(format!("the length {length}"))
            }
            (_, Some((ty, true))) => Some(format!("the type {ty}")),
            _ => None,
        }
    }
}
