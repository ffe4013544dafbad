//! The options of a [`Redactor`].

use std::fmt;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::{Key, Redactor};
use crate::engine::{Engine, Settings};
use crate::shell::config::{self, secrets};
use crate::shell::error::{About, Error};
use crate::shell::files::exclusions::Exclusions;
use crate::shell::files::input;
use crate::shell::owner;
use crate::shell::threads::Threads;

/// Gathers options, each of which is the command's option of the same name.
#[must_use]
pub struct Builder {
    key: Key,
    settings: Settings,
    configs: Vec<PathBuf>,
    secret_files: Vec<PathBuf>,
    learns_from_environment: bool,
    threads: Option<NonZero<usize>>,
}

impl Builder {
    pub(super) fn new(key: Key) -> Builder {
        let (configs, secret_files) = (Vec::new(), Vec::new());
        Builder {
            key,
            settings: Settings::default(),
            configs,
            secret_files,
            learns_from_environment: false,
            threads: None,
        }
    }

    /// Always hides this text, in any letter case, spelling and encoding, but not inside a longer public
    /// word. It wins over `keep`.
    pub fn hide(mut self, text: impl Into<String>) -> Self {
        self.settings.hide.push(text.into());
        self
    }

    /// The same for a secret, which `tfredact reveal` never prints.
    pub fn hide_secret(mut self, text: impl Into<String>) -> Self {
        self.settings.hide_secrets.push(text.into());
        self
    }

    /// Never hides this text. A domain takes the hosts beneath it along, and a network its addresses.
    pub fn keep(mut self, text: impl Into<String>) -> Self {
        self.settings.keep.push(text.into());
        self
    }

    /// Switches off a [`Kind`](crate::Kind), by its name, or a rule, by its id.
    pub fn skip(mut self, kind_or_rule: impl Into<String>) -> Self {
        self.settings.skip.push(kind_or_rule.into());
        self
    }

    /// Also hides private addresses, cloud resource ids and in-cluster names.
    pub fn strict(mut self, strict: bool) -> Self {
        self.settings.strict = strict;
        self
    }

    /// Gives a value that programs parse, such as an address or an account, a stand-in of its own type.
    pub fn valid(mut self, valid: bool) -> Self {
        self.settings.valid = valid;
        self
    }

    /// Hides the values of a tfvars, `.env` or state file.
    pub fn secrets_from(mut self, path: impl AsRef<Path>) -> Self {
        self.secret_files.push(path.as_ref().to_owned());
        self
    }

    /// Adds the options and rules of a `tfredact.toml`.
    pub fn config(mut self, path: impl AsRef<Path>) -> Self {
        self.configs.push(path.as_ref().to_owned());
        self
    }

    /// Hides this machine's login and host name, and the values of secret-named variables.
    pub fn learn_from_environment(mut self, learn: bool) -> Self {
        self.learns_from_environment = learn;
        self
    }

    /// The result does not depend on it. The default is one for each core, up to 8.
    pub fn threads(mut self, threads: NonZero<usize>) -> Self {
        self.threads = Some(threads);
        self
    }

    pub(crate) fn settings(mut self, settings: Settings) -> Self {
        self.settings.merge(settings);
        self
    }

    /// Reads the files that were named, and checks the options.
    pub fn build(self) -> Result<Redactor, Error> {
        self.build_knowing(|_, _| Ok(()))
    }

    pub(crate) fn build_knowing(
        self,
        teach: impl FnOnce(&mut Engine, &Exclusions) -> Result<(), Error>,
    ) -> Result<Redactor, Error> {
        let Builder { key, mut settings, configs, secret_files, learns_from_environment, threads } = self;
        for path in configs {
            settings.merge(config::read(&path)?);
        }
        let exclusions = Exclusions::new(&settings.exclude)?;
        let mut engine = Engine::new(key.expose(), settings)?;
        if learns_from_environment {
            owner::teach(&mut engine);
        }
        for path in secret_files {
            let text = input::read_settings(&path)?;
            let variables = secrets::variables(&path, &text).about(&path)?;
            engine.know_secrets(&path.to_string_lossy(), &text, variables);
        }
        teach(&mut engine, &exclusions)?;
        Ok(Redactor { warnings: engine.warnings(), engine, exclusions, threads: Threads::new(threads) })
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Builder").finish_non_exhaustive()
    }
}
