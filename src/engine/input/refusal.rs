//! All that the engine refuses. Each message gives the cause, and then what to try.

use std::io;

use super::limits;

const UNPACK: &str = "Unpack it or convert it to text first, or leave it out.";

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("cannot be read: {0}\nCheck the path and its permissions.")]
    Read(io::Error),
    #[error("is {0}, not text\n{UNPACK}")]
    Binary(&'static str),
    /// What sort of thing it is, and its format's usual ending.
    #[error("is {0} ({1}), not text\n{UNPACK}")]
    KnownBinary(&'static str, &'static str),
    #[error("is a {0} archive, not text\nName the file itself, uncompressed if it is a zip, and give -o.")]
    Archive(&'static str),
    #[error(
        "is a document ({0}), not plain text\nSave it as plain text, or use the log that it was made from."
    )]
    Document(&'static str),
    #[error("is text with a packed file joined to it\nName the files one by one, or unpack that part first.")]
    PartlyPacked,
    #[error("is a device, a pipe or a socket\nSave what it gives in a file.")]
    Special,
    #[error("belongs to version control\nRedact the working files, or the output of `git log -p`.")]
    History,
    #[error("is a sparse member in the pax format\nUnpack the archive and redact the folder.")]
    SparseMember,
    #[error(
        "has members that others hide: two of one name, or two archives joined\nUnpack it, keeping all of them, and redact the folder."
    )]
    ShadowedMembers,
    #[error(
        "is a saved Terraform plan, not text\nRedact the output of `terraform show` or `terraform show -json`."
    )]
    SavedPlan,
    #[error(
        "holds UTF-32, or UTF-16 without a byte-order mark, as `>>` leaves in PowerShell 5\nSave all of it as UTF-8 and try again."
    )]
    WideCharacters,
    #[error("is UTF-16 with 8-bit text added to it\nSave each part as UTF-8 and try again.")]
    MixedWidths,
    #[error("is a broken or cut-off {0}: {1}\nFetch or pack it again.")]
    Broken(&'static str, io::Error),
    #[error("has a line or document of more than {} MiB, or {} million brackets, separators and lines\nSplit it, for JSON with `jq`.", limits::RECORD >> 20, limits::RECORD_SIGNS / 1_000_000)]
    RecordTooLarge,
    #[error(
        "expands to more than {} times its size\nIf it really is a log, unpack it first.",
        limits::EXPANSION
    )]
    ExpandsTooFar,
    #[error("changed while it was read\nWait for its writer to finish, or pipe it: `cat FILE | tfredact`.")]
    Changed,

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
        !matches!(self, Refusal::EmptyText)
    }

    pub fn is_not_text(&self) -> bool {
        use Refusal::{Changed, ExpandsTooFar, Read, RecordTooLarge};
        self.is_about_input() && !matches!(self, Read(_) | RecordTooLarge | ExpandsTooFar | Changed)
    }
}
