//! The body of a PEM block, whatever parts its lines and whether or not it ends.

use bstr::ByteSlice;

use super::pseudonyms;
use crate::engine::model::label::Label;
use crate::engine::text::{Span, ahead, byte_at, byte_before, looks_random, rest, skip, word_bytes};

const DASHES: &[u8] = b"-----";
const SHORTEST_FULL_LINE: usize = 24;
/// Blank lines and headers such as `DEK-Info:` may come before the body.
const MOST_LEADING_LINES: usize = 5;

pub struct Pem {
    /// From its first dash.
    pub span: Span,
    /// The base64 on each line.
    pub body: Vec<Span>,
    /// Whether something ended it before the text did.
    pub is_closed: bool,
}

pub fn all(text: &[u8]) -> Vec<Pem> {
    let header_end = |start: usize| {
        let title = start + DASHES.len();
        let length = ahead(text, title, 48).find(DASHES)?;
        Some(title + length + DASHES.len())
    };
    text.find_iter("-----BEGIN ").filter_map(|start| Some(read(text, start, header_end(start)?))).collect()
}

fn read(text: &[u8], start: usize, mut at: usize) -> Pem {
    let (mut body, mut other_lines, mut has_begun) = (Vec::<Span>::new(), 0, false);
    while at < text.len() {
        let mut stops = memchr::memchr3_iter(b'\n', b'\r', b'-', &text[at..]).map(|found| at + found);
        let end =
            stops.find(|&stop| text[stop] != b'-' || text[stop..].starts_with(DASHES)).unwrap_or(text.len());
        let (line, before) = (at..end, body.len());
        for run in runs_in(text, &line) {
            let is_full = run.len() >= SHORTEST_FULL_LINE && is_body(&text[run.clone()]);
            if is_full || (!body.is_empty() && is_last_line(text, &line, &run)) {
                body.push(run);
            }
        }
        let has_body = body.len() > before || is_redacted(&text[line.clone()]);
        (other_lines, has_begun) = if has_body { (0, true) } else { (other_lines + 1, has_begun) };
        // One other line may be the tail of the record that held the line before.
        let has_ended = match has_begun {
            false => other_lines > MOST_LEADING_LINES || !may_lead(&text[line.clone()]),
            true => other_lines > 1,
        };
        if has_ended || byte_at(text, end) == b'-' {
            return Pem { span: start..end, body, is_closed: end < text.len() };
        }
        at = end + if rest(text, end).starts_with(b"\r\n") { 2 } else { 1 };
    }
    Pem { span: start..text.len(), body, is_closed: false }
}

/// A block must end where it did before its body was hidden.
fn is_redacted(line: &[u8]) -> bool {
    pseudonyms::parts(line).any(|part| line[part].starts_with(Label::Secret.text().as_bytes()))
}

/// A header of the block's own, or a line that holds no sentence.
fn may_lead(line: &[u8]) -> bool {
    let is_header =
        ["Proc-Type:", "DEK-Info:", "Version:", "Comment:"].iter().any(|name| line.contains_str(name));
    let last = line.fields().last().unwrap_or_default();
    is_header || !last.iter().all(u8::is_ascii_lowercase) || last.is_empty()
}

fn is_body(run: &[u8]) -> bool {
    // The first lines of an OpenSSH key are mostly zero bytes.
    run.iter().any(u8::is_ascii_uppercase) && (looks_random(run) || run.contains_str("AAAA"))
}

fn runs_in(text: &[u8], line: &Span) -> impl Iterator<Item = Span> {
    let (text, mut at, is_digit) = (&text[..line.end], line.start, word_bytes!(b"+/"));
    std::iter::from_fn(move || {
        let start = skip(text, at, |byte| !is_digit(byte));
        at = skip(text, skip(text, start, is_digit), |byte| byte == b'=');
        (at > start).then_some(start..at)
    })
}

/// A short run belongs to the body if it is the last thing on its line, and is padded or
/// comes just before the END line.
fn is_last_line(text: &[u8], line: &Span, run: &Span) -> bool {
    let ends_line = || text[run.end..line.end].iter().all(|byte| b" \r\"',".contains(byte));
    let precedes_end =
        || ahead(text, line.end, 512).lines().take(3).any(|line| line.contains_str("-----END"));
    let is_part = b"-_.".contains(&byte_before(text, run.start));
    run.len().is_multiple_of(4) && !is_part && ends_line() && (text[run.end - 1] == b'=' || precedes_end())
}
