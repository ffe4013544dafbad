//! Which files are checked, and for what. Every command that reads from git chooses here.

use std::collections::HashSet;
use std::path::PathBuf;

use bstr::ByteSlice;

use super::sorts::{Sort, sort_of};
use crate::shell::error::{About, Error};
use crate::shell::files::exclusions::Exclusions;
use crate::shell::files::originals::{is_known_original, is_original};
use crate::shell::git::listing::GitBlob;
use crate::shell::git::objects::Objects;
use crate::shell::git::outgoing::Outgoing;
use crate::shell::git::{gist, index};

#[derive(Default)]
pub struct Choice {
    pub files: Vec<Chosen>,
    /// What a gist holds besides. It is learned from, and not judged.
    pub neighbours: Vec<GitBlob>,
    pub passed_over: usize,
    /// Whether `--all` has added to the choice.
    pub is_widened: bool,
}

pub struct Chosen {
    pub blob: GitBlob,
    /// The start of its path that is not judged, since source lies in that folder too.
    pub source_folder: Vec<u8>,
    pub is_for_secrets_alone: bool,
    /// Something may depend on its exact content, so its redaction must not take its place.
    pub is_original: bool,
}

impl Choice {
    pub fn of_index(paths: &[PathBuf], all: bool, exclusions: &Exclusions) -> Result<Choice, Error> {
        Choice::new(index::staged(paths)?, index::everything, gist::is_any_remote(), all, exclusions)
    }

    pub fn of_push(outgoing: &Outgoing, all: bool, exclusions: &Exclusions) -> Result<Choice, Error> {
        Choice::new(outgoing.blobs()?, || outgoing.everything(), outgoing.is_to_gist, all, exclusions)
    }

    fn new(
        changed: Vec<GitBlob>,
        everything: impl FnOnce() -> Result<Vec<GitBlob>, Error>,
        is_gist: bool,
        all: bool,
        exclusions: &Exclusions,
    ) -> Result<Choice, Error> {
        let mut seen = HashSet::new();
        let mut is_new = |blob: &GitBlob| {
            !exclusions.cover(&blob.name) && seen.insert((blob.name.clone(), blob.id.clone()))
        };
        let (mut objects, mut choice) = (Objects::open()?, Choice::default());
        for blob in changed.into_iter().filter(&mut is_new) {
            let sort =
                sort_of(&blob.name, || Ok(objects.read(&blob)?.content)).about(blob.name.to_path_lossy())?;
            let is_shared = is_gist || matches!(sort, Sort::Log | Sort::State);
            choice.is_widened |= all && !is_shared;
            match (sort, is_shared || all) {
                (Sort::Other, false) => choice.passed_over += 1,
                (_, is_in_full) => choice.files.push(Chosen::new(blob, sort, !is_in_full)),
            }
        }
        match () {
            () if choice.files.is_empty() => {}
            () if is_gist => choice.neighbours = everything()?.into_iter().filter(is_new).collect(),
            () if all => {}
            () => choice.note_source_folders(&everything()?),
        }
        Ok(choice)
    }

    fn note_source_folders(&mut self, everything: &[GitBlob]) {
        let chosen: HashSet<_> = self.files.iter().map(|file| &file.blob.name).collect();
        let source = everything.iter().filter(|blob| !chosen.contains(&blob.name));
        let folders: HashSet<_> = source.flat_map(GitBlob::folders).collect();
        for file in &mut self.files {
            let deepest = file.blob.folders().filter(|folder| folders.contains(folder)).last();
            file.source_folder = deepest.map_or(Vec::new(), |folder| [folder, b"/"].concat());
        }
    }
}

impl Chosen {
    fn new(blob: GitBlob, sort: Sort, is_for_secrets_alone: bool) -> Chosen {
        let is_original = match sort {
            _ if is_for_secrets_alone || blob.is_link() => true,
            Sort::State | Sort::Variables => true,
            Sort::Log => is_known_original(&blob.name),
            Sort::Doubtful | Sort::Other => is_original(&blob.name),
        };
        Chosen { blob, source_folder: Vec::new(), is_for_secrets_alone, is_original }
    }

    /// The rest of its path, which is judged.
    pub fn own_name(&self) -> &[u8] {
        &self.blob.name[self.source_folder.len()..]
    }
}
