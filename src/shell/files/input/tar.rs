//! The members of a tar archive, which may be compressed.

use std::io;

use super::Rereadable;
use super::folder::{Content, Details, Member, Visit};
use super::packed::{Spend, broken, spooled};
use crate::engine::{Refusal, decompressed};
use crate::shell::error::Error;

pub fn walk(file: &mut dyn Rereadable, spend: &Spend, visit: &mut Visit) -> Result<(), Error> {
    let mut archive = tar::Archive::new(decompressed(file).map_err(Error::reading)?);
    // Zeros end an archive, but another may follow.
    archive.set_ignore_zeros(true);
    for entry in archive.entries().map_err(broken)? {
        let mut entry = entry.map_err(broken)?;
        spend(1, entry.size())?;
        let mut extensions = entry.pax_extensions().map_err(broken)?.into_iter().flatten().flatten();
        let is_condensed = extensions.any(|it| it.key_bytes().starts_with(b"GNU.sparse."));
        let header = entry.header();
        let owners =
            [header.username_bytes(), header.groupname_bytes()].map(|name| name.unwrap_or_default().to_vec());
        let details =
            Details { mode: header.mode().ok(), modified: header.mtime().unwrap_or(0), owners, stamp: None };
        let (name, sort, size) = (entry.path_bytes().into_owned(), header.entry_type(), entry.size());
        let mut copy;
        let content = match entry.link_name_bytes() {
            _ if sort.is_pax_global_extensions() => continue,
            _ if is_condensed => Content::Unread(Refusal::SparseMember),
            _ if sort.is_dir() => Content::Folder,
            Some(target) if sort.is_symlink() || sort.is_hard_link() => Content::Link(target.into_owned()),
            _ if sort.is_file() || sort.is_gnu_sparse() => {
                copy = spooled(&mut entry, size)?;
                Content::File(&mut copy)
            }
            _ => Content::Unread(Refusal::Special),
        };
        visit(Member { name, details, content })?;
    }
    // Reading to the end checks the compression's checksum.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).map_err(broken)
}
