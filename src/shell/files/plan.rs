//! All that a command will do to files, declared before the first byte is written. A plan in which
//! anything could be lost is refused, with the cause.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::input::folder::name_of;
use super::originals::{is_known_original, is_original};
use super::place::Place;
use crate::shell::error::{About, Cause, Error};

#[derive(Clone, Default)]
pub struct Plan {
    reads: Vec<Place>,
    changes: Vec<(Change, Place)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Write,
    WritePrivate,
    Append,
    MakeFolder,
    /// An input gives way to its redaction.
    Replace,
    /// An input takes this name.
    MoveHere,
}

impl Plan {
    /// A file, or a folder with all that it holds. `-` is standard input.
    pub fn read(&mut self, path: &Path) -> &mut Plan {
        self.reads.extend(if path == "-" { Place::of_stdin() } else { Place::of(path) });
        self
    }

    /// A file that is made, or replaced as a whole.
    pub fn write(&mut self, path: &Path) -> &mut Plan {
        self.add(Change::Write, Place::of(path))
    }

    /// The same for a file that is not for sharing, and so may not lie in an output.
    pub fn write_private(&mut self, path: &Path) -> &mut Plan {
        self.add(Change::WritePrivate, Place::of(path))
    }

    /// A file that is added to. `-` is standard output.
    pub fn append(&mut self, path: &Path) -> &mut Plan {
        self.add(Change::Append, if path == "-" { Place::of_stdout() } else { Place::of(path) })
    }

    /// A folder that takes output, and may exist.
    pub fn make_folder(&mut self, path: &Path) -> &mut Plan {
        self.add(Change::MakeFolder, Place::of(path))
    }

    /// An input that gives way to its redaction.
    pub fn replace(&mut self, path: &Path) -> &mut Plan {
        self.add(Change::Replace, Place::of(path))
    }

    /// An input, file or folder, that gets another name.
    pub fn rename(&mut self, from: &Path, to: &Path) -> &mut Plan {
        self.add(Change::MoveHere, Place::of(to).filter(|_| from != to))
    }

    fn add(&mut self, change: Change, place: Option<Place>) -> &mut Plan {
        self.changes.extend(place.map(|place| (change, place)));
        self
    }

    pub fn approve(&self) -> Result<(), Error> {
        let places = |wanted: fn(Change) -> bool| {
            self.changes.iter().filter(move |(change, _)| wanted(*change)).map(|(_, place)| place)
        };
        let inputs: Places = self.reads.iter().collect();
        let folders: Places = places(|change| change == Change::MakeFolder).collect();
        let files: Places = places(|change| change != Change::MakeFolder).collect();
        let mut taken = Places::default();
        for (change, place) in &self.changes {
            let is_new = *change == Change::MakeFolder || taken.insert(place, *change == Change::Append);
            let harm = match change {
                Change::Replace if is_original(&name_of(&place.named)) => Cause::Original,
                Change::Replace if is_known_original(&name_of(&place.real)) => Cause::Original,
                Change::MoveHere if place.exists() => Cause::NameTaken,
                Change::Replace | Change::MoveHere if is_new => continue,
                _ if !is_new || files.surround(place) => Cause::NameTaken,
                _ if inputs.have(place) || inputs.surround(place) => Cause::OutputIsInput,
                Change::MakeFolder if files.have(place) || place.real.is_file() => Cause::NameTaken,
                Change::MakeFolder => continue,
                Change::WritePrivate if folders.surround(place) => Cause::Shared,
                _ if place.real.is_dir() => Cause::FolderInTheWay,
                _ if place.has_content() && is_known_original(&name_of(&place.real)) => Cause::OverOriginal,
                _ => continue,
            };
            return Err(harm).about(&place.named);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Places {
    paths: HashSet<PathBuf>,
    identities: HashSet<u64>,
    /// Those of `identities` that are written into, which every name of the file then shows.
    written_into: HashSet<u64>,
}

impl Places {
    /// Whether it is new. Two names of one file are two places, as long as each is replaced.
    fn insert(&mut self, place: &Place, is_written_into: bool) -> bool {
        let rivals = if is_written_into { &self.identities } else { &self.written_into };
        let is_shared = place.identity.is_some_and(|identity| rivals.contains(&identity));
        self.identities.extend(place.identity);
        self.written_into.extend(place.identity.filter(|_| is_written_into));
        self.paths.insert(place.key()) && !is_shared
    }

    fn have(&self, place: &Place) -> bool {
        self.paths.contains(&place.key()) || place.identity.is_some_and(|it| self.identities.contains(&it))
    }

    fn surround(&self, place: &Place) -> bool {
        place.key().ancestors().skip(1).any(|folder| self.paths.contains(folder))
    }
}

impl<'a> FromIterator<&'a Place> for Places {
    fn from_iter<I: IntoIterator<Item = &'a Place>>(all: I) -> Places {
        let mut places = Places::default();
        all.into_iter().for_each(|place| _ = places.insert(place, false));
        places
    }
}
