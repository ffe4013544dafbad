//! Where a report goes: a folder of its own, or an archive.

use std::path::Path;

use crate::shell::error::{About, Cause, Error};
use crate::shell::files::input::archive::ArchiveFormat;
use crate::shell::files::input::folder::name_of;
use crate::shell::files::output::{ArchiveWriter, Folder, OutputFile, Sink};
use crate::shell::files::plan::Plan;

/// Finds out before the command runs whether the report can be written. All that lies in a report's folder
/// will be posted, so it must be empty.
pub fn prepare(path: &Path, mut plan: Plan) -> Result<(), Error> {
    match ArchiveFormat::named(&name_of(path)) {
        Some(_) => plan.write(path).append("-".as_ref()).approve().and_then(|()| OutputFile::probe(path)),
        None if path.read_dir().is_ok_and(|mut all| all.next().is_some()) => Err(Cause::NotEmpty).about(path),
        None => Folder::create(path, &[], plan)?.finish(),
    }
}

pub fn write(
    path: &Path,
    names: &[&str],
    mut plan: Plan,
    fill: impl FnOnce(&mut dyn Sink) -> Result<(), Error>,
) -> Result<(), Error> {
    let Some(format) = ArchiveFormat::named(&name_of(path)) else {
        let members: Vec<_> = names.iter().map(|name| (name.as_bytes().to_vec(), false)).collect();
        let mut folder = Folder::create(path, &members, plan)?;
        return fill(&mut folder).and_then(|()| folder.finish());
    };
    plan.write(path).approve()?;
    let mut archive = ArchiveWriter::new(format);
    fill(&mut archive)?;
    OutputFile::named(path, None)?.fill(false, Box::new(|output| archive.finish(output)))
}
