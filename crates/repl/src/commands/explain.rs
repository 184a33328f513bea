//! `:explain`.

use presume_eval::value::{Type, Value};
use presume_eval::workspace::Part;
use presume_parser::Diagnostic;

use super::Argument;
use crate::json::{self, JsonType, Object};
use crate::render::{Channel, Extent, Page, Role, cut, excerpt, facts};
use crate::session::{Answer, Outcome, Session, answer};

/// The room for a part's code with its indentation.
const CODE_ROOM: usize = 34;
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
        _ if !page.view.reveal && (yes.may_tell_secret() || no.may_tell_secret()) && !chosen.is_primitive() => {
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
        let code = |part: &Part| {
            let indent = (part.depth * 2).min(CODE_ROOM / 2);
            let room = if page.view.width.is_some() { CODE_ROOM } else { 2 * CODE_ROOM };
            format!("{:indent$}{}", "", excerpt::inline(page, part.span, room - indent))
        };
        let codes: Vec<String> = self.parts[..count].iter().map(code).collect();
        let column = codes.iter().map(|code| code.chars().count()).max().unwrap_or(0) + 2;
        for (part, code) in self.parts.iter().zip(codes) {
            let (role, result) = match &part.value {
                Some(value) => {
                    (if value.is_wholly_known() { Role::Plain } else { Role::Unknown }, describe(page, value))
                }
                None => (Role::Error, "fails".to_owned()),
            };
            page.paragraph(Channel::Results, (Role::Code, &format!("{code:column$}")), role, &result);
            for remark in remarks(page, part).collect::<Vec<_>>() {
                page.paragraph(
                    Channel::Results,
                    (Role::Plain, &" ".repeat(column)),
                    Role::Comment,
                    &format!("({remark})"),
                );
            }
        }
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
