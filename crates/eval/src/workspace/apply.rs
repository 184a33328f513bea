//! Final values, which rehearse apply and are no part of the plan.

use presume_parser::Diagnostic;
use presume_parser::ast::Expr;

use super::changes::Revision;
use super::{Update, Workspace};
use crate::plan::{Edit, Run, Site, Stage};

impl Workspace {
    /// Gives an unknown its final value. It is an error if an assumption would then fail.
    pub fn apply(&mut self, target: &Expr, value: Expr) -> Result<Update, Vec<Diagnostic>> {
        self.set(target, value, true)
    }

    /// Forgets the final values.
    pub fn back_to_plan(&mut self) -> Update {
        self.start_input(None);
        let edits = self.edits_without_finals();
        self.revise(Revision { edits, shown: Vec::new(), is_final: false }).unwrap_or_default()
    }

    fn edits_without_finals(&self) -> Vec<(Site, Edit)> {
        let without_finals = |(site, edit): (Site, &Edit)| {
            let what_ifs: Vec<_> = edit.what_ifs.iter().filter(|what_if| !what_if.is_final).cloned().collect();
            (what_ifs.len() < edit.what_ifs.len()).then(|| (site, Edit { what_ifs, ..edit.clone() }))
        };
        self.world.edits.all().filter_map(without_finals).collect()
    }

    /// Asks a question about the plan, which comes before any final value and so must see none.
    pub(super) fn before_apply<T>(&mut self, ask: impl FnOnce(&Workspace) -> T) -> T {
        if !self.is_applying() {
            return ask(self);
        }
        let applied =
            (self.world.edits.clone(), std::mem::replace(&mut self.run, Run::new(&self.world, Stage::Console)));
        self.edits_without_finals().into_iter().for_each(|(site, edit)| _ = self.world.edits.replace(&site, edit));
        let answer = ask(self);
        (self.world.edits, self.run) = applied;
        answer
    }
}
