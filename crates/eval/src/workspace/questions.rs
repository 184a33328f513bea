//! Why a value is unknown, what would make it known, and how it was computed.

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Span};

use super::{Problem, SecretFinder, Workspace};
use crate::config::{DeclarationKind, Symbol};
use crate::diagnose::{Explanation, Part, Recorder, Search, Subject, Suggestion, Trail, advise, traced};
use crate::plan::{Planner, Prediction, Run, Scope};
use crate::value::{Need, Reason, Value};

/// The instances of one problem whose ways are followed. The causes of all are named.
const INSTANCES_FOLLOWED: usize = 1000;

/// What can be said of an unknown.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// Where it comes from.
    pub explanation: Explanation,
    /// With the value that the expression then has.
    pub suggestion: Option<(Suggestion, Value)>,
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
            return Ok(Answer { value, blocker, diagnosis: Diagnosis::default() });
        }
        let needs_plan = self.world.has_module || blocker.is_some();
        let faults = if needs_plan { Prediction::of(&self.world, &[]).findings.faults } else { Vec::new() };
        let mut search = Search::new(&self.world, faults.iter().map(|fault| fault.diagnostic.span));
        let diagnosis = self.diagnosis(&[subject], &traced(&self.world, &[]), &mut search, &SecretFinder::new(self));
        Ok(Answer { value, blocker, diagnosis })
    }

    /// Adds a diagnosis to each problem that comes from an unknown.
    pub(super) fn diagnose_all(&self, errors: &mut [Problem], undecided: &mut [Problem]) {
        let mut search = Search::new(&self.world, errors.iter().map(|error| error.diagnostic.span));
        let (run, secrets) = (traced(&self.world, &[]), SecretFinder::new(self));
        for problem in errors.iter_mut().chain(undecided).filter(|problem| !problem.blocked.is_empty()) {
            let span = problem.diagnostic.span;
            let sites = problem.blocked.iter().take(INSTANCES_FOLLOWED);
            let subjects: Vec<_> = sites.filter_map(|site| Some(Subject::Blocker(site.clone(), span?))).collect();
            problem.diagnosis = self.diagnosis(&subjects, &run, &mut search, &secrets);
            // Validation knows only stand-ins for the real causes.
            if problem.causes.iter().any(|cause| cause.reason == Reason::Anything) {
                problem.causes.clone_from(&problem.diagnosis.explanation.causes);
            }
        }
    }

    fn diagnosis(&self, subjects: &[Subject], run: &Run, search: &mut Search, secrets: &SecretFinder) -> Diagnosis {
        let planner = Planner { world: &self.world, run };
        let values: Vec<Value> = subjects.iter().filter_map(|subject| subject.value(planner).ok()).collect();
        let trail = Trail::new(&values, subjects.first().map_or(Need::Whole, Subject::need));
        let is_secret = |span: Span| !secrets.of(span.file).overlapping(span.range()).is_empty();
        let suggestion = search.suggest(subjects);
        // A fix and two alternatives fill a screen.
        let advice = advise(planner, subjects, &trail, if suggestion.is_some() { 1 } else { 2 }, &is_secret);
        Diagnosis { explanation: Explanation::of(&trail), suggestion, advice }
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
