//! Members written to a folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;
use cap_std::ambient_authority;
use cap_std::fs::Dir;

use super::file::{OutputFile, set_mode};
use super::{Fill, OutputEntry, Sink};
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::plan::Plan;

/// A member's name without `..`, a root or a drive.
fn relative(name: &[u8]) -> PathBuf {
    let mut path = PathBuf::new();
    for part in name.split_str("/").map(ByteSlice::to_path_lossy) {
        path.extend(part.components().filter(|it| matches!(it, Component::Normal(_))));
    }
    path
}

fn relative_file(name: &[u8]) -> PathBuf {
    Some(relative(name)).filter(|path| path != "").unwrap_or("unnamed".into())
}

pub struct Folder {
    root: PathBuf,
    /// Refuses any path that leads out of the root.
    confined: Dir,
    /// The folders that were not there before. Others keep their modes.
    new_folders: HashSet<PathBuf>,
    /// Set last, since a folder may be read-only.
    folder_modes: Vec<(PathBuf, Option<u32>)>,
}

impl Folder {
    /// Makes the folder, if the plan still holds with these members: each a name, and whether it is a
    /// folder.
    pub fn create(root: &Path, members: &[(Vec<u8>, bool)], mut plan: Plan) -> Result<Folder, Error> {
        // Without its closing `/`, or a link would be followed to answer.
        let root = root.components().as_path();
        let mut folders = HashSet::from([root.to_owned()]);
        for (name, is_folder) in members {
            let inside = if *is_folder { relative(name) } else { relative_file(name) };
            let above = inside.ancestors().skip(usize::from(!is_folder)).filter(|folder| *folder != "");
            folders.extend(above.map(|folder| root.join(folder)));
            if !is_folder {
                plan.write(&root.join(inside));
            }
        }
        for folder in &folders {
            if folder.is_symlink() {
                return Err(Cause::Link).about(folder);
            }
            plan.make_folder(folder);
        }
        plan.approve()?;
        folders.retain(|folder| !folder.exists());
        let confined =
            fs::create_dir_all(root).and_then(|()| Dir::open_ambient_dir(root, ambient_authority()));
        let confined = confined.map_err(Error::writing).about(root)?;
        Ok(Folder { root: root.to_owned(), confined, new_folders: folders, folder_modes: Vec::new() })
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.folder_modes.sort();
        let mut inner_first = self.folder_modes.iter().rev();
        inner_first.try_for_each(|(path, mode)| set_mode(path, *mode).map_err(Error::writing).about(path))
    }

    fn make_folders(&self, inside: &Path) -> Result<PathBuf, Error> {
        let path = self.root.join(inside);
        self.confined.create_dir_all(inside).map_err(Error::writing).about(&path).map(|()| path)
    }
}

impl Sink for Folder {
    fn file(&mut self, entry: &OutputEntry, fill: Fill) -> Result<(), Error> {
        let inside = relative_file(entry.name);
        self.make_folders(inside.parent().unwrap_or(&inside))?;
        OutputFile::replacing(&self.root.join(inside), entry.details.mode)?.fill(false, fill)
    }

    fn folder(&mut self, entry: &OutputEntry) -> Result<(), Error> {
        let path = self.make_folders(&relative(entry.name))?;
        self.folder_modes.extend(self.new_folders.contains(&path).then_some((path, entry.details.mode)));
        Ok(())
    }
}
