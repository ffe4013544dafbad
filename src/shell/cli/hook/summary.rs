//! A few lines on what blocks a commit or a push: a line for each file, with counts by kind.

use std::collections::BTreeMap;

use super::inspection::Fault;
use crate::engine::counted;
use crate::shell::report::formats::{FileFindings, inert};

/// So many files are named, and the rest are counted.
pub const LISTED: usize = 10;
const SHORT_ID: usize = 10;

pub fn summary(faults: &[Fault]) -> String {
    let mut lines = Vec::new();
    for fault in faults {
        let commit = fault.file.blob.commit.as_ref().map_or(String::new(), |id| format!("{id:.SHORT_ID$} "));
        lines.extend(fault.findings.iter().map(|file| format!("  {commit}{}\n", counts(file))));
        let unread = |(path, reason): &(Vec<u8>, _)| {
            format!("  {commit}cannot check {}, which {reason}\n", inert(path))
        };
        lines.extend(fault.unread.iter().map(unread));
    }
    if lines.len() > LISTED {
        let more = format!("  and {}\n", counted(lines.len() - LISTED, "more file"));
        lines.splice(LISTED.., [more]);
    }
    lines.concat()
}

/// As `debug.log:2: 3 secret, 1 user`, with the line of the first.
fn counts(file: &FileFindings) -> String {
    let mut kinds = BTreeMap::<_, usize>::new();
    file.all().for_each(|(finding, _)| *kinds.entry(finding.kind()).or_default() += 1);
    let kinds: Vec<_> = kinds.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    let line = file.in_content.first().map_or(String::new(), |first| format!(":{}", first.line()));
    let in_name = if file.in_name.is_empty() {
        String::new()
    } else {
        format!(" ({} in its name)", file.in_name.len())
    };
    format!("{}{line}: {}{in_name}", inert(&file.path), kinds.join(", "))
}
