//! The arithmetic operators. Each has a short way for small integers and leaves the rest to `Float`.

use dashu_int::{IBig, UBig};

use super::{Float, INTEGER_PRECISION, LITERAL_PRECISION, Number, NumberError, Repr};

type Outcome = Result<Number, NumberError>;

impl Number {
    #[inline]
    pub(crate) fn add(&self, other: &Number) -> Outcome {
        self.on_small(other, i64::checked_add).map_or_else(|| self.add_floats(other), Ok)
    }

    #[inline]
    pub(crate) fn subtract(&self, other: &Number) -> Outcome {
        self.on_small(other, i64::checked_sub).map_or_else(|| self.add_floats(&other.negate()), Ok)
    }

    #[inline]
    pub(crate) fn multiply(&self, other: &Number) -> Outcome {
        let product = |a: i64, b: i64| a.checked_mul(b).filter(|&product| product != 0 || (a < 0) == (b < 0));
        self.on_small(other, product).map_or_else(|| self.multiply_floats(other), Ok)
    }

    /// The quotient. Anything but zero divided by zero is infinite.
    #[inline]
    pub(crate) fn divide(&self, other: &Number) -> Outcome {
        let quotient = |a: i64, b: i64| (a.checked_rem(b)? == 0 && (a != 0 || b > 0)).then(|| a / b);
        self.on_small(other, quotient).map_or_else(|| self.divide_floats(other), Ok)
    }

    /// What is left after dividing toward zero. Dividing by zero leaves everything.
    #[inline]
    pub(crate) fn remainder(&self, other: &Number) -> Outcome {
        if let (&Repr::Small { value, precision }, Repr::Small { value: divisor, .. }) = (&self.0, &other.0)
            && precision >= INTEGER_PRECISION
            && let Some(value) = value.checked_rem(*divisor)
        {
            return Ok(Number(Repr::Small { value, precision }));
        }
        self.remainder_of_floats(other)
    }

    #[inline]
    pub(crate) fn negate(&self) -> Number {
        match self.0 {
            Repr::Small { value, precision } if value != 0 && value != i64::MIN => {
                Number(Repr::Small { value: -value, precision })
            }
            _ if let Some(float) = self.finite() => Number::pack(float.into_owned().negated()),
            _ => Number::infinity(!self.is_sign_negative()),
        }
    }

    pub(crate) fn abs(&self) -> Number {
        if self.is_sign_negative() { self.negate() } else { self.clone() }
    }

    pub(crate) fn floor(&self) -> Number {
        self.round_to_integer(if self.is_sign_negative() { IBig::NEG_ONE } else { IBig::ZERO })
    }

    pub(crate) fn ceil(&self) -> Number {
        self.round_to_integer(if self.is_sign_negative() { IBig::ZERO } else { IBig::ONE })
    }

    /// Cuts the fraction off, and adds `step` if there was one.
    fn round_to_integer(&self, step: IBig) -> Number {
        let Some(float) = self.finite() else { return self.clone() };
        let whole = if float.is_integer() { float.truncate() } else { float.truncate() + step };
        Number::pack(Float::from_integer(whole).with_precision(float.precision))
    }

    /// Applies `operation` if both numbers are small, and precise enough that no result is rounded.
    #[inline]
    fn on_small(&self, other: &Number, operation: impl FnOnce(i64, i64) -> Option<i64>) -> Option<Number> {
        match (&self.0, &other.0) {
            (&Repr::Small { value: a, precision: p }, &Repr::Small { value: b, precision: q })
                if p.max(q) >= INTEGER_PRECISION =>
            {
                Some(Number(Repr::Small { value: operation(a, b)?, precision: p.max(q) }))
            }
            _ => None,
        }
    }

    fn add_floats(&self, other: &Number) -> Outcome {
        match (self.finite(), other.finite()) {
            (Some(a), Some(b)) => Number::within_limit(a.add(&b, a.precision.max(b.precision))),
            (None, None) if self.is_sign_negative() != other.is_sign_negative() => Err(NumberError::NotANumber),
            (None, _) => Ok(self.clone()),
            (_, None) => Ok(other.clone()),
        }
    }

    /// Unlike the other results, a product gains precision if it needs to, up to that of a literal.
    fn multiply_floats(&self, other: &Number) -> Outcome {
        match (self.finite(), other.finite()) {
            (Some(a), Some(b)) => {
                let product = a.multiply(&b, LITERAL_PRECISION);
                let precision = a.precision.max(b.precision).max(product.significant_bits());
                Number::within_limit(Float { precision, ..product })
            }
            _ if self.is_zero() || other.is_zero() => Err(NumberError::NotANumber),
            _ => Ok(Number::infinity(self.is_sign_negative() != other.is_sign_negative())),
        }
    }

    fn divide_floats(&self, other: &Number) -> Outcome {
        let negative = self.is_sign_negative() != other.is_sign_negative();
        let precision = self.precision().max(other.precision());
        match (self.finite(), other.finite()) {
            (Some(a), Some(b)) if !b.is_zero() => Number::within_limit(a.divide(&b, precision)),
            (Some(_), None) => Ok(Number::pack(Float::new(negative, UBig::ZERO, 0, precision))),
            (Some(a), Some(_)) if a.is_zero() => Err(NumberError::NotANumber),
            (None, None) => Err(NumberError::NotANumber),
            _ => Ok(Number::infinity(negative)),
        }
    }

    /// Every step rounds, so the remainder of a huge number is as inexact as it is in OpenTofu.
    fn remainder_of_floats(&self, other: &Number) -> Outcome {
        if other.is_zero() {
            return Ok(self.clone());
        }
        let (Some(a), Some(b)) = (self.finite(), other.finite()) else { return Err(NumberError::NotANumber) };
        let times = a.divide(&b, a.precision.max(b.precision)).truncate();
        let taken = Float::from_integer(times).with_precision(a.precision).multiply(&b, a.precision);
        Number::within_limit(a.add(&taken.negated(), a.precision))
    }
}
