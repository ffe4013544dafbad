//! The paths on a command line: studies them all, then writes them as one stream, into a container,
//! or back in place.

use std::io::Write;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::input::folder::{self, Content, Member, name_of};
use super::input::source::Source;
use super::originals::is_original;
use super::output::{Entry, Fill, InPlace, Sink};
use super::tree::{Observer, Reader, Studied, Verdict, Writer, redact_name};
use crate::engine::{Engine, Rewriter};
use crate::shell::error::{About, Cause, Error};
use crate::shell::threads::Threads;

pub struct Files<'a> {
    pub rewriter: Rewriter<'a>,
    threads: Threads,
    /// A file has one member, itself.
    inputs: Vec<(Source, Vec<Studied>)>,
}

impl<'a> Files<'a> {
    /// A member of a folder that is not text is left out, but a file that the user named is refused.
    pub fn study(engine: &'a Engine, threads: Threads, sources: Vec<Source>) -> Result<Files<'a>, Error> {
        let (mut reader, mut inputs) = (Reader { study: engine.study(), threads }, Vec::new());
        for mut source in sources {
            let mut members = Vec::new();
            source.visit(&mut |member| reader.study_member(member).map(|studied| members.push(studied)))?;
            let is_refused =
                |studied: &mut Studied| !source.is_folder() && matches!(studied.verdict, Verdict::LeftOut(_));
            if let Some(Studied { verdict: Verdict::LeftOut(error), .. }) = members.pop_if(is_refused) {
                return Err(error).about(source.path());
            }
            inputs.push((source, members));
        }
        Ok(Files { rewriter: reader.study.finish(), threads, inputs })
    }

    /// The first input that is a folder or an archive.
    pub fn container(&self) -> Option<&Path> {
        let is_archive = |studied: &Studied| matches!(studied.verdict, Verdict::Archive(..));
        let mut inputs = self.inputs.iter();
        inputs
            .find(|(source, members)| source.is_folder() || members.iter().any(is_archive))
            .map(|(source, _)| source.path())
    }

    /// The text of all inputs, one after another.
    pub fn write_stream(&mut self, observer: &mut dyn Observer, output: &mut dyn Write) -> Result<(), Error> {
        let mut writer = Writer { rewriter: &self.rewriter, threads: self.threads, observer };
        for (source, members) in &mut self.inputs {
            writer.observer.start(&redact_name(writer.rewriter, &name_of(source.path())));
            source.visit(
                &mut |member| match (members.pop().map(|studied| studied.verdict), member.content) {
                    (Some(Verdict::Text(notes)), Content::File(file)) => {
                        writer.write_text(file, notes, output)
                    }
                    _ => Err(Cause::NeedsOutput.into()),
                },
            )?;
        }
        output.flush().map_err(Error::writing)
    }

    /// With `unwraps`, a lone folder or archive gives its members, and is not one itself.
    pub fn write_members(
        &mut self,
        observer: &mut dyn Observer,
        sink: &mut dyn Sink,
        unwraps: bool,
    ) -> Result<(), Error> {
        let (mut writer, unwraps) = (
            Writer { rewriter: &self.rewriter, threads: self.threads, observer },
            unwraps && self.inputs.len() == 1,
        );
        for (source, members) in &mut self.inputs {
            let parent = shown_parent(writer.rewriter, source);
            let own_name = source.path().file_name().filter(|_| source.is_folder() && !unwraps);
            let prefix = own_name
                .map(|name| [redact_name(writer.rewriter, &name_of(name.as_ref())), b"/".to_vec()].concat());
            let mut sink = Prefixed { prefix: prefix.unwrap_or_default(), sink: &mut *sink };
            let (is_folder, mut members) = (source.is_folder(), members.drain(..));
            source.visit(&mut |member| match (members.next(), member) {
                (
                    Some(Studied { verdict: Verdict::Archive(format, inner), name }),
                    Member { content: Content::File(file), .. },
                ) if unwraps && !is_folder => {
                    let path = [&parent[..], &redact_name(writer.rewriter, &name)].concat();
                    writer.write_members(&path, file, format, inner, &mut sink)
                }
                (studied, member) => writer.write(&parent, member, studied, &mut sink),
            })?;
        }
        Ok(())
    }

    pub fn write_in_place(&mut self, observer: &mut dyn Observer) -> Result<(), Error> {
        for (source, members) in &self.inputs {
            if source.path().components().as_path().is_symlink() {
                return Err(Cause::Link).about(source.path());
            }
            if let Some(name) = precious(members) {
                return Err(Cause::Original).about(source.root().join(name));
            }
        }
        let mut writer = Writer { rewriter: &self.rewriter, threads: self.threads, observer };
        for (source, members) in &mut self.inputs {
            let (parent, root, mut members) =
                (shown_parent(writer.rewriter, source), source.root().to_owned(), members.drain(..));
            source.visit(&mut |member| {
                writer.write(&parent, member, members.next(), &mut InPlace { root: &root })
            })?;
        }
        Ok(())
    }
}

fn shown_parent(rewriter: &Rewriter, source: &Source) -> Vec<u8> {
    let mut parent = redact_name(rewriter, &folder::name_of(source.root()));
    if !parent.is_empty() && !parent.ends_with(b"/") {
        parent.push(b'/');
    }
    parent.strip_prefix(b"./").unwrap_or(&parent).to_vec()
}

fn precious(members: &[Studied]) -> Option<PathBuf> {
    members.iter().find_map(|studied| {
        let name = studied.name.to_path_lossy();
        match &studied.verdict {
            Verdict::Archive(_, inner) => precious(inner).map(|inner| name.join(inner)),
            Verdict::Text(_) => is_original(&studied.name).then(|| name.into_owned()),
            _ => None,
        }
    })
}

/// Puts the members of one of several folders under that folder's name.
struct Prefixed<'a> {
    prefix: Vec<u8>,
    sink: &'a mut dyn Sink,
}

impl Sink for Prefixed<'_> {
    fn file(&mut self, entry: &Entry, fill: Fill) -> Result<(), Error> {
        let name = [&self.prefix, entry.name].concat();
        self.sink.file(&Entry { name: &name, details: entry.details.clone(), ..*entry }, fill)
    }

    fn folder(&mut self, entry: &Entry) -> Result<(), Error> {
        let name = [&self.prefix, entry.name].concat();
        self.sink.folder(&Entry { name: &name, details: entry.details.clone(), ..*entry })
    }
}
