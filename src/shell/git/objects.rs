//! The content of blobs. Where a blob is a Git LFS pointer, that is the file which it points to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use bstr::{ByteSlice, ByteVec};

use super::error::GitCause;
use super::listing::GitBlob;
use super::{bytes, command, git, with_input};
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::Rereadable;
use crate::shell::files::input::source::copied;
use crate::shell::files::output::Fill;

const POINTER_START: &str = "version https://git-lfs.github.com/spec/v1";
/// A pointer is shorter than this.
const POINTER_LIMIT: u64 = 1024;

pub struct Stored {
    /// `None` if Git LFS has not fetched it.
    pub content: Option<Box<dyn Rereadable>>,
    pub is_in_lfs: bool,
}

/// One `git cat-file`, which answers for any number of blobs.
pub struct Objects {
    /// Closed before the process is waited for, which ends it.
    pipes: Option<(ChildStdin, BufReader<ChildStdout>)>,
    process: Child,
    lfs_folder: PathBuf,
}

impl Objects {
    pub fn open() -> Result<Objects, Error> {
        let git_folder = git(&["rev-parse", "--git-common-dir"])?.into_path_buf_lossy();
        let storage = git(&["config", "--default", "lfs", "--get", "lfs.storage"])?.into_path_buf_lossy();
        let mut batch = command(&["cat-file", "--batch"]);
        let started = batch.stdin(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut process = started.map_err(GitCause::Start).about("git")?;
        let pipes = process.stdin.take().zip(process.stdout.take().map(BufReader::new));
        Ok(Objects { pipes, process, lfs_folder: git_folder.join(storage).join("objects") })
    }

    pub fn read(&mut self, blob: &GitBlob) -> Result<Stored, Error> {
        let (mut content, mut head) = (self.blob(&blob.id).about(blob.name.to_path_lossy())?, Vec::new());
        let read = (&mut content).take(POINTER_LIMIT).read_to_end(&mut head);
        read.and_then(|_| content.rewind()).map_err(Cause::Spool)?;
        let Some(id) = pointed_to(&head) else {
            return Ok(Stored { content: Some(Box::new(content)), is_in_lfs: false });
        };
        let content = match File::open(self.lfs_folder.join(&id[..2]).join(&id[2..4]).join(id)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            file => Some(Box::new(file.map_err(Error::reading).about(blob.name.to_path_lossy())?) as _),
        };
        Ok(Stored { content, is_in_lfs: true })
    }

    /// The answer is `ID blob SIZE`, a line end, the content, and a line end.
    fn blob(&mut self, id: &str) -> Result<tempfile::SpooledTempFile, Error> {
        let (questions, answers) = self.pipes.as_mut().ok_or(GitCause::Garbled)?;
        let mut header = String::new();
        let asked = questions.write_all(format!("{id}\n").as_bytes());
        asked.and_then(|()| answers.read_line(&mut header)).map_err(|_| GitCause::Garbled)?;
        let size = header.trim_end().split_once(" blob ").and_then(|(_, size)| size.parse().ok());
        let content = copied(answers.by_ref().take(size.ok_or(GitCause::Missing)?))?;
        answers.read_exact(&mut [0]).map_err(|_| GitCause::Garbled)?;
        Ok(content)
    }
}

impl Drop for Objects {
    fn drop(&mut self) {
        self.pipes = None;
        // Every answer has been read and checked already.
        let _ = self.process.wait();
    }
}

/// Stores a new blob, and gives its id.
pub fn store(fill: Fill, is_in_lfs: bool) -> Result<String, Error> {
    let mut hash = command(&["hash-object", "-w", "--no-filters", "--stdin"]);
    let id = if is_in_lfs {
        let pointer = with_input(&mut command(&["lfs", "clean"]), fill)?;
        with_input(&mut hash, bytes(&[&pointer[..], b"\n"].concat()))?
    } else {
        with_input(&mut hash, fill)?
    };
    Ok(id.into_string_lossy())
}

/// The id of the object, if this is a pointer and nothing more.
fn pointed_to(blob: &[u8]) -> Option<&str> {
    let lines: Vec<_> = blob.to_str().ok()?.lines().collect();
    let [POINTER_START, id, size] = lines[..] else { return None };
    size.strip_prefix("size ")?.parse::<u64>().ok()?;
    id.strip_prefix("oid sha256:").filter(|id| id.len() == 64 && id.bytes().all(|it| it.is_ascii_hexdigit()))
}
