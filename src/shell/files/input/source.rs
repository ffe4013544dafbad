//! One input on a command line, in a form that can be visited twice.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::folder::{self, Content, Details, Member, Visit, name_of};
use super::{Rereadable, open, spool};
use crate::engine::Refusal;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::exclusions::Exclusions;
use crate::shell::files::originals::is_version_control;

pub const STDIN_NAME: &str = "stdin";

pub struct Source {
    path: PathBuf,
    body: Holding,
    /// Taken before the first reading. What is no file on the disk has the default.
    details: Details,
    /// Counts the bytes of both visits.
    progress: Option<ProgressBar>,
}

enum Holding {
    Folder(Exclusions),
    /// Opened for each visit, so that any number of files can be named.
    File,
    /// Standard input, or the copy of a pipe.
    Open(Box<dyn Rereadable>),
}

impl Source {
    /// `-` is standard input. What cannot be read twice is copied first.
    pub fn named(path: &Path) -> Result<Source, Error> {
        if path == "-" {
            return match stdin_file() {
                Some(file) => Ok(Source::open(STDIN_NAME, file)),
                None => Ok(Source::open(STDIN_NAME, copied(io::stdin().lock())?)),
            };
        }
        let metadata = path.metadata().map_err(Error::reading).about(path)?;
        let details = if metadata.is_file() { Details::of(&metadata) } else { Details::default() };
        let body = match metadata {
            metadata if metadata.is_dir() && is_in_history(path) => return Err(Refusal::History).about(path),
            metadata if metadata.is_dir() => Holding::Folder(Exclusions::default()),
            metadata if metadata.is_file() && metadata.len() > 0 => Holding::File,
            // A file of /proc says that it is empty, and is never the same twice.
            _ => Holding::Open(Box::new(copied(open(path)?).about(path)?)),
        };
        Ok(Source { path: path.to_owned(), body, details, progress: None })
    }

    pub fn open(name: &str, file: impl Rereadable + 'static) -> Source {
        Source {
            path: name.into(),
            body: Holding::Open(Box::new(file)),
            details: Details::default(),
            progress: None,
        }
    }

    /// What a folder's visits pass by.
    pub fn exclude(&mut self, exclusions: &Exclusions) {
        if let Holding::Folder(own) = &mut self.body {
            own.clone_from(exclusions);
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that members' names start from.
    pub fn root(&self) -> &Path {
        if self.is_folder() { &self.path } else { self.path.parent().unwrap_or(Path::new("")) }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.body, Holding::Folder(_))
    }

    /// Adds this input's work to the bar, and moves the bar as the input is read.
    pub fn report_to(&mut self, bar: &ProgressBar) {
        let size = match &mut self.body {
            Holding::Open(file) => file.seek(SeekFrom::End(0)).unwrap_or(0),
            _ => walkdir::WalkDir::new(&self.path)
                .into_iter()
                .filter_entry(|entry| !is_version_control(entry.file_name().as_encoded_bytes()))
                .filter_map(|entry| Some(entry.ok()?.metadata().ok()?.len()))
                .sum(),
        };
        bar.inc_length(2 * size);
        self.progress = Some(bar.clone());
    }

    pub fn visit(&mut self, visit: &mut Visit) -> Result<(), Error> {
        let progress = &self.progress;
        let mut counted = |member: Member| match (progress, member.content) {
            (Some(bar), Content::File(file)) => {
                visit(Member { content: Content::File(&mut Counted { file, bar }), ..member })
            }
            (_, content) => visit(Member { content, ..member }),
        };
        let mut opened;
        let file: &mut dyn Rereadable = match &mut self.body {
            Holding::Folder(exclusions) => return folder::walk(&self.path, exclusions, &mut counted),
            Holding::File => {
                opened = open(&self.path)?;
                &mut opened
            }
            Holding::Open(file) => file.rewind().map(|()| &mut **file).map_err(Error::reading)?,
        };
        let name = name_of(self.path.file_name().unwrap_or_default().as_ref());
        counted(Member { name, details: self.details.clone(), content: Content::File(file) })
            .reading_from(&self.path)
    }
}

fn is_in_history(folder: &Path) -> bool {
    folder
        .canonicalize()
        .is_ok_and(|real| real.iter().any(|name| is_version_control(name.as_encoded_bytes())))
}

/// Standard input, if it is a file that stands at its start.
pub fn stdin_file() -> Option<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let mut file = File::from(owned.ok()?);
    let has_content = file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    (has_content && file.stream_position().is_ok_and(|position| position == 0)).then_some(file)
}

/// A copy that can be read twice, standing at its start.
pub fn copied(mut input: impl Read) -> Result<tempfile::SpooledTempFile, Error> {
    let (mut copy, mut block) = (spool(), Vec::new());
    // `io::copy` would not say which side failed.
    while input.by_ref().take(1 << 20).read_to_end(&mut block).map_err(Error::reading)? > 0 {
        copy.write_all(&block).map_err(Cause::Spool)?;
        block.clear();
    }
    copy.rewind().map_err(Cause::Spool)?;
    Ok(copy)
}

struct Counted<'a> {
    file: &'a mut dyn Rereadable,
    bar: &'a ProgressBar,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&count| self.bar.inc(count as u64))
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
