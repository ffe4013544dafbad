//! Turns offsets in chunks into lines and columns of the whole input.

use std::ops::Range;

use bstr::ByteSlice;

use crate::engine::drive::Engine;
use crate::engine::model::Kind;
use crate::engine::rewrite::Redacted;

/// A stretch of the input that redaction replaces. It does not hold the value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    kind: Kind,
    rule: String,
    pub(crate) start: Position,
    pub(crate) end: Position,
}

impl Finding {
    /// What the value is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The id of the rule that found the value, here or elsewhere in the input.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The line on which it starts, from 1.
    pub fn line(&self) -> usize {
        self.start.line
    }

    /// The character of that line at which it starts, from 1.
    pub fn column(&self) -> usize {
        self.start.column
    }

    /// Its bytes in the input; for gzip or UTF-16, in the text that the input holds.
    pub fn range(&self) -> Range<usize> {
        self.start.offset..self.end.offset
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    offset: usize,
    pub line: usize,
    pub column: usize,
}

/// Follows one input, chunk by chunk.
pub struct Locator(Position);

impl Default for Locator {
    fn default() -> Locator {
        Locator(Position { offset: 0, line: 1, column: 1 })
    }
}

impl Locator {
    pub fn findings(&mut self, engine: &Engine, redacted: &Redacted) -> Vec<Finding> {
        let mut passed = 0;
        let mut pass_to = |at: usize| self.pass(&redacted.raw[std::mem::replace(&mut passed, at)..at]);
        let changes = redacted.changes.iter().map(|(change, _)| Finding {
            kind: change.value.kind,
            rule: engine.rule_id(change).to_owned(),
            start: pass_to(change.span.start),
            end: pass_to(change.span.end),
        });
        let findings = changes.collect();
        pass_to(redacted.raw.len());
        findings
    }

    fn pass(&mut self, text: &[u8]) -> Position {
        let Position { offset, line, column } = self.0;
        let (column, last_line) = text.rsplit_once_str("\n").map_or((column, text), |(_, last)| (1, last));
        let line = line + memchr::memchr_iter(b'\n', text).count();
        self.0 = Position { offset: offset + text.len(), line, column: column + last_line.chars().count() };
        self.0
    }
}
