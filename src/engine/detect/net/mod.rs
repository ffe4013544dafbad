//! The net: every word that is not public, and every random string.

mod catches;

pub use catches::Seen;
use catches::{Catch, LONGEST_NAME};

use super::Brief;
use crate::engine::judge::{Candidate, Judge};
use crate::engine::lexicon::{self, is_capitalised, is_in_sentence, is_run_byte, word_spans};
use crate::engine::model::{Cover, Kind, RuleId};
use crate::engine::read::{Reading, Role};
use crate::engine::rules::{Method, Rules};
use crate::engine::text::{Span, ahead, byte_at, byte_before, is_alphanumeric, skip, skip_back};
use crate::engine::wide;

const RULES: [&str; 6] =
    ["unknown-word", "random-string", "compound-name", "lone-word", "personal-name", "numbered-name"];

pub struct Net {
    /// None for one that is skipped.
    rules: [Option<RuleId>; RULES.len()],
    explanations: Vec<RuleId>,
}

impl Net {
    pub fn new(rules: &Rules) -> Net {
        let explanations = rules.active().filter(|(_, rule)| matches!(rule.method, Method::Explanation(_)));
        Net {
            rules: RULES.map(|id| rules.active_named(id)),
            explanations: explanations.map(|(id, _)| id).collect(),
        }
    }

    pub fn cast(
        &self,
        reading: &Reading,
        brief: &Brief,
        secrets: &Cover,
        seen: &mut Seen,
        judge: &mut Judge,
    ) {
        if self.rules.iter().all(Option::is_none) {
            return;
        }
        let (text, seen_to) =
            (reading.view.text(), Cover::new(secrets.0.iter().cloned().chain(reading.wrapped())));
        let mut seen_to = seen_to.0.iter().peekable();
        let mut random = Vec::new();
        for gap in reading.between_pseudonyms(brief.own.clone()) {
            wide::tokens(&text[gap.clone()], |token| {
                let (start, end) = (gap.start + token.start, gap.start + token.end);
                while seen_to.next_if(|span| span.end < end).is_some() {}
                if seen_to.peek().is_some_and(|span| span.start <= start) {
                    return;
                }
                let Some(catches) = seen.catches(&text[start..end], brief.explains) else { return };
                // What a pseudonym has left of a token is no password.
                let is_whole = || byte_before(text, start) <= b'"' && byte_at(text, end) <= b'"';
                let password = catches.last().filter(|(_, catch)| *catch == Catch::Password && is_whole());
                let is_outside =
                    |span: &Span| password.is_none_or(|(it, _)| span.end <= it.start || span.start >= it.end);
                for (span, catch) in catches.iter().filter(|(span, _)| is_outside(span)) {
                    match (start + span.start..start + span.end, *catch) {
                        (span, Catch::Random) => random.push(padded(text, span)),
                        (span, catch) => self.bring(text, span, catch, judge),
                    }
                }
                random.extend(password.map(|(span, _)| start + span.start..start + span.end));
            });
        }
        if let Some(rule) = self.rule_for(Catch::Random) {
            random.sort_by_key(|span| span.start);
            judge.random_strings(rule, random, &self.explanations);
        }
    }

    fn bring(&self, text: &[u8], span: Span, catch: Catch, judge: &mut Judge) {
        let Some(rule) = self.rule_for(catch) else { return };
        let mut name =
            |span| _ = judge.candidate(Candidate { rule, kind: Kind::Unknown, span, role: Role::Quoted });
        match catch {
            Catch::Random | Catch::Password => {}
            Catch::Rare(usage) if is_in_sentence(text, &span, usage) => {}
            Catch::Compound | Catch::Rare(_) | Catch::Login => name(span),
            Catch::GivenName => full_name(text, span).into_iter().for_each(name),
            Catch::Unknown => judge.unknown_word(rule, span),
            Catch::Numbered => judge.numbered_name(rule, span),
            Catch::Public(tier) => judge.public_word(rule, span, tier),
        }
    }

    fn rule_for(&self, catch: Catch) -> Option<RuleId> {
        let [words, random, compounds, lone, people, numbered] = self.rules;
        match catch {
            Catch::Unknown | Catch::Public(_) => words,
            Catch::Random | Catch::Password => random,
            Catch::Compound => compounds,
            Catch::Rare(_) => lone,
            Catch::Numbered => numbered,
            Catch::GivenName | Catch::Login => people,
        }
    }
}

/// The word with its neighbour, if that could be the other half of a person's name.
fn full_name(text: &[u8], word: Span) -> Option<Span> {
    let is_name = |span: &Span| {
        let name = &text[span.clone()];
        word_spans(name).eq(Some(0..name.len())) && is_capitalised(name) && lexicon::could_name_a_person(name)
    };
    let floor = word.start.saturating_sub(LONGEST_NAME);
    let before = (byte_before(text, word.start) == b' ')
        .then(|| floor + skip_back(&text[floor..], word.start - 1 - floor, is_run_byte)..word.start - 1);
    let after = (byte_at(text, word.end) == b' ')
        .then(|| word.end + 1..skip(ahead(text, 0, word.end + LONGEST_NAME), word.end + 1, is_run_byte));
    let (before, after) = (before.filter(is_name), after.filter(is_name));
    let name = before.map_or(word.start, |it| it.start)..after.map_or(word.end, |it| it.end);
    (name != word).then_some(name)
}

/// A random string with the last digits and the padding of base64, if those follow.
fn padded(text: &[u8], span: Span) -> Span {
    let digits_end = skip(ahead(text, 0, span.end + 6), span.end, is_run_byte);
    let end = skip(ahead(text, 0, digits_end + 2), digits_end, |byte| byte == b'=');
    let next = byte_at(text, end);
    let is_value =
        is_alphanumeric(next) || (b"\"'".contains(&next) && is_alphanumeric(byte_at(text, end + 1)));
    span.start..if end > digits_end && !is_value { end } else { span.end }
}
