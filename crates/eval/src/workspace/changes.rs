//! Makes edits, recomputes what depends on them, and tells what changed.

use ecow::eco_format;
use presume_parser::{Diagnostic, Severity, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use super::location::Addressed;
use super::{ConditionResult, Entry, Workspace};
use crate::config::Symbol;
use crate::plan::{Edit, Fault, Faults, Findings, ModulePath, Site};
use crate::value::{Key, Value, value_at};

/// What an edit came to.
#[derive(Clone, Debug, Default)]
pub struct Update {
    /// The assigned address, or each pasted declaration that has a value.
    pub results: Vec<Entry>,
    /// Those of the results, and those of dependents whose status changed.
    pub conditions: Vec<ConditionResult>,
    /// The dependents whose values changed, nearest first, and then the outputs of child modules.
    pub changes: Vec<Change>,
    /// Whether a result is or holds a secret.
    pub holds_secret: bool,
}

/// A dependent that an edit changed.
#[derive(Clone, Debug)]
pub struct Change {
    /// Its full address.
    pub address: Text,
    /// Its value before the edit, or why it had none.
    pub before: Result<Value, Diagnostic>,
    /// Its value now, or why it has none.
    pub after: Result<Value, Diagnostic>,
}

pub(super) struct Revision {
    pub edits: Vec<(Site, Edit)>,
    /// What must evaluate for the edits to stay.
    pub shown: Vec<Shown>,
    /// No dependent may start to fail either.
    pub is_final: bool,
}

pub(super) struct Shown {
    site: Site,
    path: Vec<Key>,
    address: Text,
}

impl Shown {
    pub(crate) fn whole(site: &Site) -> Shown {
        Shown { site: site.clone(), path: Vec::new(), address: eco_format!("{}", site.symbol) }
    }

    pub(crate) fn at(Addressed { site, path }: &Addressed, written: &str) -> Shown {
        let is_bare = matches!(site.symbol, Symbol::Local(_)) && !written.contains("local.");
        Shown {
            site: site.clone(),
            path: path.clone(),
            address: eco_format!("{}{written}", if is_bare { "local." } else { "" }),
        }
    }
}

/// The state of some declarations at one moment.
struct Snapshot {
    values: Vec<Option<Result<Value, Diagnostic>>>,
    findings: Findings,
}

impl Workspace {
    pub(super) fn revise(&mut self, Revision { edits, shown, is_final }: Revision) -> Result<Update, Faults> {
        let was_applying = self.is_applying();
        let roots: Vec<Symbol> = edits.iter().map(|(site, _)| site.module.root_symbol(&site.symbol)).collect();
        self.warm_up(&roots);
        // Any value may differ between plan and apply, and each assumption must have been met to be checked.
        let is_thorough = if is_final { !(was_applying && self.is_warm) } else { was_applying && shown.is_empty() };
        let stale = match is_thorough {
            true => self.run.dependents(roots.iter().cloned().chain(self.world.symbols(&self.run.root))),
            false => self.run.dependents(roots.iter().cloned()),
        };
        let watched = self.watched(&stale, &shown);
        let before = self.quietly(|| self.snapshot(&watched));
        let undo: Vec<_> =
            edits.into_iter().map(|(site, edit)| (self.world.edits.replace(&site, edit), site)).collect();
        stale.iter().for_each(|symbol| self.run.root.forget(symbol));
        self.world.shared.meter.reset();
        self.run.hinted.set(self.hinted_by(&shown));

        let outcome = self.show(&shown).and_then(|update| {
            let after = self.quietly(|| self.snapshot(&watched));
            let broken = new_faults(&before, &after);
            if self.world.host.interrupted() || is_final && !broken.is_empty() {
                return Err(if broken.is_empty() {
                    crate::limits::Limit::Interrupted.into()
                } else {
                    Faults(broken.into())
                });
            }
            let mut mended = new_faults(&after, &before);
            for site in mended.extract_if(.., |_| is_final).filter_map(|fault| fault.site) {
                let note = format!("the plan still fails at {}, so a real apply would never start", site.address());
                self.run.note(Diagnostic::new(Severity::Note, note, ""));
            }
            self.note_faults_in_modules(&broken, &mended);
            Ok(self.compare(update, &watched, before, after))
        });
        if outcome.is_err() {
            undo.into_iter().rev().for_each(|(edit, site)| _ = self.world.edits.replace(&site, edit));
            self.world.shared.meter.reset();
            self.run.dependents(stale).iter().for_each(|symbol| self.run.root.forget(symbol));
        }
        self.is_warm |= is_thorough && outcome.is_ok();
        outcome
    }

    fn hinted_by(&self, shown: &[Shown]) -> Option<presume_parser::FileId> {
        let edit = self.world.edits.get(&shown.first()?.site.module, &shown.first()?.site.symbol)?;
        let newest =
            edit.what_ifs.iter().map(|what_if| what_if.target).chain(edit.declaration.as_ref().map(|it| it.header));
        newest.map(|span| span.file).max()
    }

    /// Evaluates the loaded module before its first edit, to learn what depends on what.
    fn warm_up(&mut self, edited: &[Symbol]) {
        let is_loaded = |symbol| self.world.root.loaded.module.declarations.contains_key(symbol);
        if !self.is_warm && (self.has_older_edits || edited.iter().any(is_loaded)) {
            self.quietly(|| Findings::of_module(self.planner(), &self.run.root));
            self.is_warm = !self.world.host.interrupted();
        }
    }

    /// The declarations whose changes are told: the stale ones, and those of the current module.
    fn watched(&self, stale: &[Symbol], shown: &[Shown]) -> Vec<Site> {
        let inside = self.planner().instance_at(&self.location.module).filter(|instance| instance.caller.is_some());
        let inside = inside
            .iter()
            .flat_map(|instance| self.world.symbols(instance).into_iter().map(|symbol| instance.site(&symbol)));
        let outside = stale.iter().map(|symbol| Site { module: ModulePath::default(), symbol: symbol.clone() });
        let shown: FxHashSet<&Site> = shown.iter().map(|shown| &shown.site).collect();
        let mut watched: Vec<_> = inside.chain(outside).filter(|site| !shown.contains(site)).collect();
        watched.sort_by_key(|site| matches!(site.symbol, Symbol::Module(_)));
        watched
    }

    fn snapshot(&self, sites: &[Site]) -> Snapshot {
        let (planner, mut findings) = (self.planner(), Findings::default());
        let values = sites.iter().map(|site| {
            let instance = planner.instance_at(&site.module)?;
            let is_set = self.world.edits.get(&site.module, &site.symbol).is_some();
            if !is_set && !planner.scope(&instance).declares(&site.symbol) {
                return None;
            }
            if site.module.is_root() {
                findings.add(planner, &instance, &site.symbol);
            }
            Some(planner.value(&instance, &site.symbol).map_err(|faults| faults.first()))
        });
        Snapshot { values: values.collect(), findings }
    }

    fn show(&self, all: &[Shown]) -> Result<Update, Faults> {
        let (planner, mut update, mut findings) = (self.planner(), Update::default(), Findings::default());
        for Shown { site, path, address } in all {
            let Some(instance) = planner.instance_at(&site.module) else { continue };
            findings.add(planner, &instance, &site.symbol);
            let whole = planner.value(&instance, &site.symbol)?;
            if !matches!(site.symbol, Symbol::Check(_)) {
                let value = value_at(&whole, path).unwrap_or(whole);
                update.holds_secret |= value.holds_secret();
                update.results.push(Entry { address: address.clone(), value: Ok(value), typed: true });
            }
        }
        if !findings.faults.is_empty() {
            return Err(Faults(findings.faults.into()));
        }
        // The update tells of failed conditions.
        self.run
            .notes
            .borrow_mut()
            .retain(|note| note.severity != Severity::Warning || note.span.is_none() || findings.conditions.is_empty());
        findings.warnings.iter().for_each(|warning| self.run.note(super::check::with_causes_as_hint(warning)));
        Ok(Update { conditions: findings.conditions, ..update })
    }

    /// What starts or stops failing in a child module may change none of its outputs.
    fn note_faults_in_modules(&self, broken: &[Fault], mended: &[Fault]) {
        let in_module = |fault: &&Fault| fault.site.as_ref().is_some_and(|site| !site.module.is_root());
        for fault in broken.iter().filter(in_module) {
            let mut warning = super::check::with_causes_as_hint(fault);
            warning.severity = Severity::Warning;
            self.run.note(warning);
        }
        for site in mended.iter().filter(in_module).filter_map(|fault| fault.site.as_ref()) {
            self.run.note(Diagnostic::new(Severity::Note, format!("{} no longer fails", site.address()), ""));
        }
    }

    fn compare(&self, mut update: Update, sites: &[Site], before: Snapshot, after: Snapshot) -> Update {
        for ((site, before), after) in sites.iter().zip(before.values).zip(after.values) {
            let address = || site.address();
            let depth = if matches!(site.symbol, Symbol::Resource(..) | Symbol::Module(_)) { 2 } else { 0 };
            match before.zip(after) {
                Some((Ok(before), Ok(after))) => add_differences(&mut update.changes, &address, &before, &after, depth),
                Some((Err(before), Err(after))) if before == after => {}
                Some((before, after)) => update.changes.push(Change { address: address(), before, after }),
                None => {}
            }
        }
        let key = |result: &ConditionResult| (result.address.clone(), result.span);
        let mut earlier: FxHashMap<_, _> =
            before.findings.conditions.iter().map(|result| (key(result), result.status)).collect();
        earlier.extend(update.conditions.iter().map(|result| (key(result), result.status)));
        let changed =
            after.findings.conditions.into_iter().filter(|result| earlier.get(&key(result)) != Some(&result.status));
        update.conditions.extend(changed);
        update
    }
}

fn new_faults(before: &Snapshot, after: &Snapshot) -> Vec<Fault> {
    let mut seen: FxHashSet<_> = before.findings.faults.iter().map(Fault::mistake).collect();
    after.findings.faults.iter().filter(|fault| seen.insert(fault.mistake())).cloned().collect()
}

/// Names the instances and attributes that differ, down to `depth` levels.
fn add_differences(changes: &mut Vec<Change>, address: &dyn Fn() -> Text, before: &Value, after: &Value, depth: usize) {
    let parts = |value: &Value| -> Option<Vec<(Key, Value)>> {
        match value.as_open() {
            _ if depth == 0 || value.marks().is_secret() => None,
            Some(open) => {
                Some(open.attributes().iter().map(|(name, part)| (Key::Name(name.clone()), part.clone())).collect())
            }
            None => value.member_count().map(|_| value.members().map(|(key, part)| (key, part.clone())).collect()),
        }
    };
    match parts(before).zip(parts(after)) {
        Some((old, new)) if old.iter().map(|part| &part.0).eq(new.iter().map(|part| &part.0)) => {
            for ((key, before), (_, after)) in old.iter().zip(&new) {
                add_differences(changes, &|| eco_format!("{}{key}", address()), before, after, depth - 1);
            }
        }
        _ if before.is_identical(after) => {}
        _ => changes.push(Change { address: address(), before: Ok(before.clone()), after: Ok(after.clone()) }),
    }
}
