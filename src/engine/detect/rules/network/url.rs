//! The login, password and host of a URL.

use bstr::ByteSlice;

use super::host::is_name_byte;
use crate::engine::detect::rules::Scan;
use crate::engine::judge::is_generated;
use crate::engine::lexicon::{is_all_common, is_everyday};
use crate::engine::model::{Kind, RuleId};
use crate::engine::text::{Span, byte_at, is_alphanumeric, is_digit, looks_random, skip};

/// Long enough for a JWT in the place of a password.
const LONGEST_AUTHORITY: usize = 8 << 10;
const LONGEST_RAW_PASSWORD: usize = 100;

pub fn find(scan: &mut Scan, id: RuleId, hit: &Span) {
    let (text, start) = (scan.text, hit.end);
    let mut host = start;
    if let Some(at_sign) = end_of_credentials(scan, start) {
        offer_credentials(scan, id, start..at_sign);
        host = at_sign + 1;
    }
    let end = skip(text, host, |byte| is_name_byte(byte) || byte == b'_');
    let name = &text[host..end];
    let is_whole = !matches!(byte_at(text, end), b'$' | b'{' | b'*');
    // A bare name of common words is a service in a cluster or in a compose file.
    if is_whole && (name.contains(&b'.') || !is_all_common(name)) {
        scan.offer(id, Kind::Host, host..end);
    }
}

/// The `@` before the host. A delimiter that was percent-encoded delimits nothing.
fn end_of_credentials(scan: &Scan, start: usize) -> Option<usize> {
    let (text, depth) = (scan.text, scan.view.depth(start - 1));
    let find = |from: usize, reach: usize, delimiters: &[u8]| {
        let is_delimiter = |&at: &usize| {
            (text[at] <= b' ' || delimiters.contains(&text[at]))
                && scan.view.depth(at).percents <= depth.percents
        };
        let limit = text.len().min(from + reach);
        (from..limit).find(is_delimiter).unwrap_or(limit)
    };
    let last_at_sign = |end: usize| text[start..end].rfind_byte(b'@').map(|at| start + at);
    let end = find(start, LONGEST_AUTHORITY, b"/?#\"");
    let (login, after_colon) = text[start..end].split_once_str(":").unwrap_or((&text[start..end], b""));
    let port = skip(after_colon, 0, is_digit);
    let has_port = port > 0 && !is_alphanumeric(byte_at(after_colon, port));
    let is_login = login.iter().all(|&byte| !b",;'<>[()".contains(&byte) || login.ends_with(b"]"));
    if !is_login || (has_port && after_colon[port..].first().is_some_and(|byte| b",;'".contains(byte))) {
        return None;
    }
    // People paste passwords with `/` or `#` in them as they are.
    let has_colon = login.len() < end - start && !login.starts_with(b"[");
    let far = has_colon.then(|| last_at_sign(find(end, LONGEST_RAW_PASSWORD, b"\""))).flatten();
    let ends_generated = |&at: &usize| {
        let password = text.get(start + login.len() + 1..at).unwrap_or_default();
        is_generated(password)
    };
    let near = last_at_sign(end);
    let passes_no_host = |&at: &usize| {
        near.is_some_and(|near| {
            text[near..end].find_byteset(b".:").is_none() && !text[near..at].contains(&b'=')
        })
    };
    far.filter(|at| ends_generated(at) || passes_no_host(at)).or(near).or(far.filter(|_| !has_port))
}

fn offer_credentials(scan: &mut Scan, id: RuleId, span: Span) {
    let colon = scan.text[span.clone()].find_byte(b':').map_or(span.end, |colon| span.start + colon);
    scan.url_passwords.push(colon..span.end + 1);
    let login = &scan.text[span.start..colon];
    if (login.len() >= 16 && looks_random(login))
        || (login.len() >= 12 && skip(login, 0, is_digit) == login.len())
    {
        scan.offer(id, Kind::Secret, span.start..colon);
    } else if !is_everyday(login) && !login.contains(&b'@') {
        scan.offer(id, Kind::User, span.start..colon);
    }
    if colon < span.end {
        scan.offer(id, Kind::Secret, colon + 1..span.end);
    }
}
