//! `:apply` and `:plan`.

use super::Argument;
use crate::session::{Outcome, Session};

pub fn apply(session: &mut Session, argument: &Argument) -> Outcome {
    let (target, value) = argument.assignment()?;
    let update = session.workspace.apply(&target, value)?;
    session.updated(update, false, None)
}

pub fn plan(session: &mut Session, _: &Argument) -> Outcome {
    let remark = if session.workspace.is_applying() { "back to the plan" } else { "no final values were given" };
    let update = session.workspace.back_to_plan();
    session.updated(update, true, Some(remark))
}
