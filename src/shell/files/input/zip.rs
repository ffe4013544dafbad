//! The members of a zip archive.

use std::io::{self, Read};

use bstr::ByteSlice;
use zip::ZipArchive;

use super::Rereadable;
use super::folder::{Content, Details, Member, Visit};
use super::packed::{Spend, spooled};
use crate::engine::Refusal;
use crate::shell::error::{Cause, Error};

/// Far more than any system allows.
const LONGEST_LINK_TARGET: u64 = 1 << 20;
/// Members by which a word processor's file is known. It cuts words up with its markup.
const DOCUMENTS: [(&str, &str); 5] = [
    ("word/document.xml", "docx"),
    ("xl/workbook.xml", "xlsx"),
    ("ppt/presentation.xml", "pptx"),
    ("META-INF/manifest.xml", "OpenDocument"),
    ("Index/Document.iwa", "iWork"),
];

pub fn walk(file: &mut dyn Rereadable, spend: &Spend, visit: &mut Visit) -> Result<(), Error> {
    let unreadable = |error: zip::result::ZipError| {
        Error::from(Refusal::Broken("archive", io::Error::other(error.to_string())))
    };
    let mut archive = ZipArchive::new(file).map_err(unreadable)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    if has("tfplan") && has("tfstate") {
        return Err(Refusal::SavedPlan.into());
    }
    if let Some((_, format)) = DOCUMENTS.iter().find(|(member, _)| has(member)) {
        return Err(Refusal::Document(format).into());
    }
    // The library shows only the last member of a name, and only the last of several archives.
    if archive.has_duplicate_names() || archive.offset() > 0 {
        return Err(Refusal::ShadowedMembers.into());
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
