//! The state's objects, at the addresses that moves give them.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;

use presume_parser::{Sources, parse_expression};
use rustc_hash::FxHashSet;

use super::Object;
use crate::config::{Address, InstanceKey, Move, Part, Repetition, Symbol, instance_address};
use crate::plan::outline::Outline;
use crate::plan::{Planner, Run, Stage};
use crate::records::State;

/// The positions of a resource in the state, and of one of its instances.
#[derive(Clone, Copy)]
pub(super) struct Place(usize, usize);

impl Place {
    pub(crate) fn object(self, state: &State) -> Object<'_> {
        let resource = &state.resources()[self.0];
        Object { state, resource, instance: &resource.instances[self.1] }
    }
}

pub(in crate::plan) struct Objects(BTreeMap<Address, Place>);

impl Objects {
    pub(super) fn under<'a>(&'a self, start: &'a [Part]) -> impl Iterator<Item = (&'a Address, &'a Place)> {
        let onwards = self.0.range::<[Part], _>((Bound::Included(start), Bound::Unbounded));
        onwards.take_while(move |(address, _)| address.starts_with(start))
    }

    fn after_moves(state: &State, mover: &Mover) -> Objects {
        let (moving, staying): (Vec<_>, Vec<_>) = recorded(state).partition(|(address, _)| mover.moves(address));
        let mut objects = Objects(staying.into_iter().collect());
        let is_free = |start: &[Part]| objects.under(start).next().is_none();
        let moved: Vec<_> = moving.iter().map(|(address, _)| mover.destination(address.clone(), is_free)).collect();
        for ((origin, place), destination) in moving.into_iter().zip(moved) {
            objects.0.insert(if objects.0.contains_key(&destination) { origin } else { destination }, place);
        }
        objects
    }
}

/// Each object with the address that the state gives it.
fn recorded(state: &State) -> impl Iterator<Item = (Address, Place)> {
    state.resources().iter().enumerate().flat_map(|(position, resource)| {
        let symbol = Symbol::Resource(resource.mode, resource.kind.clone(), resource.name.clone());
        let module = module_address(&resource.module);
        resource.instances.iter().enumerate().filter_map(move |(within, instance)| {
            let own = [Part::Block(symbol.clone()), Part::Key(instance.key.clone())];
            Some(([module.as_deref()?, &own].concat(), Place(position, within)))
        })
    })
}

fn module_address(text: &str) -> Option<Address> {
    if text.is_empty() {
        return Some(Address::new());
    }
    instance_address(&parse_expression(&Sources::default().add(None, text.into()), 0..text.len()).ok()?)
}

impl Planner<'_> {
    /// `None` without a state, and while the moves themselves are being worked out.
    pub(super) fn objects(self) -> Option<Rc<Objects>> {
        let (world, prior) = (self.world, &self.world.prior);
        let state = prior.state.as_ref()?;
        let mut cached = prior.objects.try_borrow_mut().ok()?;
        cached.take_if(|(blocks, _)| !Rc::ptr_eq(blocks, &world.edits.blocks));
        let (_, objects) = cached.get_or_insert_with(|| {
            let planner = Planner { world, run: &Run::new(world, Stage::Console) };
            let objects = Objects::after_moves(state, &Mover { planner, root: &Outline::of(planner) });
            (world.edits.blocks.clone(), Rc::new(objects))
        });
        Some(objects.clone())
    }
}

struct Mover<'a> {
    planner: Planner<'a>,
    root: &'a Outline,
}

impl Mover<'_> {
    fn moves(&self, address: &[Part]) -> bool {
        self.implied(address).next().is_some() || self.explicit(address, |_| true).is_some()
    }

    /// Follows moves for as long as one applies, and its destination is free.
    fn destination(&self, mut address: Address, is_free: impl Fn(&[Part]) -> bool) -> Address {
        for (position, key) in self.implied(&address).collect::<Vec<_>>() {
            if is_free(&[&address[..position], &[Part::Key(key.clone())]].concat()) {
                address[position] = Part::Key(key);
            }
        }
        let mut tried = FxHashSet::default();
        while let Some((start, moved)) = self.explicit(&address, |moved| !tried.contains(&moved.header)) {
            tried.insert(moved.header);
            let target = [&address[..start], &moved.to].concat();
            if is_free(&target) {
                address.splice(..start + moved.from.len(), target);
            }
        }
        address
    }

    /// The modules that an address leads through, each with the position at which its inside starts.
    fn modules<'a>(&'a self, address: &[Part]) -> impl Iterator<Item = (usize, &'a Outline)> + Clone {
        std::iter::successors(Some((0, self.root)), |&(start, outline)| match address.get(start)? {
            Part::Block(call) => Some((start + 2, outline.child(call)?)),
            Part::Key(_) => None,
        })
    }

    /// The `moved` block that names the most of an address, since what is inside a module moves first.
    fn explicit(&self, address: &[Part], is_new: impl Fn(&Move) -> bool) -> Option<(usize, &Move)> {
        let with_moves = self.modules(address).filter(|(_, outline)| !outline.module().moves.is_empty());
        let candidates = with_moves.filter_map(|(start, outline)| {
            let found =
                (start + 1..=address.len()).rev().map(|end| outline.module().moves.away_from(&address[start..end]));
            Some((start, found.flatten().find(|moved| is_new(moved))?))
        });
        candidates.max_by_key(|(start, moved)| start + moved.from.len())
    }

    /// Adding `count` to a block keeps its object as instance 0, and removing it does the reverse.
    /// Gives each new key with its position.
    fn implied(&self, address: &[Part]) -> impl Iterator<Item = (usize, InstanceKey)> {
        self.modules(address).filter_map(move |(start, outline)| {
            let [Part::Block(symbol), Part::Key(key), ..] = &address[start..] else { return None };
            let new_key = match (self.planner.world.declaration(&outline.instance, symbol)?.kind.repetition(), key) {
                (Repetition::Count(_), InstanceKey::None) => InstanceKey::Index(0),
                (Repetition::Single | Repetition::Enabled(_), InstanceKey::Index(0)) => InstanceKey::None,
                _ => return None,
            };
            let instance = &address[..start + 2];
            let is_mentioned =
                self.modules(instance).any(|(at, around)| around.module().moves.mention(&instance[at..]));
            (!is_mentioned).then_some((start + 1, new_key))
        })
    }
}
