//! Functions on dates and times, which are strings in the form of RFC 3339.

mod duration;
mod layout;
pub(super) mod moment;

use jiff::Timestamp;

use self::moment::{Moment, Syntax};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::number::Number;
use crate::value::{Reason, Type, Value};

const TIMESTAMP: Parameter = Parameter::string("timestamp");

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("formatdate", &[Parameter::string("layout"), TIMESTAMP], Shape::String, formatdate)
        .never_null()
        .doc("Writes a timestamp in a layout of fields: `YYYY`, `MM` or `MMM`, `DD`, `EEE` for the weekday, `hh` of 24 hours, `HH` of 12 with `AA`, `mm`, `ss` and `Z`. Other letters go in single quotes.")
        .unknowns("An unknown argument gives an unknown that is not null.")
        .examples(&[r#"formatdate("EEE D MMM YYYY 'at' hh:mm", "2030-01-31T15:04:05Z")"#]),
    Function::new("plantimestamp", &[], Shape::String, plantimestamp)
        .doc("The time in UTC at which the plan started.")
        .unknowns("Known during the plan, unlike `timestamp`.")
        .examples(&[r#"timecmp(plantimestamp(), "1970-01-01T00:00:00Z") >= 0"#]),
    Function::new("timeadd", &[TIMESTAMP, Parameter::string("duration")], Shape::String, timeadd)
        .doc("Adds a duration, such as `90s`, `1h30m` or `-1.5h`, to a timestamp. Hours are the largest unit.")
        .unknowns("An unknown argument gives an unknown that may be null.")
        .examples(&[r#"timeadd("2030-01-31T15:04:05Z", "24h")"#]),
    Function::new("timecmp", &[TIMESTAMP, Parameter::string("other")], Shape::Number, timecmp)
        .never_null()
        .doc("Gives -1, 0 or 1 as the first timestamp is before, at the same instant as, or after the second.")
        .unknowns("An unknown argument gives an unknown that is not null, with no range.")
        .examples(&[r#"timecmp("2030-01-31T15:00:00Z", "2030-01-31T16:00:00+01:00")"#]),
    Function::new("timestamp", &[], Shape::String, |call| Ok(call.context.borrow().origin(Type::String, Reason::Impure)))
        .never_null()
        .doc("The time in UTC at which it is evaluated during apply.")
        .unknowns("Always known after apply, and not null. `plantimestamp` is known during the plan.")
        .examples(&["timestamp()"]),
];

fn moment(call: &Call, position: usize, syntax: Syntax) -> Result<Moment, Failure> {
    Moment::parse(call.str(position), syntax).map_err(|reason| Failure::argument(position, reason))
}

fn formatdate(call: &Call) -> Outcome {
    let text = layout::format(call.str(0), &moment(call, 1, Syntax::Strict)?);
    Ok(Value::string(text.map_err(|reason| Failure::argument(0, reason))?))
}

fn plantimestamp(call: &Call) -> Outcome {
    let now = Timestamp::from_second(call.context.borrow().host().now());
    Ok(Value::string(now.map_err(|_| Failure::call("the system clock is out of range"))?.to_string()))
}

fn timeadd(call: &Call) -> Outcome {
    let start = moment(call, 0, Syntax::Strict)?;
    let duration = duration::parse(call.str(1)).map_err(|reason| Failure::argument(1, reason))?;
    Ok(Value::string(start.text_after(duration)))
}

fn timecmp(call: &Call) -> Outcome {
    let instant = |position| moment(call, position, Syntax::Lenient).map(|moment| moment.since_epoch());
    Ok(Number::from(instant(0)?.cmp(&instant(1)?) as i64).into())
}
