//! Writes tar and zip. Headers are made anew, so no comment or extended attribute comes along.

use std::io::{self, Seek, Write};

use bstr::ByteSlice;
use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::SpooledTempFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Entry, Fill, Sink};
use crate::shell::error::{Cause, Error};
use crate::shell::files::input::archive::Format;
use crate::shell::files::input::spool;

/// Gathers in a spool, since zip must seek and tar must know each size first.
pub enum ArchiveWriter {
    Tar { builder: tar::Builder<SpooledTempFile>, is_compressed: bool },
    Zip(Box<ZipWriter<SpooledTempFile>>),
}

impl ArchiveWriter {
    pub fn new(format: Format) -> ArchiveWriter {
        match format {
            Format::Zip => ArchiveWriter::Zip(Box::new(ZipWriter::new(spool()))),
            _ => ArchiveWriter::Tar {
                builder: tar::Builder::new(spool()),
                is_compressed: format == Format::TarGz,
            },
        }
    }

    pub fn finish(self, output: &mut dyn Write) -> Result<(), Error> {
        let (archive, is_compressed) = match self {
            ArchiveWriter::Tar { builder, is_compressed } => (builder.into_inner(), is_compressed),
            ArchiveWriter::Zip(writer) => (writer.finish().map_err(io::Error::from), false),
        };
        let mut archive =
            archive.and_then(|mut archive| archive.rewind().map(|()| archive)).map_err(Cause::Spool)?;
        let copied = if is_compressed {
            let mut encoder = GzEncoder::new(output, Compression::default());
            io::copy(&mut archive, &mut encoder).and_then(|_| encoder.try_finish())
        } else {
            io::copy(&mut archive, output).map(drop)
        };
        copied.map_err(Error::writing)
    }

    fn add(&mut self, entry: &Entry, content: Option<(u64, SpooledTempFile)>) -> io::Result<()> {
        let parts = entry.name.split_str("/").filter(|part| !matches!(*part, b"" | b"." | b".."));
        let name = bstr::join("/", parts);
        let mode = entry.details.mode.unwrap_or(if content.is_some() { 0o644 } else { 0o755 }) & 0o777;
        match self {
            _ if name.is_empty() => Ok(()),
            ArchiveWriter::Tar { builder, .. } => {
                let mut header = tar::Header::new_gnu();
                header.set_entry_type(if content.is_some() {
                    tar::EntryType::Regular
                } else {
                    tar::EntryType::Directory
                });
                header.set_mode(mode);
                header.set_mtime(entry.details.modified);
                header.set_uid(0);
                header.set_gid(0);
                header.set_username(&entry.details.owners[0].to_str_lossy())?;
                header.set_groupname(&entry.details.owners[1].to_str_lossy())?;
                let (size, content) = content.unwrap_or_else(|| (0, spool()));
                header.set_size(size);
                builder.append_data(&mut header, name.to_path_lossy(), content)
            }
            ArchiveWriter::Zip(writer) => {
                let options = SimpleFileOptions::default().unix_permissions(mode);
                let Some((size, mut content)) = content else {
                    return Ok(writer.add_directory(name.to_str_lossy(), options)?);
                };
                writer.start_file(name.to_str_lossy(), options.large_file(size >= u32::MAX.into()))?;
                io::copy(&mut content, writer).map(drop)
            }
        }
    }
}

impl Sink for ArchiveWriter {
    fn file(&mut self, entry: &Entry, fill: Fill) -> Result<(), Error> {
        let mut content = spool();
        fill(&mut content)?;
        let size = content
            .stream_position()
            .and_then(|size| content.rewind().map(|()| size))
            .map_err(Cause::Spool)?;
        self.add(entry, Some((size, content))).map_err(Error::writing)
    }

    fn folder(&mut self, entry: &Entry) -> Result<(), Error> {
        self.add(entry, None).map_err(Error::writing)
    }
}
