//! What the reader gives: one flat list of fields, whatever the syntax was.

use std::cell::OnceCell;

use crate::engine::text::Span;

/// A field's place in [`Fields`].
pub type FieldId = usize;

const NONE: u32 = u32::MAX;

/// What ties a value to its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// An item of a list. Its key, if any, is the item before it: `["--token", "x"]`.
    Item,
    /// `key=value`, `key = value`, `key => value`, `key is "value"`
    Equals,
    /// `key: value`, `key:value`
    Colon,
    /// `--key value`
    Flag,
    /// `<key>value</key>`
    Element,
    /// `key {` and `key "label" {`
    Header,
    /// `key "value"`, in a sentence.
    Mention,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Both ends are sure.
    Quoted,
    /// Only the start is sure; [`super::Bare`] offers the ends.
    Bare,
    /// Nothing follows on the line. What lies below may be its children.
    Below,
    /// A heredoc or a block scalar.
    Lines,
    /// Children between braces or tags, or at one indentation.
    Object,
    List,
    /// Children between parentheses.
    Call,
    /// A label of an HCL block, whose one child is the next label.
    Label,
}

/// Offsets fit 32 bits because a record's size is limited.
#[derive(Clone, Debug)]
pub struct Field {
    key: [u32; 2],
    value: [u32; 2],
    parent: u32,
    pub link: Link,
    pub body: Body,
    /// Whether it is the first thing on its line, once the frame is off.
    pub leads: bool,
}

impl Field {
    pub(super) fn new(key: Span, link: Link, value: Span, body: Body) -> Field {
        Field { key: narrow(key), value: narrow(value), parent: NONE, link, body, leads: false }
    }

    pub fn key(&self) -> Span {
        self.key[0] as usize..self.key[1] as usize
    }

    /// Unless it is quoted, this runs on to the end of the text or of the string that holds it.
    pub fn value(&self) -> Span {
        self.value[0] as usize..self.value[1] as usize
    }

    pub fn parent(&self) -> Option<FieldId> {
        (self.parent != NONE).then_some(self.parent as usize)
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self.body, Body::Quoted | Body::Bare | Body::Lines)
    }

    pub(super) fn set_key(&mut self, key: Span) {
        self.key = narrow(key);
    }

    pub(super) fn set_value(&mut self, value: Span, body: Body) {
        (self.value, self.body) = (narrow(value), body);
    }

    pub(super) fn set_parent(&mut self, parent: Option<FieldId>) {
        self.parent = parent.map_or(NONE, |parent| parent as u32);
    }
}

fn narrow(span: Span) -> [u32; 2] {
    [span.start as u32, span.end as u32]
}

/// In the order of their values.
#[derive(Default)]
pub struct Fields {
    pub(super) all: Vec<Field>,
    /// The end and the start of each string.
    pub(super) strings: Vec<[u32; 2]>,
    /// For each field, its first child and its next sibling. Most texts never need them.
    links: OnceCell<Vec<[u32; 2]>>,
}

impl Fields {
    pub(super) fn push(&mut self, mut field: Field, parent: Option<FieldId>) -> FieldId {
        field.set_parent(parent);
        self.all.push(field);
        self.all.len() - 1
    }

    pub fn iter(&self) -> impl Iterator<Item = (FieldId, &Field)> {
        self.all.iter().enumerate()
    }

    /// The fields whose values start at `at` or later.
    pub fn from(&self, at: usize) -> impl Iterator<Item = (FieldId, &Field)> {
        let first = self.all.partition_point(|field| field.value().start < at);
        (first..).zip(&self.all[first..])
    }

    /// The fields that were read before this one, nearest first.
    pub fn before(&self, id: FieldId) -> impl Iterator<Item = (FieldId, &Field)> {
        self.all[..id].iter().enumerate().rev()
    }

    pub fn children(&self, id: FieldId) -> impl Iterator<Item = FieldId> {
        let links = self.links();
        let known = |link: u32| (link != NONE).then_some(link as usize);
        std::iter::successors(known(links[id][0]), move |&child| known(links[child][1]))
    }

    /// Visits each scalar at or below `root`, except at or below a field that is not `wanted`.
    pub fn leaves(&self, root: FieldId, mut wanted: impl FnMut(FieldId) -> bool) -> Vec<FieldId> {
        let (mut leaves, mut pending) = (Vec::new(), vec![root]);
        while let Some(id) = pending.pop() {
            if self[id].is_scalar() {
                leaves.push(id);
            } else {
                pending.extend(self.children(id).filter(|&child| wanted(child)));
            }
        }
        leaves.sort_unstable();
        leaves
    }

    /// The field whose key holds `at`, or starts just after the quote there.
    pub fn with_key_at(&self, at: usize) -> Option<FieldId> {
        let holds = |field: &Field| field.key().start <= at + 1 && at < field.key().end;
        self.from(at).take(4).find(|(_, field)| holds(field)).map(|(id, _)| id)
    }

    /// Whether the quote at `quote` closes a string that holds `inside`.
    pub fn closes_string(&self, quote: usize, inside: usize) -> bool {
        let first = self.strings.partition_point(|&[end, _]| (end as usize) < quote);
        self.strings.get(first).is_some_and(|&[end, start]| end as usize == quote && start as usize <= inside)
    }

    fn links(&self) -> &[[u32; 2]] {
        self.links.get_or_init(|| {
            let mut links = vec![[NONE; 2]; self.all.len()];
            for (id, field) in self.all.iter().enumerate().rev() {
                if let Some(parent) = field.parent() {
                    links[id][1] = std::mem::replace(&mut links[parent][0], id as u32);
                }
            }
            links
        })
    }
}

impl std::ops::Index<FieldId> for Fields {
    type Output = Field;

    fn index(&self, id: FieldId) -> &Field {
        &self.all[id]
    }
}
