//! Objects laid out by indentation: YAML, and anything printed with one field on a line.

use bstr::ByteSlice;

use super::{Content, MAX_DEPTH, Node, Source, brackets};
use crate::engine::find::pairs::{end_of_bare, lines_below};
use crate::engine::rules::layout::{Line, content_start};
use crate::engine::rules::lists::is_listed;
use crate::engine::text::{Span, byte_at, is_blank, is_quote, line_start, looks_random, skip};

/// The object of which `field` is a line, and the text that was read.
pub fn object_around(source: Source, field: Line) -> (Node, Span) {
    let text = source.text;
    let (mut first, mut line) = (field, field);
    while !(starts_item(text, &line) && line.column == field.column) && line.start > source.floor {
        line = Line::at(text, line_start(text, line.start - 1));
        let content = line.content(text);
        if content.is_empty() || b"#}])".contains(&content[0]) || line.column > field.column {
            continue;
        }
        if line.column < field.column && content.last().is_some_and(|last| b"{[(".contains(last)) {
            let (object, end) = brackets::read(source, line.text + content.len() - 1, 0);
            return (object, line.start..end);
        }
        if line.column < field.column
            || key_of(text, &line).is_none_or(|key| Some(key) == key_of(text, &field))
        {
            break;
        }
        first = line;
    }
    let mut next = Some(first);
    let object = read(source, &mut next, 0);
    (object, line.start..next.map_or(text.len(), |line| line.start))
}

/// A dash before every line is a diff's, and starts no item.
fn starts_item(text: &[u8], line: &Line) -> bool {
    let is_removed = |other: Line| {
        text[content_start(text, other.start)..].starts_with(b"-")
            && key_of(text, &other) != key_of(text, line)
    };
    let previous = || {
        line.start.checked_sub(1).map(|end| Line::at(text, line_start(text, end))).filter(|it| it.column > 1)
    };
    line.is_item && !(line.column == 2 && line.next(text).into_iter().chain(previous()).any(is_removed))
}

fn is_end_of_document(content: &[u8]) -> bool {
    content.starts_with(b"---") || content == b"..."
}

fn key_of<'a>(text: &'a [u8], line: &Line) -> Option<&'a [u8]> {
    let content = line.content(text);
    let head = &content[..content.len().min(300)];
    let colon = head.find(": ").or_else(|| content.ends_with(b":").then(|| content.len() - 1))?;
    Some(&content[..colon]).filter(|key| !key.contains(&b' '))
}

/// The fields at the column of `next`, which is left at the first line after them.
fn read(source: Source, next: &mut Option<Line>, depth: usize) -> Node {
    let text = source.text;
    let mut fields: Vec<Node> = Vec::new();
    let Some(first) = *next else { return Node::block(fields) };
    while let Some(line) = *next {
        let content = line.content(text);
        if content.is_empty() || content.starts_with(b"#") || line.column > first.column {
            *next = line.next(text);
            continue;
        }
        let is_another = line.start > first.start
            && depth == 0
            && (starts_item(text, &line) || key_of(text, &line) == key_of(text, &first));
        if line.column < first.column || is_end_of_document(content) || is_another {
            break;
        }
        let key = key_of(text, &line);
        if key.is_none() && !line.is_item && line.start > first.start {
            break;
        }
        let key_end = line.text + key.map_or(0, <[u8]>::len);
        let start = skip(text, key_end + usize::from(key.is_some()), is_blank);
        *next = line.next(text);
        let (mut field, is_last) = value(source, &line, start, next, depth);
        let quoted = usize::from(key.is_some_and(|key| key.len() > 1 && is_quote(key[0])));
        field.key = line.text + quoted..key_end - quoted;
        fields.push(field);
        if is_last {
            *next = None;
        }
    }
    Node::block(fields)
}

/// A field's value, and whether the string that holds the document ends with it.
fn value(source: Source, line: &Line, start: usize, next: &mut Option<Line>, depth: usize) -> (Node, bool) {
    let text = source.text;
    let bare = |span| Node { key: 0..0, content: Content::Bare(span) };
    let content_end = (line.text + line.content(text).len()).max(start);
    let end = end_of_bare(source.view, start, source.enclosure, |_| false, content_end - start);
    let node = match &text[start..end] {
        [] if depth < MAX_DEPTH && next.is_some_and(|next| next.column > line.column) => {
            read(source, next, depth + 1)
        }
        [b'|' | b'>'] | [b'|' | b'>', b'-' | b'+'] => {
            let is_inside = |below: &Line| {
                below.end <= text.len()
                    && (below.column > line.column || below.content(source.view.text()).is_empty())
            };
            Node::block(
                lines_below(source.view, start, source.enclosure, is_inside)
                    .into_iter()
                    .filter_map(|line| secret_part(source.view.text(), line))
                    .map(bare)
                    .collect(),
            )
        }
        [b'"' | b'\'' | b'{' | b'[', ..] => brackets::item(source, start, depth, false).0,
        _ => bare(start..end),
    };
    (node, end < content_end && is_quote(byte_at(text, end)))
}

/// In a file of settings that a Secret holds, the names and the everyday values tell nothing.
fn secret_part(text: &[u8], line: Span) -> Option<Span> {
    let name_end = skip(text, line.start, |byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    let separator = skip(text, name_end, is_blank);
    let start = skip(text, separator + 1, is_blank);
    let is_setting = b"=:".contains(&byte_at(text, separator)) && start < line.end && text[start] != b'=';
    if !is_setting || looks_random(&text[line.start..name_end]) {
        return Some(line);
    }
    let value = &text[start..line.end];
    let is_everyday = is_listed(value) || (value.len() < 6 && value.iter().all(u8::is_ascii_digit));
    (!is_everyday).then_some(start..line.end)
}
