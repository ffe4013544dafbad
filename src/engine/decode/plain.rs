//! A text with its escapes undone, and the map back to the bytes as they were written.

use std::borrow::Cow;

use super::escapes::{Escape, Escapes, FIRST_BYTES, Meaning};
use crate::engine::text::{Span, byte_at, byte_before};
use crate::engine::wide;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How deeply a byte was escaped. It tells a quote that ends a string from one inside it, and an
/// `&` between form fields from one in a password.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Depth {
    escapes: u8,
    pub percents: u8,
}

impl Depth {
    pub fn total(self) -> u8 {
        self.escapes.saturating_add(self.percents)
    }

    pub(super) fn escaped(self, levels: u32) -> Depth {
        Depth { escapes: self.escapes.saturating_add(levels as u8), ..self }
    }

    pub(super) fn percent_encoded(self) -> Depth {
        Depth { percents: self.percents.saturating_add(1), ..self }
    }
}

/// One undone escape. Offsets fit 32 bits because a record's size is limited.
struct Edit {
    at: u32,
    /// Bytes of plain text; none for a colour code.
    length: u8,
    depth: Depth,
    raw_start: u32,
    raw_end: u32,
}

impl Edit {
    fn end(&self) -> usize {
        self.at as usize + usize::from(self.length)
    }
}

pub struct Plain<'a> {
    raw: &'a [u8],
    text: Cow<'a, [u8]>,
    /// Ascending in both texts. Between two edits the texts are equal.
    edits: Vec<Edit>,
    /// For each byte up to the last edit, since the reader asks at every quote.
    depths: Vec<u8>,
}

impl<'a> Plain<'a> {
    pub fn new(raw: &'a [u8]) -> Self {
        let mut builder = PlainWriter { raw, text: Vec::new(), edits: Vec::new(), copied: 0 };
        if raw.starts_with(BYTE_ORDER_MARK) {
            let (end, meaning) = (BYTE_ORDER_MARK.len(), Meaning::Nothing);
            builder.push(Escape { start: 0, end, meaning, depth: Depth::default() });
        }
        let mut escapes = Escapes::new(raw);
        for start in wide::find_all(FIRST_BYTES, raw) {
            if start >= builder.copied
                && let Some(escape) = escapes.read(start).filter(|escape| escape.start >= builder.copied)
            {
                builder.push(escape);
            }
        }
        builder.finish()
    }

    pub fn raw(&self) -> &'a [u8] {
        self.raw
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn depth(&self, at: usize) -> Depth {
        let both = self.depths.get(at).copied().unwrap_or(0);
        Depth { escapes: both & 0xf, percents: both >> 4 }
    }

    /// The plain offset of a raw one that lies in no escape.
    pub fn to_plain(&self, raw_at: usize) -> usize {
        let before = &self.edits[..self.edits.partition_point(|edit| edit.raw_end as usize <= raw_at)];
        before.last().map_or(raw_at, |edit| edit.end() + raw_at - edit.raw_end as usize)
    }

    /// The raw bytes that spell `span`. An escape is never cut, and colour codes at either edge
    /// stay outside.
    pub fn to_raw(&self, span: &Span) -> Span {
        self.raw_of(span.start).start..self.raw_of(span.end.max(span.start + 1) - 1).end
    }

    /// Raw offsets of the letters that were read as escapes, though in `CORP\nora` one is not.
    pub fn escaped_letters(&self) -> impl Iterator<Item = usize> {
        let last_bytes = self.edits.iter().map(|edit| edit.raw_end as usize - 1);
        last_bytes.filter(|&at| self.raw[at].is_ascii_alphabetic() && byte_before(self.raw, at) == b'\\')
    }

    fn raw_of(&self, at: usize) -> Span {
        let start = match self.edit_before(at) {
            Some(edit) if at < edit.end() => return edit.raw_start as usize..edit.raw_end as usize,
            Some(edit) => edit.raw_end as usize + at - edit.end(),
            None => at,
        };
        start..(start + 1).min(self.raw.len())
    }

    fn edit_before(&self, at: usize) -> Option<&Edit> {
        self.edits[..self.edits.partition_point(|edit| edit.at as usize <= at)].last()
    }
}

struct PlainWriter<'a> {
    raw: &'a [u8],
    text: Vec<u8>,
    edits: Vec<Edit>,
    /// The raw offset up to which `text` is complete.
    copied: usize,
}

impl<'a> PlainWriter<'a> {
    fn push(&mut self, mut escape: Escape) {
        self.text.reserve(self.raw.len() - self.copied);
        self.text.extend_from_slice(&self.raw[self.copied..escape.start]);
        self.absorb_encoded_backslash(&mut escape);
        let at = self.text.len();
        match escape.meaning {
            Meaning::Nothing => {}
            Meaning::Byte(byte) => self.text.push(byte),
            Meaning::Char(c) => self.text.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        self.edits.push(Edit {
            at: at as u32,
            length: (self.text.len() - at) as u8,
            depth: escape.depth,
            raw_start: escape.start as u32,
            raw_end: escape.end as u32,
        });
        self.copied = escape.end;
    }

    /// `%5C%22` is `\"`, and so one quote.
    fn absorb_encoded_backslash(&mut self, escape: &mut Escape) {
        let absorbs = matches!(escape.meaning, Meaning::Byte(b'"' | b'\\'))
            && byte_at(self.raw, escape.start) == b'%'
            && self.text.last() == Some(&b'\\');
        let adjoins = |edit: &mut Edit| edit.raw_end as usize == escape.start && edit.length == 1;
        if absorbs && let Some(backslash) = self.edits.pop_if(adjoins) {
            self.text.pop();
            escape.start = backslash.raw_start as usize;
            escape.depth = backslash.depth.escaped(1);
        }
    }

    fn finish(mut self) -> Plain<'a> {
        let text = if self.edits.is_empty() {
            Cow::Borrowed(self.raw)
        } else {
            self.text.extend_from_slice(&self.raw[self.copied..]);
            Cow::Owned(self.text)
        };
        let mut depths = vec![0; self.edits.last().map_or(0, Edit::end)];
        for edit in &self.edits {
            depths[edit.at as usize..edit.end()]
                .fill(edit.depth.escapes.min(0xf) | edit.depth.percents.min(0xf) << 4);
        }
        Plain { raw: self.raw, text, edits: self.edits, depths }
    }
}

#[cfg(test)]
mod tests {
    use bstr::ByteSlice;

    use super::*;

    fn plain(raw: &str) -> String {
        Plain::new(raw.as_bytes()).text().to_str_lossy().into_owned()
    }

    #[test]
    fn every_spelling_of_a_value_has_one_plain_form() {
        let value = r#"p"a<s&s%w\ord"#;
        for spelling in [
            value,
            r#"p\"a\u003cs\u0026s%w\\ord"#,
            r#"p\\\"a\\u003cs\\u0026s%w\\\\ord"#,
            "p%22a%3Cs%26s%25w%5Cord",
            "p%5C%22a%253Cs%2526s%25w%5C%5Cord",
            r"p&quot;a&lt;s\u0026amp;s%w\ord",
        ] {
            assert_eq!(plain(spelling), value, "{spelling}");
        }
    }

    #[test]
    fn windows_names_keep_their_backslashes() {
        assert_eq!(plain(r"C:\Users\nora\temp"), r"C:\Users\nora\temp");
        assert_eq!(plain(r#""C:\\temp\\new\nnext""#), "\"C:\\temp\\new\nnext\"");
        assert_eq!(plain(r"C:\Users\u730418"), r"C:\Users\u730418");
        assert_eq!(plain(r"as corp\u730418"), r"as corp\u730418");
        assert_eq!(plain(r"for user 'CORP\nlind'"), r"for user 'CORP\nlind'");
        assert_eq!(plain(r"printf 'EOF\ndone'"), "printf 'EOF\ndone'");
        assert_eq!(plain(r"as CORP\tnovak"), r"as CORP\tnovak");
    }

    #[test]
    fn spans_map_back_to_whole_escapes_without_outer_colour_codes() {
        let raw = b"\x1b[1ma%40b\x1b[0m.";
        let view = Plain::new(raw);
        assert_eq!(view.text(), b"a@b.");
        assert_eq!(&raw[view.to_raw(&(0..3))], b"a%40b");
    }
}
