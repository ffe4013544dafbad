//! Where a path really leads, so that two spellings of one file are seen to be one.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Component, Path, PathBuf};

use same_file::Handle;

#[derive(Clone)]
pub struct Place {
    /// As the user would know it.
    pub named: PathBuf,
    /// Absolute, with no link and no `..`.
    pub real: PathBuf,
    /// The same for every name of a file that exists.
    pub identity: Option<u64>,
}

impl Place {
    /// `None` for a device or a pipe, which keeps nothing that could be lost.
    pub fn of(path: &Path) -> Option<Place> {
        // Opening a FIFO to identify it would wait for its other end.
        if path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
            return None;
        }
        let real = resolved(path);
        let identity = Handle::from_path(&real).ok().map(identity);
        Some(Place { named: path.to_owned(), real, identity })
    }

    pub fn of_stdin() -> Option<Place> {
        Place::of_stream("standard input", "/dev/stdin", Handle::stdin())
    }

    pub fn of_stdout() -> Option<Place> {
        Place::of_stream("standard output", "/dev/stdout", Handle::stdout())
    }

    fn of_stream(name: &str, device: &str, handle: io::Result<Handle>) -> Option<Place> {
        let handle = handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()))?;
        Some(Place { named: name.into(), real: resolved(device.as_ref()), identity: Some(identity(handle)) })
    }

    /// A link that leads nowhere counts.
    pub fn exists(&self) -> bool {
        self.real.symlink_metadata().is_ok()
    }

    pub fn has_content(&self) -> bool {
        self.real.metadata().is_ok_and(|it| it.len() > 0)
    }

    /// The real path, as the system compares it.
    pub fn key(&self) -> PathBuf {
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        if ignores_case { self.real.to_string_lossy().to_lowercase().into() } else { self.real.clone() }
    }
}

/// A number in place of the handle, since only so many files can be open at once.
fn identity(handle: Handle) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(handle)
}

/// Like `canonicalize`, for a path whose last parts have yet to be made.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.components().next_back()) {
        (Some(parent), Some(Component::ParentDir)) => {
            let parent = resolved(parent);
            parent.parent().unwrap_or(&parent).to_owned()
        }
        (Some(parent), Some(name)) => {
            let path = resolved(parent).join(name);
            path.canonicalize().unwrap_or(path)
        }
        _ => path.clone(),
    })
}
