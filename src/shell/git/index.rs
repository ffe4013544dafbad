//! What is staged. The index is what gets committed, so the work tree is never read.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use bstr::ByteSlice;

use super::listing::{self, GitBlob};
use super::{bytes, command, git, output_of, with_input};
use crate::shell::error::Error;

const INDEX_VARIABLE: &str = "GIT_INDEX_FILE";
const MERGED: &str = "MERGE_HEAD";

/// The files that the next commit adds or changes or, if `paths` are given, those under them.
pub fn staged(paths: &[PathBuf]) -> Result<Vec<GitBlob>, Error> {
    // Outside a repository `git diff` means something else.
    git(&["rev-parse", "--git-dir"])?;
    if !paths.is_empty() {
        let git = command(&["--literal-pathspecs"]);
        return entries(git, |list| list.args(["--error-unmatch", "--"]).args(paths));
    }
    let mut blobs = changes_from(None)?;
    // What a merge takes unchanged from a remote's branch is neither ours nor news.
    let on_remotes = git(&["for-each-ref", "--count=1", "--contains", MERGED, "refs/remotes"]);
    if on_remotes.is_ok_and(|refs| !refs.is_empty()) {
        let ours: HashSet<_> = changes_from(Some(MERGED))?.into_iter().map(|blob| blob.name).collect();
        blobs.retain(|blob| ours.contains(&blob.name));
    }
    Ok(blobs)
}

/// Every file that is staged or tracked.
pub fn everything() -> Result<Vec<GitBlob>, Error> {
    let mut blobs = Vec::new();
    for git in indexes() {
        blobs.extend(entries(git, |list| list.arg(":/"))?);
    }
    Ok(blobs)
}

/// Puts each second blob in the place of the first, all at once, and leaves the working files alone.
pub fn replace(replacements: &[(&GitBlob, &GitBlob)]) -> Result<(), Error> {
    let line = |mode: u32, blob: &GitBlob| {
        [format!("{mode:o} {}\t", blob.id).as_bytes(), &blob.name, b"\0"].concat()
    };
    let removed = replacements.iter().flat_map(|(old, _)| line(0, old));
    let lines: Vec<u8> =
        removed.chain(replacements.iter().flat_map(|(_, new)| line(new.mode, new))).collect();
    indexes().try_for_each(|mut git| {
        with_input(git.args(["update-index", "-z", "--index-info"]), bytes(&lines)).map(drop)
    })
}

/// Whether git has staged the files by itself, for `commit -a` or `commit PATH`. It forgets them if the
/// commit is blocked.
pub fn is_temporary() -> bool {
    env::var_os(INDEX_VARIABLE).is_some_and(|path| path.as_encoded_bytes().ends_with(b".lock"))
}

/// Without a commit it is `HEAD`, which need not exist yet.
fn changes_from(commit: Option<&str>) -> Result<Vec<GitBlob>, Error> {
    let mut diff = command(&["diff", "--cached", "--no-relative"]);
    listing::changes(&output_of(diff.args(listing::RAW).args(commit).arg("--"))?)
}

fn entries(
    mut git: Command,
    which: impl FnOnce(&mut Command) -> &mut Command,
) -> Result<Vec<GitBlob>, Error> {
    listing::entries(&output_of(which(git.args(["ls-files", "--stage", "-z", "--full-name"])))?, 1)
}

/// A `git` for each index in use. `git commit PATH` commits `next-index-*.lock`, and has also staged
/// the files in `index.lock`, which becomes the index afterwards.
fn indexes() -> impl Iterator<Item = Command> {
    let is_partial =
        |path: &Path| path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with_str("next-index-"));
    let committed = env::var_os(INDEX_VARIABLE).map(PathBuf::from).filter(|path| is_partial(path));
    let lasting = committed.map(|path| path.with_file_name("index.lock")).filter(|path| path.exists());
    std::iter::once(None).chain(lasting.map(Some)).map(|path| {
        let mut git = command(&[] as &[&str]);
        git.envs(path.map(|path| (INDEX_VARIABLE, path)));
        git
    })
}
