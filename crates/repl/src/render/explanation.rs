//! The ways from an unknown value to its origins, as a tree.

use presume_eval::workspace::{Explanation, Hop};

use super::{Channel, Markup, Page, Role, cut, excerpt, origin, table};

const LONGEST_CODE: usize = 38;
/// How many ways are shown where they fork.
const MOST_BRANCHES: usize = 4;

/// `subject` is the address that was asked about, which needs no hop of its own.
pub fn write(page: &mut Page, channel: Channel, indent: usize, explanation: &Explanation, subject: Option<&str>) {
    let hops = match &explanation.hops[..] {
        [only] if only.address.is_some() && only.address.as_deref() == subject => &only.next,
        all => all,
    };
    let mut rows = Vec::new();
    add_branches(page, hops, "", &mut rows);
    let width = page.view.width;
    table::write(&rows, indent, width, page.to(channel));
}

fn add_branches(page: &mut Page, hops: &[Hop], margin: &str, rows: &mut Vec<Vec<Markup>>) {
    let shown = if page.view.extent == super::Extent::All { hops.len() } else { hops.len().min(MOST_BRANCHES) };
    for (at, first) in hops[..shown].iter().enumerate() {
        let (fork, trunk) = if at + 1 == hops.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        let (inner, mut hop) = (format!("{margin}{trunk}"), first);
        rows.push(row(page, &format!("{margin}{fork}"), hop));
        while let [only] = &hop.next[..] {
            hop = only;
            rows.push(row(page, &format!("{inner}← "), hop));
        }
        add_branches(page, &hop.next, &inner, rows);
    }
    if shown < hops.len() {
        page.is_shortened = true;
        rows.push(vec![Markup::of(Role::Comment, format_args!("{margin}└─ … and {} more", hops.len() - shown))]);
    }
}

fn row(page: &Page, lead: &str, hop: &Hop) -> Vec<Markup> {
    let mut label = Markup::of(Role::Comment, lead);
    let mut note = hop.note.clone();
    match (&hop.origins[..], &hop.address, hop.span) {
        ([first, others @ ..], ..) => {
            label.put(if first.reason.is_undecided() { Role::Undecided } else { Role::Unknown }, &first.address);
            if !others.is_empty() {
                label.put(Role::Comment, format_args!(" and {} more", others.len()));
            }
            let reason = origin::reason(first);
            note = Some(reason.strip_prefix("is ").unwrap_or(&reason).to_owned());
        }
        (_, Some(address), _) => _ = label.put(Role::Code, address),
        (.., Some(span)) => _ = label.put(Role::Plain, cut(excerpt::inline(page, span, usize::MAX), LONGEST_CODE)),
        _ => _ = label.put(Role::Comment, "…"),
    }
    let place = hop.span.and_then(|span| page.place(span)).unwrap_or_default();
    let note = match note {
        Some(note) if hop.loses => Markup::of(Role::Warning, format_args!("! {note}")),
        note => Markup::of(Role::Plain, note.unwrap_or_default()),
    };
    let cells = [label, Markup::of(Role::Comment, place), note];
    cells.into()
}
