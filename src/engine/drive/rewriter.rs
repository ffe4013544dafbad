//! The second pass, which knows all that the first has learned, and teaches nothing.

use std::io::Read;

use super::chunk::Chunk;
use super::examine::{Findings, Purpose};
use super::study::{ChunkNote, Notes};
use super::{Engine, Workers};
use crate::engine::decode::{Blob, Layout, Plain};
use crate::engine::detect;
use crate::engine::input::{Refusal, as_text};
use crate::engine::judge::{self, Decision};
use crate::engine::learn::{Appearance, Knowledge};
use crate::engine::model::{Reason, Ruling, Verdict};
use crate::engine::rewrite::{self, Redacted, Replacement};

pub struct Rewriter<'a> {
    pub(super) engine: &'a Engine,
    pub(super) knowledge: Knowledge,
}

impl Rewriter<'_> {
    /// How many values that are not secrets have been learned.
    pub fn names(&self) -> usize {
        self.knowledge.names()
    }

    /// Reads as much as was studied, so what a file has gained since is left out.
    pub fn rewrite<E: From<Refusal>>(
        &self,
        input: impl Read,
        notes: Notes,
        workers: &impl Workers,
        mut take: impl FnMut(Redacted) -> Result<(), E>,
    ) -> Result<(), E> {
        let rewrite = |(chunk, note): (Chunk, ChunkNote)| {
            let is_same = chunk.own.len() == note.length
                && crc32fast::hash(&chunk.bytes[chunk.own.clone()]) == note.checksum;
            is_same.then(|| self.redact(chunk, note.findings))
        };
        let chunks =
            chunks(input, notes)?.map(|chunk| Ok(chunk.map(|(chunk, note)| (note.length, (chunk, note)))?));
        workers.in_order(chunks, rewrite, |redacted| take(redacted.ok_or(Refusal::Changed)?))
    }

    pub fn login(&self, login: &[u8]) -> Redacted {
        let whole = |(rule, value)| Replacement::new(0..login.len(), rule, value);
        let plan: Vec<_> = self.engine.as_login(login).map(whole).into_iter().collect();
        rewrite::apply(&self.engine.namer, login, plan).part(login.to_vec(), 0..login.len())
    }

    pub fn text(&self, text: &[u8]) -> Redacted {
        self.redact(Chunk::alone(text), None)
    }

    fn redact(&self, chunk: Chunk, findings: Option<Box<Findings>>) -> Redacted {
        let examine = || self.engine.examine(&chunk.bytes, chunk.own.clone(), Purpose::Redact);
        let mut findings = findings.map_or_else(examine, |findings| *findings);
        let plan = rewrite::plan(&chunk.bytes, &chunk.own, self.decide(&chunk.bytes, &mut findings, false));
        let mut redacted =
            self.settled(&chunk, &findings, chunk.own.start, plan).part(chunk.bytes, chunk.own);
        redacted.left = self.engine.too_common_in(&redacted.text);
        redacted
    }

    /// The last word on a text, with what was decided inside its blobs carried out to it. It uses up
    /// the rulings, which may be many.
    pub(super) fn decide(&self, raw: &[u8], findings: &mut Findings, is_binary: bool) -> Vec<Decision> {
        self.decide_with(raw, findings, detect::copies(&self.knowledge, &Plain::new(raw), is_binary))
    }

    pub(super) fn decide_with(
        &self,
        raw: &[u8],
        findings: &mut Findings,
        copies: Vec<Appearance>,
    ) -> Vec<Decision> {
        let mut rulings: Vec<Ruling> = std::mem::take(&mut findings.rulings);
        // First, so that each piece of a wrapped value is named after the whole.
        let nested =
            findings.nested.drain(..).flat_map(|(blob, mut inner)| self.decide_inside(&blob, &mut inner));
        rulings.splice(..0, nested.collect::<Vec<_>>());
        judge::finally(self.engine.rules(), &self.knowledge, raw, rulings, copies)
    }

    fn decide_inside(&self, blob: &Blob, findings: &mut Findings) -> Vec<Ruling> {
        let rules = self.engine.rules();
        if blob.layout == Layout::Unread {
            return rules
                .active_named("past-a-limit")
                .map(|rule| rewrite::unread(blob, rule))
                .unwrap_or_default();
        }
        let is_document = blob.is_document();
        let decisions =
            self.decide(&blob.bytes, findings, !is_document && str::from_utf8(&blob.bytes).is_err());
        let mut rulings = rewrite::carried_out(blob, decisions);
        // The net takes encoded text for random, but this has been read.
        if (blob.layout == Layout::Rows || (is_document && blob.layout == Layout::Opaque))
            && let Some(rule) = rules.named("random-string")
        {
            rulings.extend(blob.pieces.iter().map(|piece| Ruling {
                span: piece.encoded.clone(),
                rule,
                verdict: Verdict::Keep(Reason::HarmlessInside),
            }));
        }
        rulings
    }
}

/// The chunks that were studied, read again.
pub(super) fn chunks<'a>(
    input: impl Read + 'a,
    notes: Notes,
) -> Result<impl Iterator<Item = Result<(Chunk, ChunkNote), Refusal>> + 'a, Refusal> {
    let mut text = as_text(input).map_err(Refusal::reading)?;
    Ok(notes.0.into_iter().map(move |note| {
        let [before, after] = &note.margins;
        let mut bytes = Vec::with_capacity(before.len() + note.length + after.len());
        bytes.extend_from_slice(before);
        text.by_ref().take(note.length as u64).read_to_end(&mut bytes).map_err(Refusal::reading)?;
        let own = before.len()..bytes.len();
        bytes.extend_from_slice(after);
        Ok((Chunk::new(bytes, own), note))
    }))
}
