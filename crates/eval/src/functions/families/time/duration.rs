//! Durations as `timeadd` takes them: a sign, then numbers with units, like `-1h30.5m`.
//!
//! jiff's reader is not used because here units may repeat and come in any order, each with a fraction.

use jiff::SignedDuration;

pub(crate) fn parse(text: &str) -> Result<SignedDuration, &'static str> {
    const MALFORMED: &str = "a duration is numbers with the units h, m, s, ms, us or ns, like \"1h30m\"";
    const TOO_LONG: &str = "a duration can be at most about 292 years";
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut rest = match text.strip_prefix(['+', '-']).unwrap_or(text) {
        "" => return Err(MALFORMED),
        "0" => "",
        unsigned => unsigned,
    };
    let mut total = 0_i128;
    while !rest.is_empty() {
        let (amount, after) = rest.split_at(rest.find(|c| !is_numeric(c)).ok_or(MALFORMED)?);
        let unit;
        (unit, rest) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let unit = nanoseconds_in(unit).ok_or(MALFORMED)?;
        let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
        if whole.is_empty() && fraction.is_empty() || fraction.contains('.') {
            return Err(MALFORMED);
        }
        let whole: u64 = if whole.is_empty() { 0 } else { whole.parse().map_err(|_| TOO_LONG)? };
        total = total.saturating_add(i128::from(whole) * i128::from(unit) + part_of(unit, fraction));
    }
    let total = if text.starts_with('-') { -total } else { total };
    total.try_into().map(SignedDuration::from_nanos).map_err(|_| TOO_LONG)
}

fn nanoseconds_in(unit: &str) -> Option<i64> {
    Some(match unit {
        "ns" => 1,
        "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
        "ms" => 1_000_000,
        "s" => 1_000_000_000,
        "m" => 60_000_000_000,
        "h" => 3_600_000_000_000,
        _ => return None,
    })
}

/// `0.digits` of `unit`, computed in floating point as OpenTofu does.
fn part_of(unit: i64, digits: &str) -> i128 {
    let digits = &digits[..digits.len().min(18)];
    let numerator: f64 = digits.parse().unwrap_or(0.0);
    (numerator * (unit as f64 / 10_f64.powi(digits.len() as i32))) as i128
}
