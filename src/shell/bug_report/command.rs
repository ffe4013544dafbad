//! The command line, as it is to be run in the report's configuration.

use std::ffi::OsString;
use std::path::Path;

use hcl_edit::parser::parse_body;

use super::editor::Editor;
use super::paths::{normal, way};
use super::project::Project;
use crate::shell::terraform::{Invocation, VALUE_PREFIX};

/// `assigned` are the redactions of the values of `-var` and then of `TF_VAR_`, each as a file of variables.
pub fn line(
    words: &[OsString],
    call: &Invocation,
    project: &Project,
    assigned: &[Vec<u8>],
    editor: &Editor,
) -> String {
    let mut assigned = assigned.iter().map(|text| assignment(text));
    let originals = call.assignments.iter().map(|(name, value)| format!("{name}={value}"));
    let mut substitutes: Vec<_> =
        originals.zip(&mut assigned).filter_map(|(old, new)| Some((old, new?))).collect();
    let path = |named: &Path, from: &Path| {
        let path = normal(&from.join(named));
        (
            named.to_string_lossy().into_owned(),
            editor.path(&way(from, project.moved.get(&path).unwrap_or(&path))),
        )
    };
    substitutes
        .extend(call.folders.iter().filter(|folder| *folder != "").map(|folder| path(folder, &project.here)));
    substitutes.extend(call.files.iter().map(|file| path(file, &project.root)));
    substitutes.extend(call.program.iter().map(Path::new).filter_map(|program| {
        Some((program.to_str()?.to_owned(), program.file_name()?.to_str()?.to_owned()))
    }));

    let word = |word: &OsString| {
        let word = word.to_string_lossy();
        let substituted = substitutes.iter().find_map(|(old, new)| {
            let flag = word.strip_suffix(old).filter(|flag| flag.is_empty() || flag.ends_with(['=', '_']))?;
            Some(format!("{flag}{new}"))
        });
        quoted(&substituted.unwrap_or(word.into_owned()))
    };
    let variables = assigned.flatten().filter_map(|it| {
        it.split_once('=').map(|(name, value)| format!("{VALUE_PREFIX}{name}={}", quoted(value)))
    });
    let extra = call.extra_arguments.iter().map(|(name, arguments)| {
        let arguments: Vec<_> = arguments.iter().map(|argument| word(&argument.into())).collect();
        format!("{name}={}", quoted(&arguments.join(" ")))
    });
    editor.text(&variables.chain(extra).chain(words.iter().map(word)).collect::<Vec<_>>().join(" "))
}

/// `name=value`, from `name = "value"`.
fn assignment(text: &[u8]) -> Option<String> {
    let attribute = parse_body(str::from_utf8(text).ok()?).ok()?.into_attributes().next()?;
    let value =
        attribute.value.as_str().map_or_else(|| attribute.value.to_string().trim().to_owned(), str::to_owned);
    Some(format!("{}={value}", attribute.key.as_str()))
}

/// Single quotes mean the same to a POSIX shell and to PowerShell.
fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=./:@+".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
