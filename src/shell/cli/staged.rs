//! What `check --staged` and `hook run` share.

use std::path::PathBuf;

use super::console::Console;
use super::findings::Findings;
use crate::engine::counted;
use crate::shell::error::Error;
use crate::shell::files::output::{Nowhere, Sink};
use crate::shell::files::tree::{Reader, Writer};
use crate::shell::git::staged::{self, Index, StagedFile};
use crate::shell::library::Redactor;
use crate::shell::report::formats::Format;

/// The staged files that are to be checked.
pub fn selected(paths: &[PathBuf], all: bool, console: &Console) -> Result<Vec<StagedFile>, Error> {
    let mut files = staged::files(paths)?;
    let count = files.len();
    if !all && !staged::is_gist() {
        files.retain(StagedFile::is_log);
    }
    if files.len() < count && !files.is_empty() {
        console.say(format_args!(
            "{} not checked, by name; --all checks every file",
            counted(count - files.len(), "staged file")
        ));
    }
    Ok(files)
}

pub fn check(
    redactor: &Redactor,
    console: &Console,
    files: &[StagedFile],
    format: Format,
) -> Result<u8, Error> {
    let all = if staged::is_gist() || files.iter().all(StagedFile::is_log) { "" } else { " --all" };
    let fix = format!(
        "  tfredact hook run --fix{all}\nThat stages the redacted content and leaves your working files as they are."
    );
    read(redactor, console, files, &mut Nowhere)?.report(format, &fix)
}

pub fn fix(redactor: &Redactor, console: &Console, files: &[StagedFile]) -> Result<u8, Error> {
    let mut index = Index::default();
    let findings = read(redactor, console, files, &mut index)?;
    findings.all_read()?;
    if !findings.files.is_empty() {
        index.finish()?;
        let count = counted(findings.files.iter().map(|file| file.all().count()).sum(), "value");
        console.say(format_args!(
            "hid {count} in the staged copy of {}; working files are as they were",
            counted(findings.files.len(), "file")
        ));
    }
    Ok(0)
}

fn read<'a>(
    redactor: &'a Redactor,
    console: &'a Console,
    files: &[StagedFile],
    sink: &mut dyn Sink,
) -> Result<Findings<'a>, Error> {
    let threads = redactor.threads;
    let (mut reader, mut studied) = (Reader { study: redactor.engine.study(), threads }, Vec::new());
    for file in files {
        file.visit(&mut |member| reader.study_member(member).map(|it| studied.push(it)))?;
    }
    let (mut findings, mut studied) = (Findings::new(redactor, console), studied.into_iter());
    let mut writer = Writer { rewriter: &reader.study.finish(), threads, observer: &mut findings };
    files
        .iter()
        .try_for_each(|file| file.visit(&mut |member| writer.write(b"", member, studied.next(), sink)))?;
    Ok(findings)
}
