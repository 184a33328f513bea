//! YAML events to a value. An alias shares the value of its anchor.

use libyaml_safer::{EventData, MappingStyle, ScalarStyle, SequenceStyle};
use presume_parser::Text;
use rustc_hash::FxHashMap;

use super::super::Budget;
use super::events::{Events, invalid, with_tags_set_apart};
use super::scalar::{TAG_PREFIX, resolve};
use crate::convert::convert;
use crate::functions::{Failure, Outcome};
use crate::limits::{Limit, MAX_NESTING, with_stack};
use crate::value::{Type, Value};

pub(crate) fn read(text: &str) -> Outcome {
    if let Some(copy) = with_tags_set_apart(text) {
        document(&copy)?;
    }
    document(text)
}

fn document(text: &str) -> Outcome {
    let mut reader = Reader { events: Events::new(text), anchors: FxHashMap::default(), budget: Budget::default() };
    reader.events.next()?;
    match reader.events.next()? {
        EventData::DocumentStart { version_directive: Some(version), .. } if version.minor != 1 => {
            return Err(reader.invalid("a %YAML directive must name version 1.1"));
        }
        EventData::DocumentStart { .. } => {}
        _ => return Err(Failure::call("the text has no YAML document; it is empty or holds only comments")),
    }
    let value = reader.next_node(Nesting::default())?;
    reader.events.next()?;
    match reader.events.next()? {
        EventData::StreamEnd => Ok(value),
        _ => Err(reader
            .invalid("a second document starts")
            .hint(r#"read each one: [for text in split("\n---\n", all) : yamldecode(text)]"#)),
    }
}

struct Reader<'a> {
    events: Events<'a>,
    /// An anchor has no value until its node ends.
    anchors: FxHashMap<String, Option<Value>>,
    budget: Budget,
}

#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    in_brackets: bool,
}

impl Reader<'_> {
    fn invalid(&self, problem: &str) -> Failure {
        invalid(self.events.place, problem)
    }

    fn next_node(&mut self, around: Nesting) -> Outcome {
        let event = self.events.next()?;
        self.node(event, around)
    }

    fn node(&mut self, event: EventData, around: Nesting) -> Outcome {
        self.budget.spend(1)?;
        let inside = |in_brackets| Nesting { depth: around.depth + 1, in_brackets };
        match event {
            EventData::Scalar { anchor, tag, value, style, .. } => self.anchored(anchor, |reader| {
                let resolved = reader.scalar(tag.as_deref(), &value, style, around)?;
                // OpenTofu resolves a block scalar like a plain one, and then makes a string of it.
                Ok(if tag.is_none() && style != ScalarStyle::Plain { as_string(resolved) } else { resolved })
            }),
            EventData::Alias { anchor } => match self.anchors.get(&anchor) {
                Some(Some(value)) => Ok(value.clone()),
                Some(None) => Err(self.invalid(&format!("*{anchor} stands inside what it refers to"))),
                None => Err(self.invalid(&format!("no &{anchor} comes before *{anchor}"))),
            },
            _ if around.depth == MAX_NESTING => Err(Limit::ValueNesting.into()),
            EventData::SequenceStart { anchor, tag, style, .. } => {
                self.check_tag(tag, "seq")?;
                self.anchored(anchor, |reader| with_stack(|| reader.sequence(inside(style == SequenceStyle::Flow))))
            }
            EventData::MappingStart { anchor, tag, style, .. } => {
                self.check_tag(tag, "map")?;
                self.anchored(anchor, |reader| with_stack(|| reader.mapping(inside(style == MappingStyle::Flow))))
            }
            _ => Err(self.invalid("a value is missing")),
        }
    }

    fn anchored(&mut self, anchor: Option<String>, read: impl FnOnce(&mut Reader) -> Outcome) -> Outcome {
        let Some(anchor) = anchor else { return read(self) };
        let is_also_around = matches!(self.anchors.insert(anchor.clone(), None), Some(None));
        let value = read(self)?;
        // Only through anchors can a value outgrow its text.
        value.summary().check_limits()?;
        self.anchors.insert(anchor, (!is_also_around).then(|| value.clone()));
        Ok(value)
    }

    fn check_tag(&self, tag: Option<String>, wanted: &str) -> Result<(), Failure> {
        match tag.filter(|tag| tag.strip_prefix(TAG_PREFIX) != Some(wanted)) {
            Some(tag) => Err(self.invalid(&format!("the tag {tag} is not supported here, only !!{wanted}"))),
            None => Ok(()),
        }
    }

    fn scalar(&self, tag: Option<&str>, text: &str, style: ScalarStyle, around: Nesting) -> Outcome {
        if around.in_brackets && style == ScalarStyle::Plain && text.contains('?') {
            return Err(self.invalid("inside brackets or braces, text with a ? needs quotes"));
        }
        let is_quoted = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
        resolve(tag, text, is_quoted).map_err(|failure| match failure {
            Failure::Invalid { reason, .. } => self.invalid(&reason),
            limit => limit,
        })
    }

    fn sequence(&mut self, inside: Nesting) -> Outcome {
        let mut items = Vec::new();
        loop {
            match self.events.next()? {
                EventData::SequenceEnd => return Ok(Value::tuple(items)),
                event => items.push(self.node(event, inside)?),
            }
        }
    }

    /// Of entries with one key the last stays, whether written or merged.
    fn mapping(&mut self, inside: Nesting) -> Outcome {
        let mut entries = Vec::new();
        loop {
            match self.events.next()? {
                EventData::MappingEnd => return Ok(Value::object(entries)),
                EventData::Scalar { tag, value, .. } if is_merge_key(tag.as_deref(), &value) => {
                    self.merge(&mut entries, inside)?
                }
                EventData::Scalar { tag, value, style, .. } => {
                    let key = as_string(self.scalar(tag.as_deref(), &value, style, inside)?);
                    let key = key.as_text().ok_or_else(|| self.invalid("a key must not be null"))?;
                    entries.push((key.clone(), self.next_node(inside)?));
                }
                _ => return Err(self.invalid("a key must be a string, not a collection or an alias")),
            }
        }
    }

    fn merge(&mut self, entries: &mut Vec<(Text, Value)>, inside: Nesting) -> Result<(), Failure> {
        let (place, merged) = (self.events.place, self.next_node(inside)?);
        for source in merged.as_sequence().unwrap_or(std::slice::from_ref(&merged)) {
            let more =
                source.as_mapping().ok_or_else(|| invalid(place, "<< takes a mapping or a sequence of mappings"))?;
            self.budget.spend_on_copy(more)?;
            entries.extend_from_slice(more);
        }
        Ok(())
    }
}

fn is_merge_key(tag: Option<&str>, text: &str) -> bool {
    tag.map_or(text == "<<", |tag| tag.strip_prefix(TAG_PREFIX) == Some("merge"))
}

fn as_string(scalar: Value) -> Value {
    convert(&scalar, &Type::String).unwrap_or(scalar)
}
