//! Files, folders and archives, in a form that can be read twice.

pub mod archive;
pub mod folder;
pub mod source;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use crate::engine::{formats, limits};
use crate::shell::error::{About, Cause, Error};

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
