//! The values of number and text tokens.

use std::borrow::Cow;

use crate::ast::ExprKind;
use crate::{Diagnostic, Source, Span};

pub(super) fn number(source: &Source, span: Span) -> Result<ExprKind, Diagnostic> {
    let text = source.slice(span);
    if let Ok(integer) = text.parse() {
        return Ok(ExprKind::Integer(integer));
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let is_zero = !mantissa.contains(|digit| matches!(digit, '1'..='9'));
    let detail = if mantissa.matches('.').count() > 1 || exponent.contains(['.', 'e', 'E']) {
        "A number has at most one decimal point, and then at most one exponent. Text such as a version needs quotes."
    } else if !exponent.parse::<i64>().is_ok_and(|exponent| is_zero || i32::try_from(exponent).is_ok()) {
        "The exponent of this number is out of range."
    } else {
        return Ok(ExprKind::Decimal(text.into()));
    };
    Err(Diagnostic::error("Invalid number literal", detail).at(span))
}

/// Resolves `$${` and `%%{`, and between quotes also the backslash escapes.
pub(super) fn unescape(source: &Source, span: Span, quoted: bool) -> Result<Cow<'_, str>, Diagnostic> {
    let text = source.slice(span);
    let (mut value, mut copied) = (String::new(), 0);
    for at in memchr::memchr3_iter(b'\\', b'$', b'%', text.as_bytes()) {
        let (character, length) = match text.as_bytes()[at..] {
            _ if at < copied => continue,
            [b'$', b'$', b'{', ..] => ('$', 2),
            [b'%', b'%', b'{', ..] => ('%', 2),
            [b'\\', ..] if quoted => backslash_escape(&text[at..]).map_err(|(detail, length)| {
                let start = span.start as usize + at;
                Diagnostic::error("Invalid escape sequence", detail).at(source.span(start..start + length))
            })?,
            _ => continue,
        };
        value.push_str(&text[copied..at]);
        value.push(character);
        copied = at + length;
    }
    Ok(if copied == 0 { text.into() } else { (value + &text[copied..]).into() })
}

/// The character, or what is wrong, and the length of the escape.
fn backslash_escape(text: &str) -> Result<(char, usize), (&'static str, usize)> {
    let (digits, too_short) = match text.as_bytes().get(1) {
        Some(b'n') => return Ok(('\n', 2)),
        Some(b'r') => return Ok(('\r', 2)),
        Some(b't') => return Ok(('\t', 2)),
        Some(b'"') => return Ok(('"', 2)),
        Some(b'\\') => return Ok(('\\', 2)),
        Some(b'u') => (4, r"Four hexadecimal digits must follow \u. For a backslash itself, write \\."),
        Some(b'U') => (8, r"Eight hexadecimal digits must follow \U. For a backslash itself, write \\."),
        Some(b'$' | b'%') => return Err(("$ and % need no backslash. For the text ${ or %{, write $${ or %%{.", 2)),
        _ => {
            let detail = r#"The escapes are \n, \r, \t, \", \uNNNN and \UNNNNNNNN. For a backslash itself, write \\."#;
            return Err((detail, text.ceil_char_boundary(2)));
        }
    };
    let length = 2 + text.bytes().skip(2).take(digits).take_while(u8::is_ascii_hexdigit).count();
    if length < 2 + digits {
        return Err((too_short, length));
    }
    let character = u32::from_str_radix(&text[2..length], 16).ok().and_then(char::from_u32);
    character.map(|character| (character, length)).ok_or(("No Unicode character has this number.", length))
}
