//! Members written back over the files that they came from. Nothing is replaced until all are ready, and
//! by then no input is open, as Windows requires.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use bstr::ByteSlice;

use super::file::{OutputFile, Written};
use super::{Fill, OutputEntry, Sink};
use crate::engine::Refusal;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::folder::Stamp;

/// An input that gives way to its redaction, under its redacted name.
pub struct Succession {
    pub old: PathBuf,
    pub new: PathBuf,
    /// A file as it was before its first reading. A folder has none.
    pub stamp: Option<Stamp>,
}

#[derive(Default)]
pub struct InPlace {
    /// Where the names of the members that come next start from.
    pub root: PathBuf,
    ready: Vec<Written>,
}

impl InPlace {
    /// Expects a folder after what it holds, so that renaming it moves finished files.
    pub fn finish(self, successions: &[Succession]) -> Result<(), Error> {
        let being_written = open_for_writing();
        for Succession { old, stamp, .. } in successions.iter().filter(|it| it.stamp.is_some()) {
            if old.canonicalize().is_ok_and(|real| being_written.contains(&real)) {
                return Err(Cause::BeingWritten).about(old);
            }
            if old.symlink_metadata().ok().map(|now| Stamp::of(&now)) != *stamp {
                return Err(Refusal::Changed).about(old);
            }
        }
        self.ready.into_iter().try_for_each(Written::put_in_place)?;
        let mut moved = successions.iter().filter(|it| it.old != it.new);
        moved.try_for_each(|it| fs::rename(&it.old, &it.new).map_err(Error::writing).about(&it.new))
    }
}

impl Sink for InPlace {
    fn file(&mut self, entry: &OutputEntry, fill: Fill) -> Result<(), Error> {
        let path = self.root.join(entry.original_name.to_path_lossy());
        self.ready.push(OutputFile::replacing(&path, entry.details.mode)?.write(true, fill)?);
        Ok(())
    }

    fn folder(&mut self, _: &OutputEntry) -> Result<(), Error> {
        Ok(())
    }
}

/// The files that the processes which this user may see have open for writing. Only Linux tells: there a
/// link in `/proc/PID/fd` is writable if its descriptor is.
fn open_for_writing() -> HashSet<PathBuf> {
    let inside = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    let descriptors = inside("/proc".into()).flat_map(|process| inside(process.path().join("fd")));
    descriptors
        .filter(|link| link.metadata().is_ok_and(|it| !it.permissions().readonly()))
        .filter_map(|link| link.path().read_link().ok())
        .collect()
}
