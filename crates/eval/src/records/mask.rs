//! Which parts of a value are secret, or unknown.

use std::collections::BTreeMap;

use presume_parser::Text;
use presume_parser::json::{Node, NodeKind};

use super::document::property;
use crate::limits::{MAX_NESTING, with_stack};

#[derive(Debug, Default)]
pub(crate) enum Mask {
    #[default]
    Nothing,
    Whole,
    /// By name, or by position in decimal. Every path through here ends in [`Mask::Whole`].
    Parts(BTreeMap<Text, Mask>),
}

impl Mask {
    /// From JSON that has the shape of the value, with `true` at each chosen part.
    pub(crate) fn of_shape(node: &Node) -> Mask {
        let mut parts: BTreeMap<_, _> = with_stack(|| match &node.kind {
            NodeKind::Array(items) => (0..).map(position).zip(items.iter().map(Mask::of_shape)).collect(),
            NodeKind::Object(items) => {
                items.iter().map(|(key, item)| (key.text.clone(), Mask::of_shape(item))).collect()
            }
            _ => BTreeMap::new(),
        });
        parts.retain(|_, part| !matches!(part, Mask::Nothing));
        match node.kind {
            NodeKind::Bool(true) => Mask::Whole,
            _ if parts.is_empty() => Mask::Nothing,
            _ => Mask::Parts(parts),
        }
    }

    /// From a state's list of paths. Where a step cannot be followed, all before it is chosen.
    pub(crate) fn of_paths(node: &Node) -> Mask {
        let mut mask = Mask::Nothing;
        for path in items(node) {
            let names = items(path).iter().take(MAX_NESTING).map_while(|step| {
                let value = property(step, "value")?;
                match &property(value, "value").unwrap_or(value).kind {
                    NodeKind::String(name) => Some(name.text.clone()),
                    NodeKind::Number(index) => Some(index.clone()),
                    _ => None,
                }
            });
            mask.choose(names);
        }
        mask
    }

    fn choose(&mut self, path: impl Iterator<Item = Text>) {
        let mut mask = self;
        for name in path {
            if let Mask::Nothing = mask {
                *mask = Mask::Parts(BTreeMap::new());
            }
            let Mask::Parts(parts) = mask else { return };
            mask = parts.entry(name).or_default();
        }
        *mask = Mask::Whole;
    }

    pub(crate) fn named(&self, name: &str) -> &Mask {
        if let Mask::Parts(parts) = self { parts.get(name).unwrap_or(&Mask::Nothing) } else { &Mask::Nothing }
    }

    pub(crate) fn at(&self, index: usize) -> &Mask {
        if let Mask::Parts(_) = self { self.named(&position(index)) } else { &Mask::Nothing }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &Text> {
        if let Mask::Parts(parts) = self { Some(parts.keys()) } else { None }.into_iter().flatten()
    }
}

fn position(index: usize) -> Text {
    ecow::eco_format!("{index}")
}

fn items(node: &Node) -> &[Node] {
    if let NodeKind::Array(items) = &node.kind { items } else { &[] }
}
