//! Where in the module tree the console evaluates, and which declaration an address names from there.

use std::rc::Rc;

use presume_parser::ast::{Expr, Step, StepKind};
use presume_parser::{Diagnostic, Reference, Span};

use super::Workspace;
use crate::config::{InstanceKey, Symbol};
use crate::plan::{Details, Faults, Instance, ModulePath, Planner, Scope, Site, Target};
use crate::value::Key;

#[derive(Clone, Default)]
pub(crate) struct Location {
    pub module: ModulePath,
    pub member: Option<(Symbol, InstanceKey)>,
}

impl Location {
    /// Runs `work` here, in any run.
    pub(crate) fn within<T>(
        &self,
        planner: Planner,
        work: impl FnOnce(Scope) -> Result<T, Faults>,
    ) -> Result<T, Faults> {
        let gone = || {
            Diagnostic::error("Invalid address", format!("{} has no instance now.", self.address()))
                .hint("leave it with :cd ..")
        };
        let instance = planner.instance_at(&self.module).ok_or_else(gone)?;
        let Some((symbol, key)) = &self.member else { return work(planner.scope(&instance)) };
        let settled = planner.settle(&instance, symbol);
        let member = settled.details.as_ref().and_then(|details| details.member(key)).ok_or_else(gone)?;
        let this = settled.value.as_ref().ok().and_then(|whole| key.select(whole));
        work(Scope { each: &member.each, this: this.as_ref(), ..planner.scope(&instance) })
    }

    fn address(&self) -> String {
        let prefix = self.module.prefix();
        match &self.member {
            Some((symbol, key)) => format!("{prefix}{symbol}{key}"),
            None => prefix.trim_end_matches('.').to_owned(),
        }
    }
}

/// A declaration, and the way from its value to a part of it.
pub(super) struct Addressed {
    pub site: Site,
    pub path: Vec<Key>,
}

impl Scope<'_> {
    /// Follows an address into child modules as far as it names declarations there other than outputs.
    pub(super) fn address(&self, expr: &Expr) -> Result<Addressed, Faults> {
        let invalid = |detail: &str| Diagnostic::error("Invalid address", detail).at(expr.span);
        let reference = Reference::of(expr).ok_or_else(|| invalid("This must be an address, such as var.name."))?;
        let start = Span { end: expr.span.start + reference.root.len() as u32, ..expr.span };
        let (mut symbol, mut steps) = match self.target(&reference.root.into(), reference.steps, start)? {
            (Target::Named(symbol), used) => (symbol, &reference.steps[used..]),
            _ => return Err(invalid("This is built in, and no declaration.").into()),
        };
        let mut instance = self.instance.clone();
        while let Some((child, inner, used)) = self.descend(&instance, &symbol, steps) {
            (instance, symbol, steps) = (child, inner, &steps[used..]);
        }
        let mut path =
            self.keys(steps).ok_or_else(|| invalid("Each key in an address must be known, and no secret."))?;
        if let (Some(StepKind::Index(_)), Some(Key::Name(name)), Symbol::Resource(..) | Symbol::Module(_)) =
            (steps.first().map(|step| &step.kind), path.first(), &symbol)
            && !self.planner.scope(&instance).declares(&symbol)
        {
            path[0] = Key::of_placeholder_instance(name);
        }
        Ok(Addressed { site: instance.site(&symbol), path })
    }

    fn descend(
        &self,
        instance: &Rc<Instance>,
        symbol: &Symbol,
        steps: &[Step],
    ) -> Option<(Rc<Instance>, Symbol, usize)> {
        let Symbol::Module(_) = symbol else { return None };
        let details = self.planner.settle(instance, symbol).details?;
        self.planner
            .scope(instance)
            .inner(symbol, &details, steps)
            .filter(|(_, inner, _)| !matches!(inner, Symbol::Output(_)))
    }
}

/// The key of each instance of a module call or resource.
pub(super) fn keys_of(details: &Details) -> impl Iterator<Item = &InstanceKey> {
    let children = details.children.iter().map(|child| child.path.key());
    children.chain(details.members.iter().map(|member| &member.key))
}

impl Workspace {
    pub(super) fn in_scope<T>(&self, work: impl FnOnce(Scope) -> Result<T, Faults>) -> Result<T, Faults> {
        self.location.within(self.planner(), work)
    }

    /// Goes into an instance of a module or a resource.
    pub fn enter(&mut self, address: &Expr) -> Result<(), Vec<Diagnostic>> {
        let announced = self.start_input(None);
        let found = self.in_scope(|scope| self.place_at(&scope.address(address)?, address.span));
        self.location = found.map_err(|faults| self.fail_input(announced, &faults))?;
        Ok(())
    }

    pub(super) fn place_at(&self, Addressed { site, path }: &Addressed, span: Span) -> Result<Location, Faults> {
        let (planner, address) = (self.planner(), site.address());
        let invalid = |detail: String| Diagnostic::error("Invalid address", detail).at(span);
        let instance = planner.instance_at(&site.module).unwrap_or_else(|| self.run.root.clone());
        if !planner.scope(&instance).declares(&site.symbol) {
            return Err(planner.scope(&instance).undeclared(&site.symbol).at(span).into());
        }
        if path.len() > 1 || !matches!(site.symbol, Symbol::Module(_) | Symbol::Resource(..)) {
            return Err(invalid("Only an instance of a module or a resource can be entered.".into()).into());
        }
        let (key, settled) =
            (path.first().map(InstanceKey::from).unwrap_or_default(), planner.settle(&instance, &site.symbol));
        let (none, module) = (Details::default(), site.module.clone());
        let details = settled.details.as_deref().unwrap_or(&none);
        if let Some(child) = details.child(&key) {
            return Ok(Location { module: child.path.clone(), member: None });
        }
        if details.member(&key).is_some() {
            return Ok(Location { module, member: Some((site.symbol.clone(), key)) });
        }
        settled.value?;
        let keys: Vec<_> = keys_of(details).collect();
        Err(match keys[..] {
            [] => invalid(format!("{address} has no instance that presume can see.")),
            [InstanceKey::None] => invalid(format!("{address} has one instance, which takes no key.")),
            [only] => invalid(format!("{address} has one instance.")).hint(format!("add its key, {only}")),
            [first, .., last] => invalid(format!("{address} has {} instances.", keys.len()))
                .hint(format!("pick one by its key, from {first} to {last}")),
        }
        .into())
    }

    /// Goes one level up, unless this is the root module.
    pub fn leave(&mut self) -> bool {
        if self.location.member.take().is_some() {
            return true;
        }
        let Some(depth) = self.location.module.steps().len().checked_sub(1) else { return false };
        self.location.module = self.location.module.ancestor(depth);
        true
    }

    /// The full address of the current place; empty at the root.
    pub fn location(&self) -> String {
        self.location.address()
    }
}
