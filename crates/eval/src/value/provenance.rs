//! Where each unknown comes from. Provenance follows values, not references.

use std::cell::Cell;
use std::rc::Rc;

use presume_parser::ast::BinaryOp;
use presume_parser::{Span, Text};
use rustc_hash::FxHashSet;

use super::{Kind, Type, Unknown, Value};
use crate::limits::with_stack;

thread_local! {
    static CAUSES: Cell<isize> = const { Cell::new(0) };
}

/// How many operands all derivations hold. An unknown is small, but may keep any number of them alive.
pub(crate) fn causes_in_memory() -> isize {
    CAUSES.get()
}

#[derive(Debug)]
pub(crate) enum Provenance {
    Origin(Origin),
    Derived(Derivation),
}

/// A value that is unknown in its own right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Such as `module.net.aws_vpc.this[0].id` or `timestamp()`.
    pub address: Text,
    /// Why it is unknown.
    pub reason: Reason,
    /// The block or call that gives rise to it.
    pub span: Option<Span>,
}

/// Why an [`Origin`] is unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// An attribute of a resource that is yet to be created.
    Created,
    /// An attribute of a resource that the plan replaces.
    Replaced,
    /// An attribute that an update of its resource recomputes.
    Updated,
    /// The result of a function that gives another result each time.
    Impure,
    /// A call of the console's `unknown`.
    Declared,
    /// The result of a function that OpenTofu does not run on a null of no type.
    UntypedNull,
    /// A result of a data source that is read during apply, with a clause that says why.
    Deferred(Text),
    /// Stands for any value while a block is checked apart from its instances.
    Anything,
    /// An attribute that a provider may fill in during plan.
    ProviderMayKnow,
    /// An argument that a provider may turn into null or an unknown.
    ProviderMayChange,
    /// An attribute of a resource that may exist already.
    MayExist,
    /// A result of a data source or ephemeral resource that a real plan reads.
    NotRead,
    /// Something that only the provider's schema tells.
    SchemaMissing,
    /// A variable that was given no value.
    VariableUnset,
    /// The result of a provider's function that is not built in.
    ProviderFunction,
    /// An output of a module that is not installed.
    ModuleNotInstalled,
    /// An output of a module that no block declares.
    UndeclaredModule,
}

impl Reason {
    /// Whether a real plan may well know the value. If not, it is known after apply.
    pub fn is_undecided(&self) -> bool {
        use Reason::*;
        !matches!(self, Created | Replaced | Updated | Impure | Declared | UntypedNull | Deferred(_) | Anything)
    }
}

/// One step that made an unknown out of other values.
#[derive(Debug)]
pub(crate) struct Derivation {
    pub action: Action,
    pub span: Option<Span>,
    pub operands: Vec<(Value, Reading)>,
    /// Indexed by [`Need`].
    undecided: [bool; 3],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Call(&'static str),
    Binary(BinaryOp),
    Unary,
    Conditional,
    Template,
    /// An attribute, index or splat.
    Access,
    /// A `for` over an unknown collection.
    Loop,
    /// A `for` whose `if` is unknown.
    Filter,
    /// An object or `for` with an unknown key.
    Key,
    Conversion,
    /// An argument passed through a provider.
    Provider,
    /// Some instances of a block, whose number or keys are unknown.
    Expansion,
    /// The result would depend on a schema that is not supplied.
    SchemaNeeded,
    /// A function made the value an element of a set. Recorded only while tracing.
    Collect(&'static str),
    /// A reference or a call handed the value on. Recorded only while tracing.
    Read,
    /// A known condition chose the value. Recorded only while tracing.
    Chosen,
    /// A splat read the value from one element. Recorded only while tracing.
    Each,
    /// The value became that of this address. Recorded only while tracing.
    Named(Text),
}

/// How much of a value must be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    /// Only whether it is null.
    Nullness,
    /// The value itself, with its length or keys, but not what is inside.
    Shape,
    /// The value and all inside it.
    Whole,
}

/// How a step uses one operand, which tells causes from bystanders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// Any unknown in the operand may keep the result unknown.
    Whole,
    /// Only the operand's shape counts, as for `length`.
    Shape,
    /// The operand is compared with null.
    Nullness,
    /// The operand's shape makes the result's shape, and its contents the result's contents.
    Passed,
    /// As `Passed`, for an operand that cannot make the result null.
    NotNull,
    /// The operand ends up inside the result and has no part in its shape.
    Contents,
}

impl Reading {
    /// What is needed of the operand when `need` is needed of the result.
    pub(crate) fn need(self, need: Need) -> Option<Need> {
        match (self, need) {
            (Reading::Contents, Need::Shape) | (Reading::Contents | Reading::NotNull, Need::Nullness) => None,
            (Reading::Nullness, _) => Some(Need::Nullness),
            (Reading::Whole | Reading::Contents, _) => Some(Need::Whole),
            (Reading::Shape, _) => Some(Need::Shape),
            (Reading::Passed | Reading::NotNull, _) => Some(need),
        }
    }
}

impl Provenance {
    pub(crate) fn is_undecided(&self, need: Need) -> bool {
        match self {
            Provenance::Origin(origin) => origin.reason.is_undecided(),
            Provenance::Derived(step) => step.undecided[need as usize],
        }
    }

    fn derived(action: Action, span: Option<Span>, operands: Vec<(Value, Reading)>) -> Rc<Provenance> {
        let undecided = [Need::Nullness, Need::Shape, Need::Whole].map(|need| {
            action == Action::SchemaNeeded
                || operands
                    .iter()
                    .any(|(value, reading)| reading.need(need).is_some_and(|need| value.is_undecided(need)))
        });
        CAUSES.set(CAUSES.get() + operands.len().cast_signed());
        Rc::new(Provenance::Derived(Derivation { action, span, operands, undecided }))
    }
}

impl Drop for Derivation {
    fn drop(&mut self) {
        CAUSES.set(CAUSES.get() - self.operands.len().cast_signed());
        // A chain of steps is as long as the longest chain of locals.
        with_stack(|| self.operands.clear());
    }
}

impl Value {
    pub(crate) fn from_origin(ty: Type, origin: Origin) -> Value {
        let provenance = Some(Rc::new(Provenance::Origin(origin)));
        Unknown::new(ty, provenance).into()
    }

    /// Records this step as the provenance of each unknown in the value that has none.
    pub(crate) fn derived(
        self,
        action: Action,
        span: Option<Span>,
        operands: impl FnOnce() -> Vec<(Value, Reading)>,
    ) -> Value {
        if !self.is_wholly_known() && self.summary().untraced {
            self.adopt_provenance(&Provenance::derived(action, span, operands()))
        } else {
            self
        }
    }

    fn adopt_provenance(mut self, provenance: &Rc<Provenance>) -> Value {
        if let Kind::Unknown(unknown) = &mut self.kind {
            if unknown.provenance.is_none() {
                Rc::make_mut(unknown).provenance = Some(provenance.clone());
            }
            return self;
        }
        if self.summary().untraced {
            // A list of promised length holds one unknown many times, and goes on sharing it.
            let mut last: Option<(*const Unknown, Value)> = None;
            self.map_members(|member| match (member.as_unknown().map(std::ptr::from_ref), &last) {
                (Some(unknown), Some((seen, adopted))) if unknown == *seen && member.marks == adopted.marks => {
                    adopted.clone()
                }
                (Some(unknown), _) => last.insert((unknown, member.clone().adopt_provenance(provenance))).1.clone(),
                (None, _) => member.clone().adopt_provenance(provenance),
            })
        } else {
            self
        }
    }

    /// Adds a step that changes nothing to the path of each unknown in the value.
    pub(crate) fn passing(&self, action: &Action, span: Option<Span>) -> Value {
        self.map_unknowns(&mut |before| {
            let mut after = before.clone();
            if let Kind::Unknown(unknown) = &mut after.kind {
                let step = Provenance::derived(action.clone(), span, vec![(before.clone(), Reading::Passed)]);
                Rc::make_mut(unknown).provenance = Some(step);
            }
            after
        })
    }

    /// Whether an undecided value has a part in keeping the needed part of this one unknown.
    pub fn is_undecided(&self, need: Need) -> bool {
        match (&self.kind, need) {
            (Kind::Unknown(unknown), _) => unknown.is_undecided(need),
            (Kind::Set(_), _) | (_, Need::Whole) => self.summary().undecided,
            (_, Need::Nullness | Need::Shape) => false,
        }
    }

    /// The members that keep the needed part of a known value unknown. A set's elements are its keys.
    pub(crate) fn blocking_members(&self, need: Need) -> impl Iterator<Item = &Value> {
        let looks_inside = !self.is_wholly_known() && (need == Need::Whole || matches!(self.kind, Kind::Set(_)));
        looks_inside.then(|| self.member_values().filter(|member| !member.is_wholly_known())).into_iter().flatten()
    }

    /// The origins that keep the needed part of this value unknown, each once, in the order met.
    pub fn origins(&self, need: Need) -> Vec<&Origin> {
        let mut origins = Vec::new();
        let (mut visited, mut addresses) = (FxHashSet::default(), FxHashSet::default());
        let mut pending = vec![(self, need)];
        while let Some((value, need)) = pending.pop() {
            let first_new = pending.len();
            match value.as_unknown().and_then(Unknown::provenance) {
                Some(provenance) => match &**provenance {
                    Provenance::Origin(origin) => origins.extend(addresses.insert(&origin.address).then_some(origin)),
                    Provenance::Derived(step) if visited.insert((Rc::as_ptr(provenance).addr(), need)) => {
                        pending.extend(
                            step.operands.iter().filter_map(|(value, reading)| Some((value, reading.need(need)?))),
                        );
                    }
                    Provenance::Derived(_) => {}
                },
                None if value.identity().is_some_and(|identity| visited.insert((identity, need))) => {
                    pending.extend(value.blocking_members(need).map(|member| (member, Need::Whole)));
                }
                None => {}
            }
            pending[first_new..].reverse();
        }
        origins
    }
}
