//! The members of a tar or zip archive, within the limits.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, Read};

use bstr::ByteSlice;

use super::folder::{Content, Member, Visit};
use super::{Rereadable, tar, zip};
use crate::engine::{Compression, Refusal, decompressed, formats, limits};
use crate::shell::error::{Cause, Error};
use crate::shell::files::originals::is_version_control;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArchiveFormat {
    Tar(Option<Compression>),
    Zip,
}

impl ArchiveFormat {
    /// By its content. Leaves `file` at its start.
    pub fn of(mut file: &mut dyn Rereadable) -> Result<Option<ArchiveFormat>, Error> {
        let (mut start, mut unpacked, head) = (Vec::new(), Vec::new(), formats::HEAD as u64);
        Read::take(&mut file, head)
            .read_to_end(&mut start)
            .and_then(|_| file.rewind())
            .map_err(Error::reading)?;
        let compression = Compression::of(&start);
        if compression.is_some() {
            // A broken file is no archive, and reading it as text says what is wrong.
            let _ = decompressed(&mut file).and_then(|it| it.take(head).read_to_end(&mut unpacked));
            file.rewind().map_err(Error::reading)?;
        }
        let is_tar = formats::is_tar(if compression.is_some() { &unpacked } else { &start });
        Ok(if formats::is_zip(&start) {
            Some(ArchiveFormat::Zip)
        } else {
            is_tar.then_some(ArchiveFormat::Tar(compression))
        })
    }

    pub fn named(name: &[u8]) -> Option<ArchiveFormat> {
        let name = name.to_ascii_lowercase();
        let has_ending = |ending: &&str| name.ends_with_str(ending);
        let tars = [".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.zst", ".tzst"];
        let tar = tars.iter().any(has_ending).then(|| ArchiveFormat::Tar(Compression::named(&name)));
        tar.or(has_ending(&".zip").then_some(ArchiveFormat::Zip))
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
    format: ArchiveFormat,
    allowance: &RefCell<Allowance>,
    visit: &mut Visit,
) -> Result<(), Error> {
    let spend = |members, bytes| allowance.borrow_mut().spend(members, bytes);
    let mut histories = HashSet::new();
    let mut outside_history = |member: Member| {
        let parts: Vec<_> = member.name.split_str("/").collect();
        let Some(depth) = parts.iter().position(|part| is_version_control(part)) else {
            return visit(member);
        };
        let name = bstr::join("/", &parts[..=depth]);
        let content = Content::Unread(Refusal::History);
        if histories.insert(name.clone()) { visit(Member { name, content, ..member }) } else { Ok(()) }
    };
    match format {
        ArchiveFormat::Zip => zip::walk(file, &spend, &mut outside_history),
        ArchiveFormat::Tar(_) => tar::walk(file, &spend, &mut outside_history),
    }
}
