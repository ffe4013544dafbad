//! Brackets and the tags of elements, which hold other fields.

use super::Scanner;
use crate::engine::read::field::{Body, Field, FieldId, Fields, Link};
use crate::engine::read::tokens::{self, is_key_byte, skip_type};
use crate::engine::text::{byte_at, skip, word_bytes};

/// A closer that fits none of this many open brackets is a stray one.
const CLOSER_REACH: usize = 4;
const END_TAG: u8 = b'<';

pub struct Bracket {
    pub(super) closer: u8,
    pub(super) field: FieldId,
    /// Of the opener.
    pub at: usize,
    /// The latest item, which may name the next.
    pub(super) item: Option<FieldId>,
}

impl Scanner<'_> {
    pub(super) fn open(&mut self, fields: &mut Fields, at: usize) -> usize {
        let (closer, body) = match self.text[at] {
            b'{' => (b'}', Body::Object),
            b'[' => (b']', Body::List),
            _ => (b')', Body::Call),
        };
        let starts_here = |&id: &FieldId| {
            fields[id].body == Body::Bare && skip_type(self.text, fields[id].value().start) == at
        };
        let field = self.awaited.filter(starts_here).unwrap_or_else(|| self.unnamed(fields, at));
        if matches!(&self.text[fields[field].value().start..at], b"[]byte" | b"[]uint8") && closer == b'}' {
            let end = skip(self.text, at + 1, word_bytes!(b", -"));
            fields.all[field].set_value(at + 1..end, Body::Quoted);
            return end + usize::from(byte_at(self.text, end) == closer);
        }
        fields.all[field].body = body;
        self.brackets.push(Bracket { closer, field, at, item: None });
        self.item(fields, at + 1)
    }

    /// The field of a bracket that is no key's value, though it may follow a block's header.
    fn unnamed(&mut self, fields: &mut Fields, at: usize) -> FieldId {
        let (value, mut field) = (at..self.text.len(), None);
        if self.text[at] == b'{' {
            for word in tokens::block_header(self.text, self.line_start, at) {
                let label = match field {
                    None => self.keyed(fields, word, Link::Header),
                    _ => fields.push(Field::new(word, Link::Header, 0..0, Body::Label), field),
                };
                fields.all[label].set_value(value.clone(), Body::Label);
                field = Some(label);
            }
        }
        field.unwrap_or_else(|| {
            fields.push(Field::new(at..at, Link::Item, value, Body::Object), self.container())
        })
    }

    pub(super) fn close(&mut self, fields: &mut Fields, closer: u8, at: usize) -> usize {
        let nearest = self.brackets.iter().rev().take(CLOSER_REACH).position(|open| open.closer == closer);
        let Some(nearest) = nearest else { return at + 1 };
        let Bracket { field, at: opener, .. } = self.brackets[self.brackets.len() - 1 - nearest];
        self.brackets.truncate(self.brackets.len() - 1 - nearest);
        self.awaited = None;
        // `[INFO]` and `(expand)` are most of a log's brackets, and say nothing. Once their line has ended,
        // other fields may refer to them.
        let is_word =
            |field: &Field| field.link == Link::Item && field.key().is_empty() && field.body != Body::Quoted;
        if self.brackets.is_empty()
            && opener >= self.line_start
            && fields.all.len() == field + 2
            && fields[field].value().start == opener
            && fields.all[field..].iter().all(is_word)
        {
            fields.all.truncate(field);
        }
        at + 1
    }

    pub(super) fn tag(&mut self, fields: &mut Fields, at: usize) -> usize {
        let text = self.text;
        if byte_at(text, at + 1) == b'/' {
            let closes = |open: &mut Bracket| {
                let name = &text[at + 2..skip(text, at + 2, |byte| is_key_byte(byte) || byte == b':')];
                open.closer == END_TAG && name.ends_with(&text[fields[open.field].key()])
            };
            self.brackets.pop_if(closes);
        }
        let Some((name, end)) = tokens::opening_tag(text, at) else { return at + 1 };
        let begun = |&id: &FieldId| fields[id].link == Link::Item && fields[id].value().start == at;
        if self.awaited.take().filter(begun).is_some_and(|id| id + 1 == fields.all.len()) {
            fields.all.pop();
            self.brackets.iter_mut().last().into_iter().for_each(|bracket| bracket.item = None);
        }
        if let Some(value) = tokens::element_text(self.view, text, &name, end) {
            fields.push(Field::new(name.clone(), Link::Element, value, Body::Quoted), self.container());
        } else if tokens::opens_parent(text, end) {
            let element = Field::new(name.clone(), Link::Element, end..end, Body::Object);
            let field = fields.push(element, self.container());
            self.brackets.push(Bracket { closer: END_TAG, field, at, item: None });
        }
        name.end
    }
}
