//! Quotes from the sources, with secrets masked and long lines cut or wrapped.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use presume_eval::workspace::Secrets;
use presume_parser::Span;
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::{Escaped, Markup, Page, Role, cut};

const MASK: &str = "(hidden)";
/// The most bytes read of a span, and on either side of it.
const MOST_BYTES: usize = 240;
const MOST_LINES: usize = 3;
/// The characters kept on either side of a span whose line is too long.
const CONTEXT: usize = 24;
const GUTTER: &str = "  | ";

/// A span's text and the rest of its first and last line, as they may be shown.
struct Excerpt {
    before: String,
    covered: String,
    after: String,
}

impl Excerpt {
    fn new(page: &Page, span: Span) -> Excerpt {
        let source = page.workspace.sources().get(span.file);
        let text = source.text.as_str();
        let secrets = page.secrets(span.file);
        let shown = |range| masked(text, range, secrets.as_deref());

        // The end of the text is shown on the last line that has something on it.
        let start = text.floor_char_boundary(span.range().start).min(text.trim_end().len());
        let whole = text[start..text.floor_char_boundary(span.range().end).max(start)].trim_end();
        let kept = &whole[..whole.floor_char_boundary(MOST_BYTES)];
        let kept = kept.match_indices('\n').nth(MOST_LINES - 1).map_or(kept, |(at, _)| &kept[..at]);
        let end = start + kept.len();

        let earliest = text.floor_char_boundary(start.saturating_sub(MOST_BYTES));
        let latest = text.floor_char_boundary(end + MOST_BYTES);
        let mut before = shown(text[earliest..start].rfind('\n').map_or(earliest, |at| earliest + at + 1)..start);
        let covered = shown(start..end);
        let mut after = match kept.len() < whole.len() {
            true => " …".to_owned(),
            false => shown(end..text[end..latest].find('\n').map_or(latest, |at| end + at)),
        };
        // A span that starts or ends inside a secret would otherwise get a mask on each side of its edge.
        if covered.starts_with(MASK) {
            before.truncate(before.trim_end_matches(MASK).len());
        }
        if covered.ends_with(MASK) {
            after = after.trim_start_matches(MASK).to_owned();
        }
        Excerpt { before, covered, after }
    }

    /// Drops most of what surrounds the span if a line would pass the width.
    fn narrowed(self, width: usize) -> Excerpt {
        let Excerpt { before, covered, after } = &self;
        if format!("{before}{covered}{after}").lines().all(|line| line.width() <= width) {
            return self;
        }
        let before = before.trim_start();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((at, dropped)) => format!("…{}", &before[at + dropped.len_utf8()..]),
            None => before.to_owned(),
        };
        Excerpt { before, after: cut(self.after, CONTEXT), ..self }
    }
}

/// A range of the text, with a mask for each line of a secret.
fn masked(text: &str, Range { mut start, end }: Range<usize>, secrets: Option<&Secrets>) -> String {
    let mut out = String::new();
    for secret in secrets.map_or(&[][..], |all| all.overlapping(start..end)).iter().map(|secret| secret.range()) {
        let hidden = secret.start.max(start)..secret.end.min(end);
        if !hidden.is_empty() {
            out.push_str(&text[start..hidden.start]);
            let masks = text[hidden.clone()].split('\n').map(|line| if line.is_empty() { "" } else { MASK });
            out.push_str(&masks.collect::<Vec<_>>().join("\n"));
            start = hidden.end;
        }
    }
    out.push_str(&text[start..end]);
    let out = out.trim_start_matches('\u{feff}').trim_end_matches('\r').replace("\r\n", "\n").replace('\t', "  ");
    Escaped(&out).to_string()
}

/// The whole text of a span, and nothing around it.
pub fn exactly(page: &Page, span: Span) -> String {
    masked(&page.workspace.sources().get(span.file).text, span.range(), page.secrets(span.file).as_deref())
}

/// The text of a span on one line of at most `room` characters.
pub fn inline(page: &Page, span: Span, room: usize) -> String {
    cut(Excerpt::new(page, span).covered.lines().map(str::trim).collect::<Vec<_>>().join(" "), room)
}

/// The lines that hold a span, with the span underlined in this role.
pub fn underlined(page: &Page, span: Span, label: Option<&str>, role: Role) -> Markup {
    let width = page.view.width.unwrap_or(140).clamp(40, MOST_BYTES - CONTEXT) - GUTTER.len();
    let Excerpt { before, covered, after } = Excerpt::new(page, span).narrowed(width);
    let text = [before.as_str(), &covered, &after].concat();
    let covered = before.len()..before.len() + covered.len();

    let mut out = Markup::default();
    let mut read = 0;
    let rows = textwrap::wrap(&text, Options::new(width).word_splitter(WordSplitter::NoHyphenation));
    for row in rows.iter().filter(|row| !row.is_empty()) {
        let start = read + text[read..].find(&**row).unwrap_or_default();
        read = start + row.len();
        out.put(Role::Comment, GUTTER).line(Role::Plain, row);
        let part = covered.start.max(read - row.trim_start().len())..covered.end.min(read);
        if !part.is_empty() || covered.is_empty() && (start..=read).contains(&covered.start) {
            let label = label.filter(|_| covered.end <= read);
            out.put(Role::Comment, GUTTER).line(role, underline(row, part.start - start..part.end - start, label));
        }
    }
    out
}

/// The line of carets that goes under a part of one row.
fn underline(row: &str, part: Range<usize>, label: Option<&str>) -> String {
    let annotation = AnnotationKind::Primary.span(part.start.min(part.end)..part.end).label(label);
    let snippet = Snippet::source(row).line_numbering(false).annotation(annotation);
    let drawing =
        Renderer::plain().term_width(usize::MAX / 2).render(&[Group::with_level(Level::ERROR).element(snippet)]);
    let mut lines = drawing.lines().rev().filter_map(|line| line.split_once("| "));
    lines.next().map(|(_, carets)| carets.to_owned()).unwrap_or_default()
}
