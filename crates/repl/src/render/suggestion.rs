//! A checked fix as a diff, and the advice that goes with it.

use presume_eval::workspace::{Diagnosis, Suggestion, Wrap};
use presume_parser::Span;

use super::{Channel, Page, Role, excerpt};

const LONGEST_CODE: usize = 48;
/// The most bytes of a line that are shown on either side of its edits.
const MOST_AROUND: usize = 120;

pub fn write(page: &mut Page, channel: Channel, diagnosis: &Diagnosis, advice: &[String]) {
    match &diagnosis.suggestion {
        Some(suggestion) => write_fix(page, channel, suggestion),
        None => {
            let why = match diagnosis.is_cut_short {
                true => "the search for an assume* edit was cut short; :suggest with the block's address looks again.",
                false => "no assume* call helps here.",
            };
            page.paragraph(channel, (Role::Note, "fix: "), Role::Plain, why);
        }
    }
    for (at, advice) in advice.iter().enumerate() {
        let label = if at == 0 && diagnosis.suggestion.is_none() { "try: " } else { "or: " };
        page.paragraph(channel, (Role::Note, label), Role::Plain, advice);
    }
}

fn write_fix(page: &mut Page, channel: Channel, Suggestion { wraps, next_error }: &Suggestion) {
    page.paragraph(channel, (Role::Good, "fix: "), Role::Plain, "this edit works (assume* needs OpenTofu 1.13)");
    write_diff(page, channel, wraps);
    let promise = |alike: &[Wrap]| {
        let mut values: Vec<_> = alike.iter().map(|wrap| promised(page, wrap, LONGEST_CODE)).collect();
        values.dedup();
        match &values[..] {
            [only] if !only.ends_with('…') => format!("{only} {}", alike[0].promise),
            _ if alike.len() == 1 => format!("the wrapped value {}", alike[0].promise),
            [a, b] if !a.ends_with('…') && !b.ends_with('…') => {
                format!("{a} {}, and likewise {b}", alike[0].promise)
            }
            _ => format!("each of {} wrapped values {}", alike.len(), alike[0].promise),
        }
    };
    let promises: Vec<String> = wraps.chunk_by(|a, b| a.promise == b.promise).map(promise).collect();
    let mut lines = vec![format!("It promises that {}. If not, apply fails.", promises.join(", and that "))];
    let examples = wraps.iter().filter_map(|wrap| wrap.example.as_ref());
    let examples = examples.map(|example| format!("Here {example} is an example: replace it with the real one."));
    let risk = wraps.iter().find_map(|wrap| wrap.risk).map(|span| {
        let code = excerpt::inline(page, span, LONGEST_CODE);
        format!("Careful: with settings that leave `{code}` null or empty, this edit breaks the plan.")
    });
    let next = next_error.and_then(|span| page.place(span));
    let next = next.map(|place| format!("The plan then gets as far as {place}, where no assume* call helps."));
    for line in examples.chain(risk).chain(next) {
        lines.extend((!lines.contains(&line)).then_some(line));
    }
    page.paragraph(channel, (Role::Plain, "  "), Role::Plain, &lines.join("\n"));
}

/// What a promise is about, as the start of a sentence.
pub fn promised(page: &Page, wrap: &Wrap, room: usize) -> String {
    format!("{}{}", if wrap.is_of_each { "each of " } else { "" }, excerpt::inline(page, wrap.promised, room))
}

/// The expression with the calls around it.
pub fn wrapped(page: &Page, wrap: &Wrap) -> String {
    wrap.text(|span| excerpt::inline(page, span, LONGEST_CODE))
}

fn write_diff(page: &mut Page, channel: Channel, wraps: &[Wrap]) {
    let changes: Vec<_> = wraps.iter().flat_map(|wrap| &wrap.changes).collect();
    let sources = page.workspace.sources();
    let line_of = |span: Span| (span.file, sources.get(span.file).line(span.start));
    for line in changes.chunk_by(|a, b| line_of(a.0) == line_of(b.0)) {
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
            done = place.range().end;
        }
        new += &excerpt::exactly(page, source.span(done..end));
        let (old, place) = (excerpt::exactly(page, source.span(start..end)), page.place(first));
        let out = page.to(channel);
        place.into_iter().for_each(|place| _ = out.spaces(2).line(Role::Code, place));
        out.line(Role::Error, format_args!("  - {}", old.trim())).line(Role::Good, format_args!("  + {}", new.trim()));
    }
}
