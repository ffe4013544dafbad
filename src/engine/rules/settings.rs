//! The user's options, and the text of a `tfredact.toml`.

use serde::Deserialize;
use toml::Spanned;

use super::spec::Spec;
use super::{built_in, rule};
use crate::engine::model::Kind;
use crate::engine::text::line_at;

/// Options from any layer: files and flags all add to each other.
#[derive(Default)]
pub struct Settings {
    pub hide: Vec<String>,
    pub keep: Vec<String>,
    pub skip: Vec<String>,
    pub strict: bool,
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
        self.keep.extend(other.keep);
        self.skip.extend(other.skip);
        self.strict |= other.strict;
        self.rules.extend(other.rules);
        self.warnings.extend(other.warnings);
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    hide: Vec<Spanned<String>>,
    keep: Vec<Spanned<String>>,
    skip: Vec<Spanned<String>>,
    strict: bool,
    rule: Vec<Spanned<Spec>>,
}

/// A mistake is its offset and its cause.
fn parse(text: &str) -> Result<Settings, (usize, String)> {
    let file: File = toml::from_str(text)
        .map_err(|error| (error.span().map_or(0, |span| span.start), unquoted(error.message())))?;
    if let Some(empty) = file.hide.iter().chain(&file.keep).find(|text| text.get_ref().trim().is_empty()) {
        return Err((empty.span().start, "an empty text cannot be hidden or kept".to_owned()));
    }
    let mut ids: Vec<String> = built_in().into_iter().map(|spec| spec.id).collect();
    for spec in &file.rule {
        let is_taken = ids.contains(&spec.get_ref().id) || Kind::named(&spec.get_ref().id).is_some();
        let taken = is_taken.then(|| ("id", "is taken by another rule or a kind".to_owned()));
        if let Some((field, cause)) = rule::fault(spec.get_ref()).or(taken) {
            return Err((field_offset(text, spec.span().start, field), format!("`{field}` {cause}")));
        }
        ids.push(spec.get_ref().id.clone());
    }
    let is_known =
        |name: &str| Kind::named(name).is_some() || ids.iter().any(|id| id.eq_ignore_ascii_case(name));
    if let Some(unknown) = file.skip.iter().find(|name| !is_known(name.get_ref())) {
        return Err((
            unknown.span().start,
            "`skip` names neither a kind nor a rule of `tfredact rules list`".to_owned(),
        ));
    }
    fn plain<T>(list: Vec<Spanned<T>>) -> Vec<T> {
        list.into_iter().map(Spanned::into_inner).collect()
    }
    let File { hide, keep, skip, strict, rule } = file;
    Ok(Settings {
        hide: plain(hide),
        keep: plain(keep),
        skip: plain(skip),
        strict,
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
    match message.rsplit_once(", expected") {
        Some((found, expected)) => {
            format!("{}, expected{expected}", found.split(['`', '"']).next().unwrap_or_default().trim_end())
        }
        None if message.starts_with("missing field") => message.to_owned(),
        None => message.split(['`', '"']).next().unwrap_or_default().trim_end().to_owned(),
    }
}
