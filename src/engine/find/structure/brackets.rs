//! Objects between brackets: JSON, HCL, and the dumps of Go and Python.

use bstr::ByteSlice;

use super::{Content, MAX_DEPTH, Node, Source};
use crate::engine::find::pairs::{closing_quote, end_of_bare, is_closed, skip_type};
use crate::engine::rules::layout::Line;
use crate::engine::text::{Span, byte_at, is_blank, is_quote, rest, skip};

fn is_opener(byte: u8) -> bool {
    matches!(byte, b'{' | b'[' | b'(')
}

fn is_closer(byte: u8) -> bool {
    matches!(byte, b'}' | b']' | b')')
}

/// The object that holds `key` on its line, and the text that was read.
pub fn object_around(source: Source, key: usize) -> (Node, Span) {
    let (text, depth) = (source.text, source.view.depth(key).total());
    let (mut nested, mut in_string, mut start) = (0, false, key);
    while start > source.floor && (in_string || text[start - 1] != b'\n') {
        start -= 1;
        match text[start] {
            b'"' if text[key] != b'"' || source.view.depth(start).total() <= depth => in_string = !in_string,
            b'\n' if source.view.depth(start).total() == 0 => break,
            _ if in_string => {}
            byte if is_closer(byte) => nested += 1,
            byte if is_opener(byte) && nested > 0 => nested -= 1,
            byte if is_opener(byte) => {
                let (object, end) = read(source, start, 0);
                return (object, start..end);
            }
            _ => {}
        }
    }
    (Node::block(Vec::new()), start..key)
}

/// The block whose bracket is at `open`, and where it ends.
pub fn read(source: Source, open: usize, depth: usize) -> (Node, usize) {
    let text = source.text;
    let (mut children, mut at) = (Vec::new(), open + 1);
    loop {
        at = skip_gap(text, at);
        if at >= text.len() || depth == MAX_DEPTH || is_cut_off(source, at) {
            return (Node::block(children), text.len().min(at));
        }
        if is_closer(text[at]) {
            return (Node::block(children), at + 1);
        }
        let (mut node, end) = item(source, at, depth, true);
        at = skip(text, end, is_blank);
        if matches!(byte_at(text, at), b':' | b'=') {
            let key = node.scalar().unwrap_or_default();
            let start = skip(text, at + 1, is_blank);
            // Go writes nothing for an empty string.
            let is_empty = start > at + 1
                && matches!(node.content, Content::Bare(_))
                && at == end
                && text[at] == b':'
                && is_field(text, start);
            (node, at) =
                if is_empty { (Node::block(Vec::new()), start) } else { item(source, start, depth, false) };
            node.key = key;
        }
        children.push(node);
    }
}

fn is_field(text: &[u8], at: usize) -> bool {
    byte_at(text, skip(text, at, |byte| byte.is_ascii_alphanumeric())) == b':'
}

/// A truncated object ends with the string that held it, or with its lines, or where the logger says so.
fn is_cut_off(source: Source, at: usize) -> bool {
    source.text[at] == b'\n'
        || source.enclosure.closes_at(source.view, at)
        || rest(source.text, at).starts_with(b"[truncated")
}

fn skip_gap(text: &[u8], mut at: usize) -> usize {
    loop {
        at = skip(text, at, |byte| byte != b'\n' && (byte <= b' ' || b",:=".contains(&byte)));
        if text.get(at) != Some(&b'\n') {
            return at;
        }
        let line = Line::at(&text[..text.len().min(at + 400)], at + 1);
        // Whatever follows an object that was cut short is not indented.
        if line.column == 0 && byte_at(text, line.text).is_ascii_alphanumeric() {
            return at;
        }
        at = line.text;
    }
}

pub fn item(source: Source, at: usize, depth: usize, may_be_key: bool) -> (Node, usize) {
    let text = source.text;
    let leaf = |content, end: usize| (Node { key: 0..0, content }, end.min(text.len()));
    if is_quote(byte_at(text, at)) && !source.enclosure.closes_at(source.view, at) {
        let end = closing_quote(source.view, at, source.enclosure);
        return leaf(Content::Quoted(at + 1..end), end + usize::from(is_closed(source.view, at, end)));
    }
    let open = skip_type(text, at);
    if is_opener(byte_at(text, open)) {
        let (mut block, end) = read(source, open, depth + 1);
        let name = &text[at..open];
        if (name == b"[]uint8" || name == b"[]byte") && text[open] == b'{' {
            return leaf(Content::Bare(open + 1..(end - 1).max(open + 1)), end);
        }
        match (&mut block.content, text[open]) {
            // `(known after apply)` and `(*bool)(nil)` hold no value; `cty.StringVal("x")` holds one.
            (Content::Block(children), b'(') => {
                children.retain(|child| !matches!(child.content, Content::Bare(_)))
            }
            _ => return (block, end),
        }
        return match block.content {
            Content::Block(mut children) if children.len() == 1 => (children.remove(0), end),
            _ => (block, end),
        };
    }
    let ends = |at: usize| {
        is_blank(text[at])
            || text[at] == b','
            || is_closer(text[at])
            || (may_be_key && b":=".contains(&text[at]))
    };
    let end = end_of_bare(source.view, at, source.enclosure, ends, text.len().saturating_sub(at));
    let end = if may_be_key { end.max(at + 1) } else { end };
    let is_note = rest(text, at).starts_with_str("->") || rest(text, at).starts_with_str("#");
    leaf(Content::Bare(at..if is_note { at } else { end }), end)
}
