//! The globs of `--exclude`, which are read much as a `.gitignore` is.

use bstr::ByteSlice;
use globset::{GlobBuilder, GlobSet};

use crate::shell::error::{Cause, Error};

#[derive(Clone, Default)]
pub struct Exclusions(GlobSet);

impl Exclusions {
    /// A glob with no `/` before its end matches at any depth. One that matches a folder takes all in it.
    pub fn new(entries: &[String]) -> Result<Exclusions, Error> {
        let mut globs = GlobSet::builder();
        for (position, entry) in (1..).zip(entries) {
            let entry = entry.trim().trim_end_matches('/');
            let depth = if entry.contains('/') { "" } else { "**/" };
            let from_top = entry.trim_start_matches("./").trim_start_matches('/');
            for below in ["", "/**"] {
                let glob = format!("{depth}{from_top}{below}");
                let glob = GlobBuilder::new(&glob).literal_separator(true).build();
                globs.add(glob.ok().filter(|_| !from_top.is_empty()).ok_or(Cause::NoGlob(position))?);
            }
        }
        Ok(Exclusions(globs.build().map_err(|_| Cause::NoGlob(entries.len()))?))
    }

    /// The name is relative to a folder, an archive or a repository, with `/` between its parts.
    pub fn cover(&self, name: &[u8]) -> bool {
        self.0.is_match(name.strip_prefix(b"./").unwrap_or(name).to_path_lossy())
    }
}
