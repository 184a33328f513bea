//! Why a value is unknown, what would make it known, and how it was computed.

use std::time::Duration;

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Span};

use super::{Problem, SecretFinder, Workspace};
use crate::config::{DeclarationKind, Symbol};
use crate::diagnose::{
    Advice, Explanation, Found, Goal, Part, Recorder, Search, Subject, Suggestion, Trail, Trials, advise, in_two_steps,
    traced,
};
use crate::plan::{Planner, Prediction, Scope};
use crate::value::{Need, Reason, Value};

/// The instances of one problem whose ways are followed. The causes of all are named.
const INSTANCES_FOLLOWED: usize = 1000;
/// Each trial on a huge plan is slow, and an answer without a suggestion beats none.
const LONGEST_SEARCH: Duration = Duration::from_secs(3);
/// Those past a screenful share a shorter search.
const FIRST_PROBLEMS: usize = 10;
const LONGEST_LATER_SEARCH: Duration = Duration::from_millis(400);

/// What can be said of an unknown.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// Where it comes from.
    pub explanation: Explanation,
    /// The edits that were found to work.
    pub suggestion: Option<Suggestion>,
    /// The search for a suggestion was stopped, so there may yet be one.
    pub is_cut_short: bool,
    /// Ways out that need no `assume*` function, best first, as sentences.
    pub advice: Vec<String>,
}

/// What [`Workspace::diagnose`] found.
pub struct Answer {
    /// The value of the expression, or of the argument at `blocker`.
    pub value: Value,
    /// The expression reads a block that cannot be planned, and this is the argument at fault.
    pub blocker: Option<Span>,
    /// Empty if the value is known.
    pub diagnosis: Diagnosis,
    /// The value with the suggested edits.
    pub outcome: Option<Value>,
}

impl Workspace {
    /// Finds where the unknowns in an expression come from, and what would make it known.
    pub fn diagnose(&self, expr: &Expr) -> Result<Answer, Vec<Diagnostic>> {
        let announced = self.start_input(None);
        let (subject, value, blocker) = match self.in_scope(|scope| scope.answer(expr)) {
            Ok(value) => (Subject::Expression(&self.location, expr), value, None),
            Err(faults) => {
                let blocked =
                    faults.0.iter().find_map(|it| Some((Subject::of(it)?, it.blocker.clone()?, it.diagnostic.span)));
                blocked.ok_or_else(|| self.fail_input(announced, &faults))?
            }
        };
        if subject.is_met(&value) {
            return Ok(Answer { value, blocker, diagnosis: Diagnosis::default(), outcome: None });
        }
        let needs_plan = self.world.has_module || blocker.is_some();
        let faults = if needs_plan { Prediction::of(&self.world, &[]).findings.faults } else { Vec::new() };
        let mut search = Search::new(faults.iter().map(|fault| fault.diagnostic.span));
        let (mut diagnosis, can_wait) = self.diagnoses(&[vec![subject.clone()]], &mut search).remove(0);
        if can_wait && let Subject::Blocker(site, _) = &subject {
            let others = faults.iter().filter(|fault| fault.blocker.is_some()).filter_map(|fault| fault.site.as_ref());
            diagnosis.advice.push(in_two_steps([site].into_iter().chain(others)));
        }
        let outcome = diagnosis.suggestion.as_ref().and_then(|_| search.outcome(&self.world, &subject));
        Ok(Answer { value, blocker, diagnosis, outcome })
    }

    /// Adds a diagnosis to each problem that comes from an unknown.
    pub(super) fn diagnose_all(&self, errors: &mut [Problem], undecided: &mut [Problem]) {
        let mut search = Search::new(errors.iter().map(|error| error.diagnostic.span));
        let two_steps =
            [&[][..], undecided].map(|more| in_two_steps(errors.iter().chain(more).flat_map(|it| &it.blocked)));
        let mut problems: Vec<_> = errors.iter_mut().chain(undecided).filter(|it| !it.blocked.is_empty()).collect();
        let subjects = |problem: &&mut Problem| {
            let sites = problem.blocked.iter().take(INSTANCES_FOLLOWED);
            sites.filter_map(|site| Some(Subject::Blocker(site.clone(), problem.diagnostic.span?))).collect()
        };
        let diagnoses = self.diagnoses(&problems.iter().map(subjects).collect::<Vec<_>>(), &mut search);
        for (problem, (diagnosis, can_wait)) in problems.iter_mut().zip(diagnoses) {
            problem.diagnosis = diagnosis;
            let two_steps = &two_steps[usize::from(!problem.diagnostic.is_error())];
            problem.diagnosis.advice.extend(can_wait.then(|| two_steps.clone()));
            // Validation knows only stand-ins for the real causes.
            if problem.causes.iter().any(|cause| cause.reason == Reason::Anything) {
                problem.causes.clone_from(&problem.diagnosis.explanation.causes);
            }
        }
    }

    /// One for each problem, with whether its block could wait for a second apply.
    fn diagnoses(&self, problems: &[Vec<Subject>], search: &mut Search) -> Vec<(Diagnosis, bool)> {
        let (run, secrets) = (traced(&self.world, &[]), SecretFinder::new(self));
        let planner = Planner { world: &self.world, run: &run };
        let is_secret = |span: Span| !secrets.of(span.file).overlapping(span.range()).is_empty();
        let values = |subjects: &Vec<Subject>| subjects.iter().filter_map(|it| it.value(planner).ok()).collect();
        let values: Vec<Vec<Value>> = problems.iter().map(values).collect();
        let goals = problems.iter().zip(&values).map(|(subjects, values)| Goal {
            subjects,
            trail: Trail::new(values, subjects.first().map_or(Need::Whole, Subject::need)),
        });
        let goals: Vec<Goal> = goals.collect();

        let (first, later) = goals.split_at(goals.len().min(FIRST_PROBLEMS));
        let mut answers = Vec::new();
        for (goals, time) in [(first, LONGEST_SEARCH), (later, LONGEST_LATER_SEARCH)] {
            let found = search.mend(Trials::new(&self.world, time), goals);
            let trials = Trials::new(&self.world, time / 3);
            answers.extend(
                goals
                    .iter()
                    .zip(found)
                    .map(|(goal, found)| (goal, found, advise(planner, trials, search, goal, &is_secret))),
            );
        }
        let diagnosis = |(goal, found, advice): (&Goal, Found, Advice)| {
            let (suggestion, mut sentences) = (search.suggestion(&found), advice.sentences);
            // A fix and two alternatives fill a screen.
            sentences.truncate(if suggestion.is_some() { 1 } else { 2 });
            let (explanation, is_cut_short) = (Explanation::of(&goal.trail), matches!(found, Found::OutOfTime));
            (Diagnosis { explanation, suggestion, is_cut_short, advice: sentences }, advice.can_wait)
        };
        answers.into_iter().map(diagnosis).collect()
    }

    /// Each part of an expression with its result, and the errors if it fails. A local or an output
    /// stands for its formula.
    pub fn explain(&self, expr: &Expr) -> (Vec<Part>, Vec<Diagnostic>) {
        let (announced, recorder) = (self.start_input(None), Recorder::default());
        let outcome = self.in_scope(|scope| {
            let named =
                scope.address(expr).ok().filter(|it| it.path.is_empty() && it.site.module == scope.instance.path);
            let named = named.map(|it| it.site.symbol).filter(|symbol| self.is_formula(scope, symbol));
            let formula =
                match named.and_then(|symbol| self.world.declaration(scope.instance, &symbol)).map(|it| &it.kind) {
                    Some(DeclarationKind::Local(formula)) => formula,
                    Some(DeclarationKind::Output(output)) => &output.value,
                    _ => expr,
                };
            Scope { observer: Some(&recorder), ..scope }.answer(formula)
        });
        (recorder.finish(), outcome.err().map(|faults| self.fail_input(announced, &faults)).unwrap_or_default())
    }

    /// Whether a declaration's value is that of its expression, as it is written and with no secret added.
    fn is_formula(&self, scope: Scope, symbol: &Symbol) -> bool {
        let is_secret_output = matches!(symbol, Symbol::Output(_))
            && scope.planner.value(scope.instance, symbol).is_ok_and(|value| value.marks().is_secret());
        !is_secret_output && self.world.edits.what_ifs(&scope.instance.path, symbol).is_empty()
    }
}
