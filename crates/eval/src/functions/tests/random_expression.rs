//! A random, well-typed expression, written twice: with values, and with unknowns for some of them.

use std::ops::Range;
use std::slice::Iter;

use super::grammar::{GENERAL_FORMS, SORTS, Sort};

#[derive(Default)]
pub(crate) struct Twins {
    pub real: String,
    pub planned: String,
    /// Where each compound part of `real` is.
    pub parts: Vec<Range<usize>>,
}

impl Twins {
    /// Each choice decides one step. A zero, or running out of them, gives a plain value.
    pub(crate) fn new(choices: &[u16]) -> Twins {
        let (mut twins, mut choices) = (Twins::default(), choices.iter());
        let letter = pick(SORTS, &mut choices).letter;
        twins.expression(letter, 4, &mut choices);
        twins
    }

    fn expression(&mut self, letter: char, depth: u16, choices: &mut Iter<u16>) {
        let sort = SORTS.iter().find(|sort| sort.letter == letter).unwrap();
        let forms = match choices.next().map_or(0, |choice| choice % (3 * depth + 1)) {
            0..=2 => return self.value(sort, choices),
            3 | 4 => GENERAL_FORMS,
            _ => sort.forms,
        };
        let start = self.real.len();
        let mut pieces = pick(forms, choices).split('@');
        self.write(pieces.next().unwrap());
        for piece in pieces {
            self.expression(piece.chars().next().filter(|inner| *inner != '=').unwrap_or(letter), depth - 1, choices);
            self.write(&piece[1..]);
        }
        self.parts.push(start..self.real.len());
    }

    fn value(&mut self, sort: &Sort, choices: &mut Iter<u16>) {
        let (value, refined) = pick(sort.values, choices);
        self.real += value;
        self.planned += &match pick(&[0, 1, 2, 3, 4, 5, 6, 7], choices) {
            3 => format!("unknown({})", sort.ty),
            4 if !value.contains("null") => format!("assumenotnull(unknown({}))", sort.ty),
            5 | 6 if !refined.is_empty() => pick(refined, choices).to_string(),
            7 => "unknown(any)".to_owned(),
            _ => value.to_string(),
        };
    }

    fn write(&mut self, text: &str) {
        self.real += text;
        self.planned += text;
    }
}

fn pick<'a, T>(options: &'a [T], choices: &mut Iter<u16>) -> &'a T {
    &options[choices.next().map_or(0, |choice| usize::from(*choice) % options.len())]
}
