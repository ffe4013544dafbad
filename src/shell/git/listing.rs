//! Git's lists of files, as it prints them under `-z`.

use bstr::ByteSlice;

use super::error::GitCause;
use crate::shell::error::Error;

/// `git diff` and `git diff-tree` print what [`changes`] reads.
pub(super) const RAW: [&str; 4] = ["--raw", "-z", "--no-abbrev", "--no-renames"];
const DELETED: u32 = 0;
const LINK: u32 = 0o120000;
const SUBMODULE: u32 = 0o160000;

/// One version of a file.
#[derive(Clone)]
pub struct GitBlob {
    /// From the root of the work tree.
    pub name: Vec<u8>,
    pub mode: u32,
    pub id: String,
    /// The commit that brings it, unless it is only staged.
    pub commit: Option<String>,
}

impl GitBlob {
    /// A link's content is its target.
    pub fn is_link(&self) -> bool {
        self.mode == LINK
    }

    /// The paths of the folders that it lies in, outermost first.
    pub fn folders(&self) -> impl Iterator<Item = &[u8]> {
        memchr::memchr_iter(b'/', &self.name).map(|end| &self.name[..end])
    }
}

/// The new side of each change. A change has a colon for each parent, the parents' modes and its own,
/// then their ids and its own. A commit's id may stand before its changes.
pub(super) fn changes(listing: &[u8]) -> Result<Vec<GitBlob>, Error> {
    let (mut blobs, mut commit) = (Vec::new(), None);
    let mut items = listing.split_str("\0");
    while let Some(item) = items.next() {
        match item.iter().take_while(|byte| **byte == b':').count() {
            0 => commit = Some(item.to_str_lossy().into_owned()),
            parents => {
                let name = items.next().ok_or(GitCause::Garbled)?;
                let blob = blob(item, [parents, 2 * parents + 1], name)?;
                blobs.extend(blob.map(|blob| GitBlob { commit: commit.clone(), ..blob }));
            }
        }
    }
    Ok(blobs)
}

/// The entries of `ls-files --stage` or `ls-tree`, which start with the mode and differ in the id's place.
pub(super) fn entries(listing: &[u8], id_place: usize) -> Result<Vec<GitBlob>, Error> {
    let entries = listing.split_str("\0").filter_map(|entry| entry.split_once_str("\t"));
    entries.filter_map(|(fields, name)| blob(fields, [0, id_place], name).transpose()).collect()
}

fn blob(fields: &[u8], places: [usize; 2], name: &[u8]) -> Result<Option<GitBlob>, Error> {
    let [mode, id] = places.map(|place| fields.split_str(" ").nth(place)?.to_str().ok());
    let mode = mode.and_then(|mode| u32::from_str_radix(mode, 8).ok());
    let (mode, id) = mode.zip(id).ok_or(GitCause::Garbled)?;
    let has_content = ![DELETED, SUBMODULE].contains(&mode);
    Ok(has_content.then(|| GitBlob { name: name.to_vec(), mode, id: id.to_owned(), commit: None }))
}
