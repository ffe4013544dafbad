//! Finds a key's ends and the separator after it.

use std::sync::LazyLock;

use bstr::ByteSlice;

use super::value::skip_type;
use crate::engine::find::generated;
use crate::engine::pseudonym::syntax;
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{
    Span, ahead, byte_at, byte_before, is_alphanumeric, is_blank, is_quote, rest, skip, skip_back,
    word_bytes, words,
};

const LONGEST_KEY: usize = 120;
/// How far the `value` of a name/value pair may be from its name.
const PAIR_REACH: usize = 400;

static NAME_FIELD: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("name-field"));
static WRAPPED_FIELD: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("wrapped-field"));
static NEXT_FIELD: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("next-field"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// `key=value`, `key = value`, `key => value`
    Equals,
    /// `key: value`, `key:value`
    Colon,
    /// `<key>value</key>`
    Element,
    /// `--key value`, `"--key", "value"`
    Flag,
}

pub struct Pair {
    /// The text that says what the value is.
    pub key: Span,
    /// The key that the separator follows: the same, except in `name: KEY, value: ...`.
    pub field: Span,
    pub syntax: Syntax,
    /// Just past the separator.
    pub value_at: usize,
}

fn is_key_byte(byte: u8) -> bool {
    word_bytes!(b"_-./")(byte)
}

impl Pair {
    /// The pair whose key holds `hit`.
    pub fn around(text: &[u8], hit: &Span) -> Option<Pair> {
        // An anchor such as `sig=` reaches past its key.
        let last = skip_back(text, hit.end, |byte| !is_key_byte(byte)).max(hit.start);
        let end = skip(&text[..text.len().min(last + LONGEST_KEY)], last, is_key_byte);
        let floor = hit.start.saturating_sub(LONGEST_KEY);
        let start = floor + skip_back(&text[floor..], hit.start - floor, is_key_byte);
        let key = start..end;
        let pair = Pair::at(text, key.clone()).or_else(|| Pair::of_name(text, key))?;
        let ends_in_pseudonym = syntax::ends_in_part(&text[pair.key.clone()]);
        (!ends_in_pseudonym).then_some(pair)
    }

    /// For `password: {value: ...}` and `<password><value>...`, the pairs inside the wrapper.
    pub fn unwrapped(&self, text: &[u8]) -> Vec<Pair> {
        let start = skip_type(text, skip(text, self.value_at, is_blank));
        let after = ahead(text, start, PAIR_REACH);
        let may_wrap = b"{<\r\n".contains(&byte_at(text, start)) && WRAPPED_FIELD.is_match(after);
        let groups = may_wrap.then(|| WRAPPED_FIELD.regex().captures(after)).flatten();
        let fields = groups.iter().flat_map(|groups| groups.iter().skip(1).flatten());
        let inner = fields.filter_map(|field| Pair::at(text, start + field.start()..start + field.end()));
        inner.map(|inner| Pair { key: self.key.clone(), ..inner }).collect()
    }

    /// A place that the value's enclosing quotes enclose too, and that the key's own do not.
    pub fn outside(&self, text: &[u8]) -> usize {
        if is_quote(byte_at(text, self.field.end)) { self.field.end + 1 } else { self.field.start }
    }

    pub fn is_direct(&self) -> bool {
        self.key == self.field
    }

    fn at(text: &[u8], mut key: Span) -> Option<Pair> {
        let (syntax, value_at) = element(text, &key)
            .or_else(|| separator(text, key.end))
            .or_else(|| flag(text, &key))
            .or_else(|| {
                // `Subscription ID: ...`
                let end = skip(&text[..text.len().min(key.end + 16)], key.end + 1, is_alphanumeric);
                let is_label =
                    byte_at(text, key.end) == b' ' && matches!(byte_at(text, end), b':' | b'=' | b'"');
                let found = is_label.then(|| separator(text, end)).flatten()?;
                key.end = end;
                Some(found)
            })?;
        let is_tight = !byte_at(text, value_at).is_ascii_whitespace() && !is_quote(byte_at(text, value_at));
        if syntax == Syntax::Colon && is_tight && !is_quote(text[key.end]) && is_inside_name(text, &key) {
            return None;
        }
        let is_label = (syntax == Syntax::Colon && !is_tight) || is_quote(byte_at(text, key.end));
        if is_label
            && byte_before(text, key.start) == b' '
            && byte_before(text, key.start - 1).is_ascii_alphabetic()
        {
            // `API key: ...`
            key.start = skip_back(text, key.start - 1, |byte| byte.is_ascii_alphabetic());
        }
        Some(Pair { key: key.clone(), field: key, syntax, value_at })
    }

    /// The pair that `name` names, when it is itself the value of a field such as `name`.
    fn of_name(text: &[u8], name: Span) -> Option<Pair> {
        let separator = byte_before(text, skip_back(text, name.start, |byte| byte == b' ' || is_quote(byte)));
        let is_whole = !matches!(byte_at(text, name.end), b'[' | b'(' | b'@' | b':');
        if !is_whole || !b":=>(".contains(&separator) {
            return None;
        }
        NAME_FIELD.is_match(&text[name.start.saturating_sub(40)..name.start]).then_some(())?;
        let after = ahead(text, name.end, PAIR_REACH);
        let field = NEXT_FIELD.regex().captures(after)?.name("value")?;
        let pair = Pair::at(text, name.end + field.start()..name.end + field.end())?;
        Some(Pair { key: name, ..pair })
    }
}

/// `secret:` in an ARN, or `token:` in an image's name, separates nothing.
fn is_inside_name(text: &[u8], key: &Span) -> bool {
    byte_before(text, key.start) == b':' || text[key.clone()].contains(&b'/')
}

fn separator(text: &[u8], key_end: usize) -> Option<(Syntax, usize)> {
    let near = &text[..text.len().min(key_end + LONGEST_KEY)];
    let closed = skip(near, key_end, |byte| is_quote(byte) || byte == b']' || byte == b'`');
    let at = skip(near, closed, is_blank);
    match rest(text, at) {
        [b':', b'/', b'/', ..] => None,
        [b':', b':' | b'/', ..] if generated::starts_at(text, at + 1) => Some((Syntax::Colon, at + 1)),
        [b':', b':' | b'/', ..] | [b'=', b'=' | b'~', b' ', ..] => None,
        [b'=', b'>', b' ' | b'"' | b'\'', ..] | [b':', b'=', b' ', ..] => Some((Syntax::Equals, at + 2)),
        // Terraform's diagnostics show a variable so.
        [b'i', b's', b' ', b'"', ..] if at > closed => Some((Syntax::Equals, at + 2)),
        [b'=', ..] => Some((Syntax::Equals, at + 1)),
        [b':', ..] => Some((Syntax::Colon, at + 1)),
        _ => None,
    }
}

fn element(text: &[u8], key: &Span) -> Option<(Syntax, usize)> {
    let namespace = match byte_before(text, key.start) {
        b':' => skip_back(text, key.start - 1, is_alphanumeric),
        _ => key.start,
    };
    if byte_before(text, namespace) != b'<'
        || text[key.start] == b'/'
        || !b"> ".contains(&byte_at(text, key.end))
    {
        return None;
    }
    let tag = ahead(text, key.end, LONGEST_KEY);
    let close = key.end + tag.find_byteset(b"><\n")?;
    (text[close] == b'>' && text[close - 1] != b'/').then_some((Syntax::Element, close + 1))
}

fn flag(text: &[u8], key: &Span) -> Option<(Syntax, usize)> {
    if text[key.start] != b'-' {
        return None;
    }
    let at = match rest(text, key.end) {
        [b'"' | b'\'', b',', ..] => key.end + 2,
        [b'"' | b'\'', b' ', b'"' | b'\'', ..] => key.end + 1,
        [b' ' | b'\r' | b'\n', ..] => key.end,
        _ => return None,
    };
    let next = skip(text, at, is_blank);
    (byte_at(text, next) != b'-' || generated::starts_at(text, next)).then_some((Syntax::Flag, at))
}

/// A key as rules see it: `X-Api-Key`, `xApiKey` and `X_API_KEY2` are all `x api key`.
pub fn normalised(key: &[u8]) -> Vec<u8> {
    let mut joined = bstr::join(" ", words(key));
    joined.make_ascii_lowercase();
    joined
}
