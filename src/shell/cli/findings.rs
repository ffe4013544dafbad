//! Follows a redaction that only reports, and writes the report at its end.

use std::io::{self, BufWriter, Write};

use super::FOUND;
use super::console::Console;
use crate::engine::{Locator, Redacted, counted};
use crate::shell::error::{Cause, Error};
use crate::shell::files::tree::{FilePart, Observer};
use crate::shell::library::Redactor;
use crate::shell::report::formats::{self, FileFindings, Format, inert};

pub struct FindingList<'a> {
    redactor: &'a Redactor,
    console: &'a Console,
    /// Only those that have findings.
    pub files: Vec<FileFindings>,
    path: Vec<u8>,
    locator: Locator,
    read: usize,
    unread: usize,
}

impl<'a> FindingList<'a> {
    pub fn new(redactor: &'a Redactor, console: &'a Console) -> Self {
        FindingList {
            redactor,
            console,
            files: Vec::new(),
            path: Vec::new(),
            locator: Locator::default(),
            read: 0,
            unread: 0,
        }
    }

    pub fn all_read(&self) -> Result<(), Error> {
        if self.unread == 0 { Ok(()) } else { Err(Cause::LeftOver(counted(self.unread, "file")).into()) }
    }

    pub fn report(&self, format: Format, fix: &str) -> Result<u8, Error> {
        let mut output = BufWriter::new(io::stdout().lock());
        let written = formats::write(format, &self.files, fix, &mut output)
            .and_then(|()| output.flush())
            .map_err(Error::writing);
        // `check | head` must still fail.
        written.or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })?;
        self.all_read()?;
        if self.files.is_empty() && self.read > 0 {
            self.console.say("found nothing to hide");
        }
        Ok(if self.files.is_empty() { 0 } else { FOUND })
    }
}

impl Observer for FindingList<'_> {
    fn start(&mut self, path: &[u8]) {
        (self.path, self.locator) = (path.to_vec(), Locator::default());
        self.read += 1;
    }

    fn redacted(&mut self, part: FilePart, redacted: &Redacted) {
        let locator = if part == FilePart::Content { &mut self.locator } else { &mut Locator::default() };
        let findings = locator.findings(&self.redactor.engine, redacted);
        if !findings.is_empty() && self.files.last().is_none_or(|file| file.path != self.path) {
            self.files.push(FileFindings {
                path: self.path.clone(),
                in_name: Vec::new(),
                in_content: Vec::new(),
            });
        }
        if let Some(file) = self.files.last_mut() {
            if part == FilePart::Content { &mut file.in_content } else { &mut file.in_name }.extend(findings);
        }
    }

    fn left_out(&mut self, reason: &str, is_link: bool) {
        if !is_link {
            self.unread += 1;
            self.console.warn(format_args!("cannot check {}, which {reason}", inert(&self.path)));
        }
    }

    fn passed_over(&mut self) {
        self.console.warn(format_args!("left out {}, which belongs to version control", inert(&self.path)));
    }
}
