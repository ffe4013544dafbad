//! Turns the pseudonyms of a reply back into values. The map is made anew from the original, and never
//! stored. It holds the stand-ins of both styles, so a reply needs no option.

use std::collections::{HashMap, HashSet};

use bstr::ByteSlice;

use super::Engine;
use super::spelling::{KnownPseudonym, Spellings, identifier_around, is_identifier_byte};
use crate::engine::lexicon::word_spans;
use crate::engine::model::Form;
use crate::engine::model::address::Address;
use crate::engine::model::label::DOMAIN_ENDING;
use crate::engine::pseudonym::{self, Namer, Part, Slots, valid};
use crate::engine::read::pseudonyms;
use crate::engine::rewrite::{Redacted, Replacement};
use crate::engine::text::{Span, rest};

pub struct Meanings<'a> {
    namer: &'a Namer,
    reply: &'a [u8],
    /// The spellings of each whole pseudonym, and of each part of one. A secret's has none.
    values: HashMap<Vec<u8>, Option<Vec<Vec<u8>>>>,
    spellings: Spellings,
    slots: Slots,
    /// The reply's names in the style of `--valid`.
    names: HashSet<&'a [u8]>,
    /// The words of the original that have been tried as one of those.
    tried: HashSet<Vec<u8>>,
}

/// Counts are of distinct pseudonyms.
pub struct Revealed {
    pub text: Vec<u8>,
    pub revealed: usize,
    pub secrets: usize,
    pub unknown: usize,
}

impl<'a> Meanings<'a> {
    pub fn new(engine: &'a Engine, reply: &'a [u8]) -> Self {
        let names =
            pseudonyms::parts(reply).map(|span| &reply[span]).filter(|part| part.starts_with(b"anonx"));
        Meanings {
            namer: &engine.namer,
            reply,
            values: HashMap::new(),
            spellings: Spellings::default(),
            slots: Slots::default(),
            names: names.collect(),
            tried: HashSet::new(),
        }
    }

    /// Notes the pseudonyms in a piece of the redacted original.
    pub fn add(&mut self, redacted: &Redacted) {
        let raw = &redacted.raw;
        for (change, _) in &redacted.changes {
            let is_open = !change.holds_secret && change.value.form != Form::Encoded;
            let spelling = is_open.then(|| as_written(raw, change));
            for parts in
                [pseudonym::parts(&change.value), valid::parts(&change.value, rest(raw, change.span.end))]
            {
                self.note(&parts, spelling);
                for part in &parts {
                    if let Some(source) = part.source().filter(|_| parts.len() > 1) {
                        self.note(std::slice::from_ref(part), is_open.then_some(source));
                        self.spellings.add(source);
                    } else if let (&Part::Moved(real, width), true) = (part, is_open) {
                        self.slots.take(real, self.namer.moved(real, width), width);
                    }
                }
            }
            self.spellings.add(&raw[identifier_around(raw, &change.span)]);
        }
        if !self.names.is_empty() {
            self.try_words(raw);
        }
    }

    /// A bug report hides some names on the evidence of its log, of which no original is kept.
    fn try_words(&mut self, raw: &[u8]) {
        for identifier in raw.split(|&byte| !is_identifier_byte(byte)) {
            if self.tried.contains(identifier) {
                continue;
            }
            for word in word_spans(identifier).map(|word| &identifier[word]).chain([identifier]) {
                let name = [valid::name(word)];
                if self.names.contains(&self.namer.text(&name)[..]) {
                    self.note(&name, Some(word));
                    self.spellings.add(identifier);
                }
            }
            self.tried.insert(identifier.to_vec());
        }
    }

    fn note(&mut self, parts: &[Part], spelling: Option<&[u8]>) {
        match (self.values.entry(self.namer.text(parts)).or_insert(Some(Vec::new())), spelling) {
            (known, None) => *known = None,
            (Some(known), Some(spelling)) if !known.iter().any(|it| it == spelling) => {
                known.push(spelling.to_vec())
            }
            _ => {}
        }
    }

    pub fn reveal(&self) -> Revealed {
        let (reply, mut pieces) = (self.reply, Vec::new());
        let [mut revealed, mut secrets, mut unknown] = <[HashSet<&[u8]>; 3]>::default();
        let addresses = (0..reply.len()).filter(|&at| b"23".contains(&reply[at]));
        let mut spans: Vec<Span> =
            addresses.filter_map(|at| Some(pseudonyms::address(reply, at)?.0)).collect();
        spans.extend(pseudonyms::pseudonyms(reply).flat_map(|whole| self.known_pieces(whole)));
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|later, earlier| later.start < earlier.end);
        for mut span in spans {
            let pseudonym = &reply[span.clone()];
            match self.values.get(pseudonym).cloned().or_else(|| Some(Some(vec![self.address(&span)?]))) {
                Some(Some(spellings)) => {
                    let has_ending =
                        pseudonym.starts_with(b"domain") && rest(reply, span.end).starts_with(DOMAIN_ENDING);
                    span.end += if has_ending { DOMAIN_ENDING.len() } else { 0 };
                    pieces.push(KnownPseudonym { span, spellings });
                    revealed.insert(pseudonym)
                }
                Some(None) => secrets.insert(pseudonym),
                None => unknown.insert(pseudonym),
            };
        }
        let text = self.spellings.fill(reply, &pieces);
        Revealed { text, revealed: revealed.len(), secrets: secrets.len(), unknown: unknown.len() }
    }

    /// An address that the reply has made up inside a known network, such as a subnet that it suggests.
    fn address(&self, span: &Span) -> Option<Vec<u8>> {
        let stand_in = Address::parse(&self.reply[span.clone()])?;
        let width = stand_in.width_in(rest(self.reply, span.end));
        let real = self.namer.moved_back(stand_in, self.slots.owner(stand_in)?);
        Some(real.masked(width.unwrap_or(real.length())).to_string().into_bytes())
    }

    fn known_pieces(&self, whole: Span) -> Vec<Span> {
        if self.values.contains_key(&self.reply[whole.clone()]) {
            return vec![whole];
        }
        pseudonyms::parts(&self.reply[whole.clone()])
            .map(|part| whole.start + part.start..whole.start + part.end)
            .collect()
    }
}

/// The value as the original spells it here, unless it is encoded there.
fn as_written<'a>(raw: &'a [u8], change: &'a Replacement) -> &'a [u8] {
    let written = &raw[change.span.clone()];
    let is_name = change.value.form == Form::Word && written.chars().any(char::is_alphabetic);
    if is_name && valid::essence(written) == valid::essence(&change.value.text) {
        written
    } else {
        &change.value.text
    }
}
