//! `:check` and `:inputs`.

use presume_eval::inputs::Inputs;
use presume_eval::workspace::{Report, Verdict};

use super::Argument;
use crate::json::{self, Object};
use crate::render::{self, Page};
use crate::session::{Answer, Outcome, Session, answer};

pub fn check(session: &mut Session, _: &Argument) -> Outcome {
    answer(session.workspace.check())
}

pub fn inputs(session: &mut Session, _: &Argument) -> Outcome {
    answer(session.workspace.inputs()?)
}

impl Answer for Inputs {
    fn text(&self, page: &mut Page) {
        render::inputs::write(page, self);
    }

    fn json(&self, page: &Page) -> Object {
        json::inputs(page, self)
    }
}

impl Answer for Report {
    fn text(&self, page: &mut Page) {
        render::report::write(page, self);
    }

    fn json(&self, page: &Page) -> Object {
        json::report(page, self)
    }

    fn failed(&self) -> bool {
        self.verdict == Verdict::Error
    }
}
