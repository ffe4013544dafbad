//! Git, through its own command, which knows about worktrees, hook paths and temporary indexes.

mod error;
pub mod gist;
pub mod index;
pub mod listing;
pub mod objects;
pub mod outgoing;
pub mod scripts;

use std::ffi::OsStr;
use std::io::Seek;
use std::process::{Command, Stdio};

use error::GitCause;

use crate::engine::printable;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::output::Fill;

fn command(arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new("git");
    // A push sends the real objects, whatever `git replace` shows in their place.
    command.arg("--no-replace-objects").args(arguments);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// What the command printed, without its last line end.
fn output_of(command: &mut Command) -> Result<Vec<u8>, Error> {
    let mut output = command.output().map_err(GitCause::Start).about("git")?;
    if !output.status.success() {
        return Err(GitCause::Failed(printable(output.stderr.trim_ascii())).into());
    }
    output.stdout.pop_if(|last| *last == b'\n');
    Ok(output.stdout)
}

fn git(arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, Error> {
    output_of(&mut command(arguments))
}

/// The input waits in a file, so that neither side can stall the other.
fn with_input(command: &mut Command, fill: Fill) -> Result<Vec<u8>, Error> {
    let mut input = tempfile::tempfile().map_err(Cause::Spool)?;
    fill(&mut input)?;
    input.rewind().map_err(Cause::Spool)?;
    output_of(command.stdin(input))
}

fn bytes(input: &[u8]) -> Fill<'_> {
    Box::new(|file| Ok(file.write_all(input).map_err(Cause::Spool)?))
}
