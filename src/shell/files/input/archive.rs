//! The members of a tar or zip archive, within the limits.

use std::cell::RefCell;
use std::io::{self, Read, Seek, Write};

use bstr::ByteSlice;
use zip::ZipArchive;

use super::folder::{Content, Details, Member, Visit};
use super::{Rereadable, spool};
use crate::engine::{Refusal, formats, gunzipped, limits};
use crate::shell::error::{Cause, Error};

/// Far more than any system allows.
const LONGEST_LINK_TARGET: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Tar,
    TarGz,
    Zip,
}

impl Format {
    /// By its content. Leaves `file` at its start.
    pub fn of(mut file: &mut dyn Rereadable) -> Result<Option<Format>, Error> {
        let mut head = |gunzip: bool| {
            let mut head = Vec::new();
            let reader = if gunzip { gunzipped(&mut file)? } else { Box::new(&mut file) };
            // A broken gzip is no archive, and reading it as text says what is wrong.
            let outcome = reader.take(formats::HEAD as u64).read_to_end(&mut head);
            file.rewind().and(if gunzip { Ok(0) } else { outcome }).map(|_| head)
        };
        let start = head(false).map_err(Error::reading)?;
        Ok(match () {
            () if formats::is_zip(&start) => Some(Format::Zip),
            () if formats::is_tar(&start) => Some(Format::Tar),
            () if !start.starts_with(formats::GZIP) => None,
            () => formats::is_tar(&head(true).map_err(Error::reading)?).then_some(Format::TarGz),
        })
    }

    pub fn named(name: &[u8]) -> Option<Format> {
        let name = name.to_ascii_lowercase();
        let endings = [
            (".tar", Format::Tar),
            (".tar.gz", Format::TarGz),
            (".tgz", Format::TarGz),
            (".zip", Format::Zip),
        ];
        endings.into_iter().find(|(ending, _)| name.ends_with(ending.as_bytes())).map(|(_, format)| format)
    }
}

/// What an outermost archive, with all inside it, may still hold.
pub struct Allowance {
    bytes: u64,
    members: u64,
}

impl Allowance {
    pub fn for_archive(file: &mut dyn Rereadable) -> Result<Allowance, Error> {
        let size = file
            .seek(io::SeekFrom::End(0))
            .and_then(|size| file.rewind().map(|()| size))
            .map_err(Error::reading)?;
        let bytes =
            size.saturating_mul(limits::EXPANSION).clamp(limits::FREE_EXPANSION, limits::ARCHIVE_BYTES);
        Ok(Allowance { bytes, members: limits::ARCHIVE_MEMBERS })
    }

    fn spend(&mut self, members: u64, bytes: u64) -> Result<(), Error> {
        let too_much = if bytes > limits::ARCHIVE_BYTES {
            Cause::ArchiveTooLarge
        } else {
            Cause::Refused(Refusal::ExpandsTooFar)
        };
        self.members = self.members.checked_sub(members).ok_or(Cause::ArchiveTooLarge)?;
        self.bytes = self.bytes.checked_sub(bytes).ok_or(too_much)?;
        Ok(())
    }
}

/// Each member is charged by its declared size before it is read, so a refusal is quick.
pub fn walk(
    file: &mut dyn Rereadable,
    format: Format,
    allowance: &RefCell<Allowance>,
    visit: &mut Visit,
) -> Result<(), Error> {
    let spend = |members, bytes| allowance.borrow_mut().spend(members, bytes);
    match format {
        Format::Zip => walk_zip(file, &spend, visit),
        Format::Tar | Format::TarGz => walk_tar(file, &spend, visit),
    }
}

type Spend<'a> = dyn Fn(u64, u64) -> Result<(), Error> + 'a;

fn broken(error: io::Error) -> Error {
    match error.downcast::<Refusal>() {
        Ok(cause) => cause.into(),
        // The library's own words may quote a member's name.
        Err(error) => Refusal::Broken("archive", error.kind().into()).into(),
    }
}

fn walk_tar(file: &mut dyn Rereadable, spend: &Spend, visit: &mut Visit) -> Result<(), Error> {
    let mut archive = tar::Archive::new(gunzipped(file).map_err(Error::reading)?);
    for entry in archive.entries().map_err(broken)? {
        let mut entry = entry.map_err(broken)?;
        spend(1, entry.size())?;
        let header = entry.header();
        let owners =
            [header.username_bytes(), header.groupname_bytes()].map(|name| name.unwrap_or_default().to_vec());
        let details = Details { mode: header.mode().ok(), modified: header.mtime().unwrap_or(0), owners };
        let (name, sort, size) = (entry.path_bytes().into_owned(), header.entry_type(), entry.size());
        let mut copy;
        let content = match entry.link_name_bytes() {
            _ if sort.is_pax_global_extensions() => continue,
            _ if sort.is_dir() => Content::Folder,
            Some(target) if sort.is_symlink() || sort.is_hard_link() => Content::Link(target.into_owned()),
            _ if sort.is_file() || sort.is_gnu_sparse() => {
                copy = spooled(&mut entry, size)?;
                Content::File(&mut copy)
            }
            _ => Content::Special,
        };
        visit(Member { name, details, content })?;
    }
    // Reading to the end checks gzip's checksum.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).map_err(broken)
}

fn walk_zip(file: &mut dyn Rereadable, spend: &Spend, visit: &mut Visit) -> Result<(), Error> {
    let unreadable = |error: zip::result::ZipError| {
        Error::from(Refusal::Broken("archive", io::Error::other(error.to_string())))
    };
    let mut archive = ZipArchive::new(file).map_err(unreadable)?;
    if archive.index_for_name("tfplan").is_some() && archive.index_for_name("tfstate").is_some() {
        return Err(Refusal::SavedPlan.into());
    }
    let sizes = (0..archive.len()).map(|index| archive.by_index_raw(index).map_or(0, |entry| entry.size()));
    let total = sizes.fold(0, u64::saturating_add);
    spend(archive.len() as u64, total)?;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(unreadable)?;
        let details = Details { mode: entry.unix_mode().map(|mode| mode & 0o7777), ..Details::default() };
        let (name, size) = (entry.name_raw().replace("\\", "/"), entry.size());
        let mut copy = spooled(&mut entry, size)?;
        let content = if entry.is_dir() {
            Content::Folder
        } else if entry.is_symlink() {
            let mut target = Vec::new();
            Read::by_ref(&mut copy)
                .take(LONGEST_LINK_TARGET)
                .read_to_end(&mut target)
                .map_err(Cause::Spool)?;
            Content::Link(target)
        } else {
            Content::File(&mut copy)
        };
        visit(Member { name, details, content })?;
    }
    Ok(())
}

/// A copy of a member, which must be as long as the archive declares.
fn spooled(member: &mut dyn Read, size: u64) -> Result<tempfile::SpooledTempFile, Error> {
    let (mut member, mut copy, mut block) = (member.take(size.saturating_add(1)), spool(), [0; 32 << 10]);
    loop {
        match member.read(&mut block).map_err(broken)? {
            0 if member.limit() == 1 => return Ok(copy.rewind().map(|()| copy).map_err(Cause::Spool)?),
            0 => return Err(broken(io::ErrorKind::UnexpectedEof.into())),
            count => copy.write_all(&block[..count]).map_err(Cause::Spool)?,
        }
    }
}
