//! The report's first page, ready to paste into an issue.

use std::collections::VecDeque;
use std::env::consts::{ARCH, OS};
use std::fmt::Write;
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use crate::engine::Summary;

const ERROR_LINES: usize = 60;
const LAST_LINES: usize = 20;
const LONGEST_LINE: usize = 500;

static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(Terraform|OpenTofu) version: (\S[^\s\x22]*)").expect("the pattern is valid")
});

#[derive(Default)]
pub struct Readme {
    /// The program's, and then those of the providers.
    pub versions: Vec<String>,
    pub has_program: bool,
    pub command: String,
    pub code: u8,
    pub summary: Summary,
    /// Where in the report the command is run, if there is a configuration.
    pub folder: Option<String>,
    pub has_log: bool,
    pub omissions: Vec<String>,
    /// The errors, or else the last lines.
    pub excerpt: VecDeque<String>,
    pub has_error: bool,
    /// Terraform draws a box round each error, and may print a plan after it.
    pub is_between_errors: bool,
}

impl Readme {
    /// Takes the next lines of the redacted console.
    pub fn read_console(&mut self, text: &[u8]) {
        for line in text.lines().map(ByteSlice::to_str_lossy) {
            if line.trim_start_matches(['│', ' ']).starts_with("Error") {
                self.excerpt.retain(|_| self.has_error);
                (self.has_error, self.is_between_errors) = (true, false);
            } else if self.is_between_errors {
                continue;
            }
            self.is_between_errors = self.has_error && line.starts_with('╵');
            if !self.has_error && self.excerpt.len() == LAST_LINES {
                self.excerpt.pop_front();
            }
            // Half a pseudonym would look like a name, so a long line ends at a blank.
            let end = line.get(LONGEST_LINE..).map(|_| line[..LONGEST_LINE].rfind(' ').unwrap_or(0));
            let line = end.map_or(line.to_string(), |end| format!("{} ...", &line[..end]));
            self.excerpt.extend((self.excerpt.len() < ERROR_LINES).then_some(line));
        }
    }

    /// The same of the redacted log.
    pub fn read_log(&mut self, text: &[u8]) {
        self.has_log |= !text.is_empty();
        if let Some(found) = (!self.has_program).then(|| VERSION.captures(text)).flatten() {
            self.versions.insert(0, format!("{} {}", found[1].as_bstr(), found[2].as_bstr()));
            self.has_program = true;
        }
    }

    pub fn page(&self) -> String {
        let mut page = String::new();
        let mut section = |title: &str, body: String| _ = write!(page, "## {title}\n\n{body}\n\n");
        let versions = self.versions.iter().cloned().chain([format!("{OS} on {ARCH}")]);
        section("Versions", fenced(&versions.collect::<Vec<_>>().join("\n")));
        section("Command", format!("{}\n\nIt ended with exit code {}.", fenced(&self.command), self.code));
        let excerpt = Vec::from(self.excerpt.clone()).join("\n");
        section(if self.has_error { "Error" } else { "End of the output" }, fenced(excerpt.trim_end()));
        let mut files = vec!["- `console.txt` is all that the command printed.".to_owned()];
        files.extend(self.has_log.then(|| "- `debug.log` is its debug log.".to_owned()));
        files.extend(self.folder.iter().map(|folder| {
            format!(
                "- `config/` is the configuration. To try it, run `init` and then the command in {}.",
                code(folder)
            )
        }));
        section("Files", files.join("\n"));
        section(
            "What was hidden",
            format!(
                "The filter {}.\n\nEqual values have equal stand-ins in all files: names such as `anonx0a1b2c3d`, \
                 numbers that start with six zeros, and addresses in reserved ranges. Use them in a reply as they \
                 are, and the author can turn them back.",
                self.summary
            ),
        );
        if !self.omissions.is_empty() {
            section(
                "What is missing",
                self.omissions.iter().map(|it| format!("- {it}.")).collect::<Vec<_>>().join("\n"),
            );
        }
        page.trim_end().to_owned() + "\n"
    }
}

/// More backticks than any run in the text has, so that the text stays text.
fn ticks(text: &str, least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn fenced(text: &str) -> String {
    format!("{0}text\n{text}\n{0}", ticks(text, 3))
}

pub fn code(text: &str) -> String {
    let gap = if text.contains('`') { " " } else { "" };
    format!("{0}{gap}{1}{gap}{0}", ticks(text, 1), text.replace(char::is_control, " "))
}
