//! The body of a PEM private key, whatever separates its lines and whether or not it ends.

use bstr::ByteSlice;

use super::scan::Scan;
use super::{Finding, Form, Value};
use crate::engine::model::Kind;
use crate::engine::rules::RuleId;
use crate::engine::text::{Span, ahead, byte_at, byte_before, is_alphanumeric, looks_random, skip};

const DASHES: &[u8] = b"-----";
const SHORTEST_FULL_LINE: usize = 24;
/// Blank lines and headers such as `DEK-Info:` may come before the body.
const MOST_LEADING_LINES: usize = 5;
const LONGEST_LINE: usize = 32 << 10;

fn is_digit(byte: u8) -> bool {
    is_alphanumeric(byte) || matches!(byte, b'+' | b'/')
}

pub fn find(scan: &mut Scan, id: RuleId, hit: &Span) {
    let text = scan.text;
    let header = &text[hit.start.saturating_sub(24)..hit.start];
    if header.rsplit_once_str("BEGIN ").is_none_or(|(_, kind)| kind.contains(&b'-')) {
        return;
    }
    let (lines, is_closed) = body(text, skip(text, hit.end, |byte| byte == b'-'));
    if !is_closed {
        scan.found.unfinished.get_or_insert(hit.start);
    }
    if scan.rules.skips(Kind::Secret) {
        return;
    }
    let body = lines.iter().flat_map(|line| &text[line.clone()]).copied().collect();
    let value = Value { kind: Kind::Secret, form: Form::Word, text: body };
    for span in joined(text, lines) {
        scan.found.findings.push(Finding { span, rule: id, value: value.clone() });
    }
}

/// The base64 on each line from `at` on, and whether something ended it before the text did.
fn body(text: &[u8], mut at: usize) -> (Vec<Span>, bool) {
    let (mut runs, mut empty_lines) = (Vec::<Span>::new(), 0);
    while at < text.len() && runs.len() < 256 {
        let near = ahead(text, at, LONGEST_LINE);
        let length = skip(near, 0, |byte| byte != b'\n' && byte != b'-');
        let length = (length..near.len())
            .find(|&at| near[at] == b'\n' || near[at..].starts_with(DASHES))
            .unwrap_or(near.len());
        let (line, before) = (at..at + length, runs.len());
        let is_last = byte_at(text, line.end) != b'\n';
        for run in runs_in(text, &line) {
            let ends_body = !runs.is_empty() && is_last_line(text, &line, &run);
            if ends_body || (run.len() >= SHORTEST_FULL_LINE && is_body(&text[run.clone()])) {
                runs.push(run);
            }
        }
        empty_lines = if runs.len() == before { empty_lines + 1 } else { 0 };
        let is_blank = text[line.clone()].trim_ascii().is_empty();
        let has_ended = if runs.is_empty() {
            empty_lines > MOST_LEADING_LINES || !may_lead(&text[line.clone()])
        } else {
            empty_lines > usize::from(is_blank)
        };
        if is_last || has_ended {
            return (runs, line.end < text.len());
        }
        at = line.end + 1;
    }
    (runs, at < text.len())
}

/// A header of the key's own, or a line that holds no more than a log's prefix.
fn may_lead(line: &[u8]) -> bool {
    let last = byte_before(line, line.trim_ascii_end().len());
    let is_header =
        ["Proc-Type:", "DEK-Info:", "Version:", "Comment:"].iter().any(|name| line.contains_str(name));
    is_header || last == b'Z' || !(last.is_ascii_alphabetic() || last == b')')
}

fn is_body(run: &[u8]) -> bool {
    // The first lines of an OpenSSH key are mostly zero bytes.
    looks_random(run) || run.contains_str("AAAA")
}

fn runs_in(text: &[u8], line: &Span) -> impl Iterator<Item = Span> {
    let (text, mut at) = (&text[..line.end], line.start);
    std::iter::from_fn(move || {
        // The `+` of a diff is followed by a space or starts the line; both leave a run of its own.
        let start = skip(text, at, |byte| !is_digit(byte));
        at = skip(text, skip(text, start, is_digit), |byte| byte == b'=');
        (at > start).then_some(start..at)
    })
}

/// A short run belongs to the body if it is the last thing on its line, and is padded or
/// comes just before the END line.
fn is_last_line(text: &[u8], line: &Span, run: &Span) -> bool {
    let ends_line = text[run.end..line.end].iter().all(|byte| b" \r\"',".contains(byte));
    let next = ahead(text, line.end, 256);
    let precedes_end = next.lines().take(2).any(|line| line.contains_str("-----END"));
    let is_part = b"-_.:".contains(&byte_before(text, run.start));
    run.len().is_multiple_of(4) && ends_line && !is_part && (precedes_end || text[run.end - 1] == b'=')
}

/// Lines with only white space between them become one span; a log prefix is left in place.
fn joined(text: &[u8], lines: Vec<Span>) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for line in lines {
        match spans.last_mut() {
            Some(last) if text[last.end..line.start].trim_ascii().is_empty() => last.end = line.end,
            _ => spans.push(line),
        }
    }
    spans
}
