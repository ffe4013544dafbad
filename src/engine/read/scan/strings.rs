//! Quoted strings: as a key's value, or after a word in a sentence.

use super::{Opening, Scanner};
use crate::engine::read::field::{Body, Field, FieldId, Fields, Link};
use crate::engine::read::tokens::{self, key_ending_at};
use crate::engine::text::{Span, byte_at, is_alphanumeric, is_quote, rest};

impl Scanner<'_> {
    /// Gives the inside of the string if it needs reading, and where to go on.
    pub(super) fn quote(&mut self, fields: &mut Fields, at: usize) -> (Option<Span>, usize) {
        let (text, sort) = (self.text, usize::from(self.text[at] == b'"'));
        let awaited =
            self.awaited.filter(|&id| fields[id].body == Body::Bare && fields[id].value().start == at);
        let follows_word = at > self.line_start && is_alphanumeric(text[at - 1]) && text[at - 1] != b'b';
        if awaited.is_none() && (follows_word || at < self.unclosed_up_to[sort]) {
            return (None, at + 1);
        }
        let (end, is_closed) = tokens::string_end(self.view, text, at);
        if !is_closed && awaited.is_none() {
            self.unclosed_up_to[sort] = end;
            return (None, at + 1);
        }
        let (inside, mut next) = (at + 1..end, end + usize::from(is_closed));
        self.string = inside.clone();
        fields.strings.push([inside.end as u32, inside.start as u32]);
        if let Some(id) = awaited.or_else(|| self.mention(fields, at)) {
            fields.all[id].set_value(inside.clone(), Body::Quoted);
            let is_change = matches!(rest(text, next), [b' ', b'-' | b'=', b'>', b' ', ..]);
            if !is_closed && !is_quote(byte_at(text, end)) {
                self.opening = Some((id, Opening::Quote(text[at])));
            } else if is_change && matches!(fields[id].link, Link::Equals | Link::Colon) {
                let changed = fields.push(fields[id].clone(), fields[id].parent());
                next = self.begin_value(fields, changed, next + " -> ".len());
            }
        }
        let has_syntax = self.syntax.first_in(inside.clone()) < inside.end;
        (has_syntax.then_some(inside), next)
    }

    /// The field of a string that follows a word: `namespace "x"`, or `var.token is "x"`.
    fn mention(&mut self, fields: &mut Fields, quote: usize) -> Option<FieldId> {
        let word_before = |at: usize| {
            (at > self.line_start && self.text[at - 1] == b' ')
                .then(|| key_ending_at(self.text, self.line_start, at - 1))
                .filter(|word| !word.is_empty())
        };
        let word = word_before(quote)?;
        let (key, link) = match &self.text[word.clone()] {
            b"is" | b"was" => (word_before(word.start)?, Link::Equals),
            _ => (word, Link::Mention),
        };
        Some(fields.push(Field::new(key, link, 0..0, Body::Quoted), None))
    }
}
