//! Small pieces of syntax that the scanner of a line looks ahead or back for.

use bstr::ByteSlice;

use crate::engine::decode::Plain;
use crate::engine::text::{
    Span, ahead, byte_at, byte_before, is_alphanumeric, is_blank, is_line_break, is_quote, rest, skip,
    skip_back, word_bytes,
};

/// Runs down the left of a diagnostic.
pub const BORDER: &str = "│";
const LONGEST_KEY: usize = 160;
const LONGEST_TYPE: usize = 80;
const LONGEST_TAG: usize = 200;

pub fn is_key_byte(byte: u8) -> bool {
    word_bytes!(b"_-./@")(byte)
}

/// The bare key, in any script, that ends at `end`.
pub fn key_ending_at(text: &[u8], floor: usize, end: usize) -> Span {
    let floor = floor.max(end.saturating_sub(LONGEST_KEY)).min(end);
    let start = floor + skip_back(&text[floor..], end - floor, is_key_byte);
    if byte_before(text, start).is_ascii() {
        return start..end;
    }
    // What is not UTF-8 may be a letter of Latin-1.
    let is_letter = |c: char| {
        c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER || (c.is_ascii() && is_key_byte(c as u8))
    };
    let letters = text[floor..start].char_indices().rev().take_while(|&(.., c)| is_letter(c));
    letters.last().map_or(start, |(at, ..)| floor + at)..end
}

/// Where a string ends, and whether a quote closes it there. It is cut off by a line end, or by a
/// quote, that is escaped less deeply than the text inside it.
pub fn string_end(view: &Plain, text: &[u8], open: usize) -> (usize, bool) {
    let (quote, depth) = (text[open], view.depth(open).total());
    // Some programs put quotes round a text and escape nothing in it.
    let mut unescaped = 0;
    for at in memchr::memchr3_iter(quote, b'\n', b'\r', &text[open + 1..]).map(|found| open + 1 + found) {
        let here = view.depth(at).total();
        if here > depth {
            continue;
        }
        if text[at] != quote || here < depth {
            return (at, false);
        }
        let (before, after) = (text[at - 1], byte_at(text, at + 1));
        let follows_opener = b"{[(:=, ".contains(&before);
        if is_alphanumeric(after) {
            unescaped |= u8::from(follows_opener && quote == b'"');
            if quote == b'"' && !follows_opener {
                return (at, true);
            }
        } else if unescaped == 0 {
            return (at, true);
        } else {
            unescaped = 0;
        }
    }
    (text.len(), false)
}

/// Passes a type's or a function's name before its bracket: `cty.StringVal(`, `map[string]any{`.
pub fn skip_type(text: &[u8], start: usize) -> usize {
    let near = &text[..text.len().min(start + LONGEST_TYPE)];
    let mut at = start;
    loop {
        at = skip(near, at, word_bytes!(b"._&*"));
        at += match rest(near, at) {
            [b'[', b']', next, ..] if next.is_ascii_alphabetic() || b"*[".contains(next) => 2,
            [b'[', b's', ..] if near[at..].starts_with(b"[string]") => "[string]".len(),
            [b' ', b'{', b'}', ..] if near[..at].ends_with(b"interface") => 3,
            [b'(' | b'{' | b'[', ..] => return at,
            _ => return start,
        };
    }
}

/// Passes what may stand before a value: blanks, a dump's `(string) (len=3)`, YAML's `!!str`, and the
/// letter of Python's `b'`.
pub fn skip_notes(text: &[u8], at: usize) -> usize {
    const NOTES: [&str; 4] = ["(string)", "(*string)", "(len=", "(0x"];
    let mut at = skip(text, at, is_blank);
    loop {
        let near = ahead(text, at, LONGEST_TYPE);
        let length = match near {
            [b'b' | b'u' | b'r' | b'$', quote, ..] if is_quote(*quote) => return at + 1,
            [b'(', ..] if NOTES.iter().any(|note| near.starts_with_str(note)) => {
                near.find_byteset(b")\n").filter(|&end| near[end] == b')').map(|end| end + 1)
            }
            [b'!', b'!', ..] => Some(skip(near, 2, |byte| byte.is_ascii_lowercase()))
                .filter(|&end| end > 2 && byte_at(near, end) == b' '),
            _ => None,
        };
        let Some(length) = length else { return at };
        at = skip(text, at + length, is_blank);
    }
}

/// Whether the line ends at `at`, but for blanks, a comment or a shell's backslash.
pub fn ends_line(text: &[u8], at: usize) -> bool {
    let next = skip(text, at, is_blank);
    match byte_at(text, next) {
        b'#' => is_blank(byte_before(text, next)) && byte_at(text, next + 1).is_ascii_whitespace(),
        b'\\' => is_line_break(byte_at(text, next + 1)),
        byte => is_line_break(byte),
    }
}

/// The tag of the heredoc that opens at `at`.
pub fn heredoc_tag(text: &[u8], at: usize) -> Option<Span> {
    rest(text, at).strip_prefix(b"<<")?;
    let start = skip(&text[..text.len().min(at + 5)], at + 2, |byte| b"-~\"'".contains(&byte));
    let tag = start..skip(text, start, word_bytes!(b"_-"));
    (!tag.is_empty() && ends_line(text, skip(text, tag.end, is_quote))).then_some(tag)
}

/// Whether YAML's `|` or `>-` stands at `at`.
pub fn opens_block_scalar(text: &[u8], at: usize) -> bool {
    let end = || skip(&text[..text.len().min(at + 3)], at + 1, |byte| b"+-0123456789".contains(&byte));
    matches!(byte_at(text, at), b'|' | b'>') && ends_line(text, end())
}

/// The name, without its namespace, and the end of the opening tag at `at`.
pub fn opening_tag(text: &[u8], at: usize) -> Option<(Span, usize)> {
    let near = &text[..text.len().min(at + LONGEST_TAG)];
    let end = skip(near, at + 1, word_bytes!(b"_:.-"));
    if !byte_at(near, at + 1).is_ascii_alphabetic() || !b"> ".contains(&byte_at(near, end)) {
        return None;
    }
    let close = end + near[end..].find_byteset(b"><\n\r")?;
    let name = at + skip_back(&text[at..end], end - at, |byte| byte != b':' && byte != b'<')..end;
    (text[close] == b'>' && text[close - 1] != b'/').then_some((name, close + 1))
}

/// Whether other elements follow the tag that ends at `end`. In `<web> <db> text` both are only a frame's.
pub fn opens_parent(text: &[u8], end: usize) -> bool {
    let next = skip(text, end, is_blank);
    let closes_soon = || ahead(text, next, LONGEST_TAG).lines().take(1).any(|line| line.contains_str("</"));
    ends_line(text, end) || (byte_at(text, next) == b'<' && (next == end || closes_soon()))
}

/// The text of an element that holds no other, and that closes on its line.
pub fn element_text(view: &Plain, text: &[u8], name: &Span, at: usize) -> Option<Span> {
    const DATA: &[u8] = b"<![CDATA[";
    let depth = view.depth(at - 1).total();
    let stop = |from: usize, byte: u8| {
        let stops = memchr::memchr2_iter(byte, b'\n', rest(text, from)).map(move |found| from + found);
        stops.into_iter().find(|&stop| view.depth(stop).total() <= depth)
    };
    if rest(text, at).starts_with(DATA) {
        let start = at + DATA.len();
        let line = &text[start..stop(start, b'!').unwrap_or(text.len())];
        let length = line.find("]]>").or_else(|| ahead(text, start, LONGEST_TAG).find("]]>"));
        return Some(start..start + length.unwrap_or(line.len()));
    }
    // A template that did not escape its `<` is a likely reason for the log.
    let unescaped = || {
        let length = ahead(text, at, LONGEST_TYPE).find("</")?;
        (rest(text, at + length + 2).starts_with(&text[name.clone()]) && text[at] != b'<')
            .then_some(at + length)
    };
    let end = stop(at, b'<').filter(|&tag| rest(text, tag).starts_with(b"</")).or_else(unescaped)?;
    let start = skip(&text[..end], at, is_blank);
    Some(start..start + text[start..end].trim_ascii_end().len())
        .filter(|span| !text[span.clone()].contains(&b'<') || !text[span.clone()].contains(&b' '))
}

/// The words of `resource "aws_vpc" "main"`, if the brace at `brace` follows such a header.
pub fn block_header(text: &[u8], floor: usize, brace: usize) -> Vec<Span> {
    let (mut words, mut end) = (Vec::new(), brace);
    while words.len() < 3 && end > floor + 1 && text[end - 1] == b' ' {
        let is_label = text[end - 2] == b'"';
        let word = key_ending_at(text, floor, end - 1 - usize::from(is_label));
        if word.is_empty() || (is_label && (word.start == floor || text[word.start - 1] != b'"')) {
            break;
        }
        end = word.start - usize::from(is_label);
        words.insert(0, word);
        if !is_label {
            return words;
        }
    }
    Vec::new()
}
