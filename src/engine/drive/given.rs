//! Teaches the dictionary what the user already knows: their options, machine and files of secrets.

use super::Engine;
use crate::engine::decode::Plain;
use crate::engine::find::judge;
use crate::engine::model::{Form, Kind, Value};
use crate::engine::rules::domains::first_label;
use crate::engine::text::printable;

const MOST_NAMES_SHOWN: usize = 12;

impl Engine {
    pub(super) fn insist(&mut self, rule: &str, kind: Kind, text: &[u8]) {
        if let Some(rule) = self.finder.rules.named(rule) {
            self.known.insist(rule, kind, text);
        }
    }

    /// The user's login. A warning calls it `origin`.
    pub fn know_login(&mut self, origin: &str, login: &[u8]) {
        self.learn_own_name(origin, Kind::User, login);
    }

    /// The name of the user's machine.
    pub fn know_host(&mut self, host: &[u8]) {
        self.learn_own_name("the host name", Kind::Host, host);
        self.learn_own_name("the host name", Kind::Host, first_label(host));
    }

    /// A variable of the environment, which counts only if its name marks a secret.
    pub fn know_variable(&mut self, name: &str, value: &str) {
        if name == "PWD" || !self.finder.is_secret_key(name.as_bytes()) {
            return;
        }
        for secret in self.values_in(name, value).into_iter().filter(|value| value.kind == Kind::Secret) {
            self.learn("environment", name, &secret);
        }
    }

    fn learn_own_name(&mut self, name: &str, kind: Kind, text: &[u8]) {
        if let Some((_, value)) = judge::judge(&self.finder.rules, kind, text, true) {
            self.learn("this-machine", name, &value);
        }
    }

    /// In state, which has no `variables`, Terraform says what is sensitive.
    /// In a file of variables anything may be.
    pub fn know_secrets(&mut self, origin: &str, text: &str, variables: Option<Vec<(String, String)>>) {
        let found = self.finder.find(&Plain::new(text.as_bytes()));
        self.known.learn(&self.finder.rules, &found);
        let Some(variables) = variables else {
            for finding in found.findings.iter().filter(|finding| finding.value.kind == Kind::Secret) {
                self.learn("secrets-from", &format!("a value in {origin}"), &finding.value);
            }
            return;
        };
        for (name, value) in variables {
            let text = Plain::new(value.trim().as_bytes()).text().to_vec();
            let known = self.values_in(&name, value.trim()).into_iter().find(|known| known.text == text);
            self.learn(
                "secrets-from",
                &name,
                &known.unwrap_or(Value { kind: Kind::Secret, form: Form::Word, text }),
            );
        }
    }

    /// What the rules find in a variable.
    fn values_in(&self, name: &str, value: &str) -> Vec<Value> {
        let line = format!("{name}={}", serde_json::Value::from(value));
        self.finder
            .find(&Plain::new(line.as_bytes()))
            .findings
            .into_iter()
            .map(|finding| finding.value)
            .collect()
    }

    fn learn(&mut self, rule: &str, name: &str, value: &Value) {
        let rules = &self.finder.rules;
        let Some(rule) = rules.active_named(rule) else { return };
        let is_unwanted = rules.skips(value.kind) || rules.keeps(value.kind, &value.text);
        if !self.known.learn_given(rules, rule, value) && !is_unwanted {
            self.unsafe_to_hide.push(printable(name.as_bytes()));
        }
    }

    pub(super) fn unsafe_to_hide_warning(&self) -> Option<String> {
        let mut names = self.unsafe_to_hide.clone();
        names.sort();
        names.dedup();
        let more = names.len().saturating_sub(MOST_NAMES_SHOWN);
        names.truncate(MOST_NAMES_SHOWN);
        names.extend((more > 0).then(|| format!("and {more} more")));
        let warning = format!(
            "too short or too common to hide everywhere, so hidden only where marked: {}",
            names.join(", ")
        );
        (!names.is_empty()).then_some(warning)
    }
}
