//! Finite binary floats. Each operation is exact and then rounds once, to the nearest even.

use std::cmp::Ordering;

use dashu_int::ops::{BitTest, DivRem};
use dashu_int::{IBig, Sign, UBig};

use super::INTEGER_PRECISION;

/// `mantissa * 2^exponent`, where the mantissa is odd, or both are zero.
#[derive(Clone, Debug)]
pub(super) struct Float {
    pub negative: bool,
    pub mantissa: UBig,
    pub exponent: i64,
    pub precision: u32,
}

impl Float {
    /// Rounds the given value to `precision` bits.
    pub(crate) fn new(negative: bool, mut mantissa: UBig, mut exponent: i64, precision: u32) -> Float {
        let Some(zeros) = mantissa.trailing_zeros() else {
            return Float { negative, mantissa, exponent: 0, precision };
        };
        let excess = mantissa.bit_len().saturating_sub(precision as usize);
        if excess > zeros {
            let is_tie = zeros == excess - 1;
            let rounds_up = mantissa.bit(excess - 1) && (!is_tie || mantissa.bit(excess));
            mantissa = (mantissa >> excess) + u8::from(rounds_up);
            exponent += excess as i64;
        }
        let zeros = mantissa.trailing_zeros().unwrap_or(0);
        Float { negative, mantissa: mantissa >> zeros, exponent: exponent + zeros as i64, precision }
    }

    pub(crate) fn from_integer(value: IBig) -> Float {
        let (sign, magnitude) = value.into_parts();
        let precision = u32::try_from(magnitude.bit_len()).unwrap_or(u32::MAX).max(INTEGER_PRECISION);
        Float::new(sign == Sign::Negative, magnitude, 0, precision)
    }

    pub(crate) fn from_f64(value: f64) -> Float {
        let fraction = value.to_bits() & ((1 << 52) - 1);
        let (mantissa, exponent) = match (value.to_bits() >> 52 & 0x7ff) as i64 {
            0 => (fraction, -1074),
            biased => (fraction | 1 << 52, biased - 1075),
        };
        Float::new(value.is_sign_negative(), mantissa.into(), exponent, f64::MANTISSA_DIGITS)
    }

    pub(crate) fn with_precision(self, precision: u32) -> Float {
        Float::new(self.negative, self.mantissa, self.exponent, precision)
    }

    pub(crate) fn negated(self) -> Float {
        Float { negative: !self.negative, ..self }
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.mantissa.is_zero()
    }

    pub(crate) fn is_integer(&self) -> bool {
        self.exponent >= 0
    }

    /// How many bits the value needs to be exact.
    pub(crate) fn significant_bits(&self) -> u32 {
        self.mantissa.bit_len() as u32
    }

    /// The least `n` for which the magnitude is below `2^n`; 0 for zero.
    pub(crate) fn top(&self) -> i64 {
        self.exponent + self.mantissa.bit_len() as i64
    }

    /// The integer next toward zero.
    pub(crate) fn truncate(&self) -> IBig {
        self.in_units_of(0)
    }

    /// The value, if an `i64` holds all of it, the sign of zero included.
    pub(crate) fn to_i64(&self) -> Option<i64> {
        let may_fit = self.is_integer() && self.top() <= 64 && !(self.negative && self.is_zero());
        may_fit.then(|| self.truncate().try_into().ok())?
    }

    pub(crate) fn magnitude_as_f64(&self) -> f64 {
        // The subnormal floats have fewer bits, the smaller they are.
        let bits = (self.top() + 1074).min(f64::MANTISSA_DIGITS.into());
        match bits {
            ..0 => 0.0,
            _ if self.top() > 1024 => f64::INFINITY,
            _ => {
                let rounded = self.clone().with_precision(bits as u32);
                let half = rounded.exponent as i32 / 2;
                rounded.mantissa.to_f64().value() * 2_f64.powi(half) * 2_f64.powi(rounded.exponent as i32 - half)
            }
        }
    }

    pub(crate) fn compare(&self, other: &Float) -> Ordering {
        let sign = |float: &Float| i8::from(!float.is_zero()) * if float.negative { -1 } else { 1 };
        let unit = self.exponent.min(other.exponent);
        sign(self)
            .cmp(&sign(other))
            .then_with(|| if self.negative { other.top().cmp(&self.top()) } else { self.top().cmp(&other.top()) })
            .then_with(|| self.in_units_of(unit).cmp(&other.in_units_of(unit)))
    }

    /// The sum. `precision` must be at least that of the larger operand.
    pub(crate) fn add(&self, other: &Float, precision: u32) -> Float {
        if self.is_zero() && other.is_zero() {
            return Float::new(self.negative && other.negative, UBig::ZERO, 0, precision);
        }
        for (large, small) in [(self, other), (other, self)] {
            let is_negligible = !large.is_zero() && small.top() < large.exponent - i64::from(precision) - 2;
            if small.is_zero() || is_negligible {
                return large.clone().with_precision(precision);
            }
        }
        let unit = self.exponent.min(other.exponent);
        let (sign, magnitude) = (self.in_units_of(unit) + other.in_units_of(unit)).into_parts();
        Float::new(sign == Sign::Negative, magnitude, unit, precision)
    }

    pub(crate) fn multiply(&self, other: &Float, precision: u32) -> Float {
        let product = &self.mantissa * &other.mantissa;
        Float::new(self.negative != other.negative, product, self.exponent + other.exponent, precision)
    }

    /// The quotient. `other` must not be zero.
    pub(crate) fn divide(&self, other: &Float, precision: u32) -> Float {
        let shift = (precision as usize + 2 + other.mantissa.bit_len()).saturating_sub(self.mantissa.bit_len());
        let (quotient, remainder) = (&self.mantissa << shift).div_rem(&other.mantissa);
        // One more bit keeps an inexact quotient from looking like a tie.
        let mantissa = (quotient << 1) + u8::from(!remainder.is_zero());
        let exponent = self.exponent - other.exponent - shift as i64 - 1;
        Float::new(self.negative != other.negative, mantissa, exponent, precision)
    }

    /// How many whole times `2^unit` goes into the value.
    fn in_units_of(&self, unit: i64) -> IBig {
        let distance = self.exponent.abs_diff(unit) as usize;
        let magnitude = if self.exponent >= unit { &self.mantissa << distance } else { &self.mantissa >> distance };
        IBig::from_parts(if self.negative { Sign::Negative } else { Sign::Positive }, magnitude)
    }
}
