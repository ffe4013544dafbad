//! Puts together again what a wrap or a logger took apart, to be read as a text of its own.

use super::document::Outline;
use super::field::{Body, Field};
use super::wraps::Joint;
use crate::engine::decode::{Blob, Layout, Piece, Plain};
use crate::engine::text::{Span, is_blank};

pub struct Rejoined {
    /// Its bytes are raw, and so are the offsets of its pieces.
    pub blob: Blob,
    /// Whether its pieces are whole lines, between which a chunk may end.
    pub is_of_lines: bool,
}

impl Rejoined {
    fn new(is_of_lines: bool) -> Rejoined {
        Rejoined {
            blob: Blob { bytes: Vec::new(), pieces: Vec::new(), layout: Layout::Wrapped },
            is_of_lines,
        }
    }

    fn add(&mut self, view: &Plain, span: Span) {
        if !span.is_empty() {
            let (encoded, start) = (view.to_raw(&span), self.blob.bytes.len());
            self.blob.bytes.extend_from_slice(&view.raw()[encoded.clone()]);
            self.blob.pieces.push(Piece { encoded, decoded: start..self.blob.bytes.len() });
        }
    }
}

/// From each of a logger's messages to an indented one that goes on from it, in the plain text.
pub fn indented(view: &Plain, messages: &Rejoined) -> Vec<Span> {
    let pairs = messages.blob.pieces.windows(2);
    pairs
        .filter(|two| is_blank(messages.blob.bytes[two[1].decoded.start]))
        .map(|two| view.to_plain(two[0].encoded.start)..view.to_plain(two[1].encoded.start))
        .collect()
}

/// Each record that has joints, without them.
pub fn unwrapped(view: &Plain, cuts: &[usize], joints: &[Joint]) -> Vec<Rejoined> {
    let record = |joint: &Joint| cuts.partition_point(|&cut| cut <= joint.gap.start);
    let rejoin = |joints: &[Joint]| {
        let (number, mut rejoined) = (record(&joints[0]), Rejoined::new(false));
        let mut at = number.checked_sub(1).map_or(0, |number| cuts[number]);
        for joint in joints {
            rejoined.add(view, at..joint.gap.start);
            rejoined.blob.bytes.extend(joint.was_blank.then_some(b' '));
            at = at.max(joint.gap.end);
        }
        rejoined.add(view, at..cuts.get(number).copied().unwrap_or(view.text().len()));
        rejoined
    };
    joints.chunk_by(|a, b| record(a) == record(b)).map(rejoin).collect()
}

/// The lines of a document that a logger spread over its own records, one to a string:
/// `{"log":"  \"a\": 1,\n","stream":"stdout"}`.
pub fn messages(view: &Plain, outline: &Outline, fresh: usize) -> Vec<Rejoined> {
    let (text, fields) = (view.text(), &outline.fields);
    let is_line = |field: &Field| {
        let is_record = field
            .parent()
            .is_none_or(|parent| fields[parent].parent().is_none() && fields[parent].key().is_empty());
        field.body == Body::Quoted
            && !field.leads
            && !field.key().is_empty()
            && is_record
            && is_part_of_document(&text[field.value()])
    };
    let mut lines = outline.lines.iter().filter(|line| line.nesting == 0).enumerate().peekable();
    let mut messages: Vec<(usize, &Field)> = Vec::new();
    for (_, field) in
        fields.from(fresh).filter(|(_, field)| is_line(field) && view.depth(field.value().end).total() == 0)
    {
        while lines.next_if(|(_, line)| line.end < field.value().start).is_some() {}
        let number = lines.peek().map(|&(number, _)| number);
        messages.extend(
            number
                .filter(|&number| messages.last().is_none_or(|last| last.0 < number))
                .map(|number| (number, field)),
        );
    }
    let follows =
        |a: &(usize, &Field), b: &(usize, &Field)| a.0 + 1 == b.0 && text[a.1.key()] == text[b.1.key()];
    let rejoin = |run: &[(usize, &Field)]| {
        let mut rejoined = Rejoined::new(true);
        for (_, field) in run {
            let line = text[field.value()].trim_ascii_end().len();
            rejoined.add(view, field.value().start..field.value().start + line);
            rejoined.blob.bytes.push(b'\n');
        }
        rejoined
    };
    messages.chunk_by(follows).filter(|run| run.len() > 1).map(rejoin).collect()
}

/// A line with its line end, an indented or an open one, or a lone `key: value`.
fn is_part_of_document(line: &[u8]) -> bool {
    match line {
        [b' ' | b'\t' | b'}' | b']', ..] | [.., b'\n' | b'{' | b'[' | b':' | b',' | b'|'] => true,
        _ => {
            line.len() < 120
                && line.split(|&byte| byte == b' ').map(|word| word.ends_with(b":")).eq([true, false])
        }
    }
}
