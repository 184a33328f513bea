//! Looks for the smallest assumptions that make a value known or the plan pass, by trying them.
//!
//! A trial evaluates only what a problem reads. One whole plan then confirms the edits for many
//! problems at once, and if it does not, they are taken in halves.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use indexmap::IndexSet;
use presume_parser::Span;
use rustc_hash::FxHashSet;

use super::assumption::Assumption;
use super::candidates::{Doubt, candidates};
use super::suggestion::Edit;
use super::trial::sample;
use super::{Subject, Suggestion, Trail, Trials, code, traced};
use crate::expression::Patch;
use crate::plan::{Fault, Planner, Prediction, Run, Stage, World};
use crate::value::{Reason, Value};

/// For one problem.
const MOST_TRIALS: usize = 3000;
const MOST_EDITS: usize = 12;
/// An edit that helps may yet lead nowhere, as when a second error surfaces only beside the first.
const FIRST_EDITS_TRIED: usize = 2;

/// In the order of their places.
type Edits = Vec<Rc<Edit>>;

/// The instances that have one problem, and the unknowns behind them.
pub(crate) struct Goal<'a> {
    pub subjects: &'a [Subject<'a>],
    pub trail: Trail<'a>,
}

#[derive(Clone)]
pub(crate) enum Found {
    /// The places of the edits, and [`Suggestion::next_error`].
    Fix(Vec<Span>, Option<Span>),
    Nothing,
    OutOfTime,
}

#[derive(Clone, Copy, PartialEq)]
enum Proof {
    /// The problem's own block and what it reads.
    Block,
    Plan,
}

#[derive(Clone, Default)]
pub(crate) struct Search {
    /// The places of the errors that need not be mended.
    tolerated: FxHashSet<Option<Span>>,
    /// The places of the problems that the edits mend.
    mended: FxHashSet<Option<Span>>,
    /// The edits so far, which later ones build on, so that all can be made together.
    edits: Edits,
    fixes: IndexSet<Vec<Span>>,
}

impl Search {
    /// `errors` are the places of those that the plan has already.
    pub(crate) fn new(errors: impl Iterator<Item = Option<Span>>) -> Search {
        Search { tolerated: errors.collect(), ..Search::default() }
    }

    pub(crate) fn mend(&mut self, trials: Trials, goals: &[Goal]) -> Vec<Found> {
        if let [only] = goals {
            return vec![self.mend_one(trials, only, Proof::Plan)];
        }
        let before = self.clone();
        let found: Vec<_> = goals.iter().map(|goal| self.mend_one(trials, goal, Proof::Block)).collect();
        if self.mended.len() == before.mended.len() || self.new_faults(trials, None, &self.edits).is_empty() {
            return found;
        }
        *self = before;
        goals.chunks(goals.len().div_ceil(2)).flat_map(|half| self.mend(trials, half)).collect()
    }

    /// A later problem may add to an edit, so this is asked after the last search.
    pub(crate) fn suggestion(&self, found: &Found) -> Option<Suggestion> {
        let Found::Fix(places, next_error) = found else { return None };
        let wraps = select(&self.edits, places).iter().map(|edit| edit.wrap.clone()).collect();
        Some(Suggestion { wraps, next_error: *next_error })
    }

    /// The subject's value with all the edits.
    pub(crate) fn outcome(&self, world: &World, subject: &Subject) -> Option<Value> {
        let run = Run::new(world, Stage::Console).with_patches(&patches(&self.edits));
        subject.value(Planner { world, run: &run }).ok()
    }

    /// Whether the plan has no new error with these patches alone, except for unknowns that it now reaches.
    pub(super) fn breaks_nothing(&self, world: &World, patches: &[Patch]) -> bool {
        let is_harmless = |fault: &Fault| fault.blocker.is_some() || self.tolerated.contains(&fault.diagnostic.span);
        !world.has_module || Prediction::of(world, patches).findings.faults.iter().all(is_harmless)
    }

    fn mend_one(&mut self, trials: Trials, goal: &Goal, proof: Proof) -> Found {
        let Some(first) = goal.subjects.first() else { return Found::Nothing };
        let place = first.place();
        let attempt = Attempt { search: self, trials, proof, place, count: Cell::new(0), nearest: RefCell::new(None) };
        let complete = attempt.extend(goal.subjects, &self.edits, 0, None).map(|edits| (edits, Vec::new()));
        let Some((edits, revealed)) = complete.or_else(|| attempt.nearest.take()) else {
            return if attempt.is_spent() { Found::OutOfTime } else { Found::Nothing };
        };
        let places = self.places_needed(trials, goal, &edits);
        self.edits = edits;
        self.fixes.insert(places.clone());
        self.mended.extend(place.map(Some));
        self.tolerated.extend(&revealed);
        Found::Fix(places, revealed.first().copied().flatten())
    }

    /// The edits that are new, with those of earlier fixes that the goal needs too.
    fn places_needed(&self, trials: Trials, goal: &Goal, edits: &Edits) -> Vec<Span> {
        let is_new = |edit: &&Rc<Edit>| find(&self.edits, edit.wrap.span).is_none_or(|old| !Rc::ptr_eq(old, edit));
        let new: Vec<Span> = edits.iter().filter(is_new).map(|edit| edit.wrap.span).collect();
        if self.edits.is_empty() {
            return new;
        }
        let on_way: FxHashSet<Span> = goal.trail.stops.iter().filter_map(|stop| stop.span()).collect();
        let near: Vec<_> = self.fixes.iter().filter(|fix| fix.iter().any(|span| on_way.contains(span))).collect();
        let together = near.iter().copied().flatten().copied().collect();
        let choices = [Vec::new()].into_iter().chain(near.iter().take(4).copied().cloned()).chain([together]);
        let enough = choices
            .map(|earlier| select(edits, &[earlier, new.clone()].concat()))
            .find(|chosen| !chosen.is_empty() && trials.distance(goal.subjects, &patches(chosen)) == Some(0));
        enough.as_ref().unwrap_or(edits).iter().map(|edit| edit.wrap.span).collect()
    }

    /// What is still wrong with the whole plan, though the edits should mend or not touch it.
    fn new_faults(&self, trials: Trials, place: Option<Span>, edits: &Edits) -> Vec<Fault> {
        let findings = Prediction::of(trials.world, &patches(edits)).findings;
        let is_due = |fault: &Fault| {
            let span = fault.diagnostic.span;
            span.is_some() && span == place || self.mended.contains(&span)
        };
        let errors =
            findings.faults.into_iter().filter(|it| is_due(it) || !self.tolerated.contains(&it.diagnostic.span));
        errors.chain(findings.warnings.into_iter().filter(is_due)).collect()
    }
}

/// The search for one problem.
struct Attempt<'a> {
    search: &'a Search,
    trials: Trials<'a>,
    proof: Proof,
    place: Option<Span>,
    count: Cell<usize>,
    /// The first edits that mend the problem, with the places of the errors that were behind it.
    nearest: RefCell<Option<(Edits, Vec<Option<Span>>)>>,
}

impl Attempt<'_> {
    /// Adds to `base`, of which `added` edits are this attempt's, until the subjects are met. Several
    /// sound edits beat one that is doubtful, so each degree of doubt is exhausted before the next.
    fn extend(&self, subjects: &[Subject], base: &Edits, added: usize, most: Option<Doubt>) -> Option<Edits> {
        if added >= MOST_EDITS || self.is_spent() {
            return None;
        }
        let distance = self.distance(subjects, base)?;
        if distance == 0 {
            // The edits for earlier problems may be enough.
            return if added == 0 && !base.is_empty() { self.confirm(subjects, base, 1) } else { None };
        }
        let (mut candidates, mut helpful) = (self.candidates(subjects, base), Vec::new());
        candidates.retain(|(doubt, _)| most.is_none_or(|most| *doubt <= most));
        let mut degrees = candidates.chunk_by(|a, b| most.is_some() || a.0 == b.0).peekable();
        while let Some(degree) = degrees.next() {
            for edits in degree.iter().filter_map(|(_, assumption)| self.with(base, assumption.clone())) {
                match self.distance(subjects, &edits) {
                    _ if self.is_spent() => return None,
                    Some(0) if let Some(confirmed) = self.confirm(subjects, &edits, added + 1) => {
                        return Some(confirmed);
                    }
                    Some(left @ 1..) if left < distance => helpful.push(edits),
                    _ => {}
                }
            }
            let most = most.or(Some(if degrees.peek().is_some() { degree[0].0 } else { Doubt::Untrue }));
            let promising = helpful.iter().take_while(|_| !self.is_spent());
            let harmless = promising.filter(|edits| self.is_harmless(subjects, edits));
            let mut tried = harmless.take(if added == 0 { FIRST_EDITS_TRIED } else { 1 });
            if let Some(found) = tried.find_map(|edits| self.extend(subjects, edits, added + 1, most)) {
                return Some(found);
            }
        }
        None
    }

    /// Instances that were not tried, and blocks that were never reached before, may need more edits.
    fn confirm(&self, subjects: &[Subject], edits: &Edits, added: usize) -> Option<Edits> {
        let blocked = self.blocked(subjects, edits)?;
        if blocked.is_empty() {
            return Some(edits.clone());
        }
        let places: Vec<_> = blocked.iter().map(Subject::place).collect();
        // Edits that mend only the instances that were tried would never reach all.
        let left = places.iter().filter(|place| **place == self.place).count();
        if left > MOST_EDITS * sample(subjects).len() && left + sample(subjects).len() >= subjects.len() {
            return None;
        }
        if !places.iter().any(|place| *place == self.place || self.search.mended.contains(place)) {
            self.nearest.borrow_mut().get_or_insert_with(|| (edits.clone(), places));
        }
        self.extend(&blocked, edits, added, None)
    }

    fn is_harmless(&self, subjects: &[Subject], edits: &Edits) -> bool {
        match self.place {
            Some(_) => self.trials.validates(subjects, &patches(edits)),
            None => self.blocked(subjects, edits).is_some(),
        }
    }

    /// What unknowns still stop with the edits, unless these break something.
    fn blocked(&self, subjects: &[Subject], edits: &Edits) -> Option<Vec<Subject<'static>>> {
        match self.proof {
            Proof::Block => self.trials.validates(subjects, &patches(edits)).then(Vec::new),
            // Loose expressions are no module, so they need not pass its validation.
            Proof::Plan if !self.trials.world.has_module && self.place.is_none() => Some(Vec::new()),
            Proof::Plan => self.search.new_faults(self.trials, self.place, edits).iter().map(Subject::of).collect(),
        }
    }

    fn candidates(&self, subjects: &[Subject], base: &Edits) -> Vec<(Doubt, Assumption)> {
        let world = self.trials.world;
        let run = traced(world, &patches(base));
        let planner = Planner { world, run: &run };
        let values: Vec<_> = sample(subjects).iter().filter_map(|subject| subject.value(planner).ok()).collect();
        let trail = Trail::new(&values, subjects[0].need());
        // A variable of the root module wants a value, not a promise.
        let wants_value = world.has_module && trail.origins().any(|(_, origin)| origin.reason == Reason::VariableUnset);
        if wants_value { Vec::new() } else { candidates(planner, &trail) }
    }

    /// `base` with one more assumption, which may join one at the same place.
    fn with(&self, base: &Edits, assumption: Assumption) -> Option<Edits> {
        let span = assumption.spot.span;
        let assumption = match base.iter().find(|edit| code::overlap(edit.wrap.span, span)) {
            Some(earlier) => assumption.added_to(&earlier.assumption)?,
            None => assumption,
        };
        let (edit, mut edits) = (Rc::new(Edit::of(self.trials.world, assumption)?), base.clone());
        match base.binary_search_by_key(&span, |edit| edit.wrap.span) {
            Ok(at) => edits[at] = edit,
            Err(at) => edits.insert(at, edit),
        }
        Some(edits)
    }

    fn distance(&self, subjects: &[Subject], edits: &Edits) -> Option<usize> {
        self.count.update(|count| count + 1);
        self.trials.distance(subjects, &patches(edits))
    }

    fn is_spent(&self) -> bool {
        self.count.get() > MOST_TRIALS || self.trials.is_spent()
    }
}

fn patches(edits: &Edits) -> Vec<Patch> {
    edits.iter().map(|edit| edit.patch.clone()).collect()
}

fn find(edits: &Edits, span: Span) -> Option<&Rc<Edit>> {
    edits.binary_search_by_key(&span, |edit| edit.wrap.span).ok().map(|at| &edits[at])
}

fn select(edits: &Edits, places: &[Span]) -> Edits {
    let mut chosen: Edits = places.iter().filter_map(|place| find(edits, *place).cloned()).collect();
    chosen.sort_by_key(|edit| edit.wrap.span);
    chosen.dedup_by_key(|edit| edit.wrap.span);
    chosen
}
