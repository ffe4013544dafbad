//! Members of folders and archives, with their names and owners, under one dictionary.
//!
//! Every member is visited twice, in the same order: once to study it, and once to write it.

use std::cell::RefCell;
use std::io::{SeekFrom, Write};

use bstr::ByteSlice;

use super::exclusions::Exclusions;
use super::input::Rereadable;
use super::input::archive::{self, Allowance, ArchiveFormat};
use super::input::folder::{Content, Details, Member, Stamp};
use super::output::{self, ArchiveWriter, MemberNames, OutputEntry, Sink};
use crate::engine::{Notes, Redacted, Refusal, Rewriter, Study, limits};
use crate::shell::error::{About, Cause, Error};
use crate::shell::threads::Threads;

/// What the first visit leaves for the second.
pub struct Studied {
    pub name: Vec<u8>,
    pub verdict: Reception,
    pub stamp: Option<Stamp>,
}

impl Studied {
    /// Whether a sink hears of it.
    pub fn is_written(&self) -> bool {
        matches!(self.verdict, Reception::Text(_) | Reception::Archive(..) | Reception::Folder)
    }

    /// Refuses an archive, at any depth, in which two files would get one name.
    pub fn approve_names(&self, rewriter: &Rewriter) -> Result<(), Error> {
        let Reception::Archive(_, members) = &self.verdict else { return Ok(()) };
        let mut names = MemberNames::default();
        members.iter().filter(|member| member.is_written()).try_for_each(|member| {
            names.admit(&redact_name(rewriter, &member.name), matches!(member.verdict, Reception::Folder))?;
            member.approve_names(rewriter)
        })
    }
}

pub enum Reception {
    Text(Notes),
    Archive(ArchiveFormat, Vec<Studied>),
    Folder,
    Link,
    History,
    /// A member of an archive that the user excludes.
    Excluded,
    LeftOut(Error),
}

/// What a redacted text is, to the member that it belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FilePart {
    Content,
    /// Its name, its owners or a link's target.
    Label,
}

/// Hears what is done. Every path is redacted.
pub trait Observer {
    /// The content that follows is this member's.
    fn start(&mut self, path: &[u8]);
    fn redacted(&mut self, part: FilePart, redacted: &Redacted);
    /// `is_link` tells a link, which holds nothing, from what could not be read. A second line of the
    /// reason says what to try.
    fn left_out(&mut self, reason: &str, is_link: bool);
    /// The member is a working copy's history, which is no part of what is shared.
    fn passed_over(&mut self) {}
}

/// How deep inside archives a member lies.
#[derive(Clone, Copy, Default)]
struct Nesting<'a> {
    depth: usize,
    allowance: Option<&'a RefCell<Allowance>>,
}

/// Studies a file from where it stands, and puts it back there.
pub fn study_file(study: &mut Study, file: &mut dyn Rereadable, threads: Threads) -> Result<Notes, Error> {
    let start = file.stream_position().map_err(Error::reading)?;
    let notes = study.read(&mut *file, &threads)?;
    file.seek(SeekFrom::Start(start)).map_err(Error::reading)?;
    Ok(notes)
}

/// The first visit.
pub struct Reader<'a> {
    pub study: Study<'a>,
    pub exclusions: &'a Exclusions,
    pub threads: Threads,
}

impl Reader<'_> {
    pub fn study_member(&mut self, member: Member) -> Result<Studied, Error> {
        self.study_within(member, Nesting::default())
    }

    fn study_within(&mut self, member: Member, nesting: Nesting) -> Result<Studied, Error> {
        if nesting.depth > 0 && self.exclusions.cover(&member.name) {
            return Ok(Studied { name: member.name, verdict: Reception::Excluded, stamp: None });
        }
        self.study.text(&[b"/", &member.name[..]].concat());
        member
            .details
            .owners
            .iter()
            .filter(|owner| !owner.is_empty())
            .for_each(|owner| self.study.login(owner));
        let verdict = match member.content {
            Content::Folder => Reception::Folder,
            Content::History => Reception::History,
            Content::Unread(refusal) => Reception::LeftOut(refusal.into()),
            Content::Link(target) => {
                self.study.text(&target);
                Reception::Link
            }
            Content::File(file) => match self.study_content(file, nesting) {
                Err(error) if error.is_not_text() => Reception::LeftOut(error),
                verdict => verdict?,
            },
        };
        Ok(Studied { name: member.name, verdict, stamp: member.details.stamp })
    }

    fn study_content(&mut self, file: &mut dyn Rereadable, nesting: Nesting) -> Result<Reception, Error> {
        let Some(format) = ArchiveFormat::of(file)? else {
            return Ok(Reception::Text(study_file(&mut self.study, file, self.threads)?));
        };
        if nesting.depth == limits::ARCHIVE_NESTING {
            return Err(Cause::ArchiveTooDeep.into());
        }
        let own = RefCell::new(Allowance::for_archive(file)?);
        let allowance = nesting.allowance.unwrap_or(&own);
        let (inner, mut members) =
            (Nesting { depth: nesting.depth + 1, allowance: Some(allowance) }, Vec::new());
        archive::walk(file, format, allowance, &mut |member| {
            self.study_within(member, inner).map(|studied| members.push(studied))
        })?;
        Ok(Reception::Archive(format, members))
    }
}

/// A path, redacted. Its `/` all stay, so that what was in a folder is still in it.
pub fn redact_name(rewriter: &Rewriter, name: &[u8]) -> Vec<u8> {
    // The leading `/` lets the rules see `home/NAME` for what it is.
    let whole = rewriter.text(&[b"/", name].concat()).text;
    match whole.strip_prefix(b"/").filter(|whole| whole.find_iter("/").count() == name.find_iter("/").count())
    {
        Some(whole) => whole.to_vec(),
        None => bstr::join("/", name.split_str("/").map(|part| rewriter.text(part).text)),
    }
}

/// The second visit.
pub struct Writer<'a> {
    pub rewriter: &'a Rewriter<'a>,
    pub threads: Threads,
    pub observer: &'a mut dyn Observer,
}

impl Writer<'_> {
    /// `parent` is the redacted path of the container, for reports.
    pub fn write(
        &mut self,
        parent: &[u8],
        member: Member,
        studied: Option<Studied>,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        let studied = studied.filter(|studied| studied.name == member.name).ok_or(Refusal::Changed)?;
        if matches!(studied.verdict, Reception::Excluded) {
            return Ok(());
        }
        let name = redact_name(self.rewriter, &member.name);
        let path = [parent, &name].concat();
        self.observer.start(&path);
        self.observer.redacted(FilePart::Label, &self.rewriter.text(&[b"/", &member.name[..]].concat()));
        let mut owners = <[Vec<u8>; 2]>::default();
        for (owner, redacted) in
            member.details.owners.iter().zip(&mut owners).filter(|(owner, _)| !owner.is_empty())
        {
            let login = self.rewriter.login(owner);
            self.observer.redacted(FilePart::Label, &login);
            *redacted = login.text;
        }
        let entry = OutputEntry {
            name: &name,
            original_name: &member.name,
            details: Details { owners, ..member.details },
        };
        match (studied.verdict, member.content) {
            (Reception::Folder, Content::Folder) => sink.folder(&entry)?,
            (Reception::LeftOut(error), _) => self.observer.left_out(&error.cause().to_string(), false),
            (Reception::History, _) => self.observer.passed_over(),
            (Reception::Link, Content::Link(target)) => {
                self.observer.redacted(FilePart::Label, &self.rewriter.text(&target));
                self.observer.left_out("is a link", true);
            }
            (Reception::Text(notes), Content::File(file)) => {
                let text = Box::new(|output: &mut dyn Write| self.write_text(file, notes, output));
                sink.file(&entry, output::compressed_if_named(&name, text))?;
            }
            (Reception::Archive(format, members), Content::File(file)) => {
                let mut archive = ArchiveWriter::new(format);
                self.write_members(&path, file, format, members, &mut archive)?;
                sink.file(&entry, Box::new(|output| archive.finish(output)))?;
            }
            _ => return Err(Refusal::Changed).about(path.to_path_lossy()),
        }
        Ok(())
    }

    pub fn write_text(
        &mut self,
        file: &mut dyn Rereadable,
        notes: Notes,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        self.rewriter.rewrite(file, notes, &self.threads, |redacted| {
            self.observer.redacted(FilePart::Content, &redacted);
            output.write_all(&redacted.text).map_err(Error::writing)
        })
    }

    /// Writes the members of the archive at `path` into `sink`.
    pub fn write_members(
        &mut self,
        path: &[u8],
        file: &mut dyn Rereadable,
        format: ArchiveFormat,
        members: Vec<Studied>,
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        let (parent, mut members) = ([path, b"/"].concat(), members.into_iter());
        let allowance = RefCell::new(Allowance::for_archive(file)?);
        archive::walk(file, format, &allowance, &mut |member| {
            self.write(&parent, member, members.next(), sink)
        })
    }
}
