//! Turns pseudonyms back into values. The map is made anew from the original, and never stored.

use std::collections::{HashMap, HashSet};

use super::Engine;
use crate::engine::model::Form;
use crate::engine::model::label::DOMAIN_ENDING;
use crate::engine::pseudonym::{self, Namer};
use crate::engine::read::pseudonyms;
use crate::engine::rewrite::Redacted;
use crate::engine::text::{Span, rest};

pub struct Meanings<'a> {
    namer: &'a Namer,
    /// Each whole pseudonym, and each part of one. A secret's has no value.
    values: HashMap<Vec<u8>, Option<Vec<u8>>>,
}

/// Counts are of distinct pseudonyms.
pub struct Revealed {
    pub text: Vec<u8>,
    pub revealed: usize,
    pub secrets: usize,
    pub unknown: usize,
}

impl<'a> Meanings<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        Meanings { namer: &engine.namer, values: HashMap::new() }
    }

    pub fn reveal(&self, reply: &[u8]) -> Revealed {
        let (mut text, mut copied) = (Vec::new(), 0);
        let [mut revealed, mut secrets, mut unknown] = <[HashSet<&[u8]>; 3]>::default();
        for span in pseudonyms::pseudonyms(reply).flat_map(|whole| self.known_pieces(reply, whole)) {
            let pseudonym = &reply[span.clone()];
            match self.values.get(pseudonym) {
                Some(Some(value)) => {
                    text.extend_from_slice(&reply[copied..span.start]);
                    text.extend_from_slice(value);
                    let has_ending =
                        pseudonym.starts_with(b"domain") && rest(reply, span.end).starts_with(DOMAIN_ENDING);
                    copied = span.end + if has_ending { DOMAIN_ENDING.len() } else { 0 };
                    revealed.insert(pseudonym)
                }
                Some(None) => secrets.insert(pseudonym),
                None => unknown.insert(pseudonym),
            };
        }
        text.extend_from_slice(&reply[copied..]);
        Revealed { text, revealed: revealed.len(), secrets: secrets.len(), unknown: unknown.len() }
    }

    fn known_pieces(&self, reply: &[u8], whole: Span) -> Vec<Span> {
        if self.values.contains_key(&reply[whole.clone()]) {
            return vec![whole];
        }
        pseudonyms::parts(&reply[whole.clone()])
            .map(|part| whole.start + part.start..whole.start + part.end)
            .collect()
    }

    fn note(&mut self, pseudonym: &[u8], value: Option<&[u8]>) {
        match self.values.get_mut(pseudonym) {
            Some(known) if value.is_none() => *known = None,
            Some(_) => {}
            None => _ = self.values.insert(pseudonym.to_vec(), value.map(<[u8]>::to_vec)),
        }
    }

    /// Notes the pseudonyms in a piece of the redacted original.
    pub fn add(&mut self, redacted: &Redacted) {
        for (change, span) in &redacted.changes {
            let is_open = !change.holds_secret && change.value.form != Form::Encoded;
            self.note(&redacted.text[span.clone()], is_open.then_some(&change.value.text));
            for part in pseudonym::parts(&change.value) {
                let pseudonym::Part::Tagged(_, value) = &part else { continue };
                let mut tagged = Vec::new();
                self.namer.write(std::slice::from_ref(&part), &mut tagged);
                self.note(&tagged, is_open.then_some(value));
            }
        }
    }
}
