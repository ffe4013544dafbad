//! All spellings of a name share a pseudonym. On the way back, this picks the one that fits its place.

use std::collections::HashSet;

use crate::engine::text::{Span, byte_at, byte_before, grown, is_alphanumeric};

/// An identifier is taken to end this far from a name in it.
const REACH: usize = 128;
const MOST_TRIES: usize = 256;

/// A pseudonym, and the ways in which the original writes its value. There is at least one.
pub struct KnownPseudonym {
    pub span: Span,
    pub spellings: Vec<Vec<u8>>,
}

/// The identifiers of the original that hold a name.
#[derive(Default)]
pub struct Spellings(HashSet<Vec<u8>>);

pub fn is_identifier_byte(byte: u8) -> bool {
    is_alphanumeric(byte) || b"_-".contains(&byte) || !byte.is_ascii()
}

pub fn identifier_around(text: &[u8], span: &Span) -> Span {
    grown(text, span, REACH, is_identifier_byte)
}

impl Spellings {
    pub fn add(&mut self, identifier: &[u8]) {
        if !self.0.contains(identifier) {
            self.0.insert(identifier.to_vec());
        }
    }

    /// The text with a spelling in the place of each piece.
    pub fn fill(&self, text: &[u8], pieces: &[KnownPseudonym]) -> Vec<u8> {
        let (mut filled, mut copied) = (Vec::new(), 0);
        let are_joined = |first: &KnownPseudonym, second: &KnownPseudonym| {
            text[first.span.end..second.span.start].iter().all(|&byte| is_identifier_byte(byte))
        };
        for group in pieces.chunk_by(are_joined) {
            let names = group[0].span.start..group[group.len() - 1].span.end;
            let around = identifier_around(text, &names);
            let identifier = around.start.max(copied)..around.end;
            filled.extend_from_slice(&text[copied..identifier.start]);
            copied = identifier.end;
            filled.extend(self.spell(text, identifier, group));
        }
        filled.extend_from_slice(&text[copied..]);
        filled
    }

    /// In code, the best guess is the spelling with the fewest capitals and blanks; in prose, the first.
    fn spell(&self, text: &[u8], identifier: Span, group: &[KnownPseudonym]) -> Vec<u8> {
        let is_code = identifier != group[0].span
            || b"./@\"`".contains(&byte_before(text, identifier.start))
            || (b"./@".contains(&byte_at(text, identifier.end))
                && is_alphanumeric(byte_at(text, identifier.end + 1)));
        let oddness = |it: &&Vec<u8>| {
            it.iter().filter(|byte| is_code && (byte.is_ascii_uppercase() || **byte == b' ')).count()
        };
        let attempt = |mut number: usize| {
            let (mut spelled, mut copied) = (Vec::new(), identifier.start);
            for KnownPseudonym { span, spellings } in group {
                let mut spellings: Vec<_> = spellings.iter().collect();
                spellings.sort_by_key(oddness);
                spelled.extend_from_slice(&text[copied..span.start]);
                spelled.extend_from_slice(spellings[number % spellings.len()]);
                (number, copied) = (number / spellings.len(), span.end);
            }
            [&spelled, &text[copied..identifier.end]].concat()
        };
        let choices = group.iter().fold(1, |count, piece| (count * piece.spellings.len()).min(MOST_TRIES));
        let known = (0..choices).filter(|_| is_code).map(attempt).find(|it| self.0.contains(it));
        known.unwrap_or_else(|| attempt(0))
    }
}
