//! The expressions of a declaration, each with what it may refer to.

use presume_parser::Text;
use presume_parser::ast::Expr;

use crate::config::{Arguments, Condition, DeclarationKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// Evaluated once for the block, so without `each` or `count`.
    Block,
    /// Evaluated for each instance.
    Instance,
    /// Evaluated for each instance after its value, which is `self`.
    AfterInstance,
    /// A module call's argument, which only the variable that it sets needs.
    Argument,
    DependsOn,
    /// In `replace_triggered_by`.
    Trigger,
}

/// Gets an expression, its place, and the iterators of the `dynamic` blocks around it.
pub(crate) type Visit<'v, 'a> = &'v mut dyn FnMut(&'a Expr, Place, &[Text]);

pub(crate) fn visit_expressions<'a>(kind: &'a DeclarationKind, visit: Visit<'_, 'a>) {
    let mut each = |exprs: &mut dyn Iterator<Item = &'a Expr>, place| exprs.for_each(|expr| visit(expr, place, &[]));
    match kind {
        DeclarationKind::Local(expr) => visit(expr, Place::Block, &[]),
        DeclarationKind::Variable(variable) => each(&mut parts(&variable.validations), Place::Block),
        DeclarationKind::Check(assertions) => each(&mut parts(assertions), Place::Block),
        DeclarationKind::Output(output) => {
            each(&mut parts(&output.preconditions).chain([&output.value]), Place::Block);
            each(&mut output.depends_on.iter(), Place::DependsOn);
        }
        DeclarationKind::Module(call) => {
            each(&mut call.repetition.expression().into_iter(), Place::Block);
            each(&mut call.arguments.iter().map(|argument| &argument.value), Place::Argument);
            each(&mut call.depends_on.iter(), Place::DependsOn);
        }
        DeclarationKind::Resource(resource) => {
            each(&mut resource.repetition.expression().into_iter().chain(&resource.prevent_destroy), Place::Block);
            each(&mut parts(&resource.preconditions), Place::Instance);
            each(&mut resource.replace_triggered_by.iter(), Place::Trigger);
            each(&mut parts(&resource.postconditions), Place::AfterInstance);
            each(&mut resource.depends_on.iter(), Place::DependsOn);
            visit_arguments(&resource.arguments, Place::Instance, &mut Vec::new(), visit);
            for provisioner in &resource.provisioners {
                visit_arguments(provisioner, Place::AfterInstance, &mut Vec::new(), visit);
            }
        }
    }
}

fn parts(conditions: &[Condition]) -> impl Iterator<Item = &Expr> {
    conditions.iter().flat_map(|condition| [&condition.test, &condition.error_message])
}

pub(super) fn visit_arguments<'a>(arguments: &'a Arguments, place: Place, bound: &mut Vec<Text>, visit: Visit<'_, 'a>) {
    arguments.attributes.iter().for_each(|attribute| visit(&attribute.value, place, bound));
    for block in &arguments.blocks {
        let outer = bound.len();
        if let Some(dynamic) = &block.dynamic {
            visit(&dynamic.for_each, place, bound);
            bound.push(dynamic.iterator.clone());
            dynamic.labels.iter().for_each(|label| visit(label, place, bound));
        }
        visit_arguments(&block.arguments, place, bound, visit);
        bound.truncate(outer);
    }
}
