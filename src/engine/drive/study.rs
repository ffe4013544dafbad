//! The first pass, over inputs that share one dictionary.
//!
//! Chunks are examined in any order, each as if nothing were open at its start. The reading of the chunk
//! before it then says whether that was so. If not, the two are examined again as one.

use std::io::Read;

use super::chunk::{self, Chunk};
use super::examine::{Findings, Purpose};
use super::rewriter::Rewriter;
use super::{Engine, Workers, parts};
use crate::engine::input::{Chunks, Refusal, as_text, limits};
use crate::engine::learn::{Facts, Knowledge};
use crate::engine::model::Fact;

/// Findings are kept between the two readings up to this many bytes. The rest are found again.
const KEPT_FINDINGS: usize = 64 << 20;

pub struct Study<'a> {
    engine: &'a Engine,
    knowledge: Knowledge,
    facts: Facts,
    /// Bytes of findings.
    kept: usize,
}

/// What the first reading of one input leaves for the second.
pub struct Notes(pub(super) Vec<ChunkNote>);

pub(super) struct ChunkNote {
    pub length: usize,
    /// Text that changed in between has not been studied, and must not be written.
    pub checksum: u32,
    pub margins: [Box<[u8]>; 2],
    pub findings: Option<Box<Findings>>,
}

/// Text whose end was not settled, and how long it was when that was last tried.
struct Unsettled {
    chunk: Chunk,
    tried: usize,
}

impl Engine {
    pub fn study(&self) -> Study<'_> {
        Study { engine: self, knowledge: self.known.clone(), facts: Facts::default(), kept: 0 }
    }
}

impl<'a> Rewriter<'a> {
    /// Goes back to the first pass, with all that is known.
    pub fn resume(self) -> Study<'a> {
        Study { engine: self.engine, knowledge: self.knowledge, facts: Facts::default(), kept: 0 }
    }
}

impl<'a> Study<'a> {
    /// Learns from text, or from the compressed data or UTF-16 that holds it.
    pub fn read(&mut self, input: impl Read, workers: &impl Workers) -> Result<Notes, Refusal> {
        self.read_pieces(Chunks::new(as_text(input).map_err(Refusal::reading)?), workers)
    }

    /// The pieces are whole lines. Where they end changes nothing but the time that it takes.
    pub(super) fn read_pieces(
        &mut self,
        pieces: impl Iterator<Item = Result<Vec<u8>, Refusal>>,
        workers: &impl Workers,
    ) -> Result<Notes, Refusal> {
        let (engine, mut notes, mut unsettled) = (self.engine, Vec::new(), None::<Unsettled>);
        let examine =
            |chunk: Chunk| (engine.examine(&chunk.bytes, chunk.own.clone(), Purpose::Redact), chunk);
        let pieces = pieces.filter(|piece| !piece.as_ref().is_ok_and(Vec::is_empty));
        let chunks = chunk::with_margins(pieces, engine.margin).flat_map(|chunk| {
            let (parts, refusal) = chunk.map_or_else(|it| (None, Some(it)), |it| (Some(parts::of(it)), None));
            parts.into_iter().flatten().map(|part| Ok((part.bytes.len(), part))).chain(refusal.map(Err))
        });
        workers.in_order(chunks, examine, |(mut findings, mut chunk)| {
            if let Some(mut held) = unsettled.take() {
                held.chunk.append(&chunk);
                let length = held.chunk.own.len();
                if length < 2 * held.tried && length <= limits::RECORD && !chunk.is_last() {
                    unsettled = Some(held);
                    return Ok(());
                }
                limits::check_record(&held.chunk.bytes[held.chunk.own.clone()])?;
                (findings, chunk) = examine(held.chunk);
            }
            let end = if chunk.is_last() || chunk.ends_between_resources {
                chunk.own.end
            } else {
                findings.last_cut_in(chunk.own.clone()).unwrap_or(chunk.own.start)
            };
            if end < chunk.own.end {
                let rest = chunk.rest(end, engine.margin);
                unsettled = Some(Unsettled { tried: rest.own.len(), chunk: rest });
            }
            notes.extend((end > chunk.own.start).then(|| self.note(&chunk, end, findings)));
            Ok(())
        })?;
        Ok(Notes(notes))
    }

    /// Takes the facts of a chunk up to `end`, and keeps its findings if there is room.
    fn note(&mut self, chunk: &Chunk, end: usize, mut findings: Findings) -> ChunkNote {
        findings.truncate(end);
        findings.take_facts(&mut self.facts);
        let (bytes, kept) = (&chunk.bytes, self.kept + findings.weight());
        let has_room = kept <= KEPT_FINDINGS;
        self.kept = if has_room { kept } else { self.kept };
        let margin_end = chunk::margin_end(bytes, end, self.engine.margin)
            .filter(|_| !chunk.ends_between_resources)
            .unwrap_or(bytes.len());
        ChunkNote {
            length: end - chunk.own.start,
            checksum: crc32fast::hash(&bytes[chunk.own.start..end]),
            margins: [bytes[..chunk.own.start].into(), bytes[end..margin_end].into()],
            findings: has_room.then(|| Box::new(findings)),
        }
    }

    /// Learns from a name or a message.
    pub fn text(&mut self, text: &[u8]) {
        self.engine.examine(text, 0..text.len(), Purpose::Redact).take_facts(&mut self.facts);
    }

    /// Learns the owner of a member of an archive.
    pub fn login(&mut self, login: &[u8]) {
        self.facts.extend(self.engine.as_login(login).map(|(rule, value)| Fact::Value {
            rule,
            value,
            was_encoded: false,
        }));
    }

    pub fn finish(mut self) -> Rewriter<'a> {
        self.knowledge.learn(self.engine.rules(), self.facts);
        Rewriter { engine: self.engine, knowledge: self.knowledge }
    }
}
