//! The verbs that write numbers. Unlike the others, they keep a sign to the left of any zeros.

use dashu_int::{IBig, Sign};

use super::verb::Verb;
use crate::number::{Notation, Number};

/// `%d`, `%b`, `%o`, `%x` and `%X`. The precision is the least number of digits.
pub(crate) fn integer(verb: &Verb, value: IBig, output: &mut String) {
    let (sign, magnitude) = value.into_parts();
    if magnitude.is_zero() && verb.precision == Some(0) {
        return;
    }
    let (prefix, digits) = match verb.letter {
        'b' => ("0b", format!("{magnitude:b}")),
        'o' => ("0", format!("{magnitude:o}")),
        'x' => ("0x", format!("{magnitude:x}")),
        'X' => ("0X", format!("{magnitude:X}")),
        _ => ("", magnitude.to_string()),
    };
    let lead = [sign_text(verb, sign == Sign::Negative), if verb.flags.alternate { prefix } else { "" }].concat();
    let least_digits = match verb.precision {
        None if verb.flags.zero && !verb.flags.left => verb.width.saturating_sub(lead.len()),
        precision => precision.unwrap_or(0),
    };
    write(verb, &lead, least_digits, &digits, output);
}

/// `%f`, `%e`, `%E`, `%g` and `%G`.
pub(crate) fn float(verb: &Verb, value: &Number, output: &mut String) {
    let precision = verb.precision.map(|precision| u32::try_from(precision).unwrap_or(u32::MAX));
    let mut text = match verb.letter {
        'f' => value.to_text(Notation::Plain, precision.or(Some(6))),
        'e' | 'E' => value.to_text(Notation::Scientific, precision.or(Some(6))),
        _ => value.to_text(Notation::General, precision),
    };
    if verb.letter.is_ascii_uppercase() {
        text = text.replace('e', "E");
    }
    let sign = match text.starts_with('+') {
        true if verb.flags.space => " ",
        true => "+",
        false => sign_text(verb, value.is_sign_negative()),
    };
    let least_digits = if verb.flags.zero && !value.is_infinite() { verb.width.saturating_sub(sign.len()) } else { 0 };
    write(verb, sign, least_digits, text.trim_start_matches(['+', '-']), output);
}

fn sign_text(verb: &Verb, negative: bool) -> &'static str {
    match (negative, verb.flags.plus, verb.flags.space) {
        (true, ..) => "-",
        (_, true, _) => "+",
        (.., true) => " ",
        _ => "",
    }
}

fn write(verb: &Verb, lead: &str, least_digits: usize, digits: &str, output: &mut String) {
    let zeros = "0".repeat(least_digits.saturating_sub(digits.len()));
    let spaces = " ".repeat(verb.width.saturating_sub(lead.len() + zeros.len() + digits.len()));
    output.extend(if verb.flags.left { [lead, &zeros, digits, &spaces] } else { [&spaces, lead, &zeros, digits] });
}
