//! Writes numbers in the notations of `%f`, `%e` and `%g`.

use std::fmt;

use super::{Decimal, Number, Repr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// `1234.5`; the precision counts places after the point.
    Plain,
    /// `1.2345e+03`; the precision counts places after the point.
    Scientific,
    /// Scientific for large exponents, otherwise plain; the precision counts significant digits.
    General,
}

impl Number {
    /// Writes the number. Without a precision, it has the fewest digits that read back as the same.
    pub(crate) fn to_text(&self, notation: Notation, precision: Option<u32>) -> String {
        let Some(float) = self.finite() else {
            return if self.is_sign_negative() { "-Inf" } else { "+Inf" }.to_owned();
        };
        let precision = precision.map(|precision| i64::from(precision).max((notation == Notation::General).into()));
        let decimal = match (notation, precision) {
            (_, None) => Decimal::shortest(&float),
            (Notation::Plain, Some(places)) => Decimal::with_places(&float, places),
            (Notation::Scientific, Some(places)) => Decimal::with_digits(&float, places + 1),
            (Notation::General, Some(digits)) => Decimal::with_digits(&float, digits),
        };
        let exponent = if decimal.digits.is_empty() { 0 } else { decimal.point - 1 };
        let (is_scientific, places) = match notation {
            Notation::Plain => (false, precision),
            Notation::Scientific => (true, precision),
            Notation::General => (exponent < -4 || exponent >= precision.unwrap_or(6), None),
        };
        let point = if is_scientific { 1 } else { decimal.point };
        let places = places.unwrap_or(decimal.digits.len() as i64 - point);

        let digit = |index| char::from(decimal.digit(index));
        let mut text = String::from(if float.negative { "-" } else { "" });
        text.extend((point <= 0).then_some('0'));
        text.extend((0..point).map(digit));
        text.extend((places > 0).then_some('.'));
        text.extend((point..point + places).map(digit));
        if is_scientific {
            text += &format!("e{exponent:+03}");
        }
        text
    }

    /// The ten significant digits that stand for the number when a set of collections is put in order.
    pub(crate) fn set_hash_text(&self) -> String {
        match self.0 {
            Repr::Small { value, .. } if value.unsigned_abs() < 10_000_000_000 => value.to_string(),
            _ => self.to_text(Notation::General, Some(10)),
        }
    }
}

/// The number as it converts to a string: plain, with the fewest digits that read back as the same.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Repr::Small { value, precision } if value.unsigned_abs() >> precision.min(63) == 0 => value.fmt(f),
            _ => f.pad(&self.to_text(Notation::Plain, None)),
        }
    }
}
