//! Joins overlapping spans, so that no byte of any finding survives, and replaces each once.

mod apply;
mod json;
mod nested;

use std::cmp::Reverse;

pub use apply::{Applied, Redacted, apply};
pub use nested::{carried_out, unread};

use crate::engine::decode::{FIRST_BYTES, Plain};
use crate::engine::judge::Decision;
use crate::engine::model::label::{runs_on, safe_end};
use crate::engine::model::{Form, Kind, RuleId, Ruling, Value, Verdict};
use crate::engine::text::{Span, ahead, byte_at, byte_before, is_digit, skip_back};

/// With room for a pseudonym after it.
const LONGEST_ESCAPE: usize = 48;

/// One stretch of raw text, and the value whose stand-in takes its place.
#[derive(Clone)]
pub struct Replacement {
    pub span: Span,
    pub rule: RuleId,
    pub value: Value,
    /// Whether it may be a secret, or one was joined into it.
    pub holds_secret: bool,
    /// Known from elsewhere. A rule that fires on the spot names the value in its place.
    pub is_copy: bool,
}

impl Replacement {
    pub fn new(span: Span, rule: RuleId, value: Value) -> Replacement {
        Replacement {
            span,
            rule,
            holds_secret: value.kind == Kind::Secret || value.form == Form::Opaque,
            value,
            is_copy: false,
        }
    }
}

/// What to replace in the `own` part of a text: in order, and with no overlaps.
pub fn plan(raw: &[u8], own: &Span, decisions: Vec<Decision>) -> Vec<Replacement> {
    let hidden =
        decisions.into_iter().filter_map(|Decision { ruling: Ruling { span, rule, verdict }, is_copy }| {
            match verdict {
                Verdict::Hide(value) if span.start < own.end && span.end > own.start => Some(Replacement {
                    is_copy,
                    ..Replacement::new(span.start.max(own.start)..span.end.min(own.end), rule, value)
                }),
                _ => None,
            }
        });
    join(raw, hidden.collect())
}

/// Overlapping spans become one, which takes the label of the longest and is hashed whole.
pub fn join(raw: &[u8], mut all: Vec<Replacement>) -> Vec<Replacement> {
    all.iter_mut().for_each(|it| it.span = with_percent_sign(raw, whole_characters(raw, &it.span)));
    let rank = |it: &Replacement| (Reverse(it.span.len()), it.value.kind, it.value.form, it.is_copy, it.rule);
    all.sort_by_key(|it| it.span.start);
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
            match past_escaped_digit(raw, safe_end(raw, union.end)) {
                end if end == union.end => break,
                end => union.end = end,
            }
        }
        if union != best.span {
            best.value.text = Plain::new(&raw[union.clone()]).text().into();
            best.value.form = best.value.form.max(Form::Word);
        }
        joined.push(Replacement { span: union, holds_secret, ..best });
    }
    joined
}

/// A number's stand-in may start with two digits, which would read as an escape, also across a backspace.
fn with_percent_sign(raw: &[u8], span: Span) -> Span {
    let start = if is_digit(byte_at(raw, span.start)) {
        skip_back(raw, span.start, |byte| b"%\x08".contains(&byte))
    } else {
        span.start
    };
    start..span.end
}

/// A tag would also run on into a digit that is escaped, or that follows a colour code.
fn past_escaped_digit(raw: &[u8], end: usize) -> usize {
    let next = FIRST_BYTES.contains(&byte_at(raw, end)).then(|| Plain::new(ahead(raw, end, LONGEST_ESCAPE)));
    next.filter(|next| runs_on(next.text(), 0)).map_or(end, |next| end + next.to_raw(&(0..1)).end)
}

/// A reader that stops at a limit may stop inside a character, and half of one is not UTF-8.
fn whole_characters(raw: &[u8], span: &Span) -> Span {
    let is_inside = |at: &usize| byte_at(raw, *at) & 0xc0 == 0x80 && !byte_before(raw, *at).is_ascii();
    let back = (span.start.saturating_sub(2)..=span.start).rev().take_while(is_inside).count();
    span.start - back..span.end + (span.end..span.end + 3).take_while(is_inside).count()
}
