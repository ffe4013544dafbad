//! Reads one line as JSON tokens. No token spans lines, so this needs nothing of the document.

use serde::de::IgnoredAny;

use crate::engine::text::{Span, byte_at, skip};

/// The inside of a string, or a whole number or literal.
pub struct Scalar {
    pub span: Span,
    pub is_string: bool,
}

/// The scalars of a line, in order.
#[derive(Clone)]
pub struct Scalars<'a> {
    /// Up to the end of the line.
    text: &'a [u8],
    at: usize,
}

impl<'a> Scalars<'a> {
    /// None unless the line is nothing but JSON.
    pub fn of_line(raw: &'a [u8], line: Span) -> Option<Self> {
        let scalars = Scalars { text: &raw[..line.end], at: line.start };
        let (before, line) = scalars.text.split_at(line.start);
        let mut reader = scalars.clone();
        reader.by_ref().for_each(drop);
        let is_json = reader.at == reader.text.len()
            && (line.iter().any(|byte| b"\"[]{}".contains(byte)) || is_item(before, line));
        is_json.then_some(scalars)
    }

    /// Where the token at `start` ends, if what follows may follow one.
    fn token_end(&self, start: usize) -> Option<usize> {
        let mut tokens = serde_json::Deserializer::from_slice(&self.text[start..]).into_iter::<IgnoredAny>();
        tokens.next()?.ok()?;
        let end = start + tokens.byte_offset();
        b",:]}\n".contains(&byte_at(self.text, skip(self.text, end, is_space))).then_some(end)
    }
}

impl Iterator for Scalars<'_> {
    type Item = Scalar;

    fn next(&mut self) -> Option<Scalar> {
        self.at = skip(self.text, self.at, |byte| is_space(byte) || b"[]{},:".contains(&byte));
        let (start, end) = (self.at, self.token_end(self.at)?);
        let is_string = self.text[start] == b'"';
        self.at = end;
        Some(Scalar { span: if is_string { start + 1..end - 1 } else { start..end }, is_string })
    }
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

/// A number alone on its line is JSON only as an item of a list.
fn is_item(before: &[u8], line: &[u8]) -> bool {
    matches!((before.trim_ascii_end(), line), ([.., b'['], _) | ([.., b','], [b' ' | b'\t', ..]))
}
