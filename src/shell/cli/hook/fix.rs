//! `--fix`: stages each redaction in the place of its original.

use std::collections::HashSet;

use super::inspection::Fault;
use crate::engine::counted;
use crate::shell::error::{Cause, Error};
use crate::shell::git::index;
use crate::shell::git::listing::GitBlob;
use crate::shell::report::formats::inert;

const WHY_THEY_DIFFER: &str = "\
Your working files still hold the raw text, so `git status` shows them as changed, and `git add` stages it
again. `git restore FILE` replaces one with its redacted copy.";

#[derive(Debug, thiserror::Error)]
#[error(
    "redacting a file's name gives {0}, which another file has too, so nothing was changed\nRename the file with `git mv`. If the other is only an earlier version of it, remove that with `git rm --cached`."
)]
struct NameClash(String);

/// Says what it did.
pub fn stage(faults: &[Fault]) -> Result<String, Error> {
    let replacements: Vec<_> =
        faults.iter().filter_map(|fault| Some((&fault.file.blob, fault.redaction.as_ref()?))).collect();
    if let Some(name) = clash(&replacements, &index::everything()?) {
        return Err(Cause::Program(Box::new(NameClash(inert(name)))).into());
    }
    index::replace(&replacements)?;
    let values = faults.iter().flat_map(|fault| &fault.findings).map(|file| file.all().count()).sum();
    let renamed = match replacements.iter().filter(|(old, new)| old.name != new.name).count() {
        0 => String::new(),
        count => format!(", and gave {count} a redacted name, which no working file has"),
    };
    let (values, files) = (counted(values, "value"), counted(faults.len(), "file"));
    Ok(format!("hid {values} in the staged copy of {files}{renamed}.\n{WHY_THEY_DIFFER}"))
}

/// A new name that would push another file out of the index.
fn clash<'a>(replacements: &[(&GitBlob, &'a GitBlob)], index: &[GitBlob]) -> Option<&'a [u8]> {
    let renamed: Vec<_> = replacements.iter().filter(|(old, new)| old.name != new.name).collect();
    let leaving: HashSet<_> = renamed.iter().map(|(old, _)| &old.name).collect();
    let staying = || index.iter().filter(|blob| !leaving.contains(&blob.name));
    let mut files: HashSet<&[u8]> = staying().map(|blob| &blob.name[..]).collect();
    let mut folders: HashSet<&[u8]> = staying().flat_map(GitBlob::folders).collect();
    renamed.into_iter().find_map(|&(_, new)| {
        folders.extend(new.folders());
        let meets_folder = folders.contains(&new.name[..]) || new.folders().any(|it| files.contains(it));
        (meets_folder || !files.insert(&new.name)).then_some(&new.name[..])
    })
}
