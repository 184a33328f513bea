//! A checked fix as a diff, and the advice that goes with it.

use presume_eval::workspace::{Diagnosis, Suggestion, Wrap};
use presume_parser::Span;

use super::{Channel, Page, Role, excerpt};

const LONGEST_CODE: usize = 48;
/// The most bytes of a line that are shown on either side of its edits.
const MOST_AROUND: usize = 120;

pub fn write(page: &mut Page, channel: Channel, diagnosis: &Diagnosis) {
    let label = match &diagnosis.suggestion {
        Some((suggestion, _)) => {
            write_fix(page, channel, suggestion);
            "or: "
        }
        None => {
            page.paragraph(channel, (Role::Note, "fix: "), Role::Plain, "no assume* call helps here.");
            "try: "
        }
    };
    for (at, advice) in diagnosis.advice.iter().enumerate() {
        page.paragraph(channel, (Role::Note, if at == 0 { label } else { "or: " }), Role::Plain, advice);
    }
}

fn write_fix(page: &mut Page, channel: Channel, suggestion: &Suggestion) {
    page.paragraph(channel, (Role::Good, "fix: "), Role::Plain, "this edit works (assume* needs OpenTofu 1.13)");
    write_diff(page, channel, &suggestion.wraps);
    let promise = |wrap: &Wrap| {
        let code = Some(excerpt::inline(page, wrap.span, LONGEST_CODE)).filter(|code| !code.ends_with('…'));
        format!("{} {}", code.as_deref().unwrap_or("the wrapped value"), wrap.promise)
    };
    let promises: Vec<String> = suggestion.wraps.iter().map(promise).collect();
    let mut text = format!("It promises that {}. If not, apply fails.", promises.join(", and that "));
    for example in suggestion.wraps.iter().filter_map(|wrap| wrap.example.as_ref()) {
        let sentence = format!("\nHere {example} is an example: replace it with the real one.");
        text.extend((!text.contains(&sentence)).then_some(sentence));
    }
    page.paragraph(channel, (Role::Plain, "  "), Role::Plain, &text);
}

/// The expression with the calls around it.
pub fn wrapped(page: &Page, wrap: &Wrap) -> String {
    format!("{}{}{}", wrap.before, excerpt::inline(page, wrap.span, LONGEST_CODE), wrap.after)
}

fn write_diff(page: &mut Page, channel: Channel, wraps: &[Wrap]) {
    let at = |span: Span, offset| Span { start: offset, end: offset, ..span };
    let insertions: Vec<(Span, &str)> = wraps
        .iter()
        .flat_map(|wrap| {
            [(at(wrap.span, wrap.span.start), &*wrap.before), (at(wrap.span, wrap.span.end), &*wrap.after)]
        })
        .collect();
    let sources = page.workspace.sources();
    let line_of = |span: Span| (span.file, sources.get(span.file).line(span.start));
    for line in insertions.chunk_by(|a, b| line_of(a.0) == line_of(b.0)) {
        let (first, last) = (line[0].0, line[line.len() - 1].0);
        let source = sources.get(first.file);
        let (before, after) = (&source.text[..first.range().start], &source.text[last.range().end..]);
        let start = before
            .rfind('\n')
            .map_or(0, |at| at + 1)
            .max(before.ceil_char_boundary(before.len().saturating_sub(MOST_AROUND)));
        let end =
            last.range().end + after.find('\n').unwrap_or(after.len()).min(after.floor_char_boundary(MOST_AROUND));
        let (mut new, mut done) = (String::new(), start);
        for (place, text) in line {
            new += &excerpt::exactly(page, source.span(done..place.range().start));
            new += text;
            done = place.range().start;
        }
        new += &excerpt::exactly(page, source.span(done..end));
        let (old, place) = (excerpt::exactly(page, source.span(start..end)), page.place(first));
        let out = page.to(channel);
        place.into_iter().for_each(|place| _ = out.spaces(2).line(Role::Code, place));
        out.line(Role::Error, format_args!("  - {}", old.trim())).line(Role::Good, format_args!("  + {}", new.trim()));
    }
}
