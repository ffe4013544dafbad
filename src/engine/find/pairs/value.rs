//! Reads what follows a key's separator: a string, a bare word, a list, a heredoc, a block of
//! lines, or both sides of `"old" -> "new"`.

use bstr::ByteSlice;

use super::bare;
use super::below::{block_scalar, heredoc, wrapped};
use super::key::{Pair, Syntax};
use super::quoted::{skip_list_gap, strings};
use crate::engine::decode::Plain;
use crate::engine::find::generated;
use crate::engine::find::scan::Scan;
use crate::engine::model::Kind;
use crate::engine::rules::spec::Spec;
use crate::engine::text::{
    Span, ahead, byte_at, is_alphanumeric, is_blank, is_line_break, is_quote, rest, skip, word_bytes,
};

const LONGEST_UNESCAPED: usize = 80;

/// All that a rule has to say in where its value ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Manner {
    pub is_secret: bool,
    /// A value without quotes may hold spaces.
    pub spaces: bool,
}

impl Manner {
    pub fn of(rule: &Spec) -> Manner {
        Manner { is_secret: rule.kind == Kind::Secret, spaces: rule.spaces }
    }
}

pub fn read(scan: &mut Scan, pair: &Pair, manner: Manner) -> Vec<Span> {
    let (text, at) = (scan.text, skip(scan.text, pair.value_at, is_blank));
    let is_word = word_bytes!(b"@*")(byte_at(text, at))
        && !is_quote(byte_at(text, at + 1))
        && skip_type(text, at) == at;
    if is_word && pair.syntax != Syntax::Element {
        let (view, quotes) = (scan.view, &mut scan.quotes);
        return bare::read(view, pair, at, || quotes.around(view, pair.outside(text)), manner)
            .into_iter()
            .collect();
    }
    let inner = pair.unwrapped(text);
    if inner.is_empty() || (pair.syntax != Syntax::Element && generated::starts_at(text, at)) {
        return read_direct(scan, pair, manner);
    }
    inner.iter().flat_map(|pair| read_direct(scan, pair, manner)).collect()
}

fn read_direct(scan: &mut Scan, pair: &Pair, manner: Manner) -> Vec<Span> {
    let (view, text) = (scan.view, scan.text);
    if pair.syntax == Syntax::Element {
        let enclosure = scan.quotes.around(view, pair.field.start);
        let leaves_string = |span: &Span| {
            span.clone().any(|at| {
                text[at] == b'"' && enclosure.closes_at(view, at) && !is_alphanumeric(byte_at(text, at + 1))
            })
        };
        return element_text(view, pair.value_at).filter(|span| !leaves_string(span)).into_iter().collect();
    }
    let enclosure = scan.quotes.around(view, pair.outside(text));
    let at = skip(text, pair.value_at, is_blank);
    let ahead = rest(text, at);
    if is_line_break(byte_at(text, at)) {
        return wrapped(view, pair, at, enclosure).into_iter().collect();
    }
    if let Some(lines) = heredoc(view, at, enclosure).or_else(|| block_scalar(view, pair, at, enclosure)) {
        return lines;
    }
    let first = skip_openers(text, at);
    let ends_string = enclosure.closes_at(view, first) && b",}]): \r\n\"".contains(&byte_at(text, first + 1));
    // Where quotes are nested without escapes, the key's own show that this one opens a value.
    let is_like_keys = byte_at(text, pair.field.end) == byte_at(text, first)
        && view.depth(pair.field.end) == view.depth(first);
    if ends_string && !is_like_keys {
        return Vec::new();
    }
    if is_quote(byte_at(text, first)) {
        return strings(scan, at, first, enclosure, manner.is_secret);
    }
    if let Some(bytes) = byte_list(text, at) {
        return vec![bytes];
    }
    match ahead {
        // Go prints a header's values as `[value]`.
        [b'[', ..] if first == at + 1 && at == pair.value_at && pair.syntax == Syntax::Colon => bare::read(
            view,
            &Pair { value_at: first, key: pair.key.clone(), field: pair.field.clone(), ..*pair },
            first,
            || enclosure,
            manner,
        ),
        _ if opens_object(text, at) && !generated::starts_at(text, at) => None,
        _ => bare::read(view, pair, at, || enclosure, manner),
    }
    .into_iter()
    .collect()
}

/// Whether a map, a list or a struct starts here, as opposed to a password with a bracket in it.
fn opens_object(text: &[u8], at: usize) -> bool {
    let open = skip_type(text, at);
    let inner = byte_at(text, open + 1);
    let name_end = skip(text, open + 1, is_alphanumeric);
    let is_opener = matches!(byte_at(text, open), b'{' | b'[');
    let is_clause = rest(text, at).starts_with(b"(")
        && byte_at(text, skip(text, at + 1, |byte| byte.is_ascii_uppercase() || byte == b'_')) == b'=';
    is_clause
        || (is_opener && text[at..open].contains(&b']'))
        || is_opener
            && (inner.is_ascii_whitespace() || b"\"'{}[]".contains(&inner) || byte_at(text, name_end) == b':')
}

/// Passes a type's name before its bracket: `cty.StringVal(`, `[]string{`, `map[string]any{`.
pub fn skip_type(text: &[u8], start: usize) -> usize {
    let near = &text[..text.len().min(start + 80)];
    let mut at = start;
    loop {
        at = skip(near, at, word_bytes!(b"._&*"));
        at += match rest(near, at) {
            [b'[', b']', ..] => 2,
            [b'[', b's', ..] if near[at..].starts_with(b"[string]") => "[string]".len(),
            [b' ', b'{', b'}', ..] if near[..at].ends_with(b"interface") => 3,
            [b'(' | b'{' | b'[' | b'<', ..] => return at,
            _ => return start,
        };
    }
}

/// Passes the types, brackets and prefixes before a first string: `b'`, `[]string{"`,
/// `(string) (len=3) "`. A call such as `getenv("` is code, and is not passed.
fn skip_openers(text: &[u8], mut at: usize) -> usize {
    for _ in 0..4 {
        let next = rest(text, at);
        let open = skip_type(text, at);
        let name = &text[at..open];
        let is_type = || {
            let words = ["String", "Some", "ptr", "Secret"];
            name.find_byteset(b"[*").is_some() || words.iter().any(|word| name.contains_str(word))
        };
        at = match (next, byte_at(text, open)) {
            ([b'b' | b'u' | b'r' | b'$', b'"' | b'\'', ..], _) => at + 1,
            ([b'(', ..], _)
                if ["(string)", "(*string)", "(len=", "(0x"]
                    .iter()
                    .any(|note| next.starts_with_str(note)) =>
            {
                let close = skip(text, at, |byte| byte != b')' && byte != b'\n');
                if byte_at(text, close) != b')' {
                    return at;
                }
                skip(text, close + 1, is_blank)
            }
            ([b'[' | b'(', ..], _) if name.is_empty() => skip_list_gap(text, at + 1),
            (_, b'(' | b'{' | b'<') if is_type() && !name.starts_with(b"map") => open + 1,
            _ => return at,
        };
    }
    at
}

fn byte_list(text: &[u8], at: usize) -> Option<Span> {
    let open = skip_type(text, at);
    let end = skip(text, open + 1, |byte| byte.is_ascii_hexdigit() || b"x, ".contains(&byte));
    let is_list = matches!((byte_at(text, open), byte_at(text, end)), (b'{', b'}') | (b'[', b']'));
    (is_list && text[open..end].contains(&b' ') && text[at..open].contains_str("[]")).then_some(open + 1..end)
}

fn element_text(view: &Plain, at: usize) -> Option<Span> {
    let text = view.text();
    if let Some(data) = rest(text, at).strip_prefix(b"<![CDATA[") {
        let start = text.len() - data.len();
        return Some(start..start + data[..data.len().min(8 << 10)].find("]]>")?);
    }
    // A template that did not escape its `<` is a likely reason for the log.
    let unescaped = ahead(text, at, LONGEST_UNESCAPED).split_once_str("</").map(|(value, _)| value);
    if let Some(value) = unescaped.filter(|value| !value.starts_with(b"<") && generated::is_password(value)) {
        return Some(at..at + value.len());
    }
    let depth = view.depth(at - 1).total();
    let mut tags = memchr::memchr_iter(b'<', rest(text, at)).map(|found| at + found);
    let end =
        tags.find(|&tag| view.depth(tag).total() <= depth).filter(|&tag| byte_at(text, tag + 1) == b'/')?;
    let start = skip(text, at, |byte| byte.is_ascii_whitespace());
    let value = text[start..end].trim_ascii_end();
    (!value.contains(&b'\n')).then(|| start..start + value.len())
}
