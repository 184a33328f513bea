//! The whole of `tofu plan`: loading, validation and planning, of which the first to fail is the last.

use std::rc::Rc;

use presume_parser::Diagnostic;
use rustc_hash::{FxHashMap, FxHashSet};

use super::world::UNDECLARED;
use super::{Fault, Faults, Findings, Instance, Planner, Run, Site, Stage, World};
use crate::config::Symbol;
use crate::expression::Patch;
use crate::limits::with_stack;

pub(crate) struct Prediction {
    pub findings: Findings,
    /// The run that the findings come from.
    pub run: Run,
    is_planned: bool,
}

impl Prediction {
    pub(crate) fn of(world: &World, patches: &[Patch]) -> Prediction {
        let start = |stage| Run::new(world, stage).with_patches(patches);
        let stopped = |findings, run| Prediction { findings, run, is_planned: false };
        let loading = start(Stage::Plan);
        let findings = load(Planner { world, run: &loading });
        if !findings.faults.is_empty() {
            return stopped(findings, loading);
        }
        let validation = start(Stage::Validate);
        let faults = Findings::of_module(Planner { world, run: &validation }, &validation.root).faults;
        if !faults.is_empty() {
            // A cycle keeps OpenTofu from evaluating anything.
            let (cycles, others): (Vec<_>, _) =
                faults.into_iter().partition(|it| it.diagnostic.summary.starts_with("Cycle"));
            return stopped(Findings::of_faults(if cycles.is_empty() { others } else { cycles }), validation);
        }
        let errors = Planner { world, run: &loading }.misaddressed_blocks();
        if !errors.is_empty() {
            return stopped(Findings::of_faults(errors.into_iter().map(Fault::from).collect()), loading);
        }
        let run = start(Stage::Plan);
        let findings = plan(Planner { world, run: &run }, &validation.needs.take());
        Prediction { findings, run, is_planned: true }
    }

    /// Whether it got past loading and validation.
    pub(crate) fn is_planned(&self) -> bool {
        self.is_planned
    }
}

/// What is wrong before anything is evaluated.
pub(crate) fn load(planner: Planner) -> Findings {
    let Planner { world, run } = planner;
    let errors_in = |all: &[Diagnostic]| all.iter().filter(|it| it.is_error()).cloned().map(Fault::from).collect();
    let mut findings = Findings::of_faults(errors_in(&world.root.loaded.diagnostics));
    if !world.has_module && world.symbols(&run.root).is_empty() {
        let error = Diagnostic::error("No configuration files", "This folder has no .tf or .tofu file.");
        findings.faults.push(error.hint("run this in a module's folder, or name that folder").into());
    }
    if findings.faults.is_empty() {
        let root = planner.scope(&run.root);
        match root.count_calls(&mut FxHashMap::default()) {
            Ok(_) => root.load_all(&mut findings),
            Err(error) => findings.faults.push(error.into()),
        }
    }
    if findings.faults.is_empty() {
        findings.faults = errors_in(&world.diagnostics);
        if findings.faults.iter().all(|fault| fault.diagnostic.summary == UNDECLARED) {
            findings.faults.extend(planner.unusable_variables().into_iter().map(Fault::from));
        }
    }
    findings
}

fn plan(planner: Planner, needs: &FxHashMap<Site, Vec<Site>>) -> Findings {
    if let Err(faults) = expand_calls(planner, &planner.run.root) {
        return Findings::of_faults(faults.0.to_vec());
    }
    let mut findings = Findings::of_module(planner, &planner.run.root);
    for target in planner.world.root.loaded.module.imports.keys() {
        findings.add_outcome(planner.imports_into(target).map(drop));
    }
    drop_unreached(&mut findings.faults, needs);
    planner.add_leftovers(&mut findings);
    // OpenTofu reports these in place of all other errors.
    let mut errors = planner.misaddressed_imports();
    if errors.is_empty() {
        errors = planner.misaddressed_moves(&findings.with_moves);
    }
    if !errors.is_empty() {
        findings.faults = errors.into_iter().map(Fault::from).collect();
    }
    findings
}

/// Makes all module instances before planning what is in them, so that too many fail early.
fn expand_calls(planner: Planner, instance: &Rc<Instance>) -> Result<(), Faults> {
    if instance.node.callees.borrow().is_empty() {
        return Ok(());
    }
    for call in planner.world.symbols(instance).iter().filter(|symbol| matches!(symbol, Symbol::Module(_))) {
        let settled = planner.settle(instance, call);
        if planner.run.is_over_limit() {
            settled.value?;
        }
        let mut children = settled.details.iter().flat_map(|details| &details.children);
        children.try_for_each(|child| with_stack(|| expand_calls(planner, child)))?;
    }
    Ok(())
}

/// When a block fails in one module instance, OpenTofu skips what depends on it in all of them.
fn drop_unreached(faults: &mut Vec<Fault>, needs: &FxHashMap<Site, Vec<Site>>) {
    let failing: FxHashSet<Site> =
        faults.iter().filter_map(|fault| Some(fault.site.as_ref()?.without_keys())).collect();
    let is_unreached = |start: &&Site| {
        let (mut pending, mut seen) = (vec![(*start).clone()], FxHashSet::default());
        while let Some(site) = pending.pop() {
            let call = site.module.steps().split_last().map(|((name, _), outer)| Site {
                module: site.module.ancestor(outer.len()),
                symbol: Symbol::Module(name.clone()),
            });
            for needed in needs.get(&site).into_iter().flatten().chain(&call) {
                if needed != *start && failing.contains(needed) {
                    return true;
                }
                pending.extend(seen.insert(needed.clone()).then(|| needed.clone()));
            }
        }
        false
    };
    // At the root there is one instance, whose failures have stopped their dependents already.
    if failing.len() > 1 && failing.iter().any(|site| !site.module.is_root()) {
        let unreached: FxHashSet<&Site> = failing.iter().filter(is_unreached).collect();
        faults.retain(|fault| fault.site.as_ref().is_none_or(|site| !unreached.contains(&site.without_keys())));
    }
}
