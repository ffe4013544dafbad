//! Owns the verdict: for every candidate of every layer, hide it as some kind, or keep it for a reason.
//!
//! The [`Judge`] rules on what one text shows. [`finally`] rules again once all texts are known.

mod checks;
mod extent;
mod finally;
mod generated;
mod host;
mod ip;
mod names;
mod random;
mod values;
mod vouch;

use std::sync::Arc;

pub use finally::{Decision, finally};
use foldhash::HashMap;
pub use generated::is_generated;
pub use names::facts_of_name;
pub use values::{is_placeholder, of_kind};

use crate::engine::memo::Memo;
use crate::engine::model::{Fact, Kind, Reason, RuleId, Ruling, Value, Verdict};
use crate::engine::read::{Reading, Role};
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::spec::Effect;
use crate::engine::rules::{Rule, Rules};
use crate::engine::text::{Span, ahead, line_start_within};

/// How much text on either side of a value a rule's conditions see.
const CONTEXT: usize = 48;
/// What explains a random string may stand further back, before other parts of one id.
const LONG_CONTEXT: usize = 128;

/// Something that a rule has found.
pub struct Candidate {
    pub rule: RuleId,
    pub kind: Kind,
    pub span: Span,
    pub role: Role,
}

/// What one thread remembers of its verdicts.
#[derive(Default)]
pub struct Precedents {
    conditions: Memo<bool>,
    values: Memo<Result<values::Sure, Reason>>,
    names: Memo<Result<Arc<names::MadeUp>, Reason>>,
    /// The explanations whose shape a random string has.
    shapes: Memo<Arc<[RuleId]>>,
}

/// All that was ruled on one text.
#[derive(Default)]
pub struct Record {
    pub rulings: Vec<Ruling>,
    /// Each with the first place that shows it.
    pub facts: HashMap<Fact, usize>,
}

pub struct Judge<'a> {
    rules: &'a Rules,
    reading: &'a Reading<'a>,
    text: &'a [u8],
    precedents: &'a Precedents,
    /// What comes before this offset is another chunk's.
    from: usize,
    /// Whether to record the keeps that have no effect on anything else.
    explains: bool,
    /// The names of providers that a line calls public.
    vouches: Vec<Span>,
    pub record: Record,
}

impl<'a> Judge<'a> {
    pub fn new(
        rules: &'a Rules,
        reading: &'a Reading<'a>,
        precedents: &'a Precedents,
        from: usize,
        explains: bool,
    ) -> Self {
        Judge {
            rules,
            reading,
            text: reading.view.text(),
            precedents,
            from,
            explains,
            vouches: Vec::new(),
            record: Record::default(),
        }
    }

    /// The rule's own conditions, and then what the value's kind asks. Says whether it is hidden.
    pub fn candidate(&mut self, candidate: Candidate) -> bool {
        let Candidate { rule, kind, ref span, .. } = candidate;
        // A rule's conditions are about its own kind, and not about others that it finds on the way.
        let is_foreign = kind != self.rules[rule].spec.kind;
        if !span.is_empty() && !is_foreign && !self.suits(rule, span) {
            return self.keep(rule, span.clone(), Reason::Unfit);
        }
        self.value(candidate)
    }

    /// The same for a candidate that is under none of the rule's conditions.
    pub fn value(&mut self, Candidate { rule, kind, span, role }: Candidate) -> bool {
        let (text, spec) = (&self.text[span.clone()], &self.rules[rule].spec);
        if span.is_empty() || span.start < self.from {
            return false;
        }
        if spec.effect == Effect::Vouch {
            self.vouches.push(span);
            return false;
        }
        if kind == Kind::Unknown {
            return self.name(rule, span, role);
        }
        if values::is_redacted(self.reading, &span, kind) {
            return false;
        }
        let judge = || of_kind(self.rules.strict, kind, text, role);
        let values::Sure { length, value, was_encoded } =
            match self.precedents.values.recall(text, (kind, role), judge) {
                Ok(sure) => sure,
                Err(reason) => return self.keep(rule, span, reason),
            };
        let span = span.start..span.start + length;
        if self.rules.keeps.cover(&value) {
            self.keep(rule, span, Reason::Asked);
        } else if spec.effect == Effect::Hint {
            self.note(span.start, Fact::Hint { rule, value });
        } else {
            self.note(span.start, Fact::Value { rule, value: value.clone(), was_encoded });
            self.hide(rule, span, value);
        }
        true
    }

    /// A heading says less than a key: `SECRETS` may stand over a count, and `PASSWORD` over `rotated`.
    pub fn trusts_heading(&mut self, rule: RuleId, cell: &Span) -> bool {
        !values::is_state_or_measure(&self.text[cell.clone()], self.rules[rule].spec.kind)
            || self.keep(rule, cell.clone(), Reason::State)
    }

    fn suits(&self, id: RuleId, span: &Span) -> bool {
        self.suits_value(id, span) && self.suits_place(id, span)
    }

    fn suits_value(&self, id: RuleId, span: &Span) -> bool {
        let (rule, value) = (&self.rules[id], &self.text[span.clone()]);
        let suits = || {
            rule.spec.check.is_none_or(|check| checks::passes(check, value)) && !matches(&rule.unless, value)
        };
        (rule.spec.check.is_none() && rule.unless.is_none())
            || self.precedents.conditions.recall(value, id, suits)
    }

    fn suits_place(&self, id: RuleId, span: &Span) -> bool {
        let rule = &self.rules[id];
        [&rule.after, &rule.before, &rule.not_after, &rule.not_before].iter().all(|it| it.is_none())
            || suits_between(
                rule,
                self.text_before(span.start, LONG_CONTEXT),
                ahead(self.text, span.end, CONTEXT),
            )
    }

    fn text_before(&self, at: usize, reach: usize) -> &'a [u8] {
        &self.text[line_start_within(self.text, at, reach).unwrap_or(at.saturating_sub(reach))..at]
    }

    /// What has been ruled a secret so far, whose parts need no verdict of their own.
    pub fn secrets(&self) -> impl Iterator<Item = Span> {
        let is_secret =
            |it: &&Ruling| matches!(&it.verdict, Verdict::Hide(value) if value.kind == Kind::Secret);
        self.record.rulings.iter().filter(is_secret).map(|it| it.span.clone())
    }

    /// For what needs no weighing: a key's body, or text past a limit.
    pub fn hide(&mut self, rule: RuleId, span: Span, value: Value) {
        if span.start >= self.from {
            self.record.rulings.push(Ruling { span, rule, verdict: Verdict::Hide(value) });
        }
    }

    pub fn keep_pseudonyms(&mut self, rule: RuleId) {
        let kept =
            |span: &Span| Ruling { span: span.clone(), rule, verdict: Verdict::Keep(Reason::Pseudonym) };
        self.record.rulings.extend(self.reading.pseudonyms.iter().map(kept));
    }

    /// Gives false, for "not hidden".
    fn keep(&mut self, rule: RuleId, span: Span, reason: Reason) -> bool {
        if span.start >= self.from && (self.explains || reason == Reason::Asked) {
            self.record.rulings.push(Ruling { span, rule, verdict: Verdict::Keep(reason) });
        }
        false
    }

    pub fn note(&mut self, at: usize, fact: Fact) {
        if at >= self.from {
            let first = self.record.facts.entry(fact).or_insert(at);
            *first = at.min(*first);
        }
    }
}

fn suits_between(rule: &Rule, before: &[u8], after: &[u8]) -> bool {
    (rule.after.is_none() || matches(&rule.after, before))
        && (rule.before.is_none() || matches(&rule.before, after))
        && !matches(&rule.not_after, &before[before.len().saturating_sub(CONTEXT)..])
        && !matches(&rule.not_before, after)
}

fn matches(pattern: &Option<Pattern>, text: &[u8]) -> bool {
    pattern.as_ref().is_some_and(|pattern| pattern.is_match(text))
}
