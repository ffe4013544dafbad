//! Reads the chosen files under one dictionary, and notes what is wrong with each.

use bstr::ByteSlice;

use super::choice::{Choice, Chosen};
use crate::engine::{Engine, Locator, Redacted};
use crate::shell::error::{About, Error};
use crate::shell::files::input::Rereadable;
use crate::shell::files::input::folder::{Content, Details, Member};
use crate::shell::files::output::{Fill, Nowhere, OutputEntry, Sink};
use crate::shell::files::tree::{FilePart, Observer, Reader, Reception, Writer, redact_name};
use crate::shell::git::listing::GitBlob;
use crate::shell::git::objects::{self, Objects};
use crate::shell::library::Redactor;
use crate::shell::report::formats::FileFindings;

const NOT_FETCHED: &str = "is in Git LFS and has not been fetched (`git lfs fetch --all` does that)";

/// A file that must not be shared as it is.
pub struct Fault<'a> {
    pub file: &'a Chosen,
    /// Its name, redacted.
    pub shown: Vec<u8>,
    /// In the file, or in each member of an archive.
    pub findings: Vec<FileFindings>,
    /// The redacted path of what could not be read, and why.
    pub unread: Vec<(Vec<u8>, String)>,
    /// Whether its redaction may be committed in its place.
    pub is_fixable: bool,
    /// That redaction, if it was asked for.
    pub redaction: Option<GitBlob>,
}

pub fn inspect<'a>(
    redactor: &Redactor,
    choice: &'a Choice,
    stores_redactions: bool,
) -> Result<Vec<Fault<'a>>, Error> {
    let (engine, threads) = (&redactor.engine, redactor.threads);
    let (mut objects, mut reader) =
        (Objects::open()?, Reader { study: engine.study(), exclusions: &redactor.exclusions, threads });
    let mut study = |blob: &GitBlob, name: &[u8]| {
        let Some(mut content) = objects.read(blob)?.content else { return Ok(None) };
        reader.study_member(member(name, &mut *content)).map(Some).reading_from(blob.name.to_path_lossy())
    };
    let studied = choice.files.iter().map(|file| study(&file.blob, file.own_name()));
    let studied = studied.collect::<Result<Vec<_>, Error>>()?;
    // A neighbour that cannot be read teaches less, and is no reason to stop this change.
    choice.neighbours.iter().for_each(|blob| drop(study(blob, &blob.name)));

    let (rewriter, mut faults) = (reader.study.finish(), Vec::new());
    for (file, studied) in choice.files.iter().zip(studied) {
        let (blob, stored) = (&file.blob, objects.read(&file.blob)?);
        let is_text = studied.as_ref().is_some_and(|it| matches!(it.verdict, Reception::Text(_)));
        let fault = Fault {
            file,
            shown: redact_name(&rewriter, &blob.name),
            findings: Vec::new(),
            unread: Vec::new(),
            is_fixable: is_text && !file.is_original,
            redaction: None,
        };
        let mut store = Store { original: file, is_in_lfs: stored.is_in_lfs, redaction: None };
        let sink: &mut dyn Sink =
            if stores_redactions && fault.is_fixable { &mut store } else { &mut Nowhere };
        let mut watch = Watch { engine, path: fault.shown.clone(), locator: Locator::default(), fault };
        match stored.content {
            Some(mut content) => Writer { rewriter: &rewriter, threads, observer: &mut watch }
                .write(
                    &redact_name(&rewriter, &file.source_folder),
                    member(file.own_name(), &mut *content),
                    studied,
                    sink,
                )
                .reading_from(blob.name.to_path_lossy())?,
            None => watch.left_out(NOT_FETCHED, false),
        }
        if !watch.fault.findings.is_empty() || !watch.fault.unread.is_empty() {
            faults.push(Fault { redaction: store.redaction, ..watch.fault });
        }
    }
    Ok(faults)
}

/// A link is read as a file that holds its target, which is how git stores one.
fn member<'a>(name: &[u8], content: &'a mut dyn Rereadable) -> Member<'a> {
    Member { name: name.to_vec(), details: Details::default(), content: Content::File(content) }
}

struct Watch<'a, 'b> {
    engine: &'b Engine,
    path: Vec<u8>,
    locator: Locator,
    fault: Fault<'a>,
}

impl Observer for Watch<'_, '_> {
    fn start(&mut self, path: &[u8]) {
        (self.path, self.locator) = (path.to_vec(), Locator::default());
    }

    fn redacted(&mut self, part: FilePart, redacted: &Redacted) {
        let locator = if part == FilePart::Content { &mut self.locator } else { &mut Locator::default() };
        let all = locator.findings(self.engine, redacted).into_iter().zip(&redacted.changes);
        let Fault { file, findings: files, .. } = &mut self.fault;
        for (finding, _) in all.filter(|(_, (change, _))| change.holds_secret || !file.is_for_secrets_alone) {
            if files.last().is_none_or(|last| last.path != self.path) {
                files.push(FileFindings {
                    path: self.path.clone(),
                    in_name: Vec::new(),
                    in_content: Vec::new(),
                });
            }
            if let Some(last) = files.last_mut() {
                if part == FilePart::Content { &mut last.in_content } else { &mut last.in_name }
                    .push(finding);
            }
        }
    }

    fn left_out(&mut self, reason: &str, is_link: bool) {
        self.fault.unread.extend((!is_link).then(|| (self.path.clone(), reason.to_owned())));
    }
}

/// Puts one file's redaction among git's objects, and stages nothing.
struct Store<'a> {
    original: &'a Chosen,
    is_in_lfs: bool,
    redaction: Option<GitBlob>,
}

impl Sink for Store<'_> {
    fn file(&mut self, entry: &OutputEntry, fill: Fill) -> Result<(), Error> {
        let id = objects::store(fill, self.is_in_lfs)?;
        let name = [&self.original.source_folder[..], entry.name].concat();
        self.redaction = Some(GitBlob { name, id, ..self.original.blob.clone() });
        Ok(())
    }

    fn folder(&mut self, _: &OutputEntry) -> Result<(), Error> {
        Ok(())
    }
}
