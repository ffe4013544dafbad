//! Which files are checked, and for what. Every command that reads from git chooses here.

use std::collections::HashSet;
use std::path::PathBuf;

use bstr::ByteSlice;

use super::sorts::{Sort, sort_of};
use crate::shell::error::{About, Error};
use crate::shell::files::originals::{is_known_original, is_original};
use crate::shell::git::listing::Blob;
use crate::shell::git::objects::Objects;
use crate::shell::git::outgoing::Outgoing;
use crate::shell::git::{gist, index};

pub struct Choice {
    pub files: Vec<Chosen>,
    /// What a gist holds besides. It is learned from, and not judged.
    pub neighbours: Vec<Blob>,
    pub passed_over: usize,
    /// Whether `--all` has added to the choice.
    pub is_widened: bool,
}

pub struct Chosen {
    pub blob: Blob,
    pub is_for_secrets_alone: bool,
    /// Something may depend on its exact content, so its redaction must not take its place.
    pub is_original: bool,
}

impl Choice {
    pub fn of_index(paths: &[PathBuf], all: bool) -> Result<Choice, Error> {
        let staged = index::staged(paths)?;
        Choice::new(staged, gist::is_any_remote().then(index::everything).transpose()?, all)
    }

    pub fn of_push(outgoing: &Outgoing, all: bool) -> Result<Choice, Error> {
        Choice::new(outgoing.blobs()?, outgoing.is_to_gist.then(|| outgoing.everything()).transpose()?, all)
    }

    fn new(changed: Vec<Blob>, gist: Option<Vec<Blob>>, all: bool) -> Result<Choice, Error> {
        let mut seen = HashSet::new();
        let mut is_new = |blob: &Blob| seen.insert((blob.name.clone(), blob.id.clone()));
        let (mut objects, mut files, mut passed_over, mut is_widened) =
            (Objects::open()?, Vec::new(), 0, false);
        for blob in changed.into_iter().filter(&mut is_new) {
            let mut content = objects.read(&blob)?.content;
            let sort = sort_of(&blob.name, content.as_mut().map(|it| &mut **it as _));
            let sort = sort.about(blob.name.to_path_lossy())?;
            let is_in_full = gist.is_some() || matches!(sort, Sort::Log | Sort::State);
            is_widened |= all && !is_in_full;
            let is_for_secrets_alone = !is_in_full && !all;
            if is_for_secrets_alone && sort == Sort::Other {
                passed_over += 1;
                continue;
            }
            let is_original = match sort {
                _ if is_for_secrets_alone || blob.is_link() => true,
                Sort::State | Sort::Variables => true,
                Sort::Log => is_known_original(&blob.name),
                Sort::Doubtful | Sort::Other => is_original(&blob.name),
            };
            files.push(Chosen { blob, is_for_secrets_alone, is_original });
        }
        let neighbours = gist.into_iter().flatten().filter(is_new).collect();
        Ok(Choice { files, neighbours, passed_over, is_widened })
    }
}
