//! Reading as a whole: study every input, then rewrite each with all that was learned.

use std::io::{self, Read};

use super::{Redactor, workers};
use crate::decode::Plain;
use crate::error::{Cause, Error};
use crate::find::{Found, Value, judge};
use crate::input::{Chunks, Rereadable, as_text};
use crate::kind::Kind;
use crate::learn::Dictionary;
use crate::pseudonym::syntax;
use crate::rewrite::{self, Redacted, Replacement};
use crate::rules::RuleId;

/// Findings are kept between the two readings up to this many bytes, and so many more for each entry
/// of the dictionary. The rest are found again.
const KEPT_FINDINGS: usize = 64 << 20;
const KEPT_FOR_ENTRY: usize = 128;

/// Inputs that share one dictionary.
pub struct Job<'a> {
    pub redactor: &'a Redactor,
    pub dictionary: Dictionary,
    /// Bytes of findings.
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

impl<'a> Job<'a> {
    pub fn new(redactor: &'a Redactor) -> Self {
        Job { redactor, dictionary: redactor.known.clone(), kept: 0 }
    }

    pub fn study(&mut self, text: impl Read) -> Result<Notes, Error> {
        self.study_chunks(Chunks::new(text))
    }

    pub fn study_chunks(&mut self, chunks: Chunks<impl Read>) -> Result<Notes, Error> {
        let (finder, mut notes) = (&self.redactor.finder, Vec::new());
        let find = |chunk: Vec<u8>| (chunk.len(), crc32fast::hash(&chunk), finder.find(&Plain::new(&chunk)));
        let sized = chunks.map(|chunk| chunk.map(|chunk| (chunk.len(), chunk)));
        workers::in_order(self.redactor.threads, sized, find, |(length, checksum, found)| {
            self.dictionary.learn(&finder.rules, &found);
            let kept = self.kept + found.weight();
            let has_room = kept <= KEPT_FINDINGS + KEPT_FOR_ENTRY * self.dictionary.entries();
            self.kept = if has_room { kept } else { self.kept };
            notes.push(ChunkNote { length, checksum, found: has_room.then(|| Box::new(found)) });
            Ok(())
        })?;
        Ok(Notes(notes))
    }

    /// Reads as much as was studied, so what a file has gained since is left out.
    pub fn rewrite(
        &self,
        mut text: impl Read,
        notes: Notes,
        mut take: impl FnMut(Redacted) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let chunks = notes.0.into_iter().map(|note| {
            let mut chunk = Vec::with_capacity(note.length);
            text.by_ref().take(note.length as u64).read_to_end(&mut chunk).map_err(Error::reading)?;
            Ok((note.length, (chunk, note)))
        });
        let rewrite = |(chunk, note): (Vec<u8>, ChunkNote)| {
            let is_same = chunk.len() == note.length && crc32fast::hash(&chunk) == note.checksum;
            is_same.then(|| self.redact(chunk, note.found))
        };
        workers::in_order(self.redactor.threads, chunks, rewrite, |redacted| {
            take(redacted.ok_or(Cause::Changed)?)
        })
    }

    /// Learns from a name or a message.
    pub fn study_text(&mut self, text: &[u8]) {
        let finder = &self.redactor.finder;
        self.dictionary.learn(&finder.rules, &finder.find(&Plain::new(text)));
    }

    /// Learns the owner of a member of an archive.
    pub fn study_login(&mut self, login: &[u8]) {
        let rules = &self.redactor.finder.rules;
        if let Some((rule, value)) = self.as_login(login) {
            self.dictionary.learn_given(rules, rule, &value);
        }
    }

    pub fn redact_login(&self, login: &[u8]) -> Redacted {
        let whole = |(rule, value)| Replacement::new(0..login.len(), rule, value);
        let plan = self.as_login(login).map(whole).into_iter().collect();
        let (text, changes) = rewrite::apply(&self.redactor.namer, login, 0..login.len(), plan);
        Redacted { raw: login.to_vec(), text, changes }
    }

    fn as_login(&self, login: &[u8]) -> Option<(RuleId, Value)> {
        let rules = &self.redactor.finder.rules;
        let is_redacted = syntax::is_redacted(login, &(0..login.len()), false);
        let (_, value) = judge::judge(rules, Kind::User, login, true).filter(|_| !is_redacted)?;
        Some((rules.active_named("archive-owner")?, value))
    }

    pub fn redact_text(&self, text: &[u8]) -> Redacted {
        self.redact(text.to_vec(), None)
    }

    fn redact(&self, raw: Vec<u8>, found: Option<Box<Found>>) -> Redacted {
        let (finder, view) = (&self.redactor.finder, Plain::new(&raw));
        let found = found.map_or_else(|| finder.find(&view), |found| *found);
        let plan = rewrite::plan(&finder.rules, &self.dictionary, &view, &found);
        drop(view);
        let (text, changes) = rewrite::apply(&self.redactor.namer, &raw, 0..raw.len(), plan);
        Redacted { raw, text, changes }
    }

    /// Studies a file from where it stands, and puts it back there.
    pub fn study_file(&mut self, mut file: &mut dyn Rereadable) -> Result<Notes, Error> {
        let start = file.stream_position().map_err(Error::reading)?;
        let notes = self.study(as_text(&mut file).map_err(Error::reading)?)?;
        file.seek(io::SeekFrom::Start(start)).map_err(Error::reading)?;
        Ok(notes)
    }

    pub fn rewrite_file(
        &self,
        file: impl Read,
        notes: Notes,
        take: impl FnMut(Redacted) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.rewrite(as_text(file).map_err(Error::reading)?, notes, take)
    }
}
