//! Sets up the redactor from the options, and speaks on standard error. What it says is redacted
//! too, since a path in a message can hold a login.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::options::Options;
use crate::engine::{Engine, Settings};
use crate::shell::config::{self, lists};
use crate::shell::error::{Cause, Error};
use crate::shell::files::exclusions::Exclusions;
use crate::shell::files::input::source::Source;
use crate::shell::files::plan::Plan;
use crate::shell::library::{Key, Redactor};

/// Less work than this is done before a bar could be read.
const LONG_JOB: u64 = 128 << 20;

#[derive(Default)]
pub struct Console {
    redactor: OnceCell<Redactor>,
    is_quiet: Cell<bool>,
    /// The files that the set-up has read.
    settings_files: OnceCell<Vec<PathBuf>>,
}

impl Console {
    pub fn redactor(&self, options: Options) -> Result<&Redactor, Error> {
        self.redactor_knowing(options, |_, _| Ok(()))
    }

    /// `teach` adds what only this command knows.
    pub fn redactor_knowing(
        &self,
        options: Options,
        teach: impl FnOnce(&mut Engine, &Exclusions) -> Result<(), Error>,
    ) -> Result<&Redactor, Error> {
        self.is_quiet.set(options.quiet);
        let key_file = config::paths::config_folder().map(|folder| folder.join(config::paths::KEY_FILE));
        let trusted = config::trusted(&options.config);
        let named = [&options.secrets_from, &options.hide_from, &options.keep_from, &trusted];
        self.settings_files.get_or_init(|| named.into_iter().flatten().cloned().chain(key_file).collect());
        let mut settings = config::discover(&trusted)?;
        settings.merge(Settings {
            hide: [options.hide, lists::read(&options.hide_from)?].concat(),
            hide_secrets: options.hide_secret,
            keep: [options.keep, lists::read(&options.keep_from)?].concat(),
            exclude: options.exclude,
            skip: options.skip,
            strict: options.strict,
            valid: options.valid,
            ..Default::default()
        });
        let mut builder = Redactor::builder(self.key(options.fresh_key)?)
            .settings(settings)
            .learn_from_environment(!options.no_env);
        builder = options.secrets_from.iter().fold(builder, |builder, path| builder.secrets_from(path));
        builder = options.threads.into_iter().fold(builder, |builder, threads| builder.threads(threads));
        let built = builder.build_knowing(teach)?;
        let redactor = self.redactor.get_or_init(|| built);
        redactor.warnings().iter().for_each(|warning| self.warn(warning));
        Ok(redactor)
    }

    /// Says what could only be known at the end.
    pub fn finish(&self) {
        self.redactor.get().and_then(|it| it.engine.late_warning()).into_iter().for_each(|it| self.warn(it));
    }

    /// A plan that keeps the key and the files of settings and secrets from harm.
    pub fn plan(&self) -> Plan {
        let mut plan = Plan::default();
        self.settings_files.get().into_iter().flatten().for_each(|path| _ = plan.read(path));
        plan
    }

    fn key(&self, is_fresh: bool) -> Result<Key, Error> {
        match if is_fresh { Key::fresh() } else { Key::of_user() } {
            Err(error) if matches!(error.cause(), Cause::KeyNotStored(_)) => {
                self.warn(format_args!(
                    "{}; this run uses a fresh key, so its pseudonyms match no other run's",
                    error.reason()
                ));
                Key::fresh()
            }
            key => key,
        }
    }

    /// A bar for a long job at a terminal. It goes when it is dropped.
    pub fn progress(&self, sources: &mut [Source]) -> ProgressBar {
        let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
        if io::stderr().is_terminal() && !self.is_quiet.get() {
            bar.set_length(0);
            sources.iter_mut().for_each(|source| source.report_to(&bar));
            if let (Some(LONG_JOB..), Ok(style)) =
                (bar.length(), ProgressStyle::with_template("tfredact: {wide_bar} {percent}% {eta}"))
            {
                bar.set_style(style);
                bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
            }
        }
        bar
    }

    /// For counts and other text that holds nothing of the user's.
    pub fn say(&self, message: impl Display) {
        if !self.is_quiet.get() {
            print(message.to_string().as_bytes());
        }
    }

    pub fn warn(&self, message: impl Display) {
        print(&self.redacted(&format!("warning: {message}").replace('\n', "\n  ")));
    }

    pub fn fail(&self, error: &Error) {
        print(&self.redacted(&format!("error: {error}").replace('\n', "\n  ")));
    }

    fn redacted(&self, message: &str) -> Vec<u8> {
        // If the set-up itself has failed, the built-in rules have to do.
        let plain = || Key::fresh().and_then(|key| Redactor::builder(key).build()).ok();
        let fallback = self.redactor.get().is_none().then(plain).flatten();
        let Some(redactor) = self.redactor.get().or(fallback.as_ref()) else { return message.into() };
        let mut study = redactor.engine.study();
        study.text(message.as_bytes());
        study.finish().text(message.as_bytes()).text
    }
}

fn print(message: &[u8]) {
    // With standard error closed there is nobody to tell.
    let _ = io::stderr().write_all(&[b"tfredact: ", message, b"\n"].concat());
}
