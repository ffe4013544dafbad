//! Values on the lines below their key: heredocs, YAML's blocks, and what a diagnostic has wrapped.

use bstr::ByteSlice;

use super::bare;
use super::key::{Pair, Syntax};
use super::quoted::closing_quote;
use super::quotes::Enclosure;
use crate::engine::decode::Plain;
use crate::engine::rules::layout::{Line, content_start};
use crate::engine::text::{
    Span, byte_at, is_alphanumeric, is_blank, is_line_break, is_quote, line_end, line_start_within,
    looks_random, rest, skip,
};

const MOST_LINES: usize = 2000;

/// A diagnostic may break its line between a key and the value.
pub fn wrapped(view: &Plain, pair: &Pair, at: usize, enclosure: Enclosure) -> Option<Span> {
    let text = view.text();
    let line = Line::at(text, (line_end(text, at) + 1).min(text.len()));
    // A flag's value may be the next item of a list; under a key, a list is something else.
    let start = if pair.syntax == Syntax::Flag {
        line.text
    } else {
        skip(text, content_start(text, line.start), is_blank)
    };
    if is_quote(byte_at(text, start)) {
        let end = closing_quote(view, start, enclosure);
        let is_key = b":=".contains(&byte_at(text, skip(text, end + 1, is_blank)));
        return (!is_key && !enclosure.closes_at(view, start)).then_some(start + 1..end);
    }
    let end = bare::end_of_bare(view, start, enclosure, |at| is_blank(text[at]), 8 << 10);
    let word = text[start..end].trim_end_with(|c| ",.;)".contains(c));
    let is_value = looks_random(word) && word.trim_end_with(|c| c == '=').find_byteset(b":=[").is_none();
    (is_value && (pair.syntax != Syntax::Equals || pair.field.end + 1 < pair.value_at))
        .then(|| start..start + word.len())
}

pub fn heredoc(view: &Plain, at: usize, enclosure: Enclosure) -> Option<Vec<Span>> {
    let text = view.text();
    let start =
        skip(text, at + rest(text, at).strip_prefix(b"<<").map(|_| 2)?, |byte| b"-~\"'".contains(&byte));
    let tag = &text[start..skip(text, start, |byte| is_alphanumeric(byte) || byte == b'_')];
    let is_inside = |line: &Line| !line.content(text).starts_with(tag);
    let ends_line =
        is_line_break(byte_at(text, skip(text, start + tag.len(), |byte| is_quote(byte) || is_blank(byte))));
    (!tag.is_empty() && ends_line && !enclosure.closes_at(view, start + tag.len()))
        .then(|| lines_below(view, at, enclosure, is_inside))
}

/// YAML's `key: |` and `key: >-`.
pub fn block_scalar(view: &Plain, pair: &Pair, at: usize, enclosure: Enclosure) -> Option<Vec<Span>> {
    let text = view.text();
    let header_end = skip(text, at + 1, |byte| b"+-0123456789".contains(&byte));
    if !b"|>".contains(&text[at]) || !is_line_break(byte_at(text, header_end)) {
        return None;
    }
    let line = line_start_within(text, pair.field.start, 400).map(|start| Line::at(&text[..at], start));
    let column = line.map_or(0, |line| line.column);
    Some(lines_below(view, at, enclosure, |line| line.column > column || line.content(text).is_empty()))
}

/// The text of each line after the one at `at`, for as long as they are inside.
pub fn lines_below(
    view: &Plain,
    at: usize,
    enclosure: Enclosure,
    is_inside: impl Fn(&Line) -> bool,
) -> Vec<Span> {
    let text = view.text();
    let first = Line::at(text, (line_end(text, at) + 1).min(text.len()));
    let mut spans = Vec::new();
    for line in
        std::iter::successors(Some(first), |line| line.next(text)).take(MOST_LINES).take_while(is_inside)
    {
        let content_end = line.text + line.content(text).len();
        let end = bare::end_of_bare(view, line.text, enclosure, |_| false, content_end - line.text);
        // The first and last lines of a PEM block tell the reader what sort of key it was.
        if !text[line.text..end].starts_with(b"-----") {
            spans.push(line.text..end);
        }
        if end < content_end {
            break;
        }
    }
    spans
}
