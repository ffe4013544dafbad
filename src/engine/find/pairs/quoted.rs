//! Values in quotes, alone or in a list.

use bstr::ByteSlice;

use super::quotes::Enclosure;
use crate::engine::decode::Plain;
use crate::engine::find::scan::Scan;
use crate::engine::rules::layout::Line;
use crate::engine::text::{
    Span, byte_at, is_alphanumeric, is_blank, is_line_break, is_quote, line_end, rest, skip,
};

const MOST_ITEMS: usize = 2000;
const MOST_QUOTED_LINES: usize = 100;

/// The string at `first`, the others in its list, and the one that it changes to.
pub fn strings(
    scan: &mut Scan,
    value_at: usize,
    first: usize,
    enclosure: Enclosure,
    may_span_lines: bool,
) -> Vec<Span> {
    let (view, text) = (scan.view, scan.text);
    let is_list = text[value_at..first].contains(&b'[');
    let (mut spans, mut open) = (Vec::new(), first);
    let is_next = |at: usize| {
        is_quote(byte_at(text, at))
            && view.depth(at).total() == view.depth(first).total()
            && (at == first || !enclosure.closes_at(view, at))
    };
    while is_next(open) && spans.len() < MOST_ITEMS {
        let end = closing_quote(view, open, enclosure);
        if !is_closed(view, open, end) {
            let later = (may_span_lines && is_line_break(byte_at(text, end)))
                .then(|| closing_quote_below(scan, open, end))
                .flatten();
            spans.push(open + 1..later.unwrap_or(end));
            break;
        }
        spans.push(open + 1..end);
        open = match rest(text, end + 1).strip_prefix(b" -> ") {
            Some(_) => end + 1 + " -> ".len(),
            None if is_list && byte_at(text, end + 1) != b':' => skip_list_gap(text, end + 1),
            None => break,
        };
    }
    spans
}

/// The quote that closes the one at `open`, or else where its line or an outer string ends.
pub fn closing_quote(view: &Plain, open: usize, enclosure: Enclosure) -> usize {
    let (text, depth) = (view.text(), view.depth(open).total());
    let closes = |&at: &usize| match text[at] {
        b'"' if text[open] == b'"' => view.depth(at).total() <= depth,
        b'"' => {
            view.depth(at).total() < depth
                || (enclosure.closes_at(view, at) && !is_alphanumeric(byte_at(text, at + 1)))
        }
        b'\'' => {
            text[open] == b'\'' && view.depth(at).total() <= depth && !is_alphanumeric(byte_at(text, at + 1))
        }
        _ => view.depth(at).total() <= depth,
    };
    let candidates =
        memchr::memchr3_iter(b'"', b'\'', b'\n', &text[open + 1..]).map(|found| open + 1 + found);
    let end = candidates.into_iter().find(closes).unwrap_or(text.len());
    end - usize::from(byte_at(text, end) == b'\n' && text[end - 1] == b'\r')
}

/// Whether the string that starts at `open` was closed at `end`, as opposed to cut off.
pub fn is_closed(view: &Plain, open: usize, end: usize) -> bool {
    byte_at(view.text(), end) == view.text()[open] && view.depth(end).total() == view.depth(open).total()
}

/// A quoted secret may run over lines if the next such quote ends a line.
fn closing_quote_below(scan: &mut Scan, open: usize, mut end: usize) -> Option<usize> {
    let text = scan.text;
    for _ in 0..MOST_QUOTED_LINES {
        let start = line_end(text, end) + 1;
        if start >= text.len() {
            scan.found.unfinished.get_or_insert(open);
            return None;
        }
        end = line_end(text, start);
        if let Some(quote) = text[start..end].find_byteset([text[open], b'"']) {
            let is_last = start + quote + 1 == start + text[start..end].trim_ascii_end().len();
            return (is_last && text[start + quote] == text[open]).then_some(start + quote);
        }
    }
    None
}

/// Passes commas, white space, and the prefix and marks of a new line.
pub fn skip_list_gap(text: &[u8], at: usize) -> usize {
    let at = skip(text, at, |byte| is_blank(byte) || byte == b',' || byte == b'\r');
    if text.get(at) == Some(&b'\n') { Line::at(&text[..text.len().min(at + 400)], at + 1).text } else { at }
}
