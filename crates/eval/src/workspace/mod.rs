//! A module, what has been typed about it, and the questions that can be asked of both.

mod apply;
mod changes;
mod check;
mod edit;
mod listing;
mod location;
mod questions;
mod secrets;
mod self_reference;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use presume_parser::ast::{Expr, ExprKind};
use presume_parser::{Diagnostic, Sources};

pub use self::changes::{Change, Update};
pub use self::check::{Problem, Report, Verdict};
pub use self::listing::Entry;
pub(crate) use self::location::Location;
pub use self::questions::{Answer, Diagnosis};
pub use self::secrets::{SecretFinder, Secrets};
use crate::config::load_module;
pub use crate::diagnose::{Explanation, Hop, Part, Suggestion, Wrap};
use crate::host::Host;
use crate::inputs::Inputs;
pub use crate::plan::{ConditionResult, ConditionStatus, Options, VariableSource};
use crate::plan::{Faults, Planner, Run, Stage, World};
use crate::value::Value;

/// The scope of a console. Values are computed when they are first read, and again only after an
/// edit of something that they depend on.
pub struct Workspace {
    world: World,
    run: Run,
    location: Location,
    /// The `.tf` files that joined the scope.
    included: Vec<PathBuf>,
    /// Everything has been evaluated once, so each value's readers are known.
    is_warm: bool,
    /// Some edits were made before the last restart, so they too have yet to be evaluated.
    has_older_edits: bool,
}

impl Workspace {
    /// Loads the module in the host's root folder, if there is one. See [`Workspace::load_diagnostics`].
    pub fn open(host: Rc<dyn Host>, options: Options) -> Workspace {
        Workspace::over(World::open(host, Sources::default(), &options))
    }

    /// A scope with no module, whatever the folder holds.
    pub fn empty(host: Rc<dyn Host>) -> Workspace {
        Workspace::over(World::empty(host, Sources::default()))
    }

    fn over(world: World) -> Workspace {
        let run = Run::new(&world, Stage::Console);
        Workspace {
            world,
            run,
            location: Location::default(),
            included: Vec::new(),
            is_warm: false,
            has_older_edits: false,
        }
    }

    /// Reads the files again, or those of another folder. What was typed stays.
    pub fn reopen(&mut self, host: Rc<dyn Host>, options: Options) {
        let mut world = World::open(host, self.world.sources.clone(), &options);
        world.edits = std::mem::take(&mut self.world.edits);
        world.secrets.get_mut().append(self.world.secrets.get_mut());
        self.world = world;
        for path in std::mem::take(&mut self.included) {
            if let Err(errors) = self.include(&path) {
                self.world.diagnostics.extend(errors);
                self.included.push(path);
            }
        }
        self.restart();
        while self.in_scope(|_| Ok(())).is_err() && self.leave() {}
    }

    /// Why the module in this folder must not replace the open one: that parsed whole, and this has files that do not.
    pub fn errors_against_reopening(&self, folder: &Path) -> Vec<Diagnostic> {
        if !self.has_module() || !self.world.root.loaded.lost_files.is_empty() {
            return Vec::new();
        }
        load_module(&*self.world.host, &self.world.sources, folder).lost_files
    }

    /// Forgets all that was typed or included, and goes back to the root module.
    pub fn reset(&mut self) {
        self.world.edits = Default::default();
        self.world.placeholders.get_mut().clear();
        (self.location, self.included) = Default::default();
        self.restart();
    }

    fn restart(&mut self) {
        self.world.shared.meter.reset();
        (self.run, self.is_warm) = (Run::new(&self.world, Stage::Console), false);
        self.has_older_edits = self.world.edits.all().next().is_some();
    }

    /// What was wrong with the module's files, the variables, the state, the schema or the plan.
    pub fn load_diagnostics(&self) -> &[Diagnostic] {
        &self.world.diagnostics
    }

    /// Those of the load diagnostics that the options are to blame for. No answer would then be the one asked for.
    pub fn option_errors(&self) -> &[Diagnostic] {
        &self.world.option_errors
    }

    /// Every text that a span points into. Typed input is added here without a name.
    pub fn sources(&self) -> &Sources {
        &self.world.sources
    }

    /// Whether the folder held configuration files.
    pub fn has_module(&self) -> bool {
        self.world.has_module
    }

    /// Whether an unknown has been given its final value by [`Workspace::apply`].
    pub fn is_applying(&self) -> bool {
        self.world.edits.is_applying()
    }

    fn planner(&self) -> Planner<'_> {
        Planner { world: &self.world, run: &self.run }
    }

    /// The value that a plan has for an expression in the current scope.
    pub fn evaluate(&self, expr: &Expr) -> Result<Value, Vec<Diagnostic>> {
        let announced = self.start_input(Some(expr));
        self.in_scope(|scope| scope.answer(expr)).map_err(|faults| self.fail_input(announced, &faults))
    }

    /// As [`Workspace::evaluate`], but leaves no note and no placeholder behind.
    pub fn peek(&self, expr: &Expr) -> Option<Value> {
        self.quietly(|| self.in_scope(|scope| scope.answer(expr)).ok())
    }

    /// What a plan must know of each of the root module's variables.
    pub fn inputs(&mut self) -> Result<Inputs, Vec<Diagnostic>> {
        self.before_apply(|planned| planned.quietly(|| Inputs::of(&planned.world)))
    }

    fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        let (notes, announced) = (self.run.notes.take(), self.start_input(None));
        let result = work();
        self.run.notes.replace(notes);
        self.run.forget_noted();
        self.world.placeholders.borrow_mut().truncate(announced);
        result
    }

    /// Gives the number of placeholders so far, for [`Workspace::fail_input`].
    fn start_input(&self, hinted: Option<&Expr>) -> usize {
        self.run.hinted.set(hinted.map(|expr| expr.span.file));
        self.run.instance_count.set(0);
        self.run.noted.take();
        self.world.placeholders.borrow().len()
    }

    fn fail_input(&self, announced: usize, faults: &Faults) -> Vec<Diagnostic> {
        self.run.notes.take();
        self.run.forget_noted();
        self.world.placeholders.borrow_mut().truncate(announced);
        faults.0.iter().map(check::with_causes_as_hint).collect()
    }

    /// The argument, if the whole input is `type(value)`.
    pub fn type_query(expr: &Expr) -> Option<&Expr> {
        match &expr.kind {
            ExprKind::Parentheses(inner) => Workspace::type_query(inner),
            ExprKind::Call(call) if matches!(&*call.name, "type" | "core::type") && !call.expand_last => {
                call.arguments.first().filter(|_| call.arguments.len() == 1)
            }
            _ => None,
        }
    }

    /// The notes, hints and warnings that have come up since the last call.
    pub fn take_notes(&self) -> Vec<Diagnostic> {
        self.run.notes.take().into_iter().collect()
    }
}
