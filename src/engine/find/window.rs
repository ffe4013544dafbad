//! Runs a rule's pattern on the text around a hit.

use memchr::{memchr3, memrchr3};
use regex::bytes::Regex;

use super::scan::Scan;
use crate::engine::model::Kind;
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::spec::Scope;
use crate::engine::rules::{Rule, RuleId};
use crate::engine::text::{Span, ahead, line_end, line_start};

/// How far from its anchor a match is looked for, unless the rule says. One that reaches the edge is
/// followed to its end.
const DEFAULT_REACH: usize = 1024;
const LONGEST_HALF_WORD: usize = 256;

pub fn find_values(scan: &mut Scan, id: RuleId, pattern: &Pattern, hit: &Span) {
    let text = scan.text;
    if scan.rules[id].spec.scope == Scope::Word
        && let Some(word) = word_around(text, hit)
    {
        if *scan.read_up_to(id) < word.end {
            *scan.read_up_to(id) = word.end;
            offer_matches(scan, id, pattern, &word);
        }
        return;
    }
    let (rule, regex) = (&scan.rules[id], pattern.regex());
    for found in matches(scan, id, pattern, hit) {
        // With a byte on either side, which is all that `\b`, `^` and `$` can see.
        let start = found.start.saturating_sub(1);
        let (near, inside) =
            (&text[start..text.len().min(found.end + 1)], found.start - start..found.end - start);
        for (kind, pick) in
            scan.memos.picks.recall(near, (id, &inside), || groups(rule, regex, near, inside.clone()))
        {
            let span = within_string(scan, found.start, start + pick.start..start + pick.end);
            scan.offer(id, kind, span);
        }
    }
}

/// None if the word is so long that it had better be read as a line is.
fn word_around(text: &[u8], hit: &Span) -> Option<Span> {
    let (floor, after) =
        (hit.start.saturating_sub(LONGEST_HALF_WORD), ahead(text, hit.end, LONGEST_HALF_WORD));
    let start = memrchr3(b' ', b'"', b'\n', &text[floor..hit.start]).map(|gap| floor + gap + 1);
    Some(start?..hit.end + memchr3(b' ', b'"', b'\n', after)?)
}

/// Runs the pattern on a word or a value alone.
pub fn offer_matches(scan: &mut Scan, id: RuleId, pattern: &Pattern, span: &Span) {
    let (rule, text) = (&scan.rules[id], &scan.text[span.clone()]);
    let picks = scan.memos.picks.recall(text, id, || {
        let regex = pattern.regex();
        regex.find_iter(text).flat_map(|found| groups(rule, regex, text, found.range())).collect()
    });
    for (kind, pick) in picks {
        scan.offer(id, kind, span.start + pick.start..span.start + pick.end);
    }
}

/// The matches near `hit` that earlier hits of this rule have not given.
pub fn matches(scan: &mut Scan, id: RuleId, pattern: &Pattern, hit: &Span) -> Vec<Span> {
    let (text, done) = (scan.text, *scan.read_up_to(id));
    if hit.end <= done {
        return Vec::new();
    }
    let spec = &scan.rules[id].spec;
    let usual = spec.reach.map_or(DEFAULT_REACH, usize::from).max(1);
    let window_end = |reach: usize| {
        let near = &text[..text.len().min(hit.end + reach)];
        let end = (0..spec.lines_after).fold(line_end(near, hit.end), |end, _| line_end(near, end + 1));
        (end, end == near.len() && end < text.len())
    };
    let floor = hit.start.saturating_sub(usual);
    let up = |start: usize| floor + line_start(&text[floor..], start.saturating_sub(floor + 1));
    let mut at = (0..=spec.lines_before).fold(hit.start + 1, |start, _| up(start));
    let (mut found, mut reach) = (Vec::new(), 2 * usual);
    let (mut end, mut is_cut) = window_end(reach);
    while let Some(next) = pattern.regex().find_at(&text[..end], at) {
        if is_cut && next.end() == end {
            reach *= 4;
            (end, is_cut) = window_end(reach);
            continue;
        }
        if next.end() > done {
            found.push(next.range());
        }
        at = next.end();
    }
    let searched = if is_cut { end - usual } else { line_end(&text[..end], hit.end) };
    *scan.read_up_to(id) = searched.max(at);
    found
}

/// The named groups of a match, or else all of it, each with its kind.
fn groups(rule: &Rule, regex: &Regex, haystack: &[u8], found: Span) -> Vec<(Kind, Span)> {
    if regex.capture_names().flatten().next().is_none() {
        return vec![(rule.spec.kind, found)];
    }
    // One byte more than the match lets a closing `\b` or `$` see what it saw before.
    let Some(groups) = regex.captures_at(&haystack[..haystack.len().min(found.end + 1)], found.start) else {
        return Vec::new();
    };
    let named = groups.iter().zip(regex.capture_names()).filter_map(|(group, name)| group.zip(name));
    named
        .filter_map(|(group, name)| {
            Some((rule.kind_of_group(name)?, group.start()..group.end().min(found.end)))
        })
        .collect()
}

/// A pattern knows nothing of the string that it runs in; a value ends where that string does.
fn within_string(scan: &mut Scan, match_start: usize, span: Span) -> Span {
    if !scan.text[span.clone()].contains(&b'"') {
        return span;
    }
    scan.trailing_quotes.around(scan.view, match_start.saturating_sub(2 * DEFAULT_REACH));
    let enclosure = scan.trailing_quotes.clone().around(scan.view, span.start);
    let closes = |&at: &usize| scan.text[at] == b'"' && enclosure.closes_at(scan.view, at);
    span.start..span.clone().find(closes).unwrap_or(span.end)
}
