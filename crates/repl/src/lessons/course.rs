//! Moves a session into exercises, from one to the next, and back to its own scope.

use std::path::Path;
use std::rc::Rc;

use presume_parser::Diagnostic;

use super::catalog;
use super::lesson::{Exercise, Lesson};
use super::progress::{Progress, State};
use crate::session::Session;

/// All that a session knows of lessons.
#[derive(Default)]
pub struct Learning {
    pub sitting: Option<Box<Sitting>>,
    pub progress: Progress,
    /// The last answer was the list of lessons, so a number alone picks one.
    pub is_choosing: bool,
}

/// An exercise that is open.
pub struct Sitting {
    pub lesson: Rc<Lesson>,
    pub at: usize,
    pub is_solved: bool,
    pub hints_shown: usize,
    /// How many steps of the journal are the exercise's own.
    pub given_steps: usize,
    /// The session as it was before the first lesson.
    own: Session,
}

impl Sitting {
    pub fn exercise(&self) -> &Exercise {
        &self.lesson.exercises[self.at]
    }
}

impl Learning {
    /// The command that an input stands for, if it picks a lesson from the list.
    pub fn choice(&mut self, input: &str) -> Option<String> {
        let number: usize = std::mem::take(&mut self.is_choosing).then(|| input.trim().parse().ok())??;
        Some(format!(":learn {number}"))
    }

    /// The start of the prompt: which exercise is open, and of how many.
    pub fn mark(&self) -> String {
        let mark = |sitting: &Sitting| format!("[{}/{}] ", sitting.at + 1, sitting.lesson.exercises.len());
        self.sitting.as_deref().map(mark).unwrap_or_default()
    }
}

impl Session {
    pub(crate) fn read_progress(&mut self) {
        self.learning.progress.read(self.settings.data_folder.as_deref());
    }

    /// Notes how the open exercise stands.
    pub(super) fn record_progress(&mut self, state: State) {
        let Learning { sitting: Some(sitting), progress, .. } = &mut self.learning else { return };
        let folder = self.settings.data_folder.as_deref();
        progress.record(folder, &sitting.lesson.name, &sitting.exercise().title.text, state);
    }

    /// Opens a lesson at the first exercise that is still to do, or else one that was skipped.
    pub(crate) fn open_lesson(&mut self, lesson: Lesson) -> Result<(), Diagnostic> {
        self.read_progress();
        let states = self.learning.progress.of(&lesson);
        let first_before = |limit| states.iter().position(|&state| state < Some(limit));
        let at = first_before(State::Skipped).or_else(|| first_before(State::Solved)).unwrap_or(0);
        self.open_exercise(Rc::new(lesson), at)
    }

    pub(crate) fn open_exercise(&mut self, lesson: Rc<Lesson>, at: usize) -> Result<(), Diagnostic> {
        let staged = lesson.exercises[at].task.stage.open(&self.settings);
        let before = self.exchange(staged.map_err(|mistake| lesson.error(self, mistake))?);
        let own = self.learning.sitting.take().map_or(before, |sitting| sitting.own);
        let given_steps = self.journal.steps.len();
        self.learning.sitting =
            Some(Box::new(Sitting { lesson, at, is_solved: false, hints_shown: 0, given_steps, own }));
        self.record_progress(State::Started);
        Ok(())
    }

    pub(crate) fn skip_exercise(&mut self) {
        self.record_progress(State::Skipped);
    }

    /// Brings back the scope from before the lessons.
    pub(crate) fn leave_lesson(&mut self) {
        if let Some(sitting) = self.learning.sitting.take() {
            self.exchange(sitting.own);
        }
    }

    /// Puts back what the open exercise brings, after all that was typed has been forgotten.
    pub(crate) fn restore_exercise(&mut self) {
        let Some((lesson, at)) = self.learning.sitting.as_ref().map(|it| (it.lesson.clone(), it.at)) else { return };
        self.open_module(Path::new("."));
        self.journal.module = None;
        // It worked when the exercise was opened.
        let _ = lesson.exercises[at].task.stage.fill(self);
    }

    /// Becomes another session, keeping the settings and the lessons, and gives what it was.
    fn exchange(&mut self, mut other: Session) -> Session {
        other.settings = self.settings.clone();
        other.learning = std::mem::take(&mut self.learning);
        std::mem::replace(self, other)
    }

    /// The lesson to go on with: the last one opened, or the next that is not finished.
    pub(crate) fn lesson_to_resume(&self) -> Option<Lesson> {
        let progress = &self.learning.progress;
        let last = progress.last_lesson.as_deref();
        let mut names: Vec<&str> = catalog::names().collect();
        let after_last = names.iter().position(|name| Some(*name) == last).map_or(0, |at| at + 1);
        names.rotate_left(after_last);
        let mut lessons = last.into_iter().chain(names).filter_map(|name| catalog::find(self, name.as_ref()).ok());
        lessons.find(|lesson| progress.of(lesson).iter().any(|&state| state < Some(State::Skipped)))
    }
}
