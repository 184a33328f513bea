//! What a lesson says to an input that has worked.

use std::sync::atomic::Ordering;

use super::course::Sitting;
use super::display::{self, Shown};
use super::judge::{ANSWER, Shortfall, Typed, as_answer};
use super::lesson::{Mistake, Passage};
use super::progress::State;
use crate::session::{INTERRUPT, Session};

pub enum Reaction {
    Solved,
    NotYet(String),
    Remark(String),
}

/// Judges the input that the session has just run, if an exercise is waiting for an answer.
pub fn react(session: &mut Session, input: &str) -> Option<Shown> {
    let sitting = session.learning.sitting.as_deref().filter(|sitting| !sitting.is_solved)?;
    let reaction = consider(session, sitting, input.trim_start_matches('\u{feff}').trim());
    // An evaluation that was stopped proves nothing.
    if INTERRUPT.load(Ordering::Relaxed) {
        return None;
    }
    match reaction {
        Ok(reaction) => {
            let reaction = reaction?;
            if let Reaction::Solved = reaction {
                session.learning.sitting.as_mut()?.is_solved = true;
                session.record_progress(State::Solved);
            }
            display::reaction(session, &reaction)
        }
        Err(mistake) => Some(display::broken(sitting.lesson.error(session, mistake))),
    }
}

fn consider(session: &Session, sitting: &Sitting, input: &str) -> Result<Option<Reaction>, Mistake> {
    let exercise = sitting.exercise();
    let typed = session.journal.steps.iter().skip(sitting.given_steps);
    let typed: Vec<String> = typed.map(|step| step.spelt_with(&step.source.text)).collect();
    let judge_with = |last: Option<String>| -> Result<Shortfall, Mistake> {
        exercise.judge(&typed.iter().cloned().chain(last).collect::<Vec<_>>(), &session.settings)
    };
    let is_given = |kind: &Typed| exercise.task.stage.setup.iter().any(|given| Typed::of(&given.text) == *kind);
    let (kind, form) = (Typed::of(input), exercise.form());
    let (shortfall, is_meant) = match &kind {
        Typed::WhatIf => return Ok(Some(Reaction::Remark("a what-if tries things out; it is no answer".to_owned()))),
        Typed::Local(name) if is_given(&kind) => {
            let formula = input.split_once('=').filter(|_| form.is_expression());
            if let Some((_, formula)) = formula
                && judge_with(as_answer(formula))?.is_none()
            {
                return Ok(Some(Reaction::Solved));
            }
            return Ok(Some(Reaction::Remark(format!("answers are still judged with {name} as it was given"))));
        }
        Typed::Local(name) if form.is_expression() => (judge_with(as_answer(name))?, name == ANSWER),
        Typed::Name | Typed::Expression if form.is_expression() => {
            (judge_with(as_answer(input))?, kind == Typed::Expression && !is_quoted_by(sitting, input))
        }
        Typed::Expression if let Typed::Local(name) = &form => {
            let would_pass = judge_with(Some(format!("{name} = {input}")))?.is_none();
            return Ok(would_pass.then(|| Reaction::Remark(format!("that would do; now set it: {name} = …"))));
        }
        Typed::Local(name)
            if let Typed::Local(wanted) = &form
                && is_undefined(session, wanted) =>
        {
            let remark = match judge_with(Some(format!("{wanted} = {name}")))? {
                None => format!("that would do, but the task calls it {wanted}"),
                Some(_) => format!("the answer is judged once {wanted} is defined"),
            };
            return Ok(Some(if judge_with(None)?.is_none() { Reaction::Solved } else { Reaction::Remark(remark) }));
        }
        Typed::Local(_) | Typed::Declarations if !form.is_expression() => (judge_with(None)?, true),
        _ => return Ok(None),
    };
    Ok(match shortfall {
        None => Some(Reaction::Solved),
        Some(shortfall) => is_meant.then_some(Reaction::NotYet(shortfall)),
    })
}

fn is_undefined(session: &Session, local: &str) -> bool {
    !session.workspace.addresses().contains(&format!("local.{local}").into())
}

/// Whether the lesson itself shows this input, which the learner is then only trying.
fn is_quoted_by(sitting: &Sitting, input: &str) -> bool {
    let passages = sitting.lesson.introduction.passages.iter().chain(&sitting.exercise().task.passages);
    let mut examples = passages.filter_map(|passage| match passage {
        Passage::Example(inputs) => Some(inputs),
        _ => None,
    });
    examples.any(|inputs| inputs.iter().any(|example| example.text == input))
}
