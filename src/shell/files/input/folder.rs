//! The members of a folder, and what a member of any container is.

use std::fs::{self, Metadata};
use std::io;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use bstr::ByteVec;

use super::Rereadable;
use crate::engine::Refusal;
use crate::shell::error::{About, Error};
use crate::shell::files::exclusions::Exclusions;
use crate::shell::files::originals::is_version_control;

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
    /// For a file on the disk.
    pub stamp: Option<Stamp>,
}

/// Differs once a file has been written to, or another has taken its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    times: [Option<SystemTime>; 2],
    #[cfg(unix)]
    inode: u64,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Stamp {
        Stamp {
            length: metadata.len(),
            times: [metadata.created().ok(), metadata.modified().ok()],
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(metadata),
        }
    }
}

pub enum Content<'a> {
    File(&'a mut dyn Rereadable),
    Folder,
    /// With its target. It is never followed.
    Link(Vec<u8>),
    /// The folder of a working copy's version control, which is never entered.
    History,
    /// With the reason why it cannot be.
    Unread(Refusal),
}

pub type Visit<'a> = dyn FnMut(Member) -> Result<(), Error> + 'a;

impl Details {
    pub fn of(metadata: &Metadata) -> Details {
        #[cfg(unix)]
        let mode = Some(std::os::unix::fs::MetadataExt::mode(metadata) & 0o7777);
        #[cfg(not(unix))]
        let mode = None;
        let age = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let stamp = metadata.is_file().then(|| Stamp::of(metadata));
        Details { mode, modified: age.map_or(0, |age| age.as_secs()), owners: Default::default(), stamp }
    }
}

pub fn name_of(path: &Path) -> Vec<u8> {
    let name = Vec::from_path_lossy(path).into_owned();
    if cfg!(windows) { bstr::ByteSlice::replace(&name[..], "\\", "/") } else { name }
}

/// Visits all that lies under `root`, sorted by name, and a folder after what it holds.
pub fn walk(root: &Path, exclusions: &Exclusions, visit: &mut Visit) -> Result<(), Error> {
    walk_below(root, root, exclusions, visit)
}

fn walk_below(root: &Path, folder: &Path, exclusions: &Exclusions, visit: &mut Visit) -> Result<(), Error> {
    let paths =
        fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>());
    let mut paths: Vec<_> = paths.map_err(Error::reading).about(folder)?;
    paths.sort();
    for path in &paths {
        let name = name_of(path.strip_prefix(root).unwrap_or(path));
        if exclusions.cover(&name) {
            continue;
        }
        let metadata = path.symlink_metadata().map_err(Error::reading).about(path)?;
        let mut file;
        let content = match metadata.file_type() {
            _ if path.file_name().is_some_and(|name| is_version_control(name.as_encoded_bytes())) => {
                Content::History
            }
            sort if sort.is_dir() => walk_below(root, path, exclusions, visit).map(|()| Content::Folder)?,
            sort if sort.is_symlink() => {
                Content::Link(name_of(&path.read_link().map_err(Error::reading).about(path)?))
            }
            sort if sort.is_file() => {
                file = super::open(path)?;
                Content::File(&mut file)
            }
            _ => Content::Unread(Refusal::Special),
        };
        visit(Member { name, details: Details::of(&metadata), content }).reading_from(path)?;
    }
    Ok(())
}
