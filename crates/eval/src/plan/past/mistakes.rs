//! `moved`, `import` and `removed` blocks that contradict the rest of the configuration.

use std::rc::Rc;

use presume_parser::Diagnostic;
use rustc_hash::FxHashMap;

use crate::config::{Address, Mode, Move, Part, Symbol, spell};
use crate::plan::outline::{Found, Outline};
use crate::plan::{Instance, Planner};

const NO_IMPORT_TARGET: &str = "Configuration for import target does not exist";

impl Planner<'_> {
    /// The mistakes that show in the blocks alone, before anything is planned.
    pub(in crate::plan) fn misaddressed_blocks(self) -> Vec<Diagnostic> {
        let (root, called) = (&self.world.root.loaded.module, self.world.modules.by_folder.borrow().clone());
        let mut modules = called.values().map(|loaded| &loaded.module).chain([root]);
        if root.imports.is_empty() && modules.all(|module| module.removals.is_empty()) {
            return Vec::new();
        }
        let (outline, mut errors) = (Outline::of(self), Vec::new());
        for (target, imports) in &root.imports {
            let is_managed = matches!(target.last(), Some(Symbol::Resource(Mode::Managed, ..)));
            if !is_managed || matches!(outline.find(self, target), Found::Nothing) {
                let detail = format!("No resource block declares {}.", dotted(target));
                let error = Diagnostic::error(NO_IMPORT_TARGET, detail)
                    .hint("write that block, or let `tofu plan -generate-config-out=FILE` write it");
                errors.extend(imports.iter().map(|import| error.clone().at(import.header)));
            }
        }
        for module in outline.all() {
            for (blocks, header) in &module.module().removals {
                if let Found::Block(..) = module.find(self, blocks) {
                    let kind = if let Some(Symbol::Module(_)) = blocks.last() { "module" } else { "resource" };
                    let detail = format!("This says that {} is removed, but it is still declared.", dotted(blocks));
                    errors.push(Diagnostic::error(format!("Removed {kind} block still exists"), detail).at(*header));
                }
            }
        }
        errors
    }

    /// The imports into instances that the plan does not have.
    pub(in crate::plan) fn misaddressed_imports(self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for target in self.world.root.loaded.module.imports.keys() {
            let Ok(imports) = self.imports_into(target) else { continue };
            for (address, header) in imports.targets() {
                if self.makes(&self.run.root, address) == Some(false) {
                    let error = Diagnostic::error(NO_IMPORT_TARGET, format!("The plan has no {}.", spell(address)));
                    errors.push(self.world.without_place(error, header));
                }
            }
        }
        errors
    }

    /// The mistakes in the `moved` blocks of these module instances.
    pub(in crate::plan) fn misaddressed_moves(self, modules: &[Rc<Instance>]) -> Vec<Diagnostic> {
        let (mut errors, mut seen) = (Vec::new(), SeenMoves::default());
        for module in modules {
            let moves = module.node.loaded.module.moves.iter();
            moves.for_each(|moved| self.check_move(module, moved, &mut seen, &mut errors));
        }
        let in_cycle = || modules.iter().find_map(|module| module.node.loaded.module.moves.in_cycle());
        if let Some(moved) = errors.is_empty().then(in_cycle).flatten() {
            let detail = format!("A chain of moves leads from {} back to it.", spell(&moved.from));
            let error = Diagnostic::error("Cyclic dependency in move statements", detail);
            errors.push(self.world.without_place(error, moved.header));
        }
        errors
    }

    fn check_move(self, module: &Rc<Instance>, moved: &Move, seen: &mut SeenMoves, errors: &mut Vec<Diagnostic>) {
        let [from, to] = [&moved.from, &moved.to].map(|end| module.path.leading_to(end));
        let mut fail = |summary, detail: String| errors.push(Diagnostic::error(summary, detail).at(moved.header));
        if from == to {
            return fail("Redundant move statement", format!("This moves {} to itself.", spell(&from)));
        }
        if self.makes(module, &moved.from) == Some(true) {
            let detail = format!("This moves {} to {}, but it is still declared.", spell(&from), spell(&to));
            fail("Moved object still exists", detail);
        }
        if let Some(other) = rival(&mut seen.destinations, &from, &to) {
            fail("Ambiguous move statements", format!("Another block moves {} to {}.", spell(&from), spell(other)));
        }
        if let Some(other) = rival(&mut seen.sources, &to, &from) {
            fail("Ambiguous move statements", format!("Another block moves {} to {}.", spell(other), spell(&to)));
        }
    }
}

#[derive(Default)]
struct SeenMoves {
    destinations: FxHashMap<Address, Address>,
    sources: FxHashMap<Address, Address>,
}

/// Records the other end of a move, and gives the one recorded before if it differs.
fn rival<'a>(ends: &'a mut FxHashMap<Address, Address>, end: &[Part], other: &[Part]) -> Option<&'a Address> {
    Some(&*ends.entry(end.to_vec()).or_insert_with(|| other.to_vec())).filter(|first| *first != other)
}

fn dotted(blocks: &[Symbol]) -> String {
    blocks.iter().map(Symbol::to_string).collect::<Vec<_>>().join(".")
}
