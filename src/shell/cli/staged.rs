//! `check --staged`: the hook's verdict, with every place listed.

use std::path::PathBuf;

use super::console::Console;
use super::findings::FindingList;
use super::hook::advice;
use super::hook::choice::Choice;
use super::hook::inspection::inspect;
use crate::engine::counted;
use crate::shell::error::Error;
use crate::shell::files::exclusions::Exclusions;
use crate::shell::files::tree::Observer;
use crate::shell::library::Redactor;
use crate::shell::report::formats::Format;

/// The staged files that are to be checked.
pub fn selected(
    paths: &[PathBuf],
    all: bool,
    exclusions: &Exclusions,
    console: &Console,
) -> Result<Choice, Error> {
    let choice = Choice::of_index(paths, all, exclusions)?;
    if choice.passed_over > 0 {
        console.say(format_args!(
            "{} not checked, being no log, plan, state or variables; --all checks every file",
            counted(choice.passed_over, "staged file")
        ));
    }
    Ok(choice)
}

pub fn check(redactor: &Redactor, console: &Console, choice: &Choice, format: Format) -> Result<u8, Error> {
    let faults = inspect(redactor, choice, false)?;
    let (advice, mut findings) = (advice::for_commit(choice, &faults), FindingList::new(redactor, console));
    if faults.is_empty() && !choice.files.is_empty() {
        console.say("found nothing to hide");
    }
    for fault in faults {
        findings.files.extend(fault.findings);
        for (path, reason) in fault.unread {
            findings.start(&path);
            findings.left_out(&reason, false);
        }
    }
    findings.report(format, &advice)
}
