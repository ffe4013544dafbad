//! Runs a rule's pattern on the text around a hit.

use memchr::{memchr3, memrchr3};
use regex_automata::Input;

use super::Scan;
use crate::engine::model::{Kind, RuleId};
use crate::engine::read::Role;
use crate::engine::rules::Rule;
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::spec::Scope;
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
            offer_matches(scan, id, pattern, &word, Role::Literal);
        }
        return;
    }
    let rule = &scan.rules[id];
    if rule.sees_other_lines() && hit.end > *scan.read_up_to(id) {
        find_unframed(scan, id, pattern, hit);
    }
    for found in matches(scan, id, pattern, hit) {
        scan.tied.extend(rule.sees_other_lines().then(|| found.clone()));
        // With a byte on either side, which is all that `\b`, `^` and `$` can see.
        let start = found.start.saturating_sub(1);
        let (near, inside) =
            (&text[start..text.len().min(found.end + 1)], found.start - start..found.end - start);
        for (kind, pick) in
            scan.memos.picks.recall(near, (id, &inside), || groups(rule, pattern, near, inside.clone()))
        {
            let span = within_string(scan, start + pick.start..start + pick.end);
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
pub fn offer_matches(scan: &mut Scan, id: RuleId, pattern: &Pattern, span: &Span, role: Role) {
    let (rule, text) = (&scan.rules[id], &scan.text[span.clone()]);
    let picks = scan.memos.picks.recall(text, id, || {
        pattern.regex().find_iter(text).flat_map(|found| groups(rule, pattern, text, found.range())).collect()
    });
    for (kind, pick) in picks {
        scan.offer_as(id, kind, span.start + pick.start..span.start + pick.end, role);
    }
}

/// The matches near `hit` that earlier hits of this rule have not given.
pub fn matches(scan: &mut Scan, id: RuleId, pattern: &Pattern, hit: &Span) -> Vec<Span> {
    let (text, done) = (scan.text, *scan.read_up_to(id));
    if hit.end <= done {
        return Vec::new();
    }
    let rule = &scan.rules[id];
    let usual = usual_reach(rule);
    let window_end = |reach: usize| {
        let end = window(text, rule, hit, reach).end;
        (end, end == hit.end + reach && end < text.len())
    };
    let mut at = window(text, rule, hit, 0).start;
    let (mut found, mut reach) = (Vec::new(), 2 * usual);
    let (mut end, mut is_cut) = window_end(reach);
    while let Some(next) = pattern.regex().find(Input::new(&text[..end]).range(at..)) {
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
fn groups(rule: &Rule, pattern: &Pattern, haystack: &[u8], found: Span) -> Vec<(Kind, Span)> {
    if pattern.group_names().flatten().next().is_none() {
        return vec![(rule.spec.kind, found)];
    }
    // One byte more than the match lets a closing `\b` or `$` see what it saw before.
    let (near, mut groups) = (ahead(haystack, 0, found.end + 1), pattern.regex().create_captures());
    pattern.regex().captures(Input::new(near).range(found.start..), &mut groups);
    let named = groups.iter().zip(pattern.group_names()).filter_map(|(group, name)| group.zip(name));
    named
        .filter_map(|(group, name)| Some((rule.kind_of_group(name)?, group.start..group.end.min(found.end))))
        .collect()
}

/// A pattern knows nothing of the string that it runs in; a value ends where that string does.
fn within_string(scan: &Scan, span: Span) -> Span {
    let quotes = memchr::memchr_iter(b'"', &scan.text[span.clone()]).map(|found| span.start + found);
    let end = quotes.into_iter().find(|&quote| scan.reading.fields().closes_string(quote, span.start));
    span.start..end.unwrap_or(span.end)
}

/// Runs a pattern of several lines again on the lines around `hit` without their frames.
fn find_unframed(scan: &mut Scan, id: RuleId, pattern: &Pattern, hit: &Span) {
    let (text, rule) = (scan.text, &scan.rules[id]);
    let Some(lines) = scan.reading.unframed(window(text, rule, hit, DEFAULT_REACH)) else { return };
    let (mut joined, mut starts) = (Vec::new(), Vec::new());
    for line in &lines {
        starts.push(joined.len());
        joined.extend([&text[line.clone()], b"\n"].concat());
    }
    for found in pattern.regex().find_iter(&joined) {
        for (kind, pick) in groups(rule, pattern, &joined, found.range()) {
            let number = starts.partition_point(|&start| start <= pick.start) - 1;
            let start = lines[number].start + pick.start - starts[number];
            scan.offer(id, kind, within_string(scan, start..lines[number].end.min(start + pick.len())));
        }
    }
}

/// The lines that a rule sees around a hit, up to `reach` bytes after it.
fn window(text: &[u8], rule: &Rule, hit: &Span, reach: usize) -> Span {
    let floor = hit.start.saturating_sub(usual_reach(rule));
    let up = |start: usize| floor + line_start(&text[floor..], start.saturating_sub(floor + 1));
    let near = ahead(text, 0, hit.end + reach);
    let end = (0..rule.spec.lines_after).fold(line_end(near, hit.end), |end, _| line_end(near, end + 1));
    (0..=rule.spec.lines_before).fold(hit.start + 1, |start, _| up(start))..end
}

fn usual_reach(rule: &Rule) -> usize {
    rule.spec.reach.map_or(DEFAULT_REACH, usize::from).max(1)
}
