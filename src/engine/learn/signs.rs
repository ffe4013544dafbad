//! Names that one sign is not enough for.
//!
//! An unlisted `helm.cilium.io` must not blank every `cilium`, and `"name": "Log Reader"` is no
//! person. Each waits here for a second sign, which may come before or after it.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::teach::Teacher;
use crate::engine::lexicon::{SHORTEST_NAME, is_common};
use crate::engine::model::{Kind, Value};
use crate::engine::text::{lower, words};

/// All lower-case.
#[derive(Clone, Default)]
pub struct Signs {
    /// The owner's label of each unknown domain, and the first host seen under it.
    suspected_orgs: HashMap<Vec<u8>, Vec<u8>>,
    /// Words in buckets, repository owners and the like.
    mentions: HashSet<Vec<u8>>,
    /// Each name that may be a person's, under each login that such a person might have.
    suspected_people: HashMap<Vec<u8>, BTreeSet<Vec<u8>>>,
    /// Letters alone.
    logins: HashSet<Vec<u8>>,
}

fn letters(name: &[u8]) -> Vec<u8> {
    lower(&bstr::concat(words(name)))
}

impl Teacher<'_> {
    pub fn take_hint(&mut self, value: &Value) {
        match value.kind {
            Kind::Person => self.suspect_person(&value.text),
            _ => self.mention_words(&value.text),
        }
    }

    pub fn suspect_org(&mut self, name: &[u8], host: &[u8], is_certain: bool) {
        let (name, host, signs) = (lower(name), lower(host), &mut self.knowledge.signs);
        let is_second_host =
            *signs.suspected_orgs.entry(name.clone()).or_insert_with(|| host.clone()) != host;
        if is_certain || is_second_host || signs.mentions.contains(&name) {
            self.org(&name);
        }
    }

    pub fn mention_words(&mut self, name: &[u8]) {
        for word in words(name).chain([name]).filter(|word| !is_common(word)).map(lower) {
            if self.knowledge.signs.suspected_orgs.contains_key(&word) {
                self.org(&word);
            }
            self.knowledge.signs.mentions.insert(word);
        }
    }

    fn suspect_person(&mut self, name: &[u8]) {
        let parts: Vec<_> =
            name.split(|&byte| byte == b' ').map(letters).filter(|part| !part.is_empty()).collect();
        let [first, .., last] = &parts[..] else { return };
        let alone = [first, last].into_iter().filter(|part| !is_common(part)).cloned();
        let joined = [
            [&first[..], last],
            [&first[..1], last],
            [last, first],
            [last, &first[..1]],
            [first, &last[..1]],
        ];
        for login in
            joined.iter().map(|pair| pair.concat()).chain(alone).filter(|login| login.len() >= SHORTEST_NAME)
        {
            if self.knowledge.signs.logins.contains(&login) {
                self.person(name);
            }
            self.knowledge.signs.suspected_people.entry(login).or_default().insert(name.to_vec());
        }
    }

    pub fn confirm_people(&mut self, login: &[u8]) {
        let login = letters(login);
        for name in self.knowledge.signs.suspected_people.remove(&login).unwrap_or_default() {
            self.person(&name);
        }
        self.knowledge.signs.logins.insert(login);
    }
}
