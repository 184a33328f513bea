//! Lessons: exercises that the learner solves in the real console.
//!
//! `format` reads a file into a `Lesson`, `stage` builds an exercise's scope, `judge` evaluates
//! answers in a copy of it, and `course` moves the session between exercises and its own scope.

pub(crate) mod catalog;
pub(crate) mod course;
pub(crate) mod display;
mod format;
mod host;
mod judge;
mod lesson;
mod progress;
mod reaction;
mod stage;
pub(crate) mod verify;

pub use self::catalog::names;
pub(crate) use self::course::Learning;
pub(crate) use self::reaction::react;
