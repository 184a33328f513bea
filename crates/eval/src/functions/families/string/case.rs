//! Letter case. OpenTofu maps one character to one, so `ß` stays as it is where Rust would give `SS`.

pub(crate) fn upper(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_uppercase() } else { text.chars().map(upper_letter).collect() }
}

pub(crate) fn lower(text: &str) -> String {
    // Only `İ` has a longer form, and its first character is the simple one.
    let lower_letter = |letter: char| letter.to_lowercase().next().unwrap_or(letter);
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(lower_letter).collect() }
}

/// Capitalises what follows a space or any ASCII character that is not a letter, digit or underscore.
pub(crate) fn title(text: &str) -> String {
    let ends_word = |c: char| if c.is_ascii() { !c.is_ascii_alphanumeric() && c != '_' } else { c.is_whitespace() };
    let before = std::iter::once(' ').chain(text.chars());
    text.chars().zip(before).map(|(c, before)| if ends_word(before) { title_letter(c) } else { c }).collect()
}

fn upper_letter(letter: char) -> char {
    let ahead = |distance| char::from_u32(u32::from(letter) + distance).unwrap_or(letter);
    match (letter, letter.to_uppercase()) {
        (_, mut upper) if upper.len() == 1 => upper.next().unwrap_or(letter),
        // Greek vowels with an iota below have a capital of one character as well.
        ('\u{1f80}'..='\u{1f87}' | '\u{1f90}'..='\u{1f97}' | '\u{1fa0}'..='\u{1fa7}', _) => ahead(8),
        ('ᾳ' | 'ῃ' | 'ῳ', _) => ahead(9),
        _ => letter,
    }
}

fn title_letter(letter: char) -> char {
    match letter {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        // Georgian has capitals, but does not start words with them.
        'ა'..='ჿ' => letter,
        _ => upper_letter(letter),
    }
}
