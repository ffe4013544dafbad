//! Where redacted text goes: a file, a folder or an archive, and never half of one.

mod archive;
mod compression;
mod file;
mod folder;
mod in_place;
mod stream;

use std::io::Write;

pub use archive::{ArchiveWriter, MemberNames};
pub use compression::compressed_if_named;
pub use file::OutputFile;
pub use folder::Folder;
pub use in_place::{InPlace, Succession};
pub use stream::write_stream;

use crate::shell::error::Error;
use crate::shell::files::input::folder::Details;

pub struct OutputEntry<'a> {
    /// Redacted; relative, with `/` between its parts.
    pub name: &'a [u8],
    pub original_name: &'a [u8],
    pub details: Details,
}

/// Writes a member's content.
pub type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<(), Error> + 'a>;

/// A container that takes redacted members.
pub trait Sink {
    fn file(&mut self, entry: &OutputEntry, fill: Fill) -> Result<(), Error>;
    fn folder(&mut self, entry: &OutputEntry) -> Result<(), Error>;
}

/// For a run that only reports.
pub struct Nowhere;

impl Sink for Nowhere {
    fn file(&mut self, _: &OutputEntry, fill: Fill) -> Result<(), Error> {
        fill(&mut std::io::sink())
    }

    fn folder(&mut self, _: &OutputEntry) -> Result<(), Error> {
        Ok(())
    }
}
