//! A whole bug report under one dictionary: what a command printed, its log, and a configuration that
//! still reproduces the bug.
//!
//! The [`Project`] is gathered before the command runs. Afterwards the engine studies everything, and an
//! `Editor` fits its replacements to the syntax.

mod attachment;
mod command;
mod configuration;
pub mod destination;
mod document;
mod edit;
mod editor;
mod flow;
mod layout;
mod leaves;
mod paths;
mod project;
mod readme;

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use configuration::Configuration;
use document::{LeafClass, SyntaxLeaf};
use editor::Editor;
pub use project::Project;
pub use readme::Readme;
use regex::bytes::Regex;
use tempfile::SpooledTempFile;

use crate::engine::Notes;
use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::spool;
use crate::shell::files::output::{Fill, OutputEntry, Sink};
use crate::shell::files::plan::Plan;
use crate::shell::files::study_file;
use crate::shell::library::Redactor;
use crate::shell::run::recording::Recording;
use crate::shell::terraform::Invocation;

const README: &str = "README.md";
const CONSOLE: &str = "console.txt";
const LOG: &str = "debug.log";

/// All that a report is made from, raw.
pub struct Evidence<'a> {
    pub words: &'a [OsString],
    pub call: &'a Invocation,
    pub project: &'a Project,
    pub recording: Recording,
    pub code: u8,
}

pub fn write(redactor: &Redactor, evidence: Evidence, output: &Path, plan: Plan) -> Result<Readme, Error> {
    let Evidence { words, call, project, recording, code } = evidence;
    let (engine, threads, mut study) = (&redactor.engine, redactor.threads, redactor.engine.study());
    let [mut printed, mut errors, log] = recording.channels;
    // Each by itself as well, where the other does not break into its documents.
    printed.study(&mut study, threads).and_then(|_| errors.study(&mut study, threads)).about(CONSOLE)?;
    let mut console = without_colours(recording.transcript.unwrap_or_default().into_raw()?)?;
    let mut log = log.into_raw()?;
    let console_notes = study_file(&mut study, &mut console, threads).about(CONSOLE)?;
    let log_notes = study_file(&mut study, &mut log, threads).about(LOG)?;
    study.text(format!("{words:?}").as_bytes());
    study.text(project.root.as_os_str().as_encoded_bytes());
    project.documents.iter().for_each(|document| study.text(document.text.as_bytes()));
    let rewriter = study.finish();

    let mut readme = Readme { code, ..Readme::default() };
    let mut redactions: Vec<_> =
        project.documents.iter().map(|it| (rewriter.text(it.text.as_bytes()), leaves::of(it))).collect();
    let folder = paths::way(&project.top(), &project.root);
    redactions.push((
        rewriter.text(folder.as_bytes()),
        vec![SyntaxLeaf { span: 0..folder.len(), class: LeafClass::Path }],
    ));
    for (redacted, _) in &mut redactions {
        // The editor hides a sensitive value however common it is.
        redacted.left.clear();
        readme.summary.add(redacted);
    }
    let editor = Editor::new(engine, &rewriter, &redactions);
    let config = Configuration::of(project, call, &redactions, &editor, &mut readme);
    readme.command = command::line(words, call, project, &config.assigned, &editor);

    let copy = |raw: SpooledTempFile,
                notes: Notes,
                readme: &mut Readme,
                read: fn(&mut Readme, &[u8]),
                output: &mut dyn Write| {
        rewriter.rewrite(raw, notes, &threads, |redacted| {
            let text = editor.plain(&redacted);
            readme.summary.add(&redacted);
            read(readme, &text);
            output.write_all(&text).map_err(Error::writing)
        })
    };
    let names: Vec<_> = config.files.keys().map(String::as_str).chain([README, CONSOLE, LOG]).collect();
    destination::write(output, &names, plan, |sink| {
        config.files.iter().try_for_each(|(name, text)| add(sink, name, bytes(text)))?;
        add(
            sink,
            CONSOLE,
            Box::new(|file| copy(console, console_notes, &mut readme, Readme::read_console, file)),
        )?;
        add(sink, LOG, Box::new(|file| copy(log, log_notes, &mut readme, Readme::read_log, file)))?;
        add(sink, README, bytes(readme.page().as_bytes()))
    })?;
    Ok(readme)
}

fn add(sink: &mut dyn Sink, name: &str, fill: Fill) -> Result<(), Error> {
    let name = name.as_bytes();
    sink.file(&OutputEntry { name, original_name: name, details: Default::default() }, fill)
}

fn bytes(text: &[u8]) -> Fill<'_> {
    Box::new(|file| file.write_all(text).map_err(Error::writing))
}

/// Terraform colours its output even in a pipe, and an issue would show the codes.
fn without_colours(raw: impl Read) -> Result<SpooledTempFile, Error> {
    let colour = Regex::new(r"\x1b\[[0-9;]*m").expect("the pattern is valid");
    let (mut raw, mut plain, mut line) = (BufReader::new(raw), spool(), Vec::new());
    while raw.read_until(b'\n', &mut line).map_err(Cause::Spool)? > 0 {
        plain.write_all(&colour.replace_all(&line, &b""[..])).map_err(Cause::Spool)?;
        line.clear();
    }
    plain.rewind().map_err(Cause::Spool)?;
    Ok(plain)
}
