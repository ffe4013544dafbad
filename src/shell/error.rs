//! Every way in which a run fails. Each message gives the cause, and then what to try.

use std::path::Path;
use std::{fmt, io};

use crate::engine::{Refusal, limits, printable};

pub(crate) const SHORTEST_KEY: usize = 32;

/// Why redaction failed. The message names the cause and what to try, and never quotes the input.
#[derive(Debug)]
pub struct Error {
    /// The file or stream that the cause is about.
    subject: Option<String>,
    cause: Box<Cause>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Refused(Refusal),
    #[error(
        "cannot be written: {0}\nCheck that its folder exists and is writable, and that the disk has room."
    )]
    Write(io::Error),
    #[error(
        "cannot keep a temporary copy: {0}\nPoint TMPDIR at a writable folder with room, name a file, or use --live."
    )]
    Spool(io::Error),
    #[error("holds more than {} GiB or {} members\nUnpack it and redact the folder.", limits::ARCHIVE_BYTES >> 30, limits::ARCHIVE_MEMBERS)]
    ArchiveTooLarge,
    #[error(
        "has archives inside archives more than {} deep\nUnpack the inner ones first.",
        limits::ARCHIVE_NESTING
    )]
    ArchiveTooDeep,
    #[error("is larger than {} MiB\nCheck that it is the file that you meant.", limits::SETTINGS >> 20)]
    SettingsTooLarge,

    #[error(
        "{0} is shorter than {SHORTEST_KEY} bytes\nUse the output of `openssl rand -hex 32`, or remove it to have one made."
    )]
    ShortKey(String),
    #[error("the key cannot be stored: {0}\nSet TFREDACT_KEY, or make the configuration folder writable.")]
    KeyNotStored(io::Error),
    #[error("the system gives no random bytes: {0}\nSet TFREDACT_KEY to 32 or more random characters.")]
    NoRandomness(getrandom::Error),
    #[error(
        "entry {0} of `exclude` is not a glob\nClose each `[` and `{{`, as in `*.{{png,jpg}}` or `vendor/`."
    )]
    NoGlob(usize),
    #[error("line {line}: {cause}\n{advice}")]
    Mistake { line: usize, cause: String, advice: &'static str },

    #[error("is also the input, or lies inside it\nChoose another output, or use --in-place.")]
    OutputIsInput,
    #[error("is not for sharing, and would lie in the output\nPut it somewhere else.")]
    Shared,
    #[error("is a link, and nothing is written through one\nName the file that it points to.")]
    Link,
    #[error("is a folder or an archive\nSay where the result goes, with -o PATH or --in-place.")]
    NeedsOutput,
    #[error("is a folder\nName one file in it.")]
    NotOneFile,
    #[error("has no line {0}\nLines are counted from 1, in the log as it was before redaction.")]
    NoSuchLine(usize),
    #[error(
        "would be written twice, or its name is taken\nRename one of the two, or redact them into separate outputs."
    )]
    NameTaken,
    #[error("is not empty, and all that it holds would be posted\nRemove it, or choose another output.")]
    NotEmpty,
    #[error("is a folder, where a file would be written\nChoose another output.")]
    FolderInTheWay,
    #[error(
        "is not named like a log and may be your only copy, so --in-place refuses it\nWrite a copy with -o."
    )]
    Original,
    #[error(
        "may be your only copy of a configuration, state or key, and would be written over\nChoose another output, or remove it first."
    )]
    OverOriginal,
    #[error("is an archive, which --in-place could not rebuild whole\nWrite a copy with -o.")]
    ArchiveInPlace,
    #[error("is not a file, so --in-place has nothing to replace\nName the file, or use -o.")]
    NotAFile,
    #[error(
        "is still open for writing, and --in-place would lose what comes later\nStop its writer first, or write a copy with -o."
    )]
    BeingWritten,
    #[error(
        "{0} could not be redacted or checked, as named above\nRemove them, or use -o, which leaves them out."
    )]
    LeftOver(String),

    /// A cause that only `run` or only git has. Each keeps its own list.
    #[error(transparent)]
    Program(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The cause alone, without its subject or advice.
    pub(crate) fn reason(&self) -> String {
        self.cause.to_string().lines().next().unwrap_or_default().to_owned()
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(&*self.cause, Cause::Write(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Whether a member of a folder or an archive is left out for this, as opposed to ending the run.
    pub(crate) fn is_not_text(&self) -> bool {
        matches!(&*self.cause, Cause::Refused(refusal) if refusal.is_not_text())
    }

    pub(crate) fn reading(error: io::Error) -> Error {
        Refusal::reading(error).into()
    }

    /// Names the output, if the error is about writing.
    pub(crate) fn written_to(self, path: &Path) -> Error {
        if matches!(*self.cause, Cause::Write(_)) { self.about(path) } else { self }
    }

    fn about(mut self, path: &Path) -> Error {
        self.subject.get_or_insert_with(|| printable(path.as_os_str().as_encoded_bytes()));
        self
    }

    pub(crate) fn writing(error: io::Error) -> Error {
        Cause::Write(error).into()
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Error {
        Error { subject: None, cause: Box::new(cause) }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        Cause::Refused(refusal).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.subject, &*self.cause) {
            (Some(subject), Cause::Mistake { .. } | Cause::Spool(_)) => {
                write!(formatter, "{subject}: {}", self.cause)
            }
            (Some(subject), cause) => write!(formatter, "{subject} {cause}"),
            (None, Cause::Write(_)) => write!(formatter, "the output {}", self.cause),
            (None, Cause::Refused(cause)) if cause.is_about_input() => write!(formatter, "the input {cause}"),
            (None, cause) => cause.fmt(formatter),
        }
    }
}

impl std::error::Error for Error {}

pub(crate) trait About<T> {
    /// Names the file that an error is about, unless it has a subject already.
    fn about(self, path: impl AsRef<Path>) -> Result<T, Error>;

    /// The same for work that also writes: a failure to write is not about the input.
    fn reading_from(self, path: impl AsRef<Path>) -> Result<T, Error>;
}

impl<T, E: Into<Error>> About<T> for Result<T, E> {
    fn about(self, path: impl AsRef<Path>) -> Result<T, Error> {
        self.map_err(|error| error.into().about(path.as_ref()))
    }

    fn reading_from(self, path: impl AsRef<Path>) -> Result<T, Error> {
        self.map_err(|error| match error.into() {
            error if matches!(*error.cause, Cause::Write(_)) => error,
            error => error.about(path.as_ref()),
        })
    }
}
