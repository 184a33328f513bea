//! The choices that a Tab leaves, in columns.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::visible;
use crate::render::Role;
use crate::terminal::Size;

const MOST_ROWS: usize = 10;
const GAP: usize = 2;

pub struct Menu(pub(super) Vec<String>);

impl Menu {
    /// The rows of one page. The first page follows the last.
    pub fn page(&self, page: usize, room: Size, colour: bool) -> Vec<String> {
        let usable = room.columns.saturating_sub(1 + GAP).max(1);
        let width = self.0.iter().map(|label| label.width()).max().unwrap_or_default().min(usable);
        let per_row = (usable + GAP) / (width + GAP);
        let per_page = per_row * room.rows.saturating_sub(1).clamp(1, MOST_ROWS);
        let first = page % self.0.len().div_ceil(per_page).max(1) * per_page;
        let shown = &self.0[first..self.0.len().min(first + per_page)];
        let height = shown.len().div_ceil(per_row);
        let row = |row: usize| {
            let cells = shown.iter().skip(row).step_by(height).map(|label| cell(label, width));
            cells.collect::<String>().trim_end().to_owned()
        };
        let mut rows: Vec<String> = (0..height).map(row).collect();
        if shown.len() < self.0.len() {
            let count = format!("{}–{} of {} · Tab shows more", first + 1, first + shown.len(), self.0.len());
            let count = cell(&count, usable).trim_end().to_owned();
            rows.push(if colour { Role::Comment.style().paint(count).to_string() } else { count });
        }
        rows
    }
}

/// The label after a gap, cut or padded to this width.
fn cell(label: &str, width: usize) -> String {
    let mut text = visible(label);
    if text.width() > width {
        let mut used = 1;
        let fits = |c: &char| {
            used += c.width().unwrap_or_default();
            used <= width
        };
        text = text.chars().take_while(fits).chain(['…']).collect();
    }
    [" ".repeat(GAP), text.clone(), " ".repeat(width.saturating_sub(text.width()))].concat()
}
