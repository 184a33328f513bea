//! What an input gave: values with their facts, conditions, and the changes that followed.

use presume_eval::value::Value;
use presume_eval::workspace::{ConditionResult, ConditionStatus, Update};
use unicode_width::UnicodeWidthStr;

use super::{Channel, Page, Role, changes, excerpt, facts, origin, value};

/// Writes a value, and under it its type, status and refinements.
pub fn write_value(page: &mut Page, value: &Value) {
    let view = page.view;
    page.is_shortened |= value::write_annotated(value, &view, page.results());
    let mut facts = facts::refinements(value, view.reveal);
    facts.insert(0, facts::status(value).to_owned());
    let facts = facts.join(" · ");
    let room = view.room().map(|width| width.saturating_sub(facts.width() + 5).max(width / 3));
    let ty = facts::type_text(value, view.reveal, room);
    page.results().plain("\n").line(Role::Comment, format_args!("# {ty} · {facts}"));
}

/// Writes a value as `tofu console` does.
pub fn write_plain(page: &mut Page, value: &Value) {
    let reveal = page.view.reveal;
    let out = page.to(Channel::Exact);
    value::write_plain(value, reveal, out);
    out.plain("\n");
}

/// Writes the results, each after its address if `named`, then the conditions and the changes.
pub fn write(page: &mut Page, update: &Update, named: bool) {
    let (results, others) = page.fold(&update.results);
    for entry in results {
        match &entry.value {
            Ok(value) if named => {
                page.results().put(Role::Code, &entry.address).plain(" = ");
                write_value(page, value);
            }
            Ok(value) => write_value(page, value),
            Err(error) => page.diagnostic(error),
        }
    }
    write_others(page, others, "values");
    write_conditions(page, &update.conditions);
    changes::write(page, &update.changes);
    origin::write_supply_hints(page, results.iter().filter_map(|entry| entry.value.as_ref().ok()));
}

pub(super) fn write_others(page: &mut Page, count: usize, what: &str) {
    if count > 0 {
        page.comment(&format!("… and {count} more {what}"));
    }
}

/// Writes a line for each condition, the worst first if there are too many to show.
pub fn write_conditions(page: &mut Page, conditions: &[ConditionResult]) {
    let mut conditions: Vec<_> = conditions.iter().collect();
    if page.fold(&conditions).1 > 0 {
        conditions.sort_by_key(|condition| std::cmp::Reverse(condition.status));
    }
    let (shown, others) = page.fold(&conditions);
    for condition in shown {
        let (role, outcome) = outcome(condition.status);
        let used = condition.address.width() + outcome.len() + "# : condition : ".len();
        let room = page.view.room().map_or(120, |width| width.saturating_sub(used).max(24));
        let text = excerpt::inline(page, condition.span, room);
        page.results().put(Role::Comment, format_args!("# {}: condition ", condition.address)).put(role, outcome);
        page.results().line(Role::Comment, format_args!(": {text}"));
        if let Some(message) = &condition.message {
            page.paragraph(Channel::Results, (Role::Comment, "#   "), Role::Plain, message.trim_end());
        }
    }
    write_others(page, others, "conditions");
}

pub fn outcome(status: ConditionStatus) -> (Role, &'static str) {
    match status {
        ConditionStatus::Pass => (Role::Good, "passes"),
        ConditionStatus::Deferred => (Role::Unknown, "waits for apply"),
        ConditionStatus::Undecided => (Role::Undecided, "is undecided"),
        ConditionStatus::Fail => (Role::Error, "fails"),
    }
}
