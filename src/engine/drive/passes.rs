//! Reading as a whole: study every input, then rewrite each with all that was learned.

use std::io::Read;

use super::{Engine, Workers};
use crate::engine::decode::Plain;
use crate::engine::find::{Found, judge};
use crate::engine::input::{Chunks, Refusal, as_text};
use crate::engine::learn::Dictionary;
use crate::engine::model::{Kind, Value};
use crate::engine::pseudonym::syntax;
use crate::engine::rewrite::{self, Redacted, Replacement};
use crate::engine::rules::RuleId;

/// Findings are kept between the two readings up to this many bytes, and so many more for each entry
/// of the dictionary. The rest are found again.
const KEPT_FINDINGS: usize = 64 << 20;
const KEPT_FOR_ENTRY: usize = 128;

/// The first pass, over inputs that share one dictionary.
pub struct Study<'a> {
    engine: &'a Engine,
    dictionary: Dictionary,
    /// Bytes of findings.
    kept: usize,
}

/// The second pass, which knows all that the first has learned.
pub struct Rewriter<'a> {
    pub(super) engine: &'a Engine,
    pub(super) dictionary: Dictionary,
    kept: usize,
}

/// What the first reading of one input leaves for the second.
pub struct Notes(Vec<ChunkNote>);

struct ChunkNote {
    length: usize,
    /// Text that changed in between has not been studied, and must not be written.
    checksum: u32,
    found: Option<Box<Found>>,
}

impl Engine {
    pub fn study(&self) -> Study<'_> {
        Study { engine: self, dictionary: self.known.clone(), kept: 0 }
    }

    fn as_login(&self, login: &[u8]) -> Option<(RuleId, Value)> {
        let rules = &self.finder.rules;
        let is_redacted = syntax::is_redacted(login, &(0..login.len()), false);
        let (_, value) = judge::judge(rules, Kind::User, login, true).filter(|_| !is_redacted)?;
        Some((rules.active_named("archive-owner")?, value))
    }
}

impl<'a> Study<'a> {
    /// Learns from text, or from the gzip or UTF-16 that holds it.
    pub fn read(&mut self, input: impl Read, workers: &impl Workers) -> Result<Notes, Refusal> {
        self.read_chunks(Chunks::new(as_text(input).map_err(Refusal::reading)?), workers)
    }

    pub(super) fn read_chunks(
        &mut self,
        chunks: Chunks<impl Read>,
        workers: &impl Workers,
    ) -> Result<Notes, Refusal> {
        let (finder, mut notes) = (&self.engine.finder, Vec::new());
        let find = |chunk: Vec<u8>| (chunk.len(), crc32fast::hash(&chunk), finder.find(&Plain::new(&chunk)));
        let sized = chunks.map(|chunk| chunk.map(|chunk| (chunk.len(), chunk)));
        workers.in_order(sized, find, |(length, checksum, found)| {
            self.dictionary.learn(&finder.rules, &found);
            let kept = self.kept + found.weight();
            let has_room = kept <= KEPT_FINDINGS + KEPT_FOR_ENTRY * self.dictionary.entries();
            self.kept = if has_room { kept } else { self.kept };
            notes.push(ChunkNote { length, checksum, found: has_room.then(|| Box::new(found)) });
            Ok(())
        })?;
        Ok(Notes(notes))
    }

    /// Learns from a name or a message.
    pub fn text(&mut self, text: &[u8]) {
        let finder = &self.engine.finder;
        self.dictionary.learn(&finder.rules, &finder.find(&Plain::new(text)));
    }

    /// Learns the owner of a member of an archive.
    pub fn login(&mut self, login: &[u8]) {
        let rules = &self.engine.finder.rules;
        if let Some((rule, value)) = self.engine.as_login(login) {
            self.dictionary.learn_given(rules, rule, &value);
        }
    }

    pub fn finish(self) -> Rewriter<'a> {
        Rewriter { engine: self.engine, dictionary: self.dictionary, kept: self.kept }
    }
}

impl<'a> Rewriter<'a> {
    /// Goes back to the first pass, with all that is known.
    pub fn resume(self) -> Study<'a> {
        Study { engine: self.engine, dictionary: self.dictionary, kept: self.kept }
    }

    /// How many values that are not secrets have been learned.
    pub fn names(&self) -> usize {
        self.dictionary.names()
    }

    /// Reads as much as was studied, so what a file has gained since is left out.
    pub fn rewrite<E: From<Refusal>>(
        &self,
        input: impl Read,
        notes: Notes,
        workers: &impl Workers,
        mut take: impl FnMut(Redacted) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut text = as_text(input).map_err(Refusal::reading)?;
        let chunks = notes.0.into_iter().map(|note| {
            let mut chunk = Vec::with_capacity(note.length);
            text.by_ref().take(note.length as u64).read_to_end(&mut chunk).map_err(Refusal::reading)?;
            Ok((note.length, (chunk, note)))
        });
        let rewrite = |(chunk, note): (Vec<u8>, ChunkNote)| {
            let is_same = chunk.len() == note.length && crc32fast::hash(&chunk) == note.checksum;
            is_same.then(|| self.redact(chunk, note.found))
        };
        workers.in_order(chunks, rewrite, |redacted| take(redacted.ok_or(Refusal::Changed)?))
    }

    pub fn login(&self, login: &[u8]) -> Redacted {
        let whole = |(rule, value)| Replacement::new(0..login.len(), rule, value);
        let plan = self.engine.as_login(login).map(whole).into_iter().collect();
        let (text, changes) = rewrite::apply(&self.engine.namer, login, 0..login.len(), plan);
        Redacted { raw: login.to_vec(), text, changes }
    }

    pub fn text(&self, text: &[u8]) -> Redacted {
        self.redact(text.to_vec(), None)
    }

    fn redact(&self, raw: Vec<u8>, found: Option<Box<Found>>) -> Redacted {
        let (finder, view) = (&self.engine.finder, Plain::new(&raw));
        let found = found.map_or_else(|| finder.find(&view), |found| *found);
        let plan = rewrite::plan(&finder.rules, &self.dictionary, &view, &found);
        drop(view);
        let (text, changes) = rewrite::apply(&self.engine.namer, &raw, 0..raw.len(), plan);
        Redacted { raw, text, changes }
    }
}
