//! Joins overlapping spans, so that no byte of any finding survives, and replaces each once.

mod json;
mod nested;

use std::cmp::Reverse;

use bstr::ByteSlice;

use crate::engine::decode::Plain;
use crate::engine::find::Found;
use crate::engine::learn::Dictionary;
use crate::engine::model::{Form, Kind, Value};
use crate::engine::pseudonym::syntax::is_tag_digit;
use crate::engine::pseudonym::{self, Namer};
use crate::engine::rules::{RuleId, Rules};
use crate::engine::text::{Span, byte_at, byte_before, is_alphanumeric, skip};

/// One stretch of raw text, and the value whose stand-in takes its place.
#[derive(Clone)]
pub struct Replacement {
    pub span: Span,
    pub rule: RuleId,
    pub value: Value,
    /// True as well if a secret was joined into a value of another kind.
    pub holds_secret: bool,
    /// Known from elsewhere. A rule that fires on the spot names the value in its place.
    is_copy: bool,
}

impl Replacement {
    pub fn new(span: Span, rule: RuleId, value: Value) -> Replacement {
        Replacement { span, rule, holds_secret: value.kind == Kind::Secret, value, is_copy: false }
    }
}

/// A chunk before and after.
#[derive(Default)]
pub struct Redacted {
    pub raw: Vec<u8>,
    pub text: Vec<u8>,
    /// In order, each with where its stand-in lies in `text`.
    pub changes: Vec<(Replacement, Span)>,
}

/// What to replace in a text: in order, and with no overlaps.
pub fn plan(rules: &Rules, dictionary: &Dictionary, view: &Plain, found: &Found) -> Vec<Replacement> {
    let kept = kept_spans(rules, view);
    let is_kept = |span: &Span| {
        let before = &kept[..kept.partition_point(|kept| kept.start <= span.start)];
        before.last().is_some_and(|kept| span.end <= kept.end)
    };
    let mut all = Vec::new();
    for known in
        dictionary.appearances(view).into_iter().filter(|known| known.insists || !is_kept(&known.span))
    {
        all.push(Replacement { is_copy: true, ..Replacement::new(known.span, known.rule, known.value) });
    }
    let own =
        found.findings.iter().map(|it| Replacement::new(view.to_raw(&it.span), it.rule, it.value.clone()));
    all.extend(own.filter(|replacement| !is_kept(&replacement.span)));
    for (blob, inner) in &found.nested {
        let replacements = nested::replacements(rules, dictionary, blob, inner);
        all.extend(replacements.into_iter().map(|it| Replacement { span: view.to_raw(&it.span), ..it }));
    }
    join(view.raw(), all)
}

/// Each appearance of a text that the user asked to keep, with overlaps merged.
fn kept_spans(rules: &Rules, view: &Plain) -> Vec<Span> {
    if rules.keep.is_empty() {
        return Vec::new();
    }
    let text = view.text().to_ascii_lowercase();
    let appearances =
        |kept| text.find_iter(kept).map(move |start| view.to_raw(&(start..start + Vec::len(kept))));
    let mut spans: Vec<Span> = rules.keep.iter().flat_map(appearances).collect();
    spans.sort_by_key(|span| (span.start, Reverse(span.end)));
    spans.dedup_by(|later, earlier| later.end <= earlier.end);
    spans
}

/// Overlapping spans become one, which takes the label of the longest and is hashed whole.
fn join(raw: &[u8], mut all: Vec<Replacement>) -> Vec<Replacement> {
    all.iter_mut().for_each(|it| it.span = whole_characters(raw, &it.span));
    all.sort_by_key(|it| it.span.start);
    let rank = |it: &Replacement| (Reverse(it.span.len()), it.value.kind, it.value.form, it.is_copy, it.rule);
    let mut joined = Vec::new();
    let mut all = all.into_iter().peekable();
    while let Some(mut best) = all.next() {
        let (mut union, mut holds_secret) = (best.span.clone(), best.holds_secret);
        loop {
            while let Some(next) = all.next_if(|next| next.span.start < union.end) {
                union.end = union.end.max(next.span.end);
                holds_secret |= next.holds_secret;
                if rank(&next) < rank(&best) {
                    best = next;
                }
            }
            // A tag that ran on into more hex digits would not be known for one the next time.
            if !is_tag_digit(byte_at(raw, union.end)) {
                break;
            }
            union.end = skip(raw, union.end, is_alphanumeric);
        }
        if union != best.span {
            best.value.text = Plain::new(&raw[union.clone()]).text().to_vec();
            best.value.form = best.value.form.max(Form::Word);
        }
        joined.push(Replacement { span: union, holds_secret, ..best });
    }
    joined
}

/// A reader that stops at a limit may stop inside a character, and half of one is not UTF-8.
fn whole_characters(raw: &[u8], span: &Span) -> Span {
    let is_inside = |at: &usize| byte_at(raw, *at) & 0xc0 == 0x80 && !byte_before(raw, *at).is_ascii();
    let back = (span.start.saturating_sub(2)..=span.start).rev().take_while(is_inside).count();
    span.start - back..span.end + (span.end..span.end + 3).take_while(is_inside).count()
}

/// Replaces the planned spans within `part` of the raw text. Gives the text, and the changes with
/// their spans counted from the start of `part`.
pub fn apply(
    namer: &Namer,
    raw: &[u8],
    part: Span,
    plan: Vec<Replacement>,
) -> (Vec<u8>, Vec<(Replacement, Span)>) {
    let (mut text, mut changes) = (Vec::with_capacity(part.len() + part.len() / 16), Vec::new());
    let (mut copied, mut guard) = (part.start, json::Guard::new(raw));
    for replacement in plan {
        let places = guard.places(replacement.span.clone());
        let copies = std::iter::repeat_n(replacement, places.len());
        for (json::Place { span, quote }, replacement) in places.into_iter().zip(copies) {
            let span = span.start.max(copied)..span.end.min(part.end);
            if span.is_empty() {
                continue;
            }
            text.extend_from_slice(&raw[copied..span.start]);
            text.extend_from_slice(quote);
            let start = text.len();
            namer.write(&pseudonym::parts(&replacement.value), &mut text);
            copied = span.end;
            let span = span.start - part.start..span.end - part.start;
            changes.push((Replacement { span, ..replacement }, start..text.len()));
            text.extend_from_slice(quote);
        }
    }
    text.extend_from_slice(&raw[copied..part.end]);
    (text, changes)
}
