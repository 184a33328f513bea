//! What a lesson file says.

use std::ops::Range;

use presume_parser::Diagnostic;

use crate::session::Session;

pub struct Lesson {
    /// A built-in lesson's name, or the absolute path of a file.
    pub name: String,
    /// Where a built-in lesson stands in the list, from 1.
    pub number: Option<usize>,
    pub text: String,
    pub title: String,
    pub introduction: Section,
    pub exercises: Vec<Exercise>,
}

/// What is shown, and what the scope starts with.
#[derive(Clone, Default)]
pub struct Section {
    pub passages: Vec<Passage>,
    pub stage: Stage,
}

#[derive(Clone)]
pub enum Passage {
    Markdown(String),
    /// Inputs that built the scope, or a file under its name.
    Code {
        file: Option<String>,
        text: String,
    },
    /// Inputs that are shown with their results.
    Example(Vec<Snippet>),
}

#[derive(Clone, Default)]
pub struct Stage {
    pub files: Vec<(String, Snippet)>,
    /// Inputs that hold whatever the learner types.
    pub setup: Vec<Snippet>,
    /// Inputs that the learner may replace.
    pub start: Vec<Snippet>,
}

#[derive(Default)]
pub struct Exercise {
    pub title: Snippet,
    /// Its stage includes the introduction's.
    pub task: Section,
    pub hints: Vec<String>,
    /// Each runs in a scope of its own.
    pub trials: Vec<Vec<Check>>,
    /// Never empty. The first is the one that is shown and compared with.
    pub solutions: Vec<Attempt>,
    pub wrong_answers: Vec<Attempt>,
    pub afterword: String,
}

/// The inputs of one answer. Never empty.
pub type Attempt = Vec<Snippet>;

pub struct Check {
    pub kind: CheckKind,
    pub argument: Snippet,
    /// What to call the argument in front of the learner.
    pub subject: Option<String>,
    /// What to tell a learner whose answer fails it.
    pub advice: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CheckKind {
    Given,
    Compare,
    Expect,
    Fails,
    Plan,
}

/// A piece of the lesson's text, and where it starts.
#[derive(Clone, Default)]
pub struct Snippet {
    pub text: String,
    pub start: usize,
}

impl Snippet {
    /// A part of this one, without the blanks around it.
    pub fn part(&self, range: Range<usize>) -> Snippet {
        let text = self.text[range.clone()].trim_start();
        Snippet { text: text.trim_end().to_owned(), start: self.start + range.end - text.len() }
    }

    pub fn mistake(&self, detail: impl Into<String>) -> Mistake {
        Mistake { range: self.start..self.start + self.text.len(), detail: detail.into(), hints: Vec::new() }
    }

    /// The mistake of having this text fail with this error.
    pub fn failure(&self, what: &str, error: &Diagnostic) -> Mistake {
        Mistake { hints: error.hints.clone(), ..self.mistake(format!("{what} {}", in_brief(error))) }
    }
}

/// An error as a sentence or two.
pub fn in_brief(error: &Diagnostic) -> String {
    format!("{}. {}", error.summary, error.detail).trim_end().to_owned()
}

/// Something that the lesson's author has to mend.
pub struct Mistake {
    pub range: Range<usize>,
    pub detail: String,
    pub hints: Vec<String>,
}

impl Mistake {
    pub fn hint(mut self, hint: impl Into<String>) -> Mistake {
        self.hints.push(hint.into());
        self
    }

    /// The error for a session, pointing into the lesson with this name and text.
    pub fn located(self, session: &Session, name: &str, text: &str) -> Diagnostic {
        let name = session.settings.seen_from(session.module(), name.as_ref());
        let source = session.workspace.sources().add(Some(name.to_string_lossy().into_owned()), text.to_owned());
        let error = Diagnostic::error("Mistake in the lesson", self.detail).at(source.span(self.range));
        self.hints.into_iter().fold(error, Diagnostic::hint)
    }
}

impl Lesson {
    pub fn error(&self, session: &Session, mistake: Mistake) -> Diagnostic {
        mistake.located(session, &self.name, &self.text)
    }
}
