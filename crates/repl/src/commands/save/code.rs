//! The locals and blocks that were typed, as a module file.

use std::collections::{HashMap, HashSet};

use presume_parser::ast::{Block, Expr};
use presume_parser::{Input, Span, format, parse_input, split_inputs};

use super::Contents;
use super::comments::Comments;
use super::needs::Needs;
use super::redaction::{Redactor, drop_secret_default, edited};
use crate::render::counted;
use crate::session::{Session, Step};

enum Code {
    /// With the span that its comments lie in or next to.
    Local(Expr, Span),
    Block(Block),
    /// A what-if, or something typed inside a child module.
    ConsoleOnly,
}

/// The last definition of each address, in the order of their first.
#[derive(Default)]
struct Definitions<'a> {
    places: HashMap<String, usize>,
    all: Vec<Option<(String, &'a Step, Code)>>,
    unset: Vec<String>,
}

impl<'a> Definitions<'a> {
    fn add(&mut self, step: &'a Step) {
        let source = &step.source;
        let address_of = |target: &Expr| match source.slice(target.span) {
            name if presume_parser::is_identifier(name) => format!("local.{name}"),
            address => address.to_owned(),
        };
        match (step.command.map(|command| command.name), parse_input(source)) {
            (None, Ok(Input::Assignment { target, value })) => {
                let address = address_of(&target);
                let extent = target.span.to(value.span);
                let is_local = address.strip_prefix("local.").is_some_and(presume_parser::is_identifier);
                self.set(address, step, if is_local { Code::Local(value, extent) } else { Code::ConsoleOnly });
            }
            (None, Ok(Input::Blocks(body))) => body.blocks.into_iter().for_each(|block| self.add_block(step, block)),
            (Some("unset"), Ok(Input::Expression(target))) => {
                let address = placed(step, address_of(&target));
                // Where a block has a what-if too, that goes first.
                let removed = self.places.remove(&what_if(&address)).or_else(|| self.places.remove(&address));
                removed.into_iter().for_each(|place| self.all[place] = None);
                self.unset.push(address);
            }
            _ => {}
        }
    }

    fn add_block(&mut self, step: &'a Step, block: Block) {
        let kind = match &*block.kind {
            "locals" => {
                let count = block.body.attributes.len();
                for (index, local) in block.body.attributes.into_iter().enumerate() {
                    // The first and the last also take the comments of the block itself.
                    let first = if index == 0 { block.span } else { local.name_span };
                    let extent = first.to(if index + 1 == count { block.span } else { local.value.span });
                    self.set(format!("local.{}", local.name), step, Code::Local(local.value, extent));
                }
                return;
            }
            "variable" => Some("var"),
            "resource" => None,
            kind => Some(kind),
        };
        let mut address =
            kind.into_iter().chain(block.labels.iter().map(|(label, _)| &**label)).collect::<Vec<_>>().join(".");
        if block.labels.is_empty() || block.kind == "provider" {
            // There may be many of these, and none replaces another.
            address += &format!(" {}", self.all.len());
        }
        self.set(address, step, Code::Block(block));
    }

    fn set(&mut self, address: String, step: &'a Step, code: Code) {
        let address = placed(step, address);
        let key = if matches!(code, Code::ConsoleOnly) { what_if(&address) } else { address.clone() };
        let place = *self.places.entry(key).or_insert(self.all.len());
        self.all.resize_with(self.all.len().max(place + 1), || None);
        self.all[place] = Some((address, step, if step.is_at_root { code } else { Code::ConsoleOnly }));
    }
}

fn placed(step: &Step, address: String) -> String {
    if step.is_at_root { address } else { address + " (under :cd)" }
}

fn what_if(address: &str) -> String {
    format!("{address} =")
}

pub fn write(session: &Session, redactor: &mut Redactor) -> Contents {
    let mut definitions = Definitions::default();
    session.journal.steps.iter().for_each(|step| definitions.add(step));
    let Definitions { all, unset, .. } = definitions;
    let definitions: Vec<_> = all.into_iter().flatten().collect();
    let is_written = |(_, _, code): &&(String, &Step, Code)| !matches!(code, Code::ConsoleOnly);
    let written: HashSet<&str> = definitions.iter().filter(is_written).map(|(address, ..)| address.as_str()).collect();
    let in_scope = session.workspace.addresses();
    let mut needs = Needs::new(&written, &unset, &in_scope, session.workspace.has_module());

    let (mut locals, mut blocks, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    let mut searched = HashMap::new();
    for (address, step, code) in &definitions {
        let source = &step.source;
        let (secrets, comments) =
            searched.entry(source.id).or_insert_with(|| (redactor.secrets_in(step), Comments::of(step)));
        match code {
            Code::ConsoleOnly => left_out.push(address.clone()),
            Code::Local(value, extent) => {
                let mut edits = redactor.for_code(secrets, value.span);
                needs.expression(source, value, &[], &mut edits);
                let text = edited(source, value.span, edits);
                let name = &address["local.".len()..];
                let local = match split_inputs(&text).count() {
                    1 => format!("{name} = {}", text.trim_end()),
                    _ => format!("{name} = (\n{text}\n)"),
                };
                locals.push(comments.around(&local, value.span, *extent));
            }
            Code::Block(block) => {
                let mut edits = redactor.for_code(secrets, block.span);
                drop_secret_default(block, &mut edits);
                needs.block(source, block, &[], &mut Vec::new(), &mut edits);
                blocks.push(comments.around(&edited(source, block.span, edits), block.span, block.span));
            }
        }
    }
    let amount = match (locals.len(), blocks.len()) {
        (locals, 0) => counted(locals, "local"),
        (0, blocks) => counted(blocks, "block"),
        (locals, blocks) => format!("{} and {}", counted(locals, "local"), counted(blocks, "block")),
    };
    blocks.splice(..0, (!locals.is_empty()).then(|| format!("locals {{\n{}}}\n", locals.concat())));
    let text = blocks.join("\n");
    Contents { text: format(&text).unwrap_or(text), amount, needs: needs.into_list(), left_out }
}
