//! Guesses for "did you mean" hints.

use std::fmt::Display;

/// Longer texts are not misspelt names, and comparing them would take quadratic time.
const LONGEST_NAME: usize = 256;

/// Of many mistakes of one kind, only so many get a guess, since each looks at every name.
pub(crate) const MOST_GUESSES: usize = 50;

/// The hint that offers a guess.
pub fn did_you_mean(guess: impl Display) -> String {
    format!("did you mean {guess}?")
}

/// The name that `wrong` is most likely a misspelling of, if any is near. Of equals, the first wins.
pub fn closest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = match wrong.len() {
        0..=4 => 1,
        5..=11 => 2,
        12..=LONGEST_NAME => 3,
        _ => return None,
    };
    let lowercase = wrong.to_lowercase();
    names
        .into_iter()
        .filter(|name| *name != wrong && name.len().abs_diff(wrong.len()) <= allowed)
        .map(|name| (strsim::osa_distance(&lowercase, &name.to_lowercase()), name))
        .filter(|&(distance, name)| distance <= allowed && distance < wrong.len().max(name.len()))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// As [`closest`], or else the first name that `wrong` is short for.
pub fn closest_or_longer<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let names: Vec<_> = names.into_iter().collect();
    let is_longer = |name: &&str| !wrong.is_empty() && name.len() > wrong.len() && name.starts_with(wrong);
    closest(wrong, names.iter().copied()).or_else(|| names.into_iter().find(is_longer))
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn suggests_only_near_names() {
        let names = ["x", "length", "lower", "vpc_id", "vpc_ids"];
        assert_eq!(closest("lenght", names), Some("length"));
        assert_eq!(closest("LOWER", names), Some("lower"));
        assert_eq!(closest("vpc_idss", names), Some("vpc_ids"));
        assert_eq!(closest("y", names), None);
        assert_eq!(closest("subnet", names), None);
    }
}
