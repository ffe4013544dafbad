//! How running a command fails. Each message gives the cause, and then what to try.

use std::io;

use crate::shell::error::{Cause, Error};

#[derive(Debug, thiserror::Error)]
pub enum RunCause {
    #[error("cannot be started: {0}\nCheck that it is installed and on PATH.")]
    Start(io::Error),
}

impl From<RunCause> for Error {
    fn from(cause: RunCause) -> Error {
        Cause::Program(Box::new(cause)).into()
    }
}
