//! One text, to a file or to standard output.

use std::io::{self, Write};
use std::path::Path;

use super::{Fill, OutputFile, compressed_if_named};
use crate::shell::error::Error;
use crate::shell::files::input::folder::name_of;

pub fn write_stream(path: Option<&Path>, fill: Fill) -> Result<(), Error> {
    match path {
        Some(path) => OutputFile::named(path, None)?.fill(false, compressed_if_named(&name_of(path), fill)),
        None => fill(&mut io::stdout().lock()).and_then(|()| io::stdout().flush().map_err(Error::writing)),
    }
}
