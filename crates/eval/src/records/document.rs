//! A large JSON file, and why one cannot be used. These files hold secrets, so no error quotes them.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

use presume_parser::json::{self, Node, NodeKind};
use presume_parser::{Diagnostic, Severity, Sources};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::host::{Host, RECORD_LIMIT, Unreadable, path_name, read_text};
use crate::limits::MAX_NESTING;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    State,
    Plan,
    Schema,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Kind::State => "state",
            Kind::Plan => "plan",
            Kind::Schema => "schema",
        }
    }

    fn error(self, file: &str, cause: impl Display) -> Diagnostic {
        let command = match self {
            Kind::State => "tofu show -json > state.json",
            Kind::Plan => "tofu show -json PLAN > plan.json",
            Kind::Schema => "tofu providers schema -json > schema.json",
        };
        Diagnostic::error(format!("Failed to read {} file", self.name()), format!("The file {file} {cause}."))
            .hint(format!("`{command}` writes a {} that can be read here", self.name()))
    }
}

/// Where a value lies in a [`Document`]. It is empty for a value that was left out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part(Range<usize>);

pub(crate) struct Document {
    kind: Kind,
    name: String,
    text: String,
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The properties that tell what a file of the wrong kind is.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Signs {
    encrypted_data: Option<IgnoredAny>,
    planned_values: Option<IgnoredAny>,
    provider_schemas: Option<IgnoredAny>,
    lineage: Option<IgnoredAny>,
    values: Option<IgnoredAny>,
}

impl Document {
    pub(crate) fn read(host: &dyn Host, path: &Path, kind: Kind) -> Result<Self, Diagnostic> {
        let name = path_name(path);
        match read_text(host, path, RECORD_LIMIT) {
            Ok(text) => Ok(Self { kind, name, text }),
            Err(Unreadable::Archive) => {
                let mut error = kind.error(&name, "is a binary archive, as saved plans are, and not JSON");
                // As with an encrypted state, the file is the right one and the plan is not at fault.
                error.severity = if kind == Kind::Plan { Severity::Warning } else { Severity::Error };
                Err(error)
            }
            Err(cause) => Err(kind.error(&name, cause)),
        }
    }

    pub(crate) fn error(&self, cause: impl Display) -> Diagnostic {
        self.kind.error(&self.name, cause)
    }

    /// Parses the outline of the file, in which [`RawValue`]s stand for what is read later.
    pub(crate) fn outline<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Diagnostic> {
        let text = self.text.trim_start_matches('\u{feff}');
        match text.trim_start().bytes().next() {
            None => return Err(self.error("is empty")),
            Some(b'{') => {}
            Some(_) => return Err(self.error("is not a JSON object")),
        }
        serde_json::from_str(text).map_err(|error| {
            let place = format!("line {}, column {}", error.line(), error.column());
            self.error(match error.classify() {
                serde_json::error::Category::Eof => format!("is cut short: its JSON breaks off at {place}"),
                serde_json::error::Category::Data => {
                    format!("does not have the form of a {} at {place}", self.kind.name())
                }
                _ => format!("is not valid JSON at {place}"),
            })
        })
    }

    /// The error for valid JSON that lacks what this kind of file has.
    pub(crate) fn wrong_kind(&self) -> Diagnostic {
        let (signs, wanted): (Signs, _) = (self.outline().unwrap_or_default(), self.kind.name());
        self.error(match signs {
            Signs { encrypted_data: Some(_), .. } => "is encrypted".into(),
            Signs { planned_values: Some(_), .. } => format!("is a plan, not a {wanted}"),
            Signs { provider_schemas: Some(_), .. } => format!("is a schema, not a {wanted}"),
            Signs { lineage: Some(_), .. } | Signs { values: Some(_), .. } => format!("is a state, not a {wanted}"),
            _ => format!("is not a {wanted}"),
        })
    }

    /// The place of a value from [`Self::outline`].
    pub(crate) fn part(&self, raw: Option<&RawValue>) -> Part {
        Part(raw.and_then(|raw| self.text.substr_range(raw.get())).map(Into::into).unwrap_or_default())
    }

    pub(crate) fn text(&self, part: &Part) -> &str {
        if part.0.is_empty() { "null" } else { &self.text[part.0.clone()] }
    }

    pub(crate) fn node(&self, part: &Part) -> Result<Node, Diagnostic> {
        parse_node(self.text(part)).ok_or_else(|| {
            self.error(format!("has a value nested over {MAX_NESTING} levels deep, or a string that is not Unicode"))
        })
    }
}

/// Parses JSON without losing a digit of its numbers or the order of its properties.
pub(crate) fn parse_node(text: &str) -> Option<Node> {
    json::parse(&Sources::default().add(None, text.into()), MAX_NESTING).ok()
}

pub(crate) fn property<'a>(node: &'a Node, name: &str) -> Option<&'a Node> {
    let NodeKind::Object(properties) = &node.kind else { return None };
    properties.iter().find(|(key, _)| key.text == name).map(|(_, value)| value)
}
