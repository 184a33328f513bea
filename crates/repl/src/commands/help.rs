//! `:help`.

use presume_eval::functions;
use presume_eval::spelling::{closest, did_you_mean};
use presume_parser::Diagnostic;

use super::{Argument, COMMANDS, Command, doc};
use crate::json::Object;
use crate::manual::{TOPICS, Topic};
use crate::render::{Markup, Page, Role, markdown, table};
use crate::session::{Answer, Outcome, Session, answer};

const INPUTS: [(&str, &str); 4] = [
    ("EXPR", "show a value with its type, status and refinements"),
    ("name = EXPR", "define a local; those that use it follow"),
    ("var.x = EXPR", "what if: set a variable, attribute or module output"),
    ("output \"x\" { … }", "paste blocks; they join the scope"),
];

pub fn help(session: &mut Session, argument: &Argument) -> Outcome {
    let name = argument.text();
    match name {
        _ if argument.is_empty() || name == "?" => answer(Overview { in_lesson: session.learning.sitting.is_some() }),
        _ if let Some(topic) = TOPICS.iter().find(|topic| topic.name == name) => answer(topic),
        _ if let Ok(command) = super::find(name.trim_start_matches(':')) => answer(command),
        _ if functions::find(name).is_some() => doc::doc(session, argument),
        _ => {
            let topics = || TOPICS.iter().map(|topic| topic.name);
            let names = topics().chain(COMMANDS.iter().map(|command| command.name));
            let hint = match closest(name, names.chain(functions::all().map(|function| function.name))) {
                Some(near) => did_you_mean(near),
                None => format!("the pages are {}", topics().collect::<Vec<_>>().join(", ")),
            };
            Err(Diagnostic::error("Unknown topic", "No page, command or function has that name.").hint(hint).into())
        }
    }
}

struct Overview {
    in_lesson: bool,
}

impl Answer for Overview {
    fn text(&self, page: &mut Page) {
        let row = |usage: &str, summary: &str| vec![Markup::of(Role::Code, usage), Markup::of(Role::Plain, summary)];
        let mut rows: Vec<_> = INPUTS.iter().map(|(usage, summary)| row(usage, summary)).collect();
        rows.push(Vec::new());
        let commands = COMMANDS.iter().filter(|command| self.in_lesson || !command.is_for_lessons);
        rows.extend(commands.map(|command| row(&command.usage(), command.summary)));
        rows.push(Vec::new());
        rows.extend(TOPICS.iter().map(|topic| row(&format!(":help {}", topic.name), topic.title())));
        let width = page.view.width;
        table::write(&rows, 0, width, page.results());
    }

    fn json(&self, page: &Page) -> Object {
        let topics = TOPICS.iter().map(|topic| Object::of("name", topic.name).with("title", topic.title()));
        Object::of("commands", COMMANDS.iter().map(|command| command.json(page)).collect::<Vec<_>>())
            .with("topics", topics.collect::<Vec<_>>())
    }
}

impl Answer for &Command {
    fn text(&self, page: &mut Page) {
        page.results().put(Role::Code, self.usage()).spaces(2).line(Role::Plain, self.summary);
    }

    fn json(&self, _: &Page) -> Object {
        Object::of("name", self.name).with("arguments", self.arguments).with("summary", self.summary)
    }
}

impl Answer for &Topic {
    fn text(&self, page: &mut Page) {
        markdown::write(page, self.markdown);
    }

    fn json(&self, _: &Page) -> Object {
        Object::of("name", self.name).with("title", self.title()).with("text", self.markdown)
    }
}
