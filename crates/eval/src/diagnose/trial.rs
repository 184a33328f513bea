//! Evaluates with edits that are not made.

use std::time::{Duration, Instant};

use super::trail::Stop;
use super::{Subject, Trail};
use crate::expression::Patch;
use crate::plan::{Planner, Run, Stage, World};
use crate::value::Action;

#[derive(Clone, Copy)]
pub(crate) struct Trials<'a> {
    pub(super) world: &'a World,
    deadline: Instant,
}

impl<'a> Trials<'a> {
    pub(crate) fn new(world: &'a World, time: Duration) -> Trials<'a> {
        Trials { world, deadline: Instant::now() + time }
    }

    pub(super) fn is_spent(self) -> bool {
        Instant::now() > self.deadline || self.world.host.interrupted()
    }

    /// How many unknowns are on the way to the subjects, unless one of them fails.
    pub(super) fn distance(self, subjects: &[Subject], patches: &[Patch]) -> Option<usize> {
        let run = Run::new(self.world, Stage::Console).with_patches(patches);
        let count = |subject: &Subject| {
            let value = subject.value(Planner { world: self.world, run: &run }).ok()?;
            Some(if subject.is_met(&value) { 0 } else { weight(&Trail::new(&[value], subject.need())).max(1) })
        };
        sample(subjects).iter().map(count).sum()
    }

    /// Whether the first subject's block and all that it reads pass validation.
    pub(super) fn validates(self, subjects: &[Subject], patches: &[Patch]) -> bool {
        let Some(Subject::Blocker(site, _)) = subjects.first() else { return true };
        let run = Run::new(self.world, Stage::Validate).with_patches(patches);
        let planner = Planner { world: self.world, run: &run };
        let instance = planner.instance_at(&site.module.without_keys());
        instance.is_some_and(|instance| planner.settle(&instance, &site.symbol).value.is_ok())
    }
}

/// A loop over an unknown hides the unknowns of its body, so to open one is progress however many appear.
fn weight(trail: &Trail) -> usize {
    const LOOP: usize = 1000;
    let is_loop = |stop: &Stop| stop.step().is_some_and(|step| step.action == Action::Loop);
    trail.stops.iter().map(|stop| if is_loop(stop) { LOOP } else { 1 }).sum()
}

/// The instances of a block mostly fail alike, and the plan that confirms an edit has them all.
pub(super) fn sample<'s, 'a>(subjects: &'s [Subject<'a>]) -> &'s [Subject<'a>] {
    &subjects[..subjects.len().min(4)]
}
