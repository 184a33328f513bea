//! `:explain`.

use presume_eval::value::{Type, Value};
use presume_eval::workspace::Part;
use presume_parser::Diagnostic;

use super::Argument;
use crate::json::{self, JsonType, Object};
use crate::render::{Extent, Markup, Page, Role, cut, excerpt, facts, table};
use crate::session::{Answer, Outcome, Session, answer};

/// The room for a part's code with its indentation.
const CODE_ROOM: usize = 36;
const VALUE_ROOM: usize = 30;
const MOST_PARTS_ON_SCREEN: usize = 40;

struct Explained {
    parts: Vec<Part>,
    errors: Vec<Diagnostic>,
}

pub fn explain(session: &mut Session, argument: &Argument) -> Outcome {
    let (parts, errors) = session.workspace.explain(&argument.expression()?);
    answer(Explained { parts, errors })
}

fn describe(page: &Page, value: &Value) -> String {
    let reveal = page.view.reveal;
    let shown = value.is_known().then(|| cut(facts::brief(value, reveal), VALUE_ROOM));
    let ty = facts::type_text(value, reveal, page.view.room().map(|_| VALUE_ROOM));
    let all = shown.into_iter().chain([ty, facts::status(value).to_owned()]).chain(facts::refinements(value, reveal));
    all.collect::<Vec<_>>().join(" · ")
}

/// How a conditional came by its type.
fn type_choice(page: &Page, ([yes, no], chosen): &([Value; 2], Type)) -> String {
    let name = |value: &Value| facts::type_text(value, page.view.reveal, Some(VALUE_ROOM));
    match (yes.ty(), no.ty()) {
        _ if !page.view.reveal && (yes.holds_secret() || no.holds_secret()) && !chosen.is_primitive() => {
            "both results convert to one type".into()
        }
        (a, b) if a == b => format!("both results have the type {}", name(yes)),
        _ if *chosen == Type::Dynamic => "one result has no known type, so the whole has none".into(),
        (Type::Dynamic, _) | (_, Type::Dynamic) => "null takes the type of the other result".into(),
        _ => format!(
            "{} and {} both convert to {}, whichever is taken",
            name(yes),
            name(no),
            name(&Value::null(chosen.clone()))
        ),
    }
}

fn remarks(page: &Page, part: &Part) -> impl Iterator<Item = String> {
    let converted = part.converted.as_ref().map(|to| format!("converted: {}", describe(page, to)));
    let rounds = (part.rounds > 1).then(|| format!("the first of {} rounds", part.rounds));
    [part.unified.as_ref().map(|unified| type_choice(page, unified)), converted, rounds].into_iter().flatten()
}

impl Answer for Explained {
    fn text(&self, page: &mut Page) {
        let count = if page.view.extent == Extent::Screen {
            self.parts.len().min(MOST_PARTS_ON_SCREEN)
        } else {
            self.parts.len()
        };
        page.is_shortened |= count < self.parts.len();
        let mut rows = Vec::new();
        for part in &self.parts[..count] {
            let indent = (part.depth * 2).min(CODE_ROOM / 2);
            let code = excerpt::inline(page, part.span, CODE_ROOM - indent);
            let result = match &part.value {
                Some(value) => {
                    Markup::of(if value.is_wholly_known() { Role::Plain } else { Role::Unknown }, describe(page, value))
                }
                None => Markup::of(Role::Error, "fails"),
            };
            rows.push(vec![Markup::of(Role::Code, format_args!("{:indent$}{code}", "")), result]);
            rows.extend(
                remarks(page, part)
                    .map(|remark| vec![Markup::default(), Markup::of(Role::Comment, format_args!("# {remark}"))]),
            );
        }
        let width = page.view.width;
        table::write(&rows, 0, width, page.results());
        page.diagnostics(&self.errors);
    }

    fn json(&self, page: &Page) -> Object {
        let reveal = page.view.reveal;
        let part = |part: &Part| {
            let result_type =
                part.unified.as_ref().zip(part.value.as_ref()).map(|(_, value)| facts::shown_type(value, reveal));
            Object::of("code", excerpt::inline(page, part.span, usize::MAX))
                .with("depth", part.depth)
                .and(part.value.as_ref().map_or_else(|| Object::of("fails", true), |value| json::value(value, reveal)))
                .with_some("converted", part.converted.as_ref().map(|to| json::value(to, reveal)))
                .with_some("result_type", result_type.as_ref().map(JsonType))
                .with_any("notes", remarks(page, part))
        };
        let parts = Object::of("parts", self.parts.iter().map(part).collect::<Vec<_>>());
        if self.errors.is_empty() { parts } else { json::failure(page, &self.errors).and(parts) }
    }

    fn failed(&self) -> bool {
        !self.errors.is_empty()
    }
}
