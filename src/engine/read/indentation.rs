//! Gives the fields that lead their lines a parent, by their columns: YAML, and whatever is printed like it.

use std::collections::VecDeque;

use super::field::{Body, Field, FieldId, Fields, Link};
use super::frame::Line;
use crate::engine::text::{Span, ahead};

/// A key that comes again among this many starts another object.
const KEYS_COMPARED: usize = 16;
/// An object with no parent and more keys than this is a log whose lines only look like fields.
const MOST_KEYS_AT_THE_TOP: usize = 4096;

struct Level {
    column: usize,
    /// The field whose children stand at this column, or whose items do.
    owner: Option<FieldId>,
    /// The object that takes the next key.
    object: Option<FieldId>,
    last: FieldId,
    keys: VecDeque<Span>,
    count: usize,
    /// While each key has had a dash, those may be a diff's, and start no new item.
    has_undashed_key: bool,
    was_sentence: bool,
}

#[derive(Default)]
pub struct Levels(Vec<Level>);

impl Levels {
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn close_beyond(&mut self, column: usize) {
        self.0.truncate(self.0.partition_point(|level| level.column <= column));
    }

    /// Whether the line would be the first under a key.
    pub fn awaits_child(&self, fields: &Fields, line: &Line) -> bool {
        self.0
            .last()
            .is_some_and(|level| level.column < line.column() && fields[level.last].body == Body::Below)
    }

    /// Whether a line with no key of its own would be an item here.
    pub fn takes_item(&self, fields: &Fields, line: &Line) -> bool {
        self.0.last().is_some_and(|level| match level.column == line.column() {
            true => level.owner.is_some() && (line.is_item || fields[level.last].link == Link::Item),
            false => fields[level.last].body == Body::Below,
        })
    }

    /// Places a line that `lead` leads, or that is prose. Says whether it joins the lines above.
    pub fn seat(&mut self, text: &[u8], fields: &mut Fields, line: &Line, lead: Option<FieldId>) -> bool {
        let column = line.column();
        self.close_beyond(column);
        let is_member = |&id: &FieldId| match fields[id].link {
            Link::Item => self.takes_item(fields, line),
            link => {
                link == Link::Colon || line.is_item || !matches!(fields[id].body, Body::Bare | Body::Quoted)
            }
        };
        let Some(id) = lead.filter(is_member) else {
            self.0.pop_if(|level| level.column == column);
            return !self.0.is_empty();
        };
        if self.0.last().is_none_or(|level| level.column < column) {
            let owner =
                self.0.last().map(|level| level.last).filter(|&last| fields[last].body == Body::Below);
            let (keys, object) = (VecDeque::new(), owner.filter(|_| !line.is_item));
            self.0.push(Level {
                column,
                owner,
                object,
                last: id,
                keys,
                count: 0,
                has_undashed_key: false,
                was_sentence: false,
            });
        }
        let is_top = self.0.len() == 1;
        let Some(level) = self.0.last_mut() else { return false };
        level.add(text, fields, line, id) || !is_top
    }
}

impl Level {
    /// Says whether the field joins an object that was there.
    fn add(&mut self, text: &[u8], fields: &mut Fields, line: &Line, id: FieldId) -> bool {
        let (key, last) = (fields[id].key(), std::mem::replace(&mut self.last, id));
        if fields[id].link != Link::Colon && (line.is_item || fields[id].link == Link::Item) {
            // In a list of arguments, a flag's value is the next item.
            let is_flags = (fields[last].link, fields[last].body) == (Link::Flag, Body::Below) && last != id;
            fields.all[id].set_parent(if is_flags { Some(last) } else { self.owner });
            return last != id;
        }
        let value = &text[fields[id].value().start.min(line.end)..line.end];
        let is_sentence =
            fields[id].body == Body::Bare && ahead(value, 0, 80).split(|&byte| byte == b' ').nth(2).is_some();
        let is_log = self.owner.is_none()
            && ((is_sentence && self.was_sentence) || self.count == MOST_KEYS_AT_THE_TOP);
        let comes_again = self.keys.iter().any(|known| text[known.clone()] == text[key.clone()]);
        let starts_object = match line.is_item {
            true => self.has_undashed_key || comes_again,
            false => self.owner.is_none() && (comes_again || is_log),
        };
        let joins = self.object.is_some() && !starts_object;
        if !joins {
            let end = line.end;
            self.object =
                Some(fields.push(Field::new(end..end, Link::Item, end..end, Body::Object), self.owner));
            (self.count, self.has_undashed_key) = (0, false);
            self.keys.clear();
        }
        fields.all[id].set_parent(self.object);
        if self.keys.len() == KEYS_COMPARED {
            self.keys.pop_front();
        }
        self.keys.push_back(key);
        self.count += 1;
        self.has_undashed_key |= !line.is_item;
        self.was_sentence = is_sentence;
        joins
    }
}
