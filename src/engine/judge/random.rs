//! Rules on a random string: it goes, unless what stands by it says what it is, and it has that shape.

use super::Judge;
use crate::engine::learn::fingerprint;
use crate::engine::model::{Fact, Form, Kind, Reason, RuleId, Value};
use crate::engine::rules::Method;
use crate::engine::rules::lists::PUBLIC_IDS;
use crate::engine::text::Span;

impl Judge<'_> {
    pub fn random_string(&mut self, rule: RuleId, span: Span, explanations: &[RuleId]) {
        let text = &self.text[span.clone()];
        let explains = |&&id: &&RuleId| {
            matches!(&self.rules[id].method, Method::Explanation(shape) if shape.is_match(text))
                && self.rules[id].unless.as_ref().is_none_or(|unless| !unless.is_match(text))
                && self.suits_place(id, &span)
        };
        if let Some(&explanation) = explanations.iter().find(explains) {
            // What only its shape explains is explained wherever it stands.
            if self.rules[explanation].after.is_some() || self.rules[explanation].before.is_some() {
                self.note(span.start, Fact::Harmless(fingerprint(text)));
            }
            self.keep(explanation, span, Reason::Harmless);
        } else if PUBLIC_IDS.has(text) {
            self.keep(rule, span, Reason::Public);
        } else {
            self.hide(rule, span, Value { kind: Kind::Unknown, form: Form::Opaque, text: text.into() });
        }
    }
}
