//! Gathers what a command reads: the root module, its local modules, its variables and the files that
//! they name.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::{Path, PathBuf};

use hcl_edit::expr::Expression;

use super::attachment::{self, Attachment, Omission};
use super::document::{ConfigFile, FileRole, LeafClass, SyntaxLeaf};
use super::flow::{self, Fate, Fates, Mention};
use super::paths::{normal, way};
use crate::engine::Engine;
use crate::shell::error::Error;
use crate::shell::files::exclusions::Exclusions;
use crate::shell::files::input::read_settings;
use crate::shell::terraform::{Invocation, ModuleFile, files_in};

/// The folder in the root module for what lay outside the project.
const OUTSIDE: &str = "outside";

#[derive(Default)]
pub struct Project {
    /// Where the command runs.
    pub here: PathBuf,
    pub root: PathBuf,
    /// The repository, or else the folder that holds all modules.
    bounds: PathBuf,
    exclusions: Exclusions,
    /// Those with no path are the values of `-var`, and then of `TF_VAR_`.
    pub documents: Vec<ConfigFile>,
    /// Files that are one stand-in each, with the text that it is made from.
    pub stand_ins: Vec<(PathBuf, String)>,
    pub omissions: Vec<(PathBuf, Omission)>,
    /// Where each file from outside the project lies in the report.
    pub moved: BTreeMap<PathBuf, PathBuf>,
    pub modules: BTreeSet<PathBuf>,
}

impl Project {
    pub fn gather(engine: &Engine, call: &Invocation, exclusions: &Exclusions) -> Result<Project, Error> {
        let here = env::current_dir().map_err(Error::reading)?;
        let root = normal(&here.join(&call.folders[0]));
        let mut project =
            Project { here, root: root.clone(), exclusions: exclusions.clone(), ..Project::default() };
        for (name, value) in call.assignments.iter().chain(&call.environment) {
            project.documents.push(assignment(&root, name, value));
        }
        project.add_module(&root);
        project.settle(engine);
        let is_repository =
            |folder: &&Path| folder.join(".git").exists() && env::home_dir().as_deref() != Some(folder);
        project.bounds = root.ancestors().find(is_repository).map_or_else(|| project.top(), Path::to_owned);
        for path in call.files.iter().map(|file| normal(&root.join(file))).filter(|path| path.exists()) {
            let place = if path.starts_with(&project.bounds) { path.clone() } else { project.move_in(&path) };
            project.add(&path, place, &root, FileRole::Variables);
        }
        project.attach(engine);
        Ok(project)
    }

    /// The deepest folder that holds all of the report's files, and the place where the command runs.
    pub fn top(&self) -> PathBuf {
        let files = self
            .documents
            .iter()
            .filter_map(|it| it.path.as_ref())
            .chain(self.stand_ins.iter().map(|it| &it.0));
        let all: Vec<_> = files.chain(&self.modules).collect();
        let top = self.here.ancestors().find(|folder| all.iter().all(|path| path.starts_with(folder)));
        top.unwrap_or(&self.root).to_owned()
    }

    fn add_module(&mut self, folder: &Path) {
        if !folder.is_dir() || !self.modules.insert(folder.to_owned()) {
            return;
        }
        for path in files_in(folder) {
            match (ModuleFile::of(&path), folder == self.root) {
                (Some(ModuleFile::Code), _) | (Some(ModuleFile::Lock), true) => {
                    self.add(&path, path.clone(), folder, FileRole::Code)
                }
                (Some(ModuleFile::Values), true) => {
                    self.add(&path, path.clone(), folder, FileRole::Variables)
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, path: &Path, place: PathBuf, module: &Path, purpose: FileRole) {
        if self.has(&place) {
            return;
        }
        // To read a pipe would take its text away from the command.
        match path.is_file().then(|| read_settings(path).ok()).flatten() {
            _ if self.is_excluded(path) => self.omissions.push((place, Omission::Excluded)),
            Some(text) => self.documents.push(ConfigFile::new(Some(place), module.to_owned(), purpose, text)),
            None => self.omissions.push((place, Omission::Unreadable)),
        }
    }

    fn has(&self, place: &Path) -> bool {
        self.documents.iter().any(|it| it.path.as_deref() == Some(place))
            || self.omissions.iter().any(|it| it.0 == place)
    }

    fn is_excluded(&self, path: &Path) -> bool {
        self.exclusions.cover(way(&self.here, path).as_bytes())
    }

    fn move_in(&mut self, path: &Path) -> PathBuf {
        let ending = if path.extension().is_some_and(|it| it == "json") { ".json" } else { "" };
        let place = self.root.join(OUTSIDE).join(format!("file-{}{ending}", self.moved.len() + 1));
        self.moved.entry(path.to_owned()).or_insert(place).clone()
    }

    /// Follows all documents, and the modules that they call, until nothing is new. Gives each one's mentions.
    fn settle(&mut self, engine: &Engine) -> Vec<Vec<Mention>> {
        let mut fates = Fates::new();
        loop {
            let (before, count, mut mentions) = (fates.clone(), self.documents.len(), Vec::new());
            for at in 0..count {
                let uses = flow::follow(engine, &self.documents[at], &mut fates);
                uses.modules.iter().for_each(|folder| self.add_module(folder));
                (self.documents[at].special, self.documents[at].sources) = (uses.special, uses.sources);
                mentions.push(uses.mentions);
            }
            if fates == before && self.documents.len() == count {
                return mentions;
            }
        }
    }

    /// Adds the files that the documents name.
    fn attach(&mut self, engine: &Engine) {
        let (mut named, bounds) =
            (BTreeMap::<PathBuf, (PathBuf, Fate)>::new(), self.bounds.canonicalize().ok());
        let is_inside = |path: &Path| {
            path.canonicalize().ok().zip(bounds.as_ref()).is_some_and(|(it, all)| it.starts_with(all))
        };
        for (at, mentions) in self.settle(engine).into_iter().enumerate() {
            for Mention { span, pattern, fate } in
                mentions.into_iter().filter(|it| it.fate.is_path || it.pattern.is_plain_path())
            {
                let mut leaves = Vec::new();
                for path in pattern.files(&self.documents[at].module, &self.root, &self.bounds) {
                    let is_elsewhere = pattern.is_absolute() || !path.starts_with(&self.bounds);
                    if is_elsewhere && (!fate.is_path || pattern.is_glob) {
                        continue;
                    }
                    let place = if is_elsewhere { self.move_in(&path) } else { path.clone() };
                    leaves = match is_elsewhere {
                        true => vec![SyntaxLeaf {
                            span: span.clone(),
                            class: LeafClass::Redirected(way(&self.root, &place)),
                        }],
                        false => pattern
                            .pieces
                            .iter()
                            .map(|it| SyntaxLeaf { span: it.clone(), class: LeafClass::Path })
                            .collect(),
                    };
                    let known = named.entry(place).or_insert((path, fate));
                    known.1 = known.1.or(fate);
                }
                self.documents[at].special.extend(leaves);
            }
        }
        for (place, (path, fate)) in named {
            if self.has(&place) {
                continue;
            }
            let (attachment, omission) = match self.is_excluded(&path) {
                true => (Attachment::None, Some(Omission::Excluded)),
                false => attachment::read(engine, &path, &place, fate, place == path && is_inside(&path)),
            };
            self.omissions.extend(omission.map(|omission| (place.clone(), omission)));
            match attachment {
                Attachment::Document(document) => self.documents.push(*document),
                Attachment::StandIn(text) => self.stand_ins.push((place, text)),
                Attachment::None => {}
            }
        }
    }

    /// Hands over what is sensitive, since the command may print it.
    pub fn teach(&self, engine: &mut Engine) {
        let literals =
            self.documents.iter().flat_map(|it| &it.special).filter_map(|leaf| match &leaf.class {
                LeafClass::Secret(text) => Some(text.clone()),
                _ => None,
            });
        let contents = self.stand_ins.iter().flat_map(|(_, text)| attachment::secrets_in(text));
        let telling = literals
            .chain(contents)
            .filter(|text| !text.trim().is_empty() && !engine.is_term(text.as_bytes()));
        let values = telling.map(|text| ("a sensitive text".to_owned(), text)).collect();
        engine.know_secrets("the module", "", Some(values));
    }
}

/// A value from the command line, as a file of variables would have it.
fn assignment(root: &Path, name: &str, value: &str) -> ConfigFile {
    let is_expression = value.trim_start().starts_with(['[', '{']) && value.parse::<Expression>().is_ok();
    let value = if is_expression { value.to_owned() } else { Expression::from(value).to_string() };
    ConfigFile::new(None, root.to_owned(), FileRole::Variables, format!("{name} = {value}\n"))
}
