//! The inputs that change the scope, each turned into edits.

use std::path::Path;
use std::sync::Arc;

use presume_parser::ast::{Body, Expr, ExprKind};
use presume_parser::{Diagnostic, Severity, Span, references};

use super::changes::{Revision, Shown};
use super::location::Addressed;
use super::{Update, Workspace};
use crate::config::{Declaration, DeclarationKind, Module, Symbol, decode_body, load_file};
use crate::plan::{Edit, Faults, SELF_REFERENCE, Scope, Site, Target, WhatIf};

impl Workspace {
    /// Defines a local, or sets the value that a plan has at an address. On an error nothing changes.
    pub fn assign(&mut self, target: &Expr, value: Expr) -> Result<Update, Vec<Diagnostic>> {
        let rewritten = self.with_formula_written_out(target, &value);
        self.set(target, value, false).map_err(|mut errors| {
            if let (Some(line), [error]) = (rewritten, &mut errors[..])
                && error.summary == SELF_REFERENCE
            {
                error.hints = vec![format!("write its formula out: `{line}`")];
            }
            errors
        })
    }

    pub(super) fn set(&mut self, target: &Expr, value: Expr, is_final: bool) -> Result<Update, Vec<Diagnostic>> {
        let announced = self.start_input(Some(&value));
        let planned = self.in_scope(|scope| {
            let addressed = scope.address(target).map_err(|faults| match &target.kind {
                ExprKind::Variable(name) if Target::is_keyword(name) => {
                    let error = Diagnostic::error("Invalid address", format!("The language keeps {name} for itself."));
                    error.at(target.span).hint(format!("write local.{name} = …, or choose another name")).into()
                }
                _ => faults,
            })?;
            let shown = Shown::at(&addressed, self.world.sources.get(target.span.file).slice(target.span));
            let edit = if addressed.path.is_empty()
                && !is_final
                && matches!(addressed.site.symbol, Symbol::Local(_))
                && addressed.site.module == scope.instance.path
                && self.location.member.is_none()
            {
                let (header, span) = (target.span, target.span.to(value.span));
                Edit {
                    declaration: Some(Arc::new(Declaration { kind: DeclarationKind::Local(value), header, span })),
                    what_ifs: Vec::new(),
                }
            } else {
                self.with_what_if(scope, &addressed, target, value, is_final)?
            };
            Ok(Revision { edits: vec![(addressed.site, edit)], shown: vec![shown], is_final })
        });
        planned.and_then(|revision| self.revise(revision)).map_err(|faults| self.fail_input(announced, &faults))
    }

    fn with_what_if(
        &self,
        scope: Scope,
        addressed: &Addressed,
        target: &Expr,
        value: Expr,
        is_final: bool,
    ) -> Result<Edit, Faults> {
        let Addressed { site, path } = addressed;
        let mut edit = self.edit_at(site);
        if self.peek(target).is_some_and(|before| before.holds_secret()) {
            self.world.secrets.borrow_mut().push(value.span);
        }
        let own = Target::Named(site.symbol.clone());
        let reads_itself = references(&value)
            .any(|it| scope.target(&it.root.into(), it.steps, it.span).is_ok_and(|(read, _)| read == own));
        let (home_depth, each) = (scope.instance.path.steps().len(), scope.each.clone());
        let what_if = WhatIf {
            target: target.span,
            path: path.clone(),
            value: Arc::new(value),
            home_depth,
            each,
            reads_itself,
            is_final,
        };
        if site.module == scope.instance.path && !scope.declares(&site.symbol) {
            match site.symbol {
                // Inside a resource instance a new local is a what-if, so that it can read `each`.
                Symbol::Local(_) if what_if.replaces() => edit.declaration = Some(Declaration::null_local(target.span)),
                Symbol::Variable(_) if what_if.replaces() && !self.world.has_module => {}
                _ => scope.allow_undeclared(&site.symbol, target.span, target)?,
            }
        }
        edit.what_ifs.retain(|old| reads_itself || old.is_final != is_final || !old.path.starts_with(path));
        edit.what_ifs.push(what_if);
        edit.what_ifs.sort_by_key(|what_if| what_if.is_final);
        Ok(edit)
    }

    fn edit_at(&self, site: &Site) -> Edit {
        self.world.edits.get(&site.module, &site.symbol).cloned().unwrap_or_default()
    }

    /// Joins blocks to the scope, in place of those of the same names. On an error nothing changes.
    pub fn declare(&mut self, blocks: Body) -> Result<Update, Vec<Diagnostic>> {
        let announced = self.start_input(None);
        self.run.hinted.set(blocks.blocks.first().map(|block| block.span.file));
        let (module, diagnostics) = decode_body(blocks);
        self.accept(&module, diagnostics)?;
        let edits = self.edits_of(&module);
        let shown = edits.iter().map(|(site, _)| Shown::whole(site)).collect();
        self.revise(Revision { edits, shown, is_final: false }).map_err(|faults| self.fail_input(announced, &faults))
    }

    /// Joins the blocks of a file to the scope without evaluating them, and tells how many there are.
    pub fn include(&mut self, path: &Path) -> Result<usize, Vec<Diagnostic>> {
        let loaded = load_file(&*self.world.host, &self.world.sources, path);
        self.accept(&loaded.module, loaded.diagnostics)?;
        for (site, edit) in self.edits_of(&loaded.module) {
            self.world.edits.replace(&site, edit);
        }
        let path = self.world.host.root().join(path);
        self.included.retain(|earlier| *earlier != path);
        self.included.push(path);
        let notes = self.run.notes.take();
        self.restart();
        self.run.notes.replace(notes);
        Ok(loaded.module.declarations.len())
    }

    fn accept(&self, module: &Module, diagnostics: Vec<Diagnostic>) -> Result<(), Vec<Diagnostic>> {
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(diagnostics);
        }
        diagnostics.into_iter().for_each(|warning| self.run.note(warning));
        if module.declarations.is_empty() || !module.moves.is_empty() || !module.imports.is_empty() {
            let note =
                "only locals, output, variable, resource, data, ephemeral, module and check blocks join the scope";
            self.run.note(Diagnostic::new(Severity::Note, note, ""));
        }
        Ok(())
    }

    fn edits_of(&self, module: &Module) -> Vec<(Site, Edit)> {
        let edit = |(symbol, declaration): (&Symbol, &Arc<Declaration>)| {
            let site = Site { module: self.location.module.clone(), symbol: symbol.clone() };
            // A value set for a variable is meant for its new block too.
            let what_ifs = if let Symbol::Variable(_) = symbol { self.edit_at(&site).what_ifs } else { Vec::new() };
            (site, Edit { declaration: Some(declaration.clone()), what_ifs })
        };
        module.declarations.iter().map(edit).collect()
    }

    /// Takes back what was typed about an address: first the values set there, then its declaration.
    pub fn unset(&mut self, target: &Expr) -> Result<Update, Vec<Diagnostic>> {
        let announced = self.start_input(None);
        let planned = self.in_scope(|scope| scope.address(target)).and_then(|Addressed { mut site, path }| {
            if let Symbol::Resource(_, kind, name) = &site.symbol
                && kind == "check"
            {
                site.symbol = Symbol::Check(name.clone());
            }
            let mut edit = self.edit_at(&site);
            let count = edit.what_ifs.len();
            edit.what_ifs.retain(|what_if| !what_if.path.starts_with(&path));
            let was_set = edit.what_ifs.len() < count;
            let is_whole = path.is_empty() && (!was_set || matches!(site.symbol, Symbol::Local(_)));
            let was_declared = is_whole && edit.declaration.take().is_some();
            let was_placeholder = path.is_empty() && self.world.placeholders.get_mut().shift_remove(&site.symbol);
            if !(was_set || was_declared || was_placeholder) {
                let detail = format!("Nothing was typed for {}, so there is nothing to take back.", site.address());
                return Err(Diagnostic::error("Nothing to unset", detail).at(target.span).into());
            }
            Ok(Revision { edits: vec![(site, edit)], shown: Vec::new(), is_final: false })
        });
        planned.and_then(|revision| self.revise(revision)).map_err(|faults| self.fail_input(announced, &faults))
    }
}

impl Declaration {
    fn null_local(span: Span) -> Arc<Declaration> {
        let kind = DeclarationKind::Local(Expr { kind: ExprKind::Null, span });
        Arc::new(Declaration { kind, header: span, span })
    }
}
