//! Email addresses, and the `login@host` of ssh, which cannot be told from one.

use bstr::ByteSlice;

use super::host::is_name_byte;
use crate::engine::detect::rules::Scan;
use crate::engine::judge::is_placeholder;
use crate::engine::model::{Kind, RuleId};
use crate::engine::rules::domains;
use crate::engine::rules::lists::STANDARD_ACCOUNTS;
use crate::engine::text::{Span, byte_before, is_alphanumeric, skip, skip_back};

/// RFC 5321 allows 64 bytes before the `@` and 255 after it.
const LONGEST_LOGIN: usize = 64;
const LONGEST_HOST: usize = 255;

pub fn find(scan: &mut Scan, id: RuleId, hit: &Span) {
    let at_sign = hit.start + 1;
    let text = &scan.text[..scan.text.len().min(at_sign + LONGEST_HOST)];
    let end = skip_back(text, skip(text, at_sign + 1, is_name_byte), |byte| !is_alphanumeric(byte));
    let Some(host) = text.get(at_sign + 1..end).and_then(host_in) else { return };
    let (start, end) = (login_start(text, at_sign), at_sign + 1 + host.len());
    let login = &text[start..at_sign];
    if scan.is_in_url_password(at_sign) {
        return;
    }
    if login.is_empty()
        || STANDARD_ACCOUNTS.has(login)
        || is_placeholder(login)
        || !scan.offer(id, Kind::Email, start..end)
    {
        scan.offer(id, Kind::Host, at_sign + 1..end);
    }
}

/// The longest start of `name` that ends like a host, which drops the `.json` of a file name.
fn host_in(name: &[u8]) -> Option<&[u8]> {
    let ends = name.iter().enumerate().rev().filter(|(_, byte)| !is_alphanumeric(**byte)).map(|(at, _)| at);
    let mut starts = std::iter::once(name.len()).chain(ends).take(3).map(|end| &name[..end]);
    starts.find(|host| {
        host.last().is_some_and(u8::is_ascii_alphabetic)
            && host.contains(&b'.')
            && domains::has_real_ending(host)
    })
}

fn login_start(text: &[u8], at_sign: usize) -> usize {
    let floor = at_sign.saturating_sub(LONGEST_LOGIN);
    let mut start = at_sign;
    for (from, _, character) in text[floor..at_sign].char_indices().rev() {
        let is_apostrophe =
            character == '\'' && start < at_sign && byte_before(text, floor + from).is_ascii_alphabetic();
        // What is not UTF-8 may be a letter of Latin-1.
        if !(character.is_alphanumeric()
            || character == char::REPLACEMENT_CHARACTER
            || "._+-".contains(character)
            || is_apostrophe)
        {
            break;
        }
        start = floor + from;
    }
    // Python writes bytes as `b'...'`.
    let start = start + if text[start..].starts_with(b"b'") { 2 } else { 0 };
    skip(&text[..at_sign], start, |byte| byte.is_ascii_punctuation())
}
