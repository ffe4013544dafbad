//! The user's options, and the text of a `tfredact.toml`.

use serde::Deserialize;
use toml::Spanned;

use super::rule;
use super::spec::Spec;
use crate::engine::text::{line_at, looks_random, words};

/// Options from any layer: files and flags all add to each other.
#[derive(Default)]
pub struct Settings {
    pub hide: Vec<String>,
    /// Hidden like `hide`, but as secrets, which `reveal` never prints.
    pub hide_secrets: Vec<String>,
    pub keep: Vec<String>,
    pub skip: Vec<String>,
    /// Globs of files, which are the shell's to leave out.
    pub exclude: Vec<String>,
    pub strict: bool,
    /// Whether a value that programs parse gets a stand-in of its own type.
    pub valid: bool,
    pub rules: Vec<Spec>,
    pub warnings: Vec<String>,
}

/// What is wrong with a `tfredact.toml`. It quotes nothing of it.
#[derive(Debug)]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
}

impl Settings {
    pub fn parse(toml: &str) -> Result<Settings, Mistake> {
        parse(toml).map_err(|(offset, cause)| Mistake { line: line_at(toml, offset), cause })
    }

    pub fn merge(&mut self, other: Settings) {
        self.hide.extend(other.hide);
        self.hide_secrets.extend(other.hide_secrets);
        self.keep.extend(other.keep);
        self.skip.extend(other.skip);
        self.exclude.extend(other.exclude);
        self.valid |= other.valid;
        self.strict |= other.strict;
        self.rules.extend(other.rules);
        self.warnings.extend(other.warnings);
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    hide: Vec<Spanned<String>>,
    hide_secrets: Vec<Spanned<String>>,
    keep: Vec<Spanned<String>>,
    skip: Vec<Spanned<String>>,
    exclude: Vec<String>,
    strict: bool,
    valid: bool,
    rule: Vec<Spanned<Spec>>,
}

/// A mistake is its offset and its cause.
fn parse(text: &str) -> Result<Settings, (usize, String)> {
    let file: File = toml::from_str(text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), unquoted(error.message())))?;
    if let Some(empty) = file
        .hide
        .iter()
        .chain(&file.hide_secrets)
        .chain(&file.keep)
        .find(|text| text.get_ref().trim().is_empty())
    {
        return Err((empty.span().start, "an empty text cannot be hidden or kept".to_owned()));
    }
    for spec in &file.rule {
        if let Some((field, cause)) = rule::fault(spec.get_ref()) {
            return Err((field_offset(text, spec.span().start, field), format!("`{field}` {cause}")));
        }
    }
    fn plain<T>(list: Vec<Spanned<T>>) -> Vec<T> {
        list.into_iter().map(Spanned::into_inner).collect()
    }
    let File { hide, hide_secrets, keep, skip, exclude, strict, valid, rule } = file;
    Ok(Settings {
        hide: plain(hide),
        hide_secrets: plain(hide_secrets),
        keep: plain(keep),
        skip: plain(skip),
        exclude,
        strict,
        valid,
        rules: plain(rule),
        warnings: Vec::new(),
    })
}

/// Where a field of the rule at `rule` is set, or else the rule itself.
fn field_offset(text: &str, rule: usize, field: &str) -> usize {
    let body = text[rule..].split("\n[[").next().unwrap_or_default();
    let is_key = |&at: &usize| {
        body[..at].trim_end_matches([' ', '\t']).ends_with('\n')
            && body[at + field.len()..].trim_start().starts_with('=')
    };
    rule + body.match_indices(field).map(|(at, _)| at).find(is_key).unwrap_or(0)
}

/// Serde says `invalid type: string "x", expected ...`; what it found may be a secret.
fn unquoted(message: &str) -> String {
    // A word or two, in the place of a key, is a mistyped key.
    let field = message.strip_prefix("unknown field `").and_then(|rest| rest.split('`').next());
    let is_word = |field: &str| {
        field.len() <= 20
            && words(field.as_bytes()).count() <= 3
            && !looks_random(field.as_bytes())
            && field.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte))
    };
    match message.rsplit_once(", expected") {
        _ if field.is_some_and(is_word) => message.to_owned(),
        Some((found, expected)) => {
            format!("{}, expected{expected}", found.split(['`', '"']).next().unwrap_or_default().trim_end())
        }
        None if message.starts_with("missing field") => message.to_owned(),
        None => message.split(['`', '"']).next().unwrap_or_default().trim_end().to_owned(),
    }
}
