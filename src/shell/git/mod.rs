//! Git, through its own command, which knows about worktrees, hook paths and temporary indexes.

mod error;
pub mod hook;
pub mod staged;

use std::ffi::OsStr;
use std::process::{Command, Stdio};

use error::GitCause;

use crate::engine::printable;
use crate::shell::error::{About, Error};

fn command(arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new("git");
    command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// What the command printed, without its last line end.
fn output_of(command: &mut Command) -> Result<Vec<u8>, Error> {
    finished(command.output())
}

fn finished(output: std::io::Result<std::process::Output>) -> Result<Vec<u8>, Error> {
    let mut output = output.map_err(GitCause::Start).about("git")?;
    if !output.status.success() {
        return Err(GitCause::Failed(printable(output.stderr.trim_ascii())).into());
    }
    output.stdout.pop_if(|last| *last == b'\n');
    Ok(output.stdout)
}

fn git(arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, Error> {
    output_of(&mut command(arguments))
}
