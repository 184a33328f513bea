//! What exists before the plan: the state, re-addressed by `moved` blocks.

use std::cell::OnceCell;
use std::rc::Rc;

use ecow::eco_format;
use presume_parser::ast::{Expr, StepKind};
use presume_parser::{Diagnostic, Severity, Text};
use rustc_hash::FxHashMap;

use super::Options;
use crate::config::{Module, Reference, Symbol};
use crate::host::Host;
use crate::plan::Instance;
use crate::plan::target::literal_key;
use crate::records::{State, StateError, StateLocation, StoredInstance, StoredResource, find_state};

/// More addresses than any chain of moves gives one object.
const MOST_FORMER_ADDRESSES: usize = 256;

#[derive(Default)]
pub(crate) struct Prior {
    state: Option<State>,
    /// There is a state, but presume cannot read it.
    out_of_reach: bool,
    /// From each address to the positions of its resource and instance.
    index: OnceCell<FxHashMap<Text, (usize, usize)>>,
}

pub(crate) enum Existence<'a> {
    Absent,
    Possible,
    Stored(&'a State, &'a StoredResource, &'a StoredInstance),
}

impl Prior {
    pub(super) fn read(
        host: &dyn Host,
        root: &Module,
        workspace: &str,
        options: &Options,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Prior {
        let location = options.state.clone().map_or_else(|| find_state(host, root, workspace), StateLocation::Local);
        let problem = match location {
            StateLocation::None => return Prior::default(),
            StateLocation::Local(path) => match State::read(host, &path) {
                Ok(state) => return Prior { state: Some(state), ..Prior::default() },
                Err(StateError::Unreadable(error)) => error,
                Err(StateError::Encrypted(mut error)) => {
                    error.severity = Severity::Warning;
                    error
                }
            },
            StateLocation::Remote(kind) => {
                let note = format!("the state is in the {kind} backend, so what may exist already is undecided");
                Diagnostic::new(Severity::Note, note, "")
                    .hint("run `tofu state pull > state.json`, then give -state state.json")
            }
        };
        diagnostics.push(problem);
        Prior { out_of_reach: true, ..Prior::default() }
    }

    /// Looks for the object that the resource instance at `address` in `module` would take over.
    pub fn find(&self, module: &Rc<Instance>, address: &Text) -> Existence<'_> {
        let Some(state) = &self.state else {
            return if self.out_of_reach { Existence::Possible } else { Existence::Absent };
        };
        let index = self.index.get_or_init(|| index(state));
        let moves = moves_around(module);
        let mut addresses = vec![address.clone()];
        let mut next = 0;
        while let Some(current) = addresses.get(next).filter(|_| next < MOST_FORMER_ADDRESSES).cloned() {
            let moved_away = moves.iter().any(|(from, to)| remainder(&current, from, to).is_some());
            if let Some(&(resource, instance)) = index.get(&current).filter(|_| next > 0 || !moved_away) {
                let resource = &state.resources()[resource];
                return Existence::Stored(state, resource, &resource.instances[instance]);
            }
            let explicit =
                moves.iter().filter_map(|(from, to)| Some(eco_format!("{from}{}", remainder(&current, to, from)?)));
            let is_claimed = |former: &Text| moves.iter().any(|(from, to)| from == former && is_keyed(from, to));
            for former in explicit.chain(implied_moves(&current).into_iter().filter(|former| !is_claimed(former))) {
                if !addresses.contains(&former) {
                    addresses.push(former);
                }
            }
            next += 1;
        }
        Existence::Absent
    }
}

fn index(state: &State) -> FxHashMap<Text, (usize, usize)> {
    let mut index = FxHashMap::default();
    for (position, resource) in state.resources().iter().enumerate() {
        let symbol = Symbol::Resource(resource.mode, resource.kind.clone(), resource.name.clone());
        let dot = if resource.module.is_empty() { "" } else { "." };
        for (within, instance) in resource.instances.iter().enumerate() {
            index.insert(eco_format!("{}{dot}{symbol}{}", resource.module, instance.key), (position, within));
        }
    }
    index
}

/// The full addresses at both ends of each `moved` block of a module instance and those around it.
fn moves_around(module: &Rc<Instance>) -> Vec<(Text, Text)> {
    let mut moves = Vec::new();
    for instance in module.ancestry() {
        let full = |expr| Some(eco_format!("{}{}", instance.prefix, written_address(expr)?));
        moves.extend(instance.node.loaded.module.moves.iter().filter_map(|it| full(&it.from).zip(full(&it.to))));
    }
    moves
}

fn written_address(expr: &Expr) -> Option<String> {
    let reference = Reference::of(expr)?;
    reference.steps.iter().try_fold(reference.root.to_owned(), |address, step| match &step.kind {
        StepKind::Attribute(name) => Some(format!("{address}.{name}")),
        _ => Some(format!("{address}{}", literal_key(Some(step))?)),
    })
}

/// With a key at either end, a move is about one instance and not all.
fn is_keyed(one: &str, other: &str) -> bool {
    one.ends_with(']') || other.ends_with(']')
}

/// What follows `end` in an address that a move with these ends selects.
fn remainder<'a>(address: &'a str, end: &str, other_end: &str) -> Option<&'a str> {
    let rest = address.strip_prefix(end)?;
    (rest.is_empty() || rest.starts_with('.') || rest.starts_with('[') && !is_keyed(end, other_end)).then_some(rest)
}

/// Adding `count` to a resource or module keeps its object as instance 0, and removing it does the reverse.
fn implied_moves(address: &str) -> Vec<Text> {
    let mut former: Vec<Text> = address
        .match_indices("[0]")
        .map(|(at, key)| eco_format!("{}{}", &address[..at], &address[at + key.len()..]))
        .collect();
    let call_ends = address.match_indices("module.").filter_map(|(at, keyword)| {
        let name = at + keyword.len();
        Some(name + address[name..].find(['.', '['])?).filter(|&end| address[end..].starts_with('.'))
    });
    let ends = call_ends.chain((!address.ends_with(']')).then_some(address.len()));
    former.extend(ends.map(|end| eco_format!("{}[0]{}", &address[..end], &address[end..])));
    former
}
