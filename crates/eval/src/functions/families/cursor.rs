//! Takes pieces off the front of a text, for the little languages of patterns and verbs.

/// Takes the prefix if the text has it, and tells whether it did.
pub(super) fn take(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).inspect(|after| *rest = after).is_some()
}

pub(super) fn take_char(rest: &mut &str) -> Option<char> {
    rest.chars().next().inspect(|first| *rest = &rest[first.len_utf8()..])
}

/// `accepts` must take only ASCII.
pub(super) fn take_while<'a>(rest: &mut &'a str, accepts: impl Fn(&u8) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.bytes().take_while(accepts).count());
    taken
}
