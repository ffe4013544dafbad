//! Picks, of the ends that the reader offers for a value without quotes, the one that makes sense.

use bstr::ByteSlice;

use super::{Judge, generated};
use crate::engine::lexicon::{is_common, is_everyday};
use crate::engine::model::{Kind, Reason, RuleId};
use crate::engine::read::{Bare, Body, Break, Field, FieldId, Link, Role};
use crate::engine::rules::lists::{PLACEHOLDERS, PROSE_WORDS};
use crate::engine::text::{Span, byte_at, is_alphanumeric, looks_random, words};

impl Judge<'_> {
    /// The field's value as this rule should see it, unless it has none.
    pub fn extent(&mut self, rule: RuleId, id: FieldId) -> Option<(Span, Role)> {
        let (spec, field, bare) = (&self.rules[rule].spec, &self.reading.fields()[id], self.reading.bare(id));
        let (text, is_secret) = (self.text, spec.kind == Kind::Secret);
        // A header such as `Cookie` has fields of its own.
        let is_header = spec.spaces && is_secret && field.link != Link::Equals;
        if !is_header && self.is_empty(field, &bare) {
            return None;
        }
        let word = bare.word(|sign| !is_secret || self.ends_secret(field, &bare, sign));
        let role = bare.role(&word);
        if spec.spaces && role != Role::Syntax {
            return Some((
                bare.line(|key| {
                    !looks_random(&text[key.clone()]) && !text[key].eq_ignore_ascii_case(b"token")
                }),
                role,
            ));
        }
        let letters = text[word.clone()].trim_end_with(|c| c == '.' || c == '!');
        let is_alone = bare.ends_line(word.end);
        if role == Role::Literal
            && !is_alone
            && !PROSE_WORDS.has(letters)
            && !PLACEHOLDERS.has(letters)
            && bare.stands_first()
        {
            // A phrase holds no key, and to stop at the next keeps a long line's time linear.
            let line = bare.line(|_| true);
            if byte_at(text, word.end) == b' '
                && bare.ends_line(line.end)
                && is_phrase(&text[line.clone()], bare.is_spaced(), self.is_setting(field))
                && !self.is_below(field)
            {
                return Some((line, role));
            }
        }
        let is_prose = match field.link {
            _ if PROSE_WORDS.has(letters) => true,
            Link::Item if self.is_below(field) => {
                !looks_random(letters) && (!is_alone || is_sentence(letters) || !field.leads)
            }
            Link::Colon => {
                bare.is_spaced()
                    && is_common(letters)
                    && letters.len() > 3
                    && !(is_alone && bare.stands_first())
            }
            _ => false,
        };
        if is_prose {
            self.keep(rule, word, Reason::Prose);
            return None;
        }
        Some((word, role))
    }

    fn is_under_key(&self, field: &Field) -> bool {
        field.parent().is_some_and(|parent| self.reading.fields()[parent].body == Body::Below)
    }

    /// A member of a YAML mapping, and not a message about an attribute's path.
    fn is_setting(&self, field: &Field) -> bool {
        self.is_under_key(field) && field.link == Link::Colon && !self.text[field.key()].contains(&b'.')
    }

    /// Whether the value is a line of its own under its key, and no item of a list.
    fn is_below(&self, field: &Field) -> bool {
        self.is_under_key(field)
            && field.link == Link::Item
            && !self.text[..field.value().start].ends_with(b"- ")
    }

    /// In `Token: Timeout:10`, `token= retries=3` and `credentials: request_id=7` the value is empty.
    fn is_empty(&self, field: &Field, bare: &Bare) -> bool {
        let (text, next) = (self.text, bare.next_key());
        match (field.link, next) {
            (Link::Equals, _) => bare.is_spaced() && text[field.key().end] == b'=' && !bare.stands_first(),
            (Link::Colon, Some((key, Link::Colon))) => {
                text[key].iter().all(u8::is_ascii_alphabetic) && !bare.stands_first()
            }
            (Link::Colon, Some((key, _))) => {
                words(&text[key.clone()]).all(is_common)
                    && words(&text[key]).any(is_everyday)
                    && !generated::is_generated(&text[bare.word(|_| false)])
            }
            _ => false,
        }
    }

    /// Only a secret has `&`, `;` or `,` in it, so those end one only before another key.
    fn ends_secret(&self, field: &Field, bare: &Bare, sign: Break) -> bool {
        let Some(key) = sign.next_key else { return false };
        let is_variable = self.text[field.key()].iter().take(2).all(|byte| !byte.is_ascii_lowercase());
        let is_joined = !bare.is_spaced() && (sign.repeats || !is_variable);
        let is_known =
            || words(&self.text[key]).next().is_some_and(|word| word.len() > 1 && is_everyday(word));
        (is_joined || !bare.stands_first()) && (sign.repeats || is_known())
    }
}

fn is_sentence(word: &[u8]) -> bool {
    is_everyday(word)
        || matches!(word, [b'A'..=b'Z', others @ ..] if others.iter().all(u8::is_ascii_lowercase))
}

/// Whether several words are a pass phrase, and not a sentence or a command after a variable. For a
/// setting, even a sentence is the value.
fn is_phrase(phrase: &[u8], is_spaced: bool, is_setting: bool) -> bool {
    let is_plain = |word: &[u8]| {
        is_alphanumeric(word[0])
            && word.find_byteset(b"=([/:,\"").is_none()
            && (is_setting || !PROSE_WORDS.has(word))
    };
    let starts_with_word =
        phrase.fields().next().is_some_and(|first| first.iter().all(u8::is_ascii_alphabetic));
    (is_spaced || starts_with_word) && phrase.fields().skip(1).all(is_plain)
}
