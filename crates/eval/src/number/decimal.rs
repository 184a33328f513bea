//! The decimal digits of a binary float.

use std::f64::consts::LOG10_2;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};

use super::Float;

/// The magnitude `0.digits * 10^point`, in ASCII with no zero at the end. Zero has no digits.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Decimal {
    pub digits: Vec<u8>,
    pub point: i64,
}

impl Decimal {
    /// The fewest digits that tell the float from its neighbours of the same precision.
    pub(crate) fn shortest(float: &Float) -> Decimal {
        if float.is_integer() && float.top() <= float.precision.into() {
            return Decimal::with_places(float, 0);
        }
        // In units of half the last bit, the ends of the interval that rounds to the float are one away.
        let shift = float.precision as usize + 1 - float.mantissa.bit_len();
        let halves = &float.mantissa << shift;
        let places = places_for(float, (f64::from(float.precision) * LOG10_2) as i64 + 3);
        let scale = Scale::new(float.exponent - shift as i64, places);
        let [low, mut exact, high] = [&(&halves - 1_u8), &halves, &(&halves + 1_u8)].map(|value| scale.apply(value));
        let ends_count = !halves.bit(1);

        for index in 0..exact.digits.len() {
            let [below, digit, above] = [&low, &exact, &high].map(|decimal| decimal.digit(index as i64));
            let length = index + 1;
            let may_cut = below != digit || ends_count && length == low.digits.len();
            let may_raise = digit != above && (ends_count || digit + 1 < above || length < high.digits.len());
            if may_cut || may_raise {
                let raise = may_raise && (!may_cut || exact.is_nearer_above(length));
                exact.cut(length, raise);
                break;
            }
        }
        exact
    }

    /// The float rounded to `count` significant digits.
    pub(crate) fn with_digits(float: &Float, count: i64) -> Decimal {
        let mut decimal = Decimal::leading(float, places_for(float, count));
        decimal.round(count);
        decimal
    }

    /// The float rounded to `places` digits after the point.
    pub(crate) fn with_places(float: &Float, places: i64) -> Decimal {
        let mut decimal = Decimal::leading(float, places + 1);
        decimal.round(decimal.point + places);
        decimal
    }

    /// The digit at `index`, counting from the first significant one.
    pub(crate) fn digit(&self, index: i64) -> u8 {
        usize::try_from(index).ok().and_then(|index| self.digits.get(index)).map_or(b'0', |digit| *digit)
    }

    fn leading(float: &Float, places: i64) -> Decimal {
        // A binary fraction ends after as many decimal places as it has binary ones.
        Scale::new(float.exponent, places.min((-float.exponent).max(0))).apply(&float.mantissa)
    }

    fn round(&mut self, length: i64) {
        if let Ok(length) = usize::try_from(length) {
            self.cut(length, self.is_nearer_above(length));
        }
    }

    fn is_nearer_above(&self, length: usize) -> bool {
        match self.digits.get(length..) {
            Some([b'5']) => self.digit(length as i64 - 1) % 2 == 1,
            Some([next, ..]) => *next >= b'5',
            _ => false,
        }
    }

    /// Keeps `length` digits, and if `raise` is set and any were dropped, adds one to the last.
    fn cut(&mut self, length: usize, raise: bool) {
        let raise = raise && length < self.digits.len();
        self.digits.truncate(length);
        let spent = if raise { b'9' } else { b'0' };
        while self.digits.pop_if(|digit| *digit == spent).is_some() {}
        match self.digits.last_mut() {
            Some(last) => *last += u8::from(raise),
            None if raise => *self = Decimal { digits: vec![b'1'], point: self.point + 1 },
            None => self.point = 0,
        }
    }
}

/// How many places after the point give more than `count` significant digits.
fn places_for(float: &Float, count: i64) -> i64 {
    count + 3 - (float.top() as f64 * LOG10_2) as i64
}

/// Turns multiples of a power of two into decimals with a limited number of places, so that a huge
/// exponent does not cost a huge number of digits.
struct Scale {
    numerator: UBig,
    denominator: UBig,
    places: i64,
}

impl Scale {
    fn new(exponent: i64, places: i64) -> Scale {
        let part = |fives: i64, twos: i64| UBig::from(5_u8).pow(fives.max(0) as usize) << twos.max(0) as usize;
        Scale { numerator: part(places, exponent + places), denominator: part(-places, -exponent - places), places }
    }

    /// A last digit of 1 stands for whatever lies beyond the places, which is all that rounding needs.
    fn apply(&self, mantissa: &UBig) -> Decimal {
        let (whole, rest) = (mantissa * &self.numerator).div_rem(&self.denominator);
        let mut digits = if whole.is_zero() { Vec::new() } else { whole.to_string().into_bytes() };
        let point = digits.len() as i64 - self.places;
        digits.extend((!rest.is_zero()).then_some(b'1'));
        let mut decimal = Decimal { digits, point };
        decimal.cut(usize::MAX, false);
        decimal
    }
}
