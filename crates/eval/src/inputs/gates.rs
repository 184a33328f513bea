//! Finds the arguments that a plan must know, in a module and all that it may call.

use std::rc::Rc;

use indexmap::IndexSet;
use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Severity, Span, Text};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::declaration::Tracer;
use super::demand::{Demand, Depth};
use crate::config::DeclarationKind;
use crate::limits::{Limit, with_stack};
use crate::plan::{Findings, Gate, Instance, Planner, Run, Stage, World, load};
use crate::value::Need;

/// What is demanded while some variables are unknown.
#[derive(Default)]
pub(super) struct Survey {
    /// By variable, each with the argument that makes it.
    pub demands: FxHashMap<Text, IndexSet<(Demand, Span), FxBuildHasher>>,
    pub notes: IndexSet<Diagnostic, FxBuildHasher>,
    findings: Findings,
    /// The only arguments to look at.
    only: Option<FxHashSet<Span>>,
}

impl Survey {
    pub(crate) fn of(
        world: &World,
        unknown: FxHashSet<Text>,
        only: Option<FxHashSet<Span>>,
    ) -> Result<Survey, Vec<Diagnostic>> {
        let run = Run::new(world, Stage::Console).with_unknown_variables(unknown);
        Survey { only, ..Survey::default() }.over(Planner { world, run: &run })
    }

    /// As [`Survey::of`], unless the module has errors, which could hide a need.
    pub(crate) fn checked(world: &World, unknown: FxHashSet<Text>) -> Result<Survey, Vec<Diagnostic>> {
        let run = Run::new(world, Stage::Console).with_unknown_variables(unknown);
        let planner = Planner { world, run: &run };
        passed(&load(planner))?;
        passed(&Findings::of_module(planner, &run.root))?;
        let survey = Survey::default().over(planner)?;
        passed(&survey.findings).map(|()| survey)
    }

    fn over(mut self, planner: Planner) -> Result<Survey, Vec<Diagnostic>> {
        self.add_module(&Tracer::new(planner), &planner.run.root);
        if planner.world.host.interrupted() { Err(vec![Limit::Interrupted.into()]) } else { Ok(self) }
    }

    fn add_module(&mut self, tracer: &Tracer, instance: &Rc<Instance>) {
        let world = tracer.planner.world;
        for symbol in world.symbols(instance) {
            let Some(declaration) = world.declaration(instance, &symbol) else { continue };
            if let Some((gate, expr)) = Gate::of(declaration.kind.repetition()) {
                self.add_gate(tracer, instance, expr, if gate == Gate::ForEach { Depth::Shape } else { Depth::Whole });
            }
            let DeclarationKind::Module(call) = &declaration.kind else { continue };
            self.add_gate(tracer, instance, &call.source, Depth::Whole);
            match tracer.children(instance, &symbol, declaration) {
                Ok(Some(children)) => children.iter().for_each(|child| with_stack(|| self.add_module(tracer, child))),
                Ok(None) => _ = self.notes.insert(not_installed(&instance.path.without_keys().address_of(&symbol))),
                Err(faults) => self.findings.add_outcome(Err(faults)),
            }
        }
    }

    fn add_gate(&mut self, tracer: &Tracer, instance: &Rc<Instance>, expr: &Expr, depth: Depth) {
        if self.only.as_ref().is_some_and(|only| !only.contains(&expr.span)) {
            return;
        }
        match tracer.planner.scope(instance).answer(expr) {
            Ok(value) if !Gate::is_open(&value) && !value.is_undecided(Need::Shape) => {
                self.notes.insert(beyond_help(expr.span));
            }
            outcome => self.findings.add_outcome(outcome.map(drop)),
        }
        for (name, demand) in tracer.expression(instance, expr, depth.into()) {
            self.demands.entry(name).or_default().insert((demand, expr.span));
        }
    }
}

fn passed(findings: &Findings) -> Result<(), Vec<Diagnostic>> {
    let errors: IndexSet<_, FxBuildHasher> = findings.faults.iter().map(|fault| fault.diagnostic.clone()).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors.into_iter().collect()) }
}

fn beyond_help(span: Span) -> Diagnostic {
    let detail = "This depends on a value that is known only after apply, and on no variable that may change.";
    Diagnostic::new(Severity::Warning, "No input makes this known", detail).at(span).hint("`presume check` tells why")
}

fn not_installed(address: &str) -> Diagnostic {
    let summary = format!("{address} is not installed, so the variables that it is given may need more than is shown");
    Diagnostic::new(Severity::Warning, summary, "").hint("run `tofu init` or `tofu get`")
}
