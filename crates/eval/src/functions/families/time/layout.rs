//! The layouts of `formatdate`: runs of one letter are fields, and single quotes hold literal text.

use std::fmt::Write;

use super::moment::Moment;

pub(crate) fn format(layout: &str, moment: &Moment) -> Result<String, String> {
    let mut output = String::new();
    let mut rest = layout;
    while let Some(first) = rest.chars().next() {
        let length = if first == '\'' {
            quoted(rest, &mut output).ok_or("a quote in the layout is never closed")?
        } else if first.is_ascii_alphabetic() {
            let length = rest.len() - rest.trim_start_matches(first).len();
            field(&rest[..length], moment, &mut output).ok_or_else(|| {
                let position = layout[..layout.len() - rest.len()].chars().count() + 1;
                format!("the letters at character {position} are not a field like YYYY, MM or hh; put text in 'quotes'")
            })?;
            length
        } else {
            output.push(first);
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    Ok(output)
}

/// Writes the quoted text that `rest` starts with, and returns its length. Two quotes stand for one.
fn quoted(rest: &str, output: &mut String) -> Option<usize> {
    if rest.starts_with("''") {
        output.push('\'');
        return Some(2);
    }
    let mut at = 1;
    loop {
        let end = at + rest[at..].find('\'')?;
        output.push_str(&rest[at..end]);
        if !rest[end + 1..].starts_with('\'') {
            return Some(end + 1);
        }
        output.push('\'');
        at = end + 2;
        // At the very end, OpenTofu lets a doubled quote close the text too.
        if at == rest.len() {
            return Some(at);
        }
    }
}

fn field(letters: &str, moment: &Moment, output: &mut String) -> Option<()> {
    let directive = match letters {
        "YYYY" => "%Y",
        "YY" => "%y",
        "MMMM" => "%B",
        "MMM" => "%b",
        "MM" => "%m",
        "M" => "%-m",
        "DD" => "%d",
        "D" => "%-d",
        "EEEE" => "%A",
        "EEE" => "%a",
        "hh" => "%H",
        "h" => "%-H",
        "HH" => "%I",
        "H" => "%-I",
        "AA" => "%p",
        "aa" => "%P",
        "mm" => "%M",
        "m" => "%-M",
        "ss" => "%S",
        "s" => "%-S",
        "ZZZZZ" => return output.write_str(&moment.zone(":")).ok(),
        "ZZZZ" => return output.write_str(&moment.zone("")).ok(),
        "ZZZ" => return output.write_str(&moment.zone_or("UTC", "")).ok(),
        "Z" => return output.write_str(&moment.zone_or("Z", ":")).ok(),
        _ => return None,
    };
    write!(output, "{}", moment.clock.strftime(directive)).ok()
}
