//! A rule as it runs.

use bstr::ByteSlice;

use super::pattern::{self, Pattern};
use super::spec::{Effect, Object, Parser, Spec};
use crate::engine::model::Kind;
use crate::engine::text::words;

pub struct Rule {
    pub spec: Spec,
    pub method: Method,
    pub not_key: Option<Pattern>,
    pub unless: Option<Pattern>,
    pub not_after: Option<Pattern>,
    pub not_before: Option<Pattern>,
    pub after: Option<Pattern>,
    pub before: Option<Pattern>,
}

/// A key as it is written, and as rules see it: `X-Api-Key` and `xApiKey2` are both `x api key`.
pub struct KeyName {
    /// In lower case.
    written: Vec<u8>,
    /// A bit for each byte of it, which rules out most of what it might hold.
    bytes: u64,
    pub words: Vec<u8>,
}

impl KeyName {
    pub fn new(written: &[u8]) -> KeyName {
        let mut words = bstr::join(" ", words(written));
        words.make_ascii_lowercase();
        let written = written.to_ascii_lowercase();
        KeyName { bytes: written.iter().fold(0, |bits, byte| bits | 1 << (byte % 64)), written, words }
    }

    fn holds(&self, part: &KeyName) -> bool {
        part.bytes & !self.bytes == 0 && self.written.contains_str(&part.written)
    }
}

/// How a rule gets from a place to look to a value.
pub enum Method {
    /// The text around the place matches.
    Text(Pattern),
    /// The place is in a key that matches, and the value, if a pattern is given, matches too.
    Pair {
        /// The anchors' words, of which a key must hold one.
        clues: Vec<KeyName>,
        key: Pattern,
        value: Option<Pattern>,
    },
    /// The text around the place marks an object, some of whose fields are hidden.
    Fields(Pattern),
    Parser(Parser),
    /// The rule finds nothing: it says that random strings of this shape are harmless.
    Explanation(Pattern),
    /// The rule finds nothing: it names values that the user handed over.
    Given,
}

impl Rule {
    pub fn new(spec: Spec) -> Rule {
        let lazy = |source: &Option<String>| source.as_deref().map(Pattern::new);
        let clue =
            |anchor: &String| KeyName::new(anchor.trim_matches(|c: char| !c.is_alphanumeric()).as_bytes());
        let method = match (spec.parser, lazy(&spec.key), spec.pattern.as_deref()) {
            (.., Some(shape)) if spec.effect == Effect::Explain => Method::Explanation(Pattern::new(shape)),
            (Some(parser), ..) => Method::Parser(parser),
            (_, Some(key), value) => Method::Pair {
                clues: spec.anchors.iter().map(clue).collect(),
                key,
                value: value.map(Pattern::new),
            },
            (_, _, Some(marker)) if !spec.fields.is_empty() => Method::Fields(Pattern::in_lines(marker)),
            (_, _, Some(pattern)) => Method::Text(Pattern::in_lines(pattern)),
            _ => Method::Given,
        };
        Rule {
            method,
            not_key: lazy(&spec.not_key),
            unless: lazy(&spec.unless),
            not_after: lazy(&spec.not_after),
            not_before: lazy(&spec.not_before),
            after: lazy(&spec.after),
            before: lazy(&spec.before),
            spec,
        }
    }

    /// The kind that a named group of the pattern hides: `value` is the rule's own kind, and a
    /// group such as `user` or `cloud_id_2` is the kind that it names.
    pub fn kind_of_group(&self, name: &str) -> Option<Kind> {
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_') {
            "value" => Some(self.spec.kind),
            name => Kind::named(&name.replace('_', "-")),
        }
    }

    /// Whether the rule takes the values of `key`. The label is the key or the key with a word before it.
    pub fn wants(&self, key: &KeyName, label: &KeyName) -> bool {
        let Method::Pair { clues, key: wanted, .. } = &self.method else { return false };
        // Where any value is a secret, a word before the key, as in `use password: x`, excuses nothing.
        let is_sure =
            || self.spec.kind == Kind::Secret && self.spec.check.is_none() && wanted.is_match(&key.words);
        (clues.is_empty() || clues.iter().any(|clue| label.holds(clue)))
            && (wanted.is_match(&key.words) || wanted.is_match(&label.words))
            && !self.shuns_key(if is_sure() { &key.words } else { &label.words })
    }

    pub fn shuns_key(&self, key: &[u8]) -> bool {
        self.not_key.as_ref().is_some_and(|unwanted| unwanted.is_match(key))
    }

    pub fn sees_other_lines(&self) -> bool {
        self.spec.lines_before > 0 || self.spec.lines_after > 0
    }

    pub fn is_unanchored(&self) -> bool {
        self.spec.anchors.is_empty() && self.spec.shape.is_none()
    }
}

/// The first thing wrong with a rule: the field, and a cause that quotes nothing.
pub fn fault(spec: &Spec) -> Option<(&'static str, String)> {
    let patterns = [
        ("pattern", &spec.pattern),
        ("key", &spec.key),
        ("not_key", &spec.not_key),
        ("unless", &spec.unless),
        ("not_after", &spec.not_after),
        ("not_before", &spec.not_before),
        ("after", &spec.after),
        ("before", &spec.before),
    ];
    if let Some(fault) =
        patterns.iter().find_map(|(field, source)| Some((*field, pattern::fault(source.as_ref()?)?)))
    {
        return Some(fault);
    }
    let rule = Rule::new(spec.clone());
    let is_id_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    let names_no_kind =
        |pattern: &Pattern| pattern.group_names().flatten().any(|name| rule.kind_of_group(name).is_none());
    let (field, cause) = match &rule.method {
        _ if spec.id.is_empty() || !spec.id.bytes().all(is_id_byte) => {
            ("id", "must be letters, digits and dashes")
        }
        _ if spec.anchors.iter().any(String::is_empty) => ("anchors", "holds an empty string"),
        _ if spec.not_anchors.iter().any(String::is_empty) => ("not_anchors", "holds an empty string"),
        Method::Given => ("pattern", "is missing; a rule needs a `pattern` or a `key`"),
        Method::Text(_) | Method::Fields(_) if spec.object == Object::Value => {
            ("object", "is `value`, which needs a `key`")
        }
        Method::Parser(_) if rule.is_unanchored() => {
            ("anchors", "is missing; a `parser` needs a place to look")
        }
        Method::Text(pattern) | Method::Pair { value: Some(pattern), .. } if names_no_kind(pattern) => {
            ("pattern", "has a named group that is neither `value` nor a kind")
        }
        _ => return None,
    };
    Some((field, cause.to_owned()))
}
