//! What becomes of a candidate: the rule's conditions, then the kind's verdict, then a finding.

use super::scan::Scan;
use super::{Finding, Value, checks, judge, structure};
use crate::engine::model::Kind;
use crate::engine::pseudonym::syntax;
use crate::engine::rules::RuleId;
use crate::engine::rules::pattern::Pattern;
use crate::engine::rules::spec::Effect;
use crate::engine::text::{Span, ahead, byte_before, is_quote, line_start_within};

/// How much text `not_after` and `not_before` see.
const CONTEXT: usize = 48;

impl Scan<'_> {
    /// Records a candidate unless the rule or the kind turns it down, and says whether it did.
    pub fn offer(&mut self, id: RuleId, kind: Kind, span: Span) -> bool {
        // A rule's conditions are about its own kind, and not about others that it finds on the way.
        let is_foreign = kind != self.rules[id].spec.kind;
        if span.is_empty() || !(is_foreign || self.suits_value(id, &span)) {
            return false;
        }
        let suits_place = |scan: &Self| is_foreign || scan.suits_place(id, &span);
        let may_be_object = kind == Kind::Secret && self.text[span.start] == b'{';
        if may_be_object && suits_place(self) && structure::offer_inside(self, id, &span) {
            return true;
        }
        let verdict = self.verdict(kind, &span).filter(|_| suits_place(self));
        self.keep(id, span, verdict)
    }

    /// The same for a candidate that has met the rule's conditions.
    pub fn record(&mut self, id: RuleId, kind: Kind, span: Span) -> bool {
        self.keep(id, span.clone(), self.verdict(kind, &span))
    }

    fn suits_value(&self, id: RuleId, span: &Span) -> bool {
        let (rule, value) = (&self.rules[id], &self.text[span.clone()]);
        let suits = || {
            rule.spec.check.is_none_or(|check| checks::passes(check, value))
                && !matches(&rule.unless, || value)
        };
        (rule.spec.check.is_none() && rule.unless.is_none()) || self.memos.conditions.recall(value, id, suits)
    }

    fn suits_place(&self, id: RuleId, span: &Span) -> bool {
        let before = || {
            let start = line_start_within(self.text, span.start, CONTEXT);
            &self.text[start.unwrap_or(span.start.saturating_sub(CONTEXT))..span.start]
        };
        let rule = &self.rules[id];
        !matches(&rule.not_after, before)
            && !matches(&rule.not_before, || ahead(self.text, span.end, CONTEXT))
    }

    fn verdict(&self, kind: Kind, span: &Span) -> Option<(usize, Value)> {
        let (candidate, is_quoted) = (&self.text[span.clone()], is_quote(byte_before(self.text, span.start)));
        let judge = || judge::judge(self.rules, kind, candidate, is_quoted);
        let verdict = self.memos.verdicts.recall(candidate, (kind, is_quoted), judge);
        verdict.filter(|_| !syntax::is_redacted(self.text, span, kind == Kind::Secret))
    }

    fn keep(&mut self, id: RuleId, span: Span, verdict: Option<(usize, Value)>) -> bool {
        let Some((length, value)) = verdict else { return false };
        let is_hint = self.rules[id].spec.effect == Effect::Hint;
        let list = if is_hint { &mut self.found.hints } else { &mut self.found.findings };
        list.push(Finding { span: span.start..span.start + length, rule: id, value });
        true
    }
}

fn matches<'a>(pattern: &Option<Pattern>, text: impl FnOnce() -> &'a [u8]) -> bool {
    pattern.as_ref().is_some_and(|pattern| pattern.is_match(text()))
}
