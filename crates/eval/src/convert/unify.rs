//! The search for one type to which several convert.

use std::cmp::Ordering;
use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::feasible::{Risk, check};
use crate::limits::with_stack;
use crate::value::Type;

/// The type that OpenTofu picks for values of all these types. `None` if there is none, or no types.
pub(crate) fn unify(types: &[Type]) -> Option<Type> {
    unify_at(types, Risk::MayFail)
}

pub(super) fn unify_at(types: &[Type], risk: Risk) -> Option<Type> {
    let first = types.first()?;
    if types.iter().all(|ty| ty == first) {
        return Some(first.clone());
    }
    let distinct: IndexSet<&Type, FxBuildHasher> = types.iter().collect();
    with_stack(|| Search { types: distinct.into_iter().collect(), risk }.run())
}

struct Search<'a> {
    types: Vec<&'a Type>,
    risk: Risk,
}

impl Search<'_> {
    fn run(&self) -> Option<Type> {
        if self.any(Type::is_missing) {
            // Whatever shares a type with a string is a string.
            return Some(if self.any(|ty| *ty == Type::String) { Type::String } else { Type::NotSupplied });
        }
        let concrete = || self.types.iter().copied().filter(|ty| **ty != Type::Dynamic);
        let first = concrete().next()?;
        if !first.is_primitive() && concrete().all(|ty| ty.keyword() == first.keyword()) {
            return if self.any(|ty| *ty == Type::Dynamic) { Some(Type::Dynamic) } else { self.of_one_kind(first) };
        }
        let is_list_or_tuple = |ty: &Type| matches!(ty, Type::List(_) | Type::Tuple(_));
        if concrete().all(Type::is_mapping) || concrete().all(is_list_or_tuple) {
            return self.as_collections().or_else(|| self.most_general());
        }
        if self.any(|ty| matches!(ty, Type::Object(_))) && self.any(|ty| matches!(ty, Type::Tuple(_))) {
            return None;
        }
        self.most_general()
    }

    fn any(&self, test: impl Fn(&Type) -> bool) -> bool {
        self.types.iter().any(|ty| test(ty))
    }

    fn accepts_all(&self, candidate: &Type) -> bool {
        self.types.iter().all(|ty| check(ty, candidate, self.risk).is_ok())
    }

    /// Member by member where the outlines agree; tuples and objects otherwise as lists and maps.
    fn of_one_kind(&self, first: &Type) -> Option<Type> {
        if self.types.iter().all(|ty| ty.has_same_outline(first)) {
            let mut rows: Vec<_> = self.types.iter().map(|ty| ty.members()).collect();
            let mut failed = false;
            let candidate = first.map_members(|_| {
                let column: Vec<Type> = rows.iter_mut().filter_map(|row| row.next().cloned()).collect();
                let shared = unify_at(&column, self.risk);
                failed |= shared.is_none();
                shared.unwrap_or(Type::Dynamic)
            });
            if failed {
                return None;
            }
            if self.accepts_all(&candidate) {
                return Some(candidate);
            }
        }
        if first.is_collection() { None } else { self.as_one_collection() }
    }

    /// The list or map that holds the members of all these tuples or objects.
    fn as_one_collection(&self) -> Option<Type> {
        let members: Vec<Type> = self.types.iter().flat_map(|ty| ty.distinct_members()).cloned().collect();
        let element = unify_at(&members, self.risk)?;
        let candidate = if self.types[0].is_mapping() { Type::map(element) } else { Type::list(element) };
        self.accepts_all(&candidate).then_some(candidate)
    }

    /// For tuples among lists, or objects among maps: makes collections of them and searches again.
    fn as_collections(&self) -> Option<Type> {
        let is_structure = |ty: &Type| matches!(ty, Type::Tuple(_) | Type::Object(_));
        let structures = self.types.iter().copied().filter(|ty| is_structure(ty)).collect();
        let collection = Search { types: structures, risk: self.risk }.as_one_collection()?;
        let replaced: Vec<Type> =
            self.types.iter().map(|&ty| if is_structure(ty) { &collection } else { ty }.clone()).collect();
        unify_at(&replaced, self.risk).filter(Type::is_collection)
    }

    /// The first of the given types that all convert to, trying more general ones first.
    fn most_general(&self) -> Option<Type> {
        /// Ranking takes quadratic time, so of more types than this only those that qualify are ranked.
        const FEW: usize = 64;
        let qualify = self.types.iter().copied().filter(|ty| self.types.len() <= FEW || self.accepts_all(ty));
        let types: Vec<&Type> = qualify.collect();
        let outranks = |a: usize, b: usize| generality(types[a], types[b]).is_gt();
        let all = 0..types.len();
        let mut waiting_for: Vec<usize> =
            all.clone().map(|b| all.clone().filter(|&a| outranks(a, b)).count()).collect();
        let mut ready: VecDeque<usize> = all.clone().filter(|&at| waiting_for[at] == 0).collect();
        while let Some(next) = ready.pop_front() {
            if self.accepts_all(types[next]) {
                return Some(types[next].clone());
            }
            for lesser in all.clone().filter(|&other| outranks(next, other)) {
                waiting_for[lesser] -= 1;
                ready.extend((waiting_for[lesser] == 0).then_some(lesser));
            }
        }
        None
    }
}

/// `Greater` if `a` is the better target for a conversion, `Equal` if neither is.
fn generality(a: &Type, b: &Type) -> Ordering {
    if a.has_same_outline(b) {
        let orders: Vec<Ordering> = a.members().zip(b.members()).map(|(a, b)| generality(a, b)).collect();
        return orders.contains(&Ordering::Greater).cmp(&orders.contains(&Ordering::Less));
    }
    let family_and_rank = |ty: &Type| match ty {
        Type::String => (0, 1),
        Type::Bool | Type::Number => (0, 0),
        Type::List(_) => (1, 2),
        Type::Tuple(_) => (1, 1),
        Type::Set(_) => (1, 0),
        Type::Map(_) => (2, 1),
        _ => (2, 0),
    };
    match (family_and_rank(a), family_and_rank(b)) {
        _ if a.is_dynamic() || b.is_dynamic() => b.is_dynamic().cmp(&a.is_dynamic()),
        ((a_family, a_rank), (b_family, b_rank)) if a_family == b_family => a_rank.cmp(&b_rank),
        _ => Ordering::Equal,
    }
}
