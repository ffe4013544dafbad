//! All that the engine refuses. Each message gives the cause, and then what to try.

use std::io;

use super::limits;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("cannot be read: {0}\nCheck the path and its permissions.")]
    Read(io::Error),
    #[error(
        "is {0}, not text\nUnpack or convert it first. For a tar or zip archive, name the file and give -o."
    )]
    Binary(&'static str),
    #[error(
        "is a saved Terraform plan, not text\nRedact the output of `terraform show` or `terraform show -json`."
    )]
    SavedPlan,
    #[error(
        "holds UTF-16 without a byte-order mark, as `>>` leaves in PowerShell 5\nSave all of it as UTF-8 and try again."
    )]
    UnmarkedUtf16,
    #[error("is a broken or cut-off {0}: {1}\nFetch or pack it again.")]
    Broken(&'static str, io::Error),
    #[error("has a line or document of more than {} MiB\nSplit it, for JSON with `jq`.", limits::RECORD >> 20)]
    RecordTooLarge,
    #[error(
        "expands to more than {} times its size\nIf it really is a log, unpack it first.",
        limits::EXPANSION
    )]
    ExpandsTooFar,
    #[error("changed while it was read\nWait for its writer to finish, or pipe it: `cat FILE | tfredact`.")]
    Changed,

    #[error("entry {0} of `skip` is neither a kind nor a rule\n`tfredact rules list` shows both.")]
    UnknownSkip(usize),
    #[error("an empty text cannot be hidden or kept\nCheck that the variable that you passed is set.")]
    EmptyText,
}

impl Refusal {
    /// Readers pass a refusal of their own up inside an `io::Error`.
    pub fn reading(error: io::Error) -> Refusal {
        error.downcast().unwrap_or_else(Refusal::Read)
    }

    /// Whether the message goes on from the input's name.
    pub fn is_about_input(&self) -> bool {
        !matches!(self, Refusal::UnknownSkip(_) | Refusal::EmptyText)
    }

    pub fn is_not_text(&self) -> bool {
        matches!(self, Refusal::Binary(_) | Refusal::SavedPlan | Refusal::UnmarkedUtf16 | Refusal::Broken(..))
    }
}
