//! Members written to a folder, or back over the files that they came from.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;

use super::file::{OutputFile, set_mode};
use super::{Entry, Fill, Sink};
use crate::shell::error::{About, Cause, Error};

/// A member's name as a path that stays inside: `..`, a root and a drive are dropped.
fn confined(name: &[u8]) -> PathBuf {
    name.to_path_lossy().components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

pub struct Folder {
    root: PathBuf,
    written: HashSet<PathBuf>,
    /// Set last, since a folder may be read-only.
    folder_modes: Vec<(PathBuf, Option<u32>)>,
}

impl Folder {
    pub fn create(root: &Path) -> Result<Folder, Error> {
        // Without its closing `/`, or the link would be followed to answer.
        if root.components().as_path().is_symlink() {
            return Err(Cause::Link).about(root);
        }
        fs::create_dir_all(root).map_err(Error::writing).about(root)?;
        Ok(Folder { root: root.to_owned(), written: HashSet::new(), folder_modes: Vec::new() })
    }

    pub fn finish(self) -> Result<(), Error> {
        self.folder_modes
            .iter()
            .try_for_each(|(path, mode)| set_mode(path, *mode).map_err(Error::writing).about(path))
    }

    fn make_folders(&self, relative: &Path) -> Result<PathBuf, Error> {
        relative.iter().try_fold(self.root.clone(), |parent, name| {
            let folder = parent.join(name);
            if folder.is_symlink() {
                return Err(Cause::Link).about(folder);
            }
            fs::create_dir_all(&folder).map_err(Error::writing).about(&folder).map(|()| folder)
        })
    }
}

impl Sink for Folder {
    fn file(&mut self, entry: &Entry, fill: Fill) -> Result<(), Error> {
        let relative = confined(entry.name);
        let folder = self.make_folders(relative.parent().unwrap_or(Path::new("")))?;
        let path = folder.join(relative.file_name().unwrap_or("unnamed".as_ref()));
        if !self.written.insert(path.clone()) {
            return Err(Cause::NameTaken).about(path);
        }
        OutputFile::replacing(&path, entry.details.mode)?.fill(false, fill)
    }

    fn folder(&mut self, entry: &Entry) -> Result<(), Error> {
        let path = self.make_folders(&confined(entry.name))?;
        self.folder_modes.push((path, entry.details.mode));
        Ok(())
    }
}

/// Expects a folder after what it holds, so that renaming it moves finished files.
pub struct InPlace<'a> {
    pub root: &'a Path,
}

impl InPlace<'_> {
    /// Where the member is, and where it goes: beside itself, under its redacted name.
    fn paths(&self, entry: &Entry) -> Result<(PathBuf, PathBuf), Error> {
        let old = self.root.join(confined(entry.original_name));
        let new = old.with_file_name(confined(entry.name).file_name().unwrap_or_default());
        if new != old && new.symlink_metadata().is_ok() {
            return Err(Cause::NameTaken).about(new);
        }
        Ok((old, new))
    }
}

impl Sink for InPlace<'_> {
    fn file(&mut self, entry: &Entry, fill: Fill) -> Result<(), Error> {
        let (old, new) = self.paths(entry)?;
        OutputFile::replacing(&old, entry.details.mode)?.fill(true, fill)?;
        fs::rename(old, &new).map_err(Error::writing).about(new)
    }

    fn folder(&mut self, entry: &Entry) -> Result<(), Error> {
        let (old, new) = self.paths(entry)?;
        fs::rename(old, &new).map_err(Error::writing).about(new)
    }
}
