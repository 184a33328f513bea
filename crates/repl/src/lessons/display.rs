//! What lessons say, as text and as JSON.

use presume_parser::Diagnostic;

use super::course::Sitting;
use super::lesson::{Lesson, Passage, Section, Snippet, Stage};
use super::progress::State;
use super::reaction::Reaction;
use crate::json::{self, Object};
use crate::render::{Channel, Markup, Page, Role, markdown, table};
use crate::session::{Answer, Format, Session, Settings};

const INDENT: usize = 2;

/// Text that has been laid out already, since the scope that it speaks of may be gone when it is printed.
pub struct Shown {
    text: Markup,
    json: Object,
    warnings: Vec<Diagnostic>,
}

impl Answer for Shown {
    fn text(&self, page: &mut Page) {
        page.results().append(&self.text);
        page.diagnostics(&self.warnings);
    }

    fn json(&self, page: &Page) -> Object {
        let warnings = self.warnings.iter().map(|warning| json::diagnostic(page, warning));
        self.json.clone().with("text", self.text.as_str()).with_any("warnings", warnings)
    }
}

fn laid_out(session: &Session, write: impl FnOnce(&mut Page)) -> Markup {
    let mut page = session.page();
    // Lessons are prose for people, also through a pipe.
    page.view.width.get_or_insert(80);
    write(&mut page);
    let mut text = Markup::default();
    page.into_parts().iter().for_each(|(_, part)| _ = text.append(part));
    text
}

fn shown(session: &mut Session, text: Markup, json: Object) -> Shown {
    Shown { text, json, warnings: std::mem::take(&mut session.learning.progress.warnings) }
}

/// Shows something about the open exercise. Its JSON says which that is.
fn about(session: &mut Session, json: Object, write: impl FnOnce(&mut Page, &Sitting, &Settings)) -> Option<Shown> {
    let sitting = session.learning.sitting.as_deref()?;
    let text = laid_out(session, |page| write(page, sitting, &session.settings));
    let place = Object::of("name", &sitting.lesson.name).with("exercise", sitting.at + 1);
    let place = place.with("exercises", sitting.lesson.exercises.len()).with("solved", sitting.is_solved);
    Some(shown(session, text, place.and(json)))
}

/// The lessons, with what is done.
pub fn list(session: &mut Session, lessons: &[Lesson]) -> Shown {
    let (mut rows, mut entries) = (Vec::new(), Vec::new());
    for (number, lesson) in (1..).zip(lessons) {
        let states = session.learning.progress.of(lesson);
        let (solved, all) = (states.iter().filter(|&&state| state == Some(State::Solved)).count(), states.len());
        let done = match solved {
            _ if solved == all => Markup::of(Role::Good, "✓ done"),
            _ if states.iter().all(Option::is_none) => Markup::default(),
            _ => Markup::of(Role::Plain, format_args!("{solved} of {all}")),
        };
        let number_cell = Markup::of(Role::Comment, format_args!("{number:2}"));
        rows.push(vec![
            number_cell,
            Markup::of(Role::Code, &lesson.name),
            Markup::of(Role::Plain, &lesson.title),
            done,
        ]);
        let entry = Object::of("number", number).with("name", &lesson.name).with("title", &lesson.title);
        entries.push(entry.with("exercises", all).with("solved", solved));
    }
    let next = session.lesson_to_resume().filter(|_| session.learning.sitting.is_none());
    let text = laid_out(session, |page| {
        let width = page.view.width;
        table::write(&rows, 0, width, page.results());
        page.results().plain("\n");
        let go_on = next.as_ref().map(|next| format!("Type :next for “{}”.\n", next.title)).unwrap_or_default();
        page.prose(&format!("{go_on}:learn with a number or name opens any lesson."));
    });
    shown(session, text, Object::of("lessons", entries).with_some("next", next.map(|next| next.name)))
}

/// The open exercise, after the lesson's introduction if the learner is new to it or it brings code.
pub fn task(session: &mut Session, is_new: bool) -> Option<Shown> {
    about(session, Object::default(), |page, sitting, settings| {
        let (lesson, exercise) = (&sitting.lesson, sitting.exercise());
        let Stage { files, setup, start } = &lesson.introduction.stage;
        page.results().plain("\n");
        if is_new || !(files.is_empty() && setup.is_empty() && start.is_empty()) {
            let number = lesson.number.map(|number| format!("Lesson {number}: ")).unwrap_or_default();
            page.results().line(Role::Heading, format_args!("{number}{}\n", lesson.title));
            write_section(page, &lesson.introduction, settings);
        }
        let place = format!("Exercise {} of {}", sitting.at + 1, lesson.exercises.len());
        page.results().line(Role::Heading, format_args!("{place}: {}\n", exercise.title.text));
        write_section(page, &exercise.task, settings);
        page.comment(":hint · :solution · :skip · :task repeats this · :leave ends the lesson");
    })
}

fn write_section(page: &mut Page, section: &Section, settings: &Settings) {
    for passage in &section.passages {
        match passage {
            Passage::Markdown(text) => markdown::write(page, text),
            Passage::Code { file, text } => {
                file.iter().for_each(|name| _ = page.results().line(Role::Comment, name));
                page.results().append_indented(&Markup::of(Role::Code, text), INDENT);
            }
            Passage::Example(inputs) => write_example(page, inputs, &section.stage, settings),
        }
        page.results().plain("\n");
    }
}

/// Runs the inputs in a scope of their own, and writes them as a transcript.
fn write_example(page: &mut Page, inputs: &[Snippet], stage: &Stage, settings: &Settings) {
    let mut settings = Settings { format: Format::Text, view: page.view, ..settings.clone() };
    settings.view.width = page.view.width.map(|width| width.saturating_sub(INDENT));
    // An exercise is only open if its stage works, and that includes the introduction's.
    let Ok(mut session) = stage.open(&settings) else { return };
    let mut transcript = Markup::default();
    for input in inputs {
        transcript.put(Role::Comment, session.prompt()).line(Role::Code, &input.text);
        session.run(&input.text).parts.iter().for_each(|(_, part)| _ = transcript.append(part));
    }
    page.results().append_indented(&transcript, INDENT);
}

/// The next hint. After the last they start over.
pub fn hint(session: &mut Session) -> Option<Shown> {
    session.learning.sitting.as_mut()?.hints_shown += 1;
    about(session, Object::default(), |page, sitting, _| {
        let hints = &sitting.exercise().hints;
        let Some(at) = (sitting.hints_shown - 1).checked_rem(hints.len()) else {
            return page.comment("this exercise has no hint; :solution shows an answer");
        };
        markdown::write(page, &hints[at]);
        page.comment(if at + 1 < hints.len() { ":hint again says more" } else { ":solution shows an answer" });
    })
}

pub fn solution(session: &mut Session) -> Option<Shown> {
    let solution = &session.learning.sitting.as_ref()?.exercise().solutions[0];
    let inputs: Vec<String> = solution.iter().map(|input| input.text.clone()).collect();
    about(session, Object::of("solution", &inputs), |page, sitting, _| {
        inputs.iter().for_each(|input| _ = page.results().line(Role::Code, input));
        if !sitting.is_solved {
            page.comment("that is one right answer; type or paste it to see it work");
        }
    })
}

pub fn reaction(session: &mut Session, reaction: &Reaction) -> Option<Shown> {
    let missing = if let Reaction::NotYet(shortfall) = reaction { Some(shortfall) } else { None };
    about(session, Object::default().with_some("missing", missing), |page, sitting, _| match reaction {
        Reaction::Remark(remark) => page.comment(remark),
        Reaction::NotYet(shortfall) => {
            page.paragraph(Channel::Results, (Role::Warning, "not yet: "), Role::Plain, shortfall)
        }
        Reaction::Solved => {
            page.results().plain("\n").line(Role::Good, "✓ Right.");
            markdown::write(page, &sitting.exercise().afterword);
            let is_last = sitting.at + 1 == sitting.lesson.exercises.len();
            page.comment(if is_last { "this lesson ends here; :next goes on" } else { ":next goes on" });
        }
    })
}

/// A lesson that cannot judge an answer.
pub fn broken(error: Diagnostic) -> Shown {
    Shown { text: Markup::default(), json: Object::of("solved", false), warnings: vec![error] }
}

pub fn left(session: &mut Session, remark: &str) -> Shown {
    let text = laid_out(session, |page| page.comment(remark));
    shown(session, text, Object::of("left", true))
}
