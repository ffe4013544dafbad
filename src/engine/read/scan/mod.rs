//! Reads the fields on a line: pairs, flags, elements, strings and brackets.
//!
//! It never skips a bare value, since where one ends is unclear: `a: b=c` gives both `a` and `b`.

mod brackets;
mod strings;

pub use brackets::Bracket;

use super::field::{Body, Field, FieldId, Fields, Link};
use super::tokens::{self, ends_line, is_key_byte, key_ending_at, skip_notes, skip_type};
use crate::engine::decode::Plain;
use crate::engine::text::{Span, byte_at, byte_before, is_blank, is_digit, is_quote, rest, skip, skip_back};
use crate::engine::wide::Picked;

/// Where the scanner stops. A dash inside a word starts no flag.
pub fn syntax(text: &[u8]) -> Picked {
    Picked::new(*b":=\"'{[(}]),<\n\r", b'-', text)
}

/// A value that goes on over the lines below.
pub enum Opening {
    Heredoc(Span),
    BlockScalar,
    Quote(u8),
}

/// Why the scanner stopped.
pub enum Stop {
    /// This string is a text of its own; go on at the offset.
    Inner(Span, usize),
    LineEnd(usize),
}

pub struct Scanner<'a> {
    view: &'a Plain<'a>,
    syntax: &'a Picked,
    /// Ends with the string that is being read.
    text: &'a [u8],
    line_start: usize,
    pub brackets: Vec<Bracket>,
    pub opening: Option<(FieldId, Opening)>,
    /// The latest field, whose value starts here or is about to.
    awaited: Option<FieldId>,
    /// The inside of the latest string, which may turn out to be a key.
    string: Span,
    /// No quote of each sort closes before this offset.
    unclosed_up_to: [usize; 2],
}

impl<'a> Scanner<'a> {
    pub fn new(view: &'a Plain<'a>, syntax: &'a Picked, text: &'a [u8]) -> Self {
        let (brackets, unclosed_up_to) = (Vec::new(), [0; 2]);
        Scanner {
            view,
            syntax,
            text,
            line_start: 0,
            brackets,
            opening: None,
            awaited: None,
            string: 0..0,
            unclosed_up_to,
        }
    }

    pub fn start_line(&mut self, start: usize) {
        (self.line_start, self.awaited) = (start, None);
    }

    /// The field that was begun last on this line.
    pub fn last_field(&self) -> Option<FieldId> {
        self.awaited
    }

    /// Makes the item that was just begun the value of a key that ended the line before.
    pub fn adopt(&self, fields: &mut Fields, key: Option<FieldId>) {
        if let Some(item) = self.awaited.filter(|_| key.is_some()) {
            fields.all[item].set_parent(key);
        }
    }

    fn container(&self) -> Option<FieldId> {
        self.brackets.last().map(|bracket| bracket.field)
    }

    /// Reads up to `limit`, the end of the line, or a string with syntax in it.
    pub fn scan(&mut self, fields: &mut Fields, mut at: usize, limit: usize) -> Stop {
        let text = self.text;
        loop {
            at = self.syntax.first_in(at..limit);
            at = match text[..limit].get(at) {
                None | Some(b'\n' | b'\r') => return Stop::LineEnd(at),
                Some(b':' | b'=') => self.separator(fields, at),
                Some(b'"' | b'\'') => match self.quote(fields, at) {
                    (Some(inner), next) => return Stop::Inner(inner, next),
                    (None, next) => next,
                },
                Some(b'{' | b'[' | b'(') => self.open(fields, at),
                Some(b',') if self.brackets.is_empty() => at + 1,
                Some(b',') => self.item(fields, at + 1),
                Some(b'<') => self.tag(fields, at),
                Some(b'-') => self.flag(fields, at),
                Some(&closer) => self.close(fields, closer, at),
            };
        }
    }

    /// Begins the item that may stand at `at`. It becomes a keyed field if a separator follows it.
    pub fn item(&mut self, fields: &mut Fields, at: usize) -> usize {
        if ends_line(self.text, at) || b",}])#".contains(&byte_at(self.text, skip(self.text, at, is_blank))) {
            return at;
        }
        let id = fields.push(Field::new(at..at, Link::Item, at..at, Body::Bare), self.container());
        if let Some(bracket) = self.brackets.last_mut()
            && let Some(earlier) = bracket.item.replace(id).map(|earlier| &fields[earlier])
            && (earlier.link, earlier.body) == (Link::Item, Body::Quoted)
        {
            let (name, is_first) = (earlier.value(), earlier.value().start <= bracket.at + 3);
            let names = byte_at(self.text, name.start) == b'-' || (is_first && bracket.closer == b')');
            if names && self.text[name.clone()].iter().all(|&byte| is_key_byte(byte)) {
                fields.all[id].set_key(name);
            }
        }
        self.begin_value(fields, id, at)
    }

    fn begin_value(&mut self, fields: &mut Fields, id: FieldId, at: usize) -> usize {
        let (text, start) = (self.text, skip_notes(self.text, at));
        let opening = match byte_at(text, start) {
            b'<' => tokens::heredoc_tag(text, start).map(Opening::Heredoc),
            _ => tokens::opens_block_scalar(text, start).then_some(Opening::BlockScalar),
        };
        let body = match opening {
            Some(opening) => {
                self.opening = Some((id, opening));
                Body::Lines
            }
            None if ends_line(text, start) => Body::Below,
            None => Body::Bare,
        };
        fields.all[id].set_value(start..text.len(), body);
        self.awaited = Some(id);
        match body {
            Body::Lines => skip(text, start, |byte| !byte.is_ascii_whitespace()),
            _ if b"({[".contains(&byte_at(text, self.syntax.first_in(start..text.len()))) => {
                skip_type(text, start)
            }
            _ => start,
        }
    }

    /// The field for `key`: the item that was begun there, or a new one.
    fn keyed(&mut self, fields: &mut Fields, key: Span, link: Link) -> FieldId {
        let is_begun = |&id: &FieldId| fields[id].link == Link::Item && fields[id].value().start == key.start;
        let item = self.brackets.last().and_then(|bracket| bracket.item);
        let id = self.awaited.filter(is_begun).or(item.filter(is_begun)).filter(|&id| fields[id].is_scalar());
        let id =
            id.unwrap_or_else(|| fields.push(Field::new(0..0, link, 0..0, Body::Bare), self.container()));
        fields.all[id].set_key(key);
        fields.all[id].link = link;
        fields.all[id].set_parent(self.container());
        id
    }

    fn separator(&mut self, fields: &mut Fields, at: usize) -> usize {
        let text = self.text;
        let (link, length) = match rest(text, at) {
            [b':', b'/', b'/', ..] | [b'=', b'=' | b'~', b' ' | b'\n' | b'\r', ..] => return at + 2,
            [b'=', b'>', b' ' | b'"' | b'\'', ..] | [b':', b'=', b' ', ..] => (Link::Equals, 2),
            [b'=', ..] => (Link::Equals, 1),
            _ => (Link::Colon, 1),
        };
        let Some(key) = self.key_before(at) else { return at + length };
        let is_tight = link == Link::Colon && !byte_at(text, at + 1).is_ascii_whitespace();
        // As in `/user:x` on Windows.
        let is_switch = || is_blank(byte_before(text, key.start));
        // The colons of a time, an ARN or an image's name separate nothing.
        let is_inside_name = || {
            is_digit(text[key.start])
                || (byte_before(text, key.start) == b':' && !is_digit(byte_before(text, key.start - 1)))
                || text[key.start + usize::from(is_switch())..key.end].contains(&b'/')
        };
        if is_tight && key != self.string && !is_quote(byte_at(text, at + 1)) && is_inside_name() {
            return at + 1;
        }
        // In YAML, the items `- a=b` and `- a:b` are plain text, which holds a pair.
        if self.brackets.is_empty() && key != self.string && (is_tight || link == Link::Equals) {
            self.awaited = None;
        }
        let id = self.keyed(fields, key, link);
        self.begin_value(fields, id, at + length)
    }

    fn key_before(&self, separator: usize) -> Option<Span> {
        let (text, line) = (self.text, &self.text[self.line_start..]);
        let mut end = self.line_start + skip_back(line, separator - self.line_start, is_blank);
        if end > self.line_start && matches!(text[end - 1], b']' | b'`') {
            let index = skip_back(text, end - 1, is_digit);
            end = if byte_before(text, index) == b'[' { index - 1 } else { end - 1 };
        }
        if end == self.string.end + 1 && self.string.start > self.line_start {
            return Some(self.string.clone());
        }
        // Quotes that did not pair up, as in a text that was cut at its start.
        let end = end - usize::from(end > self.line_start && is_quote(text[end - 1]));
        Some(key_ending_at(text, self.line_start, end)).filter(|key| !key.is_empty())
    }

    fn flag(&mut self, fields: &mut Fields, at: usize) -> usize {
        let text = self.text;
        if at > self.line_start && !matches!(text[at - 1], b' ' | b'\t' | b'[' | b'`') {
            return at + 1;
        }
        let end = skip(text, at, is_key_byte);
        let has_name = byte_at(text, skip(text, at, |byte| byte == b'-')).is_ascii_alphabetic();
        if !has_name || !byte_at(text, end).is_ascii_whitespace() {
            return end;
        }
        let id = self.keyed(fields, at..end, Link::Flag);
        self.begin_value(fields, id, end)
    }
}
