//! The members of a folder, and what a member of any container is.

use std::fs::Metadata;
use std::path::Path;
use std::time::UNIX_EPOCH;

use bstr::ByteVec;
use walkdir::WalkDir;

use super::Rereadable;
use crate::shell::error::{About, Error};

pub struct Member<'a> {
    /// Relative to the container, with `/` between its parts.
    pub name: Vec<u8>,
    pub details: Details,
    pub content: Content<'a>,
}

#[derive(Clone, Default)]
pub struct Details {
    pub mode: Option<u32>,
    /// Seconds since 1970.
    pub modified: u64,
    /// A tar member's user and group.
    pub owners: [Vec<u8>; 2],
}

pub enum Content<'a> {
    File(&'a mut dyn Rereadable),
    Folder,
    /// With its target. It is never followed.
    Link(Vec<u8>),
    /// A device, a FIFO or a socket.
    Special,
}

pub type Visit<'a> = dyn FnMut(Member) -> Result<(), Error> + 'a;

impl Details {
    pub fn of(metadata: &Metadata) -> Details {
        #[cfg(unix)]
        let mode = Some(std::os::unix::fs::MetadataExt::mode(metadata) & 0o7777);
        #[cfg(not(unix))]
        let mode = None;
        let age = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Details { mode, modified: age.map_or(0, |age| age.as_secs()), owners: Default::default() }
    }
}

pub fn name_of(path: &Path) -> Vec<u8> {
    let name = Vec::from_path_lossy(path).into_owned();
    if cfg!(windows) { bstr::ByteSlice::replace(&name[..], "\\", "/") } else { name }
}

/// Visits all that lies under `root`, sorted by name, and a folder after what it holds.
pub fn walk(root: &Path, visit: &mut Visit) -> Result<(), Error> {
    for entry in WalkDir::new(root).min_depth(1).contents_first(true).sort_by_file_name() {
        let entry = entry.or_else(|error| {
            let path = error.path().unwrap_or(root).to_owned();
            Err(Error::reading(error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()))).about(path)
        })?;
        let path = entry.path();
        let metadata = path.symlink_metadata().map_err(Error::reading).about(path)?;
        let mut file;
        let content = match metadata.file_type() {
            sort if sort.is_dir() => Content::Folder,
            sort if sort.is_symlink() => {
                Content::Link(name_of(&path.read_link().map_err(Error::reading).about(path)?))
            }
            sort if sort.is_file() => {
                file = super::open(path)?;
                Content::File(&mut file)
            }
            _ => Content::Special,
        };
        let name = name_of(path.strip_prefix(root).unwrap_or(path));
        visit(Member { name, details: Details::of(&metadata), content }).reading_from(path)?;
    }
    Ok(())
}
