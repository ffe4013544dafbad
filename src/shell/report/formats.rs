//! The reports of `check`. A file's name comes redacted, and stays text in each format.

use std::io::{self, Write};

use bstr::ByteSlice;
use serde_json::json;

use super::sarif;
use crate::engine::{Finding, counted, printable};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A line for each finding
    Text,
    /// One object with a list of findings
    Json,
    /// SARIF 2.1.0, for GitHub code scanning
    Sarif,
    /// Annotations for a GitHub Actions job
    Github,
}

pub struct FileFindings {
    pub path: Vec<u8>,
    /// In its name, its owner's name or a link's target.
    pub in_name: Vec<Finding>,
    pub in_content: Vec<Finding>,
}

impl FileFindings {
    /// Each finding, and whether it is in the content.
    pub fn all(&self) -> impl Iterator<Item = (&Finding, bool)> {
        self.in_name
            .iter()
            .map(|finding| (finding, false))
            .chain(self.in_content.iter().map(|finding| (finding, true)))
    }
}

pub(super) fn all_findings(files: &[FileFindings]) -> impl Iterator<Item = (&FileFindings, &Finding, bool)> {
    files.iter().flat_map(|file| file.all().map(move |(finding, in_content)| (file, finding, in_content)))
}

pub(super) fn message(finding: &Finding, in_content: bool) -> String {
    let place = if in_content { "" } else { " in the file's name, owner or link target" };
    format!("{} ({}){place}", finding.kind(), finding.rule())
}

pub fn write(format: Format, files: &[FileFindings], fix: &str, output: &mut dyn Write) -> io::Result<()> {
    let mut all = all_findings(files);
    match format {
        Format::Text if files.is_empty() => Ok(()),
        Format::Text => {
            for (file, finding, in_content) in all {
                let place = if in_content {
                    format!(":{}:{}", finding.line(), finding.column())
                } else {
                    String::new()
                };
                writeln!(output, "{}{place}: {}", inert(&file.path), message(finding, in_content))?;
            }
            let count = files.iter().map(|file| file.all().count()).sum();
            writeln!(
                output,
                "\n{} in {}. To fix:\n{fix}",
                counted(count, "finding"),
                counted(files.len(), "file")
            )
        }
        Format::Github => all.try_for_each(|(file, finding, in_content)| {
            let (path, line) = (property(&file.path), if in_content { finding.line() } else { 1 });
            writeln!(
                output,
                "::error file={path},line={line},title=tfredact::Not safe to share: {}",
                message(finding, in_content)
            )
        }),
        Format::Json => {
            write!(output, "{{\"version\":1,\"findings\":[")?;
            for (number, (file, finding, in_content)) in all.enumerate() {
                let place = |number: usize| in_content.then_some(number);
                let entry = json!({
                    "path": file.path.to_str_lossy(),
                    "in": if in_content { "content" } else { "name" },
                    "line": place(finding.line()),
                    "column": place(finding.column()),
                    "kind": finding.kind(),
                    "rule": finding.rule(),
                });
                write!(output, "{}\n{entry}", if number == 0 { "" } else { "," })?;
            }
            writeln!(output, "\n]}}")
        }
        Format::Sarif => writeln!(output, "{:#}", sarif::report(files)),
    }
}

/// A name that no CI runner takes for a command: those start with `::` or hold `##`.
pub fn inert(name: &[u8]) -> String {
    let name = printable(name).replace("##", "#\\#");
    if name.trim_start().starts_with("::") { format!("./{name}") } else { name }
}

/// The escapes of a property in a workflow command.
fn property(name: &[u8]) -> String {
    const ESCAPED: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS.add(b'%').add(b':').add(b',');
    let escaped = |c: char| match c.is_ascii() {
        true => percent_encoding::percent_encode(&[c as u8], ESCAPED).to_string(),
        false => c.to_string(),
    };
    name.chars().map(escaped).collect()
}
