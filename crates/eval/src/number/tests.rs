use std::hash::BuildHasher;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxBuildHasher;

use super::*;

fn number(text: &str) -> Number {
    Number::parse(text).unwrap()
}

#[test]
fn a_number_is_two_words() {
    assert_eq!(size_of::<Number>(), 16);
}

#[test]
fn text_reads_and_prints() {
    let cases = [("0.1", "0.1"), ("-0", "-0"), ("+.5", "0.5"), ("1.", "1"), ("1.5p3", "12"), ("25e-4", "0.0025")];
    for (text, printed) in cases.into_iter().chain([("inf", "+Inf"), ("0e999999999", "0"), ("1E+3", "1000")]) {
        assert_eq!(number(text).to_string(), printed);
    }
    assert_eq!(number("1e400").to_string(), format!("1{}", "0".repeat(400)));
    for text in ["", ".", " 1", "0x10", "1_0", "1e", "--1", "1.2.3", "NaN", "Infinity"] {
        assert_eq!(Number::parse(text).unwrap_err(), NumberError::Syntax, "{text}");
    }
}

#[test]
fn huge_exponents_meet_the_limit() {
    for text in ["1e999999999", "1e-999999999", "1e1000001", "1e-9223372036854775808"] {
        assert_eq!(Number::parse(text).unwrap_err(), NumberError::TooLarge, "{text}");
    }
    let huge = number("1e999999");
    assert_eq!(huge.multiply(&huge).unwrap_err(), NumberError::TooLarge);
    assert!(huge.add(&number("1e-999999")).unwrap().equals(&huge));
}

#[test]
fn zero_and_infinity() {
    let [zero, five, infinity] = ["0", "5", "Inf"].map(number);
    assert_eq!(five.divide(&zero.negate()).unwrap().to_string(), "-Inf");
    assert_eq!(zero.multiply(&five.negate()).unwrap().to_string(), "-0");
    assert_eq!(five.remainder(&zero).unwrap().to_string(), "5");
    for result in [zero.divide(&zero), infinity.subtract(&infinity), infinity.multiply(&zero)] {
        assert_eq!(result.unwrap_err(), NumberError::NotANumber);
    }
}

#[test]
fn precision_belongs_to_the_value() {
    assert_eq!(Number::from(1_i64).divide(&Number::from(3_i64)).unwrap().to_string(), "0.33333333333333333334");
    assert!(number("1").divide(&number("3")).unwrap().to_string().len() > 150);
    let (coarse, fine) = (Number::from_f64(0.1).unwrap(), number("0.1"));
    assert!(coarse.equals(&fine) && coarse.compare(&fine).is_gt());
    assert_eq!(FxBuildHasher.hash_one(&coarse), FxBuildHasher.hash_one(&fine));
}

#[test]
fn set_order_sees_ten_digits() {
    for (text, seen) in [("12345678901", "1.23456789e+10"), ("0.00001", "1e-05"), ("1200.5", "1200.5"), ("-0", "-0")] {
        assert_eq!(number(text).set_hash_text(), seen);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn agrees_with_machine_floats_at_their_precision(a in -1e9..1e9_f64, b in -1e-3..1e3_f64, places in 0..30_usize) {
        let (x, y) = (Number::from_f64(a).unwrap(), Number::from_f64(b).unwrap());
        prop_assert_eq!(x.add(&y).unwrap().to_f64(), a + b);
        prop_assert_eq!(x.multiply(&y).unwrap().to_f64(), a * b);
        prop_assert_eq!(x.divide(&y).unwrap().to_f64(), a / b);
        prop_assert_eq!(x.compare(&y), a.total_cmp(&b));
        prop_assert_eq!(y.to_string().parse::<f64>().unwrap(), b);
        prop_assert_eq!(y.to_text(Notation::Plain, Some(places as u32)), format!("{b:.places$}"));
    }

    #[test]
    fn printed_digits_read_back(a in any::<i64>(), b in 1..i64::MAX) {
        let quotient = Number::literal(a).divide(&Number::literal(b)).unwrap();
        prop_assert!(number(&quotient.to_string()).equals(&quotient));
    }
}
