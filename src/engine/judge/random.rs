//! Rules on a random string: it goes, unless what stands by it says what it is, and it has that shape.

use super::{CONTEXT, Judge, LONG_CONTEXT, matches, suits_between};
use crate::engine::learn::fingerprint;
use crate::engine::model::label::safe_end;
use crate::engine::model::{Cover, Fact, Form, Kind, Reason, RuleId, Value, Verdict};
use crate::engine::rules::lists::PUBLIC_IDS;
use crate::engine::rules::{Method, Rule};
use crate::engine::text::{Span, grown};

/// A tag may end in a digit or in a letter.
const PSEUDONYMS: [&[u8]; 2] = [b"anon-a0a0a0a0", b"anon-0a0a0a0a"];

impl Judge<'_> {
    /// Comes after all else, since text that is hidden explains nothing.
    pub fn random_strings(&mut self, rule: RuleId, spans: Vec<Span>, explanations: &[RuleId]) {
        let hides = self.record.rulings.iter().filter(|it| matches!(it.verdict, Verdict::Hide(_)));
        let (others, mut random) =
            (Cover::new(hides.map(|it| it.span.start..safe_end(self.text, it.span.end))), Cover(Vec::new()));
        for (number, span) in spans.iter().cloned().enumerate() {
            let (text, near) =
                (&self.text[span.clone()], span.start.saturating_sub(LONG_CONTEXT)..span.end + CONTEXT);
            // Those that follow may yet be hidden.
            let later = || spans[number + 1..].iter().take_while(|it| it.start < near.end).cloned();
            let hidden = || Cover::new(others.touching(&near).chain(random.touching(&near)).chain(later()));
            let fitting =
                || explanations.iter().copied().filter(|&id| has_shape(&self.rules[id], text)).collect();
            let explains =
                |&&id: &&RuleId| self.suits_place(id, &span) && self.still_suits(id, &span, &hidden());
            if let Some(&explanation) = self.precedents.shapes.recall(text, (), fitting).iter().find(explains)
            {
                // What only its shape explains is explained wherever it stands.
                let has_evidence =
                    self.rules[explanation].after.is_some() || self.rules[explanation].before.is_some();
                // What is hidden in the same word may yet take the string with it, and so the evidence.
                let word = grown(self.text, &span, CONTEXT, |byte| byte > b'"');
                if has_evidence && others.touching(&word).next().is_none() {
                    self.note(span.start, Fact::Harmless(fingerprint(text)));
                }
                self.keep(explanation, span, Reason::Harmless);
            } else if PUBLIC_IDS.has(text) {
                self.keep(rule, span, Reason::Public);
            } else {
                random.0.push(span.start..safe_end(self.text, span.end));
                self.hide(rule, span, Value { kind: Kind::Unknown, form: Form::Opaque, text: text.into() });
            }
        }
    }

    /// Whether an explanation holds once what is hidden beside the string is gone.
    fn still_suits(&self, id: RuleId, span: &Span, hidden: &Cover) -> bool {
        let before = span.start - self.text_before(span.start, LONG_CONTEXT).len()..span.start;
        let after = span.end..self.text.len().min(span.end + CONTEXT);
        hidden.0.is_empty()
            || PSEUDONYMS.iter().all(|pseudonym| {
                let [before, after] = [&before, &after].map(|span| self.redacted(span, hidden, pseudonym));
                suits_between(&self.rules[id], &before, &after)
            })
    }

    /// Roughly as a second run would see it.
    fn redacted(&self, span: &Span, hidden: &Cover, pseudonym: &[u8]) -> Vec<u8> {
        let (mut text, mut at) = (Vec::new(), span.start);
        for gap in hidden.gaps(span).into_iter().chain(Some(span.end..span.end)) {
            text.extend_from_slice(if gap.start > at { pseudonym } else { b"" });
            at = gap.end;
            text.extend_from_slice(&self.text[gap]);
        }
        text
    }
}

fn has_shape(rule: &Rule, text: &[u8]) -> bool {
    matches!(&rule.method, Method::Explanation(shape) if shape.is_match(text)) && !matches(&rule.unless, text)
}
