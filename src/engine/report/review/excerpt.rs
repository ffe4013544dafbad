//! A piece of a redacted line, with the number that the line has in the original.

use memchr::memchr_iter;
use serde_json::{Value as Json, json};

use super::withheld::Screen;
use crate::engine::rewrite::Redacted;
use crate::engine::text::{Span, ahead, byte_at, line_end, line_start, skip};

/// How many bytes an excerpt has on each side.
const BESIDE: usize = 90;

fn line_ends(text: &[u8]) -> usize {
    memchr_iter(b'\n', text).count()
}

/// Where a pseudonym took the place of several lines, and how many line ends went with them.
#[derive(Default)]
pub struct Folds(pub Vec<(usize, usize)>);

impl Folds {
    pub fn of(redacted: &Redacted) -> Folds {
        let changes = redacted.changes.iter();
        let folds = changes.map(|(change, new)| (new.start, line_ends(&redacted.raw[change.span.clone()])));
        Folds(folds.filter(|&(_, lines)| lines > 0).collect())
    }
}

/// Moves forwards through a redacted chunk, and counts the original's lines.
#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a [u8],
    /// Those that have not been passed.
    folds: &'a [(usize, usize)],
    at: usize,
    file: usize,
    /// A file's name has none.
    line: Option<usize>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], folds: &'a Folds, file: usize, line: Option<usize>) -> Cursor<'a> {
        Cursor { text, folds: &folds.0, at: 0, file, line }
    }

    pub fn line_at(&mut self, at: usize) -> Option<usize> {
        let (passed, folds) = self.folds.split_at(self.folds.partition_point(|fold| fold.0 < at));
        let folded: usize = passed.iter().map(|fold| fold.1).sum();
        self.line = self.line.map(|line| line + folded + line_ends(&self.text[self.at.min(at)..at]));
        (self.folds, self.at) = (folds, self.at.max(at));
        self.line
    }

    pub fn excerpt(&mut self, span: Span) -> Excerpt {
        let text = self.text;
        let whole_character = |at| skip(ahead(text, 0, at + 3), at, |byte| byte & 0xc0 == 0x80);
        let floor = whole_character(span.start.saturating_sub(BESIDE)).min(span.start);
        let start = floor + line_start(&text[floor..], span.start - floor);
        let end = line_end(&text[..whole_character(text.len().min(span.end + BESIDE))], span.end);
        let dots = |is_cut: bool| if is_cut { "…".as_bytes() } else { b"" };
        Excerpt {
            file: self.file,
            line: self.line_at(span.start),
            before: [dots(start > 0 && text[start - 1] != b'\n'), &text[start..span.start]].concat(),
            after: [&text[span.end..end], dots(end < text.len() && byte_at(text, end) != b'\n')].concat(),
        }
    }
}

/// What stands round a pseudonym or a word.
pub struct Excerpt {
    file: usize,
    line: Option<usize>,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Excerpt {
    pub fn report(&self, screen: &Screen) -> Json {
        let (before, after) = (screen.cover(&self.before).0, screen.cover(&self.after).0);
        json!({ "file": self.file, "line": self.line, "before": before, "after": after })
    }
}
