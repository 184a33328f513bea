//! RFC 3339 timestamps. jiff does the calendar, but would read many forms that OpenTofu refuses.

use std::sync::LazyLock;

use jiff::SignedDuration;
use jiff::civil::DateTime;
use regex::Regex;

static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)^(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d{1,9})\d*)?(?:Z|([+-])(\d\d):(\d\d))$")
        .expect("the pattern is valid")
});

/// How closely a timestamp must follow RFC 3339.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Strict,
    /// Also takes an hour of one digit, a comma before the fraction, and offsets up to `24:60`.
    Lenient,
}

/// A time on a wall clock, and how far that clock is ahead of UTC.
pub(crate) struct Moment {
    pub clock: DateTime,
    pub offset_minutes: i32,
}

impl Moment {
    pub(crate) fn parse(text: &str, syntax: Syntax) -> Result<Moment, &'static str> {
        const MALFORMED: &str = "an RFC 3339 timestamp is required, like \"2030-01-31T15:04:05Z\"";
        let parts = SHAPE.captures(text).ok_or(MALFORMED)?;
        let part = |group| parts.get(group).map_or("", |part| part.as_str());
        if syntax == Syntax::Strict && (part(4).len() == 1 || text.contains(',')) {
            return Err(MALFORMED);
        }
        let [month, day, hour, minute, second, offset_hours, offset_minutes] =
            [2, 3, 4, 5, 6, 9, 10].map(|group| part(group).parse().unwrap_or(0));
        let slack = i8::from(syntax == Syntax::Lenient);
        if offset_hours > 23 + slack || offset_minutes > 59 + slack {
            return Err("the timestamp's offset from UTC is out of range");
        }
        let nanosecond = part(7).parse().unwrap_or(0) * 10_i32.pow(9 - part(7).len() as u32);
        let clock = DateTime::new(part(1).parse().unwrap_or(0), month, day, hour, minute, second, nanosecond)
            .map_err(|_| "the timestamp names a date or a time of day that does not exist")?;
        let distance = i32::from(offset_hours) * 60 + i32::from(offset_minutes);
        Ok(Moment { clock, offset_minutes: if part(8) == "-" { -distance } else { distance } })
    }

    pub(crate) fn since_epoch(&self) -> SignedDuration {
        self.clock.duration_since(DateTime::ZERO) - SignedDuration::from_mins(self.offset_minutes.into())
    }

    /// The timestamp that is `duration` later, at the same offset and in whole seconds.
    pub(crate) fn text_after(&self, duration: SignedDuration) -> String {
        // The calendar repeats every 400 years, which lets a result lie beyond jiff's last year.
        let cycles = self.clock.year() / 400;
        let cycle = SignedDuration::from_hours(146_097 * 24);
        let later = self.clock.saturating_add(duration - cycle * cycles.into());
        let year = later.year() + cycles * 400;
        let sign = if year < 0 { "-" } else { "" };
        format!("{sign}{:04}{}{}", year.abs(), later.strftime("-%m-%dT%H:%M:%S"), self.zone_or("Z", ":"))
    }

    /// The offset, like `+05:30` if the separator is a colon.
    pub(crate) fn zone(&self, separator: &str) -> String {
        let (sign, minutes) = (if self.offset_minutes < 0 { '-' } else { '+' }, self.offset_minutes.abs());
        format!("{sign}{:02}{separator}{:02}", minutes / 60, minutes % 60)
    }

    pub(crate) fn zone_or(&self, utc: &str, separator: &str) -> String {
        if self.offset_minutes == 0 { utc.to_owned() } else { self.zone(separator) }
    }
}
