//! Functions on numbers.

mod machine;

use std::cmp::Ordering;

use dashu_int::{IBig, Sign, UBig, Word};

use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::limits::Limit;
use crate::number::{MAX_EXPONENT, Number};
use crate::value::{Type, Value};

const NUMBER: Parameter = Parameter::number("number");
const BASE: Parameter = Parameter::number("base");
const NUMBERS: Parameter = Parameter::number("numbers").dynamic();

const LOSES_RANGE: &str = "An unknown argument gives an unknown that is not null. Any range that it had is lost.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("abs", &[NUMBER.dynamic().marked()], Shape::Number, abs)
        .never_null()
        .doc("Removes the sign of a number.")
        .unknowns(LOSES_RANGE)
        .examples(&["abs(-12.5)"]),
    Function::new("ceil", &[NUMBER], Shape::Number, |call| Ok(call.number(0).ceil().into()))
        .never_null()
        .doc("Rounds up to a whole number.")
        .unknowns(LOSES_RANGE)
        .examples(&["ceil(4.1)", "ceil(-4.9)"]),
    Function::new("floor", &[NUMBER], Shape::Number, |call| Ok(call.number(0).floor().into()))
        .never_null()
        .doc("Rounds down to a whole number.")
        .unknowns(LOSES_RANGE)
        .examples(&["floor(4.9)", "floor(-4.1)"]),
    Function::new("log", &[NUMBER, BASE], Shape::Number, |call| on_floats(call, |x, base| machine::ln(x) / machine::ln(base)))
        .never_null()
        .doc("The logarithm of a number in a base. It has about 16 digits, of which the last may be off.")
        .unknowns(LOSES_RANGE)
        .examples(&["log(1024, 2)", "log(1000, 10)"]),
    Function::new("max", &[], Shape::Number, |call| extreme(call, Ordering::Greater))
        .variadic(NUMBERS)
        .never_null()
        .doc("The greatest of one or more numbers. Write `...` after a list to pass its elements.")
        .unknowns("One unknown argument makes the result unknown; the others set no bound on it.")
        .examples(&["max(3, 12, 7)", "max([3, 12, 7]...)", "max(1, unknown(number)) > 0"]),
    Function::new("min", &[], Shape::Number, |call| extreme(call, Ordering::Less))
        .variadic(NUMBERS)
        .never_null()
        .doc("The least of one or more numbers. Write `...` after a list to pass its elements.")
        .unknowns("One unknown argument makes the result unknown; the others set no bound on it.")
        .examples(&["min(3, 12, 7)", "min([3, 12, 7]...)"]),
    Function::new("parseint", &[Parameter::new("digits", Shape::Any), BASE], Shape::Number, parseint)
        .typed_by(parseint_type)
        .never_null()
        .doc("Reads a string as a whole number in a base from 2 to 62. Above base 36, capital letters are the digits after `z`.")
        .unknowns("An unknown argument gives an unknown that is not null.")
        .examples(&[r#"parseint("ff", 16)"#, r#"parseint("-101", 2)"#]),
    Function::new("pow", &[NUMBER, Parameter::number("power")], Shape::Number, |call| on_floats(call, machine::pow))
        .never_null()
        .doc("Raises a number to a power. The result has about 16 digits, far fewer than multiplying gives.")
        .unknowns(LOSES_RANGE)
        .examples(&["pow(2, 10)", "pow(2, 70)"]),
    Function::new("signum", &[NUMBER], Shape::Number, |call| Ok(Number::from(call.integer(0)?.signum()).into()))
        .never_null()
        .doc("The sign of a whole number: -1, 0 or 1.")
        .unknowns(LOSES_RANGE)
        .examples(&["signum(-9)"]),
];

fn abs(call: &Call) -> Outcome {
    Ok(Value::from(call.number(0).abs()).with_marks(call.arguments[0].marks()))
}

fn extreme(call: &Call, wanted: Ordering) -> Outcome {
    let numbers = call.arguments.iter().filter_map(Value::as_number);
    let best = numbers.reduce(|best, next| if next.compare(best) == wanted { next } else { best });
    Ok(best.ok_or_else(|| Failure::call("it needs at least one number"))?.clone().into())
}

fn on_floats(call: &Call, operation: fn(f64, f64) -> f64) -> Outcome {
    let float = |position| match call.number(position).to_f64() {
        float if float.is_finite() || call.number(position).is_infinite() => Ok(float),
        _ => Err(Failure::argument(position, "it must be between about -1.8e308 and 1.8e308")),
    };
    let result = Number::from_f64(operation(float(0)?, float(1)?));
    Ok(result.map_err(|_| Failure::call("the result is not a real number"))?.into())
}

/// A number is not converted, since its digits would then be read in another base.
fn parseint_type(arguments: &[Value]) -> Result<Type, Failure> {
    match arguments[0].ty() {
        Type::String => Ok(Type::Number),
        _ => Err(Failure::argument(0, "it must be a string")),
    }
}

fn parseint(call: &Call) -> Outcome {
    let base @ 2..=62 = call.integer(1)? else {
        return Err(Failure::argument(1, "it must be from 2 to 62"));
    };
    let text = call.str(0);
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let significant = digits.trim_start_matches('0');
    if significant.len() as f64 * (base as f64).log2() > MAX_EXPONENT as f64 {
        return Err(Limit::Digits.into());
    }
    let digit = |c: char| Some(c.to_digit(36)? as Word + if base > 36 && c.is_ascii_uppercase() { 26 } else { 0 });
    let magnitude = (significant.chars().map(digit).collect::<Option<Vec<Word>>>())
        .filter(|_| !digits.is_empty())
        .and_then(|values| from_digits(base as Word, &values))
        .ok_or_else(|| Failure::argument(0, "it is not a whole number in that base"))?;
    let sign = if text.starts_with('-') { Sign::Negative } else { Sign::Positive };
    Ok(Number::from_integer(IBig::from_parts(sign, magnitude))?.into())
}

/// Works by halves, because dashu takes quadratic time over a long run of digits.
fn from_digits(base: Word, digits: &[Word]) -> Option<UBig> {
    match digits.len() {
        0 => Some(UBig::ZERO),
        1..1024 => UBig::from_digits(base, digits).ok(),
        length => {
            let (high, low) = digits.split_at(length / 2);
            Some(from_digits(base, high)? * UBig::from(base).pow(low.len()) + from_digits(base, low)?)
        }
    }
}
