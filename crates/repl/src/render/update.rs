//! What an input gave: values with their facts, conditions, and the changes that followed.

use presume_eval::value::Value;
use presume_eval::workspace::{Change, ConditionResult, ConditionStatus, Update};
use presume_parser::Diagnostic;
use unicode_width::UnicodeWidthStr;

use super::{Channel, Page, Role, excerpt, facts, origin, value};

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
    let (changes, others) = page.fold_anywhere(&update.changes);
    changes.iter().for_each(|change| write_change(page, change));
    write_others(page, others, "changes");
    origin::write_supply_hints(page, results.iter().filter_map(|entry| entry.value.as_ref().ok()));
}

fn write_others(page: &mut Page, count: usize, what: &str) {
    if count > 0 {
        page.comment(&format!("… and {count} more {what}"));
    }
}

fn write_change(page: &mut Page, Change { address, before, after }: &Change) {
    let reveal = page.view.reveal;
    let describe = |side: &Result<Value, Diagnostic>, in_full: bool| match side {
        Err(error) if after.is_err() && (in_full || before.is_ok()) => format!("error: {}", error.summary),
        Err(_) => "error".to_owned(),
        Ok(value) if value.is_known() => facts::brief(value, reveal),
        Ok(value) if in_full => {
            let facts: Vec<_> =
                [facts::status(value).to_owned()].into_iter().chain(facts::refinements(value, reveal)).collect();
            facts.join(" · ")
        }
        Ok(value) => facts::status(value).to_owned(),
    };
    // The shortest description that tells the two sides apart.
    let sides = [false, true].into_iter().map(|in_full| [before, after].map(|side| describe(side, in_full)));
    let text = match sides.into_iter().find(|[before, after]| before != after) {
        Some([before, after]) => {
            let needed = address.width() + before.width() + after.width() + "# :  > ".len();
            let gap = if page.view.width.is_some_and(|width| needed > width) { "\n#   " } else { " " };
            format!("{before}{gap}→ {after}")
        }
        None if after.is_err() => "fails in another way".to_owned(),
        None => "changed".to_owned(),
    };
    let role = if after.is_err() { Role::Error } else { Role::Comment };
    page.results().line(role, format_args!("# {address}: {text}"));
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
