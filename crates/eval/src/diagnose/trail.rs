//! The unknowns that a value was computed from, each reached by its shortest way.

use std::rc::Rc;

use presume_parser::Span;
use rustc_hash::FxHashSet;

use crate::value::{Derivation, Kind, Need, Origin, Provenance, Unknown, Value};

pub(crate) struct Trail<'a> {
    /// From the value outwards, so that the origins come late.
    pub(super) stops: Vec<Stop<'a>>,
}

/// One unknown on the way.
pub(super) struct Stop<'a> {
    pub value: &'a Value,
    pub provenance: &'a Provenance,
    /// The stop that was computed from this one, and which of its operands this one is or is in.
    pub reader: Option<(usize, usize)>,
    /// It is an element of a set whose keys are needed.
    pub in_set: bool,
    need: Need,
}

impl<'a> Stop<'a> {
    pub(crate) fn step(&self) -> Option<&'a Derivation> {
        if let Provenance::Derived(step) = self.provenance { Some(step) } else { None }
    }

    pub(crate) fn span(&self) -> Option<Span> {
        match self.provenance {
            Provenance::Origin(origin) => origin.span,
            Provenance::Derived(step) => step.span,
        }
    }

    pub(crate) fn origin(&self) -> Option<&'a Origin> {
        if let Provenance::Origin(origin) = self.provenance { Some(origin) } else { None }
    }
}

impl<'a> Trail<'a> {
    pub(crate) fn new(values: &'a [Value], need: Need) -> Trail<'a> {
        let (mut trail, mut seen) = (Trail { stops: Vec::new() }, FxHashSet::default());
        values.iter().for_each(|value| trail.add(value, need, None, &mut seen));
        let mut next = 0;
        while let Some((step, need)) = trail.stops.get(next).map(|stop| (stop.step(), stop.need)) {
            for (position, (operand, reading)) in step.iter().flat_map(|step| step.operands.iter().enumerate()) {
                if let Some(need) = reading.need(need) {
                    trail.add(operand, need, Some((next, position)), &mut seen);
                }
            }
            next += 1;
        }
        trail
    }

    fn add(
        &mut self,
        whole: &'a Value,
        need: Need,
        reader: Option<(usize, usize)>,
        seen: &mut FxHashSet<(usize, Need)>,
    ) {
        let in_set = need == Need::Shape && matches!(whole.kind(), Kind::Set(_));
        let mut pending = vec![(whole, need)];
        while let Some((value, need)) = pending.pop() {
            let provenance = value.as_unknown().and_then(Unknown::provenance);
            let identity = provenance.map(|provenance| Rc::as_ptr(provenance).addr()).or(value.identity());
            if !identity.is_some_and(|identity| seen.insert((identity, need))) {
                continue;
            }
            let first_new = pending.len();
            match provenance {
                Some(provenance) => self.stops.push(Stop { value, provenance, reader, in_set, need }),
                None => pending.extend(value.blocking_members(need).map(|member| (member, Need::Whole))),
            }
            pending[first_new..].reverse();
        }
    }

    /// Each origin once, with the position of its stop.
    pub(super) fn origins(&self) -> impl Iterator<Item = (usize, &'a Origin)> {
        let mut seen = FxHashSet::default();
        let all = self.stops.iter().enumerate().filter_map(|(at, stop)| Some((at, stop.origin()?)));
        all.filter(move |(_, origin)| seen.insert(&origin.address))
    }

    /// The stops that were computed from the one at `start`, nearest first, each with its operand on this way.
    pub(super) fn readers(&self, start: usize) -> impl Iterator<Item = (&Stop<'a>, usize)> {
        let way = std::iter::successors(self.stops[start].reader, |&(at, _)| self.stops[at].reader);
        way.map(|(at, operand)| (&self.stops[at], operand))
    }
}
