//! What a command line says of Terraform's variables. The command may be a wrapper, such as `env`,
//! `aws-vault exec` or `sh -c`, so flags count wherever they stand.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

const PROGRAMS: [&str; 2] = ["terraform", "tofu"];
pub const VALUE_PREFIX: &str = "TF_VAR_";
/// Also `TF_CLI_ARGS_plan` and the like.
const ARGUMENTS_PREFIX: &str = "TF_CLI_ARGS";

#[derive(Default)]
pub struct Invocation {
    /// The root modules: each `-chdir`, or else the current folder. Other paths start from there.
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
    /// The names and texts of `-var`.
    pub assignments: Vec<(String, String)>,
    /// The same of `TF_VAR_`.
    pub environment: Vec<(String, String)>,
    /// The names and words of `TF_CLI_ARGS`.
    pub extra_arguments: Vec<(String, Vec<String>)>,
    /// The word that names Terraform itself, if one does.
    pub program: Option<OsString>,
    /// The program and its last argument, if it is Terraform itself and is to apply something.
    pub applied: Option<(OsString, PathBuf)>,
}

impl Invocation {
    pub fn of(words: &[OsString], environment: impl Iterator<Item = (OsString, OsString)>) -> Invocation {
        let mut invocation = Invocation::default();
        let texts: Vec<String> = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
        invocation.read_flags(&texts);
        invocation.program =
            texts.iter().find(|text| !text.contains('=') && is_terraform(text)).map(OsString::from);
        for script in texts.iter().filter_map(|text| shlex::split(text)).filter(|script| script.len() > 1) {
            if script.iter().any(|word| is_terraform(word)) {
                invocation.read_flags(&script);
            }
        }
        for (name, value) in environment {
            let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
            if let Some(name) = name.strip_prefix(VALUE_PREFIX) {
                invocation.environment.push((name.to_owned(), value.into_owned()));
            } else if name.starts_with(ARGUMENTS_PREFIX) {
                let arguments = shlex::split(&value).unwrap_or_default();
                invocation.read_flags(&arguments);
                invocation.extra_arguments.push((name.into_owned(), arguments));
            }
        }
        if invocation.folders.is_empty() {
            invocation.folders.push(PathBuf::new());
        }
        if let [program, .., last] = words {
            let applies = is_terraform(&texts[0]) && texts.iter().any(|word| word == "apply");
            invocation.applied = applies.then(|| (program.clone(), last.into()));
        }
        invocation
    }

    /// Go's flags take one dash or two, and their value after `=` or as the next word.
    fn read_flags(&mut self, words: &[String]) {
        for (at, word) in words.iter().enumerate() {
            let next = words.get(at + 1).map_or("", String::as_str);
            let (flag, value) = word.split_once('=').unwrap_or((word, next));
            match flag {
                "-chdir" => self.folders.push(value.into()),
                "-var-file" | "--var-file" => self.files.push(value.into()),
                "-var" | "--var" => self.assign(value),
                _ => word.strip_prefix(VALUE_PREFIX).into_iter().for_each(|text| self.assign(text)),
            }
        }
    }

    fn assign(&mut self, text: &str) {
        self.assignments
            .extend(text.split_once('=').map(|(name, value)| (name.trim().to_owned(), value.to_owned())));
    }
}

/// Also with a path, a version or `.exe`.
fn is_terraform(word: &str) -> bool {
    let name = Path::new(word).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_version = |rest: &str| !rest.trim_end_matches(".exe").contains(char::is_alphabetic);
    PROGRAMS.iter().any(|program| name.strip_prefix(program).is_some_and(is_version))
}
