//! The ways from an unknown value to its origins, kept short and folded.

use presume_parser::{Span, Text};

use super::Trail;
use super::mechanism::Mechanism;
use crate::value::{Action, Origin, Reason};

/// A longer way loses hops from its middle that only pass the value on.
const LONGEST_WAY: usize = 8;
/// Origins past this many are counted, not followed.
const MOST_FOLLOWED: usize = 2000;

/// Where the unknowns in a value come from, and their ways to it.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// The origins that matter, and no others.
    pub causes: Vec<Origin>,
    /// The first hops from the value. Ways that start alike share their hops.
    pub hops: Vec<Hop>,
}

/// One stop on the way back from a value to an origin.
#[derive(Clone, Debug, Default)]
pub struct Hop {
    /// A local, variable or output. Without one, the hop is the code at `span`, or else only its note.
    pub address: Option<Text>,
    /// Where it is written.
    pub span: Option<Span>,
    /// What happens to the value here.
    pub note: Option<String>,
    /// More was known before this hop than after it.
    pub loses: bool,
    /// At the end of a way: its origin in each instance that takes it.
    pub origins: Vec<Origin>,
    /// The hops that lead on, towards the origins.
    pub next: Vec<Hop>,
}

impl Explanation {
    pub(crate) fn of(trail: &Trail) -> Explanation {
        let mut explanation = Explanation::default();
        for (at, origin) in trail.origins() {
            if explanation.causes.len() < MOST_FOLLOWED {
                graft(&mut explanation.hops, way(trail, at, origin));
            }
            explanation.causes.push(origin.clone());
        }
        explanation
    }
}

impl Hop {
    fn of(mechanism: Mechanism, span: Option<Span>) -> Hop {
        Hop { span, note: Some(mechanism.note()), loses: mechanism.loses(), ..Hop::default() }
    }

    /// Whether both are one place in the code, perhaps in different instances.
    fn is_alike(&self, other: &Hop) -> bool {
        let kind = |hop: &Hop| hop.origins.first().map(|origin| (without_keys(&origin.address), origin.reason.clone()));
        self.span == other.span && self.note == other.note && kind(self) == kind(other)
    }
}

fn without_keys(address: &str) -> String {
    address.split('[').map(|part| part.rsplit_once(']').map_or(part, |(_key, rest)| rest)).collect()
}

/// The hops from an origin to the value.
fn way(trail: &Trail, start: usize, origin: &Origin) -> Vec<Hop> {
    let loses = matches!(origin.reason, Reason::Deferred(_));
    let mut hops = vec![Hop { span: origin.span, loses, origins: vec![origin.clone()], ..Hop::default() }];
    let (mut in_set, mut set_is_named) = (trail.stops[start].in_set, false);
    for (stop, operand) in trail.readers(start) {
        let Some(step) = stop.step() else { continue };
        let mechanism = Mechanism::of(step, stop.value, operand);
        if std::mem::replace(&mut in_set, stop.in_set) && !set_is_named {
            mark_set(&mut hops);
        }
        set_is_named |= matches!(mechanism, Some(Mechanism::SetOfUnknowns(_)));
        match (&step.action, mechanism) {
            (Action::Named(address), _) => {
                hops.push(Hop { address: Some(address.clone()), span: step.span, ..Hop::default() })
            }
            (_, Some(mechanism)) => hops.push(Hop::of(mechanism, step.span)),
            _ => {}
        }
    }
    if in_set && !set_is_named {
        mark_set(&mut hops);
    }
    shorten(hops)
}

/// Tells that the value has become an element of a set, as by the type of a variable.
fn mark_set(hops: &mut Vec<Hop>) {
    let set = Hop::of(Mechanism::SetOfUnknowns(None), None);
    match hops.last_mut().filter(|last| last.address.is_some()) {
        Some(named) => (named.note, named.loses) = (set.note, set.loses),
        None => hops.push(set),
    }
}

fn shorten(hops: Vec<Hop>) -> Vec<Hop> {
    if hops.len() <= LONGEST_WAY + 1 {
        return hops;
    }
    let (middle, mut kept, mut skipped, mut losses) = (LONGEST_WAY / 2..hops.len() - LONGEST_WAY / 2, Vec::new(), 0, 0);
    for (at, hop) in hops.into_iter().enumerate() {
        losses += usize::from(hop.loses);
        if middle.contains(&at) && (!hop.loses || losses > LONGEST_WAY / 2) {
            skipped += 1;
            continue;
        }
        match std::mem::take(&mut skipped) {
            0 => {}
            1 => kept.push(Hop { note: Some("one more step".into()), ..Hop::default() }),
            count => kept.push(Hop { note: Some(format!("{count} more steps")), ..Hop::default() }),
        }
        kept.push(hop);
    }
    kept
}

/// Adds a way, which is given from its origin on, to the tree.
fn graft(mut level: &mut Vec<Hop>, way: Vec<Hop>) {
    for mut hop in way.into_iter().rev() {
        let origins = hop.origins.clone();
        let at = level.iter().position(|earlier| earlier.is_alike(&hop)).unwrap_or_else(|| {
            hop.origins.clear();
            level.push(hop);
            level.len() - 1
        });
        level[at].origins.extend(origins);
        level = &mut level[at].next;
    }
}
