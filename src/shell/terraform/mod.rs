//! A root module's variables, and every value that a command gives them.
//!
//! A value that another one overrides counts too: Terraform prints its arguments, and quotes its files.

mod invocation;
mod saved_plan;
mod syntax;

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub use invocation::{Invocation, VALUE_PREFIX};
use syntax::Leaf;
pub use syntax::{MARKS, salvaged};

use crate::engine::{Engine, printable};
use crate::shell::files::input::read_settings;

#[derive(Default)]
pub struct Inputs {
    /// Whether each declared variable is sensitive.
    declared: HashMap<String, bool>,
    /// If a file of declarations cannot be read, any other variable may be sensitive.
    lacks_declarations: bool,
    values: BTreeSet<Leaf>,
    pub warnings: Vec<String>,
}

impl Inputs {
    /// Never fails: what is wrong with the module is for Terraform to report. A variable of the
    /// environment that is not declared sensitive is taken only with `learns_from_environment`.
    pub fn of(words: &[OsString], learns_from_environment: bool) -> Inputs {
        let (mut inputs, invocation) = (Inputs::default(), Invocation::of(words, env::vars_os()));
        for folder in &invocation.folders {
            for path in files_in(folder) {
                match ModuleFile::of(&path) {
                    Some(ModuleFile::Code) => inputs.read_declarations(&path),
                    Some(ModuleFile::Values) => inputs.read_values(&path),
                    Some(ModuleFile::Lock) | None => {}
                }
            }
            let named = invocation.files.iter().map(|file| folder.join(file));
            named.filter(|path| path.exists()).for_each(|path| inputs.read_values(&path));
            if let Some((program, plan)) = invocation
                .applied
                .as_ref()
                .filter(|(_, plan)| folder.join(plan).is_file() && !invocation.files.contains(plan))
            {
                match saved_plan::values(program, folder, plan) {
                    Some(values) => inputs.values.extend(values),
                    None => inputs
                        .warn(plan, "cannot be shown as a plan, so its values are hidden only where marked"),
                }
            }
        }
        let environment = invocation
            .environment
            .iter()
            .filter(|(name, _)| learns_from_environment || inputs.is_sensitive(name));
        let assigned: Vec<Leaf> = environment
            .chain(&invocation.assignments)
            .flat_map(|(name, text)| syntax::assigned(name, text))
            .collect();
        inputs.values.extend(assigned);
        inputs
    }

    /// Hands over the values of the variables that are sensitive, or named like a secret.
    pub fn teach(&self, engine: &mut Engine) {
        let telling = self.values.iter().filter(|(_, value)| !["", "true", "false"].contains(&value.trim()));
        let (sensitive, others): (Vec<Leaf>, _) =
            telling.cloned().partition(|(path, _)| self.is_sensitive(variable_of(path)));
        for (path, value) in others {
            BTreeSet::from([variable_of(&path), &path])
                .iter()
                .for_each(|name| engine.know_variable(name, &value));
        }
        engine.know_secrets("the module", "", Some(sensitive));
    }

    pub fn declares(&self, variable: &str) -> bool {
        self.declared.contains_key(variable)
    }

    fn is_sensitive(&self, variable: &str) -> bool {
        self.declared.get(variable).copied().unwrap_or(self.lacks_declarations)
    }

    fn read_declarations(&mut self, path: &Path) {
        let declared = |text: String| match text.contains("variable") {
            true => syntax::declarations(&text, is_json(path)),
            false => Some(Vec::new()),
        };
        let Some(declarations) = read_settings(path).ok().and_then(declared) else {
            self.lacks_declarations = true;
            return self.warn(
                path,
                "cannot be parsed, so a variable that no other file declares counts as sensitive",
            );
        };
        for declaration in declarations {
            // An override file may declare it again.
            *self.declared.entry(declaration.name).or_default() |= declaration.is_sensitive;
            self.values.extend(declaration.default);
        }
    }

    fn read_values(&mut self, path: &Path) {
        // To read a pipe would take its text away from Terraform.
        let Some(text) = path.is_file().then(|| read_settings(path).ok()).flatten() else {
            return self.warn(
                path,
                "cannot be read ahead of the command, so its values are hidden only where marked",
            );
        };
        let values = syntax::values(&text, is_json(path)).unwrap_or_else(|| {
            self.warn(path, "cannot be parsed, so its values are learned line by line");
            syntax::salvaged(&text)
        });
        self.values.extend(values);
    }

    fn warn(&mut self, path: &Path, trouble: &str) {
        self.warnings.push(format!("{} {trouble}", printable(path.as_os_str().as_encoded_bytes())));
    }
}

/// A file that Terraform reads from a module's folder unasked.
pub enum ModuleFile {
    Code,
    Values,
    Lock,
}

impl ModuleFile {
    pub fn of(path: &Path) -> Option<ModuleFile> {
        let name = path.file_name()?.to_string_lossy();
        match name.strip_suffix(".json").unwrap_or(&name) {
            ".terraform.lock.hcl" => Some(ModuleFile::Lock),
            name if name == "terraform.tfvars" || name.ends_with(".auto.tfvars") => Some(ModuleFile::Values),
            // Terraform passes over hidden files, such as an editor leaves.
            name if name.starts_with('.') => None,
            name => (name.ends_with(".tf") || name.ends_with(".tofu")).then_some(ModuleFile::Code),
        }
    }
}

pub fn files_in(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    entries.map(|entry| folder.join(entry.file_name())).filter(|path| path.is_file()).collect()
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
}

fn variable_of(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}
