//! Passes a demand from a function's result to its arguments. Most functions need all of them.

use presume_parser::ast::{Call, Expr};

use super::demand::{Demand, Depth, Turn};
use super::expression::Walk;
use crate::functions;
use crate::value::Value;

impl Walk<'_> {
    pub(super) fn call(&mut self, call: &Call, demand: &Demand) {
        let function = functions::find(&call.name);
        let name = function.map_or("", |function| function.name);
        let elements = || Demand::of_members(demand.element(None));
        let is_outline = demand.is_at_most(Depth::Shape);
        match name {
            "try" => self.candidates(call, &Depth::Whole.into(), Value::is_wholly_known),
            "coalesce" | "coalescelist" => self.candidates(call, &demand.at_least(Depth::Outline), |value| {
                let is_empty = value.as_str() == Some("") || name == "coalescelist" && value.member_count() == Some(0);
                value.is_known() && !value.is_null() && !is_empty
            }),
            "merge" | "tomap" => self.merge(call, &demand.of_leaf().at_least(Depth::Outline)),
            "concat" => self.each_argument(call, &elements()),
            "toset" | "setunion" if demand.is_at_most(Depth::Outline) => self.each_argument(call, &elements()),
            "toset" | "setunion" if demand.path.first() == Some(&Turn::Any) => self.each_argument(call, demand),
            "setproduct" => {
                for position in 0..call.arguments.len() {
                    let column = (!call.expand_last).then(|| position.to_string());
                    let cell = demand.element(None).and_then(|row| row.element(column.as_deref()));
                    self.argument(call, position, Depth::Shape.into());
                    self.argument(call, position, Demand::of_members(cell));
                }
            }
            "formatlist" if is_outline => {
                self.argument(call, 0, Depth::Whole.into());
                (1..call.arguments.len()).for_each(|position| self.argument(call, position, nesting()));
            }
            _ if !call.expand_last && self.by_position(name, &call.arguments, demand) => {}
            // Only an argument of unknown type keeps such a result from being known as not null.
            _ if demand.is_at_most(Depth::Nullness)
                && function.is_some_and(|function| function.never_null && !function.result.to_type().has_dynamic()) =>
            {
                self.each_argument(call, &Depth::Type.into());
            }
            _ => self.each_argument(call, &Depth::Whole.into()),
        }
    }

    /// The functions that treat their arguments differently. Tells whether this is one.
    fn by_position(&mut self, name: &str, arguments: &[Expr], demand: &Demand) -> bool {
        let elements = || Demand::of_members(demand.element(None));
        let (carried, demands, settings): (_, Vec<Demand>, &[Expr]) = match (name, arguments) {
            ("length", [value]) if demand.is_at_most(Depth::Sign) => (value, vec![Depth::Outline.into()], &[]),
            ("length", [value]) => (value, vec![Depth::Shape.into()], &[]),
            ("keys" | "issensitive", [value]) => (value, vec![Depth::Outline.into()], &[]),
            ("values" | "slice", [collection, bounds @ ..]) => (collection, vec![elements()], bounds),
            ("tolist" | "reverse", [list]) => (list, vec![Depth::Shape.into(), elements()], &[]),
            ("sort", [list]) if demand.is_at_most(Depth::Shape) => (list, vec![Depth::Shape.into()], &[]),
            ("one", [list]) => (list, vec![Depth::Shape.into(), demand.within(Turn::Any)], &[]),
            ("element", [list, index]) => (list, vec![demand.within(self.position(list, index))], &arguments[1..]),
            ("chunklist", [list, _]) => {
                let inside = demand.element(None).and_then(|chunk| chunk.element(None));
                (list, vec![Depth::Shape.into(), Demand::of_members(inside)], &arguments[1..])
            }
            ("flatten", [list]) => {
                let leaves = demand.element(None).map(|leaf| leaf.of_leaf().within(Turn::Leaves));
                (list, [nesting()].into_iter().chain(leaves).collect(), &[])
            }
            ("zipmap", [_, values]) => (values, vec![Demand::of_members(demand.entry(None))], &arguments[..1]),
            ("lookup", [map, key, default @ ..]) => {
                let name = self.key(key);
                if !name.as_ref().is_some_and(|name| self.has_key(map, name)) {
                    default.iter().for_each(|default| self.demand(default, demand.clone()));
                }
                (map, vec![demand.within(name.map_or(Turn::Any, Turn::Key))], &arguments[1..2])
            }
            ("assumeequal", [_, value]) | ("convert" | "sensitive" | "nonsensitive" | "ephemeral", [value, ..]) => {
                (value, vec![demand.clone()], &[])
            }
            (_, [value, claims @ ..]) if name.starts_with("assume") => (value, vec![demand.clone()], claims),
            _ => return false,
        };
        demands.into_iter().for_each(|demand| self.demand(carried, demand));
        settings.iter().for_each(|setting| self.whole(setting));
        true
    }

    fn argument(&mut self, call: &Call, position: usize, demand: Demand) {
        let is_spread = call.expand_last && position + 1 == call.arguments.len();
        if let Some(argument) = call.arguments.get(position) {
            self.demand(argument, if is_spread { demand.within(Turn::Any) } else { demand });
        }
    }

    fn each_argument(&mut self, call: &Call, demand: &Demand) {
        (0..call.arguments.len()).for_each(|position| self.argument(call, position, demand.clone()));
    }

    /// The arguments up to the first that is sure to be taken.
    fn candidates(&mut self, call: &Call, demand: &Demand, is_taken: impl Fn(&Value) -> bool) {
        for (position, argument) in call.arguments.iter().enumerate() {
            self.argument(call, position, demand.clone());
            if self.value(argument).is_some_and(|value| is_taken(&value)) {
                break;
            }
        }
    }

    fn merge(&mut self, call: &Call, demand: &Demand) {
        let mut demand = demand.clone();
        for (position, map) in call.arguments.iter().enumerate().rev() {
            self.argument(call, position, demand.clone());
            if matches!(demand.path.first(), Some(Turn::Key(name)) if self.has_key(map, name)) {
                demand = Depth::Outline.into();
            }
        }
    }

    fn has_key(&self, map: &Expr, name: &str) -> bool {
        self.value(map).is_some_and(|map| map.get(name).is_some())
    }

    /// Where `element` looks, whose index wraps around.
    fn position(&self, list: &Expr, index: &Expr) -> Turn {
        let wrapped = || {
            let length = self.value(list)?.member_count()?;
            self.key(index)?.parse::<usize>().ok()?.checked_rem(length)
        };
        wrapped().map_or(Turn::Any, |position| Turn::Key(position.to_string().into()))
    }
}

/// The lengths of nested sequences, and enough of what is in them to tell that it is no sequence.
fn nesting() -> Demand {
    Demand::from(Depth::Type).within(Turn::Leaves)
}
