//! What is staged. The index is what gets committed, so the work tree is never read.

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Stdio;

use bstr::ByteSlice;

use super::error::GitCause;
use super::{command, finished, git, output_of};
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::folder::{Content, Details, Member, Visit};
use crate::shell::files::input::source::copied;
use crate::shell::files::output::{Entry, Fill, Sink};

const SUBMODULE: u32 = 0o160000;
const LOG_ENDINGS: [&str; 3] = [".log", ".txt", ".out"];

pub struct StagedFile {
    /// From the root of the work tree.
    pub name: Vec<u8>,
    /// Git's, which also tells a link.
    mode: u32,
    blob: String,
}

/// The files that the next commit adds or changes or, if `paths` are given, those under them.
pub fn files(paths: &[PathBuf]) -> Result<Vec<StagedFile>, Error> {
    git(&["rev-parse", "--git-dir"])?;
    // Each gives a line of fields and a name, with the new mode and blob at these places.
    let (listing, separator, [mode, blob]) = if paths.is_empty() {
        let diff = [
            "diff",
            "--cached",
            "--raw",
            "-z",
            "--no-abbrev",
            "--no-renames",
            "--no-relative",
            "--diff-filter=ACMT",
        ];
        (git(&diff)?, b'\0', [1, 3])
    } else {
        let list =
            ["--literal-pathspecs", "ls-files", "--stage", "-z", "--full-name", "--error-unmatch", "--"];
        (output_of(command(&list).args(paths))?, b'\t', [0, 1])
    };
    let (mut files, mut rest) = (Vec::new(), &listing[..]);
    while let Some((fields, after)) = rest.split_once_str(&[separator]) {
        let (name, after) = after.split_once_str("\0").unwrap_or((after, b""));
        let fields: Vec<_> = fields.to_str_lossy().split(' ').map(str::to_owned).collect();
        let parsed =
            fields.get(mode).and_then(|mode| u32::from_str_radix(mode, 8).ok()).zip(fields.get(blob));
        let (mode, blob) = parsed
            .ok_or_else(|| GitCause::Failed("its list of staged files has an unknown form".to_owned()))?;
        files.extend((mode != SUBMODULE).then(|| StagedFile {
            name: name.to_vec(),
            mode,
            blob: blob.clone(),
        }));
        rest = after;
    }
    Ok(files)
}

/// Whether a remote is a gist: on `gist.github.com`, or under `/gist/` of an Enterprise server.
pub fn is_gist() -> bool {
    let is_gist_url = |line: &[u8]| {
        ["//gist.", "@gist.", "/gist/", ":gist/"]
            .iter()
            .any(|sign| line.to_ascii_lowercase().contains_str(sign))
    };
    git(&["config", "--get-regexp", r"^remote\..*\.(push)?url$"])
        .is_ok_and(|remotes| remotes.lines().any(is_gist_url))
}

impl StagedFile {
    /// In an ordinary repository hosts and accounts belong in the source, so only these are checked.
    pub fn is_log(&self) -> bool {
        let name = self.name.rsplit_str("/").next().unwrap_or_default().to_ascii_lowercase();
        let name = name.strip_suffix(b".gz").unwrap_or(&name);
        LOG_ENDINGS.iter().any(|ending| name.ends_with_str(ending)) || name.contains_str(".tfstate")
    }

    /// A link is visited as a file that holds its target, which is how git stores one.
    pub fn visit(&self, visit: &mut Visit) -> Result<(), Error> {
        let mut git =
            command(&["cat-file", "blob", &self.blob]).spawn().map_err(GitCause::Start).about("git")?;
        let content = git.stdout.take().map(copied).transpose()?;
        finished(git.wait_with_output())?;
        let Some(mut content) = content else { return Ok(()) };
        let details = Details { mode: Some(self.mode), ..Details::default() };
        visit(Member { name: self.name.clone(), details, content: Content::File(&mut content) })
            .reading_from(self.name.to_path_lossy())
    }
}

/// Stages members in place of their originals, and leaves the working files alone.
#[derive(Default)]
pub struct Index {
    /// In the form of `update-index --index-info`.
    updates: Vec<u8>,
}

impl Index {
    /// All at once, so that a failure on the way changes nothing.
    pub fn finish(self) -> Result<(), Error> {
        with_input(
            &["update-index", "-z", "--index-info"],
            Box::new(|input| input.write_all(&self.updates).map_err(Error::writing)),
        )
        .map(drop)
    }
}

impl Sink for Index {
    fn file(&mut self, entry: &Entry, fill: Fill) -> Result<(), Error> {
        let blob = with_input(&["hash-object", "-w", "--no-filters", "--stdin"], fill)?;
        let mut update = |mode: u32, name: &[u8]| {
            self.updates.extend([format!("{mode:o} ").as_bytes(), &blob, b"\t", name, b"\0"].concat());
        };
        update(0, entry.original_name);
        update(entry.details.mode.unwrap_or(0o100644), entry.name);
        Ok(())
    }

    fn folder(&mut self, _: &Entry) -> Result<(), Error> {
        Ok(())
    }
}

fn with_input(arguments: &[&str], fill: Fill) -> Result<Vec<u8>, Error> {
    let mut input = tempfile::tempfile().map_err(Cause::Spool)?;
    fill(&mut input)?;
    input.flush().and_then(|()| input.rewind()).map_err(Cause::Spool)?;
    output_of(command(arguments).stdin(Stdio::from(input)))
}
