//! Powers and logarithms of machine floats, rounded step by step as OpenTofu rounds them on x86-64.
//!
//! A system library is often one bit more exact, and that bit is printed: `pow(1.1, 10)` would end in
//! other digits, and `floor(log(1000, 10))` might not be 2.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

use libm::{frexp, ldexp};

/// The natural logarithm, by the polynomial of fdlibm.
pub(crate) fn ln(x: f64) -> f64 {
    const LN_2_HIGH: f64 = 0.693_147_180_369_123_8;
    const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;
    const ODD: [f64; 4] =
        [0.666_666_666_666_673_5, 0.285_714_287_436_623_9, 0.181_835_721_616_180_5, 0.147_981_986_051_165_86];
    const EVEN: [f64; 3] = [0.399_999_999_994_094_2, 0.222_221_984_321_497_84, 0.153_138_376_992_093_73];
    if !(x.is_finite() && x > 0.0) {
        return x.ln();
    }
    let (offset, twos) = match frexp(x) {
        (fraction, twos) if fraction < FRAC_1_SQRT_2 => (fraction * 2.0 - 1.0, f64::from(twos - 1)),
        (fraction, twos) => (fraction - 1.0, f64::from(twos)),
    };
    let ratio = offset / (2.0 + offset);
    let square = ratio * ratio;
    let fourth = square * square;
    let series = |terms: &[f64]| terms.iter().rfold(0.0, |sum, term| term + fourth * sum);
    let tail = square * series(&ODD) + fourth * series(&EVEN);
    let half_square = 0.5 * offset * offset;
    twos * LN_2_HIGH - ((half_square - (ratio * (half_square + tail) + twos * LN_2_LOW)) - offset)
}

/// Squares and multiplies for the whole part of the exponent, and uses `exp` for its fraction.
pub(crate) fn pow(base: f64, exponent: f64) -> f64 {
    let is_special = base <= 0.0 && exponent.fract() != 0.0 || base == 0.0 || base.is_infinite();
    match exponent {
        _ if is_special || exponent.abs() >= i64::MAX as f64 => return base.powf(exponent),
        0.5 => return base.sqrt(),
        -0.5 => return 1.0 / base.sqrt(),
        _ => {}
    }
    let (mut whole, fraction) = match (exponent.abs() as u64, exponent.abs().fract()) {
        (whole, fraction) if fraction > 0.5 => (whole + 1, fraction - 1.0),
        parts => parts,
    };
    // Powers of two are counted apart, so that no step overflows before the last.
    let (mut product, mut product_twos) = (if fraction == 0.0 { 1.0 } else { exp(fraction * ln(base)) }, 0_i32);
    let (mut square, mut square_twos) = frexp(base);
    while whole > 0 {
        if whole % 2 == 1 {
            product *= square;
            product_twos += square_twos;
        }
        let (next, carried) = frexp(square * square);
        (square, square_twos) = (next, (square_twos * 2 + carried).clamp(-8192, 8192));
        whole /= 2;
    }
    if exponent < 0.0 { ldexp(1.0 / product, -product_twos) } else { ldexp(product, product_twos) }
}

/// Sums the Taylor series of `e^(x/16) - 1` and doubles the argument four times.
fn exp(x: f64) -> f64 {
    const LN_2_HIGH: f64 = 0.693_147_180_559_663;
    const LN_2_LOW: f64 = 2.823_529_056_303_157_7e-13;
    const FACTORIALS: [f64; 8] = [40320.0, 5040.0, 720.0, 120.0, 24.0, 6.0, 2.0, 1.0];
    let twos = (x * LOG2_E).round_ties_even();
    let small = twos.mul_add(-LN_2_LOW, twos.mul_add(-LN_2_HIGH, x)) / 16.0;
    let series = small * FACTORIALS.iter().fold(0.0, |sum: f64, factorial| sum.mul_add(small, 1.0 / factorial));
    let half = (0..3).fold(series, |excess, _| excess * (excess + 2.0));
    ldexp(half.mul_add(half + 2.0, 1.0), twos as i32)
}
