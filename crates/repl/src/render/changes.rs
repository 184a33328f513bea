//! The values that followed an edit.

use std::collections::HashMap;

use presume_eval::value::{Need, Value};
use presume_eval::workspace::Change;
use presume_parser::Diagnostic;
use unicode_width::UnicodeWidthStr;

use super::update::write_others;
use super::{Channel, Extent, Page, Role, counted, cut, facts, some_of};

/// Writes each new error once with all that now have it, and then the other changes.
pub fn write(page: &mut Page, changes: &[Change]) {
    let (mut groups, mut by_error) = (Vec::<Vec<&Change>>::new(), HashMap::new());
    for change in changes {
        match &change.after {
            Err(error) if page.view.extent != Extent::All => match *by_error.entry(error).or_insert(groups.len()) {
                at if at < groups.len() => groups[at].push(change),
                _ => groups.push(vec![change]),
            },
            _ => groups.push(vec![change]),
        }
    }
    groups.sort_by_key(|group| group[0].after.is_ok());
    let (shown, _) = page.fold_anywhere(&groups);
    for group in shown {
        write_change(page, group[0]);
        if let Err(error) = &group[0].after {
            write_cause(page, error, &group[1..]);
        }
    }
    write_others(page, groups[shown.len()..].iter().map(Vec::len).sum(), "changes");
}

fn write_cause(page: &mut Page, error: &Diagnostic, followers: &[&Change]) {
    let place = error.span.and_then(|span| page.place(span)).map(|place| place + ": ").unwrap_or_default();
    let cause = format!("{place}{}", page.discreet(error).detail.trim_end());
    let addresses: Vec<&str> = followers.iter().map(|change| change.address.as_str()).collect();
    let also = (!addresses.is_empty()).then(|| format!("failing with it: {}", some_of(&addresses)));
    page.is_shortened |= also.as_ref().is_some_and(|also| also.ends_with(" more"));
    for line in [cause].into_iter().chain(also).filter(|line| !line.is_empty()) {
        page.paragraph(Channel::Results, (Role::Comment, "#   "), Role::Comment, &line);
    }
}

fn write_change(page: &mut Page, Change { address, before, after }: &Change) {
    let reveal = page.view.reveal;
    let describe = |side: &Result<Value, Diagnostic>, in_full: bool| match side {
        Err(error) if after.is_err() && (in_full || before.is_ok()) => {
            format!("error: {}", page.discreet(error).summary)
        }
        Err(_) => "error".to_owned(),
        Ok(value) if !in_full && let Some(count) = counted_unknowns(value) => count,
        Ok(value) if value.is_known() => facts::brief(value, reveal),
        Ok(value) if in_full => {
            [vec![facts::status(value).to_owned()], facts::refinements(value, reveal)].concat().join(" · ")
        }
        Ok(value) => facts::status(value).to_owned(),
    };
    // The shortest description that tells the two sides apart.
    let sides = [false, true].into_iter().map(|in_full| [before, after].map(|side| describe(side, in_full)));
    let width = page.view.width.unwrap_or(usize::MAX);
    let text = match sides.into_iter().find(|[before, after]| before != after) {
        Some([before, after]) => match format!("# {address}: {before} → {after}") {
            line if line.width() <= width => line,
            _ => {
                let room = width.saturating_sub(address.width() + "# : ".len()).max(8);
                format!("# {address}: {}\n{}", cut(before, room), cut(format!("#   → {after}"), width))
            }
        },
        None if after.is_err() => format!("# {address}: fails in another way"),
        None => format!("# {address}: changed"),
    };
    page.results().line(if after.is_err() { Role::Error } else { Role::Comment }, text);
}

/// `[3 unknowns]`, for a sequence that holds nothing but unknowns of one kind.
fn counted_unknowns(value: &Value) -> Option<String> {
    let items = value.as_sequence().filter(|items| !items.is_empty() && !value.marks().is_secret())?;
    let all = |undecided| items.iter().all(|item| !item.is_known() && item.is_undecided(Need::Whole) == undecided);
    let noun = [(false, "unknown"), (true, "undecided value")].into_iter().find(|&(undecided, _)| all(undecided))?.1;
    Some(format!("[{}]", counted(items.len(), noun)))
}
