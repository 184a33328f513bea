//! Named values as a table of type, status and refinements.

use presume_eval::value::{Need, Status, Value};
use presume_parser::Diagnostic;

use super::{Markup, Page, Role, cut, facts, table};

/// How many of the unknowns inside one value get a row on a terminal.
const INNER_ROWS: usize = 3;
/// How many get one elsewhere. A value with shared parts can hold millions.
const MOST_INNER_ROWS: usize = 1000;
/// A value cut shorter than this says too little, and goes on a line of its own instead.
const SHORTEST_VALUE: usize = 8;
/// Even `list(string)` needs this much.
const SHORTEST_TYPE: usize = 12;

pub type Named<'a> = (&'a str, Result<&'a Value, &'a Diagnostic>);

/// Writes a row for each value, and under it a row for each unknown inside.
pub fn write<'a>(page: &mut Page, indent: usize, values: impl Iterator<Item = Named<'a>>) {
    let values: Vec<_> = values.collect();
    let names: Vec<_> = values.iter().map(|(name, _)| vec![Markup::of(Role::Code, name)]).collect();
    let taken = indent + table::columns(&names).iter().sum::<usize>() + "  partly known  may be null".len();
    let type_room = page.view.room().map(|width| width.saturating_sub(taken).min(width * 3 / 10).max(SHORTEST_TYPE));
    let mut rows = Vec::new();
    for (name, value) in values {
        let name = Markup::of(Role::Code, name);
        match value {
            Ok(value) => {
                rows.push(row(page, name, value, type_room));
                add_inner_rows(page, value, type_room, &mut rows);
            }
            Err(error) => {
                let summary = Markup::of(Role::Plain, &error.summary);
                rows.push(vec![name, Markup::default(), Markup::of(Role::Error, "error"), summary]);
            }
        }
    }
    if let Some(width) = page.view.room() {
        cut_values(&mut rows, width.saturating_sub(indent));
    }
    let width = page.view.width;
    table::write(&rows, indent, width, page.results());
}

/// Cuts known values short where that keeps them on their row. Refinements are never cut.
fn cut_values(rows: &mut [Vec<Markup>], width: usize) {
    let room = width.saturating_sub(table::columns(rows).iter().take(3).sum());
    for row in rows.iter_mut().filter(|_| room >= SHORTEST_VALUE) {
        if let [_, _, status, value] = &mut row[..]
            && status.as_str() == "known"
        {
            *value = Markup::of(Role::Plain, cut(value.as_str().to_owned(), room));
        }
    }
}

fn row(page: &Page, name: Markup, value: &Value, type_room: Option<usize>) -> Vec<Markup> {
    let reveal = page.view.reveal;
    let role = match value.status() {
        Status::Known => Role::Plain,
        _ if value.is_undecided(Need::Whole) => Role::Undecided,
        _ => Role::Unknown,
    };
    let is_spelt_out = value.is_wholly_known() && (reveal || !value.marks().is_secret());
    let mut about = facts::refinements(value, reveal);
    about.splice(..0, is_spelt_out.then(|| facts::brief(value, reveal)));
    let ty = facts::type_text(value, reveal, type_room);
    let about = Markup::of(Role::Plain, about.join(" · "));
    vec![name, Markup::of(Role::Plain, ty), Markup::of(role, facts::status(value)), about]
}

fn is_same_unknown(a: &Value, b: &Value) -> bool {
    !a.is_known() && a.as_open().is_none() && a.is_identical(b) && facts::status(a) == facts::status(b)
}

fn add_inner_rows(page: &Page, value: &Value, type_room: Option<usize>, rows: &mut Vec<Vec<Markup>>) {
    let room = if page.view.room().is_some() { INNER_ROWS } else { MOST_INNER_ROWS };
    let mut count = 0;
    let mut pending = vec![(String::new(), value)];
    while let Some((path, value)) = pending.pop() {
        let is_shown = page.view.reveal || !value.marks().is_secret();
        if let Some([first, rest @ ..]) = value.as_sequence()
            && is_shown
            && !rest.is_empty()
            && rest.iter().all(|other| is_same_unknown(first, other))
        {
            pending.push((format!("{path}[*]"), first));
        } else if value.is_known() && is_shown {
            let first = pending.len();
            let unknowns =
                value.members().filter(|(_, member)| !member.is_wholly_known() && member.as_open().is_none());
            // Those that are only counted need no path.
            let path_to = |key| if count < room { format!("{path}{key}") } else { String::new() };
            pending.extend(unknowns.map(|(key, member)| (path_to(key), member)));
            pending[first..].reverse();
        } else if !path.is_empty() || count > 0 {
            count += 1;
            rows.extend(
                (count <= room).then(|| row(page, Markup::of(Role::Comment, format!("  {path}")), value, type_room)),
            );
        }
    }
    if count > room {
        rows.push(vec![Markup::of(Role::Comment, format!("  … {} more", count - room))]);
    }
}
