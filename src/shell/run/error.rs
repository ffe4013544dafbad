//! How running a command fails. Each message gives the cause, and then what to try.

use std::io;

use crate::shell::error::{Cause, Error};

#[derive(Debug, thiserror::Error)]
pub enum RunCause {
    #[error("cannot be started: {0}\nCheck that it is installed and on PATH.")]
    NotFound(io::Error),
    #[error("cannot be started: {0}\nCheck that it is a program, and that you may run it.")]
    NotRunnable(io::Error),
    #[error("the command cannot be followed: {0}\nCheck the limits on processes and open files.")]
    Lost(io::Error),
    #[error(
        "is named like a configuration, state or key, which the command may read or write\nChoose another output."
    )]
    NamedLikeOriginal,
    #[error("is in TF_LOG_PATH, and is also another output of this run\nGive each its own file.")]
    LogIsOutput,
}

impl RunCause {
    pub fn starting(error: io::Error) -> RunCause {
        match error.kind() {
            io::ErrorKind::NotFound => RunCause::NotFound(error),
            _ => RunCause::NotRunnable(error),
        }
    }

    pub fn of(error: &Error) -> Option<&RunCause> {
        let Cause::Program(cause) = error.cause() else { return None };
        cause.downcast_ref()
    }
}

impl From<RunCause> for Error {
    fn from(cause: RunCause) -> Error {
        Cause::Program(Box::new(cause)).into()
    }
}
