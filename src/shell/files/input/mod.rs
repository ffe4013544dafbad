//! Files, folders and archives, in a form that can be read twice.

pub mod archive;
pub mod folder;
mod packed;
pub mod source;
mod tar;
mod zip;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use zeroize::Zeroizing;

use crate::engine::{formats, limits, line_at};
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

/// A file of settings, in UTF-8 or in UTF-16 with a byte-order mark.
pub fn read_settings(path: &Path) -> Result<String, Error> {
    let bytes = read_small(path)?;
    formats::check(&bytes, true).about(path)?;
    let text = str::from_utf8(&bytes).map_err(|error| {
        let before = normalised(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
        Cause::Mistake {
            line: line_at(&before, before.len()),
            cause: "this is not UTF-8, so its values would not match the log's".to_owned(),
            advice: "Save the file as UTF-8, or convert it: `iconv -f WINDOWS-1252 -t UTF-8`.",
        }
    });
    text.map(normalised).about(path)
}

/// A key need not be text: any bytes will do, as long as they always give the same one.
pub fn read_key(path: &Path) -> Result<Zeroizing<String>, Error> {
    Ok(Zeroizing::new(normalised(&String::from_utf8_lossy(&Zeroizing::new(read_small(path)?)))))
}

fn read_small(path: &Path) -> Result<Vec<u8>, Error> {
    let (mut bytes, decoded) =
        (Vec::new(), DecodeReaderBytesBuilder::new().utf8_passthru(true).build(open(path)?));
    decoded.take(limits::SETTINGS + 1).read_to_end(&mut bytes).map_err(Error::reading).about(path)?;
    if bytes.len() as u64 > limits::SETTINGS { Err(Cause::SettingsTooLarge).about(path) } else { Ok(bytes) }
}

/// Without what depends on the editor that saved it.
fn normalised(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
