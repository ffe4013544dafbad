//! Text that is held back to be read as a whole, and may have to be written before it has ended.

use std::io::{Read, Seek, SeekFrom, Take, Write};

use tempfile::SpooledTempFile;

use crate::engine::{Notes, Redacted, Rewriter, Study};
use crate::shell::error::{Cause, Error};
use crate::shell::files::input::spool;
use crate::shell::threads::Threads;

pub struct Held {
    raw: SpooledTempFile,
    length: u64,
    /// Up to here the text is settled: the end of its last whole line, or its very end.
    settled: u64,
    /// How much of the raw text has gone out, redacted.
    pub written: u64,
}

impl Default for Held {
    fn default() -> Held {
        Held { raw: spool(), length: 0, settled: 0, written: 0 }
    }
}

impl Held {
    pub fn push(&mut self, text: &[u8]) -> Result<(), Error> {
        self.raw
            .seek(SeekFrom::Start(self.length))
            .and_then(|_| self.raw.write_all(text))
            .map_err(Cause::Spool)?;
        self.settled = memchr::memrchr(b'\n', text).map_or(self.settled, |end| self.length + end as u64 + 1);
        self.length += text.len() as u64;
        Ok(())
    }

    /// No more will come, so an unfinished line is all that it will be.
    pub fn end(&mut self) {
        self.settled = self.length;
    }

    pub fn settled(&mut self) -> Result<Take<&mut SpooledTempFile>, Error> {
        self.raw.rewind().map_err(Cause::Spool)?;
        Ok(Read::by_ref(&mut self.raw).take(self.settled))
    }

    /// All the raw text, standing at its start.
    pub fn into_raw(mut self) -> Result<SpooledTempFile, Error> {
        self.raw.rewind().map_err(Cause::Spool)?;
        Ok(self.raw)
    }

    pub fn study(&mut self, study: &mut Study, threads: Threads) -> Result<Notes, Error> {
        Ok(study.read(self.settled()?, &threads)?)
    }

    /// Redacts the settled text, shows all of it to `observe`, and writes what has not gone out yet.
    pub fn write(
        &mut self,
        rewriter: &Rewriter,
        notes: Notes,
        threads: Threads,
        observe: &mut dyn FnMut(&Redacted),
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        let mut to_skip = std::mem::replace(&mut self.written, self.settled);
        rewriter.rewrite(self.settled()?, notes, &threads, |redacted| {
            observe(&redacted);
            let skipped = to_skip.min(redacted.raw.len() as u64);
            to_skip -= skipped;
            output.write_all(text_from(&redacted, skipped as usize)).map_err(Error::writing)
        })?;
        output.flush().map_err(Error::writing)
    }
}

/// The redaction of the raw text from `start` on.
fn text_from(redacted: &Redacted, start: usize) -> &[u8] {
    let start = match redacted.changes.iter().rfind(|(change, _)| change.span.start < start) {
        _ if start == redacted.raw.len() => redacted.text.len(),
        Some((change, stand_in)) => stand_in.end + start.saturating_sub(change.span.end),
        None => start,
    };
    redacted.text.get(start..).unwrap_or_default()
}
