//! The report's `config/`: each file of the project, redacted, under its redacted name.

use std::collections::BTreeMap;
use std::path::Path;

use bstr::ByteSlice;

use super::attachment::Omission;
use super::document::{ConfigFile, FileRole, SyntaxLeaf, Tree};
use super::edit::{Substitution, touching};
use super::editor::Editor;
use super::layout;
use super::paths::way;
use super::project::Project;
use super::readme::{Readme, code};
use crate::engine::Redacted;
use crate::shell::terraform::{Invocation, ModuleFile};

#[derive(Default)]
pub struct Configuration {
    pub files: BTreeMap<String, Vec<u8>>,
    /// The documents that have no path.
    pub assigned: Vec<Vec<u8>>,
}

impl Configuration {
    /// `redactions` are the engine's, of the project's documents in order.
    pub fn of(
        project: &Project,
        call: &Invocation,
        redactions: &[(Redacted, Vec<SyntaxLeaf>)],
        editor: &Editor,
        readme: &mut Readme,
    ) -> Configuration {
        let (top, mut config, mut omissions) =
            (project.top(), Configuration::default(), project.omissions.clone());
        let name = |path: &Path| format!("config/{}", editor.path(&way(&top, path)));
        let stand_ins = project
            .stand_ins
            .iter()
            .map(|(path, text)| (path, (editor.secret(text.trim()) + "\n").into_bytes()));
        let mut files: Vec<_> = stand_ins.collect();
        for (document, (redacted, leaves)) in project.documents.iter().zip(redactions) {
            let (mut text, edits) = (editor.document(redacted, leaves), Substitution::all(redacted));
            let Some(path) = &document.path else {
                config.assigned.push(text);
                continue;
            };
            match (&document.tree, &call.program) {
                (Tree::Body(_), _) if matches!(ModuleFile::of(path), Some(ModuleFile::Lock)) => {
                    readme.versions.extend(providers(&text))
                }
                (Tree::Body(_), Some(program)) => text = layout::restore(program, &redacted.raw, text),
                (Tree::Unparsed, _) if document.purpose != FileRole::Data => {
                    omissions.push((path.clone(), Omission::Unparsed))
                }
                _ => {}
            }
            if document.sources.iter().any(|source| !touching(&edits, source).is_empty()) {
                omissions.push((path.clone(), Omission::Source));
            }
            files.push((path, text));
        }
        for (path, text) in files {
            if *config.files.entry(name(path)).or_insert_with(|| text.clone()) != text {
                omissions.push((path.clone(), Omission::NameTaken));
            }
        }
        readme
            .omissions
            .extend(omissions.iter().map(|(path, why)| format!("{} {}", code(&name(path)), why.text())));
        readme.folder =
            (!config.files.is_empty()).then(|| name(&project.here).trim_end_matches("/.").to_owned());
        config
    }
}

/// The address and version of each provider in a lock file.
fn providers(lock: &[u8]) -> Vec<String> {
    let lock = ConfigFile::new(None, Default::default(), FileRole::Code, lock.to_str_lossy().into_owned());
    let versions = lock.arguments().into_iter().filter_map(|(path, value)| match path[..] {
        ["provider", address, "version"] => Some(format!("provider {address} {}", value.as_str()?)),
        _ => None,
    });
    versions.collect()
}
