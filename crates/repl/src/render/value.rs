//! Values laid out as `tofu console` does, with or without comments on their unknowns.

use presume_eval::limits::with_stack;
use presume_eval::value::{Kind, Marks, Need, OpenObject, Type, Value, write_go_quoted};
use unicode_width::UnicodeWidthStr;

use super::{Markup, Role, View, facts, size};

/// How many lines of one value a terminal gets, and how many lines' worth of one string.
const ROOM_IN_LINES: usize = 40;
/// A comment is lined up with its neighbours' unless its line is longer than this.
const LONGEST_ALIGNED: usize = 52;

/// Writes exactly what `tofu console` prints, without the last line break.
pub fn write_plain(value: &Value, reveal: bool, out: &mut Markup) {
    let mut printer = Printer { out, reveal, annotate: false, lines_left: usize::MAX, longest: usize::MAX, cut: false };
    printer.whole(value);
}

/// Writes a value with a comment on each unknown inside. Tells whether any of it was left out.
pub fn write_annotated(value: &Value, view: &View, out: &mut Markup) -> bool {
    let (lines_left, longest) = view.room().map_or((usize::MAX, usize::MAX), |width| (ROOM_IN_LINES, width * 12));
    let mut printer = Printer { out, reveal: view.reveal, annotate: true, lines_left, longest, cut: false };
    printer.whole(value);
    printer.cut
}

struct Printer<'a> {
    out: &'a mut Markup,
    reveal: bool,
    annotate: bool,
    lines_left: usize,
    /// The most bytes shown of a string or number.
    longest: usize,
    cut: bool,
}

type Member<'a> = (Option<&'a str>, &'a Value);

impl Printer<'_> {
    fn whole(&mut self, value: &Value) {
        if self.lines_left == usize::MAX && size::check(value).is_err() {
            return self.out.writer(Role::Error).push_str(size::TOO_LARGE);
        }
        with_stack(|| self.value(value, 0));
    }

    fn value(&mut self, value: &Value, indent: usize) {
        if let Some(open) = self.open(value) {
            return self.open_object(open, indent);
        }
        if let Some((role, text)) = self.stand_in(value) {
            return self.out.writer(role).push_str(text);
        }
        let [open, close] = match value.kind() {
            Kind::Null(ty) => return self.out.writer(Role::Literal).push_str(&null_text(ty)),
            Kind::Bool(value) => return self.out.writer(Role::Literal).push_str(&value.to_string()),
            Kind::Number(number) => return self.shortened(Role::Literal, &number.to_string(), |t, out| *out += t),
            Kind::String(text) => return self.text(Role::String, text, indent),
            Kind::Unknown(_) => return,
            Kind::Tuple(_) => ["[", "]"],
            Kind::List(_) => ["tolist([", "])"],
            Kind::Set(_) => ["toset([", "])"],
            Kind::Object(_) => ["{", "}"],
            Kind::Map(_) => ["tomap({", "})"],
        };
        self.out.plain(open);
        let items = value.as_sequence().unwrap_or_default().iter().map(|item| (None, item));
        let entries = value.as_mapping().unwrap_or_default().iter().map(|(key, item)| (Some(key.as_str()), item));
        if let Some(count @ 1..) = value.member_count() {
            self.members(items.chain(entries), count, !value.is_wholly_known(), indent + 2);
            self.new_line(indent);
        }
        self.out.plain(close);
    }

    fn open<'v>(&self, value: &'v Value) -> Option<&'v OpenObject> {
        let is_shown = self.annotate && (self.reveal || !value.marks().is_secret());
        value.as_open().filter(|open| is_shown && !open.attributes().is_empty())
    }

    /// The words printed in place of an unknown or a secret.
    fn stand_in(&self, value: &Value) -> Option<(Role, &'static str)> {
        match value.marks() {
            _ if self.annotate && !value.is_known() && value.is_undecided(Need::Whole) => {
                Some((Role::Undecided, "(not supplied)"))
            }
            _ if !value.is_known() => Some((Role::Unknown, "(known after apply)")),
            marks if !self.reveal && marks.has(Marks::SENSITIVE) => Some((Role::Secret, "(sensitive value)")),
            marks if !self.reveal && marks.has(Marks::EPHEMERAL) => Some((Role::Secret, "(ephemeral value)")),
            _ => None,
        }
    }

    fn open_object(&mut self, open: &OpenObject, indent: usize) {
        let attributes = open.attributes();
        self.out.plain("{");
        let members = attributes.iter().map(|(name, value)| (Some(name.as_str()), value));
        self.members(members, attributes.len(), true, indent + 2);
        let is_created =
            |name| attributes.iter().all(|(given, _)| given != name) && !open.attribute(name).is_undecided(Need::Whole);
        if is_created("id") && is_created("arn") {
            self.new_line(indent + 2);
            self.out.put(Role::Comment, r#"# "id", and "arn" if it has one, are known after apply"#);
        }
        self.new_line(indent + 2);
        self.out.put(Role::Comment, "# its other attributes are not supplied");
        self.new_line(indent);
        self.out.plain("}");
    }

    fn members<'v>(
        &mut self,
        members: impl Iterator<Item = Member<'v>> + Clone,
        count: usize,
        has_unknowns: bool,
        indent: usize,
    ) {
        let commented = members.clone().take(if self.annotate && has_unknowns { self.lines_left } else { 0 });
        let widths = commented.filter_map(|member| self.commented_width(member));
        let column = widths.filter(|&width| width <= LONGEST_ALIGNED).max().unwrap_or(0);
        for (at, (key, value)) in members.enumerate() {
            if self.skips(count - at, "", indent) {
                return;
            }
            if let Some(key) = key {
                self.text(Role::Plain, key, indent);
                self.out.plain(" = ");
            }
            self.value(value, indent);
            self.out.plain(if key.is_some() { "" } else { "," });
            if let Some(width) = self.commented_width((key, value)) {
                self.out.spaces(column.saturating_sub(width) + 2).put(Role::Comment, "# ");
                self.out.put(Role::Comment, facts::refinements(value, self.reveal).join(" · "));
            }
        }
    }

    /// The width of a member's line, if a comment follows it.
    fn commented_width(&self, (key, value): Member) -> Option<usize> {
        if !self.annotate || value.is_known() || self.open(value).is_some() {
            return None;
        }
        let key_width = key.map_or(",".len(), |key| {
            let mut quoted = String::new();
            write_go_quoted(key, &mut quoted);
            quoted.width() + " = ".len()
        });
        Some(key_width + self.stand_in(value)?.1.len())
    }

    /// Starts a line. If there is no room for it, says how many are left out and returns true.
    fn skips(&mut self, left: usize, unit: &str, indent: usize) -> bool {
        let skips = self.lines_left == 0 && left > 1;
        self.new_line(indent);
        if skips {
            self.out.put(Role::Comment, format_args!("# … {left} more{unit}"));
        }
        self.cut |= skips;
        skips
    }

    fn new_line(&mut self, indent: usize) {
        self.lines_left = self.lines_left.saturating_sub(1);
        self.out.plain("\n").spaces(indent);
    }

    fn text(&mut self, role: Role, text: &str, indent: usize) {
        if !text.contains('\n') {
            return self.shortened(role, text, write_go_quoted);
        }
        let delimiter = heredoc_delimiter(text);
        self.out.plain(if indent > 0 { "<<-" } else { "<<" }).plain(&delimiter);
        let count = text.split('\n').count();
        for (at, line) in text.split('\n').enumerate() {
            if self.skips(count - at, " lines", indent) {
                break;
            }
            self.shortened(role, line, |line, out| *out += line);
        }
        self.new_line(indent);
        self.out.plain(&delimiter);
    }

    fn shortened(&mut self, role: Role, text: &str, write: fn(&str, &mut String)) {
        let (shown, rest) = text.split_at(text.floor_char_boundary(self.longest));
        write(shown, self.out.writer(role));
        if !rest.is_empty() {
            self.cut = true;
            self.out.put(Role::Comment, format_args!("… {} more characters", rest.chars().count()));
        }
    }
}

/// `EOT`, with as few underscores after it as set it apart from every line.
fn heredoc_delimiter(text: &str) -> String {
    let tails = text.split('\n').filter_map(|line| line.trim().strip_prefix("EOT"));
    let taken: std::collections::HashSet<usize> =
        tails.filter(|tail| tail.bytes().all(|byte| byte == b'_')).map(str::len).collect();
    format!("EOT{}", "_".repeat((0..).take_while(|count| taken.contains(count)).count()))
}

fn null_text(ty: &Type) -> String {
    match ty.element() {
        Some(element) => format!("to{}(null) /* of {} */", ty.keyword(), element.friendly_name()),
        None if ty.is_dynamic() => "null".to_owned(),
        None if ty.is_primitive() => format!("to{}(null)", ty.keyword()),
        None => format!("null /* {} */", ty.keyword()),
    }
}
