//! The secrets that only the declarations show, such as an argument for a sensitive variable of a child module.

use presume_parser::ast::Expr;
use presume_parser::{FileId, Text};

use super::search::Regions;
use crate::config::{Arguments, Declaration, DeclarationKind, Symbol};
use crate::plan::{ModuleNode, World};
use crate::records::BlockSchema;

/// A search of one source.
pub(super) struct Declarations<'a> {
    pub world: &'a World,
    pub file: FileId,
    pub regions: &'a mut Regions,
}

impl Declarations<'_> {
    /// Searches a module and those below it.
    pub(super) fn search_module(&mut self, node: &ModuleNode) {
        if node.loaded.files.contains(&self.file) {
            for (symbol, declaration) in &node.loaded.module.declarations {
                self.search(node, symbol, declaration);
            }
        }
        for callee in node.callees.borrow().values().flatten().flatten() {
            self.search_module(callee);
        }
    }

    pub(super) fn search(&mut self, node: &ModuleNode, symbol: &Symbol, declaration: &Declaration) {
        let Declarations { world, file, regions } = self;
        let here = |expr: &Expr| (expr.span.file == *file).then(|| expr.span.range());
        match (symbol, &declaration.kind) {
            (_, DeclarationKind::Variable(variable)) if variable.marks().is_secret() => {
                regions.whole.extend(variable.default.as_ref().and_then(here));
            }
            (_, DeclarationKind::Output(output)) if output.sensitive || output.ephemeral => {
                regions.literals.extend(here(&output.value));
            }
            (_, DeclarationKind::Module(call)) => {
                let callees = node.callees.borrow();
                let Some(Ok(Some(callee))) = callees.get(&declaration.header) else { return };
                let is_secret = |name: &Text| {
                    let variable = callee.loaded.module.declarations.get(&Symbol::Variable(name.clone()));
                    variable.is_some_and(|variable| variable.kind.is_secret_variable())
                };
                let secret = call.arguments.iter().filter(|argument| is_secret(&argument.name));
                regions.literals.extend(secret.filter_map(|argument| here(&argument.value)));
            }
            (Symbol::Resource(mode, kind, _), DeclarationKind::Resource(resource))
                if declaration.span.file == *file =>
            {
                let Some(schema) = world.schema(*mode, kind) else { return };
                search_arguments(&resource.arguments, &schema, &mut |value| regions.literals.extend(here(value)));
            }
            _ => {}
        }
    }
}

/// Gives the arguments that the schema calls secret, at any depth of blocks.
fn search_arguments(arguments: &Arguments, schema: &BlockSchema, found: &mut dyn FnMut(&Expr)) {
    let is_secret = |name| schema.attributes.get(name).is_some_and(|it| it.sensitive || it.write_only);
    arguments.attributes.iter().filter(|argument| is_secret(&argument.name)).for_each(|it| found(&it.value));
    for block in &arguments.blocks {
        schema.blocks.get(&block.name).iter().for_each(|it| search_arguments(&block.arguments, &it.block, found));
    }
}
