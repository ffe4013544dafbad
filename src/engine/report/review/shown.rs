//! As much of the redacted files as a page can hold.

use serde_json::{Value as Json, json};

use super::excerpt::{Cursor, Folds};
use super::withheld::Screen;
use crate::engine::text::printable;

/// In bytes, for all files together.
const ROOM: usize = 8_000_000;

#[derive(Default)]
pub struct ShownLog {
    files: Vec<ShownFile>,
    /// At most `ROOM`.
    used: usize,
}

#[derive(Default)]
struct ShownFile {
    path: Vec<u8>,
    /// The file's start.
    text: Vec<u8>,
    size: usize,
    /// How many of the original's lines have ended.
    lines: usize,
    /// A line of the original, and how many after it went into one pseudonym.
    folds: Vec<(usize, usize)>,
}

impl ShownLog {
    pub fn start(&mut self, path: &[u8]) {
        self.files.push(ShownFile { path: path.to_vec(), ..ShownFile::default() });
    }

    /// The current file's index, and its current line.
    pub fn position(&self) -> (usize, usize) {
        (self.files.len().saturating_sub(1), self.files.last().map_or(0, |file| file.lines) + 1)
    }

    pub fn add(&mut self, text: &[u8], folds: &Folds, mut cursor: Cursor) {
        let Some(file) = self.files.last_mut() else { return };
        let room = ROOM - self.used;
        let shown = match text.get(..room).filter(|_| text.len() > room) {
            Some(part) => &part[..part.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)],
            None => text,
        };
        self.used += text.len().min(room);
        file.text.extend_from_slice(shown);
        file.size += text.len();
        let folds = folds.0.iter().take_while(|fold| fold.0 < shown.len());
        file.folds.extend(folds.filter_map(|&(at, lines)| Some((cursor.line_at(at)?, lines))));
        file.lines = cursor.line_at(text.len()).map_or(0, |line| line - 1);
    }

    /// Also counts the places that the screen covers.
    pub fn report(&self, screen: &Screen) -> (Vec<Json>, usize) {
        let mut exposed = 0;
        let report = |file: &ShownFile| {
            let (text, covered) = screen.cover(&file.text);
            exposed += covered;
            json!({
                "name": screen.cover(printable(&file.path).as_bytes()).0,
                "text": text,
                "size": file.size,
                "shownSize": file.text.len(),
                "folds": file.folds,
            })
        };
        (self.files.iter().map(report).collect(), exposed)
    }
}
