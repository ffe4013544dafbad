//! How work with git fails. Each message gives the cause, and then what to try.

use std::io;

use crate::shell::error::{Cause, Error};

#[derive(Debug, thiserror::Error)]
pub enum GitCause {
    #[error("cannot be started: {0}\nCheck that it is installed and on PATH.")]
    Start(io::Error),
    #[error("git failed: {0}\nRun this inside a git repository.")]
    Failed(String),
    #[error("git's answer has an unknown form\nCheck the repository with `git fsck`.")]
    Garbled,
    #[error("is missing from git's objects\nFetch it, or check the repository with `git fsck`.")]
    Missing,
    #[error(
        "the input is not what git gives a pre-push hook\nTo check by hand, run `tfredact hook push` with no arguments."
    )]
    NotRefs,
    #[error(
        "is another tool's hook, and an earlier one is already set aside beside it\nMerge the two, or remove the one that you no longer need."
    )]
    TwoOtherHooks,
}

impl From<GitCause> for Error {
    fn from(cause: GitCause) -> Error {
        Cause::Program(Box::new(cause)).into()
    }
}
