//! The last word on a text, once all that the inputs teach is known.
//!
//! 1. A sure value goes, unless the user keeps it. What the user asked to hide always goes.
//! 2. What the places and the net brought goes, unless another line has shown it to be harmless; and
//!    only so far as it lies outside sure values and deliberate keeps.

use std::sync::LazyLock;

use super::host;
use crate::engine::decode::Plain;
use crate::engine::learn::{Appearance, Knowledge};
use crate::engine::lexicon::{self, Parts};
use crate::engine::model::{Cover, Form, Kind, Reason, Ruling, Value, Verdict};
use crate::engine::rules::Rules;
use crate::engine::rules::pattern::Pattern;
use crate::engine::text::{Span, skip, skip_back};

pub struct Decision {
    pub ruling: Ruling,
    /// Known from elsewhere, and not found on the spot.
    pub is_copy: bool,
}

/// Spans are in the raw text.
pub fn finally(
    rules: &Rules,
    knowledge: &Knowledge,
    raw: &[u8],
    rulings: Vec<Ruling>,
    copies: Vec<Appearance>,
) -> Vec<Decision> {
    let with_reason = |wanted: Reason| {
        rulings
            .iter()
            .filter(move |it| matches!(it.verdict, Verdict::Keep(reason) if reason == wanted))
            .map(|it| it.span.clone())
    };
    let asked = Cover::new(rules.keeps.appearances(raw).into_iter().chain(with_reason(Reason::Asked)));
    let pseudonyms = Cover::new(with_reason(Reason::Pseudonym));
    let count = rulings.len() + copies.len();
    let own = rulings.into_iter().map(|ruling| (Decision { ruling, is_copy: false }, false));
    let copies = copies.into_iter().map(|Appearance { span, rule, value, insists }| {
        (Decision { ruling: Ruling { span, rule, verdict: Verdict::Hide(value) }, is_copy: true }, insists)
    });

    let (mut decisions, mut unsure) = (Vec::with_capacity(count), Vec::new());
    for (mut decision, insists) in own.chain(copies) {
        let Ruling { span, verdict, .. } = &mut decision.ruling;
        let reason = match &verdict {
            Verdict::Keep(_) => None,
            Verdict::Hide(_) if pseudonyms.holds(span) => Some(Reason::Pseudonym),
            Verdict::Hide(_) if insists => None,
            Verdict::Hide(_) if asked.holds(span) => Some(Reason::Asked),
            Verdict::Hide(value) if rules.skips(value.kind) => Some(Reason::SkippedKind),
            Verdict::Hide(value) if value.form == Form::Opaque && knowledge.is_harmless(&value.text) => {
                Some(Reason::Harmless)
            }
            Verdict::Hide(value) if value.kind == Kind::Unknown && knowledge.vouches(raw, span) => {
                Some(Reason::Vouched)
            }
            Verdict::Hide(value) if value.kind == Kind::Unknown && is_in_public_name(raw, span) => {
                Some(Reason::Public)
            }
            Verdict::Hide(_) => None,
        };
        reason.into_iter().for_each(|reason| *verdict = Verdict::Keep(reason));
        let is_unsure = matches!(verdict, Verdict::Hide(value) if value.kind == Kind::Unknown && value.form != Form::Encoded);
        if is_unsure { &mut unsure } else { &mut decisions }.push(decision);
    }

    let is_final = |it: &&Decision| {
        matches!(
            it.ruling.verdict,
            Verdict::Hide(_)
                | Verdict::Keep(Reason::SkippedKind | Reason::Pseudonym | Reason::HarmlessInside)
        )
    };
    let settled =
        Cover::new(decisions.iter().filter(is_final).map(|it| it.ruling.span.clone()).chain(asked.0));
    for decision in unsure {
        match settled.gaps(&decision.ruling.span) {
            gaps if gaps == [decision.ruling.span.clone()] => decisions.push(decision),
            gaps => decisions.extend(gaps.into_iter().filter_map(|gap| remainder(raw, &decision, gap))),
        }
    }
    decisions
}

/// A public host, or the name of a time zone.
fn is_in_public_name(text: &[u8], word: &Span) -> bool {
    static TIME_ZONE: LazyLock<Pattern> = LazyLock::new(|| Pattern::named("time-zone-start"));
    let before = &text[word.start.saturating_sub(32)..word.start];
    host::is_in_public_name(text, word)
        || (before.contains(&b'/') && text[word.start].is_ascii_uppercase() && TIME_ZONE.is_match(before))
}

/// What is left to hide of an unsure value, beside text that is settled.
fn remainder(raw: &[u8], whole: &Decision, gap: Span) -> Option<Decision> {
    let Verdict::Hide(Value { form, .. }) = whole.ruling.verdict else { return None };
    let start = skip(&raw[..gap.end], gap.start, |byte| byte.is_ascii_punctuation());
    let span = start..skip_back(raw, gap.end, |byte| byte.is_ascii_punctuation()).max(start);
    let text = Plain::new(&raw[span.clone()]).text().to_vec();
    let parts = Parts::of(&text);
    let is_public = parts.random.is_empty()
        && parts.codes.is_empty()
        && parts.words.iter().all(|word| lexicon::is_plain_word(&text[word.clone()]) || word.len() < 3);
    let verdict = Verdict::Hide(Value { kind: Kind::Unknown, form, text: text[..].into() });
    (!is_public).then_some(Decision {
        ruling: Ruling { span, rule: whole.ruling.rule, verdict },
        is_copy: whole.is_copy,
    })
}
