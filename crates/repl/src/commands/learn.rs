//! `:learn`, and the commands that work in a lesson.

use presume_parser::Diagnostic;

use super::Argument;
use super::argument::path;
use crate::json::Object;
use crate::lessons::course::Sitting;
use crate::lessons::display::{self, Shown};
use crate::lessons::{catalog, verify};
use crate::render::counted;
use crate::session::{Done, Outcome, Session, answer};

pub fn learn(session: &mut Session, argument: &Argument) -> Outcome {
    match argument.without_flag("verify") {
        _ if argument.is_empty() => {
            session.read_progress();
            let lessons = catalog::all(session)?;
            session.learning.is_choosing = session.learning.sitting.is_none();
            answer(display::list(session, &lessons))
        }
        (true, "") => Err(Diagnostic::error("Missing argument", ":learn --verify needs a lesson's file.").into()),
        (true, wanted) => verify(session, wanted),
        _ => {
            session.open_lesson(catalog::find(session, &path(argument.text()))?)?;
            in_lesson(display::task(session, true))
        }
    }
}

fn verify(session: &Session, wanted: &str) -> Outcome {
    let lesson = catalog::find(session, &path(wanted))?;
    let mistakes = verify::verify(session, &lesson);
    if !mistakes.is_empty() {
        return Err(mistakes.into());
    }
    let count = lesson.exercises.len();
    let wrong = lesson.exercises.iter().map(|exercise| exercise.wrong_answers.len()).sum();
    let json = Object::of("verified", &lesson.name).with("exercises", count).with("wrong_answers", wrong);
    let (exercises, wrong) = (counted(count, "exercise"), counted(wrong, "wrong answer"));
    answer(Done::new(format!("verified {exercises}: each solution passes, {wrong} refused"), json))
}

pub fn task(session: &mut Session, argument: &Argument) -> Outcome {
    let lesson = sitting(session)?.lesson.clone();
    if !argument.is_empty() {
        let count = lesson.exercises.len();
        let number = argument.text().parse().ok().filter(|number| (1..=count).contains(number));
        let no_such =
            || Diagnostic::error("No such exercise", format!("This lesson has {}.", counted(count, "exercise")));
        session.open_exercise(lesson, number.ok_or_else(no_such)? - 1)?;
    }
    in_lesson(display::task(session, false))
}

pub fn hint(session: &mut Session, _: &Argument) -> Outcome {
    in_lesson(display::hint(session))
}

pub fn solution(session: &mut Session, _: &Argument) -> Outcome {
    in_lesson(display::solution(session))
}

pub fn next(session: &mut Session, _: &Argument) -> Outcome {
    match &session.learning.sitting {
        Some(sitting) if sitting.is_solved => go_on(session),
        Some(_) => {
            let error = Diagnostic::error("The exercise is not solved yet", "");
            Err(error.hint(":hint helps, and :skip leaves it for later").into())
        }
        None => {
            session.read_progress();
            let done = || Diagnostic::error("No lesson is left", "").hint(":learn lists them, to take one again");
            session.open_lesson(session.lesson_to_resume().ok_or_else(done)?)?;
            in_lesson(display::task(session, true))
        }
    }
}

pub fn skip(session: &mut Session, _: &Argument) -> Outcome {
    sitting(session)?;
    session.skip_exercise();
    go_on(session)
}

fn go_on(session: &mut Session) -> Outcome {
    let &Sitting { ref lesson, at, .. } = sitting(session)?;
    if at + 1 < lesson.exercises.len() {
        session.open_exercise(lesson.clone(), at + 1)?;
        return in_lesson(display::task(session, false));
    }
    // A built-in lesson's number is also the index of the one after it.
    if let Some(following) = lesson.number.and_then(|number| catalog::names().nth(number)) {
        session.open_lesson(catalog::find(session, following.as_ref())?)?;
        return in_lesson(display::task(session, true));
    }
    session.leave_lesson();
    answer(display::left(session, "that was the last exercise, and your own scope is back"))
}

pub fn leave(session: &mut Session, _: &Argument) -> Outcome {
    sitting(session)?;
    session.leave_lesson();
    answer(display::left(session, "your own scope is back; :next resumes the lessons"))
}

fn sitting(session: &Session) -> Result<&Sitting, Diagnostic> {
    session.learning.sitting.as_deref().ok_or_else(no_lesson)
}

fn in_lesson(shown: Option<Shown>) -> Outcome {
    answer(shown.ok_or_else(no_lesson)?)
}

fn no_lesson() -> Diagnostic {
    Diagnostic::error("No lesson is open", "").hint(":learn lists the lessons")
}
