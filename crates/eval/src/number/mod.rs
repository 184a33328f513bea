//! Numbers as OpenTofu has them: binary floats whose precision belongs to each value.
//!
//! A literal has 512 bits, a count has 64 and the result of `pow` has 53. The precision decides how
//! later arithmetic rounds and how many digits are printed, so even a small integer carries it.

mod arithmetic;
mod decimal;
mod float;
mod parse;
#[cfg(test)]
mod tests;
mod text;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use dashu_int::IBig;

use decimal::Decimal;
use float::Float;
pub(crate) use text::Notation;

const LITERAL_PRECISION: u32 = 512;
const INTEGER_PRECISION: u32 = 64;
pub(crate) const MAX_DIGITS: usize = 1_000_000;
/// The binary exponent of a number with `MAX_DIGITS` digits before, or zeros after, its point.
pub(crate) const MAX_EXPONENT: i64 = 3_321_929;

/// A number of any size. There are two infinities and a negative zero, but there is no NaN.
#[derive(Clone, Debug)]
pub struct Number(Repr);

#[derive(Clone, Debug)]
enum Repr {
    /// Every integer that fits, apart from negative zero.
    Small {
        value: i64,
        precision: u32,
    },
    Big(Rc<Float>),
    Infinite {
        negative: bool,
    },
}

/// Why a number could not be read or computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberError {
    Syntax,
    /// The operation has no answer, like `0 / 0`.
    NotANumber,
    /// Written out, the number would have more than a million digits.
    TooLarge,
}

impl fmt::Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Syntax => "a number is required",
            Self::NotANumber => "the result is not a number, as with zero divided by zero or infinity minus infinity",
            Self::TooLarge => "the number is past the limit of 1 million digits",
        })
    }
}

impl std::error::Error for NumberError {}

impl Number {
    /// An integer with the precision that it would have if it were written in the source.
    pub(crate) fn literal(value: i64) -> Number {
        Number(Repr::Small { value, precision: LITERAL_PRECISION })
    }

    pub(crate) fn infinity(negative: bool) -> Number {
        Number(Repr::Infinite { negative })
    }

    /// A machine float, which keeps its 53 bits of precision.
    pub(crate) fn from_f64(value: f64) -> Result<Number, NumberError> {
        match value {
            _ if value.is_nan() => Err(NumberError::NotANumber),
            _ if value.is_infinite() => Ok(Number::infinity(value < 0.0)),
            _ => Ok(Number::pack(Float::from_f64(value))),
        }
    }

    /// An integer of any size, with enough precision to be exact.
    pub(crate) fn from_integer(value: IBig) -> Result<Number, NumberError> {
        Number::within_limit(Float::from_integer(value))
    }

    /// Whether this is one of the two infinities.
    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Repr::Infinite { .. })
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    /// Whether the number is written with a minus sign, as negative zero is.
    pub(crate) fn is_sign_negative(&self) -> bool {
        match &self.0 {
            Repr::Small { value, .. } => *value < 0,
            Repr::Big(float) => float.negative,
            Repr::Infinite { negative } => *negative,
        }
    }

    /// The value, if it is a whole number in range.
    #[inline]
    pub(crate) fn to_i64(&self) -> Option<i64> {
        match &self.0 {
            Repr::Small { value, .. } => Some(*value),
            Repr::Big(float) if float.is_zero() => Some(0),
            _ => None,
        }
    }

    /// The value, if it is a whole number.
    pub(crate) fn to_integer(&self) -> Option<IBig> {
        self.finite().filter(|float| float.is_integer()).map(|float| float.truncate())
    }

    /// The nearest machine float, which is infinite if the number is beyond their range.
    pub(crate) fn to_f64(&self) -> f64 {
        let magnitude = self.finite().map_or(f64::INFINITY, |float| float.magnitude_as_f64());
        if self.is_sign_negative() { -magnitude } else { magnitude }
    }

    /// The language's `==`: integers compare exactly, and fractions by the digits that they print.
    #[inline]
    pub(crate) fn equals(&self, other: &Number) -> bool {
        match (&self.0, &other.0) {
            (Repr::Big(a), Repr::Big(b)) if a.precision != b.precision && !a.is_integer() && !b.is_integer() => {
                a.negative == b.negative && Decimal::shortest(a) == Decimal::shortest(b)
            }
            _ => self.compare(other).is_eq(),
        }
    }

    /// The exact order, as `<` and `>` see it. It can tell apart fractions that `equals` cannot.
    #[inline]
    pub(crate) fn compare(&self, other: &Number) -> Ordering {
        if let (Repr::Small { value: a, .. }, Repr::Small { value: b, .. }) = (&self.0, &other.0) {
            return a.cmp(b);
        }
        let side = |number: &Number| i8::from(number.is_infinite()) * if number.is_sign_negative() { -1 } else { 1 };
        match (self.finite(), other.finite()) {
            (Some(a), Some(b)) => a.compare(&b),
            _ => side(self).cmp(&side(other)),
        }
    }

    /// About how many digits it takes to write this out, unless it is a small integer.
    pub(crate) fn extra_bytes(&self) -> u32 {
        let Repr::Big(float) = &self.0 else { return 0 };
        (float.top().unsigned_abs() as u32).max(float.significant_bits()) * 3 / 10
    }

    fn precision(&self) -> u32 {
        match &self.0 {
            Repr::Small { precision, .. } => *precision,
            Repr::Big(float) => float.precision,
            Repr::Infinite { .. } => LITERAL_PRECISION,
        }
    }

    fn finite(&self) -> Option<Cow<'_, Float>> {
        match &self.0 {
            Repr::Small { value, precision } => {
                Some(Cow::Owned(Float::new(*value < 0, value.unsigned_abs().into(), 0, *precision)))
            }
            Repr::Big(float) => Some(Cow::Borrowed(float)),
            Repr::Infinite { .. } => None,
        }
    }

    fn pack(float: Float) -> Number {
        match float.to_i64() {
            Some(value) => Number(Repr::Small { value, precision: float.precision }),
            None => Number(Repr::Big(Rc::new(float))),
        }
    }

    fn within_limit(float: Float) -> Result<Number, NumberError> {
        if float.top().abs() > MAX_EXPONENT { Err(NumberError::TooLarge) } else { Ok(Number::pack(float)) }
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Number {
        Number(Repr::Small { value, precision: INTEGER_PRECISION })
    }
}

impl From<usize> for Number {
    fn from(value: usize) -> Number {
        i64::try_from(value).map_or_else(|_| Number::pack(Float::from_integer(value.into())), Number::from)
    }
}

/// Numbers that `==` takes for the same hash alike.
impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Repr::Small { value, .. } => value.hash(state),
            Repr::Big(float) if float.is_zero() => 0_i64.hash(state),
            Repr::Big(float) if float.is_integer() => (&float.mantissa, float.exponent).hash(state),
            Repr::Big(float) => Decimal::shortest(float).hash(state),
            Repr::Infinite { negative } => negative.hash(state),
        }
    }
}
