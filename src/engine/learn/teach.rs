//! What each kind of value gives away, and what is too common to hide everywhere.

use bstr::ByteSlice;

use super::{Entry, Fit, Knowledge};
use crate::engine::lexicon::{SHORTEST_NAME, is_all_common, is_common, is_made_up};
use crate::engine::model::{Form, Kind, RuleId, Value};
use crate::engine::rules::Rules;
use crate::engine::rules::domains::{self, first_label, last_label};
use crate::engine::rules::lists::{
    FREE_MAIL, INTERNAL_LABELS, PRIVATE_ENDINGS, STANDARD_ACCOUNTS, is_anyones,
};
use crate::engine::rules::spec::{Effect, NamePlace, Parser};
use crate::engine::text::{is_alphanumeric, is_digit, looks_random};

const SHORTEST_SECRET: usize = 6;
/// A shorter number turns up by chance in timestamps and sizes.
const SHORTEST_NUMBER: usize = 8;
/// A shorter value is hidden where it is marked, but too many other values would equal it.
const SHORTEST_MARKED: usize = 3;
const LONGEST_VALUE: usize = 64 << 10;

/// Teaches in the name of one rule.
pub(super) struct Teacher<'a> {
    pub knowledge: &'a mut Knowledge,
    rules: &'a Rules,
    rule: RuleId,
    /// A value of a skipped kind is learned only so that its copies are kept too.
    only: Option<Kind>,
}

impl<'a> Teacher<'a> {
    pub fn new(knowledge: &'a mut Knowledge, rules: &'a Rules, rule: RuleId, kind: Kind) -> Self {
        Teacher { knowledge, rules, rule, only: Some(kind).filter(|&kind| rules.skips(kind)) }
    }

    /// Says whether the value itself was learned.
    pub fn teach(&mut self, value: &Value, was_encoded: bool) -> bool {
        let (text, effect) = (&value.text[..], self.rules[self.rule].spec.effect);
        match (value.kind, value.form) {
            _ if effect == Effect::Hide => false,
            (Kind::Secret, _) => {
                self.knowledge.add_digests(text, self.entry(Kind::Secret, Form::Word, Fit::Anywhere));
                self.secret(text, was_encoded) || self.marked(text)
            }
            (Kind::Email, _) => self.email(text),
            (Kind::User, _) => self.user(text),
            (Kind::Person, _) => self.person(text),
            (Kind::Org, _) => self.org(text),
            (Kind::Host, Form::Address) => self.host(text, effect == Effect::Own),
            (Kind::Host, _) => self.labels(text),
            (Kind::CloudId, _) => self.cloud_id(text),
            (kind, form) => self.add(kind, form, Fit::Word, text),
        }
    }

    pub fn name(&mut self, text: &[u8], stands_alone: bool) {
        if text.len() >= SHORTEST_NAME {
            let fit = if stands_alone { Fit::Word } else { Fit::InName };
            self.knowledge.add_spellings(text, self.entry(Kind::Unknown, Form::Word, fit));
        } else if is_made_up(text, NamePlace::Name) {
            // With the byte beside it, an abbreviation is long enough to be looked for.
            let ends =
                (0..0x80).filter(|end| b"-/".contains(end) || (stands_alone && !is_alphanumeric(*end)));
            let ended = ends.map(|end| [text, &[end]].concat());
            for joined in ended.chain([b"-", b"/"].map(|start| [start, text].concat())) {
                self.knowledge.add(&joined, self.entry(Kind::Unknown, Form::Word, Fit::Word), false);
            }
        }
    }

    /// A secret that the user vouches for is hidden as a whole word, however short a number it is.
    pub fn short_secret(&mut self, text: &[u8]) -> bool {
        let learns = !is_common(text)
            && text.len() < SHORTEST_NUMBER
            && !STANDARD_ACCOUNTS.has(text)
            && !domains::is_service_label(text);
        if learns {
            self.knowledge.add(text, self.entry(Kind::Secret, Form::Word, Fit::Word), false);
        }
        learns
    }

    fn entry(&self, kind: Kind, form: Form, fit: Fit) -> Entry {
        Entry { kind, rule: self.rule, form, fit, meaning: None }
    }

    fn add(&mut self, kind: Kind, form: Form, fit: Fit, text: &[u8]) -> bool {
        let is_short_number =
            text.len() < SHORTEST_NUMBER && !text.iter().any(|&byte| byte > b'9') && kind != Kind::Ip;
        let is_safe = !is_common(text) && !is_short_number && text.len() <= LONGEST_VALUE;
        let is_wanted = self.only.map_or(!self.rules.skips(kind), |only| only == kind);
        let learns = is_safe
            && is_wanted
            && !is_anyones(kind, text)
            && !self.rules.keeps.cover(&Value::word(kind, text));
        if learns {
            self.knowledge.add_spellings(text, self.entry(kind, form, fit));
        }
        learns
    }

    fn word(&mut self, kind: Kind, text: &[u8]) -> bool {
        self.add(kind, Form::Word, Fit::Word, text)
    }

    /// The uncommon words of `first.last`, `Oona Vaskainen` or `tarvolo-labs`.
    fn parts(&mut self, kind: Kind, name: &[u8]) {
        for part in name.split(|&byte| byte.is_ascii() && !byte.is_ascii_alphabetic()) {
            if part.len() < name.len() && !is_all_common(part) && !STANDARD_ACCOUNTS.has(part) {
                self.word(kind, part);
            }
        }
    }

    fn secret(&mut self, text: &[u8], was_encoded: bool) -> bool {
        if let Some(account) = account_in_key_id(text) {
            self.word(Kind::AwsAccount, format!("{account:012}").as_bytes());
        }
        // Basic authentication and Docker's `auth`.
        if let Some((login, password)) = text.split_once_str(":").filter(|_| was_encoded)
            && text.find_byteset(b" \n{").is_none()
            && !password.starts_with(b"/")
        {
            match login.rsplit_once_str("@") {
                Some(_) => {}
                None if login.len() >= 16 && looks_random(login) => _ = self.secret(login, false),
                None if !is_all_common(login) => _ = self.user(login),
                None => {}
            }
            self.secret(password, false);
        }
        // A plan prints a value of several lines indented, so each line is looked for by itself.
        for line in text.lines().map(<[u8]>::trim_ascii).filter(|line| line.len() < text.len()) {
            if !is_all_common(line)
                && !line.starts_with(b"-----")
                && line.iter().filter(|byte| byte.is_ascii_alphanumeric()).count() >= SHORTEST_SECRET
            {
                self.secret(line, false);
            }
        }

        let is_shared =
            STANDARD_ACCOUNTS.has(text) || domains::is_public(text) || domains::is_service_label(text);
        let is_wordlike = text.len() < SHORTEST_NUMBER
            || text.iter().all(u8::is_ascii_lowercase)
            || text.iter().all(u8::is_ascii_digit);
        let fit = if is_wordlike { Fit::Word } else { Fit::Anywhere };
        text.len() >= SHORTEST_SECRET && !is_shared && self.add(Kind::Secret, Form::Word, fit, text)
    }

    /// Terraform's marks miss copies, so even a common word goes wherever data has it as a value.
    fn marked(&mut self, text: &[u8]) -> bool {
        let learns = self.rules[self.rule].spec.parser == Some(Parser::TerraformMarks)
            && text.len() >= SHORTEST_MARKED
            && !domains::is_region(text);
        if learns {
            let entry = self.entry(Kind::Secret, Form::Word, Fit::Data);
            self.knowledge.add(&[b"\"", text, b"\""].concat(), entry, false);
        }
        learns
    }

    fn email(&mut self, address: &[u8]) -> bool {
        let Some((login, host)) = address.rsplit_once_str("@") else { return false };
        for login in login.split_str("+").filter(|login| !is_all_common(login)) {
            self.user(login);
        }
        self.confirm_people(login);
        if !domains::is_public(host) && domains::customer_labels(host).is_none() {
            self.host(host, true);
        }
        self.add(Kind::Email, Form::Address, Fit::Word, address)
    }

    fn user(&mut self, login: &[u8]) -> bool {
        if is_anyones(Kind::User, login) {
            return false;
        }
        self.confirm_people(login);
        // A longer name is a tool's, such as a session's, and its parts mean nothing.
        if login.split(|&byte| !is_alphanumeric(byte) && byte.is_ascii()).count() <= 3
            && !looks_random_with_digits(login)
        {
            self.parts(Kind::User, login);
        }
        self.word(Kind::User, login)
    }

    pub fn person(&mut self, name: &[u8]) -> bool {
        self.parts(Kind::Person, name);
        self.word(Kind::Person, name)
    }

    pub fn org(&mut self, name: &[u8]) -> bool {
        if is_anyones(Kind::Org, name) {
            return false;
        }
        self.parts(Kind::Org, name);
        self.word(Kind::Org, name)
    }

    fn host(&mut self, host: &[u8], is_own: bool) -> bool {
        let domain = domains::registrable(host);
        if FREE_MAIL.has(host) || FREE_MAIL.has(domain) {
            return false;
        }
        let subdomain = &host[..host.len() - domain.len()];
        let is_private = PRIVATE_ENDINGS.has(last_label(host));
        let machine = first_label(subdomain);
        let (has_digit, has_dash) = (machine.iter().any(|&byte| is_digit(byte)), machine.contains(&b'-'));
        let is_telling = (has_digit && has_dash)
            || machine.find_iter("-").count() > 1
            || (!is_all_common(machine) && (has_digit || has_dash || is_private));
        if is_telling && !domains::is_service_label(machine) {
            self.word(Kind::Host, machine);
        }
        let mut labels = subdomain.split(|&byte| !byte.is_ascii_alphabetic());
        let is_own = is_own || is_private || labels.any(|label| INTERNAL_LABELS.has(label));
        self.suspect_org(first_label(domain), host, is_own);
        // A private name under a listed domain must not take the listed hosts with it.
        let entry = if domains::is_public(domain) { host } else { domain };
        self.add(Kind::Host, Form::Address, Fit::Domain, entry)
    }

    /// A machine's name, or the customer's labels under a cloud's suffix.
    fn labels(&mut self, name: &[u8]) -> bool {
        self.mention_words(name);
        let is_telling = |label: &[u8]| {
            !is_all_common(label)
                || looks_random(label)
                || label.iter().filter(|&&byte| byte == b'-').count() > 1
        };
        for label in name.split_str(".").filter(|label| {
            label.len() < name.len() && is_telling(label) && !domains::is_service_label(label)
        }) {
            self.word(Kind::Host, label);
        }
        (is_telling(name) || name.iter().any(|&byte| is_digit(byte))) && self.word(Kind::Host, name)
    }

    fn cloud_id(&mut self, name: &[u8]) -> bool {
        self.mention_words(name);
        self.word(Kind::CloudId, name)
    }
}

fn looks_random_with_digits(text: &[u8]) -> bool {
    looks_random(text) && text.iter().filter(|&&byte| is_digit(byte)).count() > 2
}

/// An access key id made since 2019 holds its account's number, in base 32 after the prefix.
fn account_in_key_id(id: &[u8]) -> Option<u64> {
    let digits = id.strip_prefix(b"AKIA").or(id.strip_prefix(b"ASIA")).filter(|digits| digits.len() == 16)?;
    let add_digit = |bits: u64, digit: &u8| {
        Some(bits << 5 | b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".find_byte(*digit)? as u64)
    };
    let first_six_bytes = digits[..10].iter().try_fold(0, add_digit)? >> 2;
    (first_six_bytes >> 47 == 1).then_some((first_six_bytes & 0x7fff_ffff_ff80) >> 7)
}
