//! `:doc`.

use presume_eval::functions::{self, FAMILIES, Function};
use presume_eval::spelling::{closest, did_you_mean};
use presume_parser::Diagnostic;

use super::Argument;
use crate::json::Object;
use crate::render::{Channel, Page, Role, some_of};
use crate::session::{Answer, Outcome, Session, Settings, answer};

pub fn doc(session: &mut Session, argument: &Argument) -> Outcome {
    if argument.is_empty() {
        return answer(Index);
    }
    let name = argument.text().trim_end_matches("()");
    let function = functions::find(name).ok_or_else(|| unknown_function(name))?;
    answer(Described { function, settings: session.settings.clone() })
}

fn unknown_function(name: &str) -> Diagnostic {
    let names = || functions::all().map(|function| function.name);
    let alike: Vec<_> = names().filter(|known| known.contains(name.trim_end_matches('*'))).collect();
    let hint = match closest(name, names()) {
        Some(near) => did_you_mean(near),
        None if alike.is_empty() => ":doc lists the functions".to_owned(),
        None => format!("with that in their name: {}; :doc lists them all", some_of(&alike)),
    };
    Diagnostic::error("Unknown function", "No function has that name.").hint(hint)
}

struct Index;

impl Answer for Index {
    fn text(&self, page: &mut Page) {
        for family in FAMILIES {
            let names: Vec<_> = family.functions().map(|function| function.name).collect();
            page.results().line(Role::Heading, family.title);
            page.paragraph(Channel::Results, (Role::Plain, "  "), Role::Plain, &names.join(" "));
        }
    }

    fn json(&self, _: &Page) -> Object {
        let families = FAMILIES.iter().map(|family| {
            let names: Vec<_> = family.functions().map(|function| function.name).collect();
            Object::of("title", family.title).with("functions", names)
        });
        Object::of("families", families.collect::<Vec<_>>())
    }
}

/// A function. Its examples run in a session of their own, where nothing that was typed can change them.
struct Described {
    function: &'static Function,
    settings: Settings,
}

impl Described {
    fn examples(&self) -> impl Iterator<Item = (&'static str, std::rc::Rc<dyn Answer>)> {
        let mut session = Session::empty(self.settings.clone());
        self.function.examples.iter().filter_map(move |&example| Some((example, session.interpret(example).ok()?)))
    }
}

impl Answer for Described {
    fn text(&self, page: &mut Page) {
        let function = self.function;
        page.paragraph(Channel::Results, (Role::Plain, ""), Role::Heading, &function.to_string());
        page.prose(function.doc);
        if function.console_only {
            page.prose("Only the console has it; a module cannot call it.");
        }
        page.paragraph(Channel::Results, (Role::Unknown, "With unknowns: "), Role::Plain, function.on_unknowns);
        for (example, result) in self.examples() {
            page.results().put(Role::Comment, "\nExample: ").line(Role::Code, example);
            result.text(page);
        }
    }

    fn json(&self, page: &Page) -> Object {
        let examples = self.examples().map(|(example, result)| Object::of("expr", example).and(result.json(page)));
        Object::of("name", self.function.name)
            .with("signature", self.function.to_string())
            .with("doc", self.function.doc)
            .with("on_unknowns", self.function.on_unknowns)
            .with("console_only", self.function.console_only)
            .with("examples", examples.collect::<Vec<_>>())
    }
}
