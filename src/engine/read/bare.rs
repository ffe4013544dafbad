//! A value without quotes. Where it ends is unclear, so this offers each end that the syntax allows.

use bstr::ByteSlice;

use super::field::{Body, Field, FieldId, Fields, Link};
use super::tokens::skip_type;
use crate::engine::decode::Plain;
use crate::engine::text::{
    Span, ahead, byte_at, byte_before, is_alphanumeric, is_blank, is_digit, is_line_break, is_quote, rest,
    skip, skip_back, word_bytes,
};

const LONGEST_NAME: usize = 80;

/// What a value is, going by its syntax.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Quoted,
    Literal,
    /// `a.b.c` or `f(`, where code may stand.
    Expression,
    /// A map, a list, a flag, or the rest of a path such as `a::b`.
    Syntax,
}

/// A `&`, `;` or `,` that may end a value, or be part of it.
pub struct Break {
    /// The key that seems to follow.
    pub next_key: Option<Span>,
    /// Whether the same sign stands before this value's own key.
    pub repeats: bool,
}

pub struct Bare<'a> {
    view: &'a Plain<'a>,
    /// Ends with the string that holds the value.
    text: &'a [u8],
    field: &'a Field,
    in_brackets: bool,
    start: usize,
}

impl<'a> Bare<'a> {
    pub(super) fn new(view: &'a Plain<'a>, fields: &'a Fields, id: FieldId) -> Self {
        let (field, value) = (&fields[id], fields[id].value());
        let is_bracket = |parent: &Field| {
            b"{[(".contains(&byte_at(view.text(), skip_type(view.text(), parent.value().start)))
        };
        let in_brackets = field.parent().is_some_and(|parent| is_bracket(&fields[parent]));
        Bare { view, text: &view.text()[..value.end], field, in_brackets, start: value.start }
    }

    /// The name before the value's bracket: `cty.StringVal`, `[]string`.
    pub fn type_name(&self) -> Span {
        self.start..skip_type(self.text, self.start)
    }

    /// Whether a blank parts the value from its separator.
    pub fn is_spaced(&self) -> bool {
        is_blank(byte_before(self.text, self.start))
    }

    /// Whether the key is the first thing in its line or string, but for what a logger put there.
    pub fn stands_first(&self) -> bool {
        let key = self.field.key().start;
        let before = &self.text[key.saturating_sub(LONGEST_NAME)..key];
        let word = before.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
        let is_prefix = word == b"export"
            || word.last().is_none_or(|last| b"]|>".contains(last) || !last.is_ascii())
            || (word.first().is_some_and(u8::is_ascii_digit) && word.contains(&b':'));
        self.field.leads || (before.ends_with(b" ") && is_prefix && !self.in_brackets)
    }

    /// The key of another field that stands where the value would: `Token: Timeout:10`, `a= b=3`.
    pub fn next_key(&self) -> Option<(Span, Link)> {
        let name =
            self.start..skip(ahead(self.text, 0, self.start + LONGEST_NAME), self.start, word_bytes!(b"_.@"));
        match rest(self.text, name.end) {
            _ if name.is_empty() || !self.is_spaced() => None,
            [b':', ..] => Some((name, Link::Colon)),
            [b'=', next, ..] if *next != b'=' && !next.is_ascii_whitespace() => Some((name, Link::Equals)),
            _ => None,
        }
    }

    /// Up to the first blank, or the first break that `ends` accepts.
    pub fn word(&self, ends: impl Fn(Break) -> bool) -> Span {
        let (text, key) = (self.text, self.field.key());
        let percents = self.view.depth(self.start.saturating_sub(1)).percents;
        let is_encoded = |at: usize| self.view.depth(at).percents > percents;
        let is_item = self.field.link == Link::Item;
        let is_json = self.in_brackets
            && (is_item || (is_quote(byte_at(text, key.end)) && self.field.link == Link::Colon));
        let stops = |&at: &usize| match text[at] {
            b'\n' | b'\r' => true,
            // `%1c` in a password was read as a control character.
            ..=b' ' => !is_encoded(at),
            b',' | b'}' | b']'
                if is_json
                    && text[self.start..at].iter().take(40).all(|&byte| word_bytes!(b".+-_")(byte)) =>
            {
                true
            }
            b'&' | b';' | b',' => !is_encoded(at) && ends(self.break_at(at)),
            b'<' => byte_at(text, at + 1) == b'/',
            _ => false,
        };
        self.trimmed((self.start..text.len()).find(stops).unwrap_or(text.len()))
    }

    fn break_at(&self, at: usize) -> Break {
        let (text, near) = (self.text, ahead(self.text, 0, at + LONGEST_NAME));
        let end =
            skip(near, at + 1, |byte| word_bytes!(b"_.-[]")(byte) || (byte == b' ' && text[at] == b';'));
        let is_named = byte_at(near, end) == b'=' || (byte_at(near, end) == b':' && text[at] == b',');
        let joiner = match byte_before(text, self.field.key().start) {
            b'?' => b'&',
            other => other,
        };
        Break { next_key: is_named.then_some(at + 1..end), repeats: text[at] == joiner }
    }

    /// Up to the end of the line, a comment, or the first further key that `ends` accepts.
    pub fn line(&self, ends: impl Fn(Span) -> bool) -> Span {
        let text = self.text;
        let precedes_key = |at: usize| {
            let name = at + 1..skip(text, at + 1, word_bytes!(b"_.@-"));
            !name.is_empty()
                && b":=".contains(&byte_at(text, name.end))
                && !b";,".contains(&text[at - 1])
                && ends(name)
        };
        let stops = |&at: &usize| match text[at] {
            b' ' => rest(text, at).starts_with(b" # ") || precedes_key(at),
            b'\t' => false,
            byte => byte < b' ',
        };
        self.trimmed((self.start..text.len()).find(stops).unwrap_or(text.len()))
    }

    /// Whether nothing but punctuation follows `end` on its line.
    pub fn ends_line(&self, end: usize) -> bool {
        let next = skip(self.text, end, |byte| b" \t,;".contains(&byte));
        is_line_break(byte_at(self.text, next)) || (next > end && byte_at(self.text, next) == b'#')
    }

    /// Drops the punctuation and the closing brackets that belong to the text around a value.
    fn trimmed(&self, end: usize) -> Span {
        let value = &self.text[self.start..end];
        let has_stray_quote = value.iter().filter(|&&byte| is_quote(byte)).count() % 2 == 1;
        let is_around = |byte: u8| b")]},;:` \t".contains(&byte) || (has_stray_quote && is_quote(byte));
        let tail = skip_back(value, value.len(), is_around);
        let count = |brackets: &[u8]| value[..tail].iter().filter(|byte| brackets.contains(byte)).count();
        let unclosed = if tail == value.len() { 0 } else { count(b"([{").saturating_sub(count(b")]}")) };
        let closers = value[tail..].iter().take(unclosed).take_while(|byte| b")]}".contains(byte)).count();
        self.start..self.start + tail + closers
    }

    pub fn role(&self, word: &Span) -> Role {
        let (text, value) = (self.text, &self.text[word.clone()]);
        let is_tight_colon = self.field.link == Link::Colon && !self.is_spaced();
        match value {
            [b'-', ..] if self.field.link == Link::Flag || self.field.link == Link::Item => Role::Syntax,
            [b':' | b'/', ..] if is_tight_colon => Role::Syntax,
            _ if self.field.body != Body::Bare && self.opens_object() => Role::Syntax,
            _ if self.field.body == Body::Call && self.is_call(value) => Role::Expression,
            [first, ..] if (first.is_ascii_alphabetic() || *first == b'_') && value.contains(&b'.') => {
                let is_traversal = value.iter().all(|&byte| word_bytes!(b"_-.[]\"*")(byte));
                let is_hcl = self.field.link == Link::Equals && self.is_spaced();
                let is_code = is_hcl || b",;)".contains(&byte_at(text, word.end));
                let has_number =
                    value.split_str(".").any(|step| step.first().is_none_or(|&byte| is_digit(byte)));
                if is_traversal && is_code && !has_number { Role::Expression } else { Role::Literal }
            }
            _ => Role::Literal,
        }
    }

    /// `Winter(2024)!` is no call.
    fn is_call(&self, value: &[u8]) -> bool {
        let (name, arguments) = value.split_at(self.type_name().len().min(value.len()));
        let is_function = name.first().is_some_and(u8::is_ascii_lowercase) || name.contains(&b'.');
        is_function
            && !is_digit(byte_at(arguments, 1))
            && !arguments.windows(2).any(|two| two[0] == b')' && !b").,[".contains(&two[1]))
    }

    /// Whether a map, a list or a struct starts here, as opposed to a password with a bracket in it.
    fn opens_object(&self) -> bool {
        let (text, name) = (self.text, self.type_name());
        let (inner, after_word) = (byte_at(text, name.end + 1), skip(text, name.end + 1, is_alphanumeric));
        match self.field.body {
            Body::Call => name.is_empty() && byte_at(text, after_word) == b'=',
            _ => {
                inner.is_ascii_whitespace()
                    || b"\"'{}[]".contains(&inner)
                    || byte_at(text, after_word) == b':'
                    || text[name.clone()].contains(&b']')
                    || name.is_empty() && self.field.body == Body::List
            }
        }
    }
}
