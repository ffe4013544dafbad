//! The public library: a [`Redactor`], its options and its key.

mod builder;
mod key;

use std::fmt;
use std::io::{Cursor, Read, Write};

pub use builder::Builder;
pub use key::Key;

use crate::engine::{Engine, Finding, Locator, Redacted, Summary};
use crate::shell::error::Error;
use crate::shell::files::exclusions::Exclusions;
use crate::shell::files::input::source::Source;
use crate::shell::files::input::{self, Rereadable};
use crate::shell::files::named::Files;
use crate::shell::files::study_file;
use crate::shell::threads::Threads;

/// Replaces what identifies someone with stable pseudonyms.
///
/// Each call stands alone: what one input gives away is hidden throughout that input, and is
/// forgotten afterwards. Gzip, xz, zstd, and UTF-16 with a byte-order mark, are read as the text
/// that they hold.
pub struct Redactor {
    pub(crate) engine: Engine,
    pub(crate) threads: Threads,
    pub(crate) exclusions: Exclusions,
    warnings: Vec<String>,
}

impl Redactor {
    /// Starts from the built-in rules. It reads no file and no variable unless it is told to.
    pub fn builder(key: Key) -> Builder {
        Builder::new(key)
    }

    /// The redacted text.
    pub fn redact(&self, input: &[u8]) -> Result<Vec<u8>, Error> {
        let mut output = Vec::with_capacity(input.len());
        self.read_whole(&mut Cursor::new(input), |redacted| {
            output.extend(redacted.text);
            Ok(())
        })?;
        Ok(output)
    }

    /// Reads `input` to its end, and then writes the redacted text. A large input waits in a
    /// temporary file that has no name.
    pub fn redact_stream(&self, input: impl Read, mut output: impl Write) -> Result<Summary, Error> {
        let (mut held, mut summary) = (input::source::copied(input)?, Summary::default());
        self.read_whole(&mut held, |redacted| {
            summary.add(&redacted);
            output.write_all(&redacted.text).map_err(Error::writing)
        })?;
        output.flush().map_err(Error::writing)?;
        Ok(summary)
    }

    /// What [`redact`](Self::redact) would replace, in order.
    pub fn findings(&self, input: &[u8]) -> Result<Vec<Finding>, Error> {
        let (mut findings, mut locator) = (Vec::new(), Locator::default());
        self.read_whole(&mut Cursor::new(input), |redacted| {
            findings.extend(locator.findings(&self.engine, &redacted));
            Ok(())
        })?;
        Ok(findings)
    }

    /// What the user should hear of the set-up, such as a value that is too short to hide. A
    /// warning names no value.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The first reading of what a command line names.
    pub(crate) fn study(&self, sources: Vec<Source>) -> Result<Files<'_>, Error> {
        Files::study(&self.engine, self.threads, &self.exclusions, sources)
    }

    fn read_whole(
        &self,
        file: &mut dyn Rereadable,
        take: impl FnMut(Redacted) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut study = self.engine.study();
        let notes = study_file(&mut study, file, self.threads)?;
        study.finish().rewrite(file, notes, &self.threads, take)
    }
}

impl fmt::Debug for Redactor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Redactor").finish_non_exhaustive()
    }
}
