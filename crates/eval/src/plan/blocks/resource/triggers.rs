//! `replace_triggered_by`.

use std::rc::Rc;

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Reference};

use super::{Effect, Planning};
use crate::config::{InstanceKey, Symbol, attribute_name};
use crate::plan::{Details, Scope, Target};
use crate::value::{Key, Need, Value, value_at};

/// What one item of `replace_triggered_by` watches.
struct Watched {
    resource: Symbol,
    /// Without one, every instance.
    key: Option<InstanceKey>,
    /// The way to an attribute, if only that counts.
    path: Vec<Key>,
}

impl Watched {
    fn of(scope: Scope, trigger: &Expr) -> Option<Watched> {
        let Reference { root, steps, span } = Reference::of(trigger)?;
        let (Target::Named(resource), used) = Target::parse(&root.into(), steps, span).ok()? else { return None };
        let mut path = scope.keys(&steps[used..])?;
        let key = match attribute_name(steps.get(used)) {
            _ if path.is_empty() => None,
            Some(_) => Some(InstanceKey::None),
            None => Some(InstanceKey::from(&path.remove(0))),
        };
        Some(Watched { resource, key, path })
    }
}

impl Planning<'_> {
    /// What `replace_triggered_by` does to an instance that exists.
    pub(super) fn triggered_effect(&self) -> Result<Effect, Diagnostic> {
        let fired = self.resource.replace_triggered_by.iter().map(|trigger| self.fires(trigger));
        Ok(match fired.collect::<Result<Vec<_>, _>>()? {
            fired if fired.contains(&Some(true)) => Effect::Replace,
            fired if fired.contains(&None) => Effect::Unsure,
            _ => Effect::Keep,
        })
    }

    /// `None` if only a real plan can tell.
    fn fires(&self, trigger: &Expr) -> Result<Option<bool>, Diagnostic> {
        let Some(watched) = Watched::of(self.scope, trigger) else { return Ok(None) };
        let Some(details) = self.instances_of(&watched.resource) else { return Ok(None) };
        let (member, is_leftover) = match &watched.key {
            None => (details.members.first(), !details.leftovers.is_empty()),
            Some(key) => (details.member(key), details.leftovers.binary_search(key).is_ok()),
        };
        Ok(match member {
            None if is_leftover || self.scope.planner.world.prior.is_out_of_reach => Some(false),
            None => return Err(self.no_such_instance(watched, trigger)),
            Some(_) if watched.key.is_none() => details.triggers_dependents(),
            Some(member) if member.effect.triggers() == Some(true) && !watched.path.is_empty() => {
                let before = member.before.as_ref().and_then(|before| value_at(before, &watched.path));
                before.and_then(|before| self.differs(trigger, before))
            }
            Some(member) => member.effect.triggers(),
        })
    }

    /// `None` if they are undecided. The resource being planned has none yet.
    fn instances_of(&self, resource: &Symbol) -> Option<Rc<Details>> {
        if resource == self.symbol {
            return Some(Rc::default());
        }
        self.scope.planner.settle(self.scope.instance, resource).details.filter(|details| details.is_expanded)
    }

    fn no_such_instance(&self, Watched { resource, key, .. }: Watched, trigger: &Expr) -> Diagnostic {
        let module = self.scope.instance.prefix.strip_suffix('.').unwrap_or("the root module");
        let summary = format!("no change found for {resource}{} in {module}", key.unwrap_or_default());
        let error = Diagnostic::error(summary, "replace_triggered_by names an instance that does not exist.");
        self.scope.planner.world.without_place(error, trigger.span)
    }

    fn differs(&self, trigger: &Expr, before: Value) -> Option<bool> {
        let after = self.scope.evaluate(trigger).ok().filter(|after| !after.is_undecided(Need::Whole))?;
        Some(!after.unmark_deep().0.is_identical(&before.unmark_deep().0))
    }
}

impl Effect {
    /// Whether it replaces the resources that name this one in `replace_triggered_by`.
    fn triggers(self) -> Option<bool> {
        (self != Effect::Unsure).then_some(matches!(self, Effect::Update | Effect::Replace))
    }
}

impl Details {
    /// Whether the effect of any instance [triggers](Effect::triggers).
    fn triggers_dependents(&self) -> Option<bool> {
        *self.triggers.get_or_init(|| {
            let any = |wanted| self.members.iter().any(|member| member.effect.triggers() == wanted);
            if any(Some(true)) { Some(true) } else { (!any(None)).then_some(false) }
        })
    }
}
