//! Quotes from the sources, with secrets masked and long lines cut.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use presume_parser::Span;

use super::{Escaped, Markup, Page, Role, cut};

const MASK: &str = "(hidden)";
/// The most bytes quoted of a span, and on either side of it.
const MOST_BYTES: usize = 240;
const MOST_LINES: usize = 4;

/// Source text as it may be shown, with the part of it that a span covers.
struct Excerpt {
    text: String,
    covered: Range<usize>,
    line: usize,
}

impl Excerpt {
    /// Takes the span and the rest of its first and last line.
    fn new(page: &Page, span: Span) -> Excerpt {
        let source = page.workspace.sources().get(span.file);
        let text = source.text.as_str();
        let mut secrets = if page.view.reveal { Vec::new() } else { page.workspace.secret_spans(span.file) };
        secrets.sort_unstable();
        let shown = |range| masked(text, range, &secrets);

        // The end of the text is shown on the last line that has something on it.
        let start = text.floor_char_boundary(span.range().start).min(text.trim_end().len());
        let whole_end = text.floor_char_boundary(span.range().end).max(start);
        let reach = text.floor_char_boundary(whole_end.min(start + MOST_BYTES));
        let end = text[start..reach].match_indices('\n').nth(MOST_LINES - 1).map_or(reach, |(at, _)| start + at);
        let end = start + text[start..end].trim_end_matches(['\r', '\n']).len();

        let earliest = text.floor_char_boundary(start.saturating_sub(MOST_BYTES));
        let before = match text[earliest..start].rfind('\n') {
            Some(at) => shown(earliest + at + 1..start),
            None => format!("{}{}", if earliest > 0 { "…" } else { "" }, shown(earliest..start)),
        };
        let latest = text.floor_char_boundary(end + MOST_BYTES);
        let after = match text[end..latest].find('\n') {
            Some(at) => shown(end..end + at),
            None => format!("{}{}", shown(end..latest), if latest < text.len() { "…" } else { "" }),
        };
        // A span that starts or ends inside a secret would otherwise get a mask on each side of its edge.
        let covered = shown(start..end);
        let before = before.strip_suffix(MASK).filter(|_| covered.starts_with(MASK)).unwrap_or(&before);
        let after = after.strip_prefix(MASK).filter(|_| covered.ends_with(MASK)).unwrap_or(&after);
        Excerpt {
            text: [before, &covered, after].concat(),
            covered: before.len()..before.len() + covered.len(),
            line: source.line(start as u32),
        }
    }
}

/// A range of the text, with a mask for each line of a secret. The secrets are sorted, and may overlap.
fn masked(text: &str, Range { mut start, end }: Range<usize>, secrets: &[Span]) -> String {
    let mut out = String::new();
    for secret in secrets.iter().map(|secret| secret.range()) {
        let hidden = secret.start.max(start)..secret.end.min(end);
        if !hidden.is_empty() {
            out.push_str(&text[start..hidden.start]);
            let masks = text[hidden.clone()].split('\n').map(|line| if line.is_empty() { "" } else { MASK });
            out.push_str(&masks.collect::<Vec<_>>().join("\n"));
            start = hidden.end;
        }
    }
    out.push_str(&text[start..end]);
    let out = out.trim_start_matches('\u{feff}').trim_end_matches('\r').replace("\r\n", "\n");
    Escaped(&out).to_string()
}

/// The text of a span on one line of at most `room` characters.
pub fn inline(page: &Page, span: Span, room: usize) -> String {
    let Excerpt { text, covered, .. } = Excerpt::new(page, span);
    cut(text[covered].lines().map(str::trim).collect::<Vec<_>>().join(" "), room)
}

/// The lines that hold a span, with the span underlined in this role.
pub fn underlined(page: &Page, span: Span, label: Option<&str>, role: Role) -> Markup {
    let Excerpt { text, covered, line } = Excerpt::new(page, span);
    let source = page.workspace.sources().get(span.file);
    let label = label.map(|label| Escaped(label).to_string());
    let snippet = Snippet::source(text)
        .line_start(line)
        .line_numbering(source.name.is_some())
        .annotation(AnnotationKind::Primary.span(covered).label(label));
    let renderer = Renderer::plain().term_width(page.view.width.unwrap_or(140).max(40) - 2);
    let drawing = renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]);

    let mut out = Markup::default();
    for (gutter, rest) in drawing.lines().filter_map(|line| line.split_once('|')).filter(|(_, rest)| !rest.is_empty()) {
        let is_underline = gutter.trim().is_empty() && rest.trim_start_matches([' ', '|', '_']).starts_with('^');
        out.spaces(2).put(Role::Comment, format_args!("{gutter}|"));
        out.line(if is_underline { role } else { Role::Plain }, rest);
    }
    out
}
