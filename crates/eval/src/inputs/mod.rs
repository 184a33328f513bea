//! What a plan must know of a module's variables.
//!
//! The module is evaluated with its variables unknown. Each `count`, `for_each` and `enabled` that is
//! then unknown makes a demand, which goes back through the expressions behind it. The evaluator
//! tells at each of them whether the demand is met already, and which way a condition goes.

mod access;
mod call;
mod declaration;
mod demand;
mod expression;
mod gates;
mod resource;

use presume_parser::{Diagnostic, Span, Text};
use rustc_hash::FxHashSet;

use self::demand::Demand;
use self::gates::Survey;
use crate::config::Symbol;
use crate::plan::{Run, Stage, World};

/// How much of a value must be known during plan. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// It may be wholly unknown.
    Nothing,
    /// Whether it is null.
    Nullness,
    /// Its length or keys, while what is inside may be unknown.
    Shape,
    /// The value, or something inside it.
    Value,
}

/// What a plan must know of each variable of a module.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// In the order of their declarations.
    pub variables: Vec<Input>,
    /// Warnings about modules whose needs could not be counted, and needs that no input meets.
    pub notes: Vec<Diagnostic>,
}

/// What a plan must know of one variable.
#[derive(Clone, Debug)]
pub struct Input {
    /// Without `var.`.
    pub name: Text,
    /// The most that any argument needs.
    pub needs: Level,
    /// The arguments that need that much.
    pub places: Vec<Span>,
    /// If less than the whole value will do: paths into it, such as `[*].name`, with what each needs.
    pub parts: Vec<(String, Level)>,
    /// It has a value that the needs of the other variables rest on.
    pub is_given: bool,
}

impl Inputs {
    pub(crate) fn of(world: &World) -> Result<Inputs, Vec<Diagnostic>> {
        let root = Run::new(world, Stage::Console).root;
        let names = world.symbols(&root).into_iter().filter_map(|symbol| {
            let is_set = !world.edits.what_ifs(&root.path, &symbol).is_empty();
            let Symbol::Variable(name) = symbol else { return None };
            Some((is_set || world.variables.contains_key(&name), name))
        });
        let names: Vec<(bool, Text)> = names.collect();
        let open: FxHashSet<Text> = names.iter().filter(|(is_given, _)| !is_given).map(|it| it.1.clone()).collect();
        let mut survey = Survey::checked(world, open.clone())?;
        // A given variable is asked about with only the others given, at the arguments that could need it.
        let all = names.iter().map(|(_, name)| name.clone());
        let widest = (open.len() < names.len()).then(|| Survey::of(world, all.collect(), None)).transpose()?;
        let mut variables = Vec::new();
        for (is_given, name) in names {
            let demands = match &widest {
                Some(widest) if is_given && let Some(possible) = widest.demands.get(&name) => {
                    let places = possible.iter().map(|&(_, place)| place).collect();
                    Survey::of(world, open.iter().chain([&name]).cloned().collect(), Some(places))?
                        .demands
                        .remove(&name)
                }
                _ => survey.demands.remove(&name),
            };
            variables.push(Input::new(name, is_given, &demands.into_iter().flatten().collect::<Vec<_>>()));
        }
        Ok(Inputs { variables, notes: survey.notes.into_iter().collect() })
    }
}

impl Input {
    fn new(name: Text, is_given: bool, demands: &[(Demand, Span)]) -> Input {
        let needs = demands.iter().map(|(demand, _)| demand.level()).max().unwrap_or(Level::Nothing);
        let (mut places, mut widest) = (Vec::new(), Vec::<&Demand>::new());
        for (demand, place) in demands.iter().filter(|(demand, _)| demand.level() == needs) {
            places.push(*place);
            if !widest.iter().any(|wider| wider.covers(demand)) {
                widest.retain(|narrower| !demand.covers(narrower));
                widest.push(demand);
            }
        }
        let mut seen = FxHashSet::default();
        places.retain(|place| seen.insert(*place));
        let mut parts: Vec<_> = widest.iter().map(|demand| (demand.path_text(), demand.level_at_end())).collect();
        parts.sort();
        parts.dedup();
        if parts.iter().any(|(path, _)| path.is_empty()) {
            parts.clear();
        }
        Input { name, needs, places, parts, is_given }
    }
}
