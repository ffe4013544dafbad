//! What each kind of finding gives away, and what is too common to hide everywhere.

use bstr::ByteSlice;

use super::{Dictionary, Entry, Fit};
use crate::engine::find::judge::is_public;
use crate::engine::model::{Form, Kind, Value};
use crate::engine::pseudonym::syntax;
use crate::engine::rules::domains::{self, first_label, last_label};
use crate::engine::rules::lists::{
    FREE_MAIL, INTERNAL_LABELS, PRIVATE_ENDINGS, STANDARD_ACCOUNTS, is_all_common, is_common,
};
use crate::engine::rules::spec::Effect;
use crate::engine::rules::{RuleId, Rules};
use crate::engine::text::{is_alphanumeric, is_digit, looks_random};

const SHORTEST_SECRET: usize = 6;
/// A shorter number turns up by chance in timestamps and sizes.
const SHORTEST_NUMBER: usize = 8;
const LONGEST_VALUE: usize = 64 << 10;

/// Teaches a dictionary in the name of one rule.
pub(super) struct Lesson<'a> {
    pub dictionary: &'a mut Dictionary,
    pub rules: &'a Rules,
    pub rule: RuleId,
}

impl Dictionary {
    /// Says whether the value itself was learned.
    pub(super) fn teach(&mut self, rules: &Rules, rule: RuleId, value: &Value, was_encoded: bool) -> bool {
        let (text, effect) = (&value.text[..], rules[rule].spec.effect);
        let mut lesson = Lesson { dictionary: self, rules, rule };
        match (value.kind, value.form) {
            _ if effect == Effect::Hide => false,
            (Kind::Secret, _) => lesson.secret(text, was_encoded),
            (Kind::Email, _) => lesson.email(text),
            (Kind::User, _) => lesson.user(text),
            (Kind::Person, _) => lesson.person(text),
            (Kind::Org, _) => lesson.org(text),
            (Kind::Host, Form::Address) => lesson.host(text, effect == Effect::Own),
            (Kind::Host, _) => lesson.labels(text),
            (Kind::CloudId, _) => lesson.cloud_id(text),
            (kind, form) => lesson.add(kind, form, Fit::Word, text),
        }
    }
}

impl Lesson<'_> {
    fn add(&mut self, kind: Kind, form: Form, fit: Fit, text: &[u8]) -> bool {
        let is_short_number =
            text.len() < SHORTEST_NUMBER && !text.iter().any(|&byte| byte > b'9') && kind != Kind::Ip;
        let is_safe = !is_common(text) && !is_short_number && text.len() <= LONGEST_VALUE;
        let is_wanted = !self.rules.skips(kind) && !self.rules.keeps(kind, text) && !is_public(kind, text);
        let learns = is_safe && is_wanted && !syntax::is_redacted(text, &(0..text.len()), false);
        if learns {
            self.dictionary.add_spellings(text, Entry { kind, rule: self.rule, form, fit, meaning: None });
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
        let is_token_line = |line: &&[u8]| line.len() < text.len() && line.len() >= 16 && looks_random(line);
        text.lines()
            .map(<[u8]>::trim_ascii)
            .filter(is_token_line)
            .for_each(|line| _ = self.secret(line, false));

        let is_anyones =
            STANDARD_ACCOUNTS.has(text) || domains::is_public(text) || domains::is_service_label(text);
        let is_wordlike = text.len() < SHORTEST_NUMBER
            || text.iter().all(u8::is_ascii_lowercase)
            || text.iter().all(u8::is_ascii_digit);
        let fit = if is_wordlike { Fit::Word } else { Fit::Anywhere };
        text.len() >= SHORTEST_SECRET && !is_anyones && self.add(Kind::Secret, Form::Word, fit, text)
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
        if is_public(Kind::User, login) {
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
        if is_public(Kind::Org, name) {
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
        let is_telling =
            (has_digit && has_dash) || (!is_all_common(machine) && (has_digit || has_dash || is_private));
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
