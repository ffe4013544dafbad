//! The paths on a command line: studies them all, then writes them as one stream, into a container,
//! or back in place.

use std::io::Write;
use std::path::Path;

use super::exclusions::Exclusions;
use super::input::folder::{self, Content, Member, name_of};
use super::input::source::Source;
use super::output::{Fill, InPlace, OutputEntry, Sink};
use super::plan::Plan;
use super::succession;
use super::tree::{Observer, Reader, Reception, Studied, Writer, redact_name};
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
    /// What is not text is left out.
    pub fn study(
        engine: &'a Engine,
        threads: Threads,
        exclusions: &'a Exclusions,
        sources: Vec<Source>,
    ) -> Result<Files<'a>, Error> {
        let (mut reader, mut inputs) = (Reader { study: engine.study(), exclusions, threads }, Vec::new());
        for mut source in sources {
            let mut members = Vec::new();
            source.exclude(exclusions);
            source.visit(&mut |member| reader.study_member(member).map(|studied| members.push(studied)))?;
            inputs.push((source, members));
        }
        Ok(Files { rewriter: reader.study.finish(), threads, inputs })
    }

    /// Refuses a file that the user named and that would be left out.
    pub fn all_named_read(mut self) -> Result<Self, Error> {
        for (source, members) in self.inputs.iter_mut().filter(|(source, _)| !source.is_folder()) {
            let unread = members.pop_if(|studied| matches!(studied.verdict, Reception::LeftOut(_)));
            if let Some(Studied { verdict: Reception::LeftOut(error), .. }) = unread {
                return Err(error).about(source.path());
            }
        }
        Ok(self)
    }

    /// The first input that is a folder or an archive.
    pub fn container(&self) -> Option<&Path> {
        let is_archive = |studied: &Studied| matches!(studied.verdict, Reception::Archive(..));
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
                    (Some(Reception::Text(notes)), Content::File(file)) => {
                        writer.write_text(file, notes, output)
                    }
                    _ => Err(Cause::NeedsOutput.into()),
                },
            )?;
        }
        output.flush().map_err(Error::writing)
    }

    /// Refuses an archive in which two files would get one name.
    pub fn approve_archives(&self) -> Result<(), Error> {
        let mut members = self.inputs.iter().flat_map(|(_, members)| members);
        members.try_for_each(|studied| studied.approve_names(&self.rewriter))
    }

    /// The names that `write_members` gives a sink when it unwraps, and whether each is a folder's.
    pub fn member_names(&self) -> Vec<(Vec<u8>, bool)> {
        let (is_alone, mut names) = (self.inputs.len() == 1, Vec::new());
        for (source, members) in &self.inputs {
            let members = match &members[..] {
                [Studied { verdict: Reception::Archive(_, inner), .. }]
                    if is_alone && !source.is_folder() =>
                {
                    inner
                }
                _ => members,
            };
            let prefix = prefix(&self.rewriter, source, is_alone);
            names.extend(members.iter().filter(|studied| studied.is_written()).map(|studied| {
                let name = [&prefix[..], &redact_name(&self.rewriter, &studied.name)].concat();
                (name, matches!(studied.verdict, Reception::Folder))
            }));
        }
        names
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
            let mut sink = Prefixed { prefix: prefix(writer.rewriter, source, unwraps), sink: &mut *sink };
            let (is_folder, mut members) = (source.is_folder(), members.drain(..));
            source.visit(&mut |member| match (members.next(), member) {
                (
                    Some(Studied { verdict: Reception::Archive(format, inner), name, .. }),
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

    /// For each input, whether `write_in_place` would leave it redacted in full.
    pub fn replaceable(&self) -> Vec<bool> {
        let is_raw = |studied: &Studied| matches!(studied.verdict, Reception::LeftOut(_) | Reception::Link);
        let is_replaceable = |input: &(Source, Vec<Studied>)| {
            !input.1.iter().any(is_raw)
                && succession::plan(&self.rewriter, std::slice::from_ref(input), Plan::default()).is_ok()
        };
        self.inputs.iter().map(is_replaceable).collect()
    }

    pub fn write_in_place(&mut self, observer: &mut dyn Observer, plan: Plan) -> Result<(), Error> {
        let successions = succession::plan(&self.rewriter, &self.inputs, plan)?;
        let mut writer = Writer { rewriter: &self.rewriter, threads: self.threads, observer };
        let mut sink = InPlace::default();
        for (source, members) in &mut self.inputs {
            let (parent, mut members) = (shown_parent(writer.rewriter, source), members.drain(..));
            sink.root = source.root().to_owned();
            source.visit(&mut |member| writer.write(&parent, member, members.next(), &mut sink))?;
        }
        sink.finish(&successions)
    }
}

/// The members of one of several folders go under that folder's name.
fn prefix(rewriter: &Rewriter, source: &Source, unwraps: bool) -> Vec<u8> {
    let own_name = source.path().file_name().filter(|_| source.is_folder() && !unwraps);
    own_name.map_or(Vec::new(), |name| [&redact_name(rewriter, &name_of(name.as_ref()))[..], b"/"].concat())
}

fn shown_parent(rewriter: &Rewriter, source: &Source) -> Vec<u8> {
    let mut parent = redact_name(rewriter, &folder::name_of(source.root()));
    if !parent.is_empty() && !parent.ends_with(b"/") {
        parent.push(b'/');
    }
    parent.strip_prefix(b"./").unwrap_or(&parent).to_vec()
}

struct Prefixed<'a> {
    prefix: Vec<u8>,
    sink: &'a mut dyn Sink,
}

impl Sink for Prefixed<'_> {
    fn file(&mut self, entry: &OutputEntry, fill: Fill) -> Result<(), Error> {
        let name = [&self.prefix, entry.name].concat();
        self.sink.file(&OutputEntry { name: &name, details: entry.details.clone(), ..*entry }, fill)
    }

    fn folder(&mut self, entry: &OutputEntry) -> Result<(), Error> {
        let name = [&self.prefix, entry.name].concat();
        self.sink.folder(&OutputEntry { name: &name, details: entry.details.clone(), ..*entry })
    }
}
