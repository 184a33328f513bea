//! Objects in the state that the configuration no longer makes.

use std::cell::LazyCell;

use presume_parser::Diagnostic;

use crate::config::{DeclarationKind, Mode, Part, Symbol, spell, without_keys};
use crate::plan::blocks::refuse_destroying;
use crate::plan::outline::{Found, Outline};
use crate::plan::{Findings, Planner, Run, Stage};

impl Planner<'_> {
    /// Adds the instances that apply destroys or forgets, and the errors of those that must stay.
    pub(in crate::plan) fn add_leftovers(self, findings: &mut Findings) {
        let Some(objects) = self.objects() else { return };
        let apart = Planner { run: &Run::new(self.world, Stage::Console), ..self };
        let outline = LazyCell::new(|| Outline::of(apart));
        for (address, _) in objects.under(&[]) {
            let is_managed = matches!(address[..], [.., Part::Block(Symbol::Resource(Mode::Managed, ..)), _]);
            if is_managed && self.makes(&self.run.root, address) == Some(false) {
                findings.add_outcome(allow_destroying(apart, &outline, address).map_err(Into::into));
                findings.leftovers.push(spell(address));
            }
        }
    }
}

fn allow_destroying(planner: Planner, outline: &Outline, address: &[Part]) -> Result<(), Diagnostic> {
    match outline.find(planner, &without_keys(address)) {
        Found::Block(home, declaration) if let DeclarationKind::Resource(resource) = &declaration.kind => {
            refuse_destroying(
                planner.scope(&home.instance),
                resource,
                declaration.header,
                ("destroys", &spell(address)),
            )
        }
        _ => Ok(()),
    }
}
