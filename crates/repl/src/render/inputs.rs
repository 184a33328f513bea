//! What a plan must know of each variable.

use std::cmp::Reverse;

use presume_eval::inputs::{Input, Inputs, Level};

use super::{Channel, Markup, Page, Role, some_of, table};

/// How many lines are named for one variable.
const MOST_PLACES: usize = 3;

pub fn level_name(level: Level) -> &'static str {
    match level {
        Level::Nothing => "nothing",
        Level::Nullness => "nullness",
        Level::Shape => "shape",
        Level::Value => "value",
    }
}

/// What the level means, and how a caller can meet it.
fn meaning(level: Level) -> &'static str {
    match level {
        Level::Nothing => "may be known only after apply",
        Level::Nullness => "must be known to be null or not, as assumenotnull(aws_vpc.a.id) is",
        Level::Shape => "must have a known length or keys, as [aws_vpc.a.id] has",
        Level::Value => "must be known during plan, so cannot come from a new resource",
    }
}

pub fn write(page: &mut Page, inputs: &Inputs) {
    if !inputs.notes.is_empty() {
        page.diagnostics(&inputs.notes);
        page.messages().plain("\n");
    }
    if inputs.variables.is_empty() {
        return page.prose("This module has no variables.");
    }
    let mut sorted: Vec<_> = inputs.variables.iter().collect();
    sorted.sort_by_key(|input| Reverse(input.needs));
    for (at, group) in sorted.chunk_by(|a, b| a.needs == b.needs).enumerate() {
        let level = group[0].needs;
        page.results().plain(if at == 0 { "" } else { "\n" });
        page.paragraph(
            Channel::Results,
            (Role::Heading, &format!("{}: ", level_name(level))),
            Role::Plain,
            meaning(level),
        );
        if level == Level::Nothing {
            write_names(page, group, at == 0);
        } else {
            let rows: Vec<_> = group.iter().flat_map(|input| rows(page, input)).collect();
            let width = page.view.width;
            table::write(&rows, 2, width, page.results());
        }
    }
    let given: Vec<_> = inputs.variables.iter().filter(|input| input.is_given).map(|input| &input.name).collect();
    if !given.is_empty() {
        page.results().plain("\n");
        page.comment(&format!("the others may need more with other values for {}", some_of(&given)));
    }
}

fn write_names(page: &mut Page, inputs: &[&Input], are_all: bool) {
    let names: Vec<_> = inputs.iter().map(|input| input.name.as_str()).collect();
    let (role, text) = match names.len() {
        ..=8 => (Role::Code, names.join(", ")),
        count => (Role::Plain, format!("{} {count} variables", if are_all { "all" } else { "the other" })),
    };
    page.paragraph(Channel::Results, (Role::Plain, "  "), role, &text);
}

fn rows(page: &Page, input: &Input) -> Vec<Vec<Markup>> {
    let mut rows = vec![vec![Markup::of(Role::Code, &input.name), Markup::of(Role::Comment, places(page, input))]];
    let part = |(path, level): &(String, Level)| {
        vec![Markup::of(Role::Plain, format_args!("  {path}")), Markup::of(Role::Plain, level_name(*level))]
    };
    rows.extend(input.parts.iter().map(part));
    rows
}

/// `main.tf:4, 9, flow.tf:2 and 7 more`.
fn places(page: &Page, input: &Input) -> String {
    let mut places: Vec<_> = input.places.iter().map(|&span| page.place(span).unwrap_or("(typed)".into())).collect();
    places.dedup();
    let (mut shown, mut last_file) = (Vec::new(), None);
    for place in places.iter().take(MOST_PLACES) {
        let (file, line) = place.rsplit_once(':').unzip();
        shown.push(line.filter(|_| file == last_file).unwrap_or(place));
        last_file = file;
    }
    match places.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
