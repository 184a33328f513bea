//! The ways from an unknown value to its origins, as a tree.

use presume_eval::workspace::{Explanation, Hop};
use unicode_width::UnicodeWidthStr;

use super::{Channel, Extent, Markup, Page, Role, excerpt, origin};

const LONGEST_CODE: usize = 48;
/// How many ways are shown where they fork.
const MOST_BRANCHES: usize = 4;

struct Row {
    label: Markup,
    /// The tree's lines, for a note that needs a line of its own.
    margin: String,
    note: Markup,
    place: Option<String>,
}

/// `subject` is the address that was asked about, which needs no hop of its own.
pub fn write(page: &mut Page, channel: Channel, explanation: &Explanation, subject: Option<&str>) {
    let hops = match &explanation.hops[..] {
        [only] if only.address.is_some() && only.address.as_deref() == subject => &only.next,
        all => all,
    };
    let mut rows = Vec::new();
    add_branches(page, hops, "", &mut rows);
    let width = page.view.width.unwrap_or(usize::MAX);
    let label_width = |row: &Row| row.label.as_str().width();
    let column = rows.iter().map(label_width).filter(|&used| used <= LONGEST_CODE).max().unwrap_or(0) + 2;
    let out = page.to(channel);
    for row in &rows {
        let mut used = label_width(row);
        out.append(&row.label);
        let place = Markup::of(Role::Comment, row.place.as_deref().unwrap_or_default());
        for cell in [&place, &row.note].into_iter().filter(|cell| !cell.is_empty()) {
            let (start, length) = (column.max(used + 2), cell.as_str().width());
            if start + length <= width {
                out.spaces(start - used).append(cell);
                used = start + length;
            } else {
                out.plain("\n").put(Role::Comment, &row.margin).spaces(4).append(cell);
                used = row.margin.width() + 4 + length;
            }
        }
        out.plain("\n");
    }
}

fn add_branches(page: &mut Page, hops: &[Hop], margin: &str, rows: &mut Vec<Row>) {
    let shown = if page.view.extent == Extent::Screen { hops.len().min(MOST_BRANCHES) } else { hops.len() };
    for (at, first) in hops[..shown].iter().enumerate() {
        let (fork, trunk) = if at + 1 == hops.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        let (inner, mut hop) = (format!("{margin}{trunk}"), first);
        rows.push(row(page, &format!("{margin}{fork}"), &inner, hop));
        while let [only] = &hop.next[..] {
            hop = only;
            rows.push(row(page, &format!("{inner}← "), &inner, hop));
        }
        add_branches(page, &hop.next, &inner, rows);
    }
    if shown < hops.len() {
        page.is_shortened = true;
        let rest = Hop { note: Some(format!("and {} more", hops.len() - shown)), ..Hop::default() };
        rows.push(row(page, &format!("{margin}└─ "), margin, &rest));
    }
}

fn row(page: &Page, lead: &str, margin: &str, hop: &Hop) -> Row {
    let (mut label, mut note) = (Markup::of(Role::Comment, lead), hop.note.clone());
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
        (.., Some(span)) => _ = label.put(Role::Plain, excerpt::inline(page, span, LONGEST_CODE)),
        _ => _ = label.put(Role::Comment, "…"),
    }
    let note = match note {
        Some(note) if hop.loses => Markup::of(Role::Warning, format_args!("! {note}")),
        note => Markup::of(Role::Plain, note.unwrap_or_default()),
    };
    Row { label, margin: margin.to_owned(), note, place: hop.span.and_then(|span| page.place(span)) }
}
