//! Whether a value can be printed at all. Shared parts, indentation and escapes make its text far larger than it is.

use presume_eval::limits::{Limit, MAX_BYTES, with_stack};
use presume_eval::value::{Kind, Type, Value};

/// What stands in for a value that cannot be printed.
pub const TOO_LARGE: &str = "(too large to print: past the limit of 256 MB)";

/// Fails if the value's text would pass the limit on bytes. It looks no further than that.
pub fn check(value: &Value) -> Result<(), Limit> {
    with_stack(|| Room(MAX_BYTES).value(value, 0))
}

/// As [`check`], for a type that is laid out with a line for each member.
pub fn check_type(ty: &Type) -> Result<(), Limit> {
    with_stack(|| Room(MAX_BYTES).ty(ty, 0))
}

/// The bytes that are left.
struct Room(usize);

impl Room {
    fn take(&mut self, bytes: usize) -> Result<(), Limit> {
        self.0 = self.0.checked_sub(bytes).ok_or(Limit::Bytes)?;
        Ok(())
    }

    fn value(&mut self, value: &Value, indent: usize) -> Result<(), Limit> {
        self.take(indent + "\n0,".len())?;
        match value.kind() {
            Kind::String(text) => self.text(text, indent),
            Kind::Bool(_) | Kind::Number(_) => Ok(()),
            // JSON spells out the type, and the path to each unknown.
            Kind::Unknown(unknown) => self.take(2 * indent + 100).and_then(|()| self.ty(unknown.ty(), 0)),
            _ if value.member_count().is_none_or(|count| count == 0) => self.ty(&value.ty(), 0),
            _ => {
                self.take(indent)?;
                value.as_mapping().unwrap_or_default().iter().try_for_each(|(key, _)| self.text(key, indent))?;
                value.member_values().try_for_each(|member| self.value(member, indent + 2))
            }
        }
    }

    fn text(&mut self, text: &str, indent: usize) -> Result<(), Limit> {
        let controls = text.bytes().filter(u8::is_ascii_control);
        self.take(text.len() + controls.map(|byte| if byte == b'\n' { indent } else { 5 }).sum::<usize>())
    }

    fn ty(&mut self, ty: &Type, indent: usize) -> Result<(), Limit> {
        self.take(indent + ty.keyword().len())?;
        if let Type::Object(object) = ty {
            object.attributes().iter().try_for_each(|(name, _)| self.take(name.len()))?;
        }
        ty.members().try_for_each(|member| self.ty(member, indent + 4))
    }
}
