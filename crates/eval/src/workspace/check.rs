//! The predicted plan as a report.

use indexmap::IndexMap;
use presume_parser::{Diagnostic, Text};
use rustc_hash::FxHashSet;

use super::{ConditionResult, Diagnosis, Workspace};
use crate::config::Symbol;
use crate::plan::{Fault, Planner, Prediction, Run, Site};
use crate::records::State;
use crate::value::{Marks, Need, Origin, Type, Value};

/// Whether a plan would succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It would.
    Ok,
    /// It depends on something that is not supplied.
    Undecided,
    /// It would fail.
    Error,
}

/// What [`Workspace::check`] predicts.
#[derive(Clone, Debug)]
pub struct Report {
    /// Whether the plan would succeed.
    pub verdict: Verdict,
    /// What would make it fail.
    pub errors: Vec<Problem>,
    /// What may make it fail, depending on something that is not supplied.
    pub undecided: Vec<Problem>,
    /// Warnings and notes.
    pub notes: Vec<Diagnostic>,
    /// Of managed resources.
    pub instances: Vec<Text>,
    /// The instances that are in the state and no longer in the configuration.
    pub leftovers: Vec<Text>,
    /// The outputs that are in the state and no longer in the configuration, which become null.
    pub dropped_outputs: Vec<(Text, Value)>,
    /// Of the root module, by name.
    pub outputs: Vec<(Text, Value)>,
    /// Each condition of each instance.
    pub conditions: Vec<ConditionResult>,
}

impl Report {
    /// Whether no error is left once every suggested edit is made.
    pub fn is_mended_by_suggestions(&self) -> bool {
        self.errors.iter().all(|error| error.diagnosis.suggestion.as_ref().is_some_and(|it| it.next_error.is_none()))
    }
}

/// One mistake, however many instances have it.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The error, as the first instance has it.
    pub diagnostic: Diagnostic,
    /// The blocks that have it.
    pub addresses: Vec<Text>,
    /// The unknowns that it comes from.
    pub causes: Vec<Origin>,
    /// How those unknowns get here, and what to do about it.
    pub diagnosis: Diagnosis,
    /// The blocks in which an unknown is at fault.
    pub(super) blocked: Vec<Site>,
}

impl Workspace {
    /// Predicts the plan of the root module, with what was typed but no final value.
    pub fn check(&mut self) -> Report {
        self.before_apply(Workspace::report)
    }

    /// Whether [`Workspace::check`] would find an error, without the work of explaining it.
    pub fn plan_fails(&mut self) -> bool {
        self.before_apply(|planned| !Prediction::of(&planned.world, &[]).findings.faults.is_empty())
    }

    fn report(&self) -> Report {
        let prediction = Prediction::of(&self.world, &[]);
        let (outputs, dropped_outputs) =
            if prediction.is_planned() { self.outputs(&prediction.run) } else { Default::default() };
        let Prediction { findings, run, .. } = prediction;
        let (mut errors, mut undecided) = (fold(findings.faults), fold(findings.warnings));
        self.diagnose_all(&mut errors, &mut undecided);
        let verdict = match (&errors[..], &undecided[..]) {
            ([], []) => Verdict::Ok,
            ([], _) => Verdict::Undecided,
            _ => Verdict::Error,
        };
        let loading = self.world.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error()).cloned();
        let notes = loading.chain(run.notes.take()).collect();
        Report {
            verdict,
            errors,
            undecided,
            notes,
            instances: findings.instances,
            leftovers: findings.leftovers,
            dropped_outputs,
            outputs,
            conditions: findings.conditions,
        }
    }

    /// Those of the configuration, and those that only the state has.
    fn outputs(&self, run: &Run) -> (Outputs, Outputs) {
        let planner = Planner { world: &self.world, run };
        let stored = self.world.prior.state.as_ref().map(State::outputs);
        // A plan hides the change of an output that was sensitive before.
        let shown = |name: &str, value: Value| {
            let was_sensitive = stored.and_then(|stored| stored.get(name)) == Some(&true);
            (name.into(), value.with_marks(Marks::declared(was_sensitive, false)))
        };
        let planned = self.world.symbols(&run.root).into_iter().filter_map(|symbol| {
            let Symbol::Output(name) = &symbol else { return None };
            Some(shown(name, planner.value(&run.root, &symbol).ok()?))
        });
        let is_dropped = |name: &&String| !planner.scope(&run.root).declares(&Symbol::Output(name.as_str().into()));
        let dropped = stored.into_iter().flat_map(|stored| stored.keys()).filter(is_dropped);
        (planned.collect(), dropped.map(|name| shown(name, Value::null(Type::Dynamic))).collect())
    }
}

type Outputs = Vec<(Text, Value)>;

/// Joins the faults that differ only in their instance.
fn fold(faults: Vec<Fault>) -> Vec<Problem> {
    let mut groups = IndexMap::<_, Vec<Fault>>::new();
    for fault in faults {
        let place = fault.mistake();
        // One instance may have several mistakes at one place, such as two failed validations.
        let is_apart =
            |group: &Vec<Fault>| group[0].site == fault.site && group[0].diagnostic.detail != fault.diagnostic.detail;
        let ordinal = (0..).find(|&ordinal| !groups.get(&(place.clone(), ordinal)).is_some_and(is_apart));
        groups.entry((place, ordinal.unwrap_or_default())).or_default().push(fault);
    }
    groups.into_values().map(|group| problem(&group)).collect()
}

fn problem(group: &[Fault]) -> Problem {
    let mut seen = FxHashSet::default();
    let addresses = group.iter().filter_map(|fault| fault.site.as_ref().map(Site::address));
    let addresses = addresses.filter(|address| seen.insert(address.clone())).collect();
    let blockers = Value::tuple(group.iter().filter_map(|fault| fault.blocker.clone()).collect());
    let mut seen = FxHashSet::default();
    let causes = blockers.member_values().flat_map(|blocker| blocker.origins(Need::Shape));
    let causes = causes.filter(|origin| seen.insert(origin.address.clone())).cloned().collect();
    let blocked = group.iter().filter(|fault| fault.blocker.is_some()).filter_map(|fault| fault.site.clone()).collect();
    Problem { diagnostic: group[0].diagnostic.clone(), addresses, causes, diagnosis: Diagnosis::default(), blocked }
}

/// The error for the console, where it stands alone.
pub(super) fn with_causes_as_hint(fault: &Fault) -> Diagnostic {
    const ASK: &str = "give the expression to :why or :suggest";
    let causes = fault.blocker.as_ref().map(|blocker| blocker.origins(Need::Shape)).unwrap_or_default();
    let names: Vec<_> = causes.iter().take(3).map(|origin| origin.address.as_str()).collect();
    match causes.len() - names.len() {
        _ if causes.is_empty() => fault.diagnostic.clone(),
        0 => fault.diagnostic.clone().hint(format!("it comes from {}; {ASK}", names.join(", "))),
        more => fault.diagnostic.clone().hint(format!("it comes from {} and {more} more; {ASK}", names.join(", "))),
    }
}
