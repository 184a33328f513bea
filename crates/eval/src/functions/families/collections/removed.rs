//! Functions that old configurations call, which now only say what to write.

use crate::functions::{Failure, Function, Outcome, Parameter, Shape};

const VALUES: Parameter = Parameter::anything("values");
const ALWAYS_FAILS: &str = "Fails whatever its arguments are.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("list", &[], Shape::Any, |_| removed("write tolist([a, b]) in place of list(a, b)"))
        .variadic(VALUES)
        .doc("No longer available. Write `tolist([a, b])`.")
        .unknowns(ALWAYS_FAILS),
    Function::new("map", &[], Shape::Any, |_| removed("write tomap({ key = value }) in place of map(\"key\", value)"))
        .variadic(VALUES)
        .doc("No longer available. Write `tomap({ key = value })`.")
        .unknowns(ALWAYS_FAILS),
];

fn removed(advice: &str) -> Outcome {
    Err(Failure::call("this function has been removed from the language").hint(advice))
}
