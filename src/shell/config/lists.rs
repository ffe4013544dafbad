//! The files of `--hide-from` and `--keep-from`: one entry a line.

use std::path::PathBuf;

use crate::shell::error::Error;
use crate::shell::files::input;

pub fn read(paths: &[PathBuf]) -> Result<Vec<String>, Error> {
    let texts = paths.iter().map(|path| input::read_settings(path)).collect::<Result<Vec<_>, _>>()?;
    Ok(texts.iter().flat_map(|text| text.lines()).filter_map(entry).collect())
}

/// `#ops` may be a channel's name, so a comment needs a blank after its sign.
fn entry(line: &str) -> Option<String> {
    let line = line.trim();
    // A spreadsheet puts quotes round a cell that has a comma or a quote in it.
    let cell = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let entry = cell.map_or(line.to_owned(), |cell| cell.replace("\"\"", "\""));
    let is_comment = line.split_whitespace().next().is_some_and(|first| first.chars().all(|c| c == '#'));
    (!is_comment && !entry.trim().is_empty()).then_some(entry)
}
