//! Tries a lesson as a learner would, for its author.

use presume_parser::Diagnostic;

use super::judge::{ANSWER, Typed};
use super::lesson::{Check, CheckKind, Exercise, Lesson, Mistake};
use super::stage::run;
use crate::session::{Session, Settings};

/// Gives the first mistake of each exercise.
pub fn verify(session: &Session, lesson: &Lesson) -> Vec<Diagnostic> {
    let first_mistake =
        |exercise| idle_given(lesson, exercise).or_else(|| verify_exercise(exercise, &session.settings).err());
    let mistakes = lesson.exercises.iter().filter_map(first_mistake);
    let mut errors: Vec<_> = mistakes.map(|mistake| (mistake.range.clone(), lesson.error(session, mistake))).collect();
    // A mistake in the introduction is that of every exercise.
    errors.dedup_by_key(|(range, _)| range.clone());
    errors.into_iter().map(|(_, error)| error).collect()
}

/// A `given` that defines a local which nothing names again, as a misspelt one does.
fn idle_given(lesson: &Lesson, exercise: &Exercise) -> Option<Mistake> {
    let mut givens = exercise.trials.iter().flatten().filter(|check| check.kind == CheckKind::Given);
    givens.find_map(|Check { argument, .. }| {
        let Typed::Local(name) = Typed::of(&argument.text) else { return None };
        (lesson.text.matches(&*name).count() == 1).then(|| argument.mistake(format!("Nothing reads {name}.")))
    })
}

fn verify_exercise(exercise: &Exercise, settings: &Settings) -> Result<(), Mistake> {
    for solution in &exercise.solutions {
        let mut scope = exercise.task.stage.open(settings)?;
        for input in solution {
            run(&mut scope, &input.text).map_err(|error| input.failure("This solution fails:", &error))?;
        }
        if let Some(shortfall) = exercise.judge(&exercise.inputs_of(solution), settings)? {
            return Err(solution[0].mistake(format!("This solution does not pass: {shortfall}")));
        }
    }
    if exercise.judge(&[], settings)?.is_none() {
        return Err(exercise.title.mistake("This exercise is solved before anything is typed."));
    }
    if exercise.form().is_expression() && exercise.judge(&[format!("{ANSWER} = true")], settings)?.is_none() {
        let hint = "check the answer again after a given line has changed what it reads";
        return Err(exercise.title.mistake("A bare true passes this exercise.").hint(hint));
    }
    for wrong in &exercise.wrong_answers {
        if exercise.judge(&exercise.inputs_of(wrong), settings)?.is_none() {
            return Err(wrong[0].mistake("This wrong answer passes."));
        }
    }
    Ok(())
}
