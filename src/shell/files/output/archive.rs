//! Writes tar and zip. Headers are made anew, so no comment or extended attribute comes along.

use std::collections::HashSet;
use std::io::{self, Seek, Write};

use bstr::ByteSlice;
use tempfile::SpooledTempFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::compression::compressed;
use super::{Fill, OutputEntry, Sink};
use crate::engine::Compression;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::archive::ArchiveFormat;
use crate::shell::files::input::spool;

/// Gathers in a spool, since zip must seek and tar must know each size first.
pub struct ArchiveWriter {
    packer: Packer,
    names: MemberNames,
}

/// Each name in an archive so far, and whether it is a folder's.
#[derive(Default)]
pub struct MemberNames(HashSet<(Vec<u8>, bool)>);

impl MemberNames {
    /// The name to store, unless it needs no entry. Of two files of one name, unpacking would leave only
    /// the later.
    pub fn admit(&mut self, name: &[u8], is_folder: bool) -> Result<Option<Vec<u8>>, Error> {
        let parts = name.split_str("/").filter(|part| !matches!(*part, b"" | b"." | b".."));
        let name = match bstr::join("/", parts) {
            name if name.is_empty() && is_folder => return Ok(None),
            name if name.is_empty() => b"unnamed".to_vec(),
            name => name,
        };
        match self.0.insert((name.clone(), is_folder)) {
            true => Ok(Some(name)),
            false if is_folder => Ok(None),
            false => Err(Cause::NameTaken).about(name.to_path_lossy()),
        }
    }
}

enum Packer {
    Tar(tar::Builder<SpooledTempFile>, Option<Compression>),
    Zip(Box<ZipWriter<SpooledTempFile>>),
}

impl ArchiveWriter {
    pub fn new(format: ArchiveFormat) -> ArchiveWriter {
        let packer = match format {
            ArchiveFormat::Zip => Packer::Zip(Box::new(ZipWriter::new(spool()))),
            ArchiveFormat::Tar(compression) => Packer::Tar(tar::Builder::new(spool()), compression),
        };
        ArchiveWriter { packer, names: MemberNames::default() }
    }

    pub fn finish(self, output: &mut dyn Write) -> Result<(), Error> {
        let (archive, compression) = match self.packer {
            Packer::Tar(builder, compression) => (builder.into_inner(), compression),
            Packer::Zip(writer) => (writer.finish().map_err(io::Error::from), None),
        };
        let mut archive =
            archive.and_then(|mut archive| archive.rewind().map(|()| archive)).map_err(Cause::Spool)?;
        let copy: Fill = Box::new(|output| io::copy(&mut archive, output).map(drop).map_err(Error::writing));
        compressed(compression, copy)(output)
    }

    fn add(&mut self, entry: &OutputEntry, content: Option<(u64, SpooledTempFile)>) -> Result<(), Error> {
        let Some(name) = self.names.admit(entry.name, content.is_none())? else { return Ok(()) };
        self.packer.add(&name, entry, content).map_err(Error::writing)
    }
}

impl Packer {
    fn add(
        &mut self,
        name: &[u8],
        entry: &OutputEntry,
        content: Option<(u64, SpooledTempFile)>,
    ) -> io::Result<()> {
        let mode = entry.details.mode.unwrap_or(if content.is_some() { 0o644 } else { 0o755 }) & 0o777;
        match self {
            Packer::Tar(builder, _) => {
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
            Packer::Zip(writer) => {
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
    fn file(&mut self, entry: &OutputEntry, fill: Fill) -> Result<(), Error> {
        let mut content = spool();
        fill(&mut content)?;
        let size = content
            .stream_position()
            .and_then(|size| content.rewind().map(|()| size))
            .map_err(Cause::Spool)?;
        self.add(entry, Some((size, content)))
    }

    fn folder(&mut self, entry: &OutputEntry) -> Result<(), Error> {
        self.add(entry, None)
    }
}
