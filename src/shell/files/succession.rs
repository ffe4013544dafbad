//! Works out what `--in-place` would replace and rename, and refuses it if anything could be lost.

use bstr::ByteSlice;

use super::input::source::Source;
use super::output::Succession;
use super::plan::Plan;
use super::tree::{Reception, Studied, redact_name};
use crate::engine::Rewriter;
use crate::shell::error::{About, Cause, Error};

pub fn plan(
    rewriter: &Rewriter,
    inputs: &[(Source, Vec<Studied>)],
    mut plan: Plan,
) -> Result<Vec<Succession>, Error> {
    let mut successions = Vec::new();
    for (source, members) in inputs {
        if source.path().components().as_path().is_symlink() {
            return Err(Cause::Link).about(source.path());
        }
        for studied in members.iter().filter(|studied| studied.is_written()) {
            let old = source.root().join(studied.name.to_path_lossy());
            match studied.verdict {
                Reception::Archive(..) => return Err(Cause::ArchiveInPlace).about(old),
                Reception::Text(_) if studied.stamp.is_none() => return Err(Cause::NotAFile).about(old),
                Reception::Text(_) => _ = plan.replace(&old),
                _ => {}
            }
            let name = redact_name(rewriter, &studied.name);
            let new = old.with_file_name(name.to_path_lossy().file_name().unwrap_or_default());
            plan.rename(&old, &new);
            successions.push(Succession { old, new, stamp: studied.stamp });
        }
    }
    plan.approve().map(|()| successions)
}
