//! What a logger or a diff puts in front of a line's own text.

use std::sync::LazyLock;

use super::pattern::Pattern;
use crate::engine::text::{ahead, byte_at, is_blank, line_end, line_start_within, skip};

const LONGEST_PREFIX: usize = 256;

static LOG_PREFIX: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("log-prefix"));

/// Where the line at `line` starts once its timestamp, level, source and border are passed.
pub fn content_start(text: &[u8], line: usize) -> usize {
    let head = ahead(text, line, LONGEST_PREFIX);
    line + LOG_PREFIX.regex().find(head).map_or(0, |prefix| prefix.end())
}

/// A line of an indented document.
#[derive(Clone, Copy)]
pub struct Line {
    pub start: usize,
    /// After the prefix, the indentation, and any marks of a list or a diff.
    pub text: usize,
    pub end: usize,
    pub column: usize,
    /// Whether a dash just before the text starts an item of a list.
    pub is_item: bool,
}

impl Line {
    pub fn at(text: &[u8], start: usize) -> Line {
        let content = content_start(text, start);
        let mut at = skip(text, content, is_blank);
        let is_mark = |at: usize| match byte_at(text, at) {
            b'+' | b'-' | b'~' | b'!' => is_blank(byte_at(text, at + 1)),
            _ => false,
        };
        while is_mark(at) {
            at = skip(text, at + 1, is_blank);
        }
        let end = line_end(text, at);
        let is_item = text[content..at].ends_with(b"- ");
        Line { start, text: at, end, column: at - content, is_item }
    }

    /// The line whose text starts at `at`, if one does.
    pub fn starting_with(text: &[u8], at: usize) -> Option<Line> {
        let start = line_start_within(text, at, LONGEST_PREFIX)?;
        (Line::at(&text[..at], start).text == at).then(|| Line::at(text, start))
    }

    pub fn next(&self, text: &[u8]) -> Option<Line> {
        (self.end + 1 < text.len()).then(|| Line::at(text, self.end + 1))
    }

    pub fn content<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        text[self.text..self.end].trim_ascii_end()
    }
}
