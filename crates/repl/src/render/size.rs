//! Whether a value can be printed at all. Shared parts, indentation and escapes make its text far larger than it is.

use presume_eval::limits::{Limit, MAX_BYTES, with_stack};
use presume_eval::value::{Kind, OpenObject, Type, Value};

/// What stands in for a value that cannot be printed.
pub const TOO_LARGE: &str = "(too large to print: past the limit of 256 MB)";

/// About the length of `(known after apply)` with its comment.
const STAND_IN: usize = 40;

/// Fails if the value's text would pass the limit on bytes. It looks no further than that.
pub fn check(value: &Value) -> Result<(), Limit> {
    with_stack(|| Room { left: MAX_BYTES, is_json: false }.value(value, 0, 0))
}

/// As [`check`], for the JSON form, which has each string twice and the type and path of each unknown.
pub fn check_json(value: &Value) -> Result<(), Limit> {
    with_stack(|| Room { left: MAX_BYTES, is_json: true }.value(value, 0, 0))
}

/// As [`check`], for a type that is laid out with a line for each member.
pub fn check_type(ty: &Type) -> Result<(), Limit> {
    with_stack(|| Room { left: MAX_BYTES, is_json: false }.ty(ty, 0))
}

struct Room {
    left: usize,
    is_json: bool,
}

impl Room {
    fn take(&mut self, bytes: usize) -> Result<(), Limit> {
        self.left = self.left.checked_sub(bytes).ok_or(Limit::Bytes)?;
        Ok(())
    }

    fn value(&mut self, value: &Value, indent: usize, path: usize) -> Result<(), Limit> {
        self.take(indent + "\n0,".len())?;
        if !value.is_known() || value.marks().is_secret() {
            self.take(STAND_IN + if self.is_json { path + STAND_IN } else { 0 })?;
        }
        match value.kind() {
            Kind::String(text) => self.text(text, indent),
            Kind::Bool(_) | Kind::Number(_) => Ok(()),
            _ if value.member_count().is_none_or(|count| count == 0) && self.is_json => self.ty(&value.ty(), 0),
            _ => {
                self.take(indent)?;
                let open = value.as_open().map(OpenObject::attributes);
                for (key, member) in value.as_mapping().or(open).unwrap_or_default() {
                    self.text(key, indent)?;
                    self.value(member, indent + 2, path + key.len() + 3)?;
                }
                value
                    .as_sequence()
                    .unwrap_or_default()
                    .iter()
                    .try_for_each(|item| self.value(item, indent + 2, path + 2))
            }
        }
    }

    fn text(&mut self, text: &str, indent: usize) -> Result<(), Limit> {
        let controls = text.bytes().filter(u8::is_ascii_control);
        let bytes = text.len() + controls.map(|byte| if byte == b'\n' { indent } else { 5 }).sum::<usize>();
        self.take(if self.is_json { 2 * bytes } else { bytes })
    }

    fn ty(&mut self, ty: &Type, indent: usize) -> Result<(), Limit> {
        self.take(indent + ty.keyword().len())?;
        if let Type::Object(object) = ty {
            object.attributes().iter().try_for_each(|(name, _)| self.take(name.len()))?;
        }
        ty.members().try_for_each(|member| self.ty(member, indent + 4))
    }
}
