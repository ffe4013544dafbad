//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::Fill;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::access;
use crate::shell::files::input::folder::Details;
use crate::shell::files::temporary::Temporary;

pub struct OutputFile {
    file: File,
    /// Removed on drop. A device or a FIFO has none: it is written directly.
    temporary: Option<Temporary>,
    path: PathBuf,
}

impl OutputFile {
    /// For a path that the user named. With no `mode`, a file that is replaced keeps its own.
    pub fn named(path: &Path, mode: Option<u32>) -> Result<OutputFile, Error> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            let file = File::options().write(true).open(path).map_err(Error::writing).about(path)?;
            return Ok(OutputFile { file, temporary: None, path: path.to_owned() });
        }
        if path.is_symlink() {
            return Err(Cause::Link).about(path);
        }
        OutputFile::replacing(path, mode.or_else(|| Details::of(&existing?).mode))
    }

    /// Fails if the path cannot be written, and leaves nothing behind.
    pub fn probe(path: &Path) -> Result<(), Error> {
        if path.exists() && !path.is_file() && !path.is_dir() {
            Ok(())
        } else {
            OutputFile::named(path, None).map(drop)
        }
    }

    /// Whatever has this name is replaced, and never written through.
    pub fn replacing(path: &Path, mode: Option<u32>) -> Result<OutputFile, Error> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let create = |path: &Path| {
            let file = access::create_new(path, mode)?;
            set_mode(path, mode).map(|()| file)
        };
        let (file, temporary) = Temporary::create(folder, create).map_err(Error::writing).about(path)?;
        Ok(OutputFile { file, temporary: Some(temporary), path: path.to_owned() })
    }

    /// Writes the content and puts the file in its place. `is_durable` also waits for the disk.
    pub fn fill(self, is_durable: bool, fill: Fill) -> Result<(), Error> {
        self.write(is_durable, fill)?.put_in_place()
    }

    pub(super) fn write(self, is_durable: bool, fill: Fill) -> Result<Written, Error> {
        let OutputFile { mut file, temporary, path } = self;
        fill(&mut file).map_err(|error| error.written_to(&path))?;
        if is_durable && temporary.is_some() {
            file.sync_all().map_err(Error::writing).about(&path)?;
        }
        Ok(Written { temporary, path })
    }
}

/// Whole and closed, and still under its temporary name.
pub(super) struct Written {
    temporary: Option<Temporary>,
    path: PathBuf,
}

impl Written {
    pub(super) fn put_in_place(self) -> Result<(), Error> {
        self.temporary.map_or(Ok(()), |it| it.rename(&self.path)).map_err(Error::writing).about(&self.path)
    }
}

pub(super) fn set_mode(path: &Path, mode: Option<u32>) -> io::Result<()> {
    match mode {
        // Set-id bits are not for files that came out of an archive.
        #[cfg(unix)]
        Some(mode) => fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode & 0o777)),
        _ => path.try_exists().map(drop),
    }
}
