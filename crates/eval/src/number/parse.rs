//! Reads numbers from literals and from strings that are converted.

use dashu_int::UBig;

use super::{Float, LITERAL_PRECISION, MAX_DIGITS, MAX_EXPONENT, Number, NumberError};

impl Number {
    /// Reads decimal digits with an optional sign, point and exponent (`e` for ten, `p` for two), or `Inf`.
    pub(crate) fn parse(text: &str) -> Result<Number, NumberError> {
        let negative = text.starts_with('-');
        if let Ok(value) = text.parse::<i64>()
            && (value != 0 || !negative)
        {
            return Ok(Number::literal(value));
        }
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        if matches!(unsigned, "Inf" | "inf") {
            return Ok(Number::infinity(negative));
        }

        let (significand, exponent) = match unsigned.split_once(['e', 'E', 'p', 'P']) {
            Some((significand, exponent)) => (significand, exponent.parse::<i64>().map_err(|_| NumberError::Syntax)?),
            None => (unsigned, 0),
        };
        let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(NumberError::Syntax);
        }
        if digits.len() > MAX_DIGITS {
            return Err(NumberError::TooLarge);
        }
        let mantissa: UBig = digits.parse().map_err(|_| NumberError::Syntax)?;
        if mantissa.is_zero() {
            return Ok(Number::pack(Float::new(negative, mantissa, 0, LITERAL_PRECISION)));
        }
        if exponent.unsigned_abs() > 2 * MAX_EXPONENT as u64 {
            return Err(NumberError::TooLarge);
        }

        let twos = exponent - fraction.len() as i64;
        let fives = if unsigned.contains(['p', 'P']) { twos - exponent } else { twos };
        let exact = Float::new(negative, mantissa, twos, u32::MAX);
        let scale = power_of_five(fives.unsigned_abs());
        Number::within_limit(match fives {
            ..0 => exact.divide(&scale, LITERAL_PRECISION),
            _ => exact.multiply(&scale, LITERAL_PRECISION),
        })
    }
}

/// `5^exponent`, with the guard bits that OpenTofu uses, so that the last bit of a result agrees.
fn power_of_five(exponent: u64) -> Float {
    const LARGEST_IN_A_WORD: u64 = 27;
    let start = exponent.min(LARGEST_IN_A_WORD);
    let mut power = Float::new(false, 5_u64.pow(start as u32).into(), 0, LITERAL_PRECISION + 64);
    let mut square = Float::new(false, 5_u8.into(), 0, LITERAL_PRECISION + 128);
    let mut rest = exponent - start;
    while rest > 0 {
        if rest % 2 == 1 {
            power = power.multiply(&square, power.precision);
        }
        square = square.multiply(&square, square.precision);
        rest /= 2;
    }
    power
}
