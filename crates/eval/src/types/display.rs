//! Types in words and in the syntax of constraints.

use std::fmt;

use presume_parser::quote_key;

use super::Type;

/// The syntax of a type constraint, on one line.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Type::Dynamic => f.write_str("any"),
            Type::NotSupplied => f.write_str("?"),
            Type::OpenObject => f.write_str("object({ … })"),
            Type::Bool | Type::Number | Type::String => f.write_str(self.keyword()),
            Type::List(element) | Type::Set(element) | Type::Map(element) => {
                write!(f, "{}({element})", self.keyword())
            }
            Type::Tuple(tuple) => {
                f.write_str("tuple([")?;
                for (at, element) in tuple.elements().iter().enumerate() {
                    write!(f, "{}{element}", if at == 0 { "" } else { ", " })?;
                }
                f.write_str("])")
            }
            Type::Object(object) if object.attributes().is_empty() => f.write_str("object({})"),
            Type::Object(object) => {
                for (at, (name, ty)) in object.attributes().iter().enumerate() {
                    f.write_str(if at == 0 { "object({ " } else { ", " })?;
                    f.write_str(&quote_key(name))?;
                    if object.is_optional(name) { write!(f, " = optional({ty})") } else { write!(f, " = {ty}") }?;
                }
                f.write_str(" })")
            }
        }
    }
}

impl Type {
    /// One word for the kind of type: `string`, `list`, `object`, `dynamic`.
    pub fn keyword(&self) -> &'static str {
        match self {
            Type::Dynamic | Type::NotSupplied | Type::OpenObject => "dynamic",
            Type::Bool => "bool",
            Type::Number => "number",
            Type::String => "string",
            Type::List(_) => "list",
            Type::Set(_) => "set",
            Type::Map(_) => "map",
            Type::Tuple(_) => "tuple",
            Type::Object(_) => "object",
        }
    }

    /// The name that OpenTofu uses in prose: `list of string`, `object`.
    pub fn friendly_name(&self) -> String {
        match self.element() {
            Some(element) => format!("{} of {}", self.keyword(), element.friendly_name()),
            None => self.keyword().to_owned(),
        }
    }

    /// For a sentence: `a list of string`, `an object`. Names no attribute, since keys can be secret.
    pub(crate) fn with_article(&self) -> String {
        match self {
            Type::Dynamic | Type::NotSupplied => "a value of any type".to_owned(),
            Type::Object(_) | Type::OpenObject => "an object".to_owned(),
            _ if self.element().is_some_and(Type::is_dynamic) => format!("a {}", self.keyword()),
            _ => format!("a {}", self.friendly_name()),
        }
    }
}
