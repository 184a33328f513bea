//! Looks for the smallest assumptions that make a value known or the plan pass, by trying them.

use std::cell::Cell;
use std::time::{Duration, Instant};

use presume_parser::ast::Expr;
use presume_parser::{Span, parse_expression};
use rustc_hash::FxHashSet;

use super::assumption::Assumption;
use super::candidates::candidates;
use super::{Subject, Trail, traced};
use crate::plan::{Fault, Planner, Prediction, Run, Stage, World};
use crate::value::{Reason, Value};

const MOST_TRIALS: usize = 3000;
const MOST_EDITS: usize = 12;
/// An edit that helps may yet lead nowhere, as when a second error surfaces only beside the first.
const FIRST_EDITS_TRIED: usize = 2;
/// Each trial on a huge plan is slow, and an answer without a suggestion beats none.
const LONGEST_SEARCH: Duration = Duration::from_secs(3);
/// The instances of a block mostly fail alike, and the plan that confirms an edit has them all.
const INSTANCES_TRIED: usize = 4;

/// Edits that were evaluated and found to work.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// They do not overlap.
    pub wraps: Vec<Wrap>,
}

/// Calls to put around one expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Wrap {
    /// The expression.
    pub span: Span,
    /// The text to insert at its start.
    pub before: String,
    /// The text to insert at its end.
    pub after: String,
    /// What apply will hold the expression to, as the end of a sentence: `is never null`.
    pub promise: String,
    /// The part of it that is an example for the author to replace: `the prefix "id-"`.
    pub example: Option<String>,
}

#[derive(Clone)]
struct Patch {
    wrap: Wrap,
    expr: Expr,
}

pub(crate) struct Search<'a> {
    world: &'a World,
    /// The places of the plan's problems that the current search need not mend.
    tolerated: FxHashSet<Option<Span>>,
    /// The suggestions so far, which later ones build on, so that all can be made together.
    made: Vec<Vec<Patch>>,
    trials: Cell<usize>,
    start: Instant,
}

impl<'a> Search<'a> {
    /// `problems` are the places of the errors that the plan has already.
    pub(crate) fn new(world: &'a World, problems: impl Iterator<Item = Option<Span>>) -> Search<'a> {
        Search { world, tolerated: problems.collect(), made: Vec::new(), trials: Cell::new(0), start: Instant::now() }
    }

    /// The edits that meet all subjects, and the value that the first then has.
    pub(crate) fn suggest(&mut self, subjects: &[Subject]) -> Option<(Suggestion, Value)> {
        let subjects = &subjects[..subjects.len().min(INSTANCES_TRIED)];
        let place = if let Subject::Blocker(_, span) = subjects.first()? { Some(*span) } else { None };
        let was_tolerated = place.is_some() && self.tolerated.remove(&place);
        let all = self.made.concat();
        let found = match self.made.iter().find(|patches| self.distance(subjects, patches) == Some(0)) {
            Some(earlier) => Some(earlier.clone()),
            None if !all.is_empty() && self.distance(subjects, &all) == Some(0) => Some(all.clone()),
            None => self
                .extend(subjects, &all, all.len())
                .map(|patches| patches[all.len()..].to_vec())
                .inspect(|new| self.made.push(new.clone())),
        };
        self.tolerated.extend((found.is_none() && was_tolerated).then_some(place));
        let mut wraps: Vec<_> = found?.into_iter().map(|patch| patch.wrap).collect();
        wraps.sort_by_key(|wrap| wrap.span);
        let run = self.trial(&self.made.concat());
        Some((Suggestion { wraps }, subjects[0].value(Planner { world: self.world, run: &run }).ok()?))
    }

    /// Adds patches to `base`, of which `fixed` belong to other suggestions, until the subjects are met.
    fn extend(&self, subjects: &[Subject], base: &[Patch], fixed: usize) -> Option<Vec<Patch>> {
        let distance = self.distance(subjects, base).filter(|_| base.len() - fixed < MOST_EDITS)?;
        let mut helpful = Vec::new();
        for assumption in self.candidates(subjects, base) {
            let patches = [base, &[self.patch(&assumption)?]].concat();
            match self.distance(subjects, &patches) {
                _ if self.is_spent() => return None,
                Some(0) if let Some(confirmed) = self.confirm(subjects, &patches, fixed) => return Some(confirmed),
                Some(left @ 1..) if left < distance => helpful.push(patches),
                _ => {}
            }
        }
        let is_harmless =
            |patches: &Vec<Patch>| self.new_faults(subjects, patches).iter().all(|fault| fault.blocker.is_some());
        let promising = helpful.into_iter().take_while(|_| !self.is_spent()).filter(is_harmless);
        promising.take(FIRST_EDITS_TRIED).find_map(|patches| self.extend(subjects, &patches, fixed))
    }

    /// Plans with the patches. Blocks that were never reached before may need more of them.
    fn confirm(&self, subjects: &[Subject], patches: &[Patch], fixed: usize) -> Option<Vec<Patch>> {
        let faults = self.new_faults(subjects, patches);
        let blocked: Vec<Subject> = faults.iter().map(Subject::of).collect::<Option<_>>()?;
        match &blocked[..blocked.len().min(INSTANCES_TRIED)] {
            [] => Some(patches.to_vec()),
            next => self.extend(next, patches, fixed),
        }
    }

    fn new_faults(&self, subjects: &[Subject], patches: &[Patch]) -> Vec<Fault> {
        // Loose expressions are no module, so they need not pass its validation.
        if !self.world.has_module && matches!(subjects, [Subject::Expression(..)]) {
            return Vec::new();
        }
        let findings = Prediction::of(self.world, &expressions(patches)).findings;
        let is_subject = |fault: &Fault| {
            subjects.iter().any(|it| matches!(it, Subject::Blocker(_, span) if fault.diagnostic.span == Some(*span)))
        };
        let errors = findings.faults.into_iter().filter(|fault| !self.tolerated.contains(&fault.diagnostic.span));
        errors.chain(findings.warnings.into_iter().filter(is_subject)).collect()
    }

    fn candidates(&self, subjects: &[Subject], base: &[Patch]) -> Vec<Assumption> {
        let run = traced(self.world, &expressions(base));
        let planner = Planner { world: self.world, run: &run };
        let values: Vec<_> = subjects.iter().filter_map(|subject| subject.value(planner).ok()).collect();
        let trail = Trail::new(&values, subjects[0].need());
        // A variable of the root module wants a value, not a promise.
        if self.world.has_module && trail.origins().any(|(_, origin)| origin.reason == Reason::VariableUnset) {
            return Vec::new();
        }
        let overlaps = |a: Span, b: Span| a.file == b.file && a.start < b.end && b.start < a.end;
        let mut all = candidates(planner, &trail);
        all.retain(|assumption| !base.iter().any(|patch| overlaps(patch.wrap.span, assumption.span)));
        all
    }

    /// How many unknowns are on the way to the subjects, unless one of them fails.
    fn distance(&self, subjects: &[Subject], patches: &[Patch]) -> Option<usize> {
        let run = self.trial(patches);
        let count = |subject: &Subject| {
            let value = subject.value(Planner { world: self.world, run: &run }).ok()?;
            Some(if subject.is_met(&value) { 0 } else { Trail::new(&[value], subject.need()).stops.len().max(1) })
        };
        subjects.iter().map(count).sum()
    }

    fn trial(&self, patches: &[Patch]) -> Run {
        self.trials.update(|count| count + 1);
        Run::new(self.world, Stage::Console).with_patches(&expressions(patches))
    }

    fn is_spent(&self) -> bool {
        self.trials.get() > MOST_TRIALS || self.start.elapsed() > LONGEST_SEARCH || self.world.host.interrupted()
    }

    fn patch(&self, assumption: &Assumption) -> Option<Patch> {
        let (span, (before, mut after)) = (assumption.span, assumption.texts());
        let source = self.world.sources.add(Some("<suggestion>".into()), format!("{before}value{after}"));
        let expr = parse_expression(&source, 0..source.text.len()).ok()?;
        if self.world.sources.get(span.file).name.as_ref().is_some_and(|name| name.ends_with(".json")) {
            after = after.replace('\\', r"\\").replace('"', r#"\""#);
        }
        Some(Patch {
            wrap: Wrap { span, before, after, promise: assumption.promise(), example: assumption.example() },
            expr,
        })
    }
}

fn expressions(patches: &[Patch]) -> Vec<(Span, Expr)> {
    patches.iter().map(|patch| (patch.wrap.span, patch.expr.clone())).collect()
}
