//! Redacts a configuration so that it still works.
//!
//! The engine judges each place by what stands round it, and knows no HCL. So its replacements are cut to
//! the leaves of the syntax; and a name that the configuration looks up, if it is hidden in one place, is
//! hidden in the same way in all, the log included.

use std::collections::HashMap;
use std::ops::Range;

use bstr::ByteSlice;
use hcl_edit::expr::Expression;
use serde_json::Value;

use super::document::{LeafClass, SyntaxLeaf};
use super::edit::{Substitution, applied, identifiers, touching, united};
use crate::engine::{Engine, Kind, Redacted, Rewriter};
use crate::shell::files::originals::is_known_original;

/// Stands for a number that is hidden. It is a valid count, size and port.
const NUMBER: &str = "1";

pub struct Editor<'a> {
    engine: &'a Engine,
    rewriter: &'a Rewriter<'a>,
    /// Each name that is looked up, with its edits, counted from its start.
    names: HashMap<Vec<u8>, Vec<Substitution>>,
}

impl<'a> Editor<'a> {
    pub fn new(
        engine: &'a Engine,
        rewriter: &'a Rewriter<'a>,
        documents: &[(Redacted, Vec<SyntaxLeaf>)],
    ) -> Self {
        let mut editor = Editor { engine, rewriter, names: HashMap::new() };
        for (Redacted { raw, .. }, leaves) in documents {
            let naming = leaves
                .iter()
                .filter(|it| matches!(it.class, LeafClass::Declared | LeafClass::Key | LeafClass::Path));
            for name in naming.flat_map(|leaf| identifiers(raw, leaf.span.clone())).map(|span| &raw[span]) {
                if !editor.names.contains_key(name) {
                    editor.names.insert(name.to_vec(), editor.alone(name, |kind| kind == Kind::Secret));
                }
            }
        }
        documents.iter().for_each(|(redacted, leaves)| editor.agree_with(redacted, leaves));
        editor.names.values_mut().for_each(|edits| *edits = united(std::mem::take(edits)));
        editor
    }

    fn agree_with(&mut self, redacted: &Redacted, leaves: &[SyntaxLeaf]) {
        let (raw, edits) = (&redacted.raw, Substitution::all(redacted));
        for leaf in leaves.iter().filter(|it| !matches!(it.class, LeafClass::Schema | LeafClass::Secret(_))) {
            let is_code = matches!(leaf.class, LeafClass::Reference | LeafClass::Bare);
            for name in identifiers(raw, leaf.span.clone()) {
                let Some(known) = self.names.get_mut(&raw[name.clone()]) else { continue };
                let counts = |edit: &&Substitution| {
                    edit.lies_in(&name)
                        && edit.kind != Kind::Secret
                        && !(is_code && self.engine.is_term(&raw[edit.span.clone()]))
                };
                known.extend(
                    touching(&edits, &name).iter().filter(counts).map(|edit| edit.moved(name.start, 0)),
                );
            }
        }
    }

    /// The edits of an identifier by itself. Those of some kinds spare the terms of public tools: with a
    /// password of `service_account`, `google_service_account` is still a type.
    fn alone(&self, name: &[u8], spares_terms: impl Fn(Kind) -> bool) -> Vec<Substitution> {
        let mut edits = Substitution::all(&self.rewriter.text(name));
        edits.retain(|edit| !(spares_terms(edit.kind) && self.engine.is_term(&name[edit.span.clone()])));
        edits
    }

    pub fn document(&self, redacted: &Redacted, leaves: &[SyntaxLeaf]) -> Vec<u8> {
        let (raw, edits, mut schema) = (&redacted.raw, Substitution::all(redacted), HashMap::new());
        let mut edits_of = |SyntaxLeaf { span, class }: &SyntaxLeaf| {
            let (text, found) = (&raw[span.clone()], touching(&edits, span));
            let whole = |text: String| {
                vec![Substitution { span: span.clone(), text: text.into(), kind: Kind::Unknown }]
            };
            let placed =
                |edits: &[Substitution]| edits.iter().map(|edit| edit.moved(0, span.start)).collect();
            match (class, self.names.get(text)) {
                (LeafClass::Declared | LeafClass::Reference | LeafClass::Bare, Some(edits)) => placed(edits),
                (LeafClass::Text | LeafClass::Key | LeafClass::Bare, _) => self.in_text(raw, span, found),
                (LeafClass::Schema | LeafClass::Declared | LeafClass::Reference, _) => placed(
                    schema
                        .entry(text.to_vec())
                        .or_insert_with(|| self.alone(text, |kind| kind != Kind::Custom)),
                ),
                (LeafClass::Path, _) => whole(self.path(&text.to_str_lossy())),
                (LeafClass::Number, _) => found.first().map_or(Vec::new(), |edit| whole(number(edit))),
                (LeafClass::SecretNumber, _) => whole(NUMBER.to_owned()),
                (LeafClass::Secret(value), _) => whole(Expression::from(self.secret(value)).to_string()),
                (LeafClass::Redirected(path), _) => whole(Expression::from(self.path(path)).to_string()),
            }
        };
        applied(raw, &leaves.iter().flat_map(&mut edits_of).collect::<Vec<_>>())
    }

    /// For text that has no syntax to keep.
    pub fn plain(&self, redacted: &Redacted) -> Vec<u8> {
        applied(
            &redacted.raw,
            &self.in_text(&redacted.raw, &(0..redacted.raw.len()), &Substitution::all(redacted)),
        )
    }

    pub fn text(&self, text: &str) -> String {
        self.plain(&self.rewriter.text(text.as_bytes())).to_str_lossy().into_owned()
    }

    /// Part by part, so that a file's name and each mention of it agree.
    pub fn path(&self, path: &str) -> String {
        let part = |part: &str| match (self.text(part), part.rsplit_once('.')) {
            // `NAME.tf` may be taken for a host.
            (name, Some((_, ending)))
                if is_known_original(part.as_bytes())
                    && name.ends_with(".example")
                    && ending != "example" =>
            {
                format!("{name}.{ending}")
            }
            (name, _) => name,
        };
        path.split('/').map(part).collect::<Vec<_>>().join("/")
    }

    /// A string may hold a number, a truth value or JSON, which the configuration then converts.
    pub fn secret(&self, value: &str) -> String {
        match serde_json::from_str(value) {
            Ok(Value::Number(_)) if value.len() < 11 => NUMBER.to_owned(),
            Ok(tree @ (Value::Object(_) | Value::Array(_) | Value::Bool(_))) => {
                self.text(&self.secret_json(tree).to_string())
            }
            _ => match &Substitution::all(&self.rewriter.text(value.as_bytes()))[..] {
                [known] if known.span.len() == value.len() => {
                    known.text.trim_with(|c| c == '"').to_str_lossy().into_owned()
                }
                _ => self.engine.stand_in_of_secret(value.trim().as_bytes()).to_str_lossy().into_owned(),
            },
        }
    }

    fn secret_json(&self, tree: Value) -> Value {
        match tree {
            Value::Object(fields) => {
                fields.into_iter().map(|(key, it)| (key, self.secret_json(it))).collect()
            }
            Value::Array(items) => items.into_iter().map(|item| self.secret_json(item)).collect(),
            Value::String(text) => self.secret(&text).into(),
            Value::Number(_) => 1.into(),
            other => other,
        }
    }

    fn in_text(&self, raw: &[u8], span: &Range<usize>, found: &[Substitution]) -> Vec<Substitution> {
        let own = found.iter().filter_map(|edit| edit.cut_to(span, raw));
        let agreed = identifiers(raw, span.clone()).flat_map(|name| {
            self.names
                .get(&raw[name.clone()])
                .into_iter()
                .flatten()
                .map(move |edit| edit.moved(0, name.start))
        });
        united(own.chain(agreed).collect())
    }
}

/// An account's stand-in has leading zeros, so it becomes a string, which Terraform converts where needed.
fn number(edit: &Substitution) -> String {
    let digits = edit.text.trim_with(|c| c == '"');
    if digits.iter().all(u8::is_ascii_digit) {
        format!("\"{}\"", digits.as_bstr())
    } else {
        NUMBER.to_owned()
    }
}
