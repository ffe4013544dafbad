//! Learns what the user already knows: their options, machine, job and files of secrets.

use bstr::ByteSlice;

use super::Engine;
use super::examine::Purpose;
use crate::engine::decode::Plain;
use crate::engine::judge;
use crate::engine::learn::{Facts, Fit};
use crate::engine::lexicon;
use crate::engine::model::{Fact, Kind, RuleId, Value};
use crate::engine::read::{Role, pseudonyms};
use crate::engine::rules::domains::first_label;
use crate::engine::text::{byte_at, byte_before, is_alphanumeric, printable};

/// Each is looked for in all that is written.
const MOST_WATCHED: usize = 64;

impl Engine {
    pub(super) fn insist(&mut self, rule: &str, kind: Kind, fit: Fit, text: &[u8]) {
        if let Some(rule) = self.rules().named(rule) {
            self.known.insist(rule, kind, fit, text);
        }
    }

    /// The user's login. A warning calls it `origin`.
    pub fn know_login(&mut self, origin: &str, login: &[u8]) {
        self.know_name(origin, Kind::User, login);
    }

    /// The name of the user's machine.
    pub fn know_host(&mut self, host: &[u8]) {
        self.know_name("the host name", Kind::Host, host);
        self.know_name("the host name", Kind::Host, first_label(host));
    }

    /// A name of the user's or of their job's: a person, an address, a company or, as `Unknown`, a repository.
    pub fn know_name(&mut self, origin: &str, kind: Kind, text: &[u8]) {
        if kind == Kind::Unknown {
            let facts =
                self.rules().active_named("compound-name").map(|rule| judge::facts_of_name(rule, text));
            self.known.learn(&self.detector.rules, facts.unwrap_or_default());
        } else if let Some(value) = self.as_value(kind, text).filter(|_| !lexicon::is_descriptive(text)) {
            self.learn("this-machine", origin, &value);
        }
    }

    /// A variable of the environment. It counts if its name marks a secret, or a URL in it holds one.
    pub fn know_variable(&mut self, name: &str, value: &str) {
        let may_hold_password = || value.contains("://") || value.to_ascii_lowercase().contains("password=");
        if name != "PWD" && (may_hold_password() || self.detector.is_secret_key(name.as_bytes())) {
            for secret in self.values_in(name, value).into_iter().filter(|value| value.kind == Kind::Secret) {
                self.learn("environment", name, &secret);
            }
        }
    }

    /// In state, which has no `variables`, Terraform says what is sensitive.
    /// In a file of variables anything may be.
    pub fn know_secrets(&mut self, origin: &str, text: &str, variables: Option<Vec<(String, String)>>) {
        let facts = self.facts_in(text);
        let secrets: Vec<Value> =
            values(facts.iter().cloned()).into_iter().filter(|value| value.kind == Kind::Secret).collect();
        self.known.learn(&self.detector.rules, facts);
        let Some(variables) = variables else {
            return secrets
                .iter()
                .for_each(|secret| self.learn("secrets-from", &format!("a value in {origin}"), secret));
        };
        for (name, value) in variables {
            let whole = Value::word(Kind::Secret, Plain::new(value.trim().as_bytes()).text());
            let found = self.values_in(&name, value.trim());
            // The password of a URL is printed without it, too.
            found
                .iter()
                .filter(|part| part.kind == Kind::Secret)
                .for_each(|part| self.learn("secrets-from", &name, part));
            self.learn(
                "secrets-from",
                &name,
                found.iter().find(|known| known.text == whole.text).unwrap_or(&whole),
            );
        }
    }

    fn facts_in(&self, text: &str) -> Facts {
        let mut facts = Facts::default();
        self.examine(text.as_bytes(), 0..text.len(), Purpose::Redact).take_facts(&mut facts);
        facts
    }

    /// What the rules find in a variable.
    fn values_in(&self, name: &str, value: &str) -> Vec<Value> {
        values(self.facts_in(&format!("{name}={}", serde_json::Value::from(value))))
    }

    fn as_value(&self, kind: Kind, text: &[u8]) -> Option<Value> {
        let is_new = !text.is_empty() && pseudonyms::parts(text).next().is_none();
        let sure = judge::of_kind(self.rules().strict, kind, text, Role::Quoted).ok().filter(|_| is_new)?;
        Some(sure.value).filter(|value| !self.rules().keeps.cover(value) && !self.rules().skips(kind))
    }

    /// The owner of a member of an archive.
    pub(super) fn as_login(&self, login: &[u8]) -> Option<(RuleId, Value)> {
        Some((self.rules().active_named("archive-owner")?, self.as_value(Kind::User, login)?))
    }

    fn learn(&mut self, rule: &str, name: &str, value: &Value) {
        let rules = &self.detector.rules;
        let Some(rule) = rules.active_named(rule) else { return };
        let is_wanted = !rules.skips(value.kind) && !rules.keeps.cover(value) && !value.text.is_empty();
        if !self.known.learn_given(rules, rule, value) && is_wanted && self.too_common.len() < MOST_WATCHED {
            self.too_common.push((value.text.to_vec(), printable(name.as_bytes())));
        }
    }

    /// The names of the values that could not be learned, and that stand in `text` as whole words.
    pub(super) fn too_common_in(&self, text: &[u8]) -> Vec<String> {
        let is_in = |value: &[u8]| {
            text.find_iter(value).any(|at| {
                !is_alphanumeric(byte_before(text, at)) && !is_alphanumeric(byte_at(text, at + value.len()))
            })
        };
        self.too_common.iter().filter(|(value, _)| is_in(value)).map(|(_, name)| name.clone()).collect()
    }
}

fn values(facts: impl IntoIterator<Item = Fact>) -> Vec<Value> {
    let value = |fact| if let Fact::Value { value, .. } = fact { Some(value) } else { None };
    let mut values: Vec<Value> = facts.into_iter().filter_map(value).collect();
    values.sort();
    values
}
