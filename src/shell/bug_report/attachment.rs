//! What the report holds for a file that the configuration names.

use std::path::Path;

use hcl_edit::parser::parse_template;

use super::document::{ConfigFile, FileRole, Tree};
use super::flow::{self, Fate, Fates};
use crate::engine::Engine;
use crate::shell::config::secrets;
use crate::shell::files::input::folder::name_of;
use crate::shell::files::input::read_settings;
use crate::shell::files::originals::{is_key_file, is_never_copied};
use crate::shell::terraform::salvaged;

const LARGEST: u64 = 1 << 20;

pub enum Attachment {
    Document(Box<ConfigFile>),
    /// With the file's text.
    StandIn(String),
    None,
}

/// Why the report lacks something.
#[derive(Clone, Copy)]
pub enum Omission {
    State,
    Excluded,
    Unreadable,
    NotText,
    Key,
    Outside,
    Sensitive,
    Unparsed,
    Source,
    NameTaken,
}

impl Omission {
    pub fn text(self) -> &'static str {
        match self {
            Omission::State => "is left out: state, saved plans and working folders are never copied",
            Omission::Excluded => "is left out, as was asked",
            Omission::Unreadable => "is left out, since it cannot be read as text",
            Omission::NotText => "is a stand-in for a file that is not text, or is over 1 MiB",
            Omission::Key => "is a stand-in for a key file",
            Omission::Outside => "is a stand-in for a file outside the project",
            Omission::Sensitive => "is a stand-in for a file that may feed a sensitive value",
            Omission::Unparsed => {
                "cannot be parsed, so it was redacted as text, and what it names is left out"
            }
            Omission::Source => {
                "names a module or provider by an address that is hidden, so `init` cannot fetch it"
            }
            Omission::NameTaken => "is left out, since another file has the same name once redacted",
        }
    }
}

pub fn read(
    engine: &Engine,
    path: &Path,
    place: &Path,
    fate: Fate,
    is_inside: bool,
) -> (Attachment, Option<Omission>) {
    let names = [name_of(path), name_of(&path.canonicalize().unwrap_or_default())];
    if names.iter().any(|name| is_never_copied(name)) {
        return (Attachment::None, Some(Omission::State));
    }
    let is_small = path.metadata().is_ok_and(|it| it.len() <= LARGEST);
    let Some(text) = is_small.then(|| read_settings(path).ok()).flatten() else {
        return (Attachment::StandIn(String::new()), Some(Omission::NotText));
    };
    if matches!(secrets::variables("".as_ref(), &text), Ok(None)) {
        return (Attachment::None, Some(Omission::State));
    }
    let omission = match () {
        () if !is_inside => Some(Omission::Outside),
        () if names.iter().any(|name| is_key_file(name)) || text.contains("PRIVATE KEY") => {
            Some(Omission::Key)
        }
        // A template gets its secrets from its caller.
        () if fate.is_template && text.contains("${") => None,
        () if fate.feeds_secret => Some(Omission::Sensitive),
        // Nothing in a file of one word says what that word is.
        () if text.split_whitespace().count() == 1 && !text.starts_with(['{', '[']) => {
            Some(Omission::Sensitive)
        }
        () => None,
    };
    let purpose = if omission.is_some() { FileRole::SecretData } else { FileRole::Data };
    let mut document = ConfigFile::new(Some(place.to_owned()), place.to_owned(), purpose, text);
    let attachment = match (&document.tree, purpose) {
        (Tree::Unparsed, FileRole::SecretData) => Attachment::StandIn(document.text),
        _ => {
            if fate.is_template && purpose == FileRole::Data {
                document.tree = parse_template(&document.text).map_or(Tree::Unparsed, Tree::Template);
            }
            document.special = flow::follow(engine, &document, &mut Fates::new()).special;
            Attachment::Document(Box::new(document))
        }
    };
    (attachment, omission)
}

/// The text of a file that becomes a stand-in, and the value of each `name = value` or `name: value` in it.
pub fn secrets_in(text: &str) -> impl Iterator<Item = String> {
    salvaged(text).into_iter().map(|(_, value)| value).chain([text.to_owned()])
}
