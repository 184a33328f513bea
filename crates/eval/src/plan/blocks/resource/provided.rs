//! What can be said of an object that a provider would plan.

use ecow::eco_format;
use presume_parser::Text;

use super::{Configured, Planning};
use crate::config::Mode;
use crate::convert::loosen;
use crate::plan::blocks::arguments::{Argument, Blocks};
use crate::records::{AttributeSchema, BlockSchema, NestedSchema, Nesting};
use crate::value::{Action, Marks, OpenObject, Origin, Reading, Reason, Type, Value};

/// Why the attributes that no argument sets are unknown.
pub(super) struct Unplanned {
    /// For `id`, `arn` and what only the provider sets.
    pub computed: Reason,
    pub others: Reason,
}

impl Unplanned {
    pub(crate) fn all(reason: Reason) -> Unplanned {
        Unplanned { computed: reason.clone(), others: reason }
    }
}

/// Providers turn what is empty, null or unknown inside an argument into null or unknown as they please.
fn survives_provider(value: &Value) -> bool {
    let has_gap = value
        .member_values()
        .any(|member| member.is_null() || member.member_count().is_some() && !survives_provider(member));
    value.is_wholly_known() && value.as_str() != Some("") && value.member_count() != Some(0) && !has_gap
}

impl Planning<'_> {
    pub(super) fn provided(&self, configured: &Configured, unplanned: &Unplanned) -> Value {
        if let Some(schema) = self.schema {
            return self.object(&self.address, configured, schema, unplanned);
        }
        let address = |name: &Text| eco_format!("{}.{name}", self.address);
        let set = configured.attributes.iter().filter(|argument| !argument.value.is_null());
        let attributes =
            set.map(|argument| (argument.name.clone(), self.read_back(address(&argument.name), argument, None)));
        let blocks = configured.blocks.iter().map(|blocks| {
            let value = self.unknown(address(&blocks.name), Type::NotSupplied, &Reason::SchemaMissing);
            (blocks.name.clone(), value.with_marks(blocks.deep_marks().sensitivity()))
        });
        let object = OpenObject::new(
            self.address.clone(),
            Some(self.header),
            unplanned.computed.clone(),
            unplanned.others.clone(),
        );
        Value::open(object.with_attributes(attributes.chain(blocks).collect()))
    }

    pub(super) fn unknown(&self, address: Text, ty: Type, reason: &Reason) -> Value {
        Value::from_origin(ty, Origin { address, reason: reason.clone(), span: Some(self.header) })
    }

    fn object(&self, address: &Text, configured: &Configured, schema: &BlockSchema, unplanned: &Unplanned) -> Value {
        let inside = |name: &Text| eco_format!("{address}.{name}");
        let attributes = schema.attributes.iter().map(|(name, attribute)| {
            let value = match configured.get(name).filter(|argument| !argument.value.is_null()) {
                _ if attribute.write_only => Value::null(attribute.ty.clone()),
                Some(argument) => self.read_back(inside(name), argument, Some(attribute)),
                None => {
                    let is_identifier = *address == self.address && OpenObject::is_identifier(name);
                    let is_computed =
                        attribute.computed && (is_identifier || !attribute.optional && attribute.ty.is_primitive());
                    let reason = match &unplanned.others {
                        _ if is_computed => &unplanned.computed,
                        Reason::Deferred(_) if !attribute.computed => &Reason::ProviderMayKnow,
                        others => others,
                    };
                    let written = configured.blocks(name).map_or(Marks::NONE, Blocks::deep_marks);
                    self.unknown(inside(name), attribute.ty.dynamic_as_not_supplied(), reason)
                        .with_marks(written.secrets())
                }
            };
            (name.clone(), value.with_marks(Marks::declared(attribute.sensitive, false)))
        });
        let blocks = schema.blocks.iter().map(|(name, nested)| {
            (name.clone(), self.blocks(inside(name), configured.blocks(name), nested, unplanned))
        });
        Value::object(attributes.chain(blocks).collect())
    }

    fn blocks(&self, address: Text, written: Option<&Blocks>, nested: &NestedSchema, unplanned: &Unplanned) -> Value {
        let listed = written.filter(|blocks| blocks.hidden.is_none() && !nested.block.ty.has_dynamic());
        let object = |address: &Text, body| self.object(address, body, &nested.block, unplanned);
        let value = match (nested.nesting, listed.map_or(&[][..], |blocks| &blocks.bodies)) {
            (Nesting::Single | Nesting::Group, [only]) => object(&address, only),
            (Nesting::List, bodies @ [_, ..]) => {
                let items = bodies.iter().enumerate().map(|(at, body)| object(&eco_format!("{address}[{at}]"), body));
                Value::list(nested.block.ty.clone(), items.collect())
            }
            _ => {
                let marks = written.map_or(Marks::NONE, Blocks::deep_marks).sensitivity();
                return self
                    .unknown(address, nested.ty().dynamic_as_not_supplied(), &Reason::ProviderMayKnow)
                    .with_marks(marks);
            }
        };
        value.with_marks(written.map_or(Marks::NONE, |blocks| blocks.marks.secrets()))
    }

    /// An argument as the provider gives it back.
    fn read_back(&self, address: Text, argument: &Argument, schema: Option<&AttributeSchema>) -> Value {
        let value = &argument.value;
        let ty = match schema {
            Some(schema) if !schema.ty.has_dynamic() => schema.ty.clone(),
            _ if value.ty().is_primitive() => value.ty(),
            _ => Type::NotSupplied,
        };
        let marks = value.deep_marks().secrets();
        // Only a write-only argument takes an ephemeral value, and such names end alike.
        if schema.is_none()
            && self.mode == Mode::Managed
            && (marks.has(Marks::EPHEMERAL) || self.is_write_only(&argument.name))
        {
            return self.unknown(address, Type::NotSupplied, &Reason::SchemaMissing);
        }
        let (kept, reason) = match schema {
            _ if !value.is_known() => {
                let unknown = Value::unknown(ty).with_marks(marks);
                return unknown
                    .derived(Action::Provider, Some(argument.span), || vec![(value.clone(), Reading::Passed)]);
            }
            _ if !survives_provider(value) => (None, Reason::ProviderMayChange),
            Some(schema) => ((!schema.nested).then(|| value.clone()), Reason::ProviderMayChange),
            None if value.ty().is_primitive() => return value.clone(),
            None => (Some(loosen(value)).filter(Value::is_known), Reason::SchemaMissing),
        };
        kept.unwrap_or_else(|| self.unknown(address, ty, &reason).with_marks(marks))
    }
}
