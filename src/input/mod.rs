//! Files, pipes, gzip, UTF-16 and archives into chunks of whole records.

pub mod archive;
mod chunks;
pub mod folder;
pub mod formats;
pub mod pipe;
pub mod records;
pub mod source;
mod transcode;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

pub use chunks::Chunks;
pub use transcode::{as_text, gunzipped};

use crate::error::{About, Cause, Error};

/// Past one of these, input is refused. `docs/limits.md` lists them for users.
pub mod limits {
    pub const RECORD: usize = 256 << 20;
    /// How many times its size gzip may expand to, once it has given `FREE_EXPANSION` bytes.
    pub const EXPANSION: u64 = 250;
    pub const FREE_EXPANSION: u64 = 64 << 20;
    pub const ARCHIVE_BYTES: u64 = 16 << 30;
    pub const ARCHIVE_MEMBERS: u64 = 200_000;
    pub const ARCHIVE_NESTING: usize = 4;
    pub const SETTINGS: u64 = 256 << 20;
}

/// Input that can be read twice.
pub trait Rereadable: Read + Seek {}

impl<T: Read + Seek> Rereadable for T {}

/// Holds what cannot be read twice. It moves from memory to a file that has no name, so nothing is
/// left behind however the process ends.
pub fn spool() -> tempfile::SpooledTempFile {
    tempfile::spooled_tempfile(16 << 20)
}

pub fn open(path: &Path) -> Result<File, Error> {
    File::open(path).map_err(Error::reading).about(path)
}

/// A file of settings, in any encoding that has a byte-order mark.
pub fn read_settings(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let mut decoded = encoding_rs_io::DecodeReaderBytes::new(open(path)?).take(limits::SETTINGS + 1);
    decoded.read_to_end(&mut bytes).map_err(Error::reading).about(path)?;
    if bytes.len() as u64 > limits::SETTINGS {
        return Err(Cause::SettingsTooLarge).about(path);
    }
    formats::check(&bytes, true).about(path)?;
    Ok(String::from_utf8_lossy(&bytes)
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}
